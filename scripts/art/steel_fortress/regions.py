"""Shapes the 44 territories from sources/europe.png, a plain map made from Natural Earth's outlines.

The source is stretched so that the crowded middle has room, its ruled borders are moved and made to
wander, and its slivers are painted away.
"""

import numpy as np
from PIL import Image

from chipset.arrays import Mask, Pens
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.screens.map_painter import SHAPE
from port.toolkits import paint
from port.toolkits.paint import Field
from scripts.art.sheets import SOURCES

IMPASSABLE = len(EUROPE.all) + 1
_ACROSS = (-8, 60, 160, 300, 420, 500, 620), (0, 54, 140, 287, 398, 452, 520)
_DOWN = (0, 28, 64, 165, 250, 330, 440, 520, 632), (0, 18, 30, 80, 144, 228, 349, 422, 492)
"""Source positions, and where they land."""

_BORDER_CHANGES = {  # a territory, those that give way to it, and the polygon that they give up
    "Yorkshire": ("Scotland", (92, 238, 112, 222, 116, 240, 96, 256)),
    "Netherlands": ("Rhine", (205, 275, 222, 272, 224, 300, 218, 330, 205, 335)),
    "Burgundy": ("Paris Marseille Venice", (188, 332, 206, 340, 232, 410, 228, 428, 196, 428, 176, 372)),
    "Switzerland": (
        "Vienna Venice Burgundy",
        (208, 386, 232, 380, 268, 380, 272, 400, 254, 415, 228, 413, 208, 404),
    ),
    "Marseille": ("Gascony", (146, 462, 168, 436, 168, 492, 144, 486)),
    "Rhine": ("Bavaria", (228, 376, 236, 376, 254, 350, 256, 330, 240, 330)),
    "Saxony": ("Berlin Prussia", (280, 290, 318, 288, 324, 308, 300, 315)),
    "Denmark": ("Berlin", (230, 230, 262, 232, 264, 248, 236, 250)),
    "Prussia": ("Poland", (360, 276, 426, 270, 412, 282, 384, 292, 370, 312, 358, 312)),
    "Galicia": ("Prussia Bohemia", (352, 314, 372, 310, 372, 350, 356, 350)),
    "Vienna": ("Hungary", (338, 360, 350, 364, 352, 388, 340, 402, 330, 400)),
    "Montenegro": ("Serbia Trieste", (352, 466, 384, 458, 402, 474, 402, 510, 388, 522, 356, 492)),
    "Serbia": ("Hungary Romania Bulgaria", (385, 410, 410, 416, 424, 436, 422, 470, 424, 506, 405, 505)),
    "Turkey": ("Greece", (448, 500, 468, 494, 464, 522, 448, 516)),
    "Portugal": ("Madrid", (40, 488, 64, 492, 62, 540, 58, 590, 40, 592)),
    "Barcelona": ("Madrid", (94, 460, 92, 490, 104, 520, 110, 552, 134, 560, 120, 470)),
    "Moscow": ("Smolensk", (548, 180, 570, 180, 590, 240, 560, 296, 548, 290, 556, 240)),
}
IMPASSABLE_SPOTS = (157, 397, 10), (231, 378, 11), (222, 265, 8)
"""The middle and radius of each. There four regions meet, and neither opposite pair are neighbours."""
_STRAITS = (52, 214, 74, 244), (284, 200, 296, 234)


def project(x: float, y: float) -> tuple[int, int]:
    """Convert a point from the source's pixels to the map's."""
    return round(float(np.interp(x, *_ACROSS))), round(float(np.interp(y, *_DOWN)))


def _source_positions() -> tuple[Field, Field]:
    across, down = (
        np.interp(np.arange(SHAPE[1]), *_ACROSS[::-1]),
        np.interp(np.arange(SHAPE[0]), *_DOWN[::-1]),
    )
    return np.tile(across, (SHAPE[0], 1)), np.tile(down[:, None], (1, SHAPE[1]))


def _sample(source: Field | Pens, x: Field, y: Field) -> Field:
    rows, columns = (
        np.rint(at).astype(int).clip(0, size - 1) for at, size in zip((y, x), source.shape, strict=True)
    )
    return np.asarray(source[rows, columns], float)


def _spread(regions: Pens, into: Mask) -> Pens:
    """Let the regions grow until they fill `into`, or can reach no more of it."""
    regions = regions.copy()
    while True:
        before = np.count_nonzero(regions)
        for padding, part in (
            (((1, 0), (0, 0)), np.s_[:-1]),
            (((0, 1), (0, 0)), np.s_[1:]),
            (((0, 0), (1, 0)), np.s_[:, :-1]),
            (((0, 0), (0, 1)), np.s_[:, 1:]),
        ):
            np.copyto(regions, np.pad(regions, padding)[part], where=into & (regions == 0))
        if np.count_nonzero(regions) == before:
            return regions


def build_regions() -> Pens:
    """For each pixel of the map: 0 for sea, a territory's number plus one, or IMPASSABLE."""
    source = np.array(Image.open(SOURCES / "europe.png"))
    source[source == 99] = IMPASSABLE
    x, y = _source_positions()
    land = _sample(paint.blurred(source > 0, 1), x, y) > 0.42
    for strait in _STRAITS:
        land &= ~paint.stroke(SHAPE, 6, *project(*strait[:2]), *project(*strait[2:]))
    core = ~paint.grown(~land, 2)
    land = _spread(core.astype(np.uint8), land) > 0  # islets too small to outline are dropped
    source = _spread(source, source == 0)
    for name, (givers, outline) in _BORDER_CHANGES.items():
        giving = np.isin(source, [EUROPE.numbers[giver] + 1 for giver in givers.split()])
        source[giving & paint.polygon(source.shape, *outline)] = EUROPE.numbers[name] + 1
    inland = paint.depth(land, 10) / 10
    east = np.interp(x, (440, 520), (1, 2.2))
    x, y = (at + 3.6 * east * inland * paint.noise(SHAPE, seed, 20) for at, seed in ((x, 3), (y, 8)))
    rough = _sample(source, x, y)
    votes = [paint.blurred(rough == number, 1) for number in range(1, IMPASSABLE + 1)]
    regions = (np.argmax(votes, axis=0) + 1).astype(np.uint8) * land
    # Keep each region's solid parts, and share out the fringes and crumbs among them.
    solid = np.zeros(SHAPE, np.uint8)
    for number in range(1, IMPASSABLE + 1):
        solid[~paint.grown(regions != number, 3)] = number
    regrown = _spread(solid, land)
    regions = np.where(regrown > 0, regrown, regions)
    wobble = 2.2 * paint.noise(SHAPE, 5, 7, octaves=2)
    rows, columns = np.indices(SHAPE)
    for spot_x, spot_y, radius in IMPASSABLE_SPOTS:
        centre = project(spot_x, spot_y)
        regions[land & (np.hypot(columns - centre[0], rows - centre[1]) + wobble < radius)] = IMPASSABLE
    return regions
