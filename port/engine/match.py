"""A game being played: its computers, passwords, autosave and recording."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from port.engine.chance import Chance
from port.engine.computers import Computers, OpponentFactory
from port.engine.contract import Event, Game, IllegalOrderError, Order
from port.engine.passwords import Password
from port.engine.recording import Recorder, Turn
from port.engine.saves import SIZE_LIMIT, read_save, write_save
from port.errors import InputError, about
from port.files import read_file, write_file
from port.folders import PREVIOUS_AUTOSAVE

G = TypeVar("G", bound=Game[Any])


def computers_chance(game: Game[Any]) -> Chance:
    """It follows from the game's own, so a game that is loaded goes on alike."""
    return Chance(game.state.chance.seed).stream(game.state.chance.position)


class Match(Generic[G]):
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
        self._first_round = game.turn[0]
        self._owns_autosave = False
        """Until then, the file may hold another game."""
        self._spoilt = False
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
        self._kept_round_and_seat = self.game.turn
        try:
            self._keep_autosave()
        finally:
            if self._recorder:
                self._recorder.write()

    def _keep_autosave(self) -> None:
        if self.game.is_over:
            if self._owns_autosave:
                with about(self._autosave):
                    self._autosave.unlink(missing_ok=True)
        elif self.game.turn[0] > 0:
            if not self._owns_autosave:
                self._put_aside_another_game()
                self._owns_autosave = True
            self.save(self._autosave)

    def _put_aside_another_game(self) -> None:
        """Copy the autosave, unless it is this game at the round that it was loaded in, or before."""
        other = None
        with suppress(InputError):  # a damaged or newer one is put aside too
            other = read_file(self._autosave, SIZE_LIMIT)
            old = read_save(self._autosave, type(self.game))[0]
            if old.fingerprint == self.game.fingerprint and old.turn[0] <= self._first_round:
                other = None
        if other:
            write_file(self._autosave.with_name(PREVIOUS_AUTOSAVE), other)
