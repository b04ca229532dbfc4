"""What the launcher's pages share: the title bar, windows, rows of pictures, and arrows that go by place."""

from collections.abc import Mapping, Sequence

from chipset.amiga import Screen
from chipset.geometry import Rect
from chipset.rgb12 import from_rgb
from port.formats.picture import Picture
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import BAR_HEIGHT, Desktop
from port.toolkits.intuition.gadgets import Gadget
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.requester import Requester
from port.toolkits.keys import ARROWS
from port.tools.launcher import pens as s

_SIDEWAYS_COST = 3
"""How much further a gadget seems for each pixel that it lies off an arrow's line."""


def open_desktop(planes: int = 4) -> Desktop:
    look = Look(s.INK, s.WHITE, s.GREY, s.SHADE, s.BLUE, s.ORANGE)
    desktop = Desktop(Screen("pal-hires-laced", planes), look, s.PALETTE)
    desktop.show(Canvas.blank(*desktop.rect[2:], s.BLUE).pens)
    return desktop


def backdrop(desktop: Desktop, hint: str, windows: Mapping[str, Rect], right: int = 632) -> Canvas:
    """The title bar with a hint that ends at `right`, and empty windows under their titles."""
    canvas, look = Canvas.blank(*desktop.rect[2:], s.BLUE), desktop.look
    canvas.fill(desktop.bar, s.WHITE)
    canvas.fill(Rect(0, BAR_HEIGHT - 2, desktop.bar.width, 2), s.INK)
    look.label(canvas, desktop.bar.inset(8, 1), "Rasterfront")
    canvas.text(Rect(100, 1, right - 100, BAR_HEIGHT - 2), hint, look.small, s.INK, "right")
    for title, area in windows.items():
        canvas.fill(area, s.GREY)
        canvas.bevel(area, s.WHITE, s.INK, 2)
        canvas.fill(bar := area._replace(height=BAR_HEIGHT), s.BLUE)
        canvas.bevel(bar, s.WHITE, s.INK, 2)
        start = look.label(canvas, bar.inset(10, 1), title, s.WHITE) + look.heading.width(title) + 10
        for y in (6, 12):
            canvas.fill(Rect(start, bar.y + y, bar.right - start - 10, 2), s.GREY)
    return canvas


def load_colours(screen: Screen, pictures: Mapping[int, Picture]) -> None:
    """Have the copper load each picture's own colours in the four rows above the row that it starts on."""
    changes: dict[int, dict[int, int]] = {}
    for top, picture in pictures.items():
        for pen, colour in list(enumerate(from_rgb(picture.palette).tolist()))[len(s.PALETTE) :]:
            for field in range(2):
                changes.setdefault(top - 4 + 2 * (pen > 10) + field, {})[pen] = colour
    screen.set_row_colours(changes)


def _gap(one: tuple[int, int], other: tuple[int, int]) -> int:
    """The distance between two stretches of a line, which is 0 if they overlap."""
    return max(one[0] - other[1], other[0] - one[1], 0)


class Page(Requester):
    """Gadgets all over the screen. An arrow moves the focus to the nearest one in its direction."""

    def __init__(
        self, desktop: Desktop, gadgets: Sequence[Gadget], canvas: Canvas, cancel: Gadget | None = None
    ) -> None:
        super().__init__(desktop, "", desktop.rect, gadgets, cancel=cancel, backdrop=canvas.pens)

    def __exit__(self, *_: object) -> None:
        """Leave the gadgets on show, behind any requester that follows."""
        assert self._backdrop is not None
        canvas = Canvas(self._backdrop.copy())
        for gadget in self._gadgets:
            gadget.draw(canvas, self._desktop.look, False, False)
        super().__exit__()
        self._desktop.show(canvas.pens)

    def move_focus(self, key: str, shift: bool = False) -> None:
        if key not in ARROWS or self.focus is None:
            super().move_focus(key, shift)
            return
        here, (across, down) = self.focus.area, ARROWS[key]

        def is_ahead(area: Rect) -> bool:
            (x, y), inner = area.centre, here.inset(1, 1)
            return {
                "left": x < inner.x,
                "right": x > inner.right,
                "up": y < inner.y,
                "down": y > inner.bottom,
            }[key]

        def distance(gadget: Gadget) -> tuple[int, int]:
            area = gadget.area.inset(2, 2)
            x = _gap((here.x, here.right), (area.x, area.right))
            y = _gap((here.y, here.bottom), (area.y, area.bottom))
            off_line = abs(area.y - here.y) if across else abs(area.x - here.x)
            return (_SIDEWAYS_COST * x + y if down else x + _SIDEWAYS_COST * y), off_line

        ahead = [each for each in self._gadgets if each.enabled and is_ahead(each.area)]
        self.focus = min(ahead, key=distance, default=self.focus)
