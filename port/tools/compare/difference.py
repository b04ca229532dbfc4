"""The difference picture: the frame in dim grey, with what is amiss in colour."""

import numpy as np

from chipset.arrays import Mask, Rgb
from port.tools.compare.comparison import Comparison

WRONG, RING, LACKING = (255, 0, 0), (255, 255, 0), (0, 64, 255)
_RING_RADIUS = 6
_MOST_RINGED = 2000


def _grown(mask: Mask, radius: int) -> Mask:
    for _ in range(2):
        padded = np.pad(mask, ((radius, radius), (0, 0)))
        mask = np.logical_or.reduce([padded[row : row + len(mask)] for row in range(2 * radius + 1)]).T
    return mask


def difference_picture(ours: Rgb, result: Comparison) -> Rgb:
    """The frame's size, so that its coordinates are those of the report. A few faults are ringed."""
    grey = (ours.sum(axis=2, dtype=np.uint16) // 8 + 16).astype(np.uint8)
    picture = np.dstack([grey, grey, grey])
    picture[result.lacking] = LACKING
    if result.differing <= _MOST_RINGED:
        picture[_grown(result.wrong, _RING_RADIUS) & ~_grown(result.wrong, _RING_RADIUS - 1)] = RING
    picture[result.wrong] = WRONG
    return picture
