"""The launcher's list of recordings, to watch, rename or delete one."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from chipset.geometry import Rect
from port import games
from port.engine.recording import count_orders
from port.engine.recording_folder import RecordingFile, RecordingFolder
from port.errors import InputError, printable
from port.folders import user_folder
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.file_requester import MAX_ENTRIES
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.program import Flow
from port.tools.launcher.filing import ask_to_delete, ask_to_rename

_COUNTED = 60
"""How many of the newest recordings have their orders counted."""


class _Row(NamedTuple):
    title: str
    remark: str
    file: RecordingFile


def _listed() -> Iterator[_Row]:
    """Each recording with its length and date, the newest first. Empty ones are left out."""
    found = [
        (each, entry.title)
        for name, entry in games.DESCRIPTIONS.items()
        for each in RecordingFolder(user_folder("saves", name)).contents()
    ]
    for number, (each, game) in enumerate(sorted(found, reverse=True)[:MAX_ENTRIES]):
        orders = None
        with suppress(InputError):
            orders = count_orders(each.path) if number < _COUNTED else None
        if orders != 0:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.written))
            yield _Row(
                printable(f"{game}: {each.title}".removesuffix(": ")), f"{orders or '':>5}  {when}", each
            )


def _ask(desktop: Desktop, found: Sequence[_Row], row: int) -> Flow[tuple[str, int]]:
    """Returns a button's label, and the row that is selected. Row 0 is for another file."""
    note = "Orders  Last played     " if found else "Games that you play are listed here"
    rows = [("Another file...", note), *(each[:2] for each in found)]
    area = centred(desktop, 632, min(TOP + 48 + 12 * max(len(rows), 6), 400))
    listing = ListGadget(Rect(10, TOP, 612, area.height - TOP - 40), rows, row)
    play, rename, delete, cancel = buttons = button_row(
        area, ("Play", "Rename", "Delete", "Cancel"), hotkeys=True
    )
    with Requester(desktop, "REPLAYS", area, (listing, *buttons), accept=play, cancel=cancel) as box:
        box.focus = listing
        while True:
            rename.enabled = delete.enabled = bool(listing.selected)
            if (gadget := (yield from box.wait())) is not listing or listing.opened:
                return next((each for each in buttons if each is gadget), play).label, listing.selected or 0


def choose_recording(desktop: Desktop, pick: Callable[[], Flow[Path | None]]) -> Flow[Path | None]:
    """Let the user choose a recording, or return None. `pick` asks for one that is not listed."""
    row = 1
    while True:
        found = list(_listed())
        label, row = yield from _ask(desktop, found, min(row, len(found)))
        if label == "Cancel":
            return None
        if row == 0:
            return (yield from pick())
        title, _, file = found[row - 1]
        if label == "Play":
            return file.path
        if label == "Rename":
            yield from ask_to_rename(desktop, file.title, file.rename)
        else:
            yield from ask_to_delete(desktop, title, file.delete)
