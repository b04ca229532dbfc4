"""The title picture, and the menus' backdrop: a player who holds out the ball, fresh from a warp node.

Pens 0-7 keep the colours that they have in the menus, so that the same gadgets suit both.
"""

from collections.abc import Iterator

import numpy as np

from chipset.arrays import Mask, Pens
from chipset.rgb12 import to_rgb
from port.engine.chance import Chance
from port.games.crush.screens.menus import style
from port.games.crush.screens.menus.style import AMBER, DARK, DIM, SHADE, SHINE
from port.games.crush.screens.pens import BLACK, STEEL, TAN, WHITE
from port.toolkits import paint
from port.toolkits.paint import Field, box, ellipse, grown, polygon, shifted, stroke
from scripts.art.crush.solids import Material, SolidModel
from scripts.art.files import ilbm

PALETTE = (*style.palette()[:8], 0xF71, 0x601, 0xA12, 0xE32, 0x953, 0x225, 0x49F, 0x35A)
_ORANGE, _WINE, _RED, _SCARLET, _BROWN, _SKY, _BLUE = 8, 9, 10, 11, 12, 14, 15
_NIGHT = BLACK, DARK, DIM, _BLUE, _SKY, SHINE, WHITE
_SHAPE = 400, 640
_ROWS, _COLUMNS = np.indices(_SHAPE).astype(float)
_HORIZON, _MIDDLE = 236, 400
_CHEST = 26
"""The z of the breastplate, which is flat and is given its swell by the light alone."""
_MODE = "ntsc-hires-laced"


def _material(gloss: float, *steps: tuple[int, float]) -> Material:
    """A material, from each pen and the light at which it is purest."""
    stops = tuple(light + side for _, light in steps for side in (-0.035, 0.035))
    return Material(tuple(pen for pen, _ in steps), stops, gloss)


_ARMOUR = _material(
    0.75, (BLACK, 0), (_WINE, 0.2), (_RED, 0.52), (_SCARLET, 0.88), (_ORANGE, 1.2), (WHITE, 1.6)
)
_METAL = _material(
    0.6, (BLACK, -0.05), (DIM, 0.12), (SHADE, 0.34), (STEEL, 0.66), (SHINE, 0.98), (WHITE, 1.3)
)
_GOLD = _material(0.6, (_WINE, 0.05), (_BROWN, 0.28), (_ORANGE, 0.55), (AMBER, 0.85), (WHITE, 1.45))
_SKIN = _material(0.25, (BLACK, -0.1), (_WINE, 0.12), (_BROWN, 0.42), (TAN, 0.85), (WHITE, 1.7))
_RUBBER = _material(0.5, (BLACK, 0.15), (DARK, 0.42), (DIM, 0.7), (SHADE, 1), (STEEL, 1.4))
_EYE = _material(0.5, (SHADE, 0.05), (STEEL, 0.3), (SHINE, 0.55), (WHITE, 0.8))
_LAMP = _material(0.7, (_BLUE, 0.2), (_SKY, 0.6), (WHITE, 1.3))


def _spike(
    model: SolidModel, root: tuple[float, float, float], tip: tuple[float, float, float], size: float
) -> None:
    model.ball(_GOLD, root, size + 3)
    model.limb(_METAL, (*root, size), (*tip, 0.8), bend=False)


def _breastplate(model: SolidModel, side: int) -> None:
    """Model one half of the breastplate, with its vents."""

    def leaning(x: float, y: float) -> tuple[float, float]:
        return 8 + side * x + y / 8, y - side * x / 8

    corners = (1, 0), (60, -8), (78, 14), (72, 46), (50, 66), (14, 76), (1, 66)
    model.plate(_ARMOUR, _CHEST, *(leaning(*corner) for corner in corners))
    model.limb(_GOLD, *((*leaning(*corner), _CHEST, 3.5) for corner in corners[1:]), bend=False)
    for y in (38, 46, 54):
        model.limb(
            _RUBBER, (*leaning(28, y + 6), 28, 2.5), (*leaning(74 - y / 2.4, y - 4), 28, 2.5), bend=False
        )


def _body(model: SolidModel) -> None:
    model.limb(_RUBBER, (22, 130, -40, 36), (-14, 176, -10, 36), (-22, 230, -20, 28))
    model.limb(_RUBBER, (66, 128, -50, 34), (100, 190, -60, 30))
    model.ball(_ARMOUR, (-4, 166, 6), (33, 42, 26), 28)
    model.ball(_ARMOUR, (92, 166, -34), (28, 42, 24), -24)
    for row in range(4):
        model.ball(_METAL, (22 + 6 * row, 66 + 15 * row, -14 - 5 * row), (58 - 3 * row, 16, 38), -12)
    model.ball(_RUBBER, (45, 127, -30), (57, 14, 42), -12)
    model.ball(_GOLD, (38, 130, 10), (17, 13, 7), -12)
    model.ball(_RUBBER, (10, 6, -34), (84, 56, 44))
    for side in (-1, 1):
        _breastplate(model, side)
    model.ball(_GOLD, (14, 52, 32), (15, 15, 8))
    model.ball(_LAMP, (14, 52, 38), (10, 10, 7))
    model.limb(_METAL, (-38, -24, -6, 9), (-30, 4, 22, 9), (0, 17, 36, 9), (36, 0, 22, 9), (46, -30, -6, 9))
    for x, y, side in (-84, -8, -1), (98, -30, 1):
        for layer, material in enumerate((_ARMOUR, _GOLD, _ARMOUR, _GOLD)):
            lower, rim = layer // 2, layer % 2
            at = x + side * 16 * lower, y + 24 * lower + 5 * rim, 6 - 14 * lower - 5 * rim
            model.ball(material, at, (52 - 10 * lower + rim, 33 - 5 * lower, 42 - 4 * lower), 24 * side - 6)
        for dx, dy, z, far_x, far_y in (-12, -25, 24, -8, -66), (14, -16, 28, 36, -54), (36, 4, 24, 76, -18):
            _spike(model, (x + side * dx, y + dy, z), (x + side * far_x, y + far_y, z + 22), 8)


def _head(model: SolidModel) -> None:
    model.ball(_ARMOUR, (-2, -50, 22), (39, 38, 38))
    model.ball(_SKIN, (-5, -24, 44), (26, 29, 22))
    model.ball(_SKIN, (-5, -5, 54), (16, 11, 12))
    model.limb(_SKIN, (-7, -42, 64, 3), (-8, -29, 68, 5.5))
    for side in (-1, 1):
        model.ball(_ARMOUR, (-3 + 29 * side, -26, 42), (10, 25, 20), 10 * side)
        model.ball(_GOLD, (-2 + 37 * side, -38, 36), (6, 11, 12))
        model.limb(
            _ARMOUR, (-7 + 2 * side, -47, 66, 5), (-5 + 18 * side, -54, 60, 6), (-3 + 31 * side, -54, 46, 5)
        )
    model.limb(_GOLD, (-7, -54, 66, 4), (-5, -72, 54, 6), (-2, -87, 28, 6), (0, -86, 0, 5))
    model.limb(_METAL, (-37, -30, 56, 3), (-28, -6, 70, 3), (-6, 3, 80, 3), (19, -6, 70, 3), (31, -30, 56, 3))


def _fist(model: SolidModel) -> None:
    model.limb(_SKIN, (124, 4, -24, 24), (146, 30, -20, 28), (166, 58, -20, 21))
    model.ball(_METAL, (171, 60, -14), 23)
    _spike(model, (186, 56, -4), (220, 48, 4), 7)
    model.limb(_ARMOUR, (164, 66, 0, 22), (144, 86, 26, 26), bend=False)
    model.ball(_RUBBER, (132, 98, 50), (30, 26, 22), -24)
    for finger in range(4):
        x, y = 111 + 13 * finger, 96 - 5 * finger
        model.limb(_GOLD, (x, y, 72, 7.5), (x + 7, y + 19, 72, 6.5), bend=False)
        model.ball(_ARMOUR, (x - 1, y - 2, 78), 6)
    model.limb(_GOLD, (106, 106, 62, 8), (115, 123, 74, 7), (133, 122, 80, 6))


def _ball(model: SolidModel) -> None:
    """Model the living ball, held out towards the viewer and scowling."""
    x, y = -132, 88
    model.limb(_SKIN, (-104, 26, -10, 25), (-98, 56, 4, 27), (-88, 86, 10, 22))
    model.limb(_ARMOUR, (-86, 96, 24, 25), (-104, 124, 46, 30), bend=False)
    model.ball(_RUBBER, (x + 6, y + 48, 76), (48, 32, 28))
    model.ball(_METAL, (x, y, 90), 46)
    for side in (-1, 1):
        model.ball(_LAMP, (x + 37 * side, y - 2, 112), (6, 11, 8))
        legs = (
            (34, -24, 100, 6),
            (52, -40, 108, 5),
            (66, -34 - 6 * side, 112, 3.5),
            (70, -22 - 14 * side, 114, 1.5),
        )
        model.limb(_SKIN, *((x + side * dx, y + dy, z, size) for dx, dy, z, size in legs))
    model.ball(_RUBBER, (x, y - 2, 122), (29, 29, 12))
    model.ball(_EYE, (x, y - 2, 126), (25, 25, 17))
    model.ball(_ARMOUR, (x + 4, y - 5, 140), (13, 13, 6))
    model.ball(_RUBBER, (x + 5, y - 6, 145), (6.5, 6.5, 3))
    model.limb(_METAL, (x, y - 42, 98, 6), (x - 2, y - 58, 100, 2.5), bend=False)
    model.ball(_ARMOUR, (x - 3, y - 63, 102), 7)
    for root, tip in (-30, -45), (-10, -22), (12, 4), (34, 34):
        lift = abs(tip) * 0.4
        joints = (
            (root, 62, 92, 10),
            ((root + 2 * tip) / 3 - 2, 54 - lift / 2, 118, 9),
            (tip, 36 - lift, 130, 7),
        )
        model.limb(_GOLD, *((x + dx, y + dy, z, size) for dx, dy, z, size in joints), bend=False)
        model.ball(_ARMOUR, (x + joints[1][0], y + joints[1][1], 123), 8)


def _player(origin: tuple[int, int]) -> tuple[Pens, Mask]:
    model = SolidModel(_SHAPE, origin, np.eye(3), 1.6)
    for part in _body, _head, _fist, _ball:
        part(model)
    x, y = origin
    tiling_noise = np.hypot(abs(_COLUMNS - x + 2) - 38, (_ROWS - y - 24 + (_COLUMNS - x) / 8) * 1.2) / 34
    np.copyto(model.relief, 0.62 * np.exp(-(tiling_noise**2)) - 0.3, where=np.isclose(model.height, _CHEST))
    pens = model.render(5, 0.75, 12)
    for side in (-1, 1):
        eye = [(4, -42), (19, -47), (17, -39), (6, -38)]
        white = polygon(_SHAPE, *(each for dx, dy in eye for each in (x - 7 + side * dx, y + dy)))
        pens[grown(white)], pens[white] = BLACK, WHITE
        pens[white & ellipse(_SHAPE, x - 7 + side * 10, y - 42, 2.6, 3.4)] = BLACK
    corners = (-20, -17), (-14, -21), (2, -21), (9, -18), (7, -10), (-18, -9)
    mouth = polygon(_SHAPE, *(each for dx, dy in corners for each in (x + dx, y + dy)))
    pens[grown(mouth)], pens[mouth] = BLACK, WHITE
    pens[mouth & ((_COLUMNS - x) % 5 == 0)] = STEEL
    pens[mouth & (y - 15 == _ROWS)] = BLACK
    return pens, grown(model.material >= 0)


def _stands() -> Field:
    """Tiers of the crowd, which curve towards the eye, under floodlights."""
    height = (_HORIZON - _ROWS) / (1 + ((_COLUMNS - _MIDDLE) / 520) ** 2)
    tier, heads = (height - 24) % 30, paint.noise(_SHAPE, 5, 2.6, 3, 1)
    level = np.where(tier < 22, 1.25 + 1.5 * heads - tier / 26, np.where(tier > 28, 2.6, 0.4))
    level *= np.interp(height, (80, 160), (1, 0))
    bay = (np.arctan((_COLUMNS - _MIDDLE) / 420) * 420) % 44
    wall = np.where(bay < 2, 0.2, 1.5 + height / 30) + 2.4 * ((abs(height - 15) < 1.6) & (abs(bay - 23) < 12))
    level = np.where(height < 24, wall, level)
    for x, y, angle in (30, 128, 1.0), (150, 138, 0.75), (618, 132, -0.8):
        away, off_beam = np.hypot(_COLUMNS - x, _ROWS - y), np.arctan2(_COLUMNS - x, _ROWS - y) - angle
        level += 1.5 * np.exp(-((off_beam / 0.2) ** 4) - away / 240) + 6 * np.exp(-away / 9)
        level += 3 * np.exp(-abs(_ROWS - y) / 1.2 - abs(_COLUMNS - x) / 26)
    return level


def _floor() -> Field:
    """Plates in perspective, and the warp node that he has come out of."""
    below = np.maximum(_ROWS - _HORIZON, 0) + 34
    across, along = (_COLUMNS - _MIDDLE) / below * 1.7, 620 / below
    plates = np.floor(across) * 7 + np.floor(along)
    level = 1.35 + 0.55 * (plates % 2) + 0.2 * paint.noise(_SHAPE, 8, 60, 3)
    seams = (plates != np.roll(plates, -1, 0)) | (plates != np.roll(plates, -1, 1))
    level += 0.9 * shifted(seams, 1, 1) - 1.5 * seams
    ring = np.hypot((_COLUMNS - 440) / 210, (_ROWS - 352) / 62)
    level += 1.6 * np.exp(-((ring / 1.25) ** 4))
    level = np.where(ring < 1, 3.3 + 0.9 * np.sin(ring * 24), level)
    lit: Field = np.where(abs(ring - 1) < 0.04, 5.6, level)
    return lit


def _arena() -> Pens:
    level = np.where(_ROWS < _HORIZON, _stands(), _floor())
    level += 1.9 * np.exp(-((np.hypot((_COLUMNS - 425) / 200, (_ROWS - 230) / 125)) ** 3))
    pens, chance = paint.dithered(level, _NIGHT, 0.8), Chance(3)
    for _ in range(150):
        x, y = chance.below(640), chance.below(110)
        if level[y, x] < 0.6:
            pens[y, x] = chance.choice((_BLUE, _BLUE, STEEL, WHITE))
    return pens


def _letters() -> Mask:
    """Slabs with cut corners, 80 rows tall, that lean forward."""
    outlines = (
        "14 0 84 0 84 26 60 26 60 20 28 20 28 60 60 60 60 52 84 52 84 80 14 80 0 66 0 14",
        "0 0 72 0 86 14 86 38 76 46 88 58 88 80 60 80 60 62 52 54 28 54 28 80 0 80",
        "0 0 28 0 28 60 58 60 58 0 86 0 86 66 72 80 14 80 0 66",
        "14 0 84 0 84 20 28 20 28 30 72 30 84 42 84 66 70 80 0 80 0 60 56 60 56 50 12 50 0 38 0 14",
        "0 0 28 0 28 29 58 29 58 0 86 0 86 80 58 80 58 51 28 51 28 80 0 80",
        "0 0 34 0 29 52 5 52",
    )
    pieces = [(94 * place, outline) for place, outline in enumerate(outlines)]
    pieces += [(470, "4 60 30 60 30 80 4 80"), (94, "28 19 58 19 58 35 28 35")]
    mask = np.zeros(_SHAPE, bool)
    for left, outline in pieces:
        corners = np.array(outline.split(), float).reshape(-1, 2)
        corners[:, 0] += 76 + left - corners[:, 1] / 4
        mask ^= polygon(_SHAPE, *(corners + np.array((0, 14))).ravel())
    return mask


def _logo(pens: Pens) -> None:
    face = _letters()
    sides = np.any([shifted(grown(face), step // 2, step) for step in range(10)], 0)
    pens[grown(sides, 2)] = BLACK
    np.copyto(pens, paint.dithered((_ROWS - 30) / 44, (DARK, DIM, _BLUE)), where=sides)
    pens[sides & ~shifted(sides, 0, -1)] = _SKY
    pens[grown(face)] = BLACK
    ridge = _ROWS - 14 + 2.5 * paint.noise(_SHAPE, 4, 26, 400)
    level = np.interp(ridge, (0, 38, 40, 41, 48, 80), (0, 3.2, 3.2, 4, 5.4, 9.3))
    chrome = paint.dithered(level, (_BLUE, _SKY, SHINE, WHITE, _WINE, _RED, _SCARLET, _ORANGE, AMBER, WHITE))
    np.copyto(pens, chrome, where=face)
    down, across = np.gradient(paint.depth(face, 5))
    rim = paint.dithered(np.asarray(2.1 + 2 * down + 1.3 * across), (DIM, SHADE, STEEL, SHINE, WHITE), 0)
    np.copyto(pens, rim, where=face & (paint.depth(face, 5) < 4))
    for crack in (
        (296, 94, 301, 82, 294, 76, 300, 70),
        (392, 12, 386, 22, 393, 27, 388, 36),
        (364, 40, 372, 50, 366, 55, 377, 66),
        (88, 40, 78, 47, 82, 55, 66, 63),
        (518, 60, 508, 66, 512, 73, 494, 82),
        (196, 12, 200, 20, 193, 26, 197, 34),
    ):
        line = stroke(_SHAPE, 2, *crack) & face
        pens[shifted(line, 1, 1) & face], pens[line] = WHITE, BLACK
    for x, y, size in (90, 15, 13), (578, 15, 10), (352, 15, 7):
        star = box(_SHAPE, x - size, y, x + size, y) | box(_SHAPE, x, y - size, x, y + size)
        pens[star | (abs(_COLUMNS - x) ** 0.5 + abs(_ROWS - y) ** 0.5 < size**0.5 * 0.85)] = WHITE


def paint_title() -> Pens:
    pens = _arena()
    _logo(pens)
    player, mask = _player((412, 206))
    pens[grown(mask) & (_ROWS > 112)] = _SKY
    np.copyto(pens, player, where=mask)
    return pens


def paint_backdrop() -> Pens:
    """The title's player, in the menus' three darkest pens."""
    player, mask = _player((320, 200))
    brightness = to_rgb(PALETTE).astype(float) @ (0.3, 0.55, 0.15) / 255
    level = np.where(mask, 2.7 * brightness[player % 16] ** 0.7, 1.0)
    return paint.dithered(level, (BLACK, DARK, DIM), 0.5)


def build() -> Iterator[tuple[str, bytes]]:
    yield "crush/title.iff", ilbm(paint_title(), PALETTE, mode=_MODE)
    yield "crush/backdrop.iff", ilbm(paint_backdrop(), style.palette(), mode=_MODE)
