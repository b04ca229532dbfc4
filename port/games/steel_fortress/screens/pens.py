"""The sixteen pens, and where each picture lies on pieces.iff."""

from chipset.geometry import Rect
from port.games.steel_fortress.rules.board import Board

SEA, INK, WHITE, STEEL, SHADE, DARK, SHALLOWS = range(7)
YELLOW, BLUE, PURPLE, RED, LIGHT_BLUE, PINK, GREEN, ORANGE, CRIMSON = range(7, 16)
PALETTE = (
    *(0x124, 0x001, 0xFFE, 0xAAB, 0x667, 0x334, 0x247),
    *(0xDC6, 0x58E, 0xA7C, 0xD65, 0x9DE, 0xEAB, 0x6B6, 0xF92, 0xA12),
)
_ZONE_PENS = BLUE, PURPLE, RED, YELLOW, PINK, LIGHT_BLUE, GREEN
"""In the order of a map's zones, which gives Europe's the manual's colours."""
OWNER_PENS = WHITE, RED, YELLOW, PURPLE, BLUE, GREEN
"""Each player's land, when the map is coloured by owner."""
PLAYER_PENS = ((WHITE, INK), (CRIMSON, WHITE), (ORANGE, INK), (INK, WHITE), (SHALLOWS, WHITE), (GREEN, INK))
"""Each player's field, and the pen of what is written on it. Each also has an emblem and an outline."""

MAP = Rect(120, 20, 520, 492)

SHEET_SIZE = 384, 112
BADGE_NUMBER = Rect(17, 0, 16, 17)


SYMBOL_CELLS = {
    "peak": Rect(0, 0, 11, 6),
    "hill": Rect(12, 0, 7, 6),
    "fir": Rect(20, 0, 5, 6),
    "wave": Rect(26, 0, 9, 6),
}
"""On symbols.iff."""


def zone_pens(board: Board) -> dict[str, int]:
    return dict(zip(board.zones, _ZONE_PENS, strict=False))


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
