"""Requesters: a box of gadgets that holds the screen's attention until its owner closes it."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Self, TypeVar

from chipset.arrays import Pens
from chipset.geometry import Rect
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import BAR_HEIGHT, Desktop
from port.toolkits.intuition.gadgets import Button, Gadget
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.menus import is_menu_input
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import (
    Dropped,
    Flow,
    FocusLost,
    Input,
    KeyDown,
    KeyUp,
    MouseDown,
    MouseMove,
    MouseUp,
    Timer,
    Typed,
    Wheel,
)

T = TypeVar("T")
BUTTON_HEIGHT = 24
TOP = 32
"""The first row below a requester's heading."""


class Requester:
    """A modal box of gadgets. Open it with `with`.

    Tab and the arrows move the focus, Enter is `accept` and Escape is `cancel`.
    """

    def __init__(
        self,
        desktop: Desktop,
        title: str,
        area: Rect,
        gadgets: Sequence[Gadget],
        *,
        accept: Gadget | None = None,
        cancel: Gadget | None = None,
        decorate: Callable[[Canvas], None] | None = None,
        gives_way_to_menus: bool = False,
        backdrop: Pens | None = None,
    ) -> None:
        self._desktop, self._title, self._area, self._gadgets = desktop, title, area, gadgets
        self._accept, self.cancel, self._decorate = accept, cancel, decorate
        self._backdrop = backdrop
        """If given, the gadgets stand on this picture with no box around them."""
        self._typing = False
        """Set by the first key, so that the character of a key that opened the requester is not typed in."""
        self.gives_way_to_menus = gives_way_to_menus
        """If set, reaching for the menus cancels it."""
        typed_in = (gadget for gadget in gadgets if isinstance(gadget, StringGadget) and gadget.enabled)
        self.focus = next(typed_in, accept)
        self.shortcuts: dict[Input, Gadget] = {}
        self.explanations: dict[Gadget, str] = {}
        """What some gadgets are for. With any, it is drawn again whenever the pointer comes to another."""
        self.takes_drops = False
        self.dropped: Path | None = None
        """With `takes_drops`, a file that is dropped on the window cancels it, and is kept here."""
        self._pointed: Gadget | None = None
        self._held: Gadget | None = None
        self._over_held = False

    def __enter__(self) -> Self:
        self._layer = self._desktop.layers.open(self._area)
        return self

    def __exit__(self, *_: object) -> None:
        self._desktop.layers.close(self._layer)

    @property
    def is_held(self) -> bool:
        """Whether the mouse button is down on a gadget."""
        return self._held is not None

    @property
    def explanation(self) -> str:
        """What the gadget under the pointer is for or, after a key, the one that has the focus."""
        gadget = self._pointed or self.focus
        return self.explanations.get(gadget, "") if gadget else ""

    def _follow_pointer(self, event: Input) -> None:
        if isinstance(event, KeyDown):
            self._pointed = None
        elif isinstance(event, MouseMove | MouseDown) and not self._held:
            point = event.x - self._area.x, event.y - self._area.y
            under = next((gadget for gadget in self.explanations if gadget.area.contains(*point)), None)
            if under is not self._pointed:
                self._pointed = under
                self.draw()

    def _box(self) -> Canvas:
        look = self._desktop.look
        canvas = Canvas.blank(self._area.width, self._area.height)
        look.plate(canvas, canvas.rect)
        canvas.bevel(canvas.rect.inset(2, 2), look.shine, look.shade)
        heading = Rect(5, 5, self._area.width - 10, BAR_HEIGHT + 2)
        look.well(canvas, heading)
        look.label(canvas, heading.inset(18, 0), self._title, look.shine, "centre")
        for x in (heading.x + 7, heading.right - 11):
            canvas.fill(Rect(x, 14, 4, 4), look.face)
            canvas.bevel(Rect(x, 14, 4, 4), look.shine, look.shade)
        return canvas

    def draw(self) -> None:
        look = self._desktop.look
        canvas = self._box() if self._backdrop is None else Canvas(self._backdrop.copy())
        if self._decorate:
            self._decorate(canvas)
        for gadget in self._gadgets:
            focused = gadget is self.focus and gadget.enabled
            gadget.draw(canvas, look, focused, gadget is self._held and self._over_held)
        if self.focus and self.focus.enabled and self.focus in self._gadgets:
            canvas.frame(self.focus.area.inset(-2, -2), look.accent, 2)
        self._desktop.layers.paint(self._layer, self._area.x, self._area.y, canvas.pens)

    def wait(self) -> Flow[Gadget]:
        """Return the next gadget that is worked or changed."""
        self.draw()
        while True:
            event = yield from self._desktop.next_input()
            assert event is not None
            if self.gives_way_to_menus and self.cancel and is_menu_input(self._desktop, event):
                self._desktop.put_back(event)
                return self.cancel
            if isinstance(event, Dropped) and self.takes_drops and self.cancel:
                self.dropped = event.path
                return self.cancel
            self._follow_pointer(event)
            if isinstance(event, KeyUp) or (isinstance(event, MouseMove | MouseUp) and not self._held):
                continue
            if gadget := self.shortcuts.get(event) or self._handle(event):
                if isinstance(event, KeyDown) and not isinstance(gadget, StringGadget):
                    self._desktop.swallow_character()
                return gadget
            self.draw()

    def wait_unless(self, is_due: Callable[[Input | None], bool], seconds: float) -> Flow[Gadget | None]:
        """As `wait`, but return None once `is_due`, which is asked after each input or so many `seconds`."""
        with closing(self.wait()) as flow:
            try:
                next(flow)
                while True:
                    if event := (yield Timer(seconds)):
                        flow.send(event)
                    if is_due(event):
                        return None
            except StopIteration as done:
                gadget: Gadget = done.value
                return gadget

    def pressed(self) -> Flow[Button]:
        """Let the other gadgets be worked until a button is pressed."""
        while not isinstance(gadget := (yield from self.wait()), Button):
            pass
        return gadget

    def accepted(self) -> Flow[bool]:
        """Let the gadgets be worked until it is accepted or cancelled. Opening a list's row accepts."""
        while True:
            gadget = yield from self.wait()
            if gadget in (self._accept, self.cancel) or (isinstance(gadget, ListGadget) and gadget.opened):
                return gadget is not self.cancel

    def _handle(self, event: Input) -> Gadget | None:
        held, focus = self._held, self.focus if self.focus and self.focus.enabled else None
        match event:
            case MouseDown(x, y, "left"):
                point = x - self._area.x, y - self._area.y
                self._held = next((g for g in self._gadgets if g.enabled and g.area.contains(*point)), None)
                self._typing = True
                if self._held:
                    self.focus = self._held
                    return self._handle(MouseMove(x, y))
            case MouseMove(x, y) if held:
                point = x - self._area.x, y - self._area.y
                self._over_held = held.area.contains(*point)
                return held if held.drag(*point) else None
            case MouseUp(x, y, "left") if held:
                self._held = None
                inside = held.area.contains(x - self._area.x, y - self._area.y)
                return held if inside and held.enabled and held.activate() else None
            case FocusLost() if held:
                self._held = None
                held.let_go()
            case Wheel(lines):
                for gadget in self._gadgets:
                    if isinstance(gadget, ListGadget):
                        gadget.scroll(lines)
            case Typed(character) if isinstance(focus, StringGadget) and self._typing:
                return focus if focus.type(character) else None
            case KeyDown(name, False, shift):
                self._typing = True
                return self._key(name, shift, focus)
        return None

    def _key(self, name: str, shift: bool, focus: Gadget | None) -> Gadget | None:
        if focus and (reported := focus.key(name)) is not None:
            return focus if reported else None
        chosen = None
        if name in ("tab", "up", "down", "left", "right"):
            self.move_focus(name, shift)
        elif name == "escape":
            chosen = self.cancel
        elif name == "enter":
            chosen = focus if isinstance(focus, Button) else self._accept
        elif name == "space":
            chosen = focus
        elif not (isinstance(focus, StringGadget) and (name.isdigit() or not focus.digits)):
            chosen = next((gadget for gadget in self._gadgets if gadget.hotkey == name), None)
        return chosen if chosen and chosen.enabled and chosen.activate() else None

    def move_focus(self, key: str, shift: bool = False) -> None:
        direction = -1 if key in ("up", "left") or (key == "tab" and shift) else 1
        usable = [gadget for gadget in self._gadgets if gadget.enabled]
        if usable:
            here = usable.index(self.focus) if self.focus in usable else min(-direction, 0)
            self.focus = usable[(here + direction) % len(usable)]


def centred(desktop: Desktop, width: int, height: int) -> Rect:
    x, y = desktop.rect.centre
    return Rect(x - width // 2, y - height // 2, width, height)


def button_row(area: Rect, labels: Sequence[str], width: int = 104, hotkeys: bool = False) -> list[Button]:
    """Buttons along the foot of a requester: one in the middle, or several spread from edge to edge.

    With `hotkeys`, each has its first letter for a key.
    """
    width = min(width, (area.width - 18) // len(labels) - 6)
    spare, y = area.width - 24 - width, area.height - BUTTON_HEIGHT - 10
    offsets = (
        [spare // 2] if len(labels) == 1 else [spare * n // (len(labels) - 1) for n in range(len(labels))]
    )
    return [
        Button(Rect(12 + x, y, width, BUTTON_HEIGHT), label, hotkey=label[0].lower() if hotkeys else "")
        for x, label in zip(offsets, labels, strict=True)
    ]


def ask(
    desktop: Desktop,
    title: str,
    text: str,
    labels: Sequence[str] = ("OK",),
    default: int = 0,
    shortcuts: Sequence[Input] = (),
) -> Flow[int]:
    """Show a message, and return the index of the button pressed.

    The last is Escape's, and any `shortcuts` press the default one.
    """
    look = desktop.look
    width = min(400, desktop.rect.width)
    height = min(11 * len(look.small.wrap(text, width - 32)), desktop.rect.height - 110)
    area = centred(desktop, width, TOP + height + 54)
    buttons = button_row(area, labels, hotkeys=True)

    def decorate(canvas: Canvas) -> None:
        look.paragraph(canvas, Rect(16, TOP + 6, width - 32, height), text, look.ink, "centre")

    with Requester(
        desktop, title, area, buttons, accept=buttons[default], cancel=buttons[-1], decorate=decorate
    ) as box:
        box.shortcuts = dict.fromkeys(shortcuts, buttons[default])
        return buttons.index((yield from box.pressed()))


def while_showing(desktop: Desktop, title: str, text: str, work: Callable[[], T]) -> Flow[T]:
    """Put up a message, give the window time to draw it, and then do some slow work."""

    def decorate(canvas: Canvas) -> None:
        desktop.look.paragraph(canvas, canvas.rect.inset(16, TOP + 6), text, desktop.look.ink, "centre")

    with Requester(desktop, title, centred(desktop, 304, 2 * TOP + 26), [], decorate=decorate) as box:
        box.draw()
        timer = Timer(0.05)
        while (yield from desktop.next_input(timer)):
            pass
        return work()
