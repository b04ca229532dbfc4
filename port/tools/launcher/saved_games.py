"""Every game's unfinished games and saves, and renaming and deleting them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from port import games
from port.engine.autosave import delete_unfinished
from port.engine.saves import SIZE_LIMIT, document_kind
from port.errors import InputError, error_context
from port.files import is_same_file, read_file, write_file
from port.folders import COMPETITIONS, unfinished_files, user_folder, when_written
from port.tools.names import safe_filename

_MARK = ".save"
"""A renamed save has this before its extension, so that it can take no name that a game has a use for."""


class SavedGame(NamedTuple):
    """One file that a game can go on from."""

    written: float
    game: str
    path: Path
    is_autosave: bool

    @property
    def name(self) -> str:
        return "" if self.is_autosave else self.path.stem.removesuffix(_MARK)

    @property
    def _side_file(self) -> Path:
        """Where a save in an original's format keeps what that format forgets."""
        return self.path.with_name(f"{self.path.name}.json")

    def delete(self) -> None:
        delete_unfinished(user_folder("saves", self.game), self.path, self.written)
        if self.path.suffix != ".json":
            with error_context(self._side_file):
                self._side_file.unlink(missing_ok=True)

    def rename(self, name: str) -> None:
        """Give it a name, or raise InputError. An autosave becomes a save, which play leaves as it is."""
        is_ours = self.path.suffix == ".json"
        file_name = f"{name}{_MARK if is_ours else ''}{self.path.suffix}"
        if not name or name.startswith(".") or safe_filename(file_name, windows=True) != file_name:
            raise InputError("A file cannot have that name.")
        renamed = self._replace(path=self.path.with_name(file_name))
        if os.path.lexists(renamed.path) and not is_same_file(renamed.path, self.path):
            raise InputError("Another save has that name.")
        if when_written([self.path]).get(self.path) != self.written:
            raise InputError("It has been changed meanwhile.")
        if self.is_autosave:  # deleting it gives the next autosave its name
            write_file(renamed.path, read_file(self.path, SIZE_LIMIT), modified=self.written)
            self.delete()
            return
        with error_context(self.path):
            self.path.replace(renamed.path)
            if not is_ours and self._side_file.exists():
                self._side_file.replace(renamed._side_file)


def _saves_in(folder: Path, kinds: Iterable[str]) -> Iterator[Path]:
    for path in folder.glob("*.json"):
        with suppress(InputError):
            if document_kind(path) in ("save", "league"):
                yield path
    for kind in kinds:
        yield from folder.glob(f"*.{kind}")


def saved_games(names: Iterable[str]) -> list[SavedGame]:
    """What is in these games' folders of saves, the newest first."""
    found = []
    for name in names:
        unfinished = unfinished_files(folder := user_folder("saves", name))
        for path, written in when_written(
            [*unfinished, *_saves_in(folder, games.DESCRIPTIONS[name].save_kinds)]
        ).items():
            found.append(
                SavedGame(written, name, path, path in unfinished and path.parent.name != COMPETITIONS)
            )
    return sorted(found, key=lambda each: -each.written)
