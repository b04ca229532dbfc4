"""The registers as the frame leaves them, and the colour registers line by line."""

from functools import cached_property

import numpy as np

from chipset.amiga import registers as reg
from chipset.arrays import Words
from chipset.geometry import Rect
from chipset.rgb12 import to_rgb
from port.frontend.inspector.page import Page, clamped
from port.frontend.inspector.surface import AMBER, BODY, LINE, SHADE, SIDE, SKY, WHITE, Column, Surface
from port.wording import counted

_FLAGS = {
    reg.BPLCON0: {"HIRES": reg.HIRES, "DBLPF": reg.DBLPF, "COLOR": reg.COLOR_BURST, "LACE": reg.LACE},
    reg.DMACON: {
        "DMAEN": reg.DMAEN,
        "BPLEN": reg.BPLEN,
        "COPEN": reg.COPEN,
        "BLTEN": reg.BLTEN,
        "SPREN": reg.SPREN,
    },
}
_ROWS = BODY.height // LINE
_PANEL = Rect(SIDE.right - 392, SIDE.y, 392, SIDE.height)
_CHART_STEP = 11


class RegistersPage(Page):
    """Lists every register that has been written."""

    title = "Registers"
    hints = "These are the registers that were ever written, as the frame leaves them."

    @property
    def status(self) -> str:
        registers = self.subject.inspection.after.registers
        flags = [
            name for offset, bits in _FLAGS.items() for name, bit in bits.items() if registers[offset] & bit
        ]
        planes = counted(registers[reg.BPLCON0] >> 12 & 7, "plane")
        return f"{self.subject.machine.standard.name}, {planes}: {' '.join(flags)}"

    def draw(self, surface: Surface) -> None:
        registers = self.subject.inspection.after.registers
        for index, offset in enumerate(sorted(registers.keys() & reg.OFFSETS.values())):
            column, row = divmod(index, _ROWS)
            area = Rect(8 + 168 * column, BODY.y + 6 + LINE * row, 148, LINE)
            surface.text(area, f"{offset:03X}", SHADE)
            surface.text(area.moved(32, 0), reg.name_of(offset), SKY)
            surface.text(area, f"${registers[offset]:04X}", WHITE, "right")


class PalettePage(Page):
    """Shows the 32 colours of one line, and how each changes down the frame."""

    title = "Palette"
    hints = "Up, Down, PgUp, PgDn, the wheel or a click on the picture choose the line."
    _areas: tuple[Rect, ...] = ()
    """Where the picture and the chart were drawn."""

    @cached_property
    def _by_line(self) -> Words:
        inspection = self.subject.inspection
        return np.array(
            [inspection.palette_at(376, y) for y in range(0, self.subject.rows, inspection.field_count)]
        )

    @cached_property
    def _count(self) -> int:
        playfields = self.subject.inspection.scan.playfields
        return len(np.unique(playfields.palettes[np.unique(playfields.palette_map)], axis=0))

    @property
    def status(self) -> str:
        return f"In the middle of line {self.subject.line}. The frame has {counted(self._count, 'palette')}."

    def draw(self, surface: Surface) -> None:
        subject = self.subject
        for index, colour in enumerate(subject.inspection.palette_at(376, subject.y).tolist()):
            row, column = divmod(index, 8)
            area = Rect(8 + 74 * column, BODY.y + 4 + 68 * row, 68, 30)
            surface.swatch(area, colour)
            surface.text(area.moved(0, 31)._replace(height=16), f"COLOR{index:02}", SKY, "centre")
            surface.text(area.moved(0, 46)._replace(height=16), f"${colour:03X}", WHITE, "centre")
        top = BODY.bottom - len(subject.thumbnail) - 4
        panel = Column(surface, _PANEL)
        panel.heading("Each colour, down the frame")
        panel.note("A column for each register, with COLOR00 at the left, and a row for each line.")
        chart = to_rgb(self._by_line).repeat(_CHART_STEP, axis=1)
        self._areas = surface.picture(114, top, subject.thumbnail), surface.picture(_PANEL.x + 20, top, chart)
        for index in range(0, 32, 4):
            surface.text(Rect(_PANEL.x + 20 + _CHART_STEP * index, top - LINE, 24, LINE), str(index), SKY)
        for area in self._areas:
            surface.fill(
                Rect(area.x - 8, top + subject.y // subject.inspection.field_count, area.width + 16, 1), AMBER
            )

    def scroll(self, lines: int) -> None:
        self.subject.y = clamped(
            self.subject.y + lines * self.subject.inspection.field_count, self.subject.rows - 1
        )

    def point(self, x: int, y: int, is_pressed: bool) -> None:
        for area in self._areas:
            if is_pressed and area.contains(x, y):
                self.subject.y = (y - area.y) * self.subject.inspection.field_count
