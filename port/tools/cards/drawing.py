"""The card's design. It is laid out in lores pixels and lines; edges, gratings and the circle are finer."""

from collections.abc import Sequence

import numpy as np

from chipset.arrays import Pens
from chipset.geometry import RasterViewport, Rect
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.text import Typeface, own_typeface, system_typeface

PALETTE = [
    *(0x024, 0xFFF, 0x111, 0x666, 0xEE0, 0x0DD, 0x0C0, 0xD0D),
    *(0xE00, 0x00E, 0x444, 0x99A, 0xBBB, 0xF80, 0x248, 0x8BF),
    *(0xF44, 0xF84, 0xFB4, 0xFF4, 0xBF4, 0x8F4, 0x4F4, 0x4F8),
    *(0x4FB, 0x4FF, 0x4BF, 0x48F, 0x44F, 0x84F, 0xB4F, 0xF4B),
]
"""The card's colours. No two are alike, even with the half-brite ones, so a wrong plane always shows."""
_WHITE, _BLACK, _GREY, _YELLOW, _CYAN, _GREEN, _MAGENTA, _RED, _BLUE = range(1, 10)
_DARK, _LIGHT, _PALE, _ORANGE, _NAVY, _SKY = range(10, 16)
_BARS = _PALE, _YELLOW, _CYAN, _GREEN, _MAGENTA, _RED, _BLUE, _DARK
_RIM = 6
"""The depth of the chequered border."""


class CardPainter:
    """Draws a test card on a canvas of pens."""

    def __init__(self, viewport: RasterViewport, nominal: Rect, unit: tuple[int, int]) -> None:
        """`nominal` is the picture without overscan, and `unit` the pixels in a lores pixel and a line."""
        self.canvas = Canvas.blank(viewport.width, viewport.height, _NAVY)
        self._nominal, (self._across, self._down) = nominal, unit
        self._aspect, self._small = viewport.pixel_aspect, own_typeface("narrow/7")
        self._upright = nominal.width // self._across < nominal.height // self._down
        self._radius = min(nominal.height // self._down, nominal.width // self._across) // 2 - _RIM - 2
        """The circle's radius, in lines."""
        self.swatches = self._band(16, 36, -88, 176)

    def draw(self, name: str, size: str, facts: Sequence[str], fields: bool) -> None:
        """Draw all but the swatches. `fields` says that odd and even rows are shown in turn."""
        self._grid()
        background = self.canvas.pens.copy()
        self._bands(name, size, facts)
        self._cut_circle(background)
        self._row_marks(("LONG", "SHORT") if fields else ("EVEN", "ODD"), fields)
        self._border()
        if self._nominal != self.canvas.rect:
            self._overscan()
        self._edges()

    def every_pen(self, count: int) -> None:
        """Fill the swatches with `count` pens, sixteen to a row."""
        block = self.canvas.part(self.swatches).pens
        rows, columns = np.indices(block.shape)
        block[:] = rows * (count // 16) // block.shape[0] * 16 + columns * 16 // block.shape[1]

    def _at(self, x: int, y: int, width: int, height: int) -> Rect:
        """A rectangle of the canvas, from lores pixels and lines measured from the centre."""
        (left, top), across, down = self._nominal.centre, self._across, self._down
        return Rect(left + x * across, top + y * down, width * across, height * down)

    def _level(self, hundredths: int) -> int:
        return round(self._radius * hundredths / 100)

    def _band(self, top: int, bottom: int, x: int = -160, width: int = 320) -> Rect:
        return self._at(x, self._level(top), width, self._level(bottom) - self._level(top))

    def _text(self, centre: tuple[int, int], text: str, face: Typeface, pen: int) -> None:
        mask = face.mask(text).repeat(self._down, 0).repeat(self._across, 1)
        y = (centre[1] // self._down - face.middle) * self._down
        self.canvas.draw(centre[0] - face.width(text) // 2 * self._across, y, pen, mask)

    def _grid(self) -> None:
        """Draw the background grid, with cells as near to square on the monitor as whole lines allow."""
        pens = self.canvas.part(self._nominal).pens
        pens[:] = _GREY
        wide = 16 * self._across
        tall = round(wide * self._aspect / self._down) * self._down
        pens[:, pens.shape[1] // 2 % wide :: wide] = _PALE
        for row in range(self._down):
            pens[pens.shape[0] // 2 % tall + row :: tall] = _PALE

    def _bands(self, name: str, size: str, facts: Sequence[str]) -> None:
        canvas, large = self.canvas, system_typeface()
        canvas.fill(self._band(-101, 101), _BLACK)
        canvas.fill(self._band(-101, -70), _WHITE)
        plate = self._at(-48, self._level(-79) - 6, 96, 12)
        canvas.fill(plate, _NAVY)
        self._text(plate.centre, "RASTERFRONT", large, _WHITE)
        for index, pen in enumerate(_BARS):
            canvas.fill(self._band(-70, -40, 28 * index - 112, 28), pen)
        self._gratings()
        self._text(self._at(0, -5, 0, 0).centre, name.upper(), large, _WHITE)
        self._text(self._at(0, 6, 0, 0).centre, size, self._small, _SKY)
        canvas.fill(self.swatches.inset(-self._across, -self._down), _PALE)
        canvas.fill(self._band(39, 76), _NAVY)
        for row, fact in enumerate(facts):
            line = self._level(56) + (row - 1) * max(self._radius // 10, 9)
            self._text(self._at(0, line, 0, 0).centre, fact, self._small, _WHITE)
        for index, pen in enumerate((_BLACK, _DARK, _GREY, _LIGHT, _PALE, _WHITE)):
            canvas.fill(self._band(76, 88, 26 * index - 78, 26), pen)
        canvas.fill(self._band(88, 101), _YELLOW)
        canvas.fill(self._band(88, 101, -8, 16), _RED)

    def _gratings(self) -> None:
        """Columns of 4, 2 and 1 pixels, a chequer of single pixels, then rows of 1, 2 and 4."""
        for index in range(7):
            area = self._band(-38, -16, 32 * index - 111, 30).overlap(self.canvas.rect)
            y, x = np.ogrid[area.slices]
            pattern = (x >> 2, x >> 1, x, x + y, y, y >> 1, y >> 2)[index]
            self.canvas.pens[area.slices] = np.where(pattern & 1, _BLACK, _WHITE)

    def _cut_circle(self, background: Pens) -> None:
        rows, columns = np.ogrid[: background.shape[0], : background.shape[1]]
        x, y = self._nominal.centre
        across, down = ((columns + 0.5 - x) * self._aspect) ** 2, (rows + 0.5 - y) ** 2
        self.canvas.pens[across > ((self._radius - 1.5) * self._down) ** 2 - down] = _WHITE
        np.copyto(self.canvas.pens, background, where=across > (self._radius * self._down) ** 2 - down)

    def _row_marks(self, labels: tuple[str, str], fields: bool) -> None:
        """One lamp on the even rows and one on the odd, so that each field lights its own."""
        for parity, (label, pen) in enumerate(zip(labels, (_GREEN, _ORANGE), strict=True)):
            side = 2 * parity - 1
            x, y = (0, side * 133) if self._upright else (side * 137, 0)
            panel = self._at(x - 15, y - 16, 30, 32)
            self.canvas.fill(panel, _BLACK)
            self._text(self._at(x, y - 10, 0, 0).centre, label, self._small, _WHITE if not fields else pen)
            self.canvas.fill(self._at(x - 12, y - 4, 24, 17), pen)
            unlit = panel if fields else self._at(x - 12, y - 4, 24, 17)
            self.canvas.part(unlit).pens[(unlit.y + parity + 1) % 2 :: 2] = _BLACK

    def _border(self) -> None:
        """Chequers, and an arrow whose tip touches the middle of each edge."""
        pens = self.canvas.part(self._nominal).pens
        rows = np.arange(len(pens), dtype=np.int16)[:, None]
        columns = np.arange(pens.shape[1], dtype=np.int16)
        x = np.minimum(columns, pens.shape[1] - 1 - columns) // self._across
        y = np.minimum(rows, pens.shape[0] - 1 - rows) // self._down
        from_middle = np.where(y < _RIM, x.max() - x, y.max() - y)
        depth = np.minimum(x, y)
        rim = depth < _RIM
        pens[rim] = np.where((from_middle[rim] + 8) // 16 & 1, _PALE, _BLACK)
        pens[rim & (from_middle < depth)] = _YELLOW
        pens[(x < _RIM + 2) & (y < _RIM + 2) & rim] = _BLACK

    def _overscan(self) -> None:
        """The usual window's boundary, and rulers that count the pixels and lines beyond it."""
        canvas, inner, across, down = self.canvas, self._nominal, self._across, self._down
        for x in range(inner.x % (8 * across), canvas.rect.width, 8 * across):
            for y in (0, canvas.rect.height - 3 * down):
                canvas.fill(Rect(x, y, 1, 3 * down), _SKY)
        for y in range(inner.y % (8 * down), canvas.rect.height, 8 * down):
            for x in (0, canvas.rect.width - 3 * across):
                canvas.fill(Rect(x, y, 3 * across, 1), _SKY)
        canvas.frame(inner, _ORANGE)
        caption = f"OVERSCAN BEYOND {inner.width} x {inner.height}"
        self._text((inner.centre[0], inner.y - 6 * down), caption, self._small, _ORANGE)
        self._text((inner.x // 2 + across, inner.centre[1]), f"+{inner.x}", self._small, _ORANGE)

    def _edges(self) -> None:
        """A line on the outermost pixels. Each corner is one pixel of its own colour, and a diagonal."""
        self.canvas.frame(self.canvas.rect, _WHITE)
        pens = self.canvas.pens
        flips = pens, pens[:, ::-1], pens[::-1], pens[::-1, ::-1]
        for corner, pen in zip(flips, (_RED, _GREEN, _CYAN, _YELLOW), strict=True):
            corner[0, :3] = corner[:3, 0] = _BLACK
            corner[0, 0] = pen
            corner[range(2, _RIM), range(2, _RIM)] = pen
