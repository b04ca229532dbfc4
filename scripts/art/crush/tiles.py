"""What the tile sets share: blank tiles, bevels lit from the top left, and fields that repeat without a seam.

Whatever runs across is two pixels thick, so that it is in both fields of the interlace.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from chipset.arrays import Mask, Pens
from port.engine.chance import Chance
from port.games.crush.screens.pens import BLACK, FLASH, TILE_HEIGHT, TILE_WIDTH
from port.games.crush.screens.tile_sheet import CLEAR, COLUMNS, ROWS, SheetRow
from port.toolkits.paint import Field, Shape, blurred, grown, shifted
from scripts.art.sheets import read_sheet

TILE = TILE_HEIGHT, TILE_WIDTH
VOID_SHAPE = (ROWS - SheetRow.VOID) * TILE_HEIGHT, COLUMNS * TILE_WIDTH
DRAWINGS = read_sheet("crush_scenery.txt")
BevelPens: TypeAlias = tuple[int, int, int]
"""The pens of a shape's lit edge, its face and its shaded edge."""


class TileSet(NamedTuple):
    """One look of the arenas: its four colours, and a painter for each kind of tile."""

    colours: tuple[int, int, int, int]
    metal: BevelPens
    """What its fittings are made of."""
    unlit: int
    """The pen of a dead goal's markings."""
    floor: Callable[[int], Pens]
    plate: Callable[[int], Pens]
    wall: Callable[[int], Pens]
    plate_edge: Callable[[Mask], Pens]
    wall_edge: Callable[[Mask], Pens]
    lip: Callable[[Mask], Pens]
    void: Callable[[], Pens]
    trap: Callable[[], Pens]
    goal_radius: Callable[[Field, Field], Field]
    """From distances across and down: the shape of the goal's rings."""


def blank(pen: int = CLEAR, shape: Shape = TILE) -> Pens:
    return np.full(shape, pen, np.uint8)


def from_centre(shape: Shape = TILE) -> tuple[Field, Field]:
    y, x = np.indices(shape)
    return x - (shape[1] - 1) / 2, y - (shape[0] - 1) / 2


def inset(mask: Mask, steps: int) -> Mask:
    """A mask shrunk by so many pixels, with its corners kept square."""
    for _ in range(steps):
        mask = mask & shifted(mask, 1, 0) & shifted(mask, -1, 0)
        mask = mask & shifted(mask, 0, 1) & shifted(mask, 0, -1)
    return mask


def rounded(mask: Mask, radius: int) -> Mask:
    return grown(~grown(~mask, radius), radius)


def bevel(pens: Pens, mask: Mask, material: BevelPens, width: int = 2) -> None:
    """Paint a mask as a raised shape. The pens in reverse make a sunken one."""
    soft = blurred(np.pad(mask, 8, mode="edge"), width)
    lit = (np.roll(soft, (-1, -1), (0, 1)) - np.roll(soft, (1, 1), (0, 1)))[8:-8, 8:-8] > 1e-9
    rim = mask & grown(~mask, width)
    pens[mask] = material[1]
    pens[rim] = np.where(lit, material[0], material[2])[rim]


def outlined(pens: Pens, mask: Mask, material: BevelPens, width: int = 2) -> None:
    pens[grown(mask)] = BLACK
    bevel(pens, mask, material, width)


def rivet(pens: Pens, x: int, y: int, light: int, shade: int) -> None:
    pens[y + 1 : y + 3, x + 1 : x + 3] = shade
    pens[y : y + 2, x : x + 2] = light


def pit() -> Pens:
    """The hole in which every kind of trap lies, with a warning light at each corner."""
    pens, (x, y) = blank(), np.abs(from_centre())
    hole = (x < 17) & (y < 14) & (x + y < 29)
    pens[grown(hole)] = BLACK
    pens[hole & grown(~hole, 2) & (x > 11) & (y > 8)] = FLASH
    return pens


def mirrored(half: Pens) -> Pens:
    return np.hstack([half, half[:, ::-1]])


def tiling_noise(seed: int, across: int, down: int) -> Field:
    """Noise for the void, from about -1 to 1, of waves that fit it up to so many times."""
    chance, (y, x), total = Chance(seed), np.indices(VOID_SHAPE), np.zeros(VOID_SHAPE)
    for _ in range(24):
        columns, rows = (round((2 * chance.fraction() - 1) * most) for most in (across, down))
        total += np.sin(
            2 * np.pi * (columns * x / VOID_SHAPE[1] + rows * y / VOID_SHAPE[0] + chance.fraction())
        )
    return np.asarray((total - total.mean()) / total.std() / 2)


def scattered(seed: int, across: int, down: int) -> list[tuple[int, int]]:
    """Random points in the void, one to each cell of a grid."""
    chance = Chance(seed)
    return [
        (
            int((x + chance.fraction()) * VOID_SHAPE[1] / across),
            int((y + chance.fraction()) * VOID_SHAPE[0] / down),
        )
        for y in range(down)
        for x in range(across)
    ]


def offsets(x: int, y: int) -> tuple[Field, Field]:
    """How far each pixel of the void is from a point, going round the edges if that is nearer."""
    (rows, columns), (height, width) = np.indices(VOID_SHAPE), VOID_SHAPE
    return (columns - x + width / 2) % width - width / 2, (rows - y + height / 2) % height - height / 2
