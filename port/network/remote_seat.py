"""A guest's seat: the game as the server has told it, and the orders that are still on their way."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec

from port import games
from port.engine import wire
from port.engine.contract import Event, IllegalOrderError, Order
from port.engine.game import Game
from port.engine.recording import open_recording
from port.engine.seat import Seat
from port.engine.updates import Status, Update
from port.errors import DamagedError, InputError
from port.network import protocol as m
from port.network.link import Link

_MAX_UNSHOWN = 5000
_SPEND_STEP = 1.0
"""Thinking time is reported in pieces of so many seconds."""


class Position(NamedTuple):
    """The status, and a seat's view as JSON."""

    status: Status
    view: bytes


class _Pending(NamedTuple):
    request: m.Submit | m.Undo | m.StandIn
    foreseen: bytes | None
    """The update that has been shown for it already, if the view could tell it."""


class OutOfStep(Exception):  # noqa: N818
    """The game is not where the guest thought. The seat has caught up, and its screens must start again."""


class LinkError(Exception):
    """The server has refused the guest, or sent nonsense. Unlike InputError, no game's screens catch it."""


@contextmanager
def _faults_as_damage() -> Iterator[None]:
    """Report as damage whatever the rules make of a server's message that no true game could give."""
    try:
        yield
    except (
        LookupError,
        ValueError,
        TypeError,
        AssertionError,
        ArithmeticError,
        MemoryError,
        InputError,
    ) as error:
        raise DamagedError(f"the host sent an impossible game ({str(error)[:80]})") from error


class RemoteSeat(Seat[Any]):
    """A seat at a game that a server hosts. It changes only in its own methods, and never waits."""

    def __init__(self, link: Link, welcome: m.Welcome) -> None:
        if welcome.game not in games.NAMES:
            raise InputError(f"the host plays {welcome.game}, which is not one of our games")
        self.rules, self.seat, self.id = games.rules_of(welcome.game), welcome.seat, welcome.id
        super().__init__(self.rules, welcome.seat)
        self.link, self.updates = link, deque[Update[Any]]()
        self.wants_views_before = False
        self.recording: bytes | None = None
        self.final: Game[Any] | None = None
        """The true game, which is known once it is over and `recording` has come."""
        self._pending: deque[_Pending] = deque()
        self._refusal: str | None = None
        self._seconds_left: float | None = None
        self._last_number, self._unreported, self._wants_checkpoint = 0, 0.0, False
        self._start_from(welcome)

    def _start_from(self, welcome: m.Welcome) -> None:
        self._pending.clear()
        self.updates.clear()
        self._last_number, self.is_awaited = max(self._last_number, welcome.answered), False
        self._confirmed = self._shown = self._checked(Position(welcome.status, bytes(welcome.view)))
        self.last_events: Sequence[Event] = wire.decode_events(self.rules, welcome.last_events)
        self._keep_recording(welcome.recording)

    def _checked(self, position: Position) -> Position:
        status, seats = position.status, range(len(position.status.controllers))
        named = self.seat, status.mover, status.deciding_seat or 0, status.winner or 0, *status.seats_out
        with _faults_as_damage():
            if len(seats) not in self.rules.seat_counts or not all(each in seats for each in named):
                raise ValueError("it names a seat that is not there")
            self.rules.check_view(view := wire.decode_view(self.rules, position.view), status)
            known = self.rules.from_view(view, status)
            if (known.turn, tuple(known.controllers)) != (status.turn, status.controllers):
                raise ValueError("its status and its view disagree")
        self._known = position, known
        return position

    def _keep_recording(self, text: str | None) -> None:
        if self._confirmed.status.is_over:
            with _faults_as_damage():
                self.recording = (text or "").encode()
                self.final = self.rules.load(
                    bytes(open_recording(self.recording, self.rules).turns[-1].snapshot)
                )
                self.final.id = self.id

    @property
    def status(self) -> Status:
        return self._shown.status

    def view(self) -> Any:
        return wire.decode_view(self.rules, self._shown.view)

    @property
    def seconds_left(self) -> float | None:
        return self._seconds_left

    @property
    def _version(self) -> object:
        return self._shown

    @property
    def is_ours(self) -> bool:
        """Whether the seat is still its guest's, and has not been given to a computer."""
        return self.status.controllers[self.seat] == "human"

    @property
    def awaits_host(self) -> bool:
        self.catch_up(wants_news=False)
        return (self._awaits_standing_orders and not self.updates) or any(
            each.foreseen is None for each in self._pending
        )

    @property
    def has_unconfirmed(self) -> bool:
        """Whether the server has yet to answer a request, be its outcome foreseen or not."""
        return bool(self._pending)

    @property
    def _awaits_standing_orders(self) -> bool:
        """Whether it is this seat's decision, but the server may first obey its standing orders."""
        return self.is_deciding and self.is_ours and not self.is_awaited

    def take_refusal(self) -> str | None:
        refusal, self._refusal = self._refusal, None
        return refusal

    def checkpoint(self) -> None:
        self._wants_checkpoint = True

    def submit(self, order: Order) -> None:
        if refusal := self.why_refused(order):
            raise IllegalOrderError(refusal)
        self._report_time()
        encoded, foreseen = msgspec.Raw(wire.encode(order)), self._foresee(order)
        request = m.Submit(self._last_number + 1, self.status.turn, encoded, self._wants_checkpoint)
        self._wants_checkpoint = False
        self._request(request, foreseen)

    def undo(self) -> None:
        self._request(m.Undo(self._last_number + 1, self.status.turn), None)

    def stand_in(self) -> None:
        self.is_awaited = False
        self._request(m.StandIn(self._last_number + 1, self.status.turn), None)

    def _request(self, request: m.Submit | m.Undo | m.StandIn, foreseen: bytes | None) -> None:
        self._last_number, self._refusal = request.number, None
        self._pending.append(_Pending(request, foreseen))
        self.link.send(request)

    def _foresee(self, order: Order) -> bytes | None:
        """Show an order's outcome now, if the view can tell it. Returns the update that the server owes."""
        if not (self.is_deciding and self.is_awaited) or any(not each.foreseen for each in self._pending):
            return None
        if (outcome := self.rules.foresee(self.view(), self.status, order)) is None:
            return None
        update = Update(self.seat, order, outcome[0], self.status, lambda: outcome[1])
        self._show(update, Position(self.status, wire.encode(update.view)))
        return wire.encode_update(update)

    def spend(self, seconds: float) -> None:
        """Run the clock, unless the connection is lost. The server ends the turn when it is spent."""
        if self._seconds_left and self.is_awaited and not self.link.trouble:
            self._seconds_left = max(self._seconds_left - seconds, 0)
            self._unreported += seconds if self._seconds_left else seconds + _SPEND_STEP
            self.is_awaited &= bool(self._seconds_left)
            if self._unreported >= _SPEND_STEP:
                self._report_time()
        self.catch_up()

    def _report_time(self) -> None:
        if self._unreported >= _SPEND_STEP:
            self.link.send(m.Spend(self.status.turn, self._unreported))
            self._unreported = 0

    def catch_up(self, wants_news: bool = True) -> None:
        """Take in the answers to this seat's requests and, if news is wanted, one update of others' orders.

        Raises OutOfStep or LinkError.
        """
        try:
            while self._pending or (not self.updates and (wants_news or self._awaits_standing_orders)):
                if (message := self.link.take()) is None:
                    if self.link.failure and not self.status.is_over:
                        raise self.link.failure
                    return
                self._take(message)
        except InputError as error:
            raise LinkError(str(error)) from error

    def check_for_interruption(self) -> None:
        """While the player decides, raise OutOfStep if the decision has been taken from them."""
        if (self.is_awaited or self.link.failure) and all(each.foreseen for each in self._pending):
            status = self.status
            self.catch_up()
            if self.status != status:
                raise OutOfStep

    def _take(self, message: m.FromServer) -> None:
        match message:
            case m.Welcome():
                self._rejoin(message)
            case m.News():
                self._take_news(message)
            case m.Answer(number, refusal) if self._pending and self._pending[0].request.number == number:
                was_foreseen, self._refusal = self._pending.popleft().foreseen, refusal
                if refusal and was_foreseen:
                    self._fall_back()
            case m.Awaited(seconds_left):
                self.is_awaited, self._seconds_left, self._unreported = True, seconds_left, 0

    def _rejoin(self, welcome: m.Welcome) -> None:
        """Go on after a lost connection. If the game has not moved, send again what never arrived."""
        if (welcome.game, welcome.id, welcome.seat) != (self.rules.name, self.id, self.seat):
            raise DamagedError("the host has come back with another game")
        is_same = Position(welcome.status, bytes(welcome.view)) == self._confirmed
        if not is_same or any(each.request.number <= welcome.answered for each in self._pending):
            self._start_from(welcome)
            raise OutOfStep
        for each in self._pending:
            self.link.send(each.request)

    def _take_news(self, news: m.News) -> None:
        update, view = wire.decode_update(self.rules, bytes(news.update))
        first = self._pending[0] if self._pending else None
        if first and first.foreseen == bytes(news.update):
            self._confirmed = Position(update.status, view)
            return
        before, self._confirmed = self._confirmed.status, self._checked(Position(update.status, view))
        self._keep_recording(news.recording)
        if len(self.updates) > _MAX_UNSHOWN:
            raise DamagedError("the host sends updates in place of an answer")
        if before.controllers[self.seat] != update.status.controllers[self.seat]:
            self.is_awaited = False
        if (before.turn, before.deciding_seat) != (update.status.turn, update.status.deciding_seat):
            self.is_awaited, self.last_events = False, update.events
        if any(each.foreseen for each in self._pending):
            self._fall_back()
        self._show(update, self._confirmed)

    def _fall_back(self) -> None:
        """Forget what was foreseen, as something else has happened first."""
        self._pending = deque(each._replace(foreseen=None) for each in self._pending)
        self._shown = self._confirmed
        self.updates.clear()
        raise OutOfStep

    def _show(self, update: Update[Any], position: Position) -> None:
        update.before = self.view() if self.wants_views_before else None
        self._shown = position
        self.updates.append(update)
