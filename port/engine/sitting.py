"""The games of one run of a program: where each is autosaved and recorded, and keeping it at any end."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from port.engine.chance import Chance
from port.engine.contract import Game
from port.engine.match import Match
from port.engine.passwords import Password
from port.engine.post import Post
from port.engine.seats import OpponentFactory
from port.errors import InputError
from port.files import unused_name

G = TypeVar("G", bound=Game[Any])


def recordings_folder(saves: Path) -> Path:
    """Where every game is recorded that was not given a file, given the game's saves."""
    return saves.parent / f"{saves.name}-recordings"


class Sitting:
    def __init__(
        self,
        saves: Path,
        opponents: OpponentFactory,
        seed: int | None,
        record: Path | None,
        warn: Callable[[str], None],
    ) -> None:
        self.autosave, self._recordings = saves / "autosave.json", recordings_folder(saves)
        self.post = Post(saves)
        self._opponents, self._record, self._warn = opponents, record, warn
        self._seed, self._begun = secrets.randbits(63) if seed is None else seed, 0

    @property
    def seed(self) -> int:
        """For the next new game."""
        return self._seed + self._begun

    def next_recording(self) -> Path:
        """The file of the game that is about to begin."""
        self._begun += 1
        if self._record is None:
            return unused_name(self._recordings / time.strftime("%Y%m%d-%H%M%S.json"))
        return self._record if self._begun == 1 else unused_name(self._record)

    def begin(self, game: G, passwords: dict[int, Password] | None = None) -> Match[G]:
        """The computers' chance follows from the game's own, so a game that is loaded goes on alike."""
        chance = Chance(game.state.chance.seed).stream(game.state.chance.position)
        return Match(game, passwords or {}, self._opponents, chance, self.autosave, self.next_recording())

    @contextmanager
    def keeping(self, match: Match[Any]) -> Iterator[None]:
        """Keeps the game however the block ends. The window may be closing, so a failure only warns."""
        try:
            yield
        finally:
            try:
                match.keep()
            except InputError as error:
                self._warn(str(error))
