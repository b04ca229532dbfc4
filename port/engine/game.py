"""What every game is: a state and a set of orders, with no display in it."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

import msgspec

from port.engine.chance import Chance
from port.engine.contract import ChangeController, Controller, Event, IllegalOrderError, Order, seen_by
from port.engine.description import GameDescription
from port.engine.updates import Status

if TYPE_CHECKING:
    from port.engine.seat import Seat

View = TypeVar("View")


class Game(ABC, Generic[View]):
    """One game's rules, applied to its whole state. Only the match host holds one that is being played."""

    description: ClassVar[GameDescription]
    name: ClassVar[str]
    seat_counts: ClassVar[range]
    levels: ClassVar[tuple[Any, ...]]
    """The computer's levels. Like `name` and `seat_counts`, it is copied from the description."""
    rules_version: ClassVar[int]
    """The version of the rules. Raise it when a correction makes the same orders give another result."""
    order_type: ClassVar[Any]
    event_type: ClassVar[Any]
    view_type: ClassVar[Any]
    """The unions of the game's orders and of its events, and the class of its views, for decoding them."""
    turn_cap: ClassVar[int]
    """The round after which `simulate` calls a draw, unless told otherwise."""
    round_word: ClassVar[str] = "Round"
    """What the game calls a round."""
    keeps_own_report: ClassVar[bool] = False
    """Whether its state tells each player what they missed, so that turn files need no recap."""
    watched_from: ClassVar[Literal["bystander", "mover", "person"]] = "bystander"
    """Whose view a spectator gets: a bystander's, that of the seat to move, or that of the first person."""
    state: Any
    """The whole state: a struct with a `chance` field, from which all the game's luck comes."""
    opening: Sequence[Event] = ()
    """What happened before the first order. Only a game that has just been started has any."""
    _id: str | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.name, cls.seat_counts = cls.description.name, cls.description.seat_counts
        cls.levels = cls.description.levels

    @classmethod
    @abstractmethod
    def start(cls, seed: int, controllers: Sequence[Any]) -> Self:
        """A new game. Each controller is "human" or one of its `levels`."""

    @classmethod
    def factory_for(cls, options: Mapping[str, Any]) -> Callable[[int, Sequence[Any]], Self]:
        """A function like `start` that applies the game's options. Raises InputError for a bad value."""
        return cls.start

    @classmethod
    def first_seat(cls, seats: Sequence[Controller], number: int) -> int:
        """Which of the seats of a simulation goes first in the game with this number."""
        return number % len(seats)

    @classmethod
    @abstractmethod
    def load(cls, saved: bytes) -> Self:
        """The game that `save` wrote. Raises InputError if it is damaged or impossible."""

    def save(self) -> bytes:
        """The whole state as JSON, with the generator's position."""
        return msgspec.json.encode(self.state)

    def clone(self) -> Self:
        """A copy that shares nothing with this game."""
        twin = self.load(self.save())
        twin.id = self.id
        return twin

    @classmethod
    @abstractmethod
    def from_view(cls, view: View, status: Status) -> Self:
        """A game made only of what a seat knows. It judges that seat's orders as the true game does."""

    @property
    def id(self) -> str:
        """Tells this game's files from another's. A game whose file has no id is known by its seed's hash."""
        return self._id or hashlib.sha256(str(self.state.chance.seed).encode()).hexdigest()[:16]

    @id.setter
    def id(self, value: str | None) -> None:
        self._id = value

    def take_own_id(self) -> None:
        """Give a new game an id, which differs from that of any game with another seed or set-up."""
        self._id = hashlib.sha256(self.save()).hexdigest()[:16]

    @property
    @abstractmethod
    def controllers(self) -> Sequence[Controller]:
        """For each seat, "human" or a level."""

    @property
    @abstractmethod
    def deciding_seat(self) -> int | None:
        """Who must give the next order, in turn or out of it; None when the game is over."""

    @property
    @abstractmethod
    def turn(self) -> tuple[int, int]:
        """A number that rises as the game goes on, usually the round, and the seat whose turn it is."""

    @property
    def round(self) -> int:
        """The round as the game's screens number it; 0 is the set-up."""
        return self.turn[0]

    @property
    @abstractmethod
    def winner(self) -> int | None:
        """The winning seat. It is None while the game goes on, and after a draw."""

    @property
    def winners(self) -> Sequence[int]:
        """The winner, and any allies who win with it."""
        return () if self.winner is None else (self.winner,)

    @property
    def score(self) -> int:
        """What the winner has scored, in a game that has scores."""
        return 0

    @property
    def is_practice(self) -> bool:
        """Whether it is a lesson, whose result is not kept."""
        return False

    @property
    def is_over(self) -> bool:
        return self.deciding_seat is None

    @property
    def seats_out(self) -> Sequence[int]:
        """The seats that have been knocked out of the game."""
        return ()

    @property
    def human_seats(self) -> list[int]:
        return [seat for seat, controller in enumerate(self.controllers) if controller == "human"]

    @property
    def sides(self) -> Sequence[str]:
        """What to call each seat in a list of games."""
        return self.controllers

    @property
    def status(self) -> Status:
        controllers, out = tuple(self.controllers), tuple(self.seats_out)
        return Status(self.turn, self.round, self.deciding_seat, self.winner, controllers, out)

    @property
    def has_secrets(self) -> bool:
        """Whether people who share a screen have anything to hide from each other just now."""
        return True

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """What a seat knows; with None, what a bystander does. It shares nothing that can be changed."""

    def views_for_computer(self, seat: int) -> Callable[[], Any]:
        """A function for what a seat's computer is given to decide by: its view, or how that has changed."""
        return partial(self.view, seat)

    @abstractmethod
    def legal_orders(self) -> Sequence[Order]:
        """What the deciding seat may do."""

    def random_order(self, chance: Chance) -> Order:
        """One of the legal orders, each as likely as any other."""
        return chance.choice(self.legal_orders())

    def sender_of(self, order: Order) -> int | None:
        """The only seat that may give this order now, or None if it is the host's alone."""
        return None if isinstance(order, ChangeController) else self.deciding_seat

    @abstractmethod
    def why_illegal(self, order: Order) -> str | None:
        """Why an order from its rightful sender is illegal, in words for the player; None if it is not."""

    def apply(self, order: Order) -> list[Event]:
        """Carry out an order, or raise IllegalOrderError. Filter the events with `seen_by`."""
        if refusal := self.why_illegal(order):
            raise IllegalOrderError(refusal)
        return list(self._carry_out(order))

    @abstractmethod
    def _carry_out(self, order: Order) -> Iterable[Event]:
        """Apply an order that has already been checked, and yield its events."""

    @classmethod
    def check_view(cls, view: View, status: Status) -> None:
        """Raise InputError if no game could give this view, as far as the screens rely on it."""
        cls.load(cls.from_view(view, status).save())

    @classmethod
    def foresee(cls, view: View, status: Status, order: Order) -> tuple[list[Event], View] | None:
        """The events and the view that the deciding seat's legal order will give it, if its view can tell."""
        known = cls.from_view(view, status)
        if not known.is_foreseeable(order):
            return None
        luck, events = known.state.chance.position, seen_by(known.apply(order), status.deciding_seat)
        is_certain = (known.state.chance.position, known.status) == (luck, status)
        return (events, known.view(status.deciding_seat)) if is_certain else None

    def is_foreseeable(self, order: Order) -> bool:
        """Whether no other seat's secret bears on an order. `foresee` rules out luck and a new turn."""
        return False

    @classmethod
    def order_seen_by_others(cls, order: Order, seen: Sequence[Event]) -> Order | None:
        """What a seat learns of another's order, given the events of it that the seat saw."""
        return order if isinstance(order, ChangeController) else None

    @classmethod
    def standing_orders(cls, seat: "Seat[View]", is_away: bool) -> Iterator[Order | Event]:
        """What a seat does by itself when it comes to decide, as it has asked earlier.

        The host applies each order before it asks for the next. An event is news for that seat alone.
        `is_away` says that its player is elsewhere, and cannot be asked.
        """
        return iter(())

    def why_not_undo(self, earlier: Self, played: Sequence[tuple[Order, Sequence[Event]]]) -> str | None:
        """Why the orders that were `played` since an earlier position of this turn may not be taken back."""
        return "This game has no undo."

    def go_back_to(self, earlier: Self) -> None:
        """Take over the state of an earlier copy of this game."""
        self.state = earlier.state

    def turn_seconds(self) -> float | None:
        """The time allowed for the turn that has just begun, if the game has a clock."""
        return None

    def time_up_order(self) -> Order | None:
        """What the host gives when the turn's time runs out; None while the clock is stopped."""
        return None
