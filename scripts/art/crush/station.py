"""The space station: teal deck plates and rounded bulkheads, among the stars."""

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.screens.pens import (
    BLACK,
    FLASH,
    GREEN,
    SET_ACCENT,
    SET_DARK,
    SET_LIGHT,
    SET_MID,
    STEEL,
    TAN,
    WHITE,
)
from port.games.crush.screens.tile_sheet import CLEAR
from port.toolkits.paint import box, dithered, ellipse, grown, polygon, shifted, stroke
from scripts.art.crush import tiles as t
from scripts.art.crush.tiles import TILE, bevel, blank, inset

_HULL = WHITE, STEEL, SET_LIGHT


def _deck(variant: int) -> Pens:
    pens = blank(SET_DARK)
    x, y = np.abs(t.from_centre())
    plate = (x < 17) & (y < 14) & (x + y < 28)
    pens[plate] = SET_MID
    pens[plate & ~shifted(plate, 1, 2)] = SET_LIGHT
    if variant == 2:
        pens[22:24, 23:31][:, [0, 1, 3, 4, 6, 7]] = SET_DARK
    elif variant == 3:
        pens[stroke(TILE, 2, 2, 20, 9, 20, 15, 26, 15, 28)] = SET_DARK
    elif variant == 4:
        pens[stroke(TILE, 2, 24, 3, 24, 7, 28, 11, 34, 11)] = SET_DARK
        pens[5:7, 28:30] = SET_LIGHT
    elif variant == 5:
        pens[(x < 9) & (y < 6) & (x % 3 > 1)] = SET_DARK
    elif variant == 6:
        bevel(pens, t.rounded((x < 10) & (y < 8), 3), (SET_DARK, SET_MID, SET_LIGHT))
        pens[12:18, 22:24] = SET_DARK
    elif variant == 7:
        radius, angle = np.hypot(x, y), np.arctan2(*t.from_centre())
        pens[radius < 9] = SET_DARK
        pens[(radius < 7.5) & (np.sin(5 * angle + radius / 3) > 0)] = SET_MID
        pens[radius < 2] = SET_LIGHT
    return pens


def _walkway(variant: int) -> Pens:
    y, x = np.indices(TILE)
    pens = blank(SET_DARK)
    face = box(TILE, 2, 2, 33, 27)
    pens[face & (x % 6 // 2 == 1) & (y % 6 // 2 == 1)] = SET_MID
    pens[~box(TILE, 1, 1, 34, 28)] = SET_MID
    if variant >= 6:
        pens[14:16, 14:22][:, [0, 1, 6, 7]] = SET_LIGHT
    return pens


def _guide_lights(mask: Mask) -> Pens:
    pens = blank(SET_DARK, mask.shape)
    x, y = np.tile(np.abs(t.from_centre()), (3, 3))
    lane = t.rounded(inset(mask, 1), 4)
    pens[lane] = SET_LIGHT
    pens[lane & ((x < 2) | (y < 2))] = SET_ACCENT
    pens[~grown(~lane, 2)] = CLEAR
    return pens


def _machinery(variant: int) -> Pens:
    """What shows between a bulkhead's two rails."""
    pens, (rows, columns) = blank(SET_DARK), np.indices(TILE)
    x, y = np.abs(t.from_centre())
    pens[(rows + columns) % 6 < 4] = SET_LIGHT
    pens[(rows + columns) % 6 < 2] = STEEL
    if variant in (2, 3):
        pens[np.hypot(x, y) < 5.4] = BLACK
        pens[np.hypot(x, y) < 3.8] = SET_ACCENT
        pens[13:15, 16:18] = WHITE
    elif variant > 3:
        pens[(x < 6) & (y < 4)] = BLACK
        for index, pen in enumerate(np.roll((GREEN, TAN, SET_ACCENT), variant)):
            pens[13:17, 14 + 3 * index : 16 + 3 * index] = pen
    return pens


def _bulkhead(mask: Mask) -> Pens:
    pens = blank(BLACK, mask.shape)
    x, y = np.tile(np.abs(t.from_centre()), (3, 3))
    hull = t.rounded(inset(mask, 2) | inset(mask, 1) & shifted(mask, 0, 2) & shifted(mask, 0, -2), 7)
    trench = t.rounded(inset(mask, 11), 3)
    pens[hull] = SET_LIGHT
    crown = hull & shifted(hull, -2, 0) & shifted(hull, 0, -2)
    pens[crown] = STEEL
    pens[crown & ~(shifted(hull, 2, 0) & shifted(hull, 0, 2))] = WHITE
    pens[crown & ((x > 17) | (y > 14)) & inset(crown, 2)] = SET_LIGHT
    pens[shifted(trench, 1, 2)] = WHITE
    pens[trench] = CLEAR
    pens[trench & ~shifted(trench, 1, 2)] = SET_DARK
    return pens


def _lip(mask: Mask) -> Pens:
    pens = blank(SET_DARK, mask.shape)
    y, x = np.indices(mask.shape)
    pens[inset(mask, 1)] = SET_ACCENT
    pens[inset(mask, 1) & ((x + y) % 6 < 3)] = BLACK
    gap = t.rounded(inset(mask, 5), 3)
    pens[gap] = SET_LIGHT
    pens[inset(gap, 2)] = CLEAR
    return pens


def _space() -> Pens:
    cloud = 0.05 + 0.75 * t.tiling_noise(11, 2, 2) + 0.3 * t.tiling_noise(12, 9, 8)
    pens = dithered(cloud.clip(0, 0.8)[::2, ::2], (BLACK, SET_DARK)).repeat(2, 0).repeat(2, 1)
    for index, (x, y) in enumerate(t.scattered(13, 17, 14)):
        dx, dy = t.offsets(x, y)
        tint = (SET_LIGHT, STEEL, WHITE, SET_LIGHT, STEEL, TAN, SET_MID)[index % 7]
        pens[(dx == 0) & (dy >= 0) & (dy < 2)] = tint
        if index % 11 == 0:
            reach = np.abs(dx) + np.abs(dy)
            pens[(dx * dy == 0) & (reach < 4 + index % 3)] = SET_LIGHT
            pens[reach <= 2] = SET_ACCENT if index % 2 else STEEL
            pens[reach <= 1] = WHITE
    return pens


def _mine() -> Pens:
    """A spiked drone in a pit, with one red eye."""
    pens, (x, y) = t.pit(), t.from_centre()
    for angle in np.arange(8) * np.pi / 4:
        tip, left, right = (
            (17.5 + reach * np.cos(angle + turn) * stretch, 14.5 + reach * np.sin(angle + turn))
            for reach, turn, stretch in ((13.6, 0, 1.12), (7, -0.36, 1), (7, 0.36, 1))
        )
        pens[polygon(TILE, *(round(each) for each in (*tip, *left, *right)))] = WHITE
    t.outlined(pens, np.hypot(x, y) < 8.6, _HULL)
    pens[np.hypot(x, y) < 5.6] = BLACK
    pens[np.hypot(x, y) < 4.4] = FLASH
    pens[ellipse(TILE, 17.5, 14.5, 1, 3)] = BLACK
    return pens


TILE_SET = t.TileSet(
    colours=(0x023, 0x144, 0x266, 0x6DC),
    metal=_HULL,
    unlit=SET_LIGHT,
    floor=_deck,
    plate=_walkway,
    wall=_machinery,
    plate_edge=_guide_lights,
    wall_edge=_bulkhead,
    lip=_lip,
    void=_space,
    trap=_mine,
    goal_radius=np.hypot,
)
