"""Reduces a picture to the pens and 12-bit colours that a screen mode has."""

from dataclasses import replace

import numpy as np
from PIL import Image

from chipset.arrays import Rgb
from chipset.rgb12 import from_rgb, to_rgb
from port.formats.picture import Picture

_WEIGHTS = np.array([3.0, 4.0, 2.0])
"""How much the eye minds an error in red, green and blue."""


def choose_palette(rgb: Rgb, count: int, half_brite: bool) -> Rgb:
    """k-means over the 4,096 colours, adding one at a time where the error is greatest."""
    step = max(1, rgb.shape[0] * rgb.shape[1] // 500_000)
    tally = np.bincount(from_rgb(rgb[::step]).ravel(), minlength=4096)
    words = np.flatnonzero(tally)
    if len(words) <= count:
        return to_rgb(words)
    colours, weights = to_rgb(words) / 17, tally[words] ** 0.75
    centres = colours[[np.argmax(weights)]]
    for round_number in range(count + 8):
        shown = np.concatenate([centres, centres // 2]) if half_brite else centres
        errors = (colours[:, None] - shown[None]) ** 2 @ _WEIGHTS
        nearest = errors.argmin(axis=1)
        centre, scale = nearest % len(centres), np.where(nearest < len(centres), 1, 0.5)
        totals = np.bincount(centre, weights * scale**2, len(centres))
        sums = np.stack(
            [np.bincount(centre, weights * scale * part, len(centres)) for part in colours.T], axis=1
        )
        centres = np.where(
            totals[:, None] > 0, np.rint(sums / np.maximum(totals, 1e-9)[:, None]), centres
        ).clip(0, 15)
        if round_number < count - 1:
            centres = np.concatenate([centres, colours[[np.argmax(weights * errors.min(axis=1))]]])
    darkest_first = centres[np.argsort(centres @ _WEIGHTS, kind="stable")]
    return np.asarray(darkest_first * 17, np.uint8)


def fits(picture: Picture, planes: int) -> bool:
    """Whether its pens can go on a screen of so many planes as they are. Six means half-brite."""
    if picture.colouring == "ehb":
        return planes == 6
    return picture.colouring == "indexed" and int(picture.pens.max()) < 1 << min(planes, 5)


def reduce(picture: Picture, planes: int, palette: Rgb | None = None) -> Picture:
    """Dithered, unless it has so few colours that none is lost. Six planes means half-brite."""
    rgb = picture.rgb()
    palette = choose_palette(rgb, 1 << min(planes, 5), planes == 6) if palette is None else palette
    result = Picture(picture.pens, palette, planes, picture.camg, picture.aspect, page=picture.page)
    result.colouring = "ehb" if planes == 6 else "indexed"
    colours = result.pen_colours()
    pen_of = np.full(4096, 255, np.uint8)
    pen_of[from_rgb(colours)[::-1]] = np.arange(len(colours))[::-1]
    pens = pen_of[from_rgb(rgb)]
    if pens.max() == 255:
        target = Image.new("P", (1, 1))
        target.putpalette(colours.tobytes())
        pens = np.asarray(Image.fromarray(rgb).quantize(palette=target))
    alpha = picture.alpha()
    return replace(result, pens=pens, mask=None if alpha is None else alpha >= 128)
