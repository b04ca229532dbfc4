"""One hosted game and its guests. It has no sockets: messages come in as calls, and go out to `Guest`s."""

import time
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import msgspec

from port import __version__, games
from port.engine import wire
from port.engine.contract import ChangeController, Controller, IllegalOrderError, seen_by
from port.engine.documents import decode
from port.engine.host import MatchHost
from port.engine.storage import MatchStorage
from port.engine.transition import Transition
from port.engine.updates import Update
from port.errors import DamagedError
from port.network import hosted_file
from port.network import protocol as m

MAX_REQUESTS_A_TURN = 20_000
CLOCK_GRACE = 120
"""The seconds of a turn, beyond the game's clock, that a guest may spend on animations and menus."""
_WORK_SECONDS = 0.01


class Guest(Protocol):
    """The sending end of a connection."""

    def send(self, message: bytes) -> None:
        """Queue a message. It never waits."""


class Room:
    """Applies guests' requests, and tells each what its seat may know. Nothing is told before it is saved.

    If a method raises InputError, the file could not be written, and the room must be opened afresh.
    """

    def __init__(self, path: Path) -> None:
        self.path, (self.header, self.game, self._recorder) = path, hosted_file.restore(path)
        storage = MatchStorage(None, self._recorder)
        self._host = MatchHost(self.game, games.opponents_of(self.game.name), storage=storage)
        self._host.seconds_left = self.header.seconds_left
        self.guests: dict[int, Guest] = {}
        self._unsent: list[tuple[int, bytes]] = []
        self._unsaved: list[hosted_file.Entry] = []
        self._needs_rewrite = True  # which also drops a line that was cut short
        self._told_awaited: int | None = None
        self._turn, self._requests, self._seconds_awaited = self.game.turn, 0, 0.0
        self._turn_events = self.game.opening
        self._host.follow(self._note)

    @property
    def lobby(self) -> m.Lobby:
        seats = enumerate(self.game.controllers)
        return m.Lobby(
            tuple(
                m.LobbySeat(
                    self._name_of(seat), controller, seat in self.header.invitees, seat in self.guests
                )
                for seat, controller in seats
            )
        )

    def _name_of(self, seat: int) -> str:
        invitee = self.header.invitees.get(seat)
        return (invitee.name if invitee else "") or f"Player {seat + 1}"

    @property
    def _recording(self) -> str | None:
        return self._recorder.encode().decode() if self.game.is_over else None

    def _tell(self, seat: int, message: m.Message) -> None:
        self._unsent.append((seat, msgspec.json.encode(message)))

    def _tell_all(self, message: m.Message) -> None:
        for seat in self.guests:
            self._tell(seat, message)

    def _note(self, transition: Transition[Any]) -> None:
        if transition.order:
            order = msgspec.Raw(wire.encode(transition.order))
            self._unsaved.append(hosted_file.Entry(self._host.seconds_left, order))
        if transition.changes_turn:
            self._turn_events, self._told_awaited = transition.events, None
        if self.game.turn != self._turn or self.game.is_over:
            self._turn, self._requests, self._seconds_awaited = self.game.turn, 0, 0
            self._needs_rewrite = True
        for seat in self.guests:
            if update := transition.news_for(seat):
                self._tell(seat, m.News(msgspec.Raw(wire.encode_update(update)), self._recording))

    def _commit(self) -> None:
        """Save what has happened, and only then send word of it."""
        host, header = self._host, self.header
        if (seat := host.awaited_seat) in self.guests and seat is not None and seat != self._told_awaited:
            self._told_awaited = seat
            self._tell(seat, m.Awaited(host.seconds_left))
        if self._needs_rewrite:
            if self.game.is_over and not header.is_over:
                self._recorder.write()
            header.is_over, header.seconds_left = self.game.is_over, host.seconds_left
            hosted_file.rewrite(self.path, header)
        elif self._unsaved:
            hosted_file.append(self.path, self._unsaved)
        self._needs_rewrite, self._unsaved = False, []
        unsent, self._unsent = self._unsent, []
        for seat, message in unsent:
            self.guests[seat].send(message)

    def enter(self, seat: int, guest: Guest, name: str) -> None:
        """Seat a guest, in place of any who has the seat."""
        game, invitee = self.game, self.header.invitees[seat]
        if (name := m.plain_line(name, m.MAX_NAME)) and name != invitee.name:
            invitee.name, self._needs_rewrite = name, True
        self.guests[seat] = guest
        if self._told_awaited == seat:
            self._told_awaited = None
        view, events = (
            msgspec.Raw(wire.encode(each)) for each in (game.view(seat), seen_by(self._turn_events, seat))
        )
        known = game.name, game.id, seat, invitee.answered, game.status, view, events
        chat = tuple(self.header.chat)
        self._tell(seat, m.Welcome(m.VERSION, __version__, *known, self.lobby, chat, self._recording))
        self._tell_all(self.lobby)
        self._commit()

    def leave(self, seat: int) -> None:
        del self.guests[seat]
        self._tell_all(self.lobby)
        self._commit()

    def work(self) -> bool:
        """Let computers and standing orders play for a moment. Returns whether they have more to do."""
        until = time.monotonic() + _WORK_SECONDS
        while (is_busy := self._host.step()) and time.monotonic() < until:
            pass
        self._commit()
        return is_busy

    @property
    def is_clock_running(self) -> bool:
        return self._host.seconds_left is not None and self._host.awaited_seat in self.guests

    def pass_time(self, seconds: float) -> None:
        """Count real time against a guest who is awaited, so that one who reports none still runs out."""
        if self.is_clock_running:
            self._seconds_awaited += seconds
            if self._seconds_awaited > (self.game.turn_seconds() or 0) + CLOCK_GRACE:
                self._host.spend(self._host.seconds_left or 0)
                self._commit()

    def give_seat(self, seat: int, controller: Controller) -> None:
        """Hand a seat to a level, or as "human" to a guest. Raises IllegalOrderError if the rules refuse."""
        if controller != self.game.controllers[seat]:
            self._host.apply(ChangeController(seat, controller))
        if controller == "human" and seat not in self.header.invitees:
            self.header.invitees[seat], self._needs_rewrite = hosted_file.new_invitee(), True
        self._told_awaited = None
        self._tell_all(self.lobby)
        self._commit()

    def say(self, name: str, text: str) -> None:
        if text := m.plain_line(text, m.MAX_CHAT):
            self.header.chat = [*self.header.chat, line := m.Chat(name, text)][-m.CHAT_LINES :]
            self._needs_rewrite = True
            self._tell_all(line)
            self._commit()

    def receive(self, seat: int, message: m.FromGuest) -> bool:
        """Act on a guest's message. Returns whether it gave an order that was accepted."""
        is_accepted, invitee = False, self.header.invitees[seat]
        match message:
            case m.Request(number) if number <= invitee.answered:
                self._tell(seat, m.Answer(number, "That request has been answered already."))
            case m.Request(number):
                refusal, invitee.answered = self._attempt(seat, message), number
                self._tell(seat, m.Answer(number, refusal and refusal[:500]))
                is_accepted = refusal is None and not isinstance(message, m.Undo)
            case m.Spend(turn, seconds) if (turn, seat) == (self.game.turn, self._host.awaited_seat):
                if self.is_clock_running and seconds:
                    self._host.spend(seconds)
                    self._unsaved.append(hosted_file.Entry(self._host.seconds_left))
            case m.Say(text):
                self.say(self._name_of(seat), text)
            case m.Received() if self.game.is_over and not invitee.has_recording:
                invitee.has_recording = self._needs_rewrite = True
        self._commit()
        return is_accepted

    def _attempt(self, seat: int, request: m.Request) -> str | None:
        """Carry out a request, or return why it is refused."""
        host = self._host
        if not host.is_person(seat):
            return "The host has given your seat to a computer."
        if request.turn != self.game.turn:
            return "That was meant for another turn."
        if self._requests >= MAX_REQUESTS_A_TURN and seat == self.game.turn[1]:
            host.stand_in()
            return f"A turn has at most {MAX_REQUESTS_A_TURN} orders, so a computer plays on."
        try:
            if isinstance(request, m.Submit):
                self._submit(seat, request)
            elif host.awaited_seat != seat:
                return "It is not your turn."
            elif isinstance(request, m.Undo):
                self._undo(seat)
            else:
                host.stand_in()
                self._told_awaited = None
        except IllegalOrderError as refusal:
            return str(refusal)
        self._requests += 1
        return None

    def _submit(self, seat: int, request: m.Submit) -> None:
        try:
            order = decode(bytes(request.order), self.game.order_type)
        except DamagedError:
            raise IllegalOrderError(f"That is not an order of {self.game.description.title}.") from None
        if request.checkpoint:
            self._host.checkpoint(seat)
        self._host.submit(seat, order)
        self._unsaved[-1].request = seat, request.number

    def _undo(self, seat: int) -> None:
        """Take back orders. Whoever saw them is sent the earlier position, as an update with no events."""
        game = self.game
        before = {each: wire.encode(game.view(each)) for each in self.guests}
        self._host.undo(seat)
        self._needs_rewrite = True
        for each, was in before.items():
            update = Update(None, None, (), game.status, partial(game.view, each))
            if wire.encode(update.view) != was:
                self._tell(each, m.News(msgspec.Raw(wire.encode_update(update))))
