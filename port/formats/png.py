"""PNG, through Pillow, with the chunks that Pillow leaves out: text, a pixel's shape and the hot spot."""

import io
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from PIL import Image

from chipset.arrays import Bytes, Pens, Rgb
from port.errors import DamagedError
from port.formats.indexing import as_half_brite, indexed, pens_in, planes_for, with_alpha
from port.formats.metadata import Tag, joined
from port.formats.picture import Picture, check_size, strips
from port.formats.screens import aspect_of

_KEYWORDS = {"name": "Title", "author": "Author", "copyright": "Copyright", "annotation": "Comment"}
_LABELS = {keyword.lower(): label for label, keyword in _KEYWORDS.items()} | {"description": "annotation"}
_PROFILE_KEYWORDS = ("XML:", "Raw profile type")
"""Text chunks that hold another format's data, and no words."""
EXTRAS = {"icc_profile": "its colour profile", "exif": "its Exif data", "xmp": "its XMP data"}
"""What Pillow finds in a file and no conversion keeps: its key in `Image.info`, and a phrase for it."""
_AFTER_HEADER = 33
_INCHES_A_METRE = 1 / 0.0254


def chunks_of(data: bytes, name: bytes) -> Iterator[bytes]:
    """The contents of each chunk of a PNG file that has this name."""
    at = 8
    while at + 12 <= len(data):
        size = int.from_bytes(data[at : at + 4])
        if data[at + 4 : at + 8] == name:
            yield data[at + 8 : at + 8 + size]
        at += size + 12


def _chunk(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)


def _encoded(image: Image.Image, **options: object) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", **options)
    return stream.getvalue()


def write_rgb_png(rgb: Rgb) -> bytes:
    return _encoded(Image.fromarray(rgb))


def _alpha_of_pens(picture: Picture, alpha: Pens) -> Bytes | None:
    """The alpha of each of 256 pens, or None if two pixels of one pen differ in it."""
    table = np.full(256, 255, np.uint8)
    if picture.transparent is not None:
        table[picture.transparent] = 0
    for strip in strips(alpha):
        table[picture.pens[strip]] = alpha[strip]
    matches = all(np.array_equal(table[picture.pens[strip]], alpha[strip]) for strip in strips(alpha))
    return table if matches else None


def _pixels_as_png(picture: Picture) -> bytes:
    alpha = picture.alpha()
    if picture.is_plain:
        pens, colours = picture.pens, picture.pen_colours()
        table = None if alpha is None else _alpha_of_pens(picture, alpha)
        count = len(colours)
        if alpha is not None and table is None and count <= 128 and not pens_in(alpha)[1:255].any():
            # A mask that no set of pens describes gets a second, clear, palette.
            pens, colours = np.where(alpha == 0, pens + np.uint8(count), pens), np.tile(colours, (2, 1))
            table = np.array([255, 0], np.uint8).repeat(count)
        if alpha is None or table is not None:
            image = Image.fromarray(np.ascontiguousarray(pens))
            image.putpalette(colours.tobytes())
            return _encoded(image, transparency=None if table is None else table[: len(colours)].tobytes())
    return write_rgb_png(picture.rgb() if alpha is None else np.dstack([picture.rgb(), alpha]))


def _describing_chunks(picture: Picture) -> Iterator[bytes]:
    across, down = aspect_of(picture)
    if picture.dpi and abs(picture.dpi[1] / picture.dpi[0] * down / across - 1) < 0.05:
        yield _chunk(
            b"pHYs", struct.pack(">2IB", *(round(each * _INCHES_A_METRE) for each in picture.dpi), 1)
        )
    elif across != down:
        yield _chunk(b"pHYs", struct.pack(">2IB", down, across, 0))
    if picture.hot_spot is not None:
        yield _chunk(b"grAb", struct.pack(">2i", *picture.hot_spot))
    for label, text in joined(picture.tags).items():
        keyword = _KEYWORDS.get(label, label).encode("latin-1")
        try:
            yield _chunk(b"tEXt", keyword + b"\0" + text.encode("latin-1"))
        except UnicodeEncodeError:
            yield _chunk(b"iTXt", keyword + bytes(5) + text.encode())


def write_png(picture: Picture) -> bytes:
    """Make a PNG of a picture. An indexed picture stays indexed, with its pens in order."""
    data = _pixels_as_png(picture.merged_playfields())
    return b"".join([data[:_AFTER_HEADER], *_describing_chunks(picture), data[_AFTER_HEADER:]])


@contextmanager
def decoding() -> Iterator[None]:
    """Reports whatever Pillow raises inside as a damaged PNG."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (OSError, SyntaxError, ValueError, EOFError, struct.error, Image.DecompressionBombError) as error:
        raise DamagedError("the PNG is cut short or broken") from error


def open_png(data: bytes) -> Image.Image:
    """A PNG file within the limit of size, with no pixel decoded yet."""
    check_size(int.from_bytes(data[16:20]), int.from_bytes(data[20:24]))
    with decoding():
        return Image.open(io.BytesIO(data), formats=["PNG"])


def pixels_of(image: Image.Image, mode: str) -> Bytes:
    """An image's pixels in one of Pillow's modes. They are taken in strips, as each step makes a copy."""
    pixels = np.empty((image.height, image.width, len(mode)), np.uint8)
    for strip in strips(pixels):
        part = image.crop((0, strip.start, image.width, strip.stop))
        if part.mode.startswith("I"):  # 16-bit grey, which Pillow would clip
            levels = np.asarray(part)
            pixels[strip] = levels[..., None] >> 8
            pixels[strip, :, 3:] = np.where(levels == image.info.get("transparency"), 0, 255)[..., None]
        else:
            pixels[strip] = np.asarray(part.convert(mode)).reshape(-1, image.width, len(mode))
    return pixels


def read_rgb_png(data: bytes) -> Rgb:
    """Only the colours of a PNG, which is quicker than giving it pens."""
    with open_png(data) as image, decoding():
        return pixels_of(image, "RGB")


def picture_of(image: Image.Image) -> Picture:
    """A Pillow image as a picture.

    An indexed one keeps its pens; any other gets pens if it has few colours.
    """
    if image.mode == "P":
        pens, palette = np.asarray(image), np.array(image.getpalette(), np.uint8).reshape(-1, 3)[:256]
        picture = Picture(pens, palette, planes_for(max(len(palette), int(pens.max()) + 1)))
        alpha = pixels_of(image, "RGBA")[..., 3].copy() if image.has_transparency_data else None
        return as_half_brite(with_alpha(picture, alpha), exactly=True)
    pixels = pixels_of(image, "RGBA" if image.has_transparency_data else "RGB")
    return indexed(Picture.true_colour(pixels))


def _tags(texts: dict[str, str], data: bytes) -> list[Tag]:
    tags = [
        Tag(_LABELS.get(keyword.lower(), keyword), text.strip())
        for keyword, text in texts.items()
        if text.strip() and not keyword.startswith(_PROFILE_KEYWORDS)
    ]
    if len(time := next(chunks_of(data, b"tIME"), b"")) == 7:
        tags.append(
            Tag("Modified", "{}-{:02}-{:02} {:02}:{:02}:{:02} UTC".format(*struct.unpack(">H5B", time)))
        )
    return tags


def _small_ratio(shape: float) -> tuple[int, int]:
    """The nearest ratio of two bytes, as BMHD needs it."""
    ratios = ((round(shape * down), down) for down in range(1, min(int(255 / shape), 255) + 1))
    return min(ratios, key=lambda ratio: abs(ratio[0] / ratio[1] - shape))


def read_png(data: bytes) -> Picture:
    """A PNG, or the image that an animated one shows where animation is not understood."""
    with open_png(data) as image, decoding():
        image.load()
        picture = picture_of(image)
        # To find text after an animation's frames, Pillow would decode them all.
        texts = image.info if getattr(image, "is_animated", False) else getattr(image, "text", {})
        info = image.info
    tags = _tags({str(keyword): text for keyword, text in texts.items() if isinstance(text, str)}, data)
    picture = replace(picture, tags=tags, extras=[what for key, what in EXTRAS.items() if key in info])
    if data[24] == 16:
        picture.extras.append("the low 8 of each channel's 16 bits")
    # These count pixels to a unit of length, so the wider a pixel is, the lower the first.
    if all(density := info.get("dpi") or info.get("aspect") or (0, 0)):
        picture.aspect = _small_ratio(min(max(density[1] / density[0], 1 / 8), 8))
    if "dpi" in info and all(1 <= each <= 0xFFFF for each in info["dpi"]):
        picture.dpi = round(info["dpi"][0]), round(info["dpi"][1])
    if len(grab := next(chunks_of(data, b"grAb"), b"")) == 8:
        x, y = (min(max(each, -0x8000), 0x7FFF) for each in struct.unpack(">2i", grab))
        picture.hot_spot = x, y
    return picture
