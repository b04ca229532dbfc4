"""Bounded reads and atomic writes."""

import os
import stat
from collections.abc import Callable
from itertools import count
from pathlib import Path

from port.errors import InputError, UnsupportedError, about

MEGABYTE = 1024 * 1024


def read_file(path: Path, limit: int) -> bytes:
    with about(path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("is a folder, not a file" if path.is_dir() else "is not an ordinary file")
        if status.st_size > limit:
            raise UnsupportedError(f"{status.st_size} bytes is over the limit of {limit // MEGABYTE} MB")
        return path.read_bytes()


def write_file(path: Path, data: bytes | bytearray, *, durable: bool = True) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole.

    `durable` also waits for the disk, which only matters for what cannot be made again.
    """
    with about(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise InputError("is a folder, not a file" if target.is_dir() else "is not an ordinary file")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                if durable:
                    stream.flush()
                    os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


class RepeatedWrite:
    """Only its first failure is news, so that a full disk does not interrupt every turn."""

    def __init__(self, write: Callable[[], None]) -> None:
        self._write, self._has_failed = write, False

    def attempt(self) -> InputError | None:
        """Returns what to tell the user, if anything."""
        try:
            self._write()
        except InputError as error:
            if not self._has_failed:
                self._has_failed = True
                return error
        return None


def unused_name(path: Path) -> Path:
    """The path itself, or else the first of name-2.ext, name-3.ext and so on that is free."""
    candidates = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(candidate for candidate in candidates if not os.path.lexists(candidate))


def identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file, and None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def is_same_file(one: Path, other: Path) -> bool:
    return identity(one) is not None and identity(one) == identity(other)
