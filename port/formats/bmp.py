"""BMP as Rockbox uses it: screen dumps of raw RGB565 words, and uncompressed artwork."""

import io
import warnings
from dataclasses import dataclass, field

import numpy as np
from construct import Const, Default, Int16ul, Int32sl, Int32ul, Struct
from PIL import Image

from chipset import rgb565
from chipset.arrays import Rgb, Words
from port.errors import DamagedError, UnsupportedError
from port.formats.layout import parse
from port.formats.picture import Picture, check_size

_PLAIN, _BIT_FIELDS = 0, 3
_RGB565_MASKS = np.array([0xF800, 0x07E0, 0x001F], "<u4").tobytes()
_HEADER = Struct(
    Const(b"BM"),
    "file_bytes" / Int32ul,
    "reserved" / Default(Int32ul, 0),
    "start" / Int32ul,
    "header_bytes" / Default(Int32ul, 40),
    "width" / Int32sl,
    "height" / Int32sl,
    "planes" / Default(Int16ul, 1),
    "depth" / Int16ul,
    "compression" / Int32ul,
    "pixel_bytes" / Int32ul,
    "pixels_a_metre" / Default(Int32ul[2], [3780, 3780]),
    "colours" / Default(Int32ul, 3),  # a dump counts its three masks as colours
    "important_colours" / Default(Int32ul, 3),
)


@dataclass
class Bmp:
    rgb: Rgb
    """RGB565 words are expanded as Rockbox expands them."""
    depth: int
    is_rgb565: bool
    warnings: list[str] = field(default_factory=list)

    @property
    def words(self) -> Words:
        """As the LCD would hold it."""
        return rgb565.from_rgb(self.rgb)

    @property
    def picture(self) -> Picture:
        return Picture.true_colour(self.rgb)


def open_bmp(data: bytes) -> Bmp:
    if not data.startswith(b"BM"):
        raise UnsupportedError("not a BMP picture")
    head = parse(_HEADER, data, "its BMP header")
    if head.header_bytes < 40 or head.compression not in (_PLAIN, _BIT_FIELDS):
        raise UnsupportedError("a compressed or OS/2 BMP, which Rockbox does not read either")
    if head.depth not in (1, 4, 8, 16, 24, 32):
        raise UnsupportedError(f"a BMP of {head.depth} bits a pixel")
    if head.width <= 0 or head.height == 0:
        raise DamagedError(f"its size is {head.width} x {head.height}")
    check_size(head.width, abs(head.height))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["BMP"]) as image:
            rgb = np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise DamagedError("the BMP is cut short or broken") from error
    is_rgb565 = (head.depth, head.compression) == (16, _BIT_FIELDS) and data.startswith(
        _RGB565_MASKS, _HEADER.sizeof()
    )
    # Pillow fills a channel's low bits in its own way, but keeps the stored ones.
    return Bmp(rgb565.to_rgb(rgb565.from_rgb(rgb)) if is_rgb565 else rgb, head.depth, is_rgb565)


def read_bmp(data: bytes) -> Words:
    """Rows by columns of RGB565 words."""
    return open_bmp(data).words


def write_bmp(words: Words) -> bytes:
    """Byte for byte as Rockbox dumps its screen."""
    height, width = words.shape
    rows = np.pad(words[::-1], ((0, 0), (0, width % 2))).astype("<u2").tobytes()
    start = _HEADER.sizeof() + len(_RGB565_MASKS)
    header: bytes = _HEADER.build(
        {
            "file_bytes": start + len(rows),
            "start": start,
            "width": width,
            "height": height,
            "depth": 16,
            "compression": _BIT_FIELDS,
            "pixel_bytes": len(rows),
        }
    )
    return header + _RGB565_MASKS + rows
