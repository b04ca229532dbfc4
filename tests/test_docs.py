"""The manual's examples run."""

import re
import shlex

import pytest

from tests.support.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    return [
        block
        for page in pages
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


def test_the_python_examples():
    assert blocks("python")
    for block in blocks("python"):
        exec(block, {})


def commands(page):
    """Those that need a terminal or a caller are played through in the tests of the door."""
    lines = [line for block in blocks("sh", [page]) for line in block.splitlines()]
    words = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("rasterfront ")]
    return [each for each in words if not {"--terminal", "door"} & set(each)]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands(cli, tmp_path, monkeypatch, page):
    """A page's run in order, in one folder. One that would open a window is given a script instead."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script").write_text("wait 1\nshot shown.png")
    for words in commands(page):
        opens_a_window = (
            words[0] in ("play", "view", "replay") or words[1:2] == ["show"]
        ) and "-o" not in words
        arguments = [ROOT / word if word.startswith(("tests/", "data/")) else word for word in words]
        status, _, errors = cli(*arguments, *["--headless", "--script", "script"] * opens_a_window)
        assert status == 0, (words, errors)


def test_the_script(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script").write_text(blocks("text")[0])
    assert cli("play", "steel-fortress", "--headless", "--script", "script")[0] == 0
    assert (tmp_path / "europe.png").is_file()


def test_the_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
