"""The match host: the one place where a game that is being played is held and moved on."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from port.engine.checkpoints import Checkpoints
from port.engine.computers import Computers, OpponentFactory
from port.engine.contract import ChangeController, Event, IllegalOrderError, Order
from port.engine.game import Game
from port.engine.passwords import Password
from port.engine.seat import Decider, Seat, why_not_theirs
from port.engine.storage import MatchStorage
from port.engine.transition import Transition, play_order
from port.engine.updates import Status, Update

View = TypeVar("View")
_MAX_REFUSALS = 1000


class MatchHost(Generic[View]):
    """Runs one game: its turn loop, standing orders, clock, recording and autosave.

    It never blocks. Whoever drives it calls `step` until that returns False, and then waits for a person.
    """

    def __init__(
        self,
        game: Game[View],
        opponents: OpponentFactory,
        *,
        bots: Mapping[int, Decider] | None = None,
        passwords: dict[int, Password] | None = None,
        storage: MatchStorage | None = None,
    ) -> None:
        """A seat in `bots` is played by that, whatever its controller, until it is given another."""
        self.game, self.passwords, self.storage = game, passwords or {}, storage or MatchStorage()
        self.version = 0
        """A count of the orders applied, by which seats know that their cached views are stale."""
        self.away: set[int] = set()
        """The human seats whose players are elsewhere."""
        self.seconds_left = game.turn_seconds()
        self._bots, self._computers = dict(bots or {}), Computers(game, opponents)
        self._seats = {number: HostedSeat(self, number) for number in (None, *range(len(game.controllers)))}
        self._followers: list[Callable[[Transition[View]], None]] = []
        self._views_before: set[int | None] = set()
        self._updates_in_use: WeakSet[Update[View]] = WeakSet()
        self._thinking: Generator[None, None, Order] | None = None
        self._thinker: Decider | None = None
        self._refusals = 0
        self._checkpoints = Checkpoints(game)
        self._standing_orders = self._begin_standing_orders()
        self._turn, self._played_at = game.turn, time.time()
        self.autosave_is_due = True
        """Whether the turn has changed since the game was last kept."""
        self._state_corrupt = False
        """Whether an order failed half way, so that the state must not replace the last good save."""

    def seat(self, number: int | None) -> "HostedSeat[View]":
        """The seat with this number, or with None a bystander's."""
        return self._seats[number]

    def follow(self, follower: Callable[[Transition[View]], None]) -> None:
        """Have a function called after each order, and now if the game has an opening to show."""
        self._followers.append(follower)
        if self.game.opening and not self.version:
            follower(Transition(self.game, None, None, self.game.opening, True, {}))

    def ask_for_views_before(self) -> None:
        """Have every transition hold each seat's view from before its order."""
        self._views_before.update(self._seats)

    def track(self, update: Update[View]) -> Update[View]:
        """Note an update that is handed out. If it is still held at the next order, its view is made."""
        self._updates_in_use.add(update)
        return update

    def is_person(self, seat: int) -> bool:
        return self.game.controllers[seat] == "human" and seat not in self._bots

    @property
    def is_thinking(self) -> bool:
        """Whether a computer, a bot or a stand-in has begun on an order that it has not yet given."""
        return self._thinking is not None

    @property
    def awaited_seat(self) -> int | None:
        """The person for whose order the game is waiting, if it is."""
        seat = self.game.deciding_seat
        is_busy = self.is_thinking or self._standing_orders is not None
        return seat if seat is not None and not is_busy and self.is_person(seat) else None

    @property
    def progress(self) -> float:
        """How much of a long turn the computer that last thought has done, from 0 to 1, if it tells."""
        return float(getattr(self._thinker, "progress", 0))

    def submit(self, seat: int | None, order: Order) -> None:
        """Apply a seat's order, or raise IllegalOrderError. Who sends it is checked before what it is."""
        if refusal := why_not_theirs(self.game, seat, order):
            raise IllegalOrderError(refusal)
        self.apply(order)

    def apply(self, order: Order) -> None:
        """Apply an order on the host's own authority, or raise IllegalOrderError."""
        self._keep_views()
        try:
            transition = play_order(self.game, order, self._views_before)
        except Exception as error:
            self._state_corrupt |= not isinstance(error, IllegalOrderError)
            raise
        self.version, self._thinking, self._played_at = self.version + 1, None, time.time()
        self._checkpoints.note(transition)
        if self.storage.recorder:
            self.storage.recorder.note(order)
        if isinstance(order, ChangeController):
            self._bots.pop(order.seat, None)
            if order.seat == self.game.deciding_seat:  # its new player may be away
                self._standing_orders = self._begin_standing_orders()
        if transition.changes_turn:
            self._standing_orders = self._begin_standing_orders()
            if self.game.turn != self._turn:
                self._turn, self.seconds_left = self.game.turn, self.game.turn_seconds()
                self.autosave_is_due = True
        for follower in self._followers:
            follower(transition)

    def _keep_views(self) -> None:
        for update in list(self._updates_in_use) if self._updates_in_use else ():
            update.keep_view()
            self._updates_in_use.discard(update)

    def checkpoint(self, seat: int | None) -> None:
        """Note the position for `undo`, if this seat is deciding."""
        if seat is not None and seat == self.game.deciding_seat:
            self._checkpoints.add()

    def undo(self, seat: int | None) -> None:
        """Return to the last checkpoint, or raise IllegalOrderError. The recording forgets those orders."""
        if seat is None or seat != self.game.deciding_seat:
            raise IllegalOrderError("It is not your turn.")
        self._keep_views()
        count = self._checkpoints.go_back()
        self.version, self.autosave_is_due = self.version + 1, True
        if self.storage.recorder:
            self.storage.recorder.take_back(count)

    def step(self) -> bool:
        """Do one short piece of work. Returns False if the game is over, or waits for a person."""
        if self._thinking is None:
            if (seat := self.game.deciding_seat) is None:
                return False
            if self._standing_orders is not None and self._obey_standing_order(seat):
                return True
            if self.is_person(seat):
                return False
            self._begin_thinking(seat, self._bots.get(seat) or self._computers.for_seat(seat))
        assert self._thinking is not None
        try:
            next(self._thinking)
        except StopIteration as decided:
            self._thinking = None
            self._submit_decision(decided.value)
        return True

    def _submit_decision(self, order: Order) -> None:
        """Submit a computer's order. If it is refused, the computer is asked again, as a person would be."""
        version = self.version
        if seconds := getattr(self._thinker, "seconds_taken", 0):
            self.spend(seconds)
        try:
            if self.version == version:  # or else its time has run out
                self.submit(self.game.deciding_seat, order)
            self._refusals = 0
        except IllegalOrderError:
            self._refusals += 1
            if self._refusals > _MAX_REFUSALS:
                raise

    def run(self, last_round: int | None = None) -> None:
        """Play on until the game is over, a person must decide, or `Game.turn` has passed the last round."""
        while (last_round is None or self._turn[0] <= last_round) and self.step():
            pass

    def stand_in(self) -> None:
        """Have a computer give the next order for the person who is deciding."""
        if (seat := self.game.deciding_seat) is not None:
            self._begin_thinking(seat, self._computers.for_seat(seat))

    def spend(self, seconds: float) -> None:
        """Run the turn's clock, if it has one that is going. At zero the game's own order ends the turn."""
        if self.seconds_left is not None and (order := self.game.time_up_order()):
            self.seconds_left = max(self.seconds_left - seconds, 0)
            if not self.seconds_left:
                self.apply(order)

    def save(self, path: Path) -> None:
        self.storage.save(path, self.game, self.passwords)

    def save_progress(self) -> None:
        """Write the autosave and the recording, or raise InputError."""
        self.autosave_is_due = False
        if self._state_corrupt:
            return
        try:
            self.storage.autosave(self.game, self.passwords, self._played_at)
        finally:
            if self.storage.recorder:
                self.storage.recorder.write(self.passwords)

    def _begin_thinking(self, seat: int, decider: Decider) -> None:
        self._thinker, self._thinking = decider, decider.decide(self._seats[seat])

    def _begin_standing_orders(self) -> Iterator[Order | Event] | None:
        """The deciding seat's standing orders. The rules are asked lazily, once it is known who is away."""

        def orders(seat: int) -> Iterator[Order | Event]:
            yield from self.game.standing_orders(self._seats[seat], seat in self.away)

        seat = self.game.deciding_seat
        return None if seat is None else orders(seat)

    def _obey_standing_order(self, seat: int) -> bool:
        assert self._standing_orders is not None
        match next(self._standing_orders, None):
            case Order() as order:
                self.submit(seat, order)
            case Event() as news:
                for follower in self._followers:
                    follower(Transition(self.game, seat, None, [_PrivateNews(seat, news)], False, {}))
            case _:
                self._standing_orders = None
                return False
        return True


class _PrivateNews(Event, frozen=True):
    """Wraps an event that only one seat is told."""

    seat: int
    news: Event

    def seen_by(self, seat: int | None) -> Event | None:
        return self.news if seat == self.seat else None


class HostedSeat(Seat[View]):
    """A seat at a game that is hosted in this process."""

    def __init__(self, host: MatchHost[View], number: int | None) -> None:
        super().__init__(type(host.game), number)
        self._host = host
        self._updates: deque[Update[View]] | None = None

    @property
    def status(self) -> Status:
        return self._host.game.status

    def view(self) -> View:
        return self._host.game.view(self.number)

    @property
    def seconds_left(self) -> float | None:
        return self._host.seconds_left

    def submit(self, order: Order) -> None:
        self._host.submit(self.number, order)

    def checkpoint(self) -> None:
        self._host.checkpoint(self.number)

    def undo(self) -> None:
        self._host.undo(self.number)

    @property
    def _version(self) -> object:
        return self._host.version

    def updates(self) -> deque[Update[View]]:
        """The queue of what this seat has seen, from the first call on. Take them from its left."""
        if self._updates is None:
            self._updates = deque()
            self._host.follow(self._queue)
        return self._updates

    def _queue(self, transition: Transition[Any]) -> None:
        if self._updates is not None and (update := transition.news_for(self.number)):
            self._updates.append(self._host.track(update))
