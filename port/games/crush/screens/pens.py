"""The sixteen pens of the arena view. The copper gives the bar below it sixteen of its own."""

BLACK = 0
SET_DARK, SET_MID, SET_LIGHT, SET_ACCENT = 1, 2, 3, 4
"""Each tile set has its own colours for these, so nothing else is drawn in them."""
WHITE, STEEL, TAN, GREEN = 5, 6, 7, 8
TEAMS = 9, 10, 11
"""The jerseys, by a team's index."""
BROWN = 12
PULSE_A, PULSE_B = 13, 14
"""Cycled through electric blues: warp nodes and the live goal."""
FLASH = 15
"""Cycled through reds: the traps' eyes."""

FIXED = {BLACK: 0x000, WHITE: 0xFFF, STEEL: 0x89A, TAN: 0xD96, GREEN: 0x5A3, BROWN: 0x643}
JERSEYS = {
    "Red": 0xE22,
    "Gold": 0xFC1,
    "Blue": 0x36F,
    "Violet": 0xB4F,
    "Orange": 0xF70,
    "Aqua": 0x1DC,
    "Pink": 0xF7B,
    "Lime": 0xBF2,
}
"""In the order of `Team.colour`."""
TILE_WIDTH, TILE_HEIGHT = 36, 30
