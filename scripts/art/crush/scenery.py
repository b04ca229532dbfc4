"""The tile sets and the sounds."""

from collections.abc import Iterator

import numpy as np

from port.games.crush.screens import pens as p
from port.games.crush.screens.tile_sheet import CLEAR, COLUMNS, ROWS, TILE_SETS, Row, cell
from scripts.art.crush import sounds
from scripts.art.paint import ilbm


def build() -> Iterator[tuple[str, bytes]]:
    sheet = np.full((ROWS * p.TILE_HEIGHT, COLUMNS * p.TILE_WIDTH), CLEAR, np.uint8)
    for row, pen in (
        (0, 2),
        (1, 3),
        (2, 6),
        (6, 4),
        (7, 7),
        (8, 13),
        *((Row.GOALS + n, 14) for n in range(4)),
    ):
        for column in range(COLUMNS):
            cell(sheet, row, column)[:] = p.SET_DARK
            cell(sheet, row, column)[2:, 2:] = pen
    sheet[Row.VOID * p.TILE_HEIGHT :] = p.BLACK
    for name in TILE_SETS:
        yield f"crush/{name}.iff", ilbm(sheet, [0, 0x222, 0x444, 0x666, 0xE50, *[0] * 11], CLEAR)
    yield from sounds.build()
