"""The computer players of one game."""

import hashlib
from collections.abc import Callable, Generator
from typing import Any, Protocol, TypeAlias, TypeVar

from port.engine.chance import Chance
from port.engine.contract import Order
from port.engine.game import Game
from port.engine.seat import Decider, Seat

View = TypeVar("View", contravariant=True)


class Opponent(Protocol[View]):
    """One of a game's levels. It is given nothing but its seat's view."""

    def decide(self, view: View, /) -> Generator[None, None, Order]:
        """Return an order, yielding between steps of thought so that the window stays alive."""


OpponentFactory: TypeAlias = Callable[[Any, Chance], Opponent[Any]]
"""Takes one of the game's levels, and a generator for the opponent's own use."""


def chance_for(game: Game[Any], seat: int) -> Chance:
    """A seat's own generator: the same for the same position, but with no way back to the game's seed."""
    source = f"{game.state.chance.seed} {game.state.chance.position} {seat}"
    return Chance(int.from_bytes(hashlib.sha256(source.encode()).digest()[:8]))


class _LevelDecider:
    def __init__(self, opponent: Opponent[Any], make_view: Callable[[], Any]) -> None:
        self._opponent, self._make_view = opponent, make_view

    @property
    def progress(self) -> float:
        return float(getattr(self._opponent, "progress", 0))

    def decide(self, _seat: Seat[Any]) -> Generator[None, None, Order]:
        return self._opponent.decide(self._make_view())


class _RandomDecider:
    """The `random` level. It asks the true game for legal orders, which is faster than using a view."""

    def __init__(self, draw: Callable[[Chance], Order], chance: Chance) -> None:
        self._draw, self._chance = draw, chance

    def decide(self, _seat: Seat[Any]) -> Generator[None, None, Order]:
        yield from ()
        return self._draw(self._chance)


class Computers:
    """Makes a game's computer players as they are needed, and keeps each one's plans from turn to turn."""

    def __init__(self, game: Game[Any], factory: OpponentFactory) -> None:
        self._game, self._factory = game, factory
        self._chances = [chance_for(game, seat) for seat in range(len(game.controllers))]
        self._players: dict[tuple[int, str], Decider] = {}

    def for_seat(self, seat: int) -> Decider:
        """The player for a seat: its level, or the game's stand-in if the seat is a person's."""
        controller: str = self._game.controllers[seat]
        level = self._game.description.stand_in if controller == "human" else controller
        if (seat, level) not in self._players:
            chance = self._chances[seat]
            self._players[seat, level] = (
                _RandomDecider(self._game.random_order, chance)
                if level == "random"
                else _LevelDecider(self._factory(level, chance), self._game.views_for_computer(seat))
            )
        return self._players[seat, level]
