"""PNG, through Pillow."""

import io

from PIL import Image

from chipset.arrays import Rgb


def write_rgb_png(rgb: Rgb) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(rgb).save(stream, "PNG")
    return stream.getvalue()
