"""Runs PyInstaller, and adds the icon, the licences and the manual. Its argument is the folder to fill."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from markdown_it import MarkdownIt
from PIL import Image
from PyInstaller.__main__ import run

from port.frontend.icon import icon_pixels
from port.resources import DATA
from scripts.bundling.licences import write_licences
from scripts.environment import ROOT

_LOADED_BY_NAME = "port", "chipset", "pyglet", "glcontext", "websockets"
"""These import their own modules at run time, where PyInstaller cannot see it."""
_LEFT_OUT = "tkinter", "mypy", "pytest", "setuptools", "readline", "yaml"
_PAGE = """<!doctype html><meta charset="utf-8"><title>Rasterfront</title><style>
body {{ font: 16px/1.5 sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100%; image-rendering: pixelated }} table {{ border-collapse: collapse }}
td, th {{ border: 1px solid #bbb; padding: .2em .6em }}
pre {{ background: #eee; padding: .6em; overflow: auto }}
</style>{}"""


def _modules_of(package: str) -> Iterator[str]:
    """A package's modules, by their files. Importing pyglet's would open a display."""
    spec = find_spec(package)
    assert spec
    assert spec.origin
    top = Path(spec.origin).parent
    for path in sorted(top.rglob("*")):
        if path.suffix in (".py", ".so", ".pyd") and not path.name.startswith("__main__"):
            parts = package, *path.relative_to(top).parts[:-1], path.name.partition(".")[0]
            yield ".".join(parts).removesuffix(".__init__")


def _with_anchor(heading: re.Match[str]) -> str:
    anchor = re.sub(r"<.*?>|[^\w -]", "", heading[2].lower()).replace(" ", "-")
    return f'<h{heading[1]} id="{anchor}">{heading[2]}'


def _write_manual(folder: Path) -> None:
    """The README and docs/, as web pages that keep their links."""
    shutil.copytree(ROOT / "docs" / "images", folder / "docs" / "images")
    markdown = MarkdownIt("js-default")
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")):
        html = re.sub(r'(href="[^":]*)\.md', r"\1.html", markdown.render(page.read_text("utf-8")))
        html = re.sub(r"<h(\d)>(.*?)(?=</h\d>)", _with_anchor, html)
        (folder / page.relative_to(ROOT).with_suffix(".html")).write_text(_PAGE.format(html), "utf-8")


def build(output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        Image.fromarray(icon_pixels(256)).save(icon := Path(scratch, "rasterfront.png"))
        options = [
            *("--name=rasterfront", "--log-level=ERROR", f"--paths={ROOT}"),
            *(f"--{place}path={Path(scratch, place)}" for place in ("dist", "work", "spec")),
            f"--add-data={DATA}:port/data",
            f"--add-data={ROOT / 'chipset' / 'gl' / 'shaders'}:chipset/gl/shaders",
            *(f"--hidden-import={module}" for package in _LOADED_BY_NAME for module in _modules_of(package)),
            *(f"--exclude-module={module}" for module in _LEFT_OUT),
        ]
        if sys.platform == "win32":  # commands need a console, and a double click should not show one
            options += [f"--icon={icon}", "--hide-console=hide-early"]
        run([*options, str(Path(__file__).with_name("entry.py"))])
        shutil.copytree(Path(scratch, "dist", "rasterfront"), output, symlinks=True, dirs_exist_ok=True)
        shutil.copy(icon, output)
    for name in (
        "libstdc++.so.6",
        "libgcc_s.so.1",
    ):  # the user's graphics driver may need its own, newer ones
        (output / "_internal" / name).unlink(missing_ok=True)
    if (runtime := output / "_internal" / "ucrtbase.dll").exists():
        shutil.copy(
            runtime, output
        )  # Wine's own lacks what numpy needs. Windows 10 and later ignore this one.
    write_licences(output)
    _write_manual(output / "manual")
    print(f"The bundle is in {output}")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
