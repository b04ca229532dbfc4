"""The games of one run of a program: where each is autosaved and recorded, and keeping it at any end."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from port.engine.archive import Archive
from port.engine.computers import OpponentFactory
from port.engine.contract import Game, Order
from port.engine.match import Match, computers_chance
from port.engine.passwords import Password
from port.engine.post import Post
from port.engine.recording import Recorder
from port.errors import InputError
from port.files import unused_name
from port.folders import AUTOSAVE

G = TypeVar("G", bound=Game[Any])
_UNSEEN_SNAPSHOTS = 64 * 1024
"""Bytes. Such games come by the dozen."""


class Leave(Exception):  # noqa: N818 - it is no error
    """Ends the game in progress, for a named screen or for a game that has been loaded."""

    def __init__(self, to: Any) -> None:
        self.to = to


class Sitting:
    def __init__(
        self,
        saves: Path,
        opponents: OpponentFactory,
        seed: int | None,
        record: Path | None,
        warn: Callable[[str], None],
    ) -> None:
        self.autosave, self._archive = saves / AUTOSAVE, Archive(saves)
        self.post = Post(saves)
        self._opponents, self._record, self._warn = opponents, record, warn
        self._seed, self._begun = secrets.randbits(63) if seed is None else seed, 0

    @property
    def seed(self) -> int:
        """For the next new game."""
        return self._seed + self._begun

    def next_recorder(self, game: Game[Any]) -> Recorder:
        """For the game that is about to begin."""
        self._begun += 1
        if self._record is None:
            return self._archive.recorder(game)
        return Recorder(game, self._record if self._begun == 1 else unused_name(self._record))

    def begin(self, game: G, passwords: dict[int, Password] | None = None) -> Match[G]:
        chance = computers_chance(game)
        return Match(game, passwords or {}, self._opponents, chance, self.autosave, self.next_recorder(game))

    def keeping(self, match: Match[Any]) -> AbstractContextManager[None]:
        """Keeps the game however the block ends."""
        return self._at_any_end(match.keep)

    @contextmanager
    def recording_unseen(self, game: Game[Any]) -> Iterator[Callable[[Order], None]]:
        """For a game that is not shown. Yields what to call after each order."""
        recorder = self._archive.recorder(game)
        recorder.room = _UNSEEN_SNAPSHOTS
        with self._at_any_end(recorder.write):
            yield recorder.note

    @contextmanager
    def _at_any_end(self, write: Callable[[], None]) -> Iterator[None]:
        """The window may be closing, so a failure only warns."""
        try:
            yield
        finally:
            try:
                write()
            except InputError as error:
                self._warn(str(error))
