"""The real window, with real X events, against a headless twin that is given the same input."""

import os
import subprocess
import sys

import pytest

from port.engine.passwords import Password
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.screens import game_map
from port.tools.viewer.program import Viewer
from tests.support import battle, xdnd
from tests.support.fortress import FortressDriver, position
from tests.support.needs import ROOT, program
from tests.support.pictures import assert_same
from tests.support.xvfb import RealWindow, letterboxed, wait_until, x_server


@pytest.fixture
def display():
    with x_server() as name:
        yield name


@pytest.mark.parametrize("renderer", ["gl", "software"])
def test_mouse_and_keys_lead_into_a_battle_shown_exactly(tmp_path, display, renderer):
    twin = FortressDriver(tmp_path, position(armies={"Paris": 20, "Brittany": 20}), {0: Password.of("pw")})
    arguments = "play", "steel-fortress", "--load", tmp_path / "start.json", "--renderer", renderer
    with RealWindow(display, "Steel Fortress", *arguments) as window:

        def expect(scale, *size):
            expected = letterboxed(twin.frame(), scale, scale, *size)
            assert_same(window.settled(expected), expected)

        window.resize(1391, 1105)
        expect(2, 1391, 1105)
        window.xdotool("key", "p", "x", "BackSpace", "w", "Return")
        twin.do("type pw", "key enter")
        for name in ("Paris", "Brittany"):
            x, y = game_map.centre(EUROPE, EUROPE.numbers[name])
            window.xdotool("mousemove", 55 + 2 * x + 1, 40 + 2 * y + 1, "click", 1)
            twin.click(name)
        window.xdotool("key", "a", "Return")
        twin.keys("a enter")
        assert twin.armies("Paris") + twin.armies("Brittany") == 38
        expect(2, 1391, 1105)

        window.xdotool("key", "Escape", "mousemove", 55 + 2 * 30, 40 + 2 * 10, "click", 3)
        twin.do("key escape", "click 30 10 right")
        expect(2, 1391, 1105)
        window.xdotool("key", "Escape")
        twin.keys("escape")
        window.resize(801, 600)
        expect(1, 801, 600)
        window.xdotool("key", "ctrl+q", "Return")
        assert window.process.wait(30) == 0


def test_powerbattle_plays_in_the_window_with_no_audio_device(tmp_path, display):
    game = battle.Scenario()
    game.unit("Fighter", 1, 18)
    twin = battle.BattleDriver(tmp_path, game)
    with RealWindow(
        display, "PowerBattle", "play", "powerbattle", "--load", tmp_path / "start.json"
    ) as window:
        window.resize(1000, 800)
        for keys, steps in (
            (["Return", "Tab", "5", "KP_Left", "Right"], "enter tab 5 4 right"),
            (["asterisk", "asterisk"], "* *"),
        ):
            window.xdotool("key", "--delay", 400, *keys)
            twin.press(steps)
            twin.do("wait 9")
            expected = letterboxed(twin.frame(), 3, 3, 1000, 800)
            assert_same(window.settled(expected), expected)
        assert twin.game.turn[1] == 1


def test_typed_text_follows_the_keyboards_layout(tmp_path, display):
    subprocess.run([program("setxkbmap"), "-display", display, "de"], check=True)
    twin = FortressDriver(tmp_path, position())
    with RealWindow(
        display, "Steel Fortress", "play", "steel-fortress", "--load", tmp_path / "start.json"
    ) as window:
        window.resize(640, 512)
        assert_same(window.settled(twin.frame()), twin.frame())
        # These key codes are Y and ; on an American keyboard.
        window.xdotool("key", "ctrl+s", "29", "47", "Return", "ctrl+q", "Return")
        assert window.process.wait(30) == 0
    assert (tmp_path / "home" / "saves" / "steel-fortress" / "zö").is_file()


@pytest.mark.parametrize(("full_screen", "locale"), [(False, "C.UTF-8"), (True, "C")])
def test_dead_keys_compose(tmp_path, home, display, monkeypatch, full_screen, locale):
    monkeypatch.setenv("LC_ALL", locale)
    subprocess.run([program("setxkbmap"), "-display", display, "de"], check=True)
    twin = FortressDriver(tmp_path, position())
    with RealWindow(
        display, "Steel Fortress", "play", "steel-fortress", "--load", tmp_path / "start.json"
    ) as window:
        window.resize(640, 512)
        assert_same(window.settled(twin.frame()), twin.frame())
        if full_screen:
            first = window.id
            window.xdotool("key", "F11")
            wait_until(lambda: window.find("Steel Fortress") != first)
            window.focus("Steel Fortress")
        # Keys take another way while the mouse is over the window. The codes are acute, E, circumflex and A.
        window.xdotool("key", "ctrl+s", "21", "26", "mousemove", 300, 20, "key", "49", "38")
        window.xdotool("key", "Return", "ctrl+q", "Return")
        assert window.process.wait(30) == 0
    assert (home / "saves" / "steel-fortress" / "éâ").is_file()


@pytest.mark.parametrize(("cause", "old_gl"), [("no display", False), ("needs OpenGL 3.3", True)])
def test_a_machine_that_cannot_open_the_window_is_told_what_still_works(display, cause, old_gl):
    environment = os.environ | {"DISPLAY": display if old_gl else "", "MESA_GL_VERSION_OVERRIDE": "2.1"}
    done = subprocess.run(
        [sys.executable, "-m", "port"], cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert "--headless" in done.stderr


@pytest.mark.parametrize("long_offer", [False, True])
def test_a_dropped_file_opens_in_the_viewer(tmp_path, display, long_offer):
    pictures, dropped = ROOT / "data" / "steel-fortress", tmp_path / "my picture.iff"
    dropped.write_bytes((pictures / "victory.iff").read_bytes())
    expected = Viewer(dropped, print).screen.frame()
    with RealWindow(display, "title.iff", "view", pictures / "title.iff") as window:
        window.resize(640, 512)
        xdnd.drop(display, window.id, dropped, long_offer)
        assert_same(window.settled(expected), expected)
