"""A frame laid over a screenshot in one place: what differs, what is lacking, and what lies around it."""

from math import ceil
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chipset.amiga.beam import NTSC, PAL, RASTER_WIDTH, column
from chipset.arrays import Mask
from port.tools.compare.axis import Placing

_Colours: TypeAlias = NDArray[np.unsignedinteger[Any]]
_ALWAYS_BORDER = 8
_UNMODELLED = 8
"""FS-UAE shows this many columns more of each line."""
_FEW = 8
"""In a strip this narrow, one enlarged pixel could pass for a band."""
_WINDOW_COLUMNS = slice(column(0x81), column(0x1C1))
_WINDOW_ROWS = {
    standard.rows * fields: slice(
        (0x2C - standard.first_line) * fields, (stop - standard.first_line) * fields
    )
    for standard, stop in ((PAL, 0x12C), (NTSC, 0xF4))
    for fields in (1, 2)
}
"""The standard window, by the height of the raster."""


def is_raster(shape: tuple[int, ...]) -> bool:
    return shape[1] == RASTER_WIDTH and shape[0] in _WINDOW_ROWS


def _usual(colours: _Colours) -> _Colours:
    """As a column, the colour of most of each row. It is the median of a sample, to be quick."""
    sample = np.sort(colours[:, :: colours.shape[1] // 32 | 1], axis=1)
    return sample[:, sample.shape[1] // 2 :][:, :1]


class Overlay:
    def __init__(self, shape: tuple[int, ...], shot_shape: tuple[int, ...], x: Placing, y: Placing) -> None:
        self.x, self.y = x, y
        self.rows, self.shot_rows = y.overlap(shape[0], shot_shape[0])
        self.columns, self.shot_columns = x.overlap(shape[1], shot_shape[1])
        self.covered = y.covered(shape[0], shot_shape[0]), x.covered(shape[1], shot_shape[1])
        self._shape = shape[:2]

    def ours_on_grid(self, ours: _Colours) -> _Colours:
        return ours.take(self.columns, axis=1).take(self.rows, axis=0)

    def shot_on_grid(self, shot: _Colours) -> _Colours:
        return shot.take(self.shot_rows, axis=0).take(self.shot_columns, axis=1)

    def in_frame(self, marked: Mask) -> Mask:
        """The frame's pixels that have any marked step of the grid."""
        result = np.zeros(self._shape, bool)
        rows, columns = np.nonzero(marked)
        result[self.rows[rows], self.columns[columns]] = True
        return result

    def lacking(self, ours: _Colours) -> tuple[Mask, Mask]:
        """What the screenshot does not have: of the picture, and of a raster's plain border."""
        lacking = np.ones(self._shape, bool)
        lacking[self.covered] = False
        rows = self.covered[0]
        if not is_raster(self._shape) or rows.start == rows.stop:
            return lacking, np.zeros_like(lacking)
        border = ours == ours[np.arange(len(ours)).clip(rows.start, rows.stop - 1), :1]
        border[_WINDOW_ROWS[len(ours)], _WINDOW_COLUMNS] = False
        border[:, :_ALWAYS_BORDER] = True
        return lacking & ~border, lacking & border

    def beyond(self, shot_shape: tuple[int, ...]) -> slice:
        """The screenshot's columns just past a raster's right end: the emulator's, but not modelled here."""
        if not is_raster(self._shape) or not len(self.columns):
            return slice(0, 0)
        start = int(self.shot_columns[-1]) + 1
        return slice(start, min(start + ceil(_UNMODELLED * self.x.scale), shot_shape[1]))

    def strays(self, shot: _Colours) -> Mask:
        """The screenshot's pixels outside the frame that are no part of a plain border or its bands."""
        if not len(self.rows) or not len(self.columns):
            return np.ones(shot.shape, bool)
        rows = slice(self.shot_rows[0], self.shot_rows[-1] + 1)
        columns = slice(self.shot_columns[0], self.shot_columns[-1] + 1)
        strays = np.zeros(shot.shape, bool)
        for part in (np.s_[: rows.start, columns], np.s_[rows.stop :, columns]):
            strays[part] = shot[part] != _usual(shot[part])
        for side in (np.s_[:, : columns.start], np.s_[:, columns.stop :]):
            odd = shot[side] != _usual(shot[side].T).T
            strays[side] = odd & (shot[side] != _usual(shot[side] if odd.shape[1] > _FEW else shot))
        strays[rows, self.beyond(shot.shape)] = False
        return strays

    def cost(self, ours: _Colours, shot: _Colours) -> float:
        """How much is amiss, in the frame's pixels. Leaving a fault out costs more than showing it."""
        wrong = np.count_nonzero(self.ours_on_grid(ours) != self.shot_on_grid(shot))
        steps = self.x.scale.numerator * self.y.scale.numerator
        strays = np.count_nonzero(self.strays(shot)) / float(self.x.scale * self.y.scale)
        lacking = self.lacking(ours)[0]
        # To lack plain ground is cheap, or a sparse frame would rather shrink to fit than meet its marks.
        marks = np.count_nonzero(lacking & (ours != _usual(_usual(ours).T)))
        return float(wrong / steps + 1.01 * (marks + strays) + np.count_nonzero(lacking) / 50_000)
