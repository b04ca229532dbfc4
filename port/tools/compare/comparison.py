"""Compares a frame with a screenshot of it: exactly where that can be done, and otherwise by likeness."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from chipset.arrays import Rgb, Words
from chipset.rgb12 import from_rgb
from port.formats.picture import strips
from port.tools.compare.alignment import find_frame
from port.tools.compare.axis import SCALES, Placement
from port.tools.compare.exact import ExactComparer
from port.tools.compare.jpeg import JpegSettings
from port.tools.compare.likeness import judge
from port.tools.compare.overlay import MAX_PIXELS_UNSAMPLED, Overlay
from port.tools.compare.result import MAX_LISTED, Comparison
from port.tools.compare.search import Scaling, detail_span, find_scalings
from port.tools.compare.stretch import Stretch, doubled, fit_stretch

_SMALLEST = 16
"""A picture with a side shorter than this is only looked for at whole scales."""
_FEW_EDGES, _NEARLY_WHOLE = 6, 0.06


def _twelve_bits(rgb: Rgb) -> Words:
    words = np.empty(rgb.shape[:2], np.uint16)
    for strip in strips(rgb):
        words[strip] = from_rgb(rgb[strip])
    return words


def _across(rgb: Rgb, axis: int) -> Rgb:
    """A picture turned so that an axis runs across it: 0 is x, and 1 is y."""
    return rgb.transpose(1, 0, 2) if axis else rgb


def _edges(rgb: Rgb) -> np.ndarray:
    """For each boundary between columns, how many pixels change there."""
    differs = rgb[:, 1:] != rgb[:, :-1]
    return np.asarray(np.count_nonzero(differs[..., 0] | differs[..., 1] | differs[..., 2], axis=0))


def _is_explained(ours: Rgb, whole: Comparison) -> bool:
    """Whether a whole scale fits so well that what still differs is a fault, and not a matter of scale."""
    edges = sum(int(_edges(_across(ours, axis)).sum()) for axis in (0, 1))
    return (
        whole.differing * 20 <= edges
        and whole.not_compared * 4 < whole.wrong.size
        and whole.stray * 20 <= edges
    )


class _Rescaled:
    """A frame found in a screenshot at any scale. Pairs of equal columns or rows count as one pixel."""

    def __init__(self, ours: Rgb, shot: Rgb, whole: Comparison) -> None:
        self._ours, self._shot = ours, shot
        self._repeats = [self._repeats_across(_across(ours, axis)) for axis in (0, 1)]
        self._plain = ours[:: self._repeats[1], :: self._repeats[0]]
        guess = [
            Scaling(float(each.scale) * repeats, float(each.offset))
            for each, repeats in zip((whole.x, whole.y), self._repeats, strict=True)
        ]
        scalings = find_scalings(self._plain, shot, guess)
        stretches: dict[int, Stretch] = {}
        for axis in (0, 1, 0, 1):  # the second fit can reach a side that the search left over a pixel out
            views = _across(self._plain, axis), _across(shot, axis)
            stretches[axis] = fit_stretch(*views, scalings[axis], scalings[1 - axis])
            scalings[axis] = stretches[axis].scaling
        self._stretches = list(stretches.values())

    @staticmethod
    def _repeats_across(ours: Rgb) -> int:
        is_doubled = ours.shape[1] >= 2 * _SMALLEST and np.array_equal(ours[:, ::2], ours[:, 1::2])
        return 2 if is_doubled else 1

    @property
    def is_found(self) -> bool:
        return all(len(np.unique(each.pixels)) >= _SMALLEST // 2 for each in self._stretches)

    def _whole_scale(self, axis: int, scaling: Scaling) -> Placement | None:
        """The whole scale that a scaling is so near that it could be that one with a fault, if there is one.

        A line too many or too few changes the scale a little, and so does a sparse picture's misplaced mark.
        """
        ours = _across(self._ours, axis)
        length, room = ours.shape[1], _across(self._shot, axis).shape[1]
        whole = min(SCALES, key=lambda scale: abs(scaling.scale / scale - 1))
        error = abs(scaling.scale / whole - 1)
        fills = max(abs(scaling.offset), abs(scaling.offset + scaling.scale * length - room)) < 1
        is_sparse = np.count_nonzero(_edges(ours)) < _FEW_EDGES and not fills
        if error * length > 2.1 and not (is_sparse and error < _NEARLY_WHOLE):
            return None
        start = scaling.offset + (scaling.scale - whole) * detail_span(ours)[0]
        return Placement(whole, round(start * whole.denominator))

    def overlay(self) -> Overlay:
        """The frame over the screenshot, pixel on pixel."""
        stretches = [
            doubled(each, _across(self._ours, axis)) if self._repeats[axis] == 2 else each
            for axis, each in enumerate(self._stretches)
        ]
        wholes = [self._whole_scale(axis, each.scaling) for axis, each in enumerate(stretches)]
        # If one axis is plainly uneven, the other may be too. Only at a scale of 1 can a line hide in that.
        x, y = (
            whole if whole and (all(wholes) or whole.scale <= 1) else _whole_if_near(stretch, 0.01)
            for whole, stretch in zip(wholes, stretches, strict=True)
        )
        return Overlay(self._ours.shape, self._shot.shape, x, y)

    def likeness(self, jpeg: JpegSettings | None) -> Comparison:
        """Compare a filtered screenshot. What lies around the frame is not looked at."""
        ours, shot = self._ours, self._shot
        found = judge(self._plain, shot, self._stretches, jpeg)
        scalings, stretches = [], []
        for axis, (scale, offset) in enumerate(found.scalings):
            scalings.append(scaling := Scaling(scale / self._repeats[axis], offset))
            shown = Scaling(scale, offset).shown(self._plain.shape[1 - axis], shot.shape[1 - axis])
            shown = np.arange(shown[0] * self._repeats[axis], (shown[-1] + 1) * self._repeats[axis])
            centres = scaling.centres(shown).clip(0, shot.shape[1 - axis] - 1)
            stretches.append(Stretch(scaling, shown, centres, shown[:0]))
        wrong = found.suspect.repeat(self._repeats[0], axis=1).repeat(self._repeats[1], axis=0)
        rows, columns = np.divmod(np.flatnonzero(wrong)[:MAX_LISTED], ours.shape[1])
        at = (
            scalings[1].centres(rows).clip(0, len(shot) - 1),
            scalings[0].centres(columns).clip(0, shot.shape[1] - 1),
        )
        first_wrong = {
            (int(y), int(x)): int.from_bytes(seen.tobytes())
            for y, x, seen in zip(rows, columns, shot[at], strict=True)
        }
        lacking, border_left_out = Overlay(ours.shape, shot.shape, *stretches).lacking(ours)
        x, y = (_whole_if_near(each, 0.25) for each in stretches)
        strays, colours = np.zeros((0, 0), bool), tuple(found.wrong_colours[:MAX_LISTED])
        return Comparison(
            x,
            y,
            False,
            found.widening,
            wrong,
            lacking,
            border_left_out,
            0,
            strays,
            first_wrong,
            True,
            colours,
        )


def _whole_if_near(stretch: Stretch, leeway: float) -> Placement | Stretch:
    """A stretch as a whole scale, if it is one, or is within so many pixels of one at both its ends."""
    scaling, pixels = stretch.scaling, stretch.pixels
    scale = Fraction(scaling.scale).limit_denominator(4)
    whole = Placement(scale, round(scaling.offset * scale.denominator))
    if scale not in SCALES:
        return stretch
    is_same = np.array_equal((stretch.shot_pixels - whole.start) // scale.numerator, pixels)
    drift = abs(scale - scaling.scale) * pixels[-1] + abs(whole.offset - scaling.offset)
    return whole if (is_same and scale >= 1) or drift <= leeway else stretch


def _at_a_whole_scale(ours: Rgb, shot: Rgb) -> tuple[ExactComparer, Overlay, Comparison]:
    lit, overlay = find_frame(_twelve_bits(ours), _twelve_bits(shot))
    exact = ExactComparer(ours, shot)
    return exact, overlay, exact.compare(overlay, lit)


def compare(ours: Rgb, shot: Rgb, jpeg: JpegSettings | None = None) -> Comparison:
    """Find a frame in a screenshot, and compare all of it. `jpeg` says how a JPEG screenshot was saved."""
    exact, overlay, whole = _at_a_whole_scale(ours, shot)
    if whole.matches:
        return replace(whole, filtered=jpeg is not None)
    is_filtered = jpeg is not None or exact.is_filtered(overlay)
    if not is_filtered and _is_explained(ours, whole):
        return whole
    can_rescale = (
        whole.wrong.size <= MAX_PIXELS_UNSAMPLED and min(*ours.shape[:2], *shot.shape[:2]) >= _SMALLEST
    )
    if not (can_rescale and (rescaled := _Rescaled(ours, shot, whole)).is_found):
        return replace(whole, filtered=is_filtered)
    if jpeg or exact.is_filtered(overlay := rescaled.overlay()):
        del exact
        return rescaled.likeness(jpeg)
    uneven = exact.compare(overlay)
    return uneven if (uneven.differing + uneven.stray) * 2 < whole.differing + whole.stray else whole


def has_fields_swapped(ours: Rgb, shot: Rgb, result: Comparison) -> bool:
    """Whether a screenshot that differs would match with the rows of each pair changed over."""
    is_larger_than_any_screen = result.wrong.size > MAX_PIXELS_UNSAMPLED
    if not result.differing or result.filtered or len(ours) % 2 or is_larger_than_any_screen:
        return False
    return _at_a_whole_scale(ours[np.arange(len(ours)) ^ 1], shot)[2].matches
