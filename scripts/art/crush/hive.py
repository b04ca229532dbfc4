"""The hive: plates of chitin, living membrane and walls of amber comb, over pools of acid."""

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.screens.pens import (
    BLACK,
    BROWN,
    FLASH,
    GREEN,
    SET_ACCENT,
    SET_DARK,
    SET_LIGHT,
    SET_MID,
    TAN,
    WHITE,
)
from port.games.crush.screens.tile_sheet import CLEAR
from port.toolkits.paint import Field, box, ellipse, grown, shifted, stroke
from scripts.art.crush import tiles as t
from scripts.art.crush.tiles import TILE, bevel, blank, inset

_WAX = TAN, SET_ACCENT, BROWN
_VEINS = {3: (4, 9, 11, 12, 14, 19, 21, 21), 5: (31, 7, 24, 10, 22, 17, 15, 19), 6: (9, 24, 14, 18, 23, 17)}


def _scute(variant: int) -> Pens:
    pens, (x, y) = blank(SET_DARK), t.from_centre()
    plate = (abs(x) / 17) ** 4 + (abs(y) / 14) ** 4 < 1
    pens[plate] = SET_MID
    pens[plate & ~shifted(plate, 1, 2) & (x + y < -6)] = SET_LIGHT
    if variant in (1, 2):
        for reach in (11, 16):
            pens[(abs(np.hypot(x, y + 10 * (3 - 2 * variant)) - reach) < 0.6) & (abs(x) < 7)] = SET_DARK
    if variant in _VEINS:
        pens[stroke(TILE, 1, *_VEINS[variant])] = SET_DARK
    if variant in (4, 7):
        for across, down, size in ((14, 17, 3.4), (22, 12, 2.4))[: variant // 3]:
            bevel(pens, ellipse(TILE, across, down, size), (SET_DARK, SET_DARK, SET_LIGHT), 1)
    return pens


def _membrane(variant: int) -> Pens:
    pens, (y, x) = blank(SET_MID), np.indices(TILE)
    ribs = (y + np.round(1.5 * np.cos(x * np.pi / 18))) % 6
    pens[ribs < 2] = BROWN
    pens[~box(TILE, 1, 1, 34, 28)] = SET_DARK
    if variant > 5:
        t.outlined(pens, ellipse(TILE, 4 * variant - 8, 15, 2.6), (SET_LIGHT, BROWN, BROWN), 1)
    return pens


def _sinew(mask: Mask) -> Pens:
    pens, (y, x) = blank(SET_DARK, mask.shape), np.indices(mask.shape)
    patch = t.rounded(inset(mask, 1), 6)
    pens[patch] = np.where((x + y) % 6 < 4, SET_LIGHT, SET_MID)[patch]
    pens[~grown(~patch, 3)] = CLEAR
    return pens


def _cells() -> tuple[Field, Field]:
    """For each pixel of a comb that repeats with the tile: its depth in its cell, and which that is."""
    y, x = np.indices(TILE)
    centres = [(9 * column, 15 * row + 7.5 * (column % 2)) for column in range(-1, 6) for row in range(-1, 3)]
    reaches = np.array([np.hypot((x - across) * 1.44, y - down) for across, down in centres])
    first, second = np.sort(reaches, axis=0)[:2]
    return second - first, reaches.argmin(axis=0)


def _comb(variant: int) -> Pens:
    depth, cell = _cells()
    pens, hollow = blank(SET_ACCENT), depth > 2.6
    pens[hollow] = BROWN
    pens[hollow & ~np.roll(hollow, (2, 1), (0, 1))] = SET_DARK
    capped = hollow & (cell == (13, 14, 9, 17, 13, 14, 9, 17)[variant]) & (variant > 1)
    pens[capped] = GREEN if variant > 5 else TAN
    pens[capped & ~shifted(capped, 1, 2)] = WHITE
    return pens


def _carapace(mask: Mask) -> Pens:
    """A rim of jointed shell, which holds the comb."""
    pens, (y, x) = blank(BLACK, mask.shape), np.indices(mask.shape)
    shell = t.rounded(inset(mask, 1), 7)
    bevel(pens, shell, (TAN, SET_LIGHT, SET_MID))
    comb = t.rounded(shifted(inset(mask, 7), -1, -1), 4)
    upright = shell & ~(shifted(shell, 9, 0) & shifted(shell, -9, 0))
    pens[shell & np.where(upright, y % 10 < 2, x % 9 == 4)] = SET_MID
    pens[grown(comb)] = SET_DARK
    pens[comb] = CLEAR
    return pens


def _brim(mask: Mask) -> Pens:
    pens = blank(SET_MID, mask.shape)
    pool = t.rounded(inset(mask, 2), 7)
    pens[pool] = BLACK
    pens[pool & shifted(pool, 3, 5)] = CLEAR
    return pens


def _acid() -> Pens:
    pens, scum = blank(GREEN, t.VOID_SHAPE), t.tiling_noise(41, 12, 12)
    pens[scum > 0.25] = BROWN
    pens[scum > 0.45] = SET_DARK
    for index, (x, y) in enumerate(t.scattered(42, 10, 9)):
        dx, dy = t.offsets(x, y)
        bubble = np.hypot(dx, dy) < 2.4 + index % 3
        pens[bubble] = SET_DARK
        pens[np.hypot(dx, dy) < 1.4 + index % 3] = GREEN
        pens[np.hypot(dx + 1, dy + 1) < 1.1] = WHITE
    return pens


def _maw() -> Pens:
    """A round mouth in a pit, with a ring of teeth and a red throat."""
    pens, (x, y) = t.pit(), t.from_centre()
    radius, turn = np.hypot(x / 1.2, y), np.arctan2(y, x / 1.2) % (np.pi / 5) - np.pi / 10
    bevel(pens, radius < 13, (TAN, SET_LIGHT, SET_MID), 1)
    pens[radius < 10.5] = BLACK
    pens[radius < 4] = FLASH
    pens[(radius < 10.5) & (radius > 4.6 + 20 * abs(turn))] = WHITE
    return pens


TILE_SET = t.TileSet(
    colours=(0x212, 0x424, 0x858, 0xDA3),
    metal=_WAX,
    unlit=SET_LIGHT,
    floor=_scute,
    plate=_membrane,
    wall=_comb,
    plate_edge=_sinew,
    wall_edge=_carapace,
    lip=_brim,
    void=_acid,
    trap=_maw,
    goal_radius=lambda x, y: np.maximum(x, 0.866 * y + x / 2),
)
