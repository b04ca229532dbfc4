"""What the inspector's pages share: the frame that they look at, and the way that they are driven."""

import time
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chipset.amiga import Amiga
from chipset.amiga import registers as reg
from chipset.amiga.inspection import Inspection, Write
from chipset.arrays import Bytes, Rgb, Words
from port.errors import InputError
from port.files import unused_name, write_file
from port.folders import user_folder
from port.formats.ilbm import write_ilbm
from port.formats.picture import Picture
from port.frontend.inspector.surface import Surface
from port.toolkits.program import KeyDown

PAGE_STEP = 28
STEPS = {"up": -1, "down": 1, "pageup": -PAGE_STEP, "pagedown": PAGE_STEP, "home": -(10**7), "end": 10**7}
"""The keys that scroll, and by how many lines."""


def clamped(value: int, last: int) -> int:
    return min(max(value, 0), max(last, 0))


class Landing(NamedTuple):
    """A write of the copper, and where on the raster it lands, if it does."""

    field: int
    write: Write
    position: tuple[int, int] | None

    def __str__(self) -> str:
        _, _, register, value = self.write
        return (
            f"{reg.name_of(register)} = ${value:04X} on line {self.write.line}, cycle ${self.write.cycle:02X}"
        )


class Subject:
    """The frame under inspection, and what the user has picked out of it."""

    def __init__(self, machine: Amiga, chip_ram: bytes | None, report: Callable[[str], None]) -> None:
        self.machine, self.inspection, self._report = machine, Inspection(machine), report
        self.ram: Bytes = machine.ram.bytes if chip_ram is None else np.frombuffer(chip_ram, np.uint8)
        self.rows = machine.standard.rows * self.inspection.field_count
        self.row_height = 2 // self.inspection.field_count
        """The screen's rows to one of the raster's."""
        shown = np.flatnonzero(self.inspection.window.any(axis=1))
        self.x, self.y = 376, int(shown[len(shown) // 2]) if len(shown) else self.rows // 2
        """The pixel of the raster that is being looked at."""
        self.message = ""

    @cached_property
    def raster(self) -> Rgb:
        return np.ascontiguousarray(self.inspection.raster())

    @cached_property
    def thumbnail(self) -> Rgb:
        """The raster with one column for each lores pixel, and one row for each line."""
        return self.raster[:: self.inspection.field_count, ::2]

    @cached_property
    def landings(self) -> list[Landing]:
        return [
            Landing(field, write, self.inspection.position_of(field, write))
            for field, writes in enumerate(self.inspection.writes)
            for write in writes
        ]

    @property
    def line(self) -> int:
        """The beam's line at the pixel that is being looked at."""
        return self.y // self.inspection.field_count + self.machine.standard.first_line

    @property
    def palette(self) -> Words:
        return self.inspection.palette_at(self.x, self.y)

    def save(self, pictures: Mapping[str, Picture], remark: str = "") -> None:
        """Write pictures as ILBMs among the screenshots, with the time before each name, and say so."""
        folder, stamp = user_folder("screenshots"), time.strftime("%Y%m%d-%H%M%S")
        try:
            paths = []
            for name, picture in pictures.items():
                paths.append(unused_name(folder / f"{stamp}-{name}.iff"))
                write_file(paths[-1], write_ilbm(picture))
            more = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
            self.message = f"Saved {paths[0].name}{more} among the screenshots. {remark}".strip()
            self._report(f"Saved {paths[0]}{more}. {remark}".strip())
        except InputError as error:
            self.message = f"Not saved: {error}"
            self._report(self.message)


class Page:
    """One page of the inspector. Its title's first letter is its key."""

    title = ""
    hints = ""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject

    @property
    def status(self) -> str:
        return ""

    @property
    def is_typing(self) -> bool:
        """Whether it wants every key, as a number is being typed."""
        return False

    def draw(self, surface: Surface) -> None:
        raise NotImplementedError

    def press(self, key: KeyDown) -> None:
        if key.name in STEPS:
            self.scroll(STEPS[key.name])

    def type(self, character: str) -> None:
        """Take a typed character."""

    def scroll(self, lines: int) -> None:
        """Move down by so many lines, for a key or the wheel."""

    def point(self, x: int, y: int, is_pressed: bool) -> None:
        """Follow the mouse, with or without its button down."""
