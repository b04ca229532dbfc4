"""Two small requesters that fit any screen: lines to type, and a list to choose from."""

from collections.abc import Sequence
from typing import NamedTuple

from chipset.geometry import Rect
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

_WIDTH = 304


class Field(NamedTuple):
    label: str
    text: str = ""
    limit: int = 40
    secret: bool = False


def fill_in(desktop: Desktop, title: str, text: str, fields: Sequence[Field]) -> Flow[list[str] | None]:
    """Enter goes to the next field, and accepts from the last. `text` has room for two lines."""
    look, area = desktop.look, centred(desktop, _WIDTH, TOP + 68 + 26 * len(fields))
    gadgets = [
        StringGadget(Rect(96, TOP + 26 + 26 * row, 196, 22), field.text, field.limit, secret=field.secret)
        for row, field in enumerate(fields)
    ]
    accept, cancel = button_row(area, ("OK", "Cancel"))
    onward = button_row(area, ("",))[0]  # stands for Enter, and is not shown

    def decorate(canvas: Canvas) -> None:
        look.paragraph(canvas, Rect(12, TOP, _WIDTH - 24, 22), text, look.ink)
        for field, gadget in zip(fields, gadgets, strict=True):
            look.label(canvas, gadget.area._replace(x=8, width=82), field.label, align="right")

    with Requester(
        desktop, title, area, [*gadgets, accept, cancel], accept=onward, cancel=cancel, decorate=decorate
    ) as box:
        while (gadget := (yield from box.wait())) not in (accept, cancel):
            if gadget is onward:
                if box.focus is gadgets[-1]:
                    break
                box.focus = (
                    gadgets[gadgets.index(box.focus) + 1]
                    if isinstance(box.focus, StringGadget)
                    else gadgets[0]
                )
    return None if gadget is cancel else [each.text for each in gadgets]


def choose(
    desktop: Desktop, title: str, rows: Sequence[tuple[str, str]], selected: int = 0, width: int = _WIDTH
) -> Flow[int | None]:
    height = min(TOP + 48 + 12 * max(len(rows), 3), desktop.rect.height - 4, 400)
    area = centred(desktop, min(width, desktop.rect.width), height)
    listing = ListGadget(Rect(10, TOP, area.width - 20, height - TOP - 40), rows, selected if rows else None)
    accept, cancel = button_row(area, ("OK", "Cancel"))
    with Requester(desktop, title, area, (listing, accept, cancel), accept=accept, cancel=cancel) as box:
        box.focus = listing
        while (gadget := (yield from box.wait())) is listing and not listing.opened:
            pass
    return None if gadget is cancel else listing.selected
