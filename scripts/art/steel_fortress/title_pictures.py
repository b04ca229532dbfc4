"""The title, victory and defeat pictures: a fortress on a crag, against the setting sun.

Pens 1-5 and 14 keep the colours that they have on the map, so that the same requesters suit both.
"""

import numpy as np

from chipset.arrays import Mask, Pens
from port.engine.chance import Chance
from port.toolkits import paint
from port.toolkits.paint import Field, box, ellipse, polygon, stroke
from scripts.art.fonts import build_font

PALETTE = (
    *(0x113, 0x001, 0xFFE, 0xAAB, 0x667, 0x334, 0x223, 0x889),
    *(0x325, 0x536, 0x846, 0xC55, 0xFC6, 0xCCD, 0xF92, 0xA12),
)
DEFEAT_PALETTE = (*(0x101, *PALETTE[1:8]), *(0x212, 0x422, 0x722, 0xB42, 0xFC6, 0xBAA, 0xF92, 0xA12))
"""The same, under a sky that is red with smoke."""
_BLACK, _WHITE, _GLOW, _GOLD, _BANNER = 1, 2, 14, 12, 15
_SKY = 1, 0, 8, 9, 10, 11, 14, 12, 2
_STEEL = 1, 6, 5, 4, 7, 3, 13, 2
_SHAPE = 512, 640
_ROWS, _COLUMNS = np.indices(_SHAPE).astype(float)
_HORIZON, _SUN = 384, (108, 366)


def _sky(searchlights: bool) -> Field:
    from_sun = np.hypot((_COLUMNS - _SUN[0]) / 1.9, _ROWS - _SUN[1])
    level: Field = 0.5 + 4.3 * (_ROWS / _HORIZON) ** 2.1 + 2.7 * np.exp(-from_sun / 85)
    vapour = paint.noise(_SHAPE, 11, 190, 24, 5) + np.interp(_ROWS, (90, 200, 310, 370), (-1.5, 0, 0, -0.7))
    cloud = vapour > 0.32
    level[ellipse(_SHAPE, *_SUN, 33)] = 8
    level -= 1.25 * cloud
    level += 2.3 * (cloud & ~paint.shifted(cloud, 1, -3))
    for x, y, angle in ((346, 296, -0.56), (520, 306, 0.2)) if searchlights else ():
        off_beam = np.abs(np.arctan2(_COLUMNS - x, y - _ROWS) - angle)
        level += 1.7 * (off_beam < 0.055) * np.exp(-np.hypot(_COLUMNS - x, _ROWS - y) / 330)
    return level


def _sea(sky: Field) -> Field:
    below = np.maximum(_ROWS - _HORIZON, 0)
    ripples = np.where(below < 40, paint.noise(_SHAPE, 21, 16, 1.4, 2), paint.noise(_SHAPE, 22, 34, 2.6, 2))
    mirrored = paint.blurred(sky, 8)[
        np.clip(_HORIZON - 8 - below * 1.5, 0, None).astype(int), _COLUMNS.astype(int)
    ]
    path = np.exp(-(((_COLUMNS - _SUN[0]) / (24 + below / 2.6)) ** 2))
    level: Field = 0.72 * mirrored - 0.5 + ripples * (0.7 + 2.2 * path) + 1.9 * path
    return level


def _draw_metal(pens: Pens, shape: Mask, level: Field | float, rim: bool = True) -> None:
    pens[paint.grown(shape)] = _BLACK
    pens[shape] = paint.dithered(level + 1.5 * ~paint.shifted(shape, 0, 1), _STEEL, 0.8)[shape]
    if rim:
        pens[shape & ~paint.shifted(shape, 3, 0) & (paint.threshold(_SHAPE) < 0.5)] = 11
        pens[shape & ~paint.shifted(shape, 1, 0)] = _GLOW


def _plating(along: Field, top: int, width: float) -> Field:
    """Seams and rivets, as a change of level. `along` measures the way round a wall."""
    down = (_ROWS - top) % 18
    plate = np.floor(along / width + (_ROWS - top) // 18 / 2)
    seams = (down == 0) | (plate != np.roll(plate, 1, axis=1))
    rivets = ((down == 3) | (down == 15)) & (np.floor(along / 5) != np.floor(np.roll(along, 1, axis=1) / 5))
    tone = np.sin(plate * 12.9 + (_ROWS - top) // 18 * 7.3)
    result: Field = 0.3 * tone - 1.4 * seams + 0.7 * (down == 1) + 1.5 * rivets
    return result


def _cylinder(x: int, radius: Field | float) -> tuple[Field, Field]:
    """The light on an upright cylinder, and the distance round it."""
    turn = np.arcsin(((_COLUMNS - x) / radius).clip(-1, 1))
    light = 0.9 + 3.3 * np.maximum(np.cos(turn + 0.75), 0) ** 2 + 1.7 * np.exp(-(((turn + 0.6) / 0.13) ** 2))
    return light + 0.8 * (turn > 1.0), turn * np.mean(radius)


def _battlement(pens: Pens, left: int, right: int, top: int, light: Field | float) -> None:
    notches = (top + 6 > _ROWS) & ((_COLUMNS - left) % 14 > 8)
    _draw_metal(
        pens, box(_SHAPE, left, top, right, top + 15) & ~notches, light + 0.4 - 1.2 * (top + 12 == _ROWS)
    )


def _windows(pens: Pens, columns: tuple[int, ...], top: int, height: int = 9) -> None:
    for x in columns:
        pens[top - 1 : top + height + 1, x - 2 : x + 3] = _BLACK
        pens[top : top + height, x - 1 : x + 2] = _GLOW
        pens[top + 2 : top + height, x] = _GOLD


def _tower(pens: Pens, x: int, radius: int, top: int, bottom: int) -> None:
    flare = radius + np.maximum(_ROWS - (bottom - 46), 0) / 4
    shape = (np.abs(_COLUMNS - x) <= flare) & (top + 14 <= _ROWS) & (bottom >= _ROWS)
    light, along = _cylinder(x, flare)
    _draw_metal(pens, shape, light + _plating(along, top + 8, 17) - 2 * np.exp(-np.abs(_ROWS - top - 16) / 7))
    _battlement(pens, x - radius - 6, x + radius + 6, top, _cylinder(x, radius + 6)[0])
    _windows(pens, (x - radius // 2, x + radius // 3), top + 31)


def _turret(pens: Pens, x: int, y: int, radius: int, aim: int) -> None:
    for drop in (0, 7):
        start = x + aim * radius * 0.5, y - radius * 0.7 + drop
        end = start[0] + aim * (radius + 26), start[1] - 17
        _draw_metal(pens, stroke(_SHAPE, 3, *start, *end) | ellipse(_SHAPE, *end, 2.6), 2.4, rim=False)
    shine = np.hypot(_COLUMNS - x + radius * 0.45, _ROWS - y + radius * 0.55) / radius
    _draw_metal(pens, ellipse(_SHAPE, x, y, radius, radius * 0.9) & (y >= _ROWS), 6.2 - 4.2 * shine**0.7)


def _wall(pens: Pens, left: int, right: int, top: int, bottom: int, light: float) -> None:
    fade = light - 1.1 * (_COLUMNS - left) / (right - left)
    shadow = 1.6 * np.exp(-np.abs(_ROWS - top - 16) / 6)
    _draw_metal(
        pens,
        box(_SHAPE, left, top + 14, right, bottom),
        fade + _plating(_COLUMNS, top + 8, 26) - shadow,
        rim=False,
    )
    _battlement(pens, left, right, top, fade + 0.4)


def _banner(pens: Pens, x: int, top: int, foot: int, length: int) -> None:
    flutter = _ROWS - top - 2.2 * np.sin((_COLUMNS - x) / 5)
    taper = 7 * (_COLUMNS - x) / length
    cloth = (x < _COLUMNS) & (flutter > 1 + taper) & (flutter < 17 - taper)
    pens[paint.grown(cloth)] = _BLACK
    pens[cloth] = _BANNER
    pens[cloth & (np.cos((_COLUMNS - x) / 5) > 0.5) & (paint.threshold(_SHAPE) < 0.3)] = _BLACK
    pens[top:foot, x], pens[top:foot, x + 1] = 3, _BLACK


def _fortress(pens: Pens) -> None:
    _banner(pens, 432, 142, 190, 46)
    _wall(pens, 366, 500, 246, 340, 2.6)
    _turret(pens, 432, 202, 27, -1)
    _tower(pens, 432, 35, 198, 340)
    _windows(pens, (414, 429, 444, 457), 266, 13)
    for x, top in ((360, 236), (504, 228)):
        _draw_metal(
            pens,
            polygon(_SHAPE, x, top - 40, x + 19, top + 8, x - 19, top + 8),
            _cylinder(x, (_ROWS - top + 41).clip(1) * 0.4)[0],
        )
        _banner(pens, x, top - 62, top - 38, 28)
        _tower(pens, x, 18, top, 345)
    _wall(pens, 310, 560, 312, 404, 3.1)
    _turret(pens, 304, 282, 22, -1)
    _turret(pens, 562, 292, 22, 1)
    _tower(pens, 304, 29, 278, 412)
    _tower(pens, 562, 29, 288, 414)
    _windows(pens, (352, 368, 496, 512), 346)
    _draw_metal(
        pens,
        polygon(_SHAPE, 404, 326, 460, 326, 472, 408, 392, 408),
        4.1 - (_COLUMNS - 392) / 40 + _plating(_COLUMNS, 320, 20),
    )
    _battlement(pens, 400, 464, 314, 4.4 - (_COLUMNS - 392) / 40)
    gate = box(_SHAPE, 416, 370, 448, 408) | ellipse(_SHAPE, 432, 370, 16.5, 20)
    _draw_metal(pens, paint.grown(gate, 4), 5 - (_COLUMNS - 412) / 14, rim=False)
    pens[gate] = paint.dithered(4.6 + (_ROWS - 350) / 19 - np.abs(_COLUMNS - 432) / 14, _SKY)[gate]
    pens[
        gate
        & (
            ((_COLUMNS % 6 < 2) & (_ROWS < 392))
            | ((_ROWS % 8 < 2) & (_ROWS < 388))
            | ~paint.shifted(gate, 0, 1)
        )
    ] = _BLACK


def _crag(pens: Pens) -> None:
    outline = np.interp(
        _COLUMNS, (170, 214, 236, 262, 300, 390, 470, 600, 640), (520, 470, 432, 402, 408, 404, 405, 404, 424)
    )
    relief = paint.noise(_SHAPE, 31, 34, 52, 5)
    rock = outline + 5 * paint.noise(_SHAPE, 32, 15, 15, 3) < _ROWS
    ridges = np.abs(relief)
    slope = 22 * (np.roll(ridges, -1, axis=1) - ridges) + 9 * (np.roll(ridges, -1, axis=0) - ridges)
    level = 1.5 + slope.clip(-1.5, 2.4) - (_ROWS - 400) / 130 - (_COLUMNS - 260) / 600
    pens[paint.grown(rock, 3) & (_ROWS > 440) & (paint.noise(_SHAPE, 33, 5, 2) > 0.1)] = 3
    pens[rock] = paint.dithered(level, (1, 6, 5, 10, 11), 0.6)[rock]
    pens[rock & ~paint.shifted(rock, 2, 1)] = 11
    road = rock & (np.abs(_COLUMNS - 432 + (_ROWS - 404) * 0.25) < 15 + (_ROWS - 404) * 0.3)
    steps = np.abs(_ROWS - 400) ** 0.8 % 3.4 < 1
    pens[paint.grown(road, 2) & rock] = _BLACK
    pens[road] = paint.dithered(5.6 * np.exp(-(_ROWS - 404) / 62) + 0.6 - 1.6 * steps, _SKY)[road]


def _fleet(pens: Pens) -> None:
    hull = (
        0,
        -5,
        20,
        -3,
        24,
        -8,
        30,
        -8,
        31,
        -15,
        33,
        -15,
        34,
        -24,
        35,
        -15,
        37,
        -9,
        41,
        -9,
        42,
        -14,
        46,
        -14,
        46,
        -7,
        54,
        -7,
        56,
        -3,
        70,
        -3,
        67,
        2,
        6,
        2,
    )
    for x, y, scale in ((64, 404, 1.0), (178, 392, 0.55)):
        points = [(x, y)[index % 2] + scale * value for index, value in enumerate(hull)]
        guns = stroke(_SHAPE, 1, x + 8 * scale, y - 11 * scale, x + 24 * scale, y - 6 * scale)
        pens[polygon(_SHAPE, *points) | guns] = _BLACK
        pens[
            ellipse(_SHAPE, x + 36 * scale, y + 4, 33 * scale, 7 * scale) & (_ROWS % 2 == 0) & (y < _ROWS)
        ] = 0


def _logo(pens: Pens, text: str, top: int, across: int, down: int) -> None:
    letters = build_font("bastion", 12, 5, proportional=True).draw(text).pixels[3:13, :-1]
    large = letters.repeat(down, axis=0).repeat(across, axis=1)
    shape = np.zeros(_SHAPE, bool)
    left = (_SHAPE[1] - large.shape[1]) // 2
    shape[top : top + len(large), left : left + large.shape[1]] = large > 0
    shape = paint.blurred(shape, 2) > 0.46
    pens[paint.grown(shape | paint.shifted(shape, 2, 3) | paint.shifted(shape, 4, 6), 2)] = _BLACK
    # Chrome: the sky above a wavering horizon, and the sunset below it.
    share = (_ROWS - top) / len(large) + 0.025 * np.sin(_COLUMNS / 11)
    face = np.where(
        share < 0.54, paint.dithered(2.8 + 8 * share, _STEEL), paint.dithered(2 + 12 * (share - 0.54), _SKY)
    )
    height = paint.blurred(paint.depth(shape, 4), 1)
    tilt = np.roll(height, (-1, -1), (0, 1)) - np.roll(height, (1, 1), (0, 1))
    pens[shape] = np.where(paint.depth(shape, 3) < 3, paint.dithered(4 + 2.2 * tilt, _STEEL, 0), face)[shape]


def _stars(pens: Pens) -> None:
    chance = Chance(26)
    for _ in range(190):
        x, y = chance.below(638) + 1, int(chance.fraction() ** 1.6 * 190) + 1
        if pens[y, x] in (0, 1, 8):
            pens[y, x] = chance.choice((4, 4, 7, 3, 2))


def _fireworks(pens: Pens) -> None:
    chance = Chance(5)
    for x, y, radius, inks in (
        (92, 178, 62, (11, 14, 12, 2)),
        (226, 226, 44, (4, 3, 13, 2)),
        (584, 170, 46, (10, 15, 15, 2)),
    ):
        for spark in range(46):
            turn, reach = (
                spark * np.pi / 23 + chance.fraction() / 9,
                radius * (0.55 + 0.45 * chance.fraction()),
            )
            for share in np.linspace(0.35, 1, 40):
                row, column = (
                    round(y + reach * share * np.sin(turn) + 9 * share**3),
                    round(x + reach * share * np.cos(turn)),
                )
                size = 1 + (share == 1)
                pens[row : row + size, column : column + size] = inks[int((share - 0.35) * 4.7)]


def _paint_picture(victory: bool) -> Pens:
    sky = _sky(searchlights=not victory)
    pens = paint.dithered(np.where(_ROWS < _HORIZON, sky, _sea(sky)), _SKY)
    _stars(pens)
    if victory:
        _fireworks(pens)
    _fleet(pens)
    _fortress(pens)
    _crag(pens)
    return pens


def paint_title() -> Pens:
    pens = _paint_picture(victory=False)
    _logo(pens, "STEEL FORTRESS", 44, 5, 7)
    return pens


def paint_victory() -> Pens:
    pens = _paint_picture(victory=True)
    _logo(pens, "VICTORY", 40, 7, 7)
    return pens


def _flames(pens: Pens, x: int, foot: int, width: int, height: int, seed: int) -> None:
    up = (foot - _ROWS) / height
    sway = _COLUMNS - x + 16 * up**2 - 5 * paint.noise(_SHAPE, seed, 30, 12)
    heat = (1 - up) - (sway / width) ** 2 + 0.5 * (up + 0.25) * paint.noise(_SHAPE, seed + 1, 6, 22)
    burning = (heat > 0.12) & (up > -0.12) & (up < 1.3)
    pens[burning] = paint.dithered(4.3 * heat - 0.4, (15, 11, 14, 12, 2), 0.6)[burning]


def _smoke() -> Field:
    """How thick it is, in plumes that the wind bends to the left."""
    thickness = np.zeros(_SHAPE)
    for x, foot, width in ((432, 262, 30), (306, 316, 16), (506, 280, 14)):
        up = np.maximum(foot - _ROWS, 0)
        off = (_COLUMNS - x + up**1.5 / 24) / (width + up / 3)
        thickness += np.exp(-(off**2)) * (up > 0)
    return thickness + 0.35 * paint.noise(_SHAPE, 41, 36, 26, 4)


def paint_defeat() -> Pens:
    """The fortress with its towers shot away, burning."""
    sky = _sky(searchlights=False) - 0.5 + 1.8 * np.exp(-np.hypot(_COLUMNS - 430, _ROWS - 280) / 110)
    smoke = _smoke()
    plume = smoke > 0.5
    lit = plume & ~paint.shifted(plume, -3, -3)
    billows = 1.1 + 2.4 * np.exp(-np.abs(_ROWS - 270) / 70) + 0.9 * paint.noise(_SHAPE, 42, 20, 14, 3)
    sky = np.where(plume, billows - 0.8 * smoke + 1.5 * lit, sky)
    pens = paint.dithered(np.where(_ROWS < _HORIZON, sky, _sea(sky)), _SKY)
    _fleet(pens)
    for x, foot, width, height in ((430, 276, 44, 104), (308, 326, 24, 56), (504, 292, 20, 52)):
        _flames(pens, x, foot, width, height, x)
    standing = np.full(_SHAPE, 255, np.uint8)
    _fortress(standing)
    skyline = (
        (250, 330), (274, 296), (292, 304), (312, 326), (334, 314), (339, 238), (356, 230), (380, 258),
        (396, 226), (408, 232), (424, 268), (444, 274), (462, 240), (472, 254), (488, 280), (512, 292),
        (526, 284), (530, 250), (640, 236),
    )  # fmt: skip
    broken = np.interp(_COLUMNS // 4 * 4, [x for x, _ in skyline], [y for _, y in skyline]) + 4 * paint.noise(
        _SHAPE, 43, 5, 60, 1
    )
    holes = np.zeros(_SHAPE, bool)
    for x, y, radius in ((364, 372, 15), (500, 366, 11), (556, 346, 9), (476, 300, 8)):
        holes |= np.hypot(_COLUMNS - x, _ROWS - y) + 5 * paint.noise(_SHAPE, x, 6, 6, 2) < radius
    left = (standing != 255) & (broken < _ROWS)
    pens[paint.grown(left)] = _BLACK
    pens[left] = standing[left]
    soot = paint.blurred(paint.grown(holes, 5) | ((standing != 255) & ~left), 6) * 1.9 > paint.threshold(
        _SHAPE
    )
    pens[left & soot & (pens != _BLACK)] = 6
    pens[left & ~paint.shifted(left, 0, 2) & (broken + 3 > _ROWS)] = _GLOW
    pens[paint.grown(holes, 2)] = _BLACK
    pens[holes] = paint.dithered(paint.depth(holes, 9) / 3 + paint.noise(_SHAPE, 44, 4, 9), (15, 11, 14, 12))[
        holes
    ]
    _crag(pens)
    chance = Chance(13)
    for _ in range(120):
        up = 190 * chance.fraction() ** 1.5
        pens[round(262 - up), round(430 - up / 2 + (chance.fraction() - 0.5) * (150 + up))] = chance.choice(
            (11, 14, 12)
        )
    _logo(pens, "DEFEAT", 40, 7, 7)
    return pens
