"""The program's icon."""

import numpy as np

from chipset.arrays import Bytes
from port.formats.ilbm import read_ilbm
from port.resources import DATA


def icon_pixels(side: int) -> Bytes:
    """The icon in RGBA, on a square, enlarged by the largest whole number that fits."""
    picture = read_ilbm((DATA / "icon.iff").read_bytes())
    rgba = np.dstack([picture.rgb(), 255 * (picture.pens != picture.transparent).astype(np.uint8)])
    times = side // picture.width
    margin = (side - times * picture.width) // 2
    return np.pad(rgba.repeat(times, 0).repeat(times, 1), ((margin, margin), (margin, margin), (0, 0)))
