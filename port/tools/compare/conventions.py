"""The ways in which a screenshot may hold a frame's colours."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chipset.arrays import Bytes, Rgb
from port.formats.picture import strips

Packed: TypeAlias = NDArray[np.uint32]
"""Colours as 0xRRGGBB."""
Widening: TypeAlias = Literal["0xFF", "0xF0", "24-bit"]
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
TO_YCC = np.array([LUMA, (np.eye(3)[2] - LUMA) / 1.772, (np.eye(3)[0] - LUMA) / 1.402], np.float32)
"""From RGB to the brightness and the two colour differences that a JPEG stores."""
_TOP = np.uint32(0xF0F0F0)
_LEVELS = np.arange(256)
_DEPTHS = {"RGB565": (5, 6, 5), "RGB555": (5, 5, 5)}
_NARROWINGS: tuple[Callable[[int], NDArray[np.int64]], ...] = (
    lambda bits: _LEVELS >> 8 - bits,
    lambda bits: (_LEVELS * ((1 << bits) - 1) + 127) // 255,
)
"""Programs drop a channel's low bits, or round."""
_WIDENINGS: tuple[Callable[[NDArray[np.int64], int], NDArray[np.int64]], ...] = (
    lambda levels, bits: levels << 8 - bits | levels >> 2 * bits - 8,
    lambda levels, bits: levels << 8 - bits,
    lambda levels, bits: (levels * 510 // ((1 << bits) - 1) + 1) // 2,
    lambda levels, bits: levels * 255 // ((1 << bits) - 1),
)
"""Then they repeat the top bits, add zeros, or multiply and round to the nearest or down."""


def packed(rgb: Rgb) -> Packed:
    colours = np.empty(rgb.shape[:2], np.uint32)
    for strip in strips(rgb):
        red, green, blue = (rgb[strip, :, channel].astype(np.uint32) for channel in range(3))
        colours[strip] = red << 16 | green << 8 | blue
    return colours


class Convention(NamedTuple):
    """How the frame's levels were widened to 8 bits, and the 16-bit screen that they then passed, if any."""

    widening: Widening
    depth: str | None = None
    tables: Bytes | None = None
    """For each channel, what that screen makes of every level."""

    @property
    def name(self) -> str:
        return self.depth or self.widening

    def of(self, colours: Packed) -> Packed:
        """The frame's colours as such a screenshot has them."""
        if self.widening != "24-bit":
            top = colours & _TOP
            colours = top if self.widening == "0xF0" else np.asarray(top | top >> 4, np.uint32)
        if self.tables is None:
            return colours
        red, green, blue = self.tables.astype(np.uint32)
        return np.asarray(red[colours >> 16] << 16 | green[colours >> 8 & 255] << 8 | blue[colours & 255])


def is_12_bit(rgb: Rgb) -> bool:
    """Whether every channel of every pixel repeats its top four bits, as in our own screenshots."""
    return all(np.array_equal(rgb[strip] >> 4, rgb[strip] & 15) for strip in strips(rgb))


def plain_conventions(ours: Rgb) -> list[Convention]:
    """The conventions of a true-colour screenshot. Only a 24-bit frame can be in it as stored."""
    if is_12_bit(ours) or not any((ours[strip] & 15).any() for strip in strips(ours)):
        return [Convention("0xFF"), Convention("0xF0")]
    return [Convention("0xFF"), Convention("0xF0"), Convention("24-bit")]


def likeliest_16_bit(plain: list[Convention], strips_of_both: Iterable[tuple[Packed, Packed]]) -> Convention:
    """The 16-bit convention that explains the most pairs of a frame's colour and a screenshot's."""
    pairs = [np.zeros(0, np.uint64)]
    for expected, seen in strips_of_both:
        is_near = (expected != seen) & ((expected ^ seen) & _TOP == 0)
        found = expected[is_near].astype(np.uint64) << np.uint64(32) | seen[is_near]
        pairs.append(found[:: len(found) // 512 + 1])
    distinct = np.unique(np.concatenate(pairs))
    expected, seen = (distinct >> np.uint64(32)).astype(np.uint32), distinct.astype(np.uint32)
    candidates = (
        Convention(base.widening, name, np.array([widen(narrow(bits), bits) for bits in depth], np.uint8))
        for (name, depth), base, narrow, widen in product(_DEPTHS.items(), plain, _NARROWINGS, _WIDENINGS)
    )
    return max(candidates, key=lambda each: int(np.count_nonzero(each.of(expected) == seen)))
