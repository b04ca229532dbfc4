"""Hex.Iff: the base terrain, the joining tiles, the overlays and the explosion.

Light comes from the upper left. Open ground is nearly flat, so that what stands on it is seen first.
"""

import numpy as np

from chipset.arrays import Pens
from port.games.powerbattle.rules.tiles import FIRST_JOINED
from port.games.powerbattle.screens import colours, sheets
from port.toolkits import paint
from scripts.art.powerbattle import joining
from scripts.art.powerbattle.joining import ALL_SIDES
from scripts.art.powerbattle.shapes import ACROSS, CITIES, COLUMNS, DOWN, RIM, ROWS, SHAPE
from scripts.art.sheets import read_sheet

_GROUND = read_sheet("powerbattle_ground.txt")
_NORTH_TO_SOUTH = 0b001001
_SMALL_MAP_PENS = {
    2: colours.DEEP,
    4: colours.SEA,
    6: colours.SHALLOW,
    **dict.fromkeys((11, 12, 13, 19, 20, 21), colours.GREY),
    **dict.fromkeys(range(15, 19), colours.BLACK),
    **dict.fromkeys((28, 29, 47, 48, 49), colours.LIGHT_GREY),
    42: colours.FOREST,
    **dict.fromkeys((45, 46), colours.DARK_GREY),
}
"""For the terrains that the small maps do not show in their tile's commonest pen."""
_BLAST = (
    (1.5, 2.5, (colours.WHITE, colours.WHITE, colours.SAND)),
    (3.5, 4, (colours.WHITE, colours.SAND, colours.RED)),
    (5.5, 5, (colours.SAND, colours.SAND, colours.RED)),
    (6.5, 5, (colours.SAND, colours.RED, colours.DARK_GREY)),
    (7, 4.6, (colours.RED, colours.DARK_GREY, colours.NAVY)),
    (7.5, 3.6, (colours.GREY, colours.DARK_GREY, colours.NAVY)),
    (8, 2.2, (colours.LIGHT_GREY, colours.GREY, colours.DARK_GREY)),
)
"""For each frame of the explosion: how far its billows have spread, their radius, and their pens."""
_BILLOWS = (
    (280, 0.9, 1),
    (215, 1, 0.75),
    (340, 1.1, 0.7),
    (250, 0.2, 1),
    (160, 1, 0.9),
    (30, 0.8, 1),
    (105, 0.9, 0.7),
)
"""From back to front: each one's bearing in degrees, and its share of that spread and radius."""


def _flat(pen: int) -> Pens:
    return np.full(SHAPE, pen, np.uint8)


def _ground(name: str, below: Pens | None = None) -> Pens:
    """A picture of the ground sheet, on grass or on another tile."""
    picture = _GROUND[name]
    return np.where(picture > 0, picture, colours.GRASS if below is None else below).astype(np.uint8)


def _city(buildings: Pens) -> Pens:
    """Unlit buildings on a paved plot."""
    plot = np.where(RIM, np.where(ACROSS + 2 * DOWN < 0, colours.GREY, colours.NAVY), colours.SLATE)
    inks = np.array([0, colours.DARK_GREY, colours.BLACK, colours.GREY])
    return np.where(buildings > 0, inks[buildings], plot).astype(np.uint8)


def _bridge(way: int) -> Pens:
    pens, sides = _flat(colours.SHALLOW), _NORTH_TO_SOUTH << way
    pens[paint.shifted(joining.track(sides, 2.1), 1, 1)] = colours.DEEP
    pens[joining.track(sides, 2.1)] = colours.DARK_GREY
    pens[joining.track(sides, 1.1)] = colours.LIGHT_GREY
    return pens


def _base_tiles() -> list[Pens]:
    """The tiles of the terrain table's rows, in order."""
    return [
        _flat(colours.BLACK),
        _flat(colours.DEEP),
        joining.deep_water(0),
        _flat(colours.SEA),
        joining.medium_water(0),
        _flat(colours.SHALLOW),
        joining.coast(0),
        _ground("shoal", _flat(colours.SHALLOW)),
        *map(_ground, ("bog", "marsh")),
        np.where(np.abs(DOWN + COLUMNS % 2) > 3, _bridge(0), colours.SHALLOW).astype(np.uint8),
        *map(_bridge, range(3)),
        _ground("apron"),
        *map(_city, CITIES),
        _ground("fortress"),
        joining.road(ALL_SIDES),
        joining.road(0),
        _ground("craters", joining.road(_NORTH_TO_SOUTH)),
        *map(_ground, ("gravel", "tufts0", "snow", "thaw", "frost")),
        joining.peak(ALL_SIDES),
        joining.peak(0),
        *(_ground(f"{kind}{number}") for kind in ("tufts", "dry") for number in range(4)),
        _ground("craters", _ground("field")),
        *map(_ground, ("field", "craters")),
        joining.woods(ALL_SIDES),
        joining.woods(0),
        joining.woods(ALL_SIDES, "palm"),
        joining.woods(ALL_SIDES, "fir"),
        joining.mountain(ALL_SIDES),
        joining.mountain(0),
        *map(joining.glacier, range(3)),
        *map(_ground, ("dunes", "scrub", "rough", "stony", "meadow")),
    ]


def _explosion(frame: int) -> Pens:
    """A flash, then billows of fire that cool into smoke, rise and shrink. Sparks fly out ahead of them."""
    shape = 24, 32
    pens, (rows, columns) = np.zeros(shape, np.uint8), np.indices(shape)
    spread, size, ramp = _BLAST[frame]
    for degrees, distance, bulk in _BILLOWS:
        across, down = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        x, y = 15.5 + spread * distance * across, 11.5 + 0.75 * spread * distance * down - max(frame - 3, 0)
        if frame < 2:
            reach = 7 + 4 * frame
            pens[paint.stroke(shape, 1, x, y, 15.5 + reach * across, 11.5 + reach * down)] = colours.SAND
        elif frame < 5:
            spark = paint.ellipse(shape, 15.5 + (9 + 1.5 * frame) * across, 11.5 + 10 * down, 0.9)
            pens[spark] = colours.SAND if frame < 4 else colours.RED
        radius = size * bulk
        billow = paint.ellipse(shape, x, y, radius)
        from_light = np.hypot(columns - x + 0.35 * radius, rows - y + 0.35 * radius) / radius
        pens[billow] = np.array(ramp)[np.digitize(from_light, (0.55, 1.05))][billow]
    if frame < 4:
        pens[paint.ellipse(shape, 15.5, 11.5, (3, 4.2, 3.6, 2.4)[frame])] = (
            colours.WHITE if frame < 3 else colours.SAND
        )
    return pens


def paint_hex_sheet() -> Pens:
    sheet = np.zeros((1020, 320), np.uint8)
    base = _base_tiles()
    assert len(base) == FIRST_JOINED
    for number, tile in enumerate([*base, *(group(mask) for group in joining.GROUPS for mask in range(64))]):
        sheet[sheets.tile_cell(number).slices] = tile * sheets.HEXAGON
    for number, tile in enumerate(base):
        pen = _SMALL_MAP_PENS.get(number, np.bincount(tile[sheets.HEXAGON]).argmax())
        for size in (1, 2):
            sheet[sheets.small_tile_cell(number, size).slices] = pen
    half_rim = RIM & ((ACROSS < -3) | (ROWS == 0))
    overlays = (
        (half_rim & (ROWS + COLUMNS & 1 == 0)) * colours.BLACK,
        half_rim * colours.BLACK,
        sheets.HEXAGON * colours.BLACK,
        RIM * colours.WHITE,
    )
    for index, overlay in enumerate(
        [*overlays, sheets.HEXAGON * np.where(RIM, colours.SHALLOW, colours.NAVY)]
    ):
        sheet[sheets.overlay_cell(index).slices] = overlay
    bevel = np.where(ACROSS + 2 * DOWN < 0, colours.GREY, colours.BLACK)
    plate = np.where((ROWS + COLUMNS) % 2, colours.SLATE, colours.NAVY)
    sheet[sheets.BORDER_CELL.slices] = np.where(RIM, bevel, plate) * sheets.HEXAGON
    for radius in range(4):
        brush = np.where(np.hypot(ACROSS, DOWN) < 1.4 * (radius + 1), colours.WHITE, colours.BLACK)
        sheet[sheets.brush_cell(radius).slices] = brush * sheets.HEXAGON
    sheet[672:674, 98:100] = colours.WHITE
    for frame in range(sheets.EXPLOSION_FRAMES):
        sheet[sheets.explosion_cell(frame).slices] = _explosion(frame)
    return sheet
