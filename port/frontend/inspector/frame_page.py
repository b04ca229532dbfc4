"""The frame itself, with the copper's writes on it, layers to turn off, and the pixel under the pointer."""

from functools import cached_property, partial

import numpy as np

from chipset.amiga import priority
from chipset.amiga import registers as reg
from chipset.amiga.beam import CYCLES_PER_LINE, FIRST_H, RASTER_WIDTH
from chipset.amiga.inspection import Pixel
from chipset.arrays import Longs, Rgb
from chipset.geometry import Rect
from port.frontend.inspector.page import Landing, Page, Subject, clamped
from port.frontend.inspector.surface import (
    AMBER,
    BODY,
    COLOURS,
    GREEN,
    INK,
    PINK,
    SKY,
    WHITE,
    Column,
    Surface,
)
from port.toolkits.keys import ARROWS
from port.toolkits.program import KeyDown
from port.tools.ripping import SPRITE_CHANNELS, playfield_picture
from port.wording import counted

GUTTER = BODY.width - RASTER_WIDTH
"""The strip left of the picture, which stands for the blank between two lines."""
_BLANK_COLUMNS = 4 * CYCLES_PER_LINE - RASTER_WIDTH
_KINDS = {"colour": AMBER, "plane": SKY, "sprite": PINK, "other": GREEN}
_ZOOM, _LOUPE_WIDTH, _LOUPE_HEIGHT = 4, 48, 28
_REACH = 8


def kind_of(register: int) -> str:
    if register in reg.COLOUR_REGISTERS:
        return "colour"
    if reg.SPR0PTH <= register < reg.COLOR00:
        return "sprite"
    return (
        "plane"
        if reg.BPL1PTH <= register < reg.SPR0PTH or reg.DIWSTRT <= register <= reg.DDFSTOP
        else "other"
    )


def source_of(pixel: Pixel) -> str:
    if pixel.sprite is not None:
        return f"sprite {pixel.sprite}"
    if not pixel.is_in_window:
        return "border"
    if pixel.pen and pixel.priority & priority.DUAL:
        return f"playfield {1 + (pixel.pen > 8)}"
    return "half-brite" if pixel.pen > 31 else "playfield" if pixel.pen else "background"


class FramePage(Page):
    """Shows the raster, and tells what each pixel is made of."""

    title = "Frame"
    hints = "Point, or use the arrows.  Digits: planes, or after X sprites.  N: no sprites.  A: all on."

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.hidden_planes: set[int] = set()
        self.hidden_sprites: set[int] = set()
        self.shows_writes = False
        self._digits_are_sprites = False
        self._is_steered = False
        """Whether the keys have moved the probe, so that it is not under the pointer."""
        self._drawn: tuple[object, Rgb] | None = None

    @cached_property
    def _marks(self) -> tuple[list[Landing], Longs, Longs]:
        """The writes that land on the raster or in its gutter, and their places in the picture."""
        landings = [each for each in self.subject.landings if each.position]
        x, y = np.array([each.position for each in landings], np.int64).reshape(-1, 2).T
        return landings, GUTTER + np.where(x < 0, x * GUTTER // _BLANK_COLUMNS, x), y

    @cached_property
    def _channels_in_use(self) -> list[bool]:
        return [bool(self.subject.inspection.sprite_images(channel)) for channel in SPRITE_CHANNELS]

    def _picture(self) -> Rgb:
        """The raster with its gutter, and with every row as high as it is shown."""
        choice = sorted(self.hidden_planes), sorted(self.hidden_sprites), self.shows_writes
        if self._drawn is None or self._drawn[0] != choice:
            picture = np.empty((self.subject.rows, BODY.width, 3), np.uint8)
            picture[:, :GUTTER] = COLOURS[INK]
            picture[:, GUTTER:] = self.subject.inspection.raster(self.hidden_planes, self.hidden_sprites)
            if self.shows_writes:
                landings, x, y = self._marks
                picture[:, GUTTER:] = picture[:, GUTTER:] // 5 * 2
                colours = COLOURS[[_KINDS[kind_of(each.write.register)] for each in landings]]
                picture[y, x] = picture[y, np.where(x < GUTTER, x, x + 1)] = colours
            self._drawn = choice, picture.repeat(self.subject.row_height, axis=0)
        return self._drawn[1]

    def _pixel(self) -> Pixel:
        x, y = max(self.subject.x, 0), self.subject.y
        return self.subject.inspection.pixel(x, y, self.hidden_planes, self.hidden_sprites)

    def _nearest_write(self) -> Landing | None:
        landings, x, y = self._marks
        distances = np.abs(x - GUTTER - self.subject.x) + 3 * np.abs(y - self.subject.y)
        return landings[distances.argmin()] if len(landings) and distances.min() <= _REACH else None

    def _last_write_of(self, register: int) -> Landing | None:
        """The write that gave a register the value that it has at the pixel being looked at."""
        field, found = self.subject.y % self.subject.inspection.field_count, None
        for each in self.subject.landings:
            if each.write.register == register and each.field == field:
                is_earlier = (
                    each.position[::-1] <= (self.subject.y, self.subject.x) if each.position else None
                )
                if is_earlier or (is_earlier is None and each.write.line < self.subject.line):
                    found = each
        return found

    @property
    def status(self) -> str:
        if self.shows_writes:
            if nearest := self._nearest_write():
                return f"The copper writes {nearest}."
            outside = len(self.subject.landings) - len(self._marks[0])
            above = f"{counted(outside, 'write')} in the vertical blank"
            return f"Point at a mark. The left strip is the blank between lines. Not marked: {above}."
        register = reg.COLOR00 + 2 * (self._pixel().pen & 31)
        if write := self._last_write_of(register):
            return f"This pixel's colour: the copper wrote {write}."
        return f"This pixel's colour: {reg.name_of(register)}, as it was when the field began."

    def draw(self, surface: Surface) -> None:
        subject, picture = self.subject, self._picture()
        surface.fill(BODY, INK)
        surface.picture(BODY.x, BODY.y, picture)
        x, y = GUTTER + subject.x, subject.y * subject.row_height
        if self._is_steered:
            for size, pen in ((9, INK), (11, WHITE)):
                surface.frame(Rect(BODY.x + x - size // 2, BODY.y + y - size // 2, size, size), pen)
        column = Column(surface)
        column.heading("Planes", "X, 1-6" if self._digits_are_sprites else "1-6")
        for plane, cell in enumerate(column.cells(6)):
            self._switch(
                surface, cell, plane + 1, self.hidden_planes, plane, plane < subject.inspection.plane_count
            )
        column.heading("Sprites", "0-7" if self._digits_are_sprites else "X, 0-7")
        for channel, cell in enumerate(column.cells(8)):
            self._switch(surface, cell, channel, self.hidden_sprites, channel, self._channels_in_use[channel])
        column.heading("Copper", "W")
        column.button(
            f"Show {counted(len(subject.landings), 'write')}", self._toggle_writes, self.shows_writes
        )
        for pair in (list(_KINDS)[:2], list(_KINDS)[2:]):
            row = column.take()
            for index, kind in enumerate(pair):
                surface.fill(Rect(row.x + 96 * index, row.y + 5, 8, 8), _KINDS[kind])
                surface.text(row.moved(96 * index + 14, 0)._replace(width=80), kind)
        column.heading("Pixel")
        self._draw_loupe(surface, column.take(_ZOOM * _LOUPE_HEIGHT + 4), picture, x, y)
        self._draw_pixel(surface, column)
        column.heading("Playfield", "Enter")
        column.button("Save as an ILBM", self._save if subject.inspection.window.any() else None)

    @staticmethod
    def _switch(
        surface: Surface, cell: Rect, label: int, hidden: set[int], number: int, is_used: bool
    ) -> None:
        toggle = partial(hidden.symmetric_difference_update, {number})
        surface.button(cell, str(label), toggle if is_used else None, is_used and number not in hidden)

    def _draw_loupe(self, surface: Surface, area: Rect, picture: Rgb, x: int, y: int) -> None:
        rows = (y - _LOUPE_HEIGHT // 2 + np.arange(_LOUPE_HEIGHT)).clip(0, len(picture) - 1)
        columns = (x - _LOUPE_WIDTH // 2 + np.arange(_LOUPE_WIDTH)).clip(0, BODY.width - 1)
        area = surface.picture(area.x, area.y, picture[np.ix_(rows.repeat(_ZOOM), columns.repeat(_ZOOM))])
        pixel = Rect(*area.centre, _ZOOM, _ZOOM * self.subject.row_height)
        surface.frame(pixel.inset(-1, -1), INK)
        surface.frame(pixel.inset(-2, -2), WHITE)
        surface.frame(area, INK)

    def _draw_pixel(self, surface: Surface, column: Column) -> None:
        subject, pixel, x = self.subject, self._pixel(), max(self.subject.x, 0)
        planes = subject.inspection.plane_count
        column.fact("Raster", f"x {x}, y {subject.y}")
        column.fact("Beam", f"line {subject.line}, h ${FIRST_H + x // 2:03X}")
        column.fact("Source", source_of(pixel))
        column.fact("Plane bits", f"{pixel.plane_bits:0{planes}b}" if planes else "none")
        column.fact("Pen", str(pixel.pen))
        row = column.fact("Colour", f"${pixel.colour:03X}")
        surface.swatch(Rect(row.right - 88, row.y + 1, 48, 16), pixel.colour)

    def _toggle_writes(self) -> None:
        self.shows_writes = not self.shows_writes

    def _save(self) -> None:
        if ripped := playfield_picture(self.subject.inspection, self.hidden_planes):
            picture, lost = ripped
            remark = f"Colours change within lines, so {counted(lost, 'pixel')} lost theirs." if lost else ""
            self.subject.save({"playfield": picture}, remark)
        else:
            self.subject.message = "This frame shows no planes."

    def press(self, key: KeyDown) -> None:
        subject = self.subject
        if key.name in ARROWS:
            dx, dy = (step * (8 if key.shift else 1) for step in ARROWS[key.name])
            subject.x = min(max(subject.x + dx, -GUTTER), RASTER_WIDTH - 1)
            subject.y, self._is_steered = clamped(subject.y + dy, subject.rows - 1), True
        elif self._digits_are_sprites and key.name in tuple("01234567"):
            self.hidden_sprites ^= {int(key.name)}
        elif key.name in tuple("123456"):
            self.hidden_planes ^= {int(key.name) - 1}
        elif key.name == "x":
            self._digits_are_sprites = not self._digits_are_sprites
        elif key.name == "a":
            self.hidden_planes, self.hidden_sprites = set(), set()
        elif key.name == "n":
            self.hidden_sprites = set(SPRITE_CHANNELS)
        elif key.name == "w":
            self._toggle_writes()
        elif key.name == "enter":
            self._save()

    def point(self, x: int, y: int, is_pressed: bool) -> None:
        row = (y - BODY.y) // self.subject.row_height
        if BODY.contains(x, y) and row < self.subject.rows:
            self.subject.x, self.subject.y, self._is_steered = x - BODY.x - GUTTER, row, False
