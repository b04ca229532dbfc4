"""The first game of docs/superdom.md: one year, with two tanks bought and two tiles taken."""

from collections.abc import Iterator

from port.games.superdom.program import SuperdomProgram
from port.games.superdom.rules.board import COMPUTER, HUMAN, Resource, coordinates
from port.games.superdom.rules.state import View
from port.games.superdom.screens.board import GRID
from scripts.first_games.reader import Reader

_FIRST_ROW, _ROW_HEIGHT = 30, 15


def _choose(reader: Reader, row: int) -> None:
    """Click a row of the menu, counting from 0, and let any message pass."""
    reader.click(60, _FIRST_ROW + _ROW_HEIGHT * row)
    reader.wait(3)


def _middle_of(place: int) -> tuple[int, int]:
    x, y = coordinates(place)
    return GRID.x + GRID.width * (2 * x - 1) // 20, GRID.y + GRID.height * (2 * y - 1) // 20


def _lead(view: View, place: int) -> int:
    return view.strength(HUMAN, place) - view.strength(COMPUTER, place)


def _best_target(view: View) -> int:
    """The dark tile at which the light side is furthest ahead."""
    dark = [place for place, tile in enumerate(view.board) if tile.owner == COMPUTER]
    return max(dark, key=lambda place: _lead(view, place))


def _place_for_a_tank(view: View) -> int:
    """The empty light tile that is nearest to the best target."""
    x, y = coordinates(_best_target(view))
    empty = [
        place
        for place, tile in enumerate(view.board)
        if tile.owner == HUMAN and not any(map(tile.amount, Resource))
    ]
    return min(empty, key=lambda place: abs(coordinates(place)[0] - x) + abs(coordinates(place)[1] - y))


def walk(reader: Reader) -> Iterator[int]:
    program = reader.start("4", SuperdomProgram)
    _choose(reader, 0)
    assert program.game
    view = program.game.view
    yield 1

    reader.take_picture("production")
    yield 2

    _choose(reader, 2)  # Check map
    reader.point(*_middle_of(_best_target(view(HUMAN))))
    reader.take_picture("board")
    reader.press("escape")
    reader.wait(3)
    yield 3

    _choose(reader, 0)  # Buy resources
    _choose(reader, 1)  # Buy tank
    reader.click(*_middle_of(_place_for_a_tank(view(HUMAN))))
    reader.wait(3)
    yield 4

    _choose(reader, 1)
    reader.point(*_middle_of(_place_for_a_tank(view(HUMAN))))
    reader.take_picture("tank")
    reader.click(*_middle_of(_place_for_a_tank(view(HUMAN))))
    reader.wait(3)
    _choose(reader, 6)  # Finish buying
    yield 5

    _choose(reader, 5)  # Finish turn
    reader.wait(20)
    yield 6

    _choose(reader, 4)  # Finish moving
    reader.wait(20)
    yield 7

    _choose(reader, 0)  # Select territory to attack
    reader.point(*_middle_of(_best_target(view(HUMAN))))
    reader.take_picture("attack")
    reader.click(*_middle_of(_best_target(view(HUMAN))))
    reader.wait(10)
    yield 8

    _choose(reader, 0)
    reader.click(*_middle_of(_best_target(view(HUMAN))))
    reader.wait(40)
    yield 9

    reader.take_picture("second-year")
    yield 10
