"""Paints the title picture from back to front: sky, mountains, sea, solids, fire and smoke, and the name."""

import numpy as np

from chipset.arrays import Mask, Pens
from port.engine.chance import Chance
from port.games.powerbattle.screens import colours
from port.toolkits import paint
from port.toolkits.paint import Field
from scripts.art.powerbattle.title import models
from scripts.art.powerbattle.title.logo import draw_logo
from scripts.art.powerbattle.title.polygons import (
    HEIGHT,
    HORIZON,
    WIDTH,
    Pose,
    Ramp,
    Scene,
    Solid,
    on_picture,
)

_BLUES = colours.NAVY, colours.DEEP, colours.SEA, colours.SHALLOW, colours.SKY, colours.WHITE
_CLOUD = colours.SHALLOW, colours.SKY, colours.SKY, colours.WHITE, colours.WHITE
_SMOKE = colours.NAVY, colours.SLATE, colours.DARK_GREY, colours.GREY
_FIRE = colours.DARK_GREY, colours.RED, colours.SAND, colours.WHITE

_SHIP = Pose((23, 0, 110), 203, size=1.02)
_TANK = Pose((-19.5, 10, 56), -14, size=1.15)
_JETS = (
    Pose((-4, 33, 100), -12, 5, -42, 1),
    Pose((-36, 49, 170), -12, 5, -42, 0.9),
    Pose((48, 52, 190), -12, 5, -42, 0.9),
)
_HEX_RADIUS = 5.2
_HEADLAND = (  # the heights of its hexes: a row for each column of them from the left, the nearest first
    (0, 0, 7, 10, 11, 11, 9, 5),
    (4, 7, 10, 10, 10, 8, 4, 0),
    (2, 5, 8, 10, 10, 4, 0, 0),
    (2, 3, 6, 7, 0, 0, 0, 0),
    (0, 1.5, 2.5, 0, 0, 0, 0, 0),
)
_FIRS = (-33, 10, 58, 10), (-37, 11, 66, 12), (-30, 10, 69, 8), (-22, 5, 39, 6.5), (-26, 7, 43, 7)


def _land() -> Solid:
    """The headland in front, and the town across the bay."""
    faces, chance = [], Chance(7)
    for column, heights in enumerate(_HEADLAND):
        for row, height in enumerate(heights):
            x, z = -36 + 1.5 * _HEX_RADIUS * column, 26 + 3**0.5 * _HEX_RADIUS * (row + column % 2 / 2)
            if height:
                faces += models.hex_column(x, z, height, _HEX_RADIUS)
    for x, y, z, height in _FIRS:
        faces += models.fir((x, y, z), height)
    for column in range(10):
        for row in range(column // 3, 4):
            faces += models.hex_column(-190 + 16.5 * column, 250 + 19 * (row + column % 2 / 2), 2.5, 11)
    for index, storeys in enumerate((2, 3, 6, 4, 9, 5, 7, 3, 4, 2, 2)):
        faces += models.tower_block((-112 + 6.2 * index, 2.5, 292 + 16 * chance.fraction()), 6, storeys)
    return faces


class _Painter:
    """The picture so far, at `scale` pixels to each lores pixel."""

    def __init__(self, scale: int) -> None:
        self._scale, self._shape = scale, (HEIGHT * scale, WIDTH * scale)
        self._ys, self._xs = (np.indices(self._shape) + 0.5) / scale
        self.pens = np.zeros(self._shape, np.uint8)

    def _noise(self, seed: int, across: float, down: float | None = None, octaves: int = 3) -> Field:
        return paint.noise(self._shape, seed, across * self._scale, (down or across) * self._scale, octaves)

    def _fill(self, where: Mask, level: Field, ramp: Ramp, softness: float = 0.5) -> None:
        self.pens[where] = paint.dithered(level, ramp, softness)[where]

    def billows(
        self, seed: int, ramp: Ramp, *heaps: tuple[float, float, float], floor: float = HEIGHT
    ) -> None:
        """Cloud, smoke or fire: a heap of lit balls about each x, y and radius."""
        chance, bulge = Chance(seed), np.zeros(self._shape)
        light = np.zeros(self._shape)
        for x, y, radius in heaps:
            for ball in range(12):
                turn, size = (
                    2 * np.pi * chance.fraction(),
                    radius * (0.3 + 0.25 * chance.fraction() if ball else 0.8),
                )
                dx = (self._xs - x - (radius - size / 2) * np.cos(turn) * bool(ball)) / size
                dy = (self._ys - y - (radius - size / 2) * np.sin(turn) * 0.7 * bool(ball)) / size
                out = np.sqrt((1 - dx**2 - dy**2).clip(0))
                height = np.where(out > 0, size * out + radius * 0.4 * chance.fraction(), 0)
                shade = 0.38 + 0.3 * out - 0.22 * dx - 0.3 * dy - 0.22 * (self._ys - y) / radius
                light, bulge = np.where(height > bulge, shade, light), np.maximum(bulge, height)
        self._fill((bulge > 0) & (self._ys < floor), light * (len(ramp) - 1), ramp)

    def sky(self) -> None:
        level = np.interp(
            self._ys + 3 * self._noise(1, 90, 7), (0, 40, 80, 112, HORIZON + 6), (0.7, 1.5, 2.7, 3.8, 4.4)
        )
        self._fill(self._ys < HORIZON, level, _BLUES, 0.8)
        self.billows(2, _CLOUD, (352, 118, 17), (326, 124, 12), (304, 128, 8))
        self.billows(3, _CLOUD, (176, 124, 9), (158, 127, 8), (192, 129, 6))

    def mountains(self) -> None:
        crags, gullies = self._noise(4, 8, 400, 2), self._noise(5, 7, 14, 2)
        for x, top in ((16, 94), (100, 99), (58, 84), (130, 113), (152, 123)):
            below = self._ys - top
            inside = (below > np.abs(self._xs - x) * 0.85 + 1.3 * crags) & (self._ys < HORIZON + 8)
            bearing = (self._xs - x + 2 * self._noise(x, 400, 7, 2)) / below.clip(1)
            is_lit = bearing + (below / 40).clip(0, 0.6) * np.sin(bearing * 11 + x) < 0.15
            is_snow = self._ys < 107 + 6 * gullies
            rock, snow = (
                np.where(is_lit, colours.BROWN, colours.SLATE),
                np.where(is_lit, colours.WHITE, colours.SEA),
            )
            self.pens[inside] = np.where(is_snow, snow, rock)[inside]
        hills = self._ys > HORIZON - 5 + 2.5 * self._noise(6, 22, 400) + ((self._xs - 135) / 6).clip(0)
        self._fill(hills, 0.6 + 0.9 * self._noise(7, 9, 3), (colours.FOREST, colours.GRASS))

    def sea(self, scene: Scene) -> None:
        near = ((self._ys - HORIZON) / (HEIGHT - HORIZON)).clip(0)
        waves = (1 - near) * self._noise(8, 13, 1.3, 2) + 1.3 * near * self._noise(9, 30, 4.5)
        level = np.interp(near, (0, 0.12, 0.45, 1), (2.7, 2.7, 2, 1.3)) + 0.62 * waves - 0.9 * scene.shadowed
        level += 1.2 * (waves > 0.82)
        afloat = scene.covered & (scene.points[..., 1] < 0.5)
        wash = paint.blurred(afloat, 2 * self._scale) + 0.6 * paint.blurred(afloat, 5 * self._scale)
        level += (wash * 9).clip(max=2.2) * (1 + 0.9 * self._noise(10, 6, 1.5))
        shore = HORIZON + np.interp(self._xs, (105, 150, 170), (19, 4, 0))
        level -= 1.2 * (self._ys < shore + 2) * (shore > HORIZON)
        self._fill(self._ys >= shore, level, _BLUES, 0.35)

    def solids(self, scene: Scene) -> None:
        strata = 0.5 * self._noise(11, 16, 2.2) - 0.5 * (scene.points[..., 1] < 1)
        scene.draw(self.pens, {models.CLIFF: strata, models.TURF: 0.42 * self._noise(12, 7, 1.6) - 0.1})

    def trail(self, start: Field, end: Field) -> None:
        """Vapour that spreads and thins from one place on the picture to another."""
        along = (self._xs - start[0]) / (end[0] - start[0])
        aside = np.abs(self._ys - start[1] - along * (end[1] - start[1])) / (0.6 + 1.6 * along.clip(0))
        self.pens[(along > 0) & (aside < 1) & (paint.threshold(self._shape) > along * 1.1 - 0.15)] = (
            colours.SKY
        )
        self.pens[(along > 0) & (along < 0.3) & (aside < 0.7)] = colours.WHITE

    def gunfire(self, seed: int, breech: Field, muzzle: Field, length: float) -> None:
        """A tongue of flame from a muzzle, along the line from the breech."""
        aim = complex(*(muzzle - breech)[:2])
        offset = (self._xs - muzzle[0] + 1j * (self._ys - muzzle[1])) / (aim / abs(aim)) / length
        along = offset.real.clip(0, 1)
        width = 0.3 * np.sin(np.pi * along**0.7) * (1 + 0.55 * self._noise(seed, 3.5)) + 1e-6
        heat = 1 - np.abs(offset.imag) / width
        self._fill((heat > 0) & (along > 0) & (along < 1), 0.9 + 3 * heat * (1.1 - along), _FIRE, 0.3)

    def splash(self, seed: int, x: float, y: float, height: float) -> None:
        """The column of water where a shell has fallen."""
        up, streaks = (y - self._ys) / height, self._noise(seed, 1.8, 22, 2)
        aside = (self._xs - x) / height / (0.12 + 0.22 * up.clip(0))
        ring = np.hypot((self._xs - x) / 0.42, (self._ys - y) / 0.08) / height + 0.3 * self._noise(
            seed, 4, 1.5
        )
        self._fill(ring < 1, 5.4 - 1.8 * ring, _BLUES)
        body = np.minimum(1 - 0.8 * aside**2 + 0.4 * streaks - up, 1 - np.abs(aside))
        spray = body + 0.35 * self._noise(seed + 1, 1.2, 1.6, 1) * up.clip(0, 1)
        self._fill((up > 0) & (spray > 0), 4.5 - 0.7 * aside + 0.9 * streaks + 0.3 * up, _BLUES)


def paint_title(scale: int) -> Pens:
    """The picture for the largest lores screen, or at a scale of 2 for the largest interlaced hires one."""
    faces = _land() + _SHIP.solid(models.battleship()) + _TANK.solid(models.tank())
    for pose in _JETS:
        faces += pose.solid(models.jet())
    scene, painter = Scene(faces, scale), _Painter(scale)
    painter.sky()
    painter.mountains()
    painter.sea(scene)
    for pose in _JETS:
        painter.trail(*on_picture(pose.points(np.array([(-7, 0, 0), (-36, 0, 0)]))))
    x, y, _ = on_picture(_SHIP.points((-7, 16, 0))).tolist()
    painter.billows(
        13, _SMOKE, *((x + 4 * n + 0.6 * n * n, y - 1 - 6 * n**0.7, 3.5 + 1.1 * n) for n in range(12))
    )
    painter.solids(scene)
    for seed, turret in enumerate(models.TURRETS[:2]):
        gun = _SHIP.points(turret.points(np.array([(2, 1, 0), models.SHIP_MUZZLE])))
        breech, muzzle = on_picture(gun)
        painter.gunfire(seed, breech, muzzle, 25)
    painter.splash(14, 312, 240, 42)
    painter.splash(15, 276, 222, 20)
    draw_logo(painter.pens, scale)
    return painter.pens
