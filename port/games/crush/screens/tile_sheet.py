"""Where things are on a tile set's sheet, which is eight tiles wide."""

from enum import IntEnum

from chipset.arrays import Pens
from port.games.crush.screens.pens import TEAMS, TILE_HEIGHT, TILE_WIDTH

COLUMNS, ROWS, PATCH = 8, 21, 4
CLEAR = TEAMS[0]
"""Scenery never wears a jersey, so this pen lets through what is beneath."""
FACINGS = (0, -1), (1, 0), (0, 1), (-1, 0)
FORMS = (
    ("...", ".#.", "..."),
    ("...", "###", "..."),
    (".#.", ".#.", ".#."),
    (".#.", "###", ".#."),
    ("###", "###", "###"),
)
"""A row of edges has a tile for each of these neighbourhoods. Any other is made from their quarters."""


class SheetRow(IntEnum):
    """The rows of a tile set's sheet."""

    FLOORS = 0
    PLATES = 1
    WALLS = 2
    """This row and the two above have eight variants each, from the commonest to the rarest."""
    PLATE_EDGES = 3
    WALL_EDGES = 4
    LIPS = 5
    BINS = 6
    """Ready in each of the facings, then spent."""
    PADS = 7
    """Untried in each of the facings, then tried."""
    FITTINGS = 8
    """The warp node and the trap."""
    GOALS = 9
    """Two patches: unlit, then live."""
    VOID = 13
    """The rest of the sheet, which repeats without a seam."""


def cell(sheet: Pens, row: int, column: int, down: int = 1, across: int = 1) -> Pens:
    """A view of one tile of a picture, or of a block of tiles."""
    return sheet[
        row * TILE_HEIGHT : (row + down) * TILE_HEIGHT, column * TILE_WIDTH : (column + across) * TILE_WIDTH
    ]
