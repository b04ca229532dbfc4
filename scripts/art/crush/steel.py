"""The foundry: riveted plates, grating and striped girders, over lava."""

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.screens.pens import (
    BLACK,
    BROWN,
    FLASH,
    SET_ACCENT,
    SET_DARK,
    SET_LIGHT,
    SET_MID,
    STEEL,
    TAN,
    WHITE,
)
from port.games.crush.screens.tile_sheet import CLEAR
from port.toolkits.paint import box, ellipse, grown, noise, shifted, stamp, stroke, threshold
from scripts.art.crush import tiles as t
from scripts.art.crush.tiles import TILE, bevel, blank, inset, rivet

_METAL = WHITE, STEEL, SET_LIGHT


def _floor(variant: int) -> Pens:
    pens = blank(SET_DARK)
    plate = t.rounded(box(TILE, 1, 1, 34, 28), 2)
    pens[plate] = SET_MID
    pens[plate & ~shifted(plate, 1, 2)] = BROWN
    if variant in (1, 3, 5):
        rust = noise(TILE, variant, 7) + np.hypot(*t.from_centre()) / 12
        pens[inset(plate, 1) & (rust > 1.9 - variant / 10 + 0.5 * threshold(TILE))] = BROWN
    if variant == 4:
        for y, x in np.ndindex(3, 4):
            lean = 1 if (x + y) % 2 else -1
            pens[stroke(TILE, 2, 9 + 6 * x - lean, 8 + 6 * y, 9 + 6 * x + lean, 10 + 6 * y)] = BROWN
    elif variant == 5:
        for x, y, length in ((11, 17, 8), (14, 20, 10), (20, 20, 6)):
            scratch = stroke(TILE, 1, x, y, x + length, y - length)
            pens[scratch], pens[shifted(scratch, 1, 0)] = SET_DARK, BROWN
    elif variant == 6:
        for x in range(10, 26, 4):
            pens[9:21, x : x + 2], pens[10:22, x + 2] = SET_DARK, BROWN
    elif variant == 7:
        pens[ellipse(TILE, 17.5, 14.5, 9.5)] = SET_DARK
        bevel(pens, ellipse(TILE, 17.5, 14.5, 7.5), (BROWN, SET_MID, SET_MID))
        pens[14:16, 14:22] = SET_DARK
    for y, x in np.ndindex(2, 2):
        rivet(pens, 4 + 25 * x, 4 + 19 * y, SET_LIGHT, SET_DARK)
    return pens


def _grating(variant: int) -> Pens:
    y, x = np.indices(TILE)
    holes = ((x - 1) % 6 < 4) & ((y - 1) % 6 < 4)
    pens = blank(SET_MID)
    pens[holes] = SET_DARK
    pens[holes & ~shifted(holes, 1, 1)] = BLACK
    if variant == 7:
        patch = box(TILE, 11, 5, 30, 18)
        pens[shifted(patch, 1, 1)] = BLACK
        bevel(pens, patch, (BROWN, SET_MID, SET_MID))
        for left in (14, 26):
            rivet(pens, left, 11, SET_LIGHT, SET_DARK)
    pens[~box(TILE, 1, 1, 34, 28)] = BROWN
    return pens


def _grating_frame(mask: Mask) -> Pens:
    pens = blank(shape=mask.shape)
    pens[mask] = SET_DARK
    pens[inset(mask, 1)] = SET_LIGHT
    pens[inset(mask, 3)] = CLEAR
    return pens


def _stripes(variant: int) -> Pens:
    y, x = np.indices(TILE)
    pens = np.where((5 * x + 6 * y) // 30 % 2, SET_ACCENT, SET_DARK).astype(np.uint8)
    pens[(pens == SET_ACCENT) & (noise(TILE, 20 + variant, 5) > 0.9 - variant / 12)] = SET_LIGHT
    return pens


def _girder(mask: Mask) -> Pens:
    pens = blank(BLACK, mask.shape)
    y, x = np.indices(mask.shape)
    bevel(pens, t.rounded(inset(mask, 1), 3), (SET_LIGHT, SET_LIGHT, SET_MID))
    top = t.rounded(inset(mask, 2) & shifted(inset(mask, 2), -2, 0) & shifted(inset(mask, 2), 0, -2), 3)
    pens[top] = STEEL
    pens[top & ~(shifted(top, 2, 0) & shifted(top, 0, 2))] = WHITE
    channel = shifted(inset(mask, 11), -1, -1)
    flange = top & (pens == STEEL) & ~grown(channel)
    seam = (x % 36 == 35) | np.isin(y % 30, (28, 29))
    pens[seam & flange] = SET_LIGHT
    for row, column in np.ndindex(9, 9):
        left, up = 36 * (column // 3) + (5, 16, 27)[column % 3], 30 * (row // 3) + (5, 13, 21)[row % 3]
        if flange[up : up + 3, left : left + 3].all():
            rivet(pens, left, up, WHITE, SET_MID)
    pens[channel] = CLEAR
    pens[channel & ~shifted(channel, 2, 2)] = BLACK
    return pens


def _lip(mask: Mask) -> Pens:
    pens = blank(SET_LIGHT, mask.shape)
    pit = t.rounded(inset(mask, 3), 3)
    pens[pit] = BLACK
    pens[inset(pit, 2)] = SET_DARK
    pens[inset(pit, 2) & shifted(pit, 4, 6)] = CLEAR
    return pens


def _lava() -> Pens:
    """Rafts of crust, with the melt welling up between them."""
    bend_x, bend_y = 2.5 * t.tiling_noise(1, 14, 12), 2.5 * t.tiling_noise(2, 14, 12)
    reaches = [
        np.hypot(dx + bend_x, dy + bend_y) for dx, dy in (t.offsets(*at) for at in t.scattered(3, 11, 10))
    ]
    first, second = np.sort(reaches, axis=0)[:2]
    shore = second - first - (3.2 + 3.6 * t.tiling_noise(4, 3, 3)).clip(0.2)
    pens, crust = blank(SET_ACCENT, t.VOID_SHAPE), shore > 2.2
    pens[shore < -3.4] = TAN
    pens[shore > 0] = FLASH
    pens[crust] = SET_DARK
    pens[(shore > 5) & (t.tiling_noise(5, 50, 44) > 0.25)] = SET_MID
    pens[crust & ~np.roll(crust, (-2, -2), (0, 1))] = BLACK
    return pens


def _skull() -> Pens:
    pens = t.pit()
    stamp(pens, 6, 2, t.mirrored(t.DRAWINGS["skull"]), (BLACK, WHITE, STEEL, FLASH))
    return pens


TILE_SET = t.TileSet(
    colours=(0x211, 0x433, 0x656, 0xE60),
    metal=_METAL,
    unlit=SET_LIGHT,
    floor=_floor,
    plate=_grating,
    wall=_stripes,
    plate_edge=_grating_frame,
    wall_edge=_girder,
    lip=_lip,
    void=_lava,
    trap=_skull,
    goal_radius=lambda x, y: np.maximum(np.maximum(x, y), (x + y) * 0.707),
)
