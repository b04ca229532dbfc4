"""A picture as the readers give it and the writers take it."""

from dataclasses import dataclass

from chipset.arrays import Pens, Rgb

MOST_PIXELS = 16_000_000


@dataclass
class Picture:
    pens: Pens
    palette: Rgb
    planes: int
    camg: int | None = None
    aspect: tuple[int, int] = (1, 1)
    transparent: int | None = None
