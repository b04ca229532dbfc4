"""Shapes that the terrain and the icons laid over it must agree on."""

import numpy as np

from chipset.arrays import Pens
from port.games.powerbattle.screens import sheets
from port.toolkits import paint
from scripts.art.sheets import read_sheet

SHAPE = sheets.HEIGHT, sheets.WIDTH
ROWS, COLUMNS = np.indices(SHAPE)
ACROSS, DOWN = COLUMNS - 6.5, ROWS - 5.5
"""Each pixel's offset from the middle of its hex."""
RIM = sheets.HEXAGON & paint.grown(~np.pad(sheets.HEXAGON, 1))[1:-1, 1:-1]
SHADE, OUTLINE, BODY = 1, 2, 3


def outlined(icon: Pens) -> Pens:
    """An icon with the outline added round its body and shade."""
    return np.where(paint.grown(icon % 2 == 1) & (icon == 0), OUTLINE, icon).astype(np.uint8)


def read_icons(name: str) -> list[Pens]:
    """The pictures of a text sheet, outlined and of a hex's size."""
    return [outlined(np.pad(body, 1)) for body in read_sheet(name).values()]


CITIES = read_icons("powerbattle_cities.txt")
"""The largest first."""
