"""A picture as the readers give it and the writers take it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chipset.arrays import Bytes, Ints, Longs, Mask, Pens, Rgb
from port.errors import UnsupportedError
from port.formats.colour_longs import from_longs, to_longs
from port.formats.cycling import ColourRange
from port.formats.ham import decode_ham
from port.formats.metadata import Tag

MAX_PIXELS = 32 * 1024 * 1024
HIRES, HAM, DUAL_PLAYFIELD, HALF_BRITE, SECOND_IN_FRONT, LACE = 0x8000, 0x800, 0x400, 0x80, 0x40, 0x4
"""Flags of a CAMG."""
Colouring: TypeAlias = Literal["indexed", "ehb", "dual", "ham6", "ham8", "rgb"]
NO_PALETTE = "it has no palette, so a grey ramp is used"
_STRIP_PIXELS = 65536


def check_size(width: int, height: int) -> None:
    """Raise UnsupportedError if a picture of this size is over the limits."""
    if max(width, 16) * height > MAX_PIXELS or max(width, height) > 0xFFFF:
        raise UnsupportedError(
            f"{width} x {height} is over the limit of {MAX_PIXELS:,} pixels, or 65,535 a side"
        )


def strips(pixels: NDArray[Any]) -> Iterator[slice]:
    """Slices of an array's rows, a few at a time. Indexing a whole picture would take 8 bytes a pixel."""
    height, step = len(pixels), max(1, _STRIP_PIXELS // max(pixels.shape[1], 1))
    return (slice(row, min(row + step, height)) for row in range(0, height, step))


def grey_ramp(colours: int) -> Rgb:
    """A palette from black to white, for pens whose colours are not known."""
    return (np.arange(colours) * 255 // (colours - 1)).astype(np.uint8).repeat(3).reshape(-1, 3)


def darker_half(colours: Rgb) -> Rgb:
    """The half-brite of each colour. A 12-bit palette is halved in four bits, as OCS does it."""
    return np.asarray((colours >> 5) * 17 if (colours % 17 == 0).all() else colours >> 1, np.uint8)


@dataclass
class Picture:
    """A still picture: its pixels, its colours, the screen that it was made for, and text about it."""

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
    """A palette for each row, if the colours change down the picture."""
    cycles: list[ColourRange] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    alpha_levels: Pens | None = None
    """The alpha of an indexed picture with partly clear pixels. `transparent` or `mask` has it rounded."""
    hot_spot: tuple[int, int] | None = None
    """The point by which a brush is held."""
    dpi: tuple[int, int] | None = None
    tags: list[Tag] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    """Phrases for what else the file has, which was not read and so cannot be converted."""
    palette_is_guessed: bool = False
    """Whether the file does not say what its colours are, so that a user may give them."""
    adapter: str | None = None
    """DCTV or HAM-E, if the file holds a signal for such a box. The pixels are what the box makes of it."""

    @classmethod
    def true_colour(cls, pixels: Bytes) -> Self:
        """Make a picture from RGB or RGBA pixels. An alpha that hides nothing is dropped."""
        if pixels.shape[2] == 4 and pixels[..., 3].min() == 255:
            pixels = pixels[..., :3]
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
        if self.colouring == "dual":
            return 16 if self.planes <= 6 else 32
        return {"ehb": 32, "ham6": 16, "ham8": 64, "rgb": 0}.get(self.colouring, 1 << self.planes)

    @property
    def is_plain(self) -> bool:
        """Whether each pen is one colour throughout, and a colour of its own."""
        return self.colouring in ("indexed", "ehb") and self.line_palettes is None

    @property
    def has_clear_pixels(self) -> bool:
        """Whether any pixel is less than opaque."""
        return (alpha := self.alpha()) is not None and bool(alpha.min() < 255)

    def register_colours(self, palette: Rgb | None = None) -> Rgb:
        """The palette, or the one given, cut or padded with black to the picture's registers."""
        palette = (self.palette if palette is None else palette)[..., : self.registers, :]
        colours = np.zeros((*palette.shape[:-2], self.registers, 3), np.uint8)
        colours[..., : palette.shape[-2], :] = palette
        return colours

    def pen_colours(self, palette: Rgb | None = None) -> Rgb:
        """A colour for every pen. Half-brite and dual playfield have more pens than registers."""
        colours = self.register_colours(palette)
        if self.colouring == "dual":
            return colours[..., self._playfield_registers(), :]
        if self.colouring == "ehb":
            return np.concatenate([colours, darker_half(colours)], axis=-2)
        return colours

    def _playfield_registers(self) -> Bytes:
        """The register that each pen of a dual playfield shows. The playfields have alternate planes."""
        bits = np.unpackbits(np.arange(1 << self.planes, dtype=np.uint8)[:, None], axis=1, bitorder="little")
        first, second = (np.packbits(bits[:, start::2], axis=1, bitorder="little")[:, 0] for start in (0, 1))
        second = np.where(second, second + self.registers // 2, 0)
        front, back = (second, first) if (self.camg or 0) & SECOND_IN_FRONT else (first, second)
        return np.where(front, front, back).astype(np.uint8)

    def merged_playfields(self) -> Self:
        """A dual playfield as one playfield that looks the same. Any other picture is itself."""
        if self.colouring != "dual":
            return self
        mask = (
            self.mask if self.transparent is None or self.mask is not None else self.pens != self.transparent
        )
        pens, planes = self._playfield_registers()[self.pens], self.registers.bit_length() - 1
        return replace(self, pens=pens, planes=planes, colouring="indexed", mask=mask, transparent=None)

    def cropped(self, rows: slice | Ints | Longs, columns: slice | Ints | Longs) -> Self:
        """The picture with only these rows and columns. HAM must keep every column from its first."""

        def part(pixels: Any) -> Any:
            return None if pixels is None else pixels[rows][:, columns]

        line_palettes = None if self.line_palettes is None else self.line_palettes[rows]
        return replace(
            self,
            pens=part(self.pens),
            mask=part(self.mask),
            alpha_levels=part(self.alpha_levels),
            line_palettes=line_palettes,
        )

    def rgb(self, result: Rgb | None = None) -> Rgb:
        """The exact colours, with no transparency or cycling. They are written into `result` if given."""
        result = np.empty((self.height, self.width, 3), np.uint8) if result is None else result
        if self.colouring == "rgb":
            result[:] = self.pens[..., :3]
            return result
        colours = self.pen_colours(self.line_palettes)
        longs = to_longs(colours)
        for strip in strips(self.pens):
            pens = self.pens[strip]
            if self.colouring in ("ham6", "ham8"):
                result[strip] = decode_ham(pens, colours if colours.ndim == 2 else colours[strip])
            elif colours.ndim == 2:
                from_longs(longs.take(pens, mode="clip"), result[strip])
            else:
                places = pens + longs.shape[1] * np.arange(len(pens))[:, None]
                from_longs(longs[strip].take(places, mode="clip"), result[strip])
        return result

    def alpha(self) -> Pens | None:
        """Each pixel's alpha, from 0 for clear to 255, or None if the picture has no transparency."""
        if self.pens.ndim == 3 and self.pens.shape[2] == 4:
            return self.pens[..., 3]
        if self.alpha_levels is not None:
            return self.alpha_levels
        opaque = self.mask
        if opaque is None and self.transparent is not None and self.pens.ndim == 2:
            opaque = self.pens != self.transparent
        return None if opaque is None else opaque * np.uint8(255)
