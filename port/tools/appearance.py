"""How a picture looks on a true-colour screen: the shape of its pixels, and what shows where it is clear."""

import numpy as np
from PIL import Image

from chipset.amiga import MODES
from chipset.amiga.modes import Mode
from chipset.arrays import Longs, Pens, Rgb
from chipset.rgb12 import to_rgb
from port.formats.picture import Picture
from port.formats.screens import aspect_of, is_for_an_amiga_monitor
from port.tools.fitting import mode_for, repeats_for

CHEQUER_COLOURS = to_rgb([0x78A, 0x89B])
"""The chequers behind clear pixels. They are not grey, since a picture with no palette is."""
_CHEQUER = 8


def usual_mode(picture: Picture) -> Mode:
    """The mode whose pixels are nearest to a picture's in shape, without overscan."""
    return MODES[mode_for(picture).name.removesuffix("-overscan")]


def pixel_aspect_of(picture: Picture) -> float:
    """A pixel's width over its height, on the monitor that the picture was made for."""
    if is_for_an_amiga_monitor(picture):
        rows, columns = repeats_for(picture)
        return usual_mode(picture).viewport.pixel_aspect * columns / rows
    across, down = aspect_of(picture)
    return across / down


def sampled(picture: Picture, rows: Longs, columns: Longs) -> tuple[Rgb, Pens | None]:
    """The exact colours at these rows and columns, and their alpha if the picture has any."""
    if picture.colouring not in ("ham6", "ham8"):
        part = picture.cropped(rows, columns)
        return part.rgb(), part.alpha()
    different, repeats = np.unique(rows, return_inverse=True)
    part = picture.cropped(different, slice(int(columns[-1]) + 1))  # a colour depends on those to its left
    alpha = part.alpha()
    return part.rgb()[repeats][:, columns], None if alpha is None else alpha[repeats][:, columns]


def on_chequers(rgb: Rgb, alpha: Pens | None) -> Rgb:
    """Colours laid over chequers, which show where they are clear."""
    if alpha is None:
        return rgb
    rows, columns = ((np.arange(length) // _CHEQUER & 1).astype(np.uint8) for length in alpha.shape)
    ground = Image.fromarray(CHEQUER_COLOURS[np.stack([columns, 1 - columns])].take(rows, axis=0))
    ground.paste(Image.fromarray(rgb), mask=Image.fromarray(alpha))
    return np.asarray(ground)


def resized(picture: Picture, size: tuple[int, int], with_clear: bool = True) -> Rgb:
    """The whole picture at any size. Pixels are repeated to enlarge it, and averaged to shrink it.

    Of a much larger picture, only enough rows and columns for a fair average are looked at.
    """
    rows, columns = (
        np.arange(count := max(min(have, max(3 * wanted, 640)), wanted)) * have // count
        for have, wanted in ((picture.height, size[1]), (picture.width, size[0]))
    )
    is_all = (len(rows), len(columns)) == (picture.height, picture.width)
    rgb, alpha = (picture.rgb(), picture.alpha()) if is_all else sampled(picture, rows, columns)
    layers = rgb if alpha is None or not with_clear else np.dstack([rgb, alpha])
    pixels = np.asarray(Image.fromarray(layers).resize(size, Image.Resampling.BOX))
    return on_chequers(pixels[..., :3], pixels[..., 3] if pixels.shape[2] == 4 else None)
