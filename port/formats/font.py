"""A bitmap font as the readers give it, and drawing a line of text in one."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from chipset.arrays import Pens, Rgb


class Glyph(NamedTuple):
    pixels: Pens
    """Zero is transparent."""
    kern: int
    """Added to the pen before drawing."""
    space: int
    """Added to the pen after drawing."""


class Line(NamedTuple):
    pixels: Pens
    origin: int
    """The column where the pen started, which is past 0 if a glyph reaches back."""
    advance: int


@dataclass(eq=False)
class Font:
    name: str
    height: int
    baseline: int
    """The row on which capitals stand."""
    width: int
    """The nominal width, which is every glyph's advance unless the font is proportional."""
    proportional: bool
    glyphs: dict[int, Glyph]
    fallback: Glyph
    palette: Rgb | None = None
    """Set for a colour font."""
    style: int = 0

    def glyph(self, character: str) -> Glyph:
        return self.glyphs.get(ord(character), self.fallback)

    def measure(self, text: str) -> int:
        return sum(glyph.kern + glyph.space for glyph in map(self.glyph, text))

    def place(self, text: str) -> tuple[list[tuple[int, Pens]], int, int]:
        """Each glyph's column, then the leftmost and rightmost columns that the line touches."""
        pen = left = right = 0
        placed = []
        for pixels, kern, space in map(self.glyph, text):
            placed.append((pen + kern, pixels))
            left, right = min(left, pen + kern), max(right, pen + kern + pixels.shape[1])
            pen += kern + space
        return placed, left, max(right, pen)

    def draw(self, text: str) -> Line:
        placed, left, right = self.place(text)
        canvas = np.zeros((self.height, right - left), np.uint8)
        for x, pixels in placed:
            np.copyto(canvas[:, x - left : x - left + pixels.shape[1]], pixels, where=pixels != 0)
        return Line(canvas, -left, self.measure(text))


@dataclass
class Family:
    name: str
    sizes: dict[str, Font]
    """By the name of each size's file."""
    warnings: list[str] = field(default_factory=list)

    def nearest(self, height: int) -> Font:
        return min(self.sizes.values(), key=lambda font: abs(font.height - height))
