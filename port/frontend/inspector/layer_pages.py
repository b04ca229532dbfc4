"""Each bitplane alone, and each sprite."""

from functools import cached_property, partial

import numpy as np

from chipset.amiga.lines import LineField
from chipset.arrays import Rgb
from chipset.geometry import Rect
from port.formats.picture import Picture
from port.frontend.inspector.frame_page import GUTTER
from port.frontend.inspector.page import PAGE_STEP, Page, Subject, clamped
from port.frontend.inspector.surface import (
    BODY,
    COLOURS,
    DARK,
    GREY,
    INK,
    LINE,
    SHADE,
    SKY,
    WHITE,
    Column,
    Surface,
)
from port.toolkits.program import KeyDown
from port.tools.ripping import Brush, sprite_brushes
from port.wording import counted

MAX_BRUSHES = 256
_ACROSS, _ROWS, _CELL = 8, 3, 98
_CAPTION = 2 * LINE + 14


class BitplanesPage(Page):
    """Shows one plane's bits, where the frame has them."""

    title = "Bitplanes"
    hints = "1 to 6 or Space choose the plane."

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._plane = 0

    @property
    def status(self) -> str:
        count = self.subject.inspection.plane_count
        return f"Plane {self._plane + 1} of {count}" if count else "No plane is fetched."

    def choose(self, plane: int) -> None:
        self._plane = clamped(plane, self.subject.inspection.plane_count - 1)

    def draw(self, surface: Surface) -> None:
        inspection = self.subject.inspection
        pens = np.where(
            inspection.plane_bits >> self._plane & 1, WHITE, np.where(inspection.window, INK, DARK)
        )
        surface.fill(BODY, INK)
        surface.picture(
            BODY.x + GUTTER, BODY.y, COLOURS.take(pens, axis=0).repeat(self.subject.row_height, axis=0)
        )
        column = Column(surface)
        column.heading("Plane", "1-6")
        for plane, cell in enumerate(column.cells(6)):
            is_used = plane < inspection.plane_count
            surface.button(
                cell,
                str(plane + 1),
                partial(self.choose, plane) if is_used else None,
                is_used and plane == self._plane,
            )
        lines = inspection.scan.playfields.lines
        if len(rows := np.flatnonzero(lines[:, LineField.PLANES] > self._plane)):
            first = lines[rows[0]].tolist()
            column.heading("Its first fetch")
            column.fact("Line", str(rows[0] // inspection.field_count + inspection.standard.first_line))
            column.fact("Address", f"${first[self._plane]:05X}")
            column.fact("Words", str(first[LineField.WORDS]))
            column.fact("Pixels", "hires" if first[LineField.HIRES] else "lores")

    def press(self, key: KeyDown) -> None:
        if key.name == "space":
            self._plane = (self._plane + 1) % max(self.subject.inspection.plane_count, 1)
        elif key.name in tuple("123456"):
            self.choose(int(key.name) - 1)


def _enlarged(picture: Picture, tallest: int) -> Rgb:
    """A brush over a chequer, as large as fits its cell. A very tall one is cut short."""
    zoom = min(max(tallest // picture.height, 1), 5)
    rgb, pens = (each.repeat(zoom, 0).repeat(zoom, 1)[:tallest] for each in (picture.rgb(), picture.pens))
    y, x = np.ogrid[: pens.shape[0], : pens.shape[1]]
    return np.where(pens[..., None] > 0, rgb, COLOURS[np.where((x // 5 ^ y // 5) & 1, DARK, INK)])


class SpritesPage(Page):
    """Shows every sprite that the frame draws, and saves them as brushes."""

    title = "Sprites"
    hints = "Up, Down and the wheel scroll.  Enter saves each sprite as a brush."

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._top = 0

    @cached_property
    def _brushes(self) -> list[Brush]:
        """Each different sprite once. The copper can draw one hundreds of times."""
        brushes: dict[tuple[int, bytes, bytes], Brush] = {}
        for brush in sprite_brushes(self.subject.inspection):
            brushes.setdefault(
                (brush.channel, brush.picture.pens.tobytes(), brush.picture.rgb().tobytes()), brush
            )
        return list(brushes.values())

    @property
    def status(self) -> str:
        first, count = self._top * _ACROSS, len(self._brushes)
        return (
            f"Sprites {first + 1} to {min(first + _ACROSS * _ROWS, count)} of {count}"
            if count
            else "No sprite is drawn."
        )

    def draw(self, surface: Surface) -> None:
        pitch = BODY.height // min(max(-(-len(self._brushes) // _ACROSS), 1), _ROWS)
        for index, brush in enumerate(self._brushes[self._top * _ACROSS :][: _ACROSS * _ROWS]):
            row, column = divmod(index, _ACROSS)
            label = Rect(BODY.x + _CELL * column, BODY.y + 4 + pitch * row, _CELL, LINE)
            channels = (
                f"{brush.channel}+{brush.channel + 1}"
                if brush.picture.planes == 4 and not brush.channel & 1
                else brush.channel
            )
            surface.text(label, f"Sprite {channels}", SKY, "centre")
            surface.text(label.moved(0, LINE), f"line {brush.line}", GREY, "centre")
            rgb = _enlarged(brush.picture, pitch - _CAPTION)
            area = surface.picture(label.centre[0] - rgb.shape[1] // 2, label.y + 2 * LINE + 4, rgb)
            surface.frame(area.inset(-1, -1), SHADE)
        panel = Column(surface)
        panel.heading("Brushes", "Enter")
        panel.button(
            f"Save {counted(min(len(self._brushes), MAX_BRUSHES), 'sprite')}",
            self._save if self._brushes else None,
        )
        panel.take(6)
        panel.note(
            "Each becomes an ILBM brush with a clear pen 0. Two attached channels make one of 16 colours."
        )

    def _save(self) -> None:
        pictures = {
            f"sprite{brush.channel}-line{brush.line}-h{brush.h}": brush.picture
            for brush in self._brushes[:MAX_BRUSHES]
        }
        if pictures:
            self.subject.save(
                pictures, f"The limit is {MAX_BRUSHES}." if len(self._brushes) > MAX_BRUSHES else ""
            )

    def press(self, key: KeyDown) -> None:
        if key.name == "enter":
            self._save()
        super().press(key)

    def scroll(self, lines: int) -> None:
        rows = lines // PAGE_STEP * _ROWS if lines % PAGE_STEP == 0 else lines
        self._top = clamped(self._top + rows, -(-len(self._brushes) // _ACROSS) - _ROWS)
