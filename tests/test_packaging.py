"""The project as a user installs it."""

import shutil
import subprocess
import sys

import pytest

from tests.support.needs import ROOT, program
from tests.support.pictures import read_rgb


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_installed_from_git_it_runs_anywhere_with_its_data(tmp_path):
    git, source, site = program("git"), tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "All"],
    ):
        run(git, *step, cwd=source)
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, f"git+{source.as_uri()}")
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"bin", "chipset", "port"}
    (tmp_path / "script").write_text("key enter\nkey enter\nshot map.png\n")
    code = f"import sys; sys.path.insert(0, {str(site)!r})\n"
    code += "import port.cli.main as m; m.main(); print(m.__file__)"
    arguments = "play", "steel-fortress", "--headless", "--script", "script"
    assert run(sys.executable, "-c", code, *arguments, cwd=tmp_path).startswith(str(site))
    assert read_rgb(tmp_path / "map.png").shape == (512, 640, 3)
    assert (site / "port" / "data" / "powerbattle" / "sounds" / "air.8svx").is_file()
    assert (site / "chipset" / "gl" / "shaders" / "denise.frag").is_file()


@pytest.mark.parametrize(
    "platform", ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"]
)
def test_the_dependencies_resolve_to_wheels(platform):
    """For the Python that the README's uv lines ask for."""
    options = (
        "--only-binary",
        ":all:",
        "--python-version",
        "3.13",
        "--python-platform",
        platform,
        "--system-certs",
    )
    assert "moderngl==" in run(
        sys.executable, "-m", "uv", "pip", "compile", ROOT / "pyproject.toml", *options
    )
