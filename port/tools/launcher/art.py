"""The launcher's pictures: those that come with it, and any other that is fitted to its pens."""

import numpy as np

from chipset.arrays import Pens, Rgb
from chipset.rgb12 import to_rgb
from port.formats.ilbm import read_ilbm
from port.formats.picture import Picture
from port.resources import DATA
from port.tools.launcher.pens import PALETTE

_PENS = 16
_NEAR_ENOUGH = 24
"""A pixel that is within this of a fixed pen, over its three channels, needs no colour of its own."""


def own_art(name: str) -> Picture | None:
    path = DATA / "launcher" / f"{name}.iff"
    return read_ilbm(path.read_bytes()) if path.exists() else None


def in_launcher_pens(rgb: Rgb) -> tuple[Pens, Rgb]:
    """A picture's pens and palette: the Workbench's six colours, and then ten of its own."""
    from port.tools.reduction import choose_palette

    fixed = to_rgb(PALETTE)
    unserved = rgb[np.abs(rgb[:, :, None].astype(int) - fixed).sum(axis=3).min(axis=2) > _NEAR_ENOUGH]
    own = choose_palette(unserved[None], _PENS - len(fixed), False) if unserved.size else fixed
    colours = np.resize(np.concatenate([fixed, own]), (_PENS, 3))
    pens = ((rgb[:, :, None].astype(int) - colours) ** 2 @ (3, 4, 2)).argmin(axis=2)
    return pens.astype(np.uint8), colours
