"""Judges a filtered or JPEG screenshot, in which no pixel is exact.

The frame is scaled and compressed as the screenshot was. What then still differs is averaged over areas of
several shapes, and over each of the frame's colours. It is a fault where it is more than that treatment
could have left.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from chipset.arrays import Mask, Rgb
from port.tools.compare.conventions import TO_YCC, Widening, packed
from port.tools.compare.filters import Filter, Light, draw_filtered, fit_filters
from port.tools.compare.jpeg import USUAL_SETTINGS, JpegSettings
from port.tools.compare.search import Floats, Scaling
from port.tools.compare.stretch import Stretch

_LIGHTS = Light(1), Light(2.2)


class _Area(NamedTuple):
    """A shape over which differences are averaged, and how large an average is still no fault."""

    height: int
    width: int
    levels: float
    """What is allowed even where the picture is plain."""
    contrast: float
    """The most that is allowed beside edges, as a share of their contrast."""


_AREAS = (
    _Area(1, 1, 12, 0.5),
    _Area(3, 3, 6, 0.2),
    _Area(9, 9, 4.5, 0.07),
    _Area(1, 33, 5, 0.15),
    _Area(33, 1, 5, 0.15),
)
_LEAST_CONTRAST = 0.2
"""The share of an area's allowance beside edges that is given however well the rest fits."""
_MISFIT_MARGIN, _JPEG_MARGIN = 5, 4
_JPEG_EVIDENCE = 0.9
_FEWEST_OF_A_PEN = 16
_PEN_LEVELS, _PEN_LEVELS_IF_COARSE = 2, 3.5
"""By how much a colour may be out as a whole. A JPEG or a 16-bit screen keeps colours less well."""


@dataclass(frozen=True)
class Likeness:
    """The judgement of a screenshot that cannot be exact. `suspect` marks the frame's pixels at fault."""

    scalings: list[Scaling]
    widening: Widening
    suspect: Mask
    wrong_colours: list[tuple[int, int]]
    """The frame's colours that are out wherever they are, each with what is seen instead, as 0xRRGGBB."""
    hue_misfit: float
    """The mean difference of hue that is left, in levels."""


def _mean(values: Floats, height: int, width: int) -> Floats:
    """The mean of the area around each pixel, over the last two axes. Past the sides it counts zeros."""
    for size in (width, height):
        if size > 1:
            padding = [(0, 0)] * (values.ndim - 1) + [(size // 2 + 1, size // 2)]
            totals = np.pad(values, padding).cumsum(axis=-1)
            values = (totals[..., size:] - totals[..., :-size]) / size
        values = values.swapaxes(-1, -2)
    return values


def _greatest(values: Floats, radius: int) -> Floats:
    """The greatest value in the square around each pixel, over the last two axes."""
    for _ in range(2):
        source, values = values, values.copy()
        for step in range(1, radius + 1):
            np.maximum(values[..., step:], source[..., :-step], out=values[..., step:])
            np.maximum(values[..., :-step], source[..., step:], out=values[..., :-step])
        values = values.swapaxes(-1, -2)
    return values


def _contrast(planes: Floats) -> Floats:
    return np.asarray((_greatest(planes, 1) + _greatest(-planes, 1)).max(axis=0))


class _Grid:
    """The part of a frame that a screenshot has, and the screenshot's pixels reduced to it."""

    def __init__(self, shape: tuple[int, ...], shot_shape: tuple[int, ...], scalings: list[Scaling]) -> None:
        spans, box = [], []
        for axis, scaling in zip((1, 0), scalings, strict=True):
            shown = scaling.shown(shape[axis], shot_shape[axis])
            spans.append(slice(int(shown[0]), int(shown[-1]) + 1))
            ends = scaling.offset + scaling.scale * np.array([shown[0], shown[-1] + 1])
            box.append(ends.clip(0, shot_shape[axis]).tolist())
        self.part = spans[1], spans[0]
        self._size = spans[0].stop - spans[0].start, spans[1].stop - spans[1].start
        self._box = box[0][0], box[1][0], box[0][1], box[1][1]
        self._scalings = scalings

    def planes(self, shot: Rgb) -> Floats:
        """The mean red, green and blue over each of the frame's pixels."""
        reduced = Image.fromarray(shot).resize(self._size, Image.Resampling.BOX, self._box)
        return np.asarray(reduced).transpose(2, 0, 1).astype(np.float32, order="C")

    def doubt(self, shot: Rgb, frame: Floats) -> Floats:
        """How far the outermost pixels may be out, since a filter has mixed in whatever lay beyond them."""
        across, down = (
            scaling.centres(np.arange(span.start - 2, span.stop + 2)).clip(0, length - 1)
            for scaling, span, length in zip(self._scalings, self.part[::-1], shot.shape[1::-1], strict=True)
        )
        around = shot[down][:, across].transpose(2, 0, 1).astype(np.float32)
        around[:, 2:-2, 2:-2] = frame
        contrast = _greatest(_contrast(around), 1)[2:-2, 2:-2]
        shares = np.zeros(contrast.shape, np.float32)
        for depth, share in ((2, 0.04), (1, 0.15), (0, 0.55)):
            shares[: depth + 1] = shares[-depth - 1 :] = shares[:, : depth + 1] = shares[:, -depth - 1 :] = (
                share
            )
        return np.asarray(contrast * shares)


def _local_faults(errors: Floats, loss: Floats | None, contrast: Floats, doubt: Floats) -> Mask:
    """Where the difference over some area is more than is allowed. `loss` is what JPEG did to our frame."""
    faults = np.zeros(contrast.shape, bool)
    for height, width, levels, most in _AREAS:
        excess = np.abs(_mean(errors, height, width)) - _mean(doubt, height, width)
        if loss is not None:
            power = _mean(np.square(_mean(loss, height, width)), 9, 9)
            excess -= _JPEG_MARGIN * np.sqrt(power.clip(0))
        excess, near = excess.max(axis=0), _mean(contrast, height, width)
        shares = (excess[near > 16] - 1) / near[near > 16]
        misfit = _MISFIT_MARGIN * np.quantile(shares[:: len(shares) // 20_000 + 1], 0.8) if len(shares) else 0
        faults |= excess > levels + near * np.clip(misfit, _LEAST_CONTRAST * most, most)
    return faults


def _pen_faults(
    frame: Rgb, errors: Floats, loss: Floats | None, doubt: Floats, levels: float
) -> tuple[Mask, list[tuple[int, int]]]:
    """The pixels of each colour that is out as a whole, and those colours with what is seen instead."""
    colours, pens = np.unique(packed(frame), return_inverse=True)
    is_sure = doubt < 2
    counted = pens.reshape(doubt.shape)[is_sure]
    counts = np.bincount(counted, minlength=len(colours))

    def by_pen(planes: Floats) -> NDArray[np.float64]:
        totals = [np.bincount(counted, plane[is_sure], len(colours)) for plane in planes]
        return np.asarray(totals / counts.clip(1))

    means = by_pen(errors)
    spread = np.sqrt((by_pen(np.square(errors)) - means**2).clip(0))
    allowed = levels + spread * (0.5 + 10 / np.sqrt(counts.clip(1)))
    if loss is not None:
        allowed += np.abs(by_pen(loss)).clip(0, 3)
    is_wrong = (np.abs(means) > allowed).any(axis=0) & (counts >= _FEWEST_OF_A_PEN)
    listed = sorted(np.flatnonzero(is_wrong).tolist(), key=lambda pen: -counts[pen])
    channels = colours[listed, None] >> np.array([16, 8, 0]) & 255
    seen = (channels + np.linalg.solve(TO_YCC, means[:, listed]).T).round().clip(0, 255).astype(np.uint8)
    pairs = zip(colours[listed].tolist(), packed(seen[None])[0].tolist() if listed else [], strict=True)
    return is_wrong[pens].reshape(doubt.shape), list(pairs)


def _judged(ours: Rgb, shot: Rgb, filters: list[Filter], light: Light, jpeg: JpegSettings | None) -> Likeness:
    scalings = [each.scaling for each in filters]
    grid, drawn = _Grid(ours.shape, shot.shape, scalings), shot.copy()
    draw_filtered(ours, filters, light, drawn)
    expected, loss = grid.planes(drawn), None
    if jpeg:
        clean, expected = expected, grid.planes(jpeg.compressed(drawn))
        loss = np.tensordot(TO_YCC, expected - clean, 1)
    errors = np.tensordot(TO_YCC, grid.planes(shot) - expected, 1)
    frame = ours[grid.part].transpose(2, 0, 1).astype(np.float32, order="C")
    contrast, doubt = _contrast(frame), grid.doubt(shot, frame)
    contrast = np.maximum(_greatest(contrast, 1), _greatest(contrast, 5) / 2)
    suspect = np.zeros(ours.shape[:2], bool)
    is_16_bit = len(np.unique(shot[::3, ::3, 0])) <= 32
    levels = _PEN_LEVELS_IF_COARSE if jpeg or is_16_bit else _PEN_LEVELS
    pen_faults, wrong_colours = _pen_faults(ours[grid.part], errors, loss, doubt, levels)
    suspect[grid.part] = _local_faults(errors, loss, contrast, doubt) | pen_faults
    return Likeness(scalings, "0xFF", suspect, wrong_colours, float(np.abs(errors[1:]).mean()))


def _unblended(stretch: Stretch, length: int, shot_length: int) -> Filter:
    nearest = stretch.scaling.position(np.arange(shot_length)).astype(np.intp).clip(0, length - 1)
    nearest[stretch.shot_pixels] = stretch.pixels
    return Filter(stretch.scaling, np.zeros(0), nearest)


def _is_0xf0(ours: Rgb, shot: Rgb, scalings: list[Scaling]) -> bool:
    """Whether the screenshot's colours are nearer the frame's without their low four bits."""
    grid = _Grid(ours.shape, shot.shape, scalings)
    seen, frame = grid.planes(shot), ours[grid.part].transpose(2, 0, 1)
    errors = [np.abs(_mean(seen - (frame & mask), 9, 9)).mean() for mask in (0xFF, 0xF0)]
    return bool(errors[1] < errors[0])


def judge(ours: Rgb, shot: Rgb, stretches: list[Stretch], jpeg: JpegSettings | None) -> Likeness:
    """Judge a screenshot in which the frame has been found, with the stretches across and down."""
    unblended = [_unblended(stretches[axis], ours.shape[1 - axis], shot.shape[1 - axis]) for axis in (0, 1)]
    is_0xf0 = _is_0xf0(ours, shot, [each.scaling for each in stretches])
    ours, results = ours & np.uint8(0xF0) if is_0xf0 else ours, []
    for light in _LIGHTS:
        filters = fit_filters(ours, shot, unblended, light)
        results.append(_judged(ours, shot, filters, light, jpeg))
        if jpeg is None and results[-1].suspect.any():
            # Only if a JPEG's loss of hue explains much is the screenshot taken to have been one.
            as_jpeg = _judged(ours, shot, filters, light, USUAL_SETTINGS)
            if as_jpeg.hue_misfit < _JPEG_EVIDENCE * results[-1].hue_misfit:
                results.append(as_jpeg)
        if not results[-1].suspect.any() or all(each.nearest is not None for each in filters):
            break
    best = min(results, key=lambda each: int(np.count_nonzero(each.suspect)))
    return replace(best, widening="0xF0") if is_0xf0 else best
