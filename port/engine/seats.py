"""The computer players of one game."""

from collections.abc import Callable, Generator
from typing import Any, TypeAlias

from port.engine.chance import Chance
from port.engine.contract import Controller, Game, Opponent, Order

OpponentFactory: TypeAlias = Callable[[Controller, Chance], Opponent[Any]]


class Computers:
    """Each seat draws from a stream of its own, apart from the game's generator."""

    def __init__(self, game: Game[Any], factory: OpponentFactory, chance: Chance) -> None:
        self._game, self._factory = game, factory
        self._streams = [chance.stream(seat) for seat in range(len(game.controllers))]
        self._opponents: dict[tuple[int, Controller], Opponent[Any]] = {}

    def decide(self) -> Generator[None, None, Order]:
        """The order of the deciding seat, which must be a computer's."""
        seat = self._game.deciding_seat
        assert seat is not None
        controller = self._game.controllers[seat]
        if controller == "random":
            return self._streams[seat].choice(self._game.legal_orders())
        if (seat, controller) not in self._opponents:
            self._opponents[seat, controller] = self._factory(controller, self._streams[seat])
        return (yield from self._opponents[seat, controller].decide(self._game.view(seat)))

    def decide_now(self) -> Order:
        thought = self.decide()
        while True:
            try:
                next(thought)
            except StopIteration as done:
                order: Order = done.value
                return order
