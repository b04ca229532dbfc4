"""Lays each tile set out on its sheet, and builds the sounds with them."""

from collections.abc import Callable, Iterator

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.screens import pens as p
from port.games.crush.screens.scenery import cycled_colours
from port.games.crush.screens.tile_sheet import CLEAR, COLUMNS, FACINGS, FORMS, ROWS, SheetRow, cell
from scripts.art.crush import fittings, glacier, hive, sounds, station, steel, temple
from scripts.art.crush.tiles import TileSet, blank
from scripts.art.files import ilbm

_TILE_SETS = {
    "steel": steel.TILE_SET,
    "station": station.TILE_SET,
    "temple": temple.TILE_SET,
    "glacier": glacier.TILE_SET,
    "hive": hive.TILE_SET,
}


def _edges(paint: Callable[[Mask], Pens]) -> list[Pens]:
    """Each form is painted with its neighbours, and then cut out."""
    masks = (np.array([[each == "#" for each in row] for row in form]) for form in FORMS)
    return [cell(paint(mask.repeat(p.TILE_HEIGHT, 0).repeat(p.TILE_WIDTH, 1)), 1, 1) for mask in masks]


def _paint_sheet(style: TileSet) -> Pens:
    states = [(facing, fresh) for fresh in (True, False) for facing in range(len(FACINGS))]
    rows = {
        SheetRow.FLOORS: [style.floor(variant) for variant in range(COLUMNS)],
        SheetRow.PLATES: [style.plate(variant) for variant in range(COLUMNS)],
        SheetRow.WALLS: [style.wall(variant) for variant in range(COLUMNS)],
        SheetRow.PLATE_EDGES: _edges(style.plate_edge),
        SheetRow.WALL_EDGES: _edges(style.wall_edge),
        SheetRow.LIPS: _edges(style.lip),
        SheetRow.BINS: [fittings.ball_bin(style, *state) for state in states],
        SheetRow.PADS: [fittings.pad(*state) for state in states],
        SheetRow.FITTINGS: [fittings.warp_node(style), style.trap()],
        SheetRow.GOALS: [fittings.goal(style, live) for live in (False, True)],
        SheetRow.VOID: [style.void()],
    }
    sheet = blank(shape=(ROWS * p.TILE_HEIGHT, COLUMNS * p.TILE_WIDTH))
    for row, pictures in rows.items():
        strip = np.hstack(pictures)
        sheet[row * p.TILE_HEIGHT :][: strip.shape[0], : strip.shape[1]] = strip
    return sheet


def build() -> Iterator[tuple[str, bytes]]:
    for name, style in _TILE_SETS.items():
        colours = p.FIXED | cycled_colours(2) | dict(enumerate(style.colours, p.SET_DARK))
        palette = [colours.get(pen, 0xF0F) for pen in range(16)]
        yield f"crush/{name}.iff", ilbm(_paint_sheet(style), palette, CLEAR)
    yield from sounds.build()
