"""A new game, before any territory is claimed."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.errors import InputError
from port.games.steel_fortress.rules.map_files import board_of, find_map
from port.games.steel_fortress.rules.rule_set import MANUAL, RuleSet
from port.games.steel_fortress.rules.state import DECK, Player, State, Temperament, starting_armies
from port.games.steel_fortress.rules.view import View

COMPUTERS: dict[Temperament, str] = {
    "steady": "Warden",
    "bold": "Hotspur",
    "wary": "Tortoise",
    "grasping": "Magpie",
    "warlike": "Wolf",
    "seafaring": "Corsair",
}
"""The name that a computer of each temperament goes by."""


class Terms(NamedTuple):
    """What a game is played on and under."""

    map: str = ""
    """The text of a map file, or nothing for Europe."""
    rules: RuleSet = MANUAL

    @classmethod
    def of_options(cls, options: Mapping[str, Any]) -> "Terms":
        """The terms that the game's flags ask for."""
        chosen = {name: name.replace("_", "-") in options for name in RuleSet.__struct_fields__}
        return cls(find_map(options["map"]) if "map" in options else "", RuleSet(**chosen))


def temperaments(seed: int) -> list[Temperament]:
    """The temperament that a computer would have in each seat."""
    return Chance(seed).stream(1000).shuffled(list(COMPUTERS))


def usual_name(seat: int, controller: Controller, temperament: Temperament) -> str:
    return f"Player {seat + 1}" if controller == "human" else COMPUTERS[temperament]


def new_state(seed: int, controllers: Sequence[Controller], names: Sequence[str], terms: Terms) -> State:
    """Raises InputError if the map has no room for so many."""
    board, count = board_of(terms.map), len(controllers)
    if count > board.most_players:
        raise InputError(f"{board.name} has zones for {board.most_players} fortresses, not {count}")
    players = [
        Player(
            names[seat] if names else usual_name(seat, controller, temperament),
            controller,
            starting_armies(terms.rules, count, seat),
            temperament=temperament,
        )
        for seat, (controller, temperament) in enumerate(zip(controllers, temperaments(seed), strict=False))
    ]
    deck = [card for card, copies in DECK.items() for _ in range(copies)]
    owners: list[int | None] = [None] * len(board.all)
    return State(
        Chance(seed), players, owners, [0] * len(board.all), deck, map=terms.map, rules=terms.rules, totals=()
    )


def rematch_state(seed: int, view: View) -> State:
    """A new game with the same players, map and rules, in which the first player goes last."""
    players = [*view.players[1:], view.players[0]]
    controllers, names = [each.controller for each in players], [each.name for each in players]
    state = new_state(seed, controllers, names, Terms(view.map, view.rules))
    for player, earlier in zip(state.players, players, strict=True):
        player.temperament = earlier.temperament
    return state
