"""Keeps what only the sysop should read, such as paths, from a door's caller."""

import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from port.errors import InputError, printable
from port.files import MEGABYTE
from port.games.grunt_fest.hall import Entry, Hall
from port.host.folders import user_folder

LOG_NAME = "door.log"


class HallError(InputError):
    """Its cause is already in the log."""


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


@contextmanager
def _discreetly(loss: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        log(InputError(f"{error}{loss}"))
        raise HallError("the Hall of Fame is out of order; please tell the sysop") from None


class DiscreetHall(Hall):
    def entries(self) -> list[Entry]:
        with _discreetly():
            return super().entries()

    def add(self, entry: Entry) -> int | None:
        with _discreetly(f"; not entered: {entry}"):
            return super().add(entry)
