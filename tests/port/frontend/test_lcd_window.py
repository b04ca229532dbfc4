"""The Fuze+ in the real window, with and without the player around it."""

import numpy as np
import pytest

from port.frontend import casing
from port.games import program_of
from port.toolkits.assets import Assets
from port.toolkits.launch import Launch
from tests.support.driver import Driver
from tests.support.pictures import assert_same
from tests.support.xvfb import (
    RealWindow,
    at_the_start_of_a_minute,
    choose_whole_numbers,
    letterboxed,
    x_server,
)


@pytest.mark.parametrize(("depth", "renderer"), [("4bit", "gl"), ("rgb565", "software")])
@at_the_start_of_a_minute()
def test_the_touch_pad_and_the_screen_can_be_clicked(tmp_path, home, depth, renderer):
    choose_whole_numbers(home)
    (home / "settings.toml").write_text('aspect = "whole"\npanel = false')
    twin = Driver(program_of("superdom", Launch(tmp_path / "saves", Assets(), 2, options={"lcd": depth})))
    arguments = "play", "superdom", "--seed", 2, "--frame", "--lcd", depth, "--renderer", renderer
    with x_server() as display, RealWindow(display, "Superdom", *arguments) as window:

        def expect_in_the_player():
            player = casing.picture(None).copy()
            player[casing.SCREEN.slices] = twin.frame()
            expected = letterboxed(player, 2, 2, 708, 1144)
            assert_same(window.settled(expected), expected)

        def click(x, y):
            window.xdotool("mousemove", 50 + 2 * x, 2 * y, "click", 1)

        window.resize(708, 1144)
        expect_in_the_player()
        for key in ("down", "select"):
            click(*casing.KEYS[key].centre)
            twin.keys(key)
            expect_in_the_player()
        click(casing.SCREEN.x + 100, casing.SCREEN.y + 60)
        twin.do("click 100 60")
        expect_in_the_player()
        window.xdotool("key", "ctrl+shift+p")
        bare = letterboxed(twin.frame(), 2, 2, 708, 1144)
        assert_same(window.settled(bare), bare)
        window.xdotool("key", "ctrl+shift+b")
        beside = np.hstack(
            [twin.frame(), np.zeros((320, 4, 3), np.uint8), twin.runner.side_panel.frame()[:, :192]]
        )
        assert_same(window.settled(both := letterboxed(beside, 1, 1, 708, 1144)), both)
