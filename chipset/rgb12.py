"""Between 12-bit colour registers and 8-bit channels."""

import numpy as np
from numpy.typing import ArrayLike

from chipset.arrays import Rgb, Words


def to_rgb(colours: ArrayLike) -> Rgb:
    """$RGB words as 8-bit channels, each nibble times 17."""
    nibbles = np.asarray(colours, np.uint16)[..., None] >> np.array([8, 4, 0], np.uint16) & 15
    return (nibbles * 17).astype(np.uint8)


def from_rgb(rgb: Rgb) -> Words:
    """The top four bits of each channel, as $RGB words."""
    nibbles = rgb.astype(np.uint16) >> 4
    return (nibbles[..., 0] << 8 | nibbles[..., 1] << 4 | nibbles[..., 2]).astype(np.uint16)
