"""A computer level or a user's bot that plays a remote seat, with no window."""

import secrets
from collections.abc import Callable, Generator
from typing import Any

from port import games
from port.engine.chance import Chance
from port.engine.contract import IllegalOrderError, Order
from port.engine.seat import Decider, Seat
from port.errors import InputError
from port.network.guest import check_patience
from port.network.remote_seat import LinkError, OutOfStep, RemoteSeat

_MAX_REFUSALS = 1000


class LevelDecider:
    """One of a game's levels, for a seat whose true game is elsewhere."""

    def __init__(self, game: str, level: str) -> None:
        self._rules, self._chance = games.rules_of(game), Chance(secrets.randbits(63))
        self._opponent = None if level == "random" else games.opponents_of(game)(level, self._chance)

    def decide(self, seat: Seat[Any], /) -> Generator[None, None, Order]:
        if self._opponent:
            return (yield from self._opponent.decide(seat.view()))
        return self._rules.from_view(seat.view(), seat.status).random_order(self._chance)


def _decision(decider: Decider, seat: RemoteSeat) -> Order:
    thinking = decider.decide(seat)
    try:
        while True:
            next(thinking)
    except StopIteration as decided:
        order: Order = decided.value
        return order


def play_to_the_end(seat: RemoteSeat, new_decider: Callable[[], Decider], patience: float) -> None:
    """Play until the game is over. Raises InputError if the server is away for longer than `patience`."""
    decider, refusals = new_decider(), 0
    while not seat.status.is_over:
        seat.updates.clear()
        check_patience(seat.link, patience)
        try:
            seat.catch_up()
            if seat.awaits_host or not (seat.is_deciding and seat.is_awaited):
                if not (seat.updates or seat.status.is_over):
                    seat.link.wait(0.2)
                continue
            order, status = _decision(decider, seat), seat.status
            seat.spend(getattr(decider, "seconds_taken", 0))
            if seat.status == status and seat.is_awaited:
                seat.submit(order)
            refusals = 0
        except OutOfStep:
            decider = new_decider()  # its plans were for another position
        except LinkError as error:
            raise InputError(error) from error
        except IllegalOrderError:
            if (refusals := refusals + 1) > _MAX_REFUSALS:
                raise
