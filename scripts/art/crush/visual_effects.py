"""The ball, the visual effects and the marks, each centred on a tile."""

from collections.abc import Callable
from math import cos, pi, sin

import numpy as np

from chipset.arrays import Mask, Pens
from port.engine.chance import Chance
from port.games.crush.screens.figures import CLEAR, VISUAL_EFFECT_FRAMES
from port.games.crush.screens.pens import (
    BLACK,
    BROWN,
    FLASH,
    GREEN,
    PULSE_A,
    PULSE_B,
    STEEL,
    TAN,
    TILE_HEIGHT,
    TILE_WIDTH,
    WHITE,
)
from port.toolkits.paint import ellipse, grown, polygon, shifted, stroke, threshold
from scripts.art.sheets import read_sheet

_TILE = TILE_HEIGHT, TILE_WIDTH
_X, _Y = (TILE_WIDTH - 1) / 2, (TILE_HEIGHT - 1) / 2
_INKS = CLEAR, BLACK, WHITE, STEEL, TAN, GREEN, BROWN, FLASH, PULSE_A
_CHEQUER = threshold(_TILE) < 0.5


def _layered(*layers: tuple[Mask, int], outline: bool = True) -> Pens:
    pens = np.full(_TILE, CLEAR, np.uint8)
    for mask, pen in layers:
        pens[mask] = pen
    if outline:
        pens[grown(pens != CLEAR) & (pens == CLEAR)] = BLACK
    return pens


def _from_sheet(name: str, x: int = 0, y: int = 0) -> Pens:
    picture = read_sheet("crush_effects.txt")[name]
    height, width = picture.shape
    left, top = (TILE_WIDTH - width) // 2 + x, (TILE_HEIGHT - height) // 2 + y
    pens = np.full(_TILE, CLEAR, np.uint8)
    pens[top : top + height, left : left + width] = np.array(_INKS, np.uint8)[picture]
    return pens


def _oval(across: float, down: float) -> Mask:
    return ellipse(_TILE, _X, _Y, across, down)


def _burst(reaches: list[float], scale: float = 1, turn: float = 0) -> Mask:
    points = []
    for index, reach in enumerate(reaches):
        angle = turn + 2 * pi * index / len(reaches)
        points += [_X + 0.5 + scale * reach * cos(angle), _Y + 0.5 + scale * reach * sin(angle) * 0.85]
    return polygon(_TILE, *points)


def _stars(frame: int) -> Pens:
    pens = _layered()
    for index in range(3):
        angle = 2 * pi * (index + frame / 2) / 3 + pi / 2
        star = _from_sheet(
            "star" if sin(angle) > 0 else "spark", round(11 * cos(angle)), round(4 * sin(angle)) - 6
        )
        np.copyto(pens, star, where=star != CLEAR)
    return pens


def _impact(_: int) -> Pens:
    reaches: list[float] = [15, 6, 11, 6, 16, 6, 12, 5, 15, 6, 13, 6, 16, 5, 11, 6, 14, 6]
    return _layered((_burst(reaches), FLASH), (_burst(reaches, 0.72), TAN), (_burst(reaches, 0.5), WHITE))


def _shock(frame: int) -> Pens:
    chance, bolts = Chance(frame + 3), np.zeros(_TILE, bool)
    for index in range(5):
        angle, points = 2 * pi * (index + frame / 2) / 5 + 0.3, []
        for step, reach in enumerate((3, 8, 8.5, 15)):
            bearing = angle + (-1) ** step * (1.2 + 1.4 * chance.fraction()) / reach
            points += [_X + reach * cos(bearing), _Y + 0.85 * reach * sin(bearing)]
        bolts |= stroke(_TILE, 1, *points)
    return _layered((grown(bolts), (PULSE_A, PULSE_B)[frame]), (bolts, WHITE), outline=False)


def _warp(frame: int) -> Pens:
    rays: list[float] = [17, 3, 8, 3] * 4
    if frame == 0:
        return _layered((_burst(rays, 0.7), PULSE_A), (_burst(rays, 0.4), WHITE), outline=False)
    if frame == 1:
        glow = (_oval(16, 14) & _CHEQUER, PULSE_B), (_oval(12.5, 11), PULSE_A)
        return _layered(*glow, (_oval(10, 9) & _CHEQUER | _oval(7, 6) | _burst(rays), WHITE), outline=False)
    sparks = _burst([30, 4] * 8, turn=pi / 8) & _oval(13, 11) & ~_oval(9, 7.5)
    return _layered(
        (_oval(17.5, 14.8) & ~_oval(13, 11) & _CHEQUER, PULSE_B),
        (_oval(16, 13.5) & ~_oval(14.5, 12), PULSE_A),
        (sparks & _CHEQUER, WHITE),
        outline=False,
    )


def _cloud(_: int) -> Pens:
    layers = []
    for x, y, size in (13, 7, 6), (23, 8, 6), (6, 14, 5), (29, 15, 5), (12, 21, 6), (23, 22, 6), (18, 14, 7):
        puff = ellipse(_TILE, x, y, size + 0.4)
        lit, shaded = puff & ~shifted(puff, 1, 1), puff & ~shifted(puff, -1, -1)
        layers += [(puff, CLEAR), (puff & _CHEQUER | lit, GREEN), (shaded, BROWN)]
    return _layered(*layers, outline=False)


def _ring(_: int) -> Pens:
    return _layered((_oval(17, 14) & ~_oval(15.3, 12.3), WHITE))


def _halo(_: int) -> Pens:
    band = _oval(17.4, 14.4) & ~_oval(14, 11.2)
    return _layered(
        (band, FLASH), (band & (np.sin(6 * np.arctan2(*(np.indices(_TILE) - [[[_Y]], [[_X]]]))) > 0), WHITE)
    )


def _stand(_: int) -> Pens:
    return _layered((_oval(17.4, 14.4), PULSE_A), (_oval(15.6, 12.6), BLACK))


def _dot(_: int) -> Pens:
    return _layered((_oval(6, 5.6), BLACK), (_oval(4.6, 4.2), WHITE), outline=False)


def _far_dot(_: int) -> Pens:
    return _layered((_oval(5.4, 5), BLACK), (_oval(4.2, 4), STEEL), (_oval(2.4, 2), BLACK), outline=False)


def _arrow(_: int) -> Pens:
    head = polygon(_TILE, 13, 1, 22, 1, 22, 9, 28, 9, 18, 20, 17, 20, 7, 9, 13, 9)
    return _layered((head, WHITE), (head & ~grown(~head, 2), FLASH))


def _sheeted(name: str) -> Callable[[int], Pens]:
    return lambda frame: _from_sheet(f"{name}{frame}" if VISUAL_EFFECT_FRAMES[name] > 1 else name)


_PAINTERS = {
    "stars": _stars,
    "impact": _impact,
    "shock": _shock,
    "warp": _warp,
    "cloud": _cloud,
    "ring": _ring,
    "halo": _halo,
    "stand": _stand,
    "dot": _dot,
    "far dot": _far_dot,
    "arrow": _arrow,
}


def paint_visual_effects() -> Pens:
    """The sheet: a row for each visual effect, and a column for each frame."""
    rows = []
    for name, frames in VISUAL_EFFECT_FRAMES.items():
        paint = _PAINTERS.get(name) or _sheeted(name)
        spare = [_layered()] * (max(VISUAL_EFFECT_FRAMES.values()) - frames)
        rows.append([paint(frame) for frame in range(frames)] + spare)
    return np.block(rows)
