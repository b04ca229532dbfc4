"""A seat: all that a screen, an opponent or a bot holds of a game."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from typing import Any, Generic, Protocol, TypeVar

from port.engine.contract import IllegalOrderError, Order
from port.engine.game import Game
from port.engine.updates import Status

View = TypeVar("View")


def why_not_theirs(game: Game[Any], seat: int | None, order: Order) -> str | None:
    """Why a seat may not send an order, whether or not the order is legal. It depends on no secret."""
    if game.is_over:
        return "The game is over."
    if seat is None or game.sender_of(order) != seat:
        return "That order is not yours to give." if seat == game.deciding_seat else "It is not your turn."
    return None


class Seat(ABC, Generic[View]):
    """One player's place at a game. Its answers are worked out from its view, so they give nothing away."""

    def __init__(self, rules: type[Game[View]], number: int | None) -> None:
        self._rules = rules
        self.number = number
        """The seat's number, counted from 0. None is a bystander, who can give no orders."""
        self._known: tuple[object, Game[View]] | None = None

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def view(self) -> View:
        """What this seat knows now. Each call makes a new one, which the caller may change."""

    @property
    @abstractmethod
    def seconds_left(self) -> float | None:
        """The time left on the present turn's clock, or None if there is no clock."""

    @abstractmethod
    def submit(self, order: Order) -> None:
        """Give an order, or raise IllegalOrderError with what `why_refused` says."""

    def checkpoint(self) -> None:
        """Note the position, so that `undo` can return to it in this turn."""

    def undo(self) -> None:
        """Take back the orders since the last checkpoint, or raise IllegalOrderError with the reason."""
        raise IllegalOrderError("There is nothing to undo.")

    @property
    def awaits_host(self) -> bool:
        """Whether a distant host has yet to tell the outcome of an order or an undo. It may queue updates."""
        return False

    def take_refusal(self) -> str | None:
        """Why a distant host has refused the last order or undo, if it has. It is told once."""
        return None

    @property
    @abstractmethod
    def _version(self) -> object:
        """A value that changes whenever the view may have."""

    @property
    def is_deciding(self) -> bool:
        return self.number is not None and self.status.deciding_seat == self.number

    def why_refused(self, order: Order) -> str | None:
        """Why an order would be refused, in words for the player; None if it would not."""
        known = self._known_game()
        return why_not_theirs(known, self.number, order) or known.why_illegal(order)

    def legal_orders(self) -> Sequence[Order]:
        """What this seat may do. There is nothing unless it is deciding."""
        return self._known_game().legal_orders() if self.is_deciding else ()

    def _known_game(self) -> Game[View]:
        if self._known is None or self._known[0] != self._version:
            self._known = self._version, self._rules.from_view(self.view(), self.status)
        return self._known[1]


class Decider(Protocol):
    """Anything but a person that gives a seat's orders: a computer's level, or a user's bot."""

    def decide(self, seat: Seat[Any], /) -> Generator[None, None, Order]:
        """Return the seat's next order, yielding between steps of thought so that the window stays alive."""
