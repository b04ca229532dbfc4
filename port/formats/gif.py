"""Animated GIF, a frame at a time, with Pillow's encoder."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil

import numpy as np
from PIL import GifImagePlugin, Image

from port.formats.anim import Frame
from port.formats.cycling import cycled, running
from port.formats.picture import Picture

_SHORTEST = 2
"""Hundredths of a second. Browsers slow anything shorter right down."""
_LONGEST_CYCLE_SECONDS = 20
_MOST_CYCLE_PIXELS = 200_000_000


def cycling_frames(picture: Picture) -> Iterator[Frame]:
    """A frame for each change, until the ranges come round together or nearly do."""
    cycles = running(picture.cycles, picture.registers) if picture.line_palettes is None else []
    if not cycles:
        yield Frame(picture, 1)
        return
    periods = [Fraction(len(cycle.cells)) / Fraction(cycle.steps_a_second) for cycle in cycles]
    multiples = [max(periods) * n for n in range(1, max(int(_LONGEST_CYCLE_SECONDS / max(periods)), 1) + 1)]
    length = float(
        min(multiples, key=lambda each: max(abs(each / period - round(each / period)) for period in periods))
    )
    steps = (
        np.arange(min(ceil(length * each.steps_a_second - 1e-6), 5000)) / each.steps_a_second
        for each in cycles
    )
    times = [0.0]
    for moment in sorted(np.concatenate(list(steps)).tolist()):
        if moment - times[-1] >= _SHORTEST / 100 - 1e-9:
            times.append(moment)
    ends = [*times[1:], length]
    colours = picture.pen_colours()[: picture.registers]
    for start, end in list(zip(times, ends, strict=True))[: _MOST_CYCLE_PIXELS // picture.pens.size]:
        yield Frame(replace(picture, palette=cycled(colours, cycles, start)), end - start)


def _image(picture: Picture) -> Image.Image:
    if not picture.is_plain:
        return Image.fromarray(picture.rgb()).quantize(256)
    image = Image.fromarray(np.ascontiguousarray(picture.pens))
    image.putpalette(picture.pen_colours().tobytes())
    return image


def write_gif(frames: Iterable[Frame]) -> bytes:
    """Plain pictures are exact. Any other is reduced to 256 colours a frame."""
    parts: list[bytes] = []
    due = shown = 0.0
    for picture, seconds in frames:
        image = _image(picture)
        if not parts:
            parts += GifImagePlugin.getheader(image.copy(), info={"loop": 0, "optimize": False})[0]
        due += 100 * seconds
        hundredths = min(max(round(due - shown), _SHORTEST), 0xFFFF)
        shown += hundredths
        options = {"duration": 10 * hundredths, "include_color_table": True}
        if picture.is_plain and picture.transparent is not None:
            options |= {"transparency": picture.transparent, "disposal": 2}
        parts += GifImagePlugin.getdata(image, (0, 0), **options)
    return b"".join([*parts, b";"])
