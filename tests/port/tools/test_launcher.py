"""The launcher, through its real screen."""

import os
import shutil

import pytest

from port import games
from port.engine.saves import read_save, write_save
from port.folders import unfinished_files
from port.toolkits.settings import Settings
from port.tools.launcher.program import Launcher
from tests.support.driver import Driver
from tests.support.needs import ROOT, SAMPLES
from tests.support.pictures import assert_same
from tests.support.xvfb import RealWindow, letterboxed, x_server

TO_A_FIRST_MOVE = {
    "steel-fortress": ((196, 466), (156, 440)),
    "powerbattle": ((54, 192), (60, 206)),
    "crush": ((102, 174),),
    "superdom": ((80, 30),),
    "grunt-fest": ((90, 296), (300, 200)),
}
"""The clicks that follow the one in the launcher."""


@pytest.fixture
def hands(home):
    return Driver(Launcher(Settings.read(home / "settings.toml"), print, seed=2))


def row(game):
    return 62 + 71 * list(games.DESCRIPTIONS).index(game)


def test_every_game_is_there():
    assert set(games.DESCRIPTIONS) == set(games.NAMES) == set(TO_A_FIRST_MOVE)


@pytest.mark.parametrize("game", games.DESCRIPTIONS)
def test_three_clicks_begin_a_game_against_the_computer_and_closing_autosaves_it(hands, home, game):
    for x, y in ((180, row(game)), *TO_A_FIRST_MOVE[game]):
        hands.do(f"click {x} {y}", "wait 3")
    hands.runner.close()
    (recording,) = (home / "saves" / f"{game}-recordings").iterdir()
    text = recording.read_text()
    assert '"human"' in text
    assert '"normal"' in text


@pytest.mark.parametrize("game", games.DESCRIPTIONS)
def test_continue_opens_the_autosave(home, game):
    idle = Driver(Launcher(Settings(), print))
    idle.do(f"click 580 {row(game) + 18}")
    assert idle.program.running is None
    (home / "saves" / game).mkdir(parents=True)
    shutil.copy(SAMPLES / game / "save-v1.json", home / "saves" / game / "autosave.json")
    hands = Driver(Launcher(Settings(), print))
    hands.do(f"click 580 {row(game) + 18}")
    assert hands.runner.title == hands.program.running.title != "Rasterfront"


@pytest.mark.parametrize("game", games.DESCRIPTIONS)
def test_continue_lists_several_games_to_open_or_delete(home, game):
    rules, saves = games.rules_of(game), home / "saves" / game
    for seed, name in enumerate(("autosave-3", "autosave-2", "autosave")):
        write_save(saves / f"{name}.json", rules.start(seed, ["human", "easy"]), {})
        os.utime(saves / f"{name}.json", (1e9 + seed, 1e9 + seed))
    hands = Driver(Launcher(Settings(), print))
    hands.do(f"click 580 {row(game) + 18}")
    hands.keys("down down enter enter")
    assert len(list(saves.iterdir())) == 3
    hands.keys("enter d 2")
    assert hands.program.running
    hands.runner.close()
    seeds = [read_save(path, rules)[0].state.chance.seed for path in unfinished_files(saves)]
    assert seeds == [rules.start(seed, ["human", "easy"]).state.chance.seed for seed in (0, 1)]


def test_continue_opens_a_competition_if_that_is_the_latest(home):
    saves = home / "saves" / "crush"
    (saves / "competitions").mkdir(parents=True)
    os.utime(shutil.copy(SAMPLES / "crush" / "save-v1.json", saves / "autosave.json"), (1e9, 1e9))
    shutil.copy(SAMPLES / "crush" / "league-v1.json", saves / "competitions")
    hands = Driver(Launcher(Settings(), print))
    hands.do(f"click 580 {row('crush') + 18}")
    hands.keys("enter")
    assert hands.program.running.league.competition.options.form == "league"


@pytest.mark.parametrize(
    "keys", [*(f"{number} amiga+q" for number in "1235"), "4 up select", "t escape", "v o escape"]
)
def test_leaving_a_game_or_a_tool_comes_back(hands, keys):
    *going, leaving = keys.split()
    hands.keys(" ".join(going))
    assert hands.program.running
    hands.keys(leaving)
    assert (hands.program.running, hands.runner.finished) == (None, False)
    hands.keys("q")
    assert hands.runner.finished


def test_a_damaged_autosave_is_told_of(home):
    (home / "saves" / "crush").mkdir(parents=True)
    (home / "saves" / "crush" / "autosave.json").write_text("{")
    hands = Driver(Launcher(Settings(), print))
    before = hands.frame()
    hands.do(f"click 580 {row('crush') + 18}")
    assert hands.program.running is None
    assert (before[230:280] != hands.frame()[230:280]).mean() > 0.1


def test_settings_are_changed_and_kept_or_taken_back(hands, home):
    hands.do(
        "key s",
        "click 400 170",
        "click 400 198",
        "click 268 450",
        "type w",
        "key enter",
        "type up",
        "key enter",
    )
    hands.do("click 160 450")
    kept = Settings.read(home / "settings.toml")
    assert (kept.crt, kept.animation_speed, kept.keys) == (True, 1.5, {"w": "up"})
    hands.do("key s", "click 400 170", "key escape")
    assert hands.program._settings == kept


def test_import_installs_an_original(hands, home, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(ROOT / "data" / "powerbattle" / "Hex.Iff", tmp_path / "old")
    hands.do("key i", "key i", "click 300 372", f"type {tmp_path / 'old' / 'Hex.Iff'}", "key enter")
    assert list((home / "assets" / "powerbattle").iterdir())


@pytest.mark.parametrize("stopped", [False, True])
def test_a_long_search_for_originals_can_be_stopped(hands, home, tmp_path, stopped):
    (tmp_path / "old").mkdir()
    for number in range(100):
        (tmp_path / "old" / f"{number}.txt").write_text("nothing")
    shutil.copy(ROOT / "data" / "powerbattle" / "Hex.Iff", tmp_path / "old")
    hands.program._folder = tmp_path / "old"
    hands.do("key i", "key i", "click 300 372", "key enter", *["key escape"] * stopped, "wait 1")
    assert (home / "assets" / "powerbattle" / "hex.iff").exists() != stopped


def test_with_no_command_it_opens_in_a_real_window_and_survives_being_tiny(hands):
    with x_server() as display, RealWindow(display, "Rasterfront") as window:
        window.resize(1, 1)
        window.xdotool("windowunmap", "--sync", window.id, "windowmap", "--sync", window.id)
        window.resize(700, 600)
        window.xdotool("windowmove", window.id, 0, 0, "windowfocus", "--sync", window.id)
        for key in ("4", "Up", "Return"):
            expected = letterboxed(hands.frame(), 1, 1, 700, 600) if not hands.program.running else None
            if expected is not None:
                assert_same(window.settled(expected), expected)
            window.xdotool("key", key)
            hands.keys({"Up": "up", "Return": "enter"}.get(key, key))
        expected = letterboxed(hands.frame(), 1, 1, 700, 600)
        assert_same(window.settled(expected), expected)
        window.xdotool("key", "q")
        assert window.process.wait(30) == 0
