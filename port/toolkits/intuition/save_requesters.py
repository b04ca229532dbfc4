"""Saving and loading through the file requester, with every failure told in a requester."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from port.errors import InputError, printable
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.file_requester import choose_file
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Flow

T = TypeVar("T")


class SaveRequesters:
    """Remembers the drawer and the name last used."""

    def __init__(self, desktop: Desktop, first: Path, subject: str = "GAME") -> None:
        self._desktop, self._last, self._subject = desktop, first, subject

    def save(self, write: Callable[[Path], None]) -> Flow[Path | None]:
        desktop, title = self._desktop, f"SAVE {self._subject}"
        with suppress(OSError):
            self._last.parent.mkdir(parents=True, exist_ok=True)
        while path := (yield from choose_file(desktop, title, "Save", self._last.parent, self._last.name)):
            question = f"{printable(path.name)} already exists."
            if os.path.lexists(path) and (yield from ask(desktop, title, question, ("Replace", "Cancel"))):
                continue
            try:
                write(path)
            except InputError as error:
                yield from ask(desktop, "NOT SAVED", printable(error))
            else:
                self._last = path
                return path
        return None

    def load(self, read: Callable[[Path], T]) -> Flow[T | None]:
        folder = self._last.parent
        while path := (yield from choose_file(self._desktop, f"LOAD {self._subject}", "Load", folder)):
            folder = path.parent
            try:
                return read(path)
            except InputError as error:
                yield from ask(self._desktop, "NOT LOADED", printable(error))
        return None


class Autosaver:
    """Tells of the first failure only, so that a full disk does not interrupt every turn."""

    def __init__(self, write: Callable[[], None]) -> None:
        self._write, self._has_failed = write, False

    def run(self, desktop: Desktop) -> Flow[None]:
        try:
            self._write()
        except InputError as error:
            if not self._has_failed:
                self._has_failed = True
                yield from ask(desktop, "NOT SAVED", f"{printable(error)}\n\nThe game goes on.")
