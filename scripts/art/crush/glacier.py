"""The glacier: sheets of blue ice, trodden snow and snow-capped ridges, over a freezing sea."""

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.screens.pens import BLACK, FLASH, SET_ACCENT, SET_DARK, SET_LIGHT, SET_MID, STEEL, WHITE
from port.games.crush.screens.tile_sheet import CLEAR
from port.toolkits.paint import box, ellipse, grown, noise, polygon, shifted, stroke
from scripts.art.crush import tiles as t
from scripts.art.crush.tiles import TILE, bevel, blank, inset

_ICE = WHITE, SET_ACCENT, SET_LIGHT
_CRACKS = {
    3: (3, 22, 9, 19, 12, 23, 19, 21),
    5: (33, 6, 26, 9, 24, 14, 18, 15, 15, 21),
    6: (8, 2, 11, 8, 17, 9, 19, 14),
}


def _sheet(variant: int) -> Pens:
    pens, (y, x) = blank(SET_DARK), np.indices(TILE)
    slab = t.rounded(box(TILE, 1, 1, 34, 28), 3)
    pens[slab] = SET_MID
    pens[slab & ~shifted(slab, 1, 2) & (x + y < 26)] = SET_LIGHT
    if variant in (1, 2, 4):
        for start, length in ((0, 7), (5, 3)):
            left, foot = 5 * variant + 4 + start, 24 - 3 * (variant % 3)
            pens[stroke(TILE, 1, left, foot, left + length, foot - length)] = SET_LIGHT
    if variant in _CRACKS:
        crack = stroke(TILE, 1, *_CRACKS[variant])
        pens[shifted(crack, 1, 1)], pens[crack] = SET_LIGHT, SET_DARK
    if variant == 7:
        for across, down, size in ((14, 17, 3.4), (21, 12, 2.4), (22, 20, 1.6)):
            bubble = ellipse(TILE, across, down, size)
            pens[bubble & grown(~bubble)] = SET_LIGHT
    return pens


def _trodden_snow(variant: int) -> Pens:
    pens = blank(SET_LIGHT)
    drift = noise(TILE, 90 + variant, 12, 4, octaves=1)[::2].repeat(2, 0)
    pens[(drift > 0.7) & box(TILE, 3, 2, 32, 27)] = STEEL
    if variant > 4:
        for across, down in ((12, 19), (21, 11)):
            pens[ellipse(TILE, across, down, 2, 3.4)] = SET_MID
    pens[~box(TILE, 1, 0, 35, 29) | ~box(TILE, 0, 2, 35, 29)] = SET_MID
    return pens


def _snow_edge(mask: Mask) -> Pens:
    pens, (y, x) = blank(SET_MID, mask.shape), np.indices(mask.shape)
    ragged = np.sin(x * np.pi / 6) * np.sin(y * np.pi / 5) > 0
    snow = t.rounded(inset(mask, 3) | inset(mask, 1) & ragged, 2)
    pens[~inset(mask, 1)] = SET_DARK
    pens[snow] = CLEAR
    pens[snow & ~shifted(snow, 1, 2)] = STEEL
    return pens


def _snow_cap(variant: int) -> Pens:
    pens = blank(SET_ACCENT)
    drift = noise(TILE, 100 + variant, 13, 5, octaves=1)[::2].repeat(2, 0) - np.hypot(*t.from_centre()) / 30
    pens[drift > -0.1] = WHITE
    if variant > 3:
        across, height = 10 + 2 * variant, 6 + variant
        shard = polygon(TILE, across - 5, 21, across - 1, 21 - height, across + 5, 20, across, 23)
        pens[shifted(shard, 3, 1)] = STEEL
        pens[grown(shard)] = SET_MID
        pens[shard] = np.where(np.indices(TILE)[1] < across, WHITE, SET_LIGHT)[shard]
    return pens


def _cliff(mask: Mask) -> Pens:
    """A face of ice under the snow, which hangs over it in icicles."""
    pens, x = blank(BLACK, mask.shape), np.indices(mask.shape)[1]
    foot = t.rounded(inset(mask, 1), 4)
    pens[foot] = np.where(x % 6 < 2, SET_MID, SET_LIGHT)[foot]
    pens[foot & ~shifted(foot, -2, 0)] = SET_MID
    top = t.rounded(inset(mask, 2) & shifted(inset(mask, 2), -2, -8), 4)
    for length, period in ((2, x % 9 < 7), (4, x % 9 % 5 < 2), (7, x % 18 == 5)):
        pens[shifted(top, 0, length) & period & foot] = SET_ACCENT
    pens[top] = CLEAR
    pens[top & ~shifted(top, 2, 2)] = WHITE
    return pens


def _shelf(mask: Mask) -> Pens:
    pens, x = blank(SET_ACCENT, mask.shape), np.indices(mask.shape)[1]
    sea = t.rounded(inset(mask, 2), 6)
    pens[sea] = np.where(x % 6 < 2, SET_DARK, SET_MID)[sea]
    pens[sea & shifted(sea, 2, 7)] = CLEAR
    return pens


def _sea() -> Pens:
    pens, swell = blank(BLACK, t.VOID_SHAPE), t.tiling_noise(31, 10, 30)
    pens[swell > -0.1] = SET_DARK
    pens[(swell > 0.9) & ~np.roll(swell > 0.9, 2, 0)] = SET_MID
    for index, (x, y) in enumerate(t.scattered(32, 6, 5)):
        dx, dy = t.offsets(x, y)
        sides = [(dx * np.cos(turn) + 1.3 * dy * np.sin(turn)) for turn in index + np.arange(5) * 1.26]
        floe = np.max(sides, axis=0) < 3 + index * 5 % 7
        pens[np.roll(floe, (3, 1), (0, 1))] = SET_MID
        pens[floe] = SET_LIGHT
        pens[floe & ~np.roll(floe, (2, 1), (0, 1))] = SET_ACCENT
    return pens


def _icicle_star() -> Pens:
    """Six blades of ice in a pit, round a red core."""
    pens, (x, y) = t.pit(), t.from_centre()
    radius, turn = np.hypot(x / 1.15, y), np.arctan2(y, x) % (np.pi / 3) - np.pi / 6
    blades = radius * (1 + 2.6 * abs(turn)) < 14.5
    pens[blades] = np.where(turn < 0, WHITE, SET_LIGHT)[blades]
    core = np.hypot(x, y) < 4.6
    pens[grown(core)] = BLACK
    bevel(pens, core, (WHITE, FLASH, FLASH), 1)
    return pens


TILE_SET = t.TileSet(
    colours=(0x124, 0x246, 0x579, 0xBDF),
    metal=_ICE,
    unlit=SET_LIGHT,
    floor=_sheet,
    plate=_trodden_snow,
    wall=_snow_cap,
    plate_edge=_snow_edge,
    wall_edge=_cliff,
    lip=_shelf,
    void=_sea,
    trap=_icicle_star,
    goal_radius=lambda x, y: np.maximum(y, 0.866 * x + y / 2),
)
