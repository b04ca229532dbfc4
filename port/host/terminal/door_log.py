"""Keeps what only the sysop should read, such as paths, from a door's caller."""

import time
import traceback
from contextlib import suppress

from port.errors import InputError, printable
from port.files import MEGABYTE
from port.folders import user_folder
from port.games.grunt_fest.hall import Entry, Hall

LOG_NAME = "door.log"


def log(error: Exception, *, with_traceback: bool = False) -> None:
    """A log that passes a megabyte becomes door.log.old."""
    lines = "".join(traceback.format_exception(error)).splitlines() if with_traceback else [str(error)]
    text = "".join(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {printable(line)}\n" for line in lines)
    path = user_folder(LOG_NAME)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MEGABYTE:
            path.replace(path.with_name(f"{LOG_NAME}.old"))
        with path.open("a", encoding="utf-8") as stream:
            stream.write(text)


class DiscreetHall(Hall):
    """A win may be posted as the call drops, so a failure to add is told only by the next `entries`."""

    _failed = False

    def entries(self) -> list[Entry]:
        failed, self._failed = self._failed, False
        try:
            if not failed:
                return super().entries()
        except InputError as error:
            log(error)
        raise InputError("the Hall of Fame is out of order; please tell the sysop")

    def add(self, entry: Entry) -> int | None:
        try:
            return super().add(entry)
        except InputError as error:
            log(InputError(f"{error}; not entered: {entry}"))
            self._failed = True
            return None
