"""The Leaders Hall of Fame, which a board's nodes share. The format is in docs/files.md."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from port.engine.documents import open_document
from port.errors import InputError, error_context
from port.files import MEGABYTE, read_file
from port.shared_files import prepare_shared_file, share, shared_mode, write_shared_text

FILE_NAME = "hall-of-fame.json"
HALL_SIZE = 6
LONGEST_NAME = 30
UNSIGNED = "Lieutenant"
"""The name of a player who has given none."""
_VERSION = 1
_LOCK_SECONDS = 20


class HallEntry(msgspec.Struct, frozen=True):
    """One win in the Hall of Fame."""

    name: str
    score: int
    nation: str
    level: str
    date: str
    """As 1995-06-14."""

    def as_text(self) -> "HallEntry":
        """A copy of the entry with nothing in it that a terminal would obey."""
        name, nation, level, date = map(_text, (self.name, self.nation, self.level, self.date))
        return HallEntry(name, self.score, nation, level, date)


def _text(value: object) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(value).strip()[:LONGEST_NAME])


class _File(msgspec.Struct, kw_only=True):
    format: str = "rasterfront-hall-of-fame"
    version: int = _VERSION
    game: str = "grunt-fest"
    entries: list[HallEntry]


def read_entries(path: Path) -> list[HallEntry]:
    """A Hall of Fame's entries, the best first. It takes no lock, and so makes no file."""
    data = read_file(path, MEGABYTE)
    with error_context(path):
        entries = open_document(data, _File, "hall-of-fame", _VERSION, "grunt-fest").entries
    return sorted((entry.as_text() for entry in entries), key=lambda entry: -entry.score)[:HALL_SIZE]


class HallOfFame:
    """The Hall of Fame's file, which every account that may write in its folder can use.

    Both methods raise InputError for a file that is damaged, newer or out of reach, and leave it alone.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def _target(self) -> Path:
        return Path(os.path.realpath(self.path))

    def entries(self) -> list[HallEntry]:
        """The entries, the best first."""
        if not os.path.lexists(self.path):
            return []
        # Windows cannot replace a file that is being read.
        with self.locked():
            return self._read()

    def add(self, entry: HallEntry) -> int | None:
        """Enter a win, and return its rank from 1, or None. Of equal scores the earlier stays ahead."""
        with self.locked():
            entries = self._read()
            above = sum(other.score >= entry.score for other in entries)
            if above >= HALL_SIZE or entry.score <= 0:
                return None
            entries.insert(above, entry.as_text())
            data = msgspec.json.encode(_File(entries=entries[:HALL_SIZE]))
            write_shared_text(self._target, msgspec.json.format(data) + b"\n")
            return above + 1

    def _read(self) -> list[HallEntry]:
        if not os.path.lexists(self.path):
            return []
        entries = read_entries(self.path)
        share(self._target)  # only now is it known to be a Hall of Fame, wherever a link has led
        return entries

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the lock, which also guards the careers and the bulletins."""
        lock_path = Path(f"{self._target}.lock")
        with error_context(self.path):
            if self._target.is_dir():
                raise InputError("is a folder, not a file")
            prepare_shared_file(lock_path)
            lock = FileLock(lock_path, mode=shared_mode(lock_path.parent))
            try:
                lock.acquire(timeout=_LOCK_SECONDS)
            except Timeout as error:
                raise InputError(f"another node has kept it locked for {_LOCK_SECONDS} seconds") from error
        try:
            share(lock_path)
            yield
        finally:
            lock.release()


class LoggedHallOfFame(HallOfFame):
    """A Hall of Fame that tells the log why it has failed, and the caller only that it has.

    A win may be posted as the call drops, so a failure to add is raised only by the next `entries`.
    """

    def __init__(self, path: Path, log: Callable[[Exception], None]) -> None:
        super().__init__(path)
        self._log, self._failed = log, False

    def entries(self) -> list[HallEntry]:
        failed, self._failed = self._failed, False
        try:
            if not failed:
                return super().entries()
        except InputError as error:
            self._log(error)
        raise InputError("the Hall of Fame is out of order; please tell the sysop")

    def add(self, entry: HallEntry) -> int | None:
        try:
            return super().add(entry)
        except InputError as error:
            self._log(InputError(f"{error}; not entered: {entry}"))
            self._failed = True
            return None
