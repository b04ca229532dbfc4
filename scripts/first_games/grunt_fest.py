"""The first game of docs/grunt-fest.md: a whole battle, from the toss to the result."""

from collections.abc import Iterator

from port.games.grunt_fest.program import GruntFestProgram
from port.games.grunt_fest.rules.game import GruntFest
from port.games.grunt_fest.rules.state import can_use
from port.toolkits.ansi.amiga import AmigaTerminal
from scripts.first_games.reader import Reader, tries

_SHORTLY = 8
"""Seconds in which a shot and the enemy's answer have been shown."""


def _draw(reader: Reader, game: GruntFest) -> None:
    """Draw until a card comes that does not end the turn by itself."""
    for _ in tries(20, "draw a card"):
        if game.is_over or game.view(0).drawn:
            break
        reader.press("enter")
        reader.wait(_SHORTLY)


def _has_a_weapon(game: GruntFest) -> bool:
    view = game.view(0)
    return any(card and can_use(view.platoons[0], card) for card in (*view.hand, view.drawn))


def walk(reader: Reader) -> Iterator[int]:
    program = reader.start("5", AmigaTerminal).program
    assert isinstance(program, GruntFestProgram)
    reader.press("p")
    reader.wait(_SHORTLY)
    game = program.game
    assert game
    yield 1

    reader.take_picture("platoons")
    yield 2

    _draw(reader, game)
    yield 3

    reader.take_picture("hand")
    reader.press("enter")
    yield 4

    reader.take_picture("odds")
    reader.press("enter")
    reader.wait(_SHORTLY)
    yield 5

    reader.take_picture("log")
    yield 6

    _draw(reader, game)
    view = game.view(0)
    if any(not can_use(view.platoons[0], card) for card in view.hand):
        reader.press("z")
        reader.wait(_SHORTLY)
    yield 7

    reader.press("a")
    reader.wait(_SHORTLY)
    yield 8

    for _ in tries(100, "finish the battle"):
        if game.is_over:
            break
        reader.press(*["enter", "enter"] if _has_a_weapon(game) else ["z"])
        reader.wait(3 * _SHORTLY)
    yield 9

    reader.press("space")
    reader.wait(_SHORTLY)
    reader.take_picture("result")
    yield 10
