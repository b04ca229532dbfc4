"""A file that is dropped on the launcher, or is the only argument, opens in the right place."""

import shutil
from contextlib import closing

import pytest

from port import games
from port.cli import error_window
from port.cli.main import main
from port.engine.saves import write_save
from port.frontend import launch
from port.resources import DATA
from port.toolkits.settings import Settings
from port.tools.launcher.program import Launcher
from tests.support.driver import Driver
from tests.support.needs import SAMPLES
from tests.support.pictures import assert_same

FILES = [
    (SAMPLES / "powerbattle" / "save-v1.json", "PowerBattleProgram"),
    (SAMPLES / "steel-fortress" / "turn-v1.json", "SteelFortressProgram"),
    (SAMPLES / "crush" / "league-v1.json", "CrushProgram"),
    (next((SAMPLES / "superdom").glob("*.ssg")), "SuperdomProgram"),
    (SAMPLES / "grunt-fest" / "recording-v1.json", "Replay"),
    (SAMPLES / "states" / "a500-ntsc.uss", "Viewer"),
    (DATA / "pointer.iff", "Viewer"),
    (DATA / "crush" / "music" / "title.mod", "Viewer"),
    (DATA / "fonts", "Viewer"),
]


@pytest.mark.parametrize(("path", "program"), FILES, ids=range(len(FILES)))
def test_dropping(path, program, tmp_path):
    if path.suffix == ".json":  # a league is its own autosave
        path = shutil.copy(path, tmp_path)
    with closing((driver := Driver(Launcher(Settings(), print))).runner):
        driver.do(f"drop {path}")
        assert type(driver.program.running).__name__ == program


@pytest.mark.parametrize("text", ["", "{", '{"format": "rasterfront-save", "game": []}', "plain words"])
def test_what_cannot_be_opened_leaves_the_launcher_working(tmp_path, text):
    (tmp_path / "file").write_text(text)
    with closing((driver := Driver(Launcher(Settings(), print))).runner):
        driver.do(f"drop {tmp_path / 'file'}")
        assert driver.program.running is None
        driver.keys("enter t")
        assert driver.program.running


def test_a_file_dropped_on_a_game_opens_over_it_and_the_game_is_still_there_after():
    with closing((driver := Driver(Launcher(Settings(), print, seed=1))).runner):
        driver.keys("5 p enter")
        game, before = driver.program.running, driver.frame()
        for path, program in (FILES[6], FILES[4], FILES[7]):
            driver.do(f"drop {path}")
            assert type(driver.program.running).__name__ == program
        viewer = driver.program.running
        driver.do(f"drop {FILES[6][0]}")
        assert (driver.program.running, viewer.title.startswith("pointer.iff")) == (viewer, True)
        driver.do("key q", "drop missing.iff")
        assert driver.program.running is None
        driver.keys("enter")
        assert driver.program.running is game
        assert_same(driver.frame(), before)


def test_a_dropped_save_that_is_left_unfinished_can_be_continued_at_once(tmp_path):
    write_save(tmp_path / "game.json", games.rules_of("grunt-fest").start(1, ["human", "easy"]), {})
    with closing((driver := Driver(Launcher(Settings(), print))).runner):
        driver.do(f"drop {tmp_path / 'game.json'}", *["key enter", "wait 5"] * 4, "key amiga+q")
        assert driver.program.running is None
        driver.do("click 580 364")
        assert driver.runner.title == "Grunt Fest"


def test_a_file_as_the_only_argument(monkeypatch, refused):
    shown = []
    monkeypatch.setattr(launch, "run_window", lambda program, *_: shown.append(Driver(program).runner.title))
    assert main([str(DATA / "pointer.iff")]) == 0
    assert shown[0].startswith("pointer.iff")
    assert "invalid choice" in refused("plya")


def test_only_a_bundles_launcher_shows_its_error_in_a_window(monkeypatch):
    def fail(*_):
        raise launch.InputError("no OpenGL")

    monkeypatch.setattr(launch, "run_window", fail)
    monkeypatch.setattr(error_window, "show_error", (shown := []).append)
    assert main([]) == 2
    monkeypatch.setattr("sys.frozen", True, raising=False)
    assert (main(["play", "crush"]), main([])) == (2, 2)
    assert list(map(str, shown)) == ["no OpenGL"]
