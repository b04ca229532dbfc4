"""The temple: mossy flagstones, brick paths and carved sandstone, in dark water."""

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
    STEEL,
    TAN,
    WHITE,
)
from port.games.crush.screens.tile_sheet import CLEAR
from port.toolkits.paint import box, ellipse, grown, noise, shifted, stamp, stroke
from scripts.art.crush import tiles as t
from scripts.art.crush.tiles import TILE, bevel, blank, inset

_SANDSTONE = TAN, SET_LIGHT, BROWN
_WHOLE = ((1, 1, 34, 28),)
_FLAGS = (
    _WHOLE,
    _WHOLE,
    _WHOLE,
    _WHOLE,
    ((1, 1, 20, 28), (22, 1, 34, 12), (22, 14, 34, 28)),
    _WHOLE,
    _WHOLE,
    ((1, 1, 18, 13), (20, 1, 34, 17), (1, 15, 18, 28), (20, 19, 34, 28)),
)
_CRACKS = {
    3: (27, 1, 25, 6, 28, 9, 27, 13),
    5: (1, 19, 7, 17, 11, 20, 17, 16, 19, 11),
    6: (12, 28, 14, 22, 20, 19),
}
_CARVINGS = "key", "steps", "face", "sun", "snake", "key", "bird", "bird"


def _tuft(pens: Pens, x: int, y: int) -> None:
    for dx, dy in ((-3, -2), (0, -4), (3, -3)):
        pens[stroke(TILE, 1, x, y, x + dx, y + dy)] = GREEN


def _flagstone(variant: int) -> Pens:
    pens, wear = blank(SET_DARK), noise(TILE, 40 + variant, 5, octaves=2)
    for edges in _FLAGS[variant]:
        slab = box(TILE, *edges)
        slab = t.rounded(slab & (inset(slab, 1) | (wear < 0.4)), 2 + variant % 3)
        pens[slab] = SET_MID
        pens[slab & ~shifted(slab, 1, 2) & (wear < 0.1)] = BROWN
    grain = noise(TILE, 50 + variant, 2.5, octaves=1) + 0.5 * noise(TILE, 60 + variant, 14, octaves=1)
    pens[(pens == SET_MID) & (grain > 1.2)] = BROWN
    pens[grain < (-1 if variant > 3 else -2)] = SET_DARK
    if variant in _CRACKS:
        pens[stroke(TILE, 1, *_CRACKS[variant])] = SET_DARK
    if variant == 6:
        _tuft(pens, 19, 19)
    return pens


def _bricks(variant: int) -> Pens:
    """A basket weave."""
    pens = blank(SET_DARK)
    for row, column in np.ndindex(2, 2):
        x, y = 18 * column, 15 * row
        lying, standing = ((0, 0, 16, 6), (0, 8, 16, 13)), ((0, 0, 7, 13), (9, 0, 16, 13))
        for index, (left, top, right, bottom) in enumerate(lying if row == column else standing):
            brick = box(TILE, x + left + 1, y + top + 1, x + right + 1, y + bottom + 1)
            pens[brick] = (
                SET_MID if variant > 3 and 4 * row + 2 * column + index == variant * 3 % 8 else BROWN
            )
    pens[(pens == SET_DARK) & box(TILE, 1, 1, 34, 28)] = SET_MID
    pens[~box(TILE, 1, 1, 34, 28)] = SET_DARK
    pens[(pens == BROWN) & (noise(TILE, 70 + variant, 2.5, octaves=1) > 0.85)] = SET_MID
    return pens


def _kerb(mask: Mask) -> Pens:
    pens = blank(SET_DARK, mask.shape)
    y, x = np.indices(mask.shape)
    pens[inset(mask, 1)] = BROWN
    pens[inset(mask, 1) & (x % 6 // 2 == 1) & (y % 6 // 2 == 1)] = SET_LIGHT
    pens[inset(mask, 5)] = SET_DARK
    pens[inset(mask, 7)] = CLEAR
    return pens


def _block(variant: int) -> Pens:
    pens = blank(BROWN)
    bevel(pens, t.rounded(box(TILE, 1, 1, 34, 28), 2), (TAN, SET_LIGHT, SET_LIGHT))
    grain = noise(TILE, 80 + variant, 2.5, octaves=1)
    pens[(pens == SET_LIGHT) & (grain > 0.85)] = TAN
    carving = np.pad(t.DRAWINGS[_CARVINGS[variant]].repeat(2, 0).repeat(2, 1) > 0, ((7, 9), (9, 9)))
    pens[shifted(carving, 1, 1)] = TAN
    pens[carving] = BROWN
    if variant in (4, 5, 7):
        moss = ellipse(TILE, *{4: (30, 23), 5: (5, 6), 7: (8, 22)}[variant], 9, 7) & (grain > -0.25)
        pens[shifted(moss, 1, 1)], pens[moss] = SET_MID, GREEN
    return pens


def _coping(mask: Mask) -> Pens:
    """The blocks' sides, which slope out to the ground."""
    pens = blank(BLACK, mask.shape)
    y, x = np.indices(mask.shape)
    foot = t.rounded(inset(mask, 1), 2)
    top = inset(mask, 3) & shifted(inset(mask, 3), -2, -3)
    pens[foot] = BROWN
    pens[foot & shifted(foot, -4, -5)] = TAN
    pens[foot & ~top & (np.isin(x % 36, (0, 35)) | np.isin(y % 30, (0, 29)))] = SET_DARK
    pens[top] = CLEAR
    return pens


def _bank(mask: Mask) -> Pens:
    pens = blank(SET_DARK, mask.shape)
    y, x = np.indices(mask.shape)
    pool = t.rounded(inset(mask, 5), 3)
    stones = t.rounded(inset(mask, 1), 3) & ~pool
    pens[stones] = SET_LIGHT
    pens[stones & ~shifted(stones, 1, 2)] = TAN
    pens[stones & ((x % 18 == 9) | (y % 30 // 2 == 7))] = BROWN
    pens[pool] = BLACK
    pens[pool & ~shifted(pool, 0, 3) & (x % 9 > 0)] = BROWN
    pens[pool & shifted(pool, 3, 5)] = CLEAR
    return pens


def _water() -> Pens:
    pens = blank(SET_ACCENT, t.VOID_SHAPE)
    ripples = t.tiling_noise(21, 14, 34) + 0.4 * t.tiling_noise(22, 3, 3)
    pens[ripples < -0.45] = SET_DARK
    crests = ripples > 0.95
    pens[crests & ~np.roll(crests, 2, 0)] = STEEL
    for index, (x, y) in enumerate(t.scattered(23, 4, 4)):
        for number, (right, down, size) in enumerate(
            ((0, 0, 5.4), (10, 5, 3.8), (-3, 10, 3.2))[: 1 + index % 3]
        ):
            dx, dy = t.offsets(x + right, y + down)
            leaf = (np.hypot(dx, dy) < size) & (np.cos(np.arctan2(dy, dx) - index - 2 * number) < 0.92)
            pens[np.roll(grown(leaf), (1, 1), (0, 1))] = SET_DARK
            pens[leaf] = GREEN
            if index % 5 == number == 0:
                pens[abs(dx) + abs(dy) <= 2], pens[abs(dx) + abs(dy) < 1] = WHITE, TAN
    return pens


def _idol() -> Pens:
    """A fanged mask in a pit."""
    pens = t.pit()
    stamp(pens, 3, 2, t.mirrored(t.DRAWINGS["idol"]), (BLACK, TAN, SET_LIGHT, FLASH, WHITE))
    return pens


TILE_SET = t.TileSet(
    colours=(0x122, 0x343, 0xA74, 0x135),
    metal=_SANDSTONE,
    unlit=BROWN,
    floor=_flagstone,
    plate=_bricks,
    wall=_block,
    plate_edge=_kerb,
    wall_edge=_coping,
    lip=_bank,
    void=_water,
    trap=_idol,
    goal_radius=lambda x, y: np.maximum((x // 6 + y // 6) * 6 * 0.78 + 3, np.maximum(x, y) // 6 * 6 + 3),
)
