"""Grunt Fest on the Amiga display: in the real window, and when that is closed."""

from port.games import program_of
from port.toolkits.assets import Assets
from port.toolkits.program import Launch
from tests.support.driver import Driver
from tests.support.pictures import assert_same
from tests.support.xvfb import RealWindow, letterboxed, x_server


def test_keys_and_the_mouse_reach_the_battle_in_the_window(tmp_path):
    twin = Driver(program_of("grunt-fest", Launch(tmp_path / "saves", Assets(), 3)))
    with (
        x_server() as display,
        RealWindow(display, "Grunt Fest", "play", "grunt-fest", "--seed", 3) as window,
    ):
        window.resize(640, 400)
        title = twin.frame()
        for step, real in (
            ("click 90 296", ("mousemove", 90, 296, "click", 1)),
            ("key enter", ("key", "Return")),
        ):
            window.xdotool(*real)
            twin.do(step, "wait 20")
            expected = letterboxed(twin.frame(), 1, 1, 640, 400)
            assert_same(window.settled(expected), expected)
        assert (title != twin.frame()).mean() > 0.2


def test_closing_when_nothing_can_be_saved_gives_a_warning(tmp_path):
    warnings = []
    (tmp_path / "saves" / "autosave.json").mkdir(parents=True)
    launch = Launch(tmp_path / "saves", Assets(), 3, record=tmp_path / "game.json", warn=warnings.append)
    hands = Driver(program_of("grunt-fest", launch))
    hands.do("key p", "wait 5")
    hands.runner.close()
    assert "autosave.json" in warnings[0]
