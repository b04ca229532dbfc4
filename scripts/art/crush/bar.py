"""The button cluster: each button as usual, lit and dimmed, and a picture of their shapes."""

from collections.abc import Iterator

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.screens import bar_pens as p
from port.games.crush.screens.action_buttons import AREA, BUTTONS
from port.toolkits.paint import polygon, stamp
from scripts.art.files import ilbm
from scripts.art.sheets import read_sheet

_SHAPE = AREA.height, AREA.width
_MIDDLE = 72
"""The column about which all but END is mirrored."""
_OUTER, _INNER = (18, 16, 35, 33, 18, 50, 1, 33), (54, 16, 71, 33, 54, 50, 37, 33)
_WEDGE, _ARROW = (36, 35, 53, 52, 40, 65, 6, 65), (5, 7, 12, 0, 38, 0, 52, 14, 36, 30, 20, 14, 12, 14)
_PARTS = {  # the outline on the left, whether it is mirrored, the icon and its middle
    "options": ((72, 35, 102, 65, 42, 65), False, "options", 72, 55),
    "overhead back": (_WEDGE, False, "overhead", 34, 54),
    "overhead": (_WEDGE, True, "overhead", 110, 54),
    "move": (_INNER, False, "move", 54, 33),
    "side bar": (_OUTER, False, "side", 18, 33),
    "check": ((41, 0, 103, 0, 72, 31), False, "check", 72, 10),
    "jump": (_INNER, True, "jump", 90, 33),
    "ball": (_OUTER, True, "ball", 126, 33),
    "previous": (_ARROW, False, "previous", 33, 11),
    "next": (_ARROW, True, "next", 112, 11),
    "end": ((146, 33, 179, 0, 180, 0, 180, 65, 178, 65), False, "end", 167, 35),
}
_BLUE = (
    (p.ELECTRIC, p.BLUE, p.NAVY, p.WHITE, p.YELLOW, p.NAVY),
    (p.WHITE, p.ELECTRIC, p.BLUE, p.BLACK, p.MAROON, p.ELECTRIC),
    (p.BLUE, p.NAVY, p.SLATE, p.STEEL, p.STEEL, p.BLACK),
)
"""The lit edge, the face, the shaded edge, the icon's two inks and its shadow, for each look."""
_RED = (
    (p.YELLOW, p.RED, p.MAROON, p.WHITE, p.WHITE, p.MAROON),
    (p.WHITE, p.YELLOW, p.RED, p.BLACK, p.BLACK, p.YELLOW),
    (p.RED, p.MAROON, p.SLATE, p.STEEL, p.STEEL, p.BLACK),
)


def _lacks(shape: Mask, dx: int, dy: int) -> Mask:
    """Where the pixel so far away is outside the shape."""
    return shape & ~np.roll(np.pad(shape, 4), (-dy, -dx), (0, 1))[4:-4, 4:-4]


def _paint(pens: Pens, shape: Mask, icon: Pens, x: int, y: int, inks: tuple[int, ...]) -> None:
    light, face, shade, first, second, shadow = inks
    pens[shape] = face
    chequer = np.indices(_SHAPE).sum(axis=0) % 2 == 0
    pens[_lacks(shape, 0, 3) & chequer | _lacks(shape, 0, 2) | _lacks(shape, 1, 0)] = shade
    pens[_lacks(shape, 0, -1) | _lacks(shape, -1, 0) & ~_lacks(shape, 0, 1)] = light
    x, y = x - icon.shape[1] // 2, y - icon.shape[0] // 2
    stamp(pens, x + 1, y + 1, icon, (shadow, shadow))
    stamp(pens, x, y, icon, (first, second))


def build() -> Iterator[tuple[str, bytes]]:
    icons, sheet = read_sheet("crush_buttons.txt"), np.zeros((4, *_SHAPE), np.uint8)
    for number, name in enumerate(BUTTONS, 1):
        outline, mirrored, icon, x, y = _PARTS[name]
        shape = polygon(_SHAPE, *outline)
        if mirrored:
            shape = np.roll(shape[:, ::-1], 2 * _MIDDLE + 1 - AREA.width, axis=1)
        sheet[3][shape] = number
        for pens, inks in zip(sheet, _RED if name == "end" else _BLUE, strict=False):
            _paint(pens, shape, icons[icon], x, y, inks)
    yield "crush/buttons.iff", ilbm(sheet.reshape(-1, AREA.width), p.COLOURS)
