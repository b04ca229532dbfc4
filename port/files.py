"""Bounded reads, atomic writes, and names for new files."""

import os
import re
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from boltons.fileutils import AtomicSaver

from port.errors import InputError, UnsupportedError, error_context

MEGABYTE = 1024 * 1024
_RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
"""Seconds. Windows refuses to replace a file while a virus scanner or a sync client has it open."""
_LONGEST_SLUG = 60


def read_file(path: Path, limit: int) -> bytes:
    """Read an ordinary file of at most `limit` bytes, or raise InputError."""
    with error_context(path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("is a folder, not a file" if path.is_dir() else "is not an ordinary file")
        if status.st_size > limit:
            raise UnsupportedError(f"{status.st_size} bytes is over the limit of {limit // MEGABYTE} MB")
        return path.read_bytes()


def write_file(
    path: Path,
    data: bytes | bytearray,
    *,
    modified: float | None = None,
    durable: bool = True,
    private: bool = False,
) -> None:
    """Replace a file in one step and keep its permissions. A failure leaves the old file whole.

    `modified` is the date to give it. Without `durable`, a new file may still be on its way to the disk,
    which is quicker and suits one that can be made again. A `private` file is for this user alone.
    """
    with error_context(path):
        is_direct = os.path.isdir(path.parent) and not os.path.islink(path)  # noqa: PTH112, PTH114
        target = path if is_direct else Path(os.path.realpath(path))  # resolving is slow, and seldom needed
        if (exists := target.exists()) and not target.is_file():
            raise InputError("is a folder, not a file" if target.is_dir() else "is not an ordinary file")
        if not is_direct:
            target.parent.mkdir(parents=True, exist_ok=True)
        part = target.with_name(f".{os.urandom(6).hex()}.tmp")
        saver = AtomicSaver(target, part_file=part.name, file_perms=0o600 if private else None)
        try:
            saver.setup()
            with saver.part_file as stream:
                stream.write(data)
                if durable or exists:
                    stream.flush()
                    os.fsync(stream.fileno())
            if modified is not None:
                with suppress(OSError, OverflowError):  # some file systems cannot hold it
                    os.utime(part, (modified, modified))
            _replace_when_released(part, target)
        except BaseException:
            with suppress(OSError):
                part.unlink()
            raise


def _replace_when_released(part: Path, target: Path) -> None:
    """Rename a file, trying again while another program holds it.

    boltons' own last step is not used: on Windows it is ReplaceFile, which can lose the old file if refused.
    """
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            part.replace(target)
            return
        time.sleep(pause)
    part.replace(target)


def has_contents(path: Path, data: bytes | bytearray) -> bool:
    """Whether an ordinary file is there, with exactly these bytes."""
    with error_context(path):
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


class WarnOnceWriter:
    """Repeats a write and reports only its first failure, so a full disk does not interrupt every turn."""

    def __init__(self, write: Callable[[], None]) -> None:
        self._write, self._has_failed = write, False

    def attempt(self) -> InputError | None:
        """Write, and return the error if this is the first failure."""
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


def slug(text: str, separator: str = "-") -> str:
    """The letters and digits of a text, word by word, for use in a file's name. It may be empty."""
    return separator.join(re.findall(r"[^\W_]+", text))[:_LONGEST_SLUG].rstrip(separator)


def identity(path: Path) -> tuple[int, int] | None:
    """A file's device and inode, which all its names share. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def is_same_file(one: Path, other: Path) -> bool:
    return identity(one) is not None and identity(one) == identity(other)
