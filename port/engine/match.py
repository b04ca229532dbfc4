"""A game being played: its computers, passwords, autosave and recording."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from port.engine.chance import Chance
from port.engine.contract import Event, Game, IllegalOrderError, Order
from port.engine.passwords import Password
from port.engine.recording import Recorder, Turn
from port.engine.saves import SIZE_LIMIT, read_save, write_save
from port.engine.seats import Computers, OpponentFactory
from port.errors import InputError, about
from port.files import read_file, write_file
from port.folders import PREVIOUS_AUTOSAVE

G = TypeVar("G", bound=Game[Any])


class Match(Generic[G]):
    _may_find_another_game = True
    """In its autosave, until that has been written once."""

    def __init__(
        self,
        game: G,
        passwords: dict[int, Password],
        opponents: OpponentFactory,
        chance: Chance,
        autosave: Path,
        recorder: Recorder | None,
    ) -> None:
        self.game, self.passwords = game, passwords
        self.computers = Computers(game, opponents, chance)
        self._autosave, self._recorder = autosave, recorder
        self._kept_round_and_seat: tuple[int, int] | None = None
        self._first_round, self._spoilt = game.turn[0], False
        """An order failed half way, so the state must not replace the last good one."""

    @property
    def recorded_turns(self) -> list[Turn]:
        return self._recorder.turns if self._recorder else []

    def is_human(self, seat: int) -> bool:
        return self.game.controllers[seat] == "human"

    def apply(self, order: Order) -> list[Event]:
        try:
            events = self.game.apply(order)
        except Exception as error:
            self._spoilt |= not isinstance(error, IllegalOrderError)
            raise
        if self._recorder:
            self._recorder.note(order)
        return events

    def save(self, path: Path) -> None:
        write_save(path, self.game, self.passwords)

    @property
    def keeping_is_due(self) -> bool:
        """Once a turn. Round 0 is the set-up, which must not replace the last game's autosave."""
        return self.game.turn[0] > 0 and self.game.turn != self._kept_round_and_seat

    def keep(self) -> None:
        """Write the autosave and the recording. A finished game's autosave is removed."""
        if self._spoilt:
            return
        autosaved, self._kept_round_and_seat = self._kept_round_and_seat is not None, self.game.turn
        try:
            if autosaved and self.game.is_over:
                with about(self._autosave):
                    self._autosave.unlink(missing_ok=True)
            if self.game.turn[0] > 0 and not self.game.is_over:
                self._put_aside_another_game()
                self.save(self._autosave)
        finally:
            if self._recorder:
                self._recorder.write()

    def _put_aside_another_game(self) -> None:
        """Copy the autosave, unless it is this game at the round that it was loaded in, or before."""
        if not self._may_find_another_game:
            return
        other = None
        with suppress(InputError):  # a damaged or newer one is put aside too
            other = read_file(self._autosave, SIZE_LIMIT)
            old = read_save(self._autosave, type(self.game))[0]
            if old.fingerprint == self.game.fingerprint and old.turn[0] <= self._first_round:
                other = None
        if other:
            write_file(self._autosave.with_name(PREVIOUS_AUTOSAVE), other)
        self._may_find_another_game = False
