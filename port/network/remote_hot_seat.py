"""What a game's screens hold of a match that a server hosts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from port.engine.contract import Controller, Event
from port.engine.hot_seat import HotSeat
from port.engine.loaded import LoadedGame
from port.engine.seat import Seat
from port.engine.updates import Status, Update
from port.errors import InputError
from port.network.remote_seat import RemoteSeat


class RemoteHotSeat(HotSeat[Any]):
    """One guest at one screen, who sees everything from the one seat."""

    is_remote = is_resumed = True

    def __init__(self, seat: RemoteSeat) -> None:
        super().__init__()
        self._seat = seat
        self._last_update: Update[Any] | None = None
        self.present.add(seat.seat)
        self.notice = ""
        """Why the last thing that the screens asked for cannot be done by a guest."""
        game = seat.final or seat.rules.from_view(seat.view(), seat.status)
        self.loaded = LoadedGame(game, {}, source=b"remote", remote=self)
        """What a game's program is started with. Its game becomes the true one when that is over."""

    def ask_for_views_before(self) -> None:
        self._seat.wants_views_before = True

    @property
    def status(self) -> Status:
        return self._seat.status

    @property
    def viewer(self) -> Seat[Any]:
        return self._seat

    bystander = viewer

    @property
    def awaited(self) -> Seat[Any] | None:
        seat = self._seat
        return seat if not seat.awaits_host and seat.is_awaited and seat.is_deciding else None

    @property
    def is_computers_move(self) -> bool:
        deciding = self.status.deciding_seat
        return deciding is not None and not self.is_local_person(deciding)

    @property
    def has_one_person(self) -> bool:
        return True

    def is_local_person(self, seat: int) -> bool:
        return seat == self._seat.seat and self._seat.is_ours

    def next_update(self) -> Update[Any] | None:
        seat = self._seat
        if seat.final:
            self.loaded.game.go_back_to(seat.final)
        if not seat.updates:
            return None
        self._last_update = seat.updates.popleft()
        return self._last_update

    @property
    def has_updates(self) -> bool:
        return bool(self._seat.updates)

    @property
    def last_update(self) -> Update[Any] | None:
        return self._last_update

    @property
    def last_events(self) -> Sequence[Event]:
        return self._seat.last_events

    def advance(self, most_steps: int) -> int:
        """Waiting for others counts as all the steps, so that the screens pause."""
        self._seat.catch_up()
        is_waiting = self._seat.awaits_host or self.is_computers_move
        return 1 if self._seat.updates else most_steps if is_waiting else 0

    def unlock(self, seat: int, password: str = "") -> Seat[Any] | None:
        return self._seat if self.is_local_person(seat) else None

    def change_controller(self, seat: int, controller: Controller) -> None:
        self.notice = "In a network game the host gives out the seats, in the lobby (F3)."

    def stand_in(self) -> None:
        self._seat.stand_in()

    def spend(self, seconds: float) -> None:
        self._seat.spend(seconds)

    def save(self, path: Path) -> None:
        raise InputError("the host keeps this game after every order, and your invitation opens it again")
