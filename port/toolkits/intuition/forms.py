"""Two small requesters that fit any screen: lines to type, and a list to choose from."""

from collections.abc import Sequence
from typing import NamedTuple

from chipset.arrays import Mask, Pens
from chipset.geometry import Rect
from port.errors import printable
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Button, Gadget
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

_WIDTH = 304


class FormField(NamedTuple):
    """The label, first text and limits of one string gadget in a form."""

    label: str
    text: str = ""
    limit: int = 40
    secret: bool = False
    digits: bool = False


class FormRequester(Requester):
    """A few lines of text, labelled string gadgets, a line for what was wrong, and a row of buttons."""

    def __init__(
        self,
        desktop: Desktop,
        title: str,
        text: str,
        fields: Sequence[FormField],
        labels: Sequence[str] = ("OK", "Cancel"),
        *,
        width: int = _WIDTH,
        lines: int = 2,
        margin: int = 0,
        picture: tuple[Pens, Mask] | None = None,
    ) -> None:
        """`margin` is extra room around the text and above the buttons. `picture` stands beside the text."""
        look, top, left = desktop.look, TOP + 11 * lines + 4 + 2 * margin, width - 208
        area = centred(desktop, width, top + 42 + 26 * len(fields) + 2 * margin)
        self.fields = [
            StringGadget(
                Rect(left, top + 26 * row, 20 + 16 * field.limit if field.digits else 196, 22),
                field.text,
                field.limit,
                field.digits,
                field.secret,
            )
            for row, field in enumerate(fields)
        ]
        self.buttons = button_row(area, labels)
        self.complaint, self.complaint_pen = "", look.ink
        self.enter = button_row(area, ("",))[0]
        """A hidden button that stands for Enter in a field."""

        def decorate(canvas: Canvas) -> None:
            x = 12 if picture is None else 22 + picture[0].shape[1]
            if picture is not None:
                canvas.draw(14, TOP + margin + 7, *picture)
            look.paragraph(canvas, Rect(x, TOP + margin, width - 12 - x, 11 * lines), text, look.ink)
            for field, gadget in zip(fields, self.fields, strict=True):
                look.label(canvas, gadget.area._replace(x=8, width=left - 14), field.label, align="right")
            foot = Rect(10, area.height - 46 - margin, width - 20, 11)
            look.paragraph(canvas, foot, self.complaint, self.complaint_pen, "centre")

        gadgets, cancel = [*self.fields, *self.buttons], self.buttons[-1] if len(labels) > 1 else None
        accept = self.enter if fields else self.buttons[0]
        super().__init__(desktop, title, area, gadgets, accept=accept, cancel=cancel, decorate=decorate)

    def pressed(self, field_by_field: bool = False) -> Flow[Button]:
        """Wait for a button. Enter presses the first; with `field_by_field`, only from the last field."""
        while True:
            gadget = yield from self.wait()
            if gadget is self.enter:
                if not field_by_field or self.focus is self.fields[-1]:
                    return self.buttons[0]
                self._next_field()
            elif isinstance(gadget, Button):
                return gadget
            elif isinstance(gadget, StringGadget) and gadget.digits and len(gadget.text) == gadget.limit:
                self._next_field()

    def submitted(self) -> Flow[bool]:
        """Wait for a button, and return whether it is the first."""
        return (yield from self.pressed()) is self.buttons[0]

    def _next_field(self) -> None:
        at = self.fields.index(self.focus) if isinstance(self.focus, StringGadget) else -1
        self.focus = self.fields[min(at + 1, len(self.fields) - 1)]

    def refuse(self, complaint: str, focus: Gadget) -> None:
        """Show what was wrong, move the focus, and empty any secret field."""
        self.complaint, self.focus = complaint, focus
        for field in self.fields:
            if field.secret:
                field.set("")


def fill_in(desktop: Desktop, title: str, text: str, fields: Sequence[FormField]) -> Flow[list[str] | None]:
    """Ask for the fields' texts, or return None.

    Enter moves on, and accepts from the last. `text` gets two lines.
    """
    with FormRequester(desktop, title, text, fields) as form:
        button = yield from form.pressed(field_by_field=True)
    return [each.text for each in form.fields] if button is form.buttons[0] else None


def choose(
    desktop: Desktop, title: str, rows: Sequence[tuple[str, str]], selected: int = 0, width: int = _WIDTH
) -> Flow[int | None]:
    """Ask for a row of a list, and return its index or None. A row is its text and a remark."""
    height = min(TOP + 48 + 12 * max(len(rows), 3), desktop.rect.height - 4, 400)
    area = centred(desktop, min(width, desktop.rect.width), height)
    listing = ListGadget(Rect(10, TOP, area.width - 20, height - TOP - 40), rows, selected if rows else None)
    accept, cancel = button_row(area, ("OK", "Cancel"))
    with Requester(desktop, title, area, (listing, accept, cancel), accept=accept, cancel=cancel) as box:
        box.focus = listing
        return listing.selected if (yield from box.accepted()) else None


def show_report(
    desktop: Desktop, title: str, lines: Sequence[str], labels: Sequence[str] = ("OK",)
) -> Flow[str]:
    """Show lines of any length in a list that scrolls. Returns the label of the button pressed."""
    width = min(600, desktop.rect.width)
    rows = [(part, "") for line in lines for part in desktop.look.small.wrap(printable(line), width - 60)]
    area = centred(desktop, width, min(TOP + 48 + 12 * max(len(rows), 3), desktop.rect.height - 4, 400))
    listing = ListGadget(Rect(10, TOP, width - 20, area.height - TOP - 40), rows)
    buttons = button_row(area, labels, hotkeys=True)
    with Requester(desktop, title, area, (listing, *buttons), accept=buttons[0], cancel=buttons[-1]) as box:
        return (yield from box.pressed()).label
