"""Raw bitplanes, as demos and games include them: no header, so the user gives their size."""

from functools import partial

import numpy as np

from chipset.arrays import Rgb
from chipset.rgb12 import to_rgb
from port.errors import InputError
from port.formats import planar
from port.formats.ilbm import colouring_of
from port.formats.images import ImageSet, StoredImage, check_count
from port.formats.picture import NO_PALETTE, Picture, check_size, grey_ramp
from port.formats.reading import RawLayout


def colour_words(data: bytes) -> Rgb | None:
    """The colours in a table of 2 to 256 $0RGB words, or None if this is not one."""
    if len(data) % 2 or not 4 <= len(data) <= 512 or max(data[::2]) > 15 or not any(data):
        return None
    return to_rgb(np.frombuffer(data, ">u2"))


def read_raw(data: bytes, layout: RawLayout) -> Picture | ImageSet:
    """The picture, or each of several of one size. A table of colours may come after or before them."""
    width, height = layout.width, layout.height
    check_size(width, height)
    data = data[layout.offset :]
    row_bytes = _row_bytes(layout, len(data))
    depth = layout.planes or max(len(data) // (row_bytes * height), 1)
    if depth > 8:
        raise InputError(f"it has room for {depth} planes of {width} x {height}; give their number, 1 to 8")
    size = row_bytes * height * depth
    if len(data) < size:
        raise InputError(f"{width} x {height} x {depth} takes {size:,} bytes, and it has {len(data):,}")
    data, palette = _without_colours(data, size, depth)
    count, spare = divmod(len(data), size)
    check_count(count)
    warnings = [f"its last {spare:,} bytes are not part of a picture of that size"] if spare else []

    def decode(start: int) -> Picture:
        planes = np.frombuffer(data, np.uint8, size, start)
        if layout.interleaved:
            pens = planar.to_pens(planes.reshape(height, depth, row_bytes), width)
        else:
            pens = planar.whole_planes_to_pens(planes.data, width, height, depth)
        picture = Picture(pens, grey_ramp(1 << depth), depth, aspect=(0, 0), page=(width, height))
        picture.palette_is_guessed, picture.warnings = True, warnings.copy()
        if palette is None:
            picture.warnings.insert(0, NO_PALETTE)
        else:
            picture.palette, picture.colouring = palette, colouring_of(depth, None, len(palette))
        return picture

    stored = [StoredImage(f"picture {n + 1}", width, height, partial(decode, n * size)) for n in range(count)]
    return decode(0) if count == 1 else ImageSet("raw bitplanes", stored)


def _row_bytes(layout: RawLayout, size: int) -> int:
    """Rows are whole words, unless only rows of whole bytes make up the file, as in a font 8 pixels wide."""
    words, tight = planar.row_bytes(layout.width), (layout.width + 7) // 8
    rows = layout.height * (layout.planes or 1)
    return tight if size % (rows * words) and not size % (rows * tight) else words


def _without_colours(data: bytes, size: int, depth: int) -> tuple[bytes, Rgb | None]:
    """The planes alone, and the colours if what is left over beside the pictures is a table of them."""
    spare = len(data) % size
    if spare // 2 in ((16, 32, 64) if depth == 6 else (1 << depth,)):
        if (palette := colour_words(data[-spare:])) is not None:
            return data[:-spare], palette
        if (palette := colour_words(data[:spare])) is not None:
            return data[spare:], palette
    return data, None
