"""Where each picture lies on Hex.Iff, Unit.Iff and Misc.Iff."""

import numpy as np

from chipset.geometry import Rect
from port.games.powerbattle.rules.tiles import FIRST_JOINED

SIZES = {"Hex": (112, 996, 4), "Unit": (98, 120, 2), "Misc": (154, 77, 4)}
"""The least width and height of each sheet, and its planes."""

HELP_SIZE = 320, 256

WIDTH, HEIGHT, STEP, BUTTON = 14, 12, 11, 13
HEXAGON = np.abs(np.arange(WIDTH) - 6.5) < np.array([4, 5, 5, 6, 6, 7, 7, 6, 6, 5, 5, 4])[:, None]

LEVELLED_ICONS = 42
UNEXPLORED = 49
OUT_OF_SIGHT = 50
RANGE_MARK = 52
STACKS = 56
BRIGHT_CITIES = 63
BRACKETS = 69
DOTTED_GRID, SOLID_GRID, SLOT, SELECTION, BLUE_SLOT = range(5)
SHARED = (
    (0, 1),
    (0, 2),
    (0, 3),
    (1, 2),
    (1, 3),
    (2, 3),
    (1, 2, 3),
    (0, 2, 3),
    (0, 1, 3),
    (0, 1, 2),
    (0, 1, 2, 3),
)
"""The players of each shared-hex cell."""
EXPLOSION_FRAMES = 7
BORDER_CELL = Rect(0, 672, WIDTH, HEIGHT)
"""The hex on the Hex sheet that fills the gaps at the edges of the original screen's view."""
FIRST_STACK, STACK_CELLS = 53, (58, 58, 56, 59, 57, 56, 59, 56, 59, 56)
"""Version 0.8037 numbers ten stack icons from 53. The sheet has four, which stand for them like this."""


def tile_cell(tile: int) -> Rect:
    """Where a tile is on the Hex sheet."""
    row, column = divmod(tile - FIRST_JOINED, 8) if tile >= FIRST_JOINED else (57 + tile // 5, tile % 5)
    return Rect(WIDTH * column, HEIGHT * row, WIDTH, HEIGHT)


def overlay_cell(index: int) -> Rect:
    """Where a grid, slot or selection ring is on the Hex sheet."""
    return Rect(WIDTH * index, 816, WIDTH, HEIGHT)


def brush_cell(radius: int) -> Rect:
    """Where the picture of one of the editor's four brush sizes is on the Hex sheet."""
    return BORDER_CELL.moved(WIDTH * (1 + radius), 0)


def explosion_cell(frame: int) -> Rect:
    """Where a frame of the explosion is on the Hex sheet."""
    return Rect(0, 828 + 24 * frame, 32, 24)


def small_tile_cell(terrain: int, size: int) -> Rect:
    """Where a terrain is on the Hex sheet as one pixel, or as two by two."""
    x, y = (70, 673) if size == 1 else (84, 672)
    return Rect(x + size * (terrain % 5), y + size * (terrain // 5), size, size)


def icon_cell(icon: int) -> Rect:
    """Where an icon is on the Unit sheet."""
    return Rect(WIDTH * (icon % 7), HEIGHT * (icon // 7), WIDTH, HEIGHT)


def shared_cell(index: int) -> Rect:
    """Where the icon for one of SHARED is on the Misc sheet."""
    return Rect(WIDTH * index, 0, WIDTH, HEIGHT)


def buttons_cell(overview: bool) -> Rect:
    """Where the game's or the overview's buttons are on the Misc sheet: eight by two, of 13 x 13."""
    return Rect(0, 38 if overview else 12, 104, 26)


def button_frame_cell(pressed: bool) -> Rect:
    """Where the frame of a raised or a pressed button is on the Misc sheet."""
    return Rect(BUTTON * pressed, 64, BUTTON, BUTTON)
