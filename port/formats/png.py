"""PNG, through Pillow."""

import io
import warnings

import numpy as np
from PIL import Image

from chipset.arrays import Bytes, Ints, Rgb
from port.errors import DamagedError
from port.formats.picture import Picture, check_size


def _encoded(image: Image.Image, **options: object) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", **options)
    return stream.getvalue()


def write_rgb_png(rgb: Rgb) -> bytes:
    return _encoded(Image.fromarray(rgb))


def write_png(picture: Picture) -> bytes:
    """Indexed where the picture is, with its pens in order."""
    alpha = picture.alpha()
    if picture.is_plain:
        pens, colours = picture.pens, picture.pen_colours()
        options = {}
        if alpha is not None:
            hidden, shown = (
                np.bincount(pens[alpha == level], minlength=len(colours)) > 0 for level in (0, 255)
            )
            if picture.mask is None:
                hidden[picture.transparent] = True
            if (hidden & shown).any():  # a mask that no set of pens describes gets a second, clear, palette
                pens, hidden = (
                    pens + (alpha == 0) * np.uint8(len(colours) % 256),
                    np.arange(2 * len(colours)) >= len(colours),
                )
                colours = np.concatenate([colours, colours])
            options["transparency"] = (~hidden * np.uint8(255)).tobytes()
        if len(colours) <= 256:
            image = Image.fromarray(np.ascontiguousarray(pens))
            image.putpalette(colours.tobytes())
            return _encoded(image, **options)
    return write_rgb_png(picture.rgb() if alpha is None else np.dstack([picture.rgb(), alpha]))


def read_png(data: bytes) -> Picture:
    """An indexed file keeps its pens. Any other is indexed too if it has few enough colours."""
    check_size(int.from_bytes(data[16:20]), int.from_bytes(data[20:24]))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            image.load()
            alpha = np.asarray(image.convert("RGBA").getchannel("A")) if image.has_transparency_data else None
            if image.mode == "P":
                return _indexed(
                    np.asarray(image), np.array(image.getpalette(), np.uint8).reshape(-1, 3), alpha
                )
            grey = image.mode.startswith("I")
            rgb = (Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if grey else image).convert(
                "RGB"
            )
    except (OSError, SyntaxError, ValueError, EOFError, Image.DecompressionBombError) as error:
        raise DamagedError("the PNG is cut short or broken") from error
    pixels = np.asarray(rgb)
    if (counted := rgb.getcolors(256)) is not None:
        palette = np.array(sorted(colour for _, colour in counted), np.uint8)
        pens = np.stack([np.searchsorted(_keys(palette), _keys(row)).astype(np.uint8) for row in pixels])
        return _indexed(pens, palette, alpha)
    return Picture.true_colour(pixels if alpha is None or alpha.min() == 255 else np.dstack([pixels, alpha]))


def _keys(colours: Rgb) -> Ints:
    return np.asarray(colours @ np.array([1 << 16, 1 << 8, 1]), np.int32)


def _indexed(pens: Bytes, palette: Rgb, alpha: Bytes | None) -> Picture:
    picture = Picture(pens, palette, max(len(palette) - 1, int(pens.max()), 1).bit_length())
    if alpha is not None and not (opaque := alpha >= 128).all():
        pen = int(pens[~opaque][0])
        if np.array_equal(pens != pen, opaque):
            picture.transparent = pen
        else:
            picture.mask = opaque
    if alpha is not None and ((alpha > 0) & (alpha < 255)).any():
        picture.warnings.append("partly transparent pixels are made opaque or clear")
    return picture
