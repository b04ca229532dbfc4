"""A picture as the readers give it and the writers take it."""

from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias

import numpy as np

from chipset.arrays import Bytes, Mask, Pens, Rgb
from port.errors import UnsupportedError
from port.formats.cycling import Cycle
from port.formats.ham import decode_ham

MOST_PIXELS = 4096 * 4096
HIRES, HAM, HALF_BRITE, LACE = 0x8000, 0x800, 0x80, 0x4
Colouring: TypeAlias = Literal["indexed", "ehb", "ham6", "ham8", "rgb"]


def check_size(width: int, height: int) -> None:
    if max(width, 16) * height > MOST_PIXELS or max(width, height) > 0xFFFF:
        raise UnsupportedError(
            f"{width} x {height} is over the limit of {MOST_PIXELS:,} pixels, or 65,535 a side"
        )


@dataclass
class Picture:
    pens: Bytes
    """One byte a pixel; three or four when the colouring is `rgb`. It is empty in a palette file."""
    palette: Rgb
    """As many colours as the file has, which may be more or fewer than the planes need."""
    planes: int
    camg: int | None = None
    aspect: tuple[int, int] = (1, 1)
    transparent: int | None = None
    """The pen that a brush lets the background through."""
    colouring: Colouring = "indexed"
    mask: Mask | None = None
    page: tuple[int, int] = (0, 0)
    line_palettes: Rgb | None = None
    """Rows by colours."""
    cycles: list[Cycle] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def true_colour(cls, pixels: Bytes) -> Self:
        """From red, green, blue and perhaps alpha along the last axis."""
        return cls(pixels, np.zeros((0, 3), np.uint8), 8 * pixels.shape[2], colouring="rgb")

    @property
    def width(self) -> int:
        return int(self.pens.shape[1])

    @property
    def height(self) -> int:
        return int(self.pens.shape[0])

    @property
    def registers(self) -> int:
        """How many palette entries the pixels can name."""
        return {"ehb": 32, "ham6": 16, "ham8": 64, "rgb": 0}.get(self.colouring, 1 << self.planes)

    @property
    def is_plain(self) -> bool:
        """Whether each pen is one colour throughout."""
        return self.colouring in ("indexed", "ehb") and self.line_palettes is None

    def pen_colours(self, palette: Rgb | None = None) -> Rgb:
        """A colour for every pen: padded with black, and with the darker half for half-brite."""
        palette = (self.palette if palette is None else palette)[..., : self.registers, :]
        colours = np.zeros((*palette.shape[:-2], self.registers, 3), np.uint8)
        colours[..., : palette.shape[-2], :] = palette
        if self.colouring != "ehb":
            return colours
        twelve_bit = (colours % 17 == 0).all()
        return np.concatenate(
            [colours, (colours >> 5) * np.uint8(17) if twelve_bit else colours >> 1], axis=-2
        )

    def rgb(self, result: Rgb | None = None) -> Rgb:
        """Exact, with no transparency or cycling applied. It is written into `result` if that is given."""
        result = np.empty((self.height, self.width, 3), np.uint8) if result is None else result
        if self.colouring == "rgb":
            result[:] = self.pens[..., :3]
            return result
        colours = self.pen_colours(self.line_palettes)
        step = max(1, 65536 // max(self.width, 1))
        for row in range(0, self.height, step):  # in strips, because numpy widens each index to 8 bytes
            strip = slice(row, row + step)
            pens, table = self.pens[strip], colours if colours.ndim == 2 else colours[strip]
            if self.colouring in ("ham6", "ham8"):
                result[strip] = decode_ham(pens, table)
            else:
                offsets = 0 if table.ndim == 2 else table.shape[1] * np.arange(len(table))[:, None]
                table.reshape(-1, 3).take(pens + offsets, axis=0, out=result[strip], mode="clip")
        return result

    def alpha(self) -> Pens | None:
        if self.pens.ndim == 3 and self.pens.shape[2] == 4:
            return self.pens[..., 3]
        opaque = self.mask
        if opaque is None and self.transparent is not None and self.pens.ndim == 2:
            opaque = self.pens != self.transparent
        return None if opaque is None else opaque * np.uint8(255)
