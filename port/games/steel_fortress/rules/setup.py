"""A new game, before any territory is claimed."""

from collections.abc import Sequence

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.games.steel_fortress.rules import board
from port.games.steel_fortress.rules.state import DECK, STARTING_ARMIES, Player, State


def new_state(seed: int, controllers: Sequence[Controller], names: Sequence[str]) -> State:
    players = [
        Player(names[seat] if names else f"Player {seat + 1}", controller, STARTING_ARMIES[len(controllers)])
        for seat, controller in enumerate(controllers)
    ]
    deck = [card for card, count in DECK.items() for _ in range(count)]
    return State(Chance(seed), players, [None] * len(board.ALL), [0] * len(board.ALL), deck)
