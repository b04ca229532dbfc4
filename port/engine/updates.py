"""What a seat is told as a game goes on."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import msgspec

from port.engine.contract import Controller, Event, Order

View = TypeVar("View")


class Status(msgspec.Struct, frozen=True):
    """What everybody knows of any game."""

    turn: tuple[int, int]
    """A number that rises as the game goes on, and the seat whose turn it is."""
    round: int
    deciding_seat: int | None
    """Who must give the next order, in turn or out of it; None when the game is over."""
    winner: int | None
    controllers: tuple[Controller, ...]
    seats_out: tuple[int, ...]

    @property
    def mover(self) -> int:
        """The seat whose turn it is."""
        return self.turn[1]

    @property
    def is_over(self) -> bool:
        return self.deciding_seat is None

    @property
    def human_seats(self) -> list[int]:
        return [seat for seat, controller in enumerate(self.controllers) if controller == "human"]

    @property
    def people_in_play(self) -> list[int]:
        """The human seats that have not been knocked out."""
        return [seat for seat in self.human_seats if seat not in self.seats_out]


class Update(Generic[View]):
    """One order's outcome, as one seat saw it."""

    def __init__(
        self,
        sender: int | None,
        order: Order | None,
        events: Sequence[Event],
        status: Status,
        make_view: Callable[[], View],
        before: View | None = None,
    ) -> None:
        self.sender, self.order = sender, order
        """Who gave the order (None for the host), and the order itself unless the seat may not know it."""
        self.events, self.status = events, status
        self.before = before
        """The seat's view before the order, if that was asked for."""
        self._make_view = make_view
        self._view: View | None = None

    @property
    def view(self) -> View:
        """The seat's view just after the order. It is made when first asked for."""
        return self.keep_view()

    def keep_view(self) -> View:
        """Make the view now, before the game moves on."""
        if self._view is None:
            self._view = self._make_view()
        return self._view
