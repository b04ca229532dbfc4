"""pieces.iff: the six cards, each player's badge and fortress, the dice and the Admiral's ship."""

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.steel_fortress.screens import pens as p
from port.toolkits import paint
from port.toolkits.paint import box, ellipse, polygon, stroke
from scripts.art.sheets import read_sheet

_CARD = 56, 64
_ROWS, _COLUMNS = np.indices(_CARD).astype(float)
_METAL = p.INK, p.DARK, p.SHADE, p.STEEL, p.WHITE
_GOLD = p.CRIMSON, p.ORANGE, p.YELLOW, p.WHITE


def _draw_solid(pens: Pens, shape: Mask, ramp: tuple[int, ...], level: paint.Field | float) -> None:
    """Draw an outlined shape, shaded by `level`, with a lit upper left edge."""
    pens[paint.grown(shape)] = p.INK
    lit = level + 1.0 * ~paint.shifted(shape, 1, 1) - 0.7 * ~paint.shifted(shape, -1, -1)
    pens[shape] = paint.dithered(lit, ramp, 0.7)[shape]


def _backdrop(*ramp: int) -> Pens:
    return paint.dithered(_ROWS / 44 * (len(ramp) - 1), ramp)


def _rays(first: int, second: int) -> Pens:
    spokes = np.floor(np.arctan2(_ROWS - 28, _COLUMNS - 31.5) * 10 / np.pi) % 2
    return paint.dithered(spokes * (1.2 - np.hypot(_ROWS - 28, _COLUMNS - 31.5) / 40), (first, second))


def _warship(pens: Pens, x: int, y: int, scale: float) -> None:
    def part(level: float, *points: float) -> None:
        placed = [round((x, y)[index % 2] + scale * value) for index, value in enumerate(points)]
        _draw_solid(pens, polygon(pens.shape, *placed), _METAL, level)

    part(3, 27, -27, 27, -14)
    part(2, 34, -18, 39, -18, 40, -6, 34, -6)
    part(3, 23, -15, 31, -15, 31, -6, 21, -6)
    part(3, 2, -9, 12, -6)
    part(3, 47, -5, 56, -8)
    part(3, 11, -7, 17, -7, 18, -2, 9, -2)
    part(3, 19, -6, 47, -6, 48, -2, 19, -2)
    part(2.4, 0, -3, 20, -1, 58, -1, 56, 6, 7, 6)


def _admiral() -> Pens:
    pens = _backdrop(p.BLUE, p.LIGHT_BLUE, p.WHITE)
    pens[(ellipse(_CARD, 46, 15, 6, 3) | ellipse(_CARD, 54, 11, 7, 4)) & (paint.threshold(_CARD) < 0.7)] = (
        p.STEEL
    )
    pens[40:] = p.SHALLOWS
    _warship(pens, 3, 38, 1)
    pens[polygon(_CARD, 31, 9, 39, 11, 31, 13)] = p.CRIMSON
    pens[40, 14:56:4] = p.INK
    pens[25, 27:33:2] = p.INK
    swell = _ROWS + 1.3 * np.sin(_COLUMNS / 2.6 + _ROWS // 5 * 2)
    pens[swell > 44] = paint.dithered(2.3 - (swell - 44) % 5 / 2, (p.SEA, p.SHALLOWS, p.BLUE))[swell > 44]
    pens[(swell > 43.5) & (swell < 44.8)] = p.WHITE
    return pens


def _agent() -> Pens:
    pens = _backdrop(p.SEA, p.SHALLOWS, p.PURPLE)
    pens[ellipse(_CARD, 50, 13, 9.5)] = p.YELLOW
    pens[ellipse(_CARD, 49, 12, 8.2)] = p.WHITE
    _draw_solid(
        pens, polygon(_CARD, 4, 56, 10, 45, 22, 40, 42, 40, 54, 45, 60, 56), _METAL, 1.8 - _COLUMNS / 50
    )
    _draw_solid(
        pens, ellipse(_CARD, 31.5, 30, 9.6, 13), (p.INK, p.RED, p.PINK), np.minimum((_ROWS - 24) / 3, 2)
    )
    pens[box(_CARD, 22, 24, 41, 30)] = p.INK
    pens[polygon(_CARD, 25, 27, 29, 28, 29, 29, 26, 29) | polygon(_CARD, 38, 27, 34, 28, 34, 29, 37, 29)] = (
        p.WHITE
    )
    _draw_solid(pens, polygon(_CARD, 47, 31, 45, 45, 31, 54, 31, 39), _METAL, 1.2)
    _draw_solid(pens, polygon(_CARD, 16, 31, 18, 45, 34, 55, 33, 39), _METAL, 2)
    _draw_solid(
        pens, polygon(_CARD, 21, 20, 23, 8, 27, 6, 32, 8, 37, 6, 40, 8, 42, 20), _METAL, 3.4 - _COLUMNS / 18
    )
    pens[box(_CARD, 21, 16, 42, 19)] = p.CRIMSON
    _draw_solid(pens, polygon(_CARD, 10, 23, 20, 20, 43, 20, 53, 20, 44, 24, 20, 25), _METAL, 1.4)
    return pens


def _commander() -> Pens:
    pens = _rays(p.SHALLOWS, p.BLUE)
    shield = (
        box(_CARD, 14, 6, 49, 24) | ellipse(_CARD, 19, 22, 30.5, 33) & ellipse(_CARD, 44, 22, 30.5, 33)
    ) & (7 + 2 * np.sin(np.abs(_COLUMNS - 31.5) / 17.5 * np.pi) <= _ROWS)
    _draw_solid(pens, shield, _METAL, 4.2 - _COLUMNS / 28)
    field = ~paint.grown(~shield, 4)
    pens[paint.grown(field)] = p.INK
    pens[field] = np.where(_COLUMNS < 32, p.RED, p.CRIMSON)[field]
    for top in (15, 26):
        chevron = polygon(
            _CARD,
            31,
            top,
            32,
            top,
            46,
            top + 11,
            46,
            top + 16,
            32,
            top + 5,
            31,
            top + 5,
            17,
            top + 16,
            17,
            top + 11,
        )
        _draw_solid(pens, chevron & field, _GOLD, np.where(_COLUMNS < 32, 2.0, 1.2))
    for x, y in ((16, 12), (47, 12), (16, 26), (47, 26), (21, 41), (42, 41), (31, 49)):
        pens[y, x] = p.INK
    return pens


def _fort_bonus() -> Pens:
    pens = _backdrop(p.PURPLE, p.PINK, p.YELLOW)
    courses = 0.9 * ((_ROWS % 5 == 0) | ((_COLUMNS + _ROWS // 5 * 3) % 7 == 0))
    for left, right, top in ((2, 61, 34), (21, 42, 15)):
        crown = box(_CARD, left - 2, top, right + 2, top + 7) & (
            (top + 2 < _ROWS) | ((_COLUMNS - left + 2) % 7 < 5)
        )
        roundness = 3.6 - 2.4 * (_COLUMNS - left) / (right - left) if top == 15 else 2.2
        _draw_solid(pens, box(_CARD, left, top + 6, right, 56), _METAL, roundness - courses)
        _draw_solid(pens, crown, _METAL, roundness)
    pens[box(_CARD, 27, 46, 36, 56) | ellipse(_CARD, 31.5, 46, 5) | box(_CARD, 31, 27, 32, 33)] = p.INK
    pens[44:, 29:36:2] = pens[47::3, 28:36] = p.ORANGE
    _draw_solid(pens, polygon(_CARD, 32, 4, 44, 5, 41, 7, 44, 10, 32, 9), (p.CRIMSON, p.RED), 0.3)
    pens[3:15, 31] = p.INK
    return pens


def _general() -> Pens:
    pens = _rays(p.CRIMSON, p.RED)
    for side in (1, -1):

        def at(*points: float, side: int = side) -> list[float]:
            return [31.5 + side * value if index % 2 == 0 else value for index, value in enumerate(points)]

        _draw_solid(pens, polygon(_CARD, *at(25, 3, 23, 10, -13, 44, -17, 40, 18, 5)), _METAL, 3.2)
        pens[stroke(_CARD, 1, *at(21, 7, -14, 41))] = p.WHITE
        _draw_solid(pens, stroke(_CARD, 3, *at(-16, 43, -24, 51)), _METAL, 1)
        _draw_solid(
            pens,
            stroke(_CARD, 3, *at(-21, 36, -10, 48)) | ellipse(_CARD, 31.5 - 24 * side, 51, 2.5),
            _GOLD,
            1.4,
        )
    turns = np.arange(10) * np.pi / 5
    radii = np.where(np.arange(10) % 2, 7.2, 18)
    star = polygon(
        _CARD, *np.stack([32 + radii * np.sin(turns), 29 - radii * np.cos(turns)], 1).ravel().round()
    )
    facets = np.floor(np.arctan2(_COLUMNS - 32, 29 - _ROWS) * 5 / np.pi) % 2
    _draw_solid(pens, star, _GOLD, 1 + facets)
    return pens


def _troops() -> Pens:
    pens = _backdrop(p.RED, p.ORANGE, p.YELLOW)
    drab = p.INK, p.DARK, p.GREEN, p.YELLOW
    for x, y in ((13, 21), (50, 21), (31, 28)):
        _draw_solid(pens, stroke(_CARD, 2, x + 9, y + 22, x + 11, y - 8), _METAL, 1)
        _draw_solid(pens, stroke(_CARD, 1, x + 11, y - 9, x + 11, y - 17), _METAL, 3)
        _draw_solid(pens, ellipse(_CARD, x, y + 28, 13, 17), drab, 1.7 - (_COLUMNS - x) / 16)
        pens[stroke(_CARD, 2, x - 7, y + 15, x + 6, y + 34)] = p.INK
        _draw_solid(pens, ellipse(_CARD, x, y + 4, 5.6, 7.5), (p.RED, p.PINK), 0.9 - (_COLUMNS - x) / 9)
        pens[y + 2 : y + 5, x - 5 : x + 6] = p.INK
        pens[y + 3, x - 4 : x - 1] = pens[y + 3, x + 2 : x + 5] = p.LIGHT_BLUE
        pens[y + 8, x - 1 : x + 2] = p.CRIMSON
        helmet = ellipse(_CARD, x, y, 7.6, 8.5) & (y >= _ROWS) | box(_CARD, x - 9, y, x + 9, y + 1)
        _draw_solid(pens, helmet, drab, 2.6 - np.hypot(_COLUMNS - x + 3, _ROWS - y + 5) / 7)
    return pens


def _badge(seat: int, emblem: Pens) -> Pens:
    """A player's badge. The six differ in colour, in emblem and in the shape of their ends."""
    _, _, width, height = p.badge_cell(seat)
    off_middle = np.abs(np.arange(height) - height // 2)[:, None]
    insets = (
        0 * off_middle,
        np.rint(off_middle**2 / 14),
        off_middle // 2,
        np.maximum(2 - off_middle // 3, 0),
        2 * (off_middle > 5),
        np.maximum(off_middle - 5, 0),
    )[seat]
    columns = np.arange(width)
    shape = np.pad((columns >= insets) & (columns < width - insets), 1)
    inner = ~paint.grown(~shape)
    field, writing = p.PLAYER_PENS[seat]
    pens = np.where(shape, p.INK if writing == p.INK else p.WHITE, 0).astype(np.uint8)
    pens[inner] = field
    pens = pens[1:-1, 1:-1]
    paint.stamp(pens, 4, 3, emblem, (writing,))
    return pens


def _die(pips: int, attacker: bool) -> Pens:
    shape = 21, 21
    pens = np.zeros(shape, np.uint8)
    body = box(shape, 1, 1, 19, 19) & ellipse(shape, 10, 10, 12.2)
    _draw_solid(
        pens,
        body,
        (p.INK, p.CRIMSON, p.RED) if attacker else (p.SHADE, p.STEEL, p.WHITE),
        1 if attacker else 1.9,
    )
    spots = [(-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0)][: pips // 2 * 2]
    if pips % 2:
        spots.append((0, 0))
    for dx, dy in spots:
        pens[ellipse(shape, 10 + 5 * dx, 10 + 5 * dy, 1.5)] = p.WHITE if attacker else p.INK
    return pens


def paint_pieces() -> Pens:
    sheet = np.zeros(p.SHEET_SIZE[::-1], np.uint8)
    for index, card in enumerate((_admiral, _agent, _commander, _fort_bonus, _general, _troops)):
        sheet[p.card_cell(index).slices] = card()
    castle, tent = read_sheet("castle.txt").values()
    paint.stamp(sheet, *p.TENT_CELL[:2], tent, (p.INK, p.WHITE, p.ORANGE))
    for seat, emblem in enumerate(read_sheet("emblems.txt").values()):
        sheet[p.badge_cell(seat).slices] = _badge(seat, emblem)
        paint.stamp(
            sheet, *p.castle_cell(seat)[:2], castle, (p.INK, p.WHITE, p.STEEL, p.SHADE, *p.PLAYER_PENS[seat])
        )
        for attacker in (False, True):
            sheet[p.die_cell(seat + 1, attacker).slices] = _die(seat + 1, attacker)
    _warship(sheet[p.SHIP_CELL.slices], 2, 18, 0.6)
    return sheet
