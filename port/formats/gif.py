"""Animated GIF, a frame at a time, with Pillow's encoder."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil

import numpy as np
from PIL import GifImagePlugin, Image

from chipset.arrays import Mask, Rgb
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


def _header(image: Image.Image) -> bytes:
    return b"".join(GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0])


def _delay(hundredths: float) -> int:
    return min(max(round(hundredths), _SHORTEST), 0xFFFF)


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
            parts.append(_header(image.copy()))
        due += 100 * seconds
        hundredths = _delay(due - shown)
        shown += hundredths
        options = {"duration": 10 * hundredths, "include_color_table": True}
        if picture.is_plain and picture.transparent is not None:
            options |= {"transparency": picture.transparent, "disposal": 2}
        parts += GifImagePlugin.getdata(image, (0, 0), **options)
    return b"".join([*parts, b";"])


class Film:
    """A GIF of a screen. Only what changes is stored, and only the last frame is kept unpacked.

    Colours are exact, as long as a frame brings in no more than 255.
    """

    def __init__(self) -> None:
        self._header, self._parts = b"", list[bytes]()
        self._last: Rgb | None = None
        self._durations: list[float] = []
        self.size = 0
        """In bytes, so far."""

    def add(self, rgb: Rgb, seconds: float) -> None:
        """Every frame has the size of the first."""
        if self._last is None:
            changed = np.ones(rgb.shape[:2], bool)
            self._header = _header(Image.new("P", rgb.shape[1::-1]))
            self.size = len(self._header) + 1
        else:
            differs = rgb != self._last
            changed = differs[..., 0] | differs[..., 1] | differs[..., 2]
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        if not rows.size:
            self._durations[-1] += seconds
            return
        box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
        image, clear = _patch(rgb[box], changed[box])
        corner = int(columns[0]), int(rows[0])
        part = b"".join(
            GifImagePlugin.getdata(image, corner, include_color_table=True, transparency=clear, disposal=1)
        )
        self._parts.append(part)
        self._durations.append(seconds)
        self._last, self.size = rgb.copy(), self.size + len(part)

    def finish(self) -> bytes:
        """Each frame begins with its control block, where the delay is only now known."""
        delays = (_delay(100 * seconds) for seconds in self._durations)
        frames = (
            part[:4] + delay.to_bytes(2, "little") + part[6:]
            for part, delay in zip(self._parts, delays, strict=True)
        )
        return b"".join([self._header, *frames, b";"])


def _patch(rgb: Rgb, changed: Mask) -> tuple[Image.Image, int]:
    """The pixels that changed, and the transparent pen that all the others have."""
    pixels = rgb[changed]
    packed = pixels.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    colours = np.unique(packed)
    if len(colours) < 256:
        palette, indices = (
            colours.astype(">u4").view(np.uint8).reshape(-1, 4)[:, 1:],
            colours.searchsorted(packed),
        )
    else:
        reduced = Image.fromarray(pixels[None]).quantize(255)
        palette, indices = (
            np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[:255],
            np.asarray(reduced)[0],
        )
    pens = np.full(changed.shape, len(palette), np.uint8)
    pens[changed] = indices
    image = Image.fromarray(pens)
    image.putpalette(palette.tobytes() + bytes(3))
    return image, len(palette)
