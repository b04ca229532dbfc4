"""The art of Steel Fortress."""

from collections.abc import Iterator

import numpy as np

from port.games.steel_fortress.screens.pens import PALETTE, SYMBOL_CELLS
from scripts.art.files import ilbm
from scripts.art.sheets import read_sheet
from scripts.art.steel_fortress import map_picture, pieces, regions, title_pictures


def build_map() -> Iterator[tuple[str, bytes]]:
    symbols = np.zeros((6, 48), np.uint8)
    for name, pens in read_sheet("map_symbols.txt").items():
        symbols[SYMBOL_CELLS[name].slices] = pens
    yield "steel-fortress/symbols.iff", ilbm(symbols, (0x6B6, 0x001, 0xFFE, 0x667), transparent=0)
    shapes = regions.build_regions()
    yield (
        "steel-fortress/regions.iff",
        ilbm(shapes, [0x124, *(number * 0x39B & 0xFFF for number in range(1, 64))]),
    )
    yield "steel-fortress/map.iff", ilbm(map_picture.paint_map(shapes), PALETTE)
    rows = [f"{name},{x},{y}\n" for name, (x, y) in map_picture.BADGE_POSITIONS.items()]
    yield "steel-fortress/places.csv", "".join(["name,x,y\n", *rows]).encode()


def build_pieces() -> Iterator[tuple[str, bytes]]:
    yield "steel-fortress/pieces.iff", ilbm(pieces.paint_pieces(), PALETTE, transparent=0)


def build_pictures() -> Iterator[tuple[str, bytes]]:
    yield "steel-fortress/title.iff", ilbm(title_pictures.paint_title(), title_pictures.PALETTE)
    yield "steel-fortress/victory.iff", ilbm(title_pictures.paint_victory(), title_pictures.PALETTE)
    yield "steel-fortress/defeat.iff", ilbm(title_pictures.paint_defeat(), title_pictures.DEFEAT_PALETTE)
