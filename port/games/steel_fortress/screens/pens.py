"""The sixteen pens, and where each picture lies on pieces.iff."""

from chipset.geometry import Rect

SEA, INK, WHITE, STEEL, SHADE, DARK, SHALLOWS = range(7)
YELLOW, BLUE, PURPLE, RED, LIGHT_BLUE, PINK, GREEN, ORANGE, CRIMSON = range(7, 16)
PALETTE = (
    *(0x124, 0x001, 0xFFE, 0xAAB, 0x667, 0x334, 0x247),
    *(0xDC6, 0x58E, 0xA7C, 0xD65, 0x9DE, 0xEAB, 0x6B6, 0xF92, 0xA12),
)
ZONE_PENS = {
    "Austrian": YELLOW,
    "British": BLUE,
    "French": PURPLE,
    "German": RED,
    "Ottoman": LIGHT_BLUE,
    "Russian": PINK,
    "Independent": GREEN,
}
PLAYER_PENS = ((WHITE, INK), (CRIMSON, WHITE), (ORANGE, INK), (INK, WHITE), (SHALLOWS, WHITE), (GREEN, INK))
"""Each player's field, and the pen of what is written on it. Each also has an emblem and an outline."""

MAP = Rect(120, 20, 520, 492)
IMPASSABLE = 45
"""In regions.iff, where 0 is the sea and a territory is its number plus one."""

SHEET_SIZE = 384, 112
BADGE_NUMBER = Rect(17, 0, 16, 17)


def card_cell(index: int) -> Rect:
    return Rect(64 * index, 0, 64, 56)


def badge_cell(seat: int) -> Rect:
    return Rect(40 * seat, 56, 36, 17)


def castle_cell(seat: int) -> Rect:
    return Rect(40 * seat, 74, 36, 15)


def die_cell(pips: int, attacker: bool) -> Rect:
    return Rect(22 * (pips - 1 + 6 * attacker), 90, 21, 21)


SHIP_CELL = Rect(256, 56, 40, 24)
TENT_CELL = Rect(304, 56, 17, 12)
