"""A few lines of text that the window lays over its foot, such as chat. They are not part of the screen."""

from functools import lru_cache

from chipset.arrays import Rgb
from chipset.geometry import Rect
from chipset.rgb12 import to_rgb
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.text import system_typeface

WIDTH, _PITCH = 640, 11
_PALETTE = 0x124, 0xFFE, 0xFA3


@lru_cache(1)
def banner_picture(lines: tuple[str, ...]) -> Rgb:
    typeface = system_typeface()
    rows = [row for line in lines for row in typeface.wrap(line, WIDTH - 12)]
    canvas = Canvas.blank(WIDTH, _PITCH * len(rows) + 6)
    canvas.fill(Rect(0, 0, WIDTH, 1), 2)
    for number, row in enumerate(rows):
        canvas.text(Rect(6, 4 + _PITCH * number, WIDTH - 12, _PITCH), row, typeface, 1)
    return to_rgb(_PALETTE)[canvas.pens]


def banner_area(picture: Rgb, window: tuple[int, int], is_at_top: bool = False) -> Rect:
    """The middle of the window's foot or top, at the largest whole scale that fits."""
    scale = max(min(window[0] // WIDTH, window[1] // 400), 1)
    width, height = WIDTH * scale, len(picture) * scale
    return Rect((window[0] - width) // 2, 0 if is_at_top else window[1] - height, width, height)
