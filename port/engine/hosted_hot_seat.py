"""The hot seat of a match that is hosted here, with the one policy for handing over between people."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from port.engine.contract import ChangeController, Controller, Event, seen_by
from port.engine.host import MatchHost
from port.engine.hot_seat import HandOver, HotSeat
from port.engine.loaded import LoadedGame
from port.engine.passwords import Password
from port.engine.seat import Seat
from port.engine.transition import Transition
from port.engine.turn_files import TurnFiles
from port.engine.updates import Status, Update
from port.engine.viewer import choose_viewer
from port.errors import InputError
from port.files import WarnOnceWriter

View = TypeVar("View")


class HostedHotSeat(HotSeat[View]):
    """The people at the screen of the process that hosts their match."""

    def __init__(
        self, host: MatchHost[View], loaded: LoadedGame[Any], turn_files: TurnFiles | None = None
    ) -> None:
        """With no `turn_files`, the game cannot be sent."""
        super().__init__()
        self._host, self._game, self._turn_files = host, host.game, turn_files
        self._passwords = host.passwords if host.game.description.has_passwords else {}
        self.is_resumed, self.has_arrived = bool(loaded.source), bool(loaded.serial)
        self.is_by_file = turn_files is not None and self.is_resumed and turn_files.is_by_file(self._game)
        self._admitted: int | None = None
        self._viewer: int | None = None
        self._updates: deque[Update[View]] = deque()
        self._last: Transition[View] | None = None
        self._recap, self._events_in_file = list(loaded.recap), loaded.last_events
        self._recap_seat = self._game.turn[1]
        self._turn_events: Sequence[Event] | None = None
        """The unfiltered events of the order that last passed the turn."""
        self._autosave = WarnOnceWriter(host.save_progress)
        self.update_viewer()
        host.follow(self._note)

    def ask_for_views_before(self) -> None:
        self._host.ask_for_views_before()

    @property
    def status(self) -> Status:
        return self._game.status

    @property
    def bystander(self) -> Seat[View]:
        return self._host.seat(None)

    @property
    def viewer(self) -> Seat[View]:
        return self._host.seat(self._viewer)

    @property
    def awaited(self) -> Seat[View] | None:
        seat = self._host.awaited_seat
        is_in_turn = seat == self._game.turn[1]
        if seat is None or (seat != self._admitted if is_in_turn else not self.is_local_person(seat)):
            return None
        return self._host.seat(seat)

    @property
    def progress(self) -> float:
        return self._host.progress

    @property
    def is_computers_move(self) -> bool:
        seat = self._game.deciding_seat
        return seat is not None and (self._host.is_thinking or not self.is_local_person(seat))

    def is_local_person(self, seat: int) -> bool:
        return self._host.is_person(seat) and (seat in self.present or not self.is_by_file)

    def _note(self, transition: Transition[View]) -> None:
        self._last = transition
        if transition.changes_turn:
            self._turn_events = transition.events
        self.has_arrived = self.has_arrived and transition.order is None
        if transition.sender == self._recap_seat != self._admitted:  # a computer has played for them
            self._recap = []
        if update := transition.news_for(self._viewer):
            self._updates.append(self._host.track(update))

    @property
    def has_updates(self) -> bool:
        return bool(self._updates)

    def next_update(self) -> Update[View] | None:
        return self._updates.popleft() if self._updates else None

    @property
    def last_update(self) -> Update[View] | None:
        return self._host.track(self._last.update_for(self._viewer)) if self._last else None

    @property
    def last_events(self) -> Sequence[Event]:
        return self._last_events_for(self._viewer)

    def _last_events_for(self, seat: int | None) -> Sequence[Event]:
        if self._turn_events is not None:
            return seen_by(self._turn_events, seat)
        return self._events_in_file if seat == self._game.turn[1] else ()

    @property
    def has_recap(self) -> bool:
        return bool(self._recap)

    @property
    def view_before_recap(self) -> View | None:
        if not self._recap or (before := self._recap[0].before) is None:
            return None
        return self._game.from_view(before, self._recap[0].status).view(None)

    def take_recap(self) -> list[Update[View]]:
        if self._viewer != self._recap_seat and not self._game.is_over:
            return []
        recap, self._recap = self._recap, []
        return recap

    def advance(self, most_steps: int) -> int:
        self._host.away = {seat for seat in self._game.human_seats if not self.is_local_person(seat)}
        steps = 0
        while steps < most_steps and not self._updates and self._host.step():
            steps += 1
        return steps

    def update_viewer(self) -> None:
        status = self._game.status
        people, mover = status.people_in_play, status.mover
        here = [seat for seat in people if self.is_local_person(seat)]
        is_alone = here == [self._admitted] and (mover not in people or people == here)
        if self._admitted not in people or (self._admitted != mover and not is_alone):
            self._admitted = None
        if self._admitted is None:
            seat = people[0] if len(people) == 1 else mover
            if seat in here and not self._needs_hand_over(seat):
                self._let_in(seat)
        if status.is_over and len(status.human_seats) > 1:
            self._admitted = None
        if people or (status.is_over and len(status.human_seats) > 1):
            self._viewer = self._admitted
        else:
            seats = [seat for seat in range(len(status.controllers)) if seat not in self._passwords]
            self._viewer = choose_viewer(self._game, seats, self._viewer)

    def _needs_hand_over(self, seat: int) -> bool:
        if seat in self._passwords:
            return True
        status = self._game.status
        if status.people_in_play == [seat] and (seat in self.present or status.human_seats == [seat]):
            return False
        return self.wants_hand_overs or self._game.has_secrets

    @property
    def hand_over(self) -> HandOver | None:
        game = self._game
        seat = game.turn[1]
        if game.deciding_seat != seat or seat == self._admitted or not self._host.is_person(seat):
            return None
        if self._host.is_thinking:  # a stand-in needs no stop
            return None
        may_send = self._turn_files is not None and len(game.human_seats) > 1
        done = self._turn_files.last_done(game) if self._turn_files and self.is_by_file else None
        return HandOver(seat, seat in self._passwords, may_send, done)

    def admit(self, password: str = "") -> bool:
        seat = self._game.turn[1]
        if is_known := self._host.is_person(seat) and self.is_password(seat, password):
            self._let_in(seat)
        return is_known

    def _let_in(self, seat: int) -> None:
        self._admitted = self._viewer = seat
        self.present.add(seat)

    def dismiss(self) -> None:
        self._admitted = None
        self.update_viewer()

    def has_password(self, seat: int) -> bool:
        return seat in self._passwords

    def is_password(self, seat: int, text: str) -> bool:
        return seat not in self._passwords or self._passwords[seat].matches(text)

    def set_password(self, text: str) -> None:
        assert self._admitted is not None
        self._passwords[self._admitted] = Password.of(text)

    def unlock(self, seat: int, password: str = "") -> Seat[View] | None:
        """No password is asked of the player who is admitted, or of the only one here in a game by file."""
        is_alone = self.is_by_file and self.present == {seat}
        is_known = seat == self._admitted or is_alone or self.is_password(seat, password)
        return self._host.seat(seat) if self.is_local_person(seat) and is_known else None

    def change_controller(self, seat: int, controller: Controller) -> None:
        self._host.apply(ChangeController(seat, controller))

    def stand_in(self) -> None:
        self._host.stand_in()

    def spend(self, seconds: float) -> None:
        self._host.spend(seconds)

    def save(self, path: Path) -> None:
        self._host.save(path)

    def send(self, path: Path) -> None:
        assert self._turn_files
        host, recorder = self._host, self._host.storage.recorder
        events = self._last_events_for(self._game.turn[1])
        self._turn_files.send(path, self._game, host.passwords, recorder.turns if recorder else (), events)
        self.is_by_file = True
        self.present.discard(self._game.turn[1])

    def save_progress(self) -> None:
        self._host.save_progress()

    def autosave(self) -> InputError | None:
        status = self._game.status
        people = status.people_in_play
        if self._host.autosave_is_due and (status.mover in people or not people):
            return self._autosave.attempt()
        return None
