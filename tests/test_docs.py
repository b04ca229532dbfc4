"""The manual's examples run."""

import re
import shlex

import pytest

from tests.support.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


def test_the_python_examples():
    assert blocks("python")
    for block in blocks("python"):
        exec(block, {})


@pytest.mark.parametrize(
    "line",
    [
        line
        for block in blocks("sh")
        for line in block.splitlines()
        if re.match("rasterfront (simulate|scene|info|convert|text)", line)
    ],
)
def test_the_commands(cli, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    assert (
        cli(
            *(ROOT / word if word.startswith(("tests/", "data/")) else word for word in shlex.split(line)[1:])
        )[0]
        == 0
    )


def test_the_script(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script").write_text(blocks("text")[0])
    assert cli("play", "steel-fortress", "--headless", "--script", "script")[0] == 0
    assert (tmp_path / "europe.png").is_file()


def test_the_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
