"""The player drawn around the Fuze+ screen, and its touch pad. It is scenery: no program can draw on it."""

from dataclasses import replace
from functools import cache
from typing import TypeAlias

import numpy as np

from chipset.arrays import Rgb
from chipset.fuzeplus import HEIGHT, WIDTH
from chipset.geometry import RasterViewport, Rect
from port.formats.png import read_png
from port.resources import DATA
from port.toolkits.program import Input, KeyDown, KeyUp, MouseDown, MouseMove, MouseUp

Pointing: TypeAlias = MouseDown | MouseMove | MouseUp
OUTLINE = RasterViewport(0, 0, 304, 572, 1, 1.0)
SCREEN = Rect(32, 44, WIDTH, HEIGHT)
_PAD = ("back", "up", "play", "left", "select", "right", "bottom-left", "down", "bottom-right")
KEYS = {name: Rect(32 + 80 * (index % 3), 388 + 54 * (index // 3), 80, 54) for index, name in enumerate(_PAD)}
KEYS["power"] = Rect(44, 0, 56, 22)


@cache
def picture(held: str | None) -> Rgb:
    """The player's picture, with a glow under the key that is held."""
    if held is None:
        drawing = read_png((DATA / "fuzeplus.png").read_bytes())
        return np.asarray(drawing.pen_colours()[drawing.pens])
    lit, area = picture(None).copy(), KEYS[held]
    down, across = np.linspace(-1, 1, area.height)[:, None], np.linspace(-1, 1, area.width)
    glow = (1 - np.hypot(down, across)).clip(0)[..., None] * (50, 110, 170)
    lit[area.slices] = (lit[area.slices] + glow).clip(0, 255)
    return lit


class TouchPad:
    """Turns clicks on the drawn player into its keys."""

    def __init__(self) -> None:
        self.held: str | None = None

    def interpret(self, event: Pointing) -> Input | None:
        """What the mouse on the player means to the program: a key, the mouse on its screen, or nothing."""
        if isinstance(event, MouseUp) and self.held and event.button == "left":
            name, self.held = self.held, None
            return KeyUp(name)
        if SCREEN.contains(event.x, event.y):
            return replace(event, x=event.x - SCREEN.x, y=event.y - SCREEN.y)
        if isinstance(event, MouseDown) and event.button == "left":
            self.held = next((name for name, area in KEYS.items() if area.contains(event.x, event.y)), None)
            return KeyDown(self.held) if self.held else None
        return None
