"""Finds a frame in a screenshot, and then compares the two with no tolerance."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chipset.arrays import Mask, Rgb, Words
from chipset.rgb12 import from_rgb
from port.tools.compare.axis import Axis, Placing
from port.tools.compare.overlay import Overlay

Convention: TypeAlias = Literal["0xFF", "0xF0", "24-bit"]
_Packed: TypeAlias = NDArray[np.uint32]
_TOP = np.uint32(0xF0F0F0)


@dataclass(frozen=True)
class Comparison:
    """The masks have the frame's shape, except for `strays`, which has the screenshot's."""

    x: Placing
    y: Placing
    blank_lines: bool
    convention: Convention
    wrong: Mask
    lacking: Mask
    border_left_out: int
    columns_beyond: int
    """Of the screenshot, past the right end of a raster."""
    strays: Mask
    seen: Rgb
    """What the screenshot shows for each pixel of the frame; the wrong colour, where there is one."""
    filtered: bool
    uneven: tuple[float | None, float | None]
    """The scale across and down, where it is no whole number."""

    @property
    def differing(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @property
    def not_compared(self) -> int:
        return int(np.count_nonzero(self.lacking))

    @property
    def stray(self) -> int:
        return int(np.count_nonzero(self.strays))

    @property
    def compared(self) -> int:
        return self.wrong.size - self.not_compared - self.border_left_out

    @property
    def faults(self) -> int:
        return self.differing + self.not_compared + self.stray

    @property
    def matches(self) -> bool:
        return not self.faults


def _packed(rgb: Rgb) -> _Packed:
    red, green, blue = (rgb[..., channel].astype(np.uint32) for channel in range(3))
    return np.asarray(red << 16 | green << 8 | blue, np.uint32)


def _conventions(colours: _Packed) -> dict[Convention, _Packed]:
    top = colours & _TOP
    ways: dict[Convention, _Packed] = {"0xFF": np.asarray(top | top >> 4, np.uint32), "0xF0": top}
    if not any(np.array_equal(colours, each) for each in ways.values()):
        ways["24-bit"] = colours
    return ways


def _readings(shot: Words) -> Iterator[tuple[int, Mask, Words]]:
    """The screenshot as it is; then, if it may have blank scan lines, with those filled from either side.

    Each comes with the period of the blank lines and the rows that are lit.
    """
    yield 1, np.ones(len(shot), bool), shot
    rows, counts = np.arange(len(shot)), np.count_nonzero(shot, axis=1)
    for period in (2, 3, 4):
        totals = np.bincount(rows % period, counts, period)
        lit = (totals * 50 >= totals.max())[rows % period]
        if not lit.all():
            above, below = np.searchsorted(rows[lit], rows, "right") - 1, np.searchsorted(rows[lit], rows)
            for nearest in (above, below) if lit[0] else (below, above):
                yield period, lit, shot[rows[lit].take(nearest, mode="clip")]
            return


def _align(ours: Words, shot: Words) -> tuple[float, Overlay, Axis, Axis]:
    across, down = Axis(ours, shot), Axis(ours.T, shot.T)
    xs, ys = across.placings(), down.placings()

    @cache
    def cost(x: Placing, y: Placing) -> float:
        return Overlay(ours.shape, shot.shape, x, y).cost(ours, shot)

    x, y = xs[0], ys[0]
    if cost(x, y):
        x, y = min(product(xs[:3], ys[:3]), key=lambda pair: cost(*pair))
    for _ in range(2):
        if cost(x, y):
            x = min(xs, key=lambda each: cost(each, y))
        if cost(x, y):
            y = min(ys, key=lambda each: cost(x, each))
    return cost(x, y), Overlay(ours.shape, shot.shape, x, y), across, down


def _is_filtered(ours: _Packed, shot: _Packed) -> bool:
    """Whether many of the screenshot's pixels have colours that are neither the Amiga's nor the frame's."""
    ways = _conventions(shot)
    foreign = (shot != ways["0xFF"]) & (shot != ways["0xF0"])
    if "24-bit" in _conventions(ours):
        foreign &= ~np.isin(shot, ours)
    edges = np.count_nonzero(shot[:, 1:] != shot[:, :-1]) + np.count_nonzero(shot[1:] != shot[:-1])
    return bool(np.count_nonzero(foreign) > max(int(edges) // 20, 64))


def compare(ours: Rgb, shot: Rgb) -> Comparison:
    frame, screenshot = from_rgb(ours), from_rgb(shot)
    attempts = []
    for period, lit, filled in _readings(screenshot):
        cost, overlay, across, down = _align(frame, filled)
        if period == 1 or overlay.y.scale % period == 0:
            attempts.append((cost, lit, overlay, across, down))
    _, lit, overlay, across, down = min(attempts, key=lambda attempt: attempt[0])

    colours, shot_colours = _packed(ours), _packed(shot)
    seen = overlay.shot_on_grid(shot_colours)
    faults = {
        convention: seen != overlay.ours_on_grid(expected) * lit[overlay.shot_rows, None]
        for convention, expected in _conventions(colours).items()
    }
    convention = min(faults, key=lambda each: np.count_nonzero(faults[each]))
    wrong = overlay.in_frame(faults[convention])
    rows, columns = np.nonzero(faults[convention])
    shown = ours.copy()
    shown[overlay.rows[rows], overlay.columns[columns]] = shot[
        overlay.shot_rows[rows], overlay.shot_columns[columns]
    ]
    lacking, border = overlay.lacking(colours)
    strays = overlay.strays(shot_colours)
    amiss = bool(wrong.any() or lacking.any() or strays.any())
    return Comparison(
        overlay.x,
        overlay.y,
        not lit.all(),
        convention,
        wrong,
        lacking,
        int(np.count_nonzero(border)),
        len(range(shot.shape[1])[overlay.beyond(shot.shape)]),
        strays,
        shown,
        amiss and _is_filtered(colours, shot_colours),
        (across.uneven_scale(overlay.x), down.uneven_scale(overlay.y)) if amiss else (None, None),
    )


def has_fields_swapped(ours: Rgb, shot: Rgb, result: Comparison) -> bool:
    """Whether a screenshot that differs would match with the rows of each pair changed over."""
    if not result.differing or len(ours) % 2:
        return False
    return compare(ours[np.arange(len(ours)) ^ 1], shot).matches
