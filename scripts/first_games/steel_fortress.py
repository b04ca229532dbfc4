"""The first game of docs/steel-fortress.md: the set-up, one turn, and the computers' answer."""

from collections.abc import Iterator

from port.games.steel_fortress.program import SteelFortressProgram
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.rules.state import Card, Phase
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import panel
from port.games.steel_fortress.screens.context import MatchContext
from port.games.steel_fortress.screens.game_map import centre, territory_at
from scripts.first_games.reader import Reader, tries

PARIS = EUROPE.numbers["Paris"]
_TROOPS_CARD, _ATTACK_BUTTON = (482, 210), (224, 488)


def _click(reader: Reader, territory: int) -> None:
    """Click a territory at the corner of its badge, where the pointer leaves the number of armies clear."""
    x, y = centre(EUROPE, territory)
    is_inside = territory_at(EUROPE, x + 14, y + 6) == territory
    reader.click(*((x + 14, y + 6) if is_inside else (x, y)))


def _best_attack(view: View) -> tuple[int, int]:
    """The player's strongest territory that is not the fortress, and its weakest enemy neighbour."""
    attacks = [
        (source, target)
        for source in EUROPE.all
        if view.owners[source] == 0 and source != PARIS
        for target in EUROPE.within_reach(source, admiral=False)
        if view.owners[target] != 0
    ]
    return max(attacks, key=lambda attack: (view.armies[attack[0]], -view.armies[attack[1]]))


def _place_all(reader: Reader, territory: int) -> None:
    x, y = panel.ARMS_BOXES[panel.ALL].centre
    reader.click(x, y + panel.AREA.y)
    _click(reader, territory)
    reader.wait(3)


def _play_cards(reader: Reader, context: MatchContext) -> None:
    """Play any Troops, and put the other cards away."""
    if context.desktop.layers.any_open:
        reader.point(*_TROOPS_CARD)
        reader.take_picture("cards")
        reader.press("t" if Card.TROOPS in context.view.hand else "d")
        reader.wait(3)
    if context.view.to_place:
        _place_all(reader, _best_attack(context.view)[0])


def walk(reader: Reader) -> Iterator[int]:
    program = reader.start("1", SteelFortressProgram)
    reader.press("b")
    yield 1

    reader.take_picture("new-game")
    reader.press("enter")
    assert program.screens
    context = program.screens.context
    yield 2

    _click(reader, PARIS)
    reader.wait(5)
    yield 3

    reader.press("amiga+u", "enter")
    reader.wait(20)
    reader.take_picture("map")
    yield 4

    _click(reader, _best_attack(context.view)[0])
    reader.wait(10)
    yield 5

    _play_cards(reader, context)
    yield 6

    source, target = _best_attack(context.view)
    _click(reader, source)
    reader.take_picture("targets")
    _click(reader, target)
    yield 7

    reader.point(*_ATTACK_BUTTON)
    reader.take_picture("attack")
    while context.view.armies[source] > 1:
        reader.press("a")
        reader.wait(3)
    if context.desktop.layers.any_open:
        reader.press("escape")
    yield 8

    x, y = panel.BUTTONS["end turn"].centre
    reader.click(x, y + panel.AREA.y)
    reader.wait(3)
    _place_all(reader, PARIS)
    yield 9

    for _ in tries(200, "reach the second turn"):
        view = context.view
        if (view.round, view.current, view.phase) == (2, 0, Phase.PLAY) or view.players[0].defeated:
            break
        reader.press("f" if view.attack and context.desktop.layers.any_open else "space")
        reader.wait(2)
    yield 10
