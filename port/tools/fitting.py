"""Between pictures and screen modes: the mode that a picture asks for, and fitting one to a given mode."""

from dataclasses import replace

import numpy as np
from PIL import Image

from chipset.amiga import MODES
from chipset.amiga.modes import Mode
from chipset.rgb12 import from_rgb, to_rgb
from port.formats.ilbm import screen_bits
from port.formats.picture import Picture
from port.tools.reduction import fits, reduce

_MONITORS = {0x2: "pal", 0xA: "pal", 0x1: "ntsc", 0x9: "ntsc"}
"""By the high word of a ModeID. DblPAL and DblNTSC have the same sizes."""


def mode_for(picture: Picture) -> Mode:
    """Its own mode, with overscan if it needs it. Lores with over 32 colours gets half-brite."""
    hires, laced = screen_bits(picture)
    if (
        picture.camg is None
        and picture.page in ((0, 0), (picture.width, picture.height))
        and picture.aspect[0] == picture.aspect[1]
    ):
        hires = laced = picture.width > 384 or picture.height > 290  # square pixels, from no Amiga screen
    lines = max(picture.height, picture.page[1] if picture.page[1] <= 290 << laced else 0) >> laced
    is_ntsc = 190 <= lines <= (241 if picture.width > 320 << hires else 200)
    standard = _MONITORS.get((picture.camg or 0) >> 16) or ("ntsc" if is_ntsc else "pal")
    resolution = "hires" if hires else "lores" if fits(picture, 5) else "ehb"
    mode = MODES[f"{standard}-{resolution}{'-laced' * laced}"]
    overscan = picture.width > mode.width or mode.height < picture.height <= 1.25 * mode.height
    return MODES[f"{mode.name}-overscan"] if overscan else mode


def fit_to_mode(picture: Picture, mode: Mode) -> Picture:
    """Centred on a whole screen: scaled down to its shape if too large, and reduced if too colourful."""
    if picture.width > mode.width or picture.height > mode.height:
        across, down = picture.aspect if all(picture.aspect) else (1, 1)
        shape = picture.width * across / (picture.height * down) / mode.viewport.pixel_aspect
        size = (
            min(mode.width, max(round(mode.height * shape), 1)),
            min(mode.height, max(round(mode.width / shape), 1)),
        )
        smaller = Image.fromarray(picture.rgb()).resize(size, Image.Resampling.LANCZOS)
        picture = Picture.true_colour(np.asarray(smaller))
    if not (picture.is_plain and fits(picture, mode.max_planes)):
        picture = reduce(picture, mode.max_planes)
    planes = mode.nearest_planes(picture.planes)
    spare = mode.height - picture.height, mode.width - picture.width
    margins = [(each // 2, each - each // 2) for each in spare]
    return replace(
        picture,
        pens=np.pad(picture.pens, margins, constant_values=picture.transparent or 0),
        mask=None if picture.mask is None else np.pad(picture.mask, margins),
        palette=to_rgb(from_rgb(picture.pen_colours()[: 1 << min(planes, 5)])),
        planes=planes,
        colouring="ehb" if mode.half_brite else "indexed",
        camg=mode.mode_id,
        aspect=mode.pixel_shape,
        page=(mode.width, mode.height),
    )
