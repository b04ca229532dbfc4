"""The file requester: a drawer's contents, and string gadgets for the drawer and the file."""

import os
from itertools import islice
from pathlib import Path

from chipset.geometry import Rect
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

MAX_ENTRIES = 5000
_DRAWER = "Drawer"


def _listing(folder: Path) -> list[tuple[str, str]]:
    try:
        with os.scandir(folder) as entries:
            rows = [
                (entry.name, _DRAWER if os.path.isdir(entry) else "")  # noqa: PTH112 - this one never raises
                for entry in islice(entries, MAX_ENTRIES)
                if not entry.name.startswith(".")
            ]
    except OSError:
        return []
    return sorted(rows, key=lambda row: (not row[1], row[0].lower()))


def _expanded(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises for an unknown user


def choose_file(
    desktop: Desktop, title: str, verb: str, folder: Path, name: str = "", or_drawer: bool = False
) -> Flow[Path | None]:
    """Ask for a file, or return None. With `or_drawer`, accepting with no name chooses the drawer itself.

    Unless a `name` is offered, as for a file to write, one that is dropped on the window is the answer.
    """
    look = desktop.look
    area = centred(desktop, min(440, desktop.rect.width), min(340, desktop.rect.height))
    inner = area.width - 24
    files = ListGadget(Rect(12, TOP + 2, inner, area.height - TOP - 100), _listing(folder))
    drawer = StringGadget(Rect(76, area.height - 92, inner - 64, 22), str(folder), limit=1000)
    file = StringGadget(Rect(76, area.height - 65, inner - 64, 22), name)
    accept, parent, cancel = button_row(area, (verb, "Parent", "Cancel"))

    def decorate(canvas: Canvas) -> None:
        look.label(canvas, drawer.area._replace(x=10, width=60), "Drawer", align="right")
        look.label(canvas, file.area._replace(x=10, width=60), "File", align="right")

    def enter(path: Path) -> None:
        drawer.set(str(path))
        files.set(_listing(path))

    gadgets = files, drawer, file, accept, parent, cancel
    with Requester(desktop, title, area, gadgets, accept=accept, cancel=cancel, decorate=decorate) as box:
        box.focus = file if name else files
        box.takes_drops = not name
        while (gadget := (yield from box.wait())) is not cancel:
            here = _expanded(drawer.text)
            if gadget is parent:
                enter(here.absolute().parent)
            elif gadget is drawer:
                files.set(_listing(here))
            elif gadget is files and files.selected is not None:
                entry, kind = files.rows[files.selected]
                if kind != _DRAWER:
                    file.set(entry)
                    if files.opened:
                        return here / entry
                elif files.opened:
                    enter(here / entry)
            elif gadget is accept and or_drawer and not file.text.strip():
                return here
            elif gadget is accept and (box.focus is drawer or not file.text.strip()):
                box.focus = file
            elif gadget is accept:
                chosen = here / _expanded(file.text.strip())
                if not os.path.isdir(chosen):  # noqa: PTH112
                    return chosen
                enter(chosen)
                file.set("")
    return box.dropped
