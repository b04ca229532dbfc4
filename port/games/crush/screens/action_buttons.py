"""The cluster of shaped buttons in the middle of the bar."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from chipset.arrays import Pens
from chipset.geometry import Rect
from port.games.crush.screens import art

AREA = Rect(238, 334, 181, 66)
BUTTONS = {
    "options": "Options: A.I. Control, saving, help and Exit Game (O)",
    "overhead back": "Show the previous attribute over the players (Shift+A)",
    "overhead": "Show the next attribute over the players (A)",
    "move": "Move: 10 AP a tile (M)",
    "side bar": "Side bar: the player's portrait and statistics (S)",
    "check": "Check an opponent next to him (C)",
    "jump": "Jump over one tile (J)",
    "ball": "Hurl the ball away, or hand it off (H)",
    "previous": "Previous player (P)",
    "next": "Next player (N)",
    "end": "End the team's turn (E)",
}
"""Each command and its hint. They are numbered from 1 in the picture of their shapes."""


def _sheet() -> Pens:
    """The cluster as usual, lit and dimmed, and then the shapes."""
    return art.picture("buttons").pens.reshape(4, AREA.height, AREA.width)


def button_at(x: int, y: int) -> str | None:
    """The command of the button at a pixel of the screen, if there is one."""
    number = int(_sheet()[3, y - AREA.y, x - AREA.x]) if AREA.contains(x, y) else 0
    return [None, *BUTTONS][number]


def picture(lit: Collection[str], dimmed: Collection[str]) -> Pens:
    """All the buttons, with some of them lit and some dimmed."""
    return _picture((0, *(2 if name in dimmed else int(name in lit) for name in BUTTONS)))


@lru_cache(maxsize=32)
def _picture(looks: tuple[int, ...]) -> Pens:
    return np.take_along_axis(_sheet(), np.array(looks)[_sheet()[3]][None], axis=0).reshape(AREA.height, -1)
