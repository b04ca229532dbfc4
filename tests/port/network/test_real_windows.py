"""Two real windows play each other through a proxy that adds 200 ms to each round trip."""

from contextlib import ExitStack

import pytest

from chipset.amiga import Screen
from port import games
from port.frontend import scaling
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.screens import game_map
from scripts.xvfb import DESKTOP
from tests.support.fortress import position
from tests.support.network import Hosted
from tests.support.xvfb import RealWindow, wait_until, x_server


def windows_at(hosted, title, stack):
    """Each has a display of its own, so that both keep the focus."""
    windows = []
    for seat, name in enumerate(("Ann", "Bob")):
        display = stack.enter_context(x_server())
        line = "join", hosted.invitations[seat], "--name", name
        windows.append(stack.enter_context(RealWindow(display, f"lobby|{title}", *line)))
    for window in windows:
        window.focus(title)
    return windows


def press_until(window, keys, is_done):
    for _ in range(20):
        if is_done():
            return
        window.xdotool("key", "--delay", 100, *keys.split(), "sleep", 0.5)
    assert is_done()


def click(window, x, y):
    viewport = Screen("pal-hires-laced").viewport
    area = scaling.placement(viewport, *window.area()[2:], desktop_height=DESKTOP[1])
    place = area.x + x * area.width // viewport.width, area.y + y * area.height // viewport.height
    window.xdotool("mousemove", *place, "click", 1, "sleep", 0.2)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_steel_fortress_with_a_defence_out_of_turn_and_chat(tmp_path, stack):
    game = position(["human", "human"], own={0: ["Saxony"]}, armies={"Saxony": 30, "Berlin": 3})
    hosted = stack.enter_context(Hosted(tmp_path / "hosted", game, 0.1))
    ann, bob = windows_at(hosted, "Steel Fortress", stack)
    bob.xdotool("key", "F2", "type", "Try it")
    bob.xdotool("key", "Return")
    wait_until(
        lambda: hosted.in_room(lambda room: [each.text for each in room.header.chat]) == ["Try it"], 20
    )
    for name in ("Saxony", "Berlin"):
        click(ann, *game_map.centre(EUROPE, EUROPE.numbers[name]))
    press_until(ann, "a", lambda: hosted.game.deciding_seat == 1)
    press_until(bob, "f", lambda: hosted.game.state.armies != game.state.armies)
    press_until(ann, "a", lambda: hosted.game.winner == 0)
    wait_until(lambda: hosted.in_room(lambda room: room.header.is_finished), 30)


def test_powerbattle_to_its_turn_limit(tmp_path, stack):
    game = games.rules_of("powerbattle").factory_for({"quick": True, "turn-limit": 1})(1, ["human"] * 2)
    hosted = stack.enter_context(Hosted(tmp_path / "hosted", game, 0.1))
    windows = windows_at(hosted, "PowerBattle", stack)
    for _ in range(12):
        if (seat := (game := hosted.game).deciding_seat) is not None:
            press_until(windows[seat], "Return exclam", lambda was=game.status: hosted.game.status != was)
    wait_until(lambda: hosted.in_room(lambda room: room.header.is_finished), 30)
