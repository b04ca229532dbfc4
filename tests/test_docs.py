"""The manual's examples run."""

import re
import shlex
import shutil

import numpy as np
import pytest

from port.engine.recording import play_back
from port.games import rules_of
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.rules.orders import BuildFortress
from tests.support.needs import ROOT
from tests.support.pictures import read_rgb

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    return [
        block
        for page in pages
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "data", tmp_path / "data", ignore=shutil.ignore_patterns("captures"))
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
    for block in blocks("python", [page]):
        if named := re.match(r"# (\w+\.py)\n", block):
            (tmp_path / named[1]).write_text(block)
    for words in commands(page):
        (tmp_path / "shown.png").unlink(missing_ok=True)
        opens_a_window = (
            words[0] in ("play", "view", "replay") or words[1:2] == ["show"]
        ) and "-o" not in words
        arguments = [ROOT / word if word.startswith(("tests/", "data/")) else word for word in words]
        if opens_a_window:
            arguments += ["--headless", "--script", "script"]
        status, output, errors = cli(*arguments)
        assert status == 0, (words, errors)
        if opens_a_window:
            assert len(np.unique(read_rgb(tmp_path / "shown.png").reshape(-1, 3), axis=0)) > 1, words
        elif "-o" in words:
            written = tmp_path / words[words.index("-o") + 1]
            assert any(written.iterdir()) if written.is_dir() else written.stat().st_size, words
        else:
            assert output.strip(), words


def test_the_script(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script").write_text(blocks("text")[0])
    assert cli("play", "steel-fortress", "--headless", "--script", "script", "--record", "game.json")[0] == 0
    first = next(play_back(tmp_path / "game.json", rules_of("steel-fortress")))
    assert first.order == BuildFortress(EUROPE.numbers["Paris"])
    assert read_rgb(tmp_path / "europe.png").shape == (512, 640, 3)


def test_the_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name}: {file}#{anchor}"
