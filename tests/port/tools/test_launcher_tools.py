"""The launcher's modes, Compare, Boot disk and Originals."""

import shutil
from contextlib import closing

import pytest

from port import games
from port.formats.png import write_rgb_png
from port.games.powerbattle.description import SCENARIOS
from port.games.powerbattle.setups.library import own_scenario
from port.resources import DATA
from port.toolkits.settings import Settings
from port.tools.cards import card_screen
from port.tools.launcher import comparing
from port.tools.launcher.program import Launcher
from port.tools.originals import files_in_use
from tests.support.driver import Driver


@pytest.fixture
def hands(tmp_path):
    with closing((driver := Driver(Launcher(Settings(), print, seed=2))).runner):
        driver.program._folder = tmp_path
        yield driver


def open_mode(hands, name, title):
    row = [mode.title for mode in games.DESCRIPTIONS[name].modes].index(title)
    hands.keys(" ".join(["down"] * list(games.NAMES).index(name) + ["right right enter"] + ["down"] * row))
    hands.keys("enter")
    return hands.program.running


@pytest.mark.parametrize("name", games.NAMES)
def test_each_mode_that_names_a_screen_skips_the_title(name):
    with closing((title := Driver(Launcher(Settings(), print, seed=2))).runner):
        title.keys(str(list(games.NAMES).index(name) + 1))
        shown = title.frame().tobytes()
    for mode in games.DESCRIPTIONS[name].modes:
        with closing((hands := Driver(Launcher(Settings(), print, seed=2))).runner):
            assert open_mode(hands, name, mode.title)
            assert not mode.first_screen or hands.frame().tobytes() != shown, mode.title


def test_a_modes_options_reach_the_game(hands):
    program = open_mode(hands, "steel-fortress", "Meridia")
    hands.do("click 156 440")
    assert program.game.view(None).board.name == "Meridia"


def test_superdom_for_two(hands):
    assert open_mode(hands, "superdom", "Two people").game.human_seats == [0, 1]


def test_a_scenario_is_listed_under_its_own_title_and_starts(hands):
    assert [title for title, _ in SCENARIOS.values()] == [own_scenario(name).title for name in SCENARIOS]
    program = open_mode(hands, "powerbattle", "Scenario: The Siege")
    hands.keys("enter")
    assert program.game.state.terms.title == "The Siege"


@pytest.mark.parametrize("wrong", [0, 1])
def test_comparing_a_screenshot_with_a_test_card(hands, home, tmp_path, monkeypatch, wrong):
    shot = card_screen("pal-lores").frame().copy()
    shot[100, 100] ^= 0x44 * wrong
    (tmp_path / "shot.png").write_bytes(write_rgb_png(shot.repeat(2, 0).repeat(2, 1)))
    shown, show = [], comparing.show_report
    monkeypatch.setattr(comparing, "show_report", lambda *given: shown.extend(given[2]) or show(*given))
    hands.do("key c", "key t", "key enter", f"drop {tmp_path / 'shot.png'}", "wait 1", "key enter")
    assert shown[0] == ("No match." if wrong else "Match: 0 of 81,920 pixels differ.")
    assert ("difference.png" in hands.runner.title) == bool(wrong)


def test_a_boot_disk_is_the_commands_and_replaces_nothing_unasked(hands, cli, tmp_path):
    picture = shutil.copy(DATA / "pointer.iff", tmp_path / "my.iff")
    (tmp_path / "my.adf").write_text("mine")
    for answer in ("enter", "r"):
        assert (tmp_path / "my.adf").read_text() == "mine"
        hands.do("key b", "key p", f"drop {picture}", "key enter", f"key {answer}", "wait 1")
    assert cli("adf", picture, "-o", tmp_path / "same.adf")[0] == 0
    assert (tmp_path / "my.adf").read_bytes() == (tmp_path / "same.adf").read_bytes()


def test_originals_shows_what_has_been_imported(hands, tmp_path):
    assert not any(files_in_use("powerbattle").values())
    hands.keys("i")
    before = hands.frame()
    hands.do(
        "key i", f"drop {shutil.copy(DATA / 'powerbattle' / 'Hex.Iff', tmp_path)}", "wait 1", "key enter"
    )
    assert {role: file for role, file in files_in_use("powerbattle").items() if file} == {
        "the Hex sheet": "hex.iff"
    }
    assert 0 < (before != hands.frame()).any(axis=2).sum() < 64  # one digit of the count


def test_the_arrows_go_by_place(hands):
    hands.keys("down down down down down right right right right right right enter")
    assert hands.runner.title.startswith("Test card")
