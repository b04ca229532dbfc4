"""The tiles that join up: roads, mountains, forests, coasts and the sea's shelves.

Each is painted on a patch that holds its hex and the six around it, and then cut out. Whatever crosses an
edge depends only on the hexes that both tiles know of, so neighbouring tiles agree there.
"""

from collections.abc import Callable, Sequence

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.powerbattle.screens import colours, sheets
from port.toolkits import paint
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.paint import Field
from scripts.art.powerbattle.shapes import SHAPE
from scripts.art.sheets import read_sheet

ALL_SIDES = 63
_NEIGHBOURS = (0, -12), (11, -6), (11, 6), (0, 12), (-11, 6), (-11, -6)
_STRAIGHT = [ALL_SIDES ^ (1 << way | 1 << (way + 1) % 6) for way in range(6)]
"""The masks along a straight border."""
_MARGIN = 16
_PATCH = sheets.HEIGHT + 2 * _MARGIN, sheets.WIDTH + 2 * _MARGIN
_CELL = np.s_[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
_Y, _X = np.indices(_PATCH) - np.array([_MARGIN + 5.5, _MARGIN + 6.5])[:, None, None]
_RELIEF, _GROUND = read_sheet("powerbattle_relief.txt"), read_sheet("powerbattle_ground.txt")

_ROCK = colours.SLATE, colours.DARK_GREY, colours.GREY, colours.BROWN
_BARE = *_ROCK, colours.LIGHT_GREY, colours.DARK_GREY
_SNOWY = *_ROCK, colours.WHITE, colours.SKY
_GLACIER = colours.SEA, colours.SHALLOW, colours.SKY, colours.LIGHT_GREY, colours.WHITE, colours.SKY
_SUMMITS = "tall", "twin", "leaning", "broad"


def _linked(mask: int) -> list[tuple[int, int]]:
    """The offsets of the neighbours in a mask."""
    return [offset for way, offset in enumerate(_NEIGHBOURS) if mask >> way & 1]


def _hexes(offsets: Sequence[tuple[int, int]]) -> Mask:
    """The patch's pixels that belong to some of its hexes."""
    own, covered = np.pad(sheets.HEXAGON, _MARGIN), np.zeros(_PATCH, bool)
    for x, y in offsets:
        covered |= paint.shifted(own, x, y)
    return covered


def _nearest(offsets: Sequence[tuple[int, int]]) -> Field:
    """Each pixel's distance from the nearest of some hexes' centres."""
    return np.asarray(np.min([np.full(_PATCH, 99.0), *(np.hypot(_X - x, _Y - y) for x, y in offsets)], 0))


def _way(mask: int, width: float) -> Mask:
    """The patch's pixels along a way from the middle to each neighbour in `mask`."""
    near = np.hypot(_X, _Y) < width + 0.4
    for x, y in _linked(mask):
        along, aside = _X * x + _Y * y, np.abs(_X * y - _Y * x) / np.hypot(x, y)
        near |= (along > 0) & (aside < width)
    return np.asarray(near)


def _outside(mask: int, seed: int, reach: float, roughness: float) -> Mask:
    """The unlinked hexes, and their ragged fringe. It leaves the middle of the hex open."""
    unlinked = _linked(ALL_SIDES ^ mask)
    closeness = sum((np.exp(-_nearest([each]) / 2.4) for each in unlinked), np.full(_PATCH, 1e-9))
    turns = 2 * np.pi * np.array([_X / 11, _Y / 12 + _X / 22, _Y / 12 - _X / 22])
    in_every_tile = np.sin(turns[0] + turns[1] + seed) + np.sin(2 * turns[2] + 2 * seed)
    bulges = paint.noise(_PATCH, 64 * seed + mask, 4, octaves=2).clip(-0.3)
    if mask in _STRAIGHT:  # a cove and a headland, or a row of these tiles would draw a ruled line
        x, y = np.sum(unlinked, axis=0)
        bulges = 0.05 + 0.35 * bulges + 0.65 * np.sin(0.7 * (_X * y - _Y * x) / np.hypot(x, y) + mask)
    in_this_tile = bulges * ((_nearest(_linked(mask)) - 6) / 2.5).clip(0, 1)
    fringe = -2.4 * np.log(closeness) < reach + 0.55 * in_every_tile + roughness * in_this_tile
    return (paint.blurred(fringe & (np.hypot(_X, _Y) > 1.6), 1) > 0.5) | _hexes(unlinked)


def coast(mask: int) -> Pens:
    """Low water, with a channel to every linked hex. The land's bank and shadow are away from the light."""
    land = _outside(mask, 1, 7.5, 4.4)
    if mask not in _STRAIGHT:
        land &= ~_way(mask, 1.6) & (np.hypot(_X, 1.3 * _Y) > 3.6)
    pens = np.full(_PATCH, colours.SHALLOW, np.uint8)
    bank = paint.shifted(land, 0, 1)
    pens[paint.shifted(bank, 1, 1) | paint.grown(land)] = colours.SEA
    pens[bank] = colours.DARK_GREY
    pens[land] = colours.GRASS
    lit_edge = land & ~(paint.shifted(land, 1, 0) & bank)
    pens[paint.grown(lit_edge) & land & (paint.noise(_PATCH, mask, 7, octaves=1) > 0)] = colours.BROWN
    return pens[_CELL]


def _shelf(mask: int, seed: int, outer: int, inner: int) -> Pens:
    shallower = _outside(mask, seed, 7, 1.8)
    seam = paint.grown(shallower, 2) & ((_X + _Y) % 2 == 0)
    return np.where(shallower | seam, outer, inner).astype(np.uint8)[_CELL]


def medium_water(mask: int) -> Pens:
    return _shelf(mask, 2, colours.SHALLOW, colours.SEA)


def deep_water(mask: int) -> Pens:
    return _shelf(mask, 3, colours.SEA, colours.DEEP)


def _placed(picture: Pens, x: float, y: float) -> Pens:
    """A patch with only a picture on it, centred at an offset from the middle."""
    patch, (height, width) = Canvas.blank(*_PATCH[::-1]), picture.shape
    left, top = np.floor([_MARGIN + 7 + x - width / 2, _MARGIN + 6 + y - height / 2]).astype(int).tolist()
    patch.draw(left, top, picture, picture > 0)
    return patch.pens


def _range(mask: int, summit: str, inks: Sequence[int]) -> Pens:
    """A summit, in front of the flanks of the linked mountains to its north."""
    pens = np.full(_PATCH, colours.GRASS, np.uint8)
    for x, y in sorted([*_linked(mask), (0, 0)], key=lambda offset: offset[1]):
        paint.stamp(pens, 0, 0, _placed(_RELIEF["flanks"], x, y + 3), inks)
    pens[_outside(mask, 4, 8, 1)] = colours.GRASS
    paint.stamp(pens, 0, 0, _placed(_RELIEF[summit], 0, 0), inks)
    return pens[_CELL]


def mountain(mask: int) -> Pens:
    return _range(mask, _SUMMITS[mask % 5 % 4], _BARE)


def peak(mask: int) -> Pens:
    """A snowy summit among mountains."""
    return _range(ALL_SIDES, _SUMMITS[mask % 3], _SNOWY)


def glacier(summit: int) -> Pens:
    """A mountain that is ice to its foot."""
    return _range(ALL_SIDES, _SUMMITS[summit], _GLACIER)


_TREES = (-3, -1), (3, -2), (0, 4)
"""Where they stand in every hex, from its middle."""


def woods(mask: int, tree: str = "tree") -> Pens:
    """Every tree that stands wholly in this hex and those linked to it, over the forest's floor."""
    hexes = [(0, 0), *_linked(mask)]
    wooded, pens = _hexes(hexes), np.full(_PATCH, colours.GRASS, np.uint8)
    pens[~_outside(mask, 5, 9.5, 0)] = colours.FOREST
    for y, x in sorted((y + down, x + across) for x, y in hexes for across, down in _TREES):
        crown = _placed(_GROUND[tree], x, y)
        if np.count_nonzero(crown[~wooded]) <= 1:
            np.copyto(pens, crown, where=crown > 0)
    return pens[_CELL]


def track(mask: int, width: float) -> Mask:
    """A tile's pixels along a way from its middle to each neighbour in `mask`."""
    return _way(mask, width)[_CELL]


def road(mask: int) -> Pens:
    pens, way = np.full(SHAPE, colours.GRASS, np.uint8), track(mask, 1.1)
    pens[paint.shifted(way, 1, 0) | paint.shifted(way, 0, 1)] = colours.DARK_GREY
    pens[way] = colours.LIGHT_GREY
    return pens


GROUPS: tuple[Callable[[int], Pens], ...] = road, peak, woods, mountain, coast, medium_water, deep_water
"""The painter of each group's tile for a mask, in the sheet's order."""
