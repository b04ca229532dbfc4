"""Keeps random input, which can type any path and press any button, away from the rest of the machine."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from scripts.environment import ROOT

_CHANGES = "os.mkdir", "os.rename", "os.remove", "os.rmdir"
_LISTINGS = "os.listdir", "os.scandir"
_LOOPBACK = "127.0.0.1", "::1", "localhost"
_writable: list[str] = []
"""The sandbox's folder, while there is one."""


def _is_inside(path: int | str | bytes | None, folders: Iterable[str | Path]) -> bool:
    if isinstance(path, int):  # a descriptor, which was checked when it was opened
        return True
    real = Path(os.path.realpath(os.fsdecode(path or ".")))
    return any(real.is_relative_to(os.path.realpath(folder)) for folder in folders)


def _is_allowed(event: str, arguments: tuple[Any, ...]) -> bool:
    if event == "open" and isinstance(arguments[2], int) and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        return arguments[0] == os.devnull or _is_inside(arguments[0], _writable)
    if event in _CHANGES:
        return all(_is_inside(path, _writable) for path in arguments[: 2 if event == "os.rename" else 1])
    if event in _LISTINGS:  # imports list the folders on the path, and `port.workers` counts its threads
        return _is_inside(arguments[0], [*_writable, ROOT, *sys.path, "/proc/self/task"])
    if event in ("socket.bind", "socket.connect"):
        return arguments[1][0] in _LOOPBACK
    return event != "socket.getaddrinfo" or arguments[0] in _LOOPBACK


@cache
def _install_guard() -> None:
    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if _writable and not _is_allowed(event, arguments):
            raise PermissionError(13, "Permission denied")

    sys.addaudithook(guard)


@contextmanager
def sandbox() -> Iterator[Path]:
    """Yield a temporary folder, the only place that can be written.

    Meanwhile no other folder but the project's and Python's can be listed, and sockets keep to loopback.
    """
    _install_guard()
    with (
        tempfile.TemporaryDirectory() as name,
        chdir(name),
        patch.dict(os.environ, RASTERFRONT_HOME=name, HOME=name),
    ):
        _writable.append(name)
        try:
            yield Path(name)
        finally:
            _writable.clear()
