"""The game's name in slanted, bevelled capitals."""

import numpy as np

from chipset.arrays import Pens
from port.games.powerbattle.screens import colours
from port.toolkits import paint
from scripts.art.powerbattle.title.polygons import WIDTH

_LETTERS = {  # an outline and its holes, as x, y, x, y and so on, twelve units tall
    "P": ((0, 0, 7, 0, 9, 2, 9, 6, 7, 8, 3, 8, 3, 12, 0, 12), (3, 2.6, 6, 2.6, 6, 5.4, 3, 5.4)),
    "O": ((2, 0, 7, 0, 9, 2, 9, 10, 7, 12, 2, 12, 0, 10, 0, 2), (3, 2.6, 6, 2.6, 6, 9.4, 3, 9.4)),
    "W": (
        (0, 0, 3, 0, 3, 9.4, 5, 9.4, 5, 3, 8, 3, 8, 9.4, 10, 9.4, 10, 0, 13, 0, 13, 10, 11, 12, 2, 12, 0, 10),
    ),
    "E": ((0, 0, 8, 0, 8, 2.6, 3, 2.6, 3, 4.7, 7, 4.7, 7, 7.3, 3, 7.3, 3, 9.4, 8, 9.4, 8, 12, 0, 12),),
    "R": (
        (0, 0, 7, 0, 9, 2, 9, 5.6, 7.4, 7.2, 9.4, 12, 6.2, 12, 4.6, 8, 3, 8, 3, 12, 0, 12),
        (3, 2.6, 6, 2.6, 6, 5.4, 3, 5.4),
    ),
    "B": (
        (0, 0, 7, 0, 9, 2, 9, 4.6, 7.8, 6, 9, 7.4, 9, 10, 7, 12, 0, 12),
        (3, 2.6, 6, 2.6, 6, 4.7, 3, 4.7),
        (3, 7.3, 6, 7.3, 6, 9.4, 3, 9.4),
    ),
    "A": ((2, 0, 7, 0, 9, 2, 9, 12, 6, 12, 6, 8.6, 3, 8.6, 3, 12, 0, 12, 0, 2), (3, 2.6, 6, 2.6, 6, 6, 3, 6)),
    "T": ((0, 0, 8.4, 0, 8.4, 2.6, 5.7, 2.6, 5.7, 12, 2.7, 12, 2.7, 2.6, 0, 2.6),),
    "L": ((0, 0, 3, 0, 3, 9.4, 7.4, 9.4, 7.4, 12, 0, 12),),
}
_NAME, _TOP, _UNIT, _GAP, _SLANT = "POWERBATTLE", 37, 2.6, 1.2, 0.2


def draw_logo(pens: Pens, scale: int) -> None:
    widths = [max(_LETTERS[letter][0][::2]) + _GAP for letter in _NAME]
    left, letters = (WIDTH / _UNIT - sum(widths)) / 2, np.zeros(pens.shape, bool)
    for letter, width in zip(_NAME, widths, strict=True):
        for outline in _LETTERS[letter]:
            x, y = np.reshape(outline, (-1, 2)).T
            corners = np.stack([(left + x + _SLANT * (6 - y)) * _UNIT, _TOP + y * _UNIT], 1) * scale
            letters ^= paint.polygon(pens.shape, *corners.round().ravel())
        left += width
    depth = np.any([paint.shifted(letters, step * 2 // 3, step) for step in range(4 * scale + 1)], axis=0)
    pens[paint.grown(depth, scale)] = colours.BLACK
    pens[depth & ~paint.grown(letters, scale)] = colours.DARK_GREY
    down = (np.indices(pens.shape)[0] / scale - _TOP) / (12 * _UNIT)
    fire = paint.dithered(
        np.interp(down, (0, 0.28, 0.5, 0.9), (0.2, 1, 1, 2)), (colours.WHITE, colours.SAND, colours.RED)
    )
    pens[letters] = fire[letters]
    lit = letters & ~(paint.shifted(letters, 1, 0) & paint.shifted(letters, 0, 1))
    pens[lit] = np.where(down < 0.62, colours.WHITE, colours.SAND)[lit]
