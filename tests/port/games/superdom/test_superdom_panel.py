"""The panel beside the LCD, and two people at one keyboard."""

import pytest

from port.games import program_of
from port.games.superdom.rules.board import COMPUTER, HUMAN
from port.toolkits.assets import Assets
from port.toolkits.launch import Launch
from port.toolkits.rockbox.graphics import Viewport
from tests.support.driver import Driver

FINISH = {"production": "down " * 5, "movement": "down " * 4, "war": "down "}


@pytest.fixture
def hands(tmp_path):
    return Driver(program_of("superdom", Launch(tmp_path / "saves", Assets(), 1)))


def words_on_the_panel(hands, monkeypatch):
    written, text = [], Viewport.text
    with monkeypatch.context() as patch:
        patch.setattr(
            Viewport, "text", lambda self, x, y, words: (written.append(words), text(self, x, y, words))
        )
        assert hands.runner.side_panel is not hands.runner.screen
    return " ".join(" ".join(written).split())


def finish_phase(hands):
    hands.do("wait 30")
    hands.keys(FINISH[hands.program.game.state.phase] + "enter")
    hands.do("wait 30")


def test_the_panel_tells_the_stocks_the_cursor_and_the_last_war(hands, monkeypatch):
    hands.keys("enter")
    before = list(hands.program.game.state.board)
    for _ in range(3):
        finish_phase(hands)
    state = hands.program.game.state
    shown, frame = words_on_the_panel(hands, monkeypatch), hands.frame()
    assert f"Cash {state.sides[HUMAN].cash} +800" in shown
    assert f"At 1,1 {'YOURS' if state.board[0].owner == HUMAN else 'ENEMY'}" in shown
    changed = {place for place in range(100) if before[place].owner != state.board[place].owner}
    assert hands.program.screens.news.changed_hands == changed != set()
    assert "The enemy took" in shown
    hands.keys("ctrl+shift+b")
    assert hands.runner.side_panel is None
    assert (hands.frame() == frame).all()


def test_two_people_take_each_phase_in_turn_from_an_equal_start(hands, monkeypatch):
    hands.keys("ctrl+t")
    state = hands.program.game.state
    assert state.sides[HUMAN].farms == state.sides[COMPUTER].farms == 2
    turns = []
    for _ in range(7):
        turns.append((state.year, state.phase, state.current))
        assert ("Light side", "Dark side")[state.current] in words_on_the_panel(hands, monkeypatch)
        finish_phase(hands)
    assert turns == [*((1, phase, side) for phase in FINISH for side in (0, 1)), (2, "production", 0)]
