"""JPEG, GIF, PCX and the other kinds in `signatures.PillowKind`, through Pillow.

Pillow is given one reader at a time, by name. Those that run another program, as EPS does, are not listed.
"""

import io
import logging
import os
import struct
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module

from PIL import Image, ImageOps

from port.errors import UnsupportedError
from port.formats import png
from port.formats.anim import MAX_FRAMES, check_length
from port.formats.images import ImageSet, StoredImage
from port.formats.metadata import Tag
from port.formats.picture import Picture, check_size
from port.formats.pillow_animation import UNSTATED_SECONDS, PillowAnimation, decoding

MAX_PAGES = 1_000
MAX_SLOW_PIXELS = 2048 * 2048
"""The limit on the kinds that Pillow decodes pixel by pixel in Python."""
_SLOW = ("qoi", "xpm", "msp", "bmp")
_PAGED, _ANIMATED = ("tiff", "dcx"), ("gif", "fli", "webp", "avif")
_STANDARD_ERROR_LOCK = threading.Lock()

logging.getLogger("PIL").addHandler(logging.NullHandler())  # or it prints the errors that it also raises


def read_with_pillow(data: bytes, kind: str) -> Picture | ImageSet | PillowAnimation:
    """A picture, its pages or sizes, or an animation. `kind` is Pillow's name for the format."""
    if kind == "ico":
        return _windows_icon(data)
    if kind == "webp":  # Pillow makes room for its pixels as it opens it
        check_size(*_webp_size(data))
    gif_delays = _gif_delays(data) if kind == "gif" else []
    if kind in _PAGED and len(pages := _pages(data, kind)) > 1:
        return ImageSet(f"{kind.upper()} pages", pages)
    first = _picture(data, kind)
    if kind not in _ANIMATED:
        return first
    with _opened(data, kind) as image, decoding(kind.upper()):
        frames = len(gif_delays) if kind == "gif" else getattr(image, "n_frames", 1)
        if frames < 2:
            return first
        check_length(frames, first.width * first.height)
        delays = gif_delays or (_webp_delays(data) if kind == "webp" else _even_delays(image, frames))
        plays = int(image.info.get("loop", kind == "gif"))
    if kind == "gif" and "loop" in image.info and plays:
        plays += 1  # a GIF counts its repeats
    return PillowAnimation(partial(_opened, data, kind), first, delays, plays)


def _opened(data: bytes, kind: str) -> Image.Image:
    """A file with only its header read, and within the limits of size."""
    name = kind.upper()
    with suppress(ImportError):  # or Pillow would import all its readers to find this one
        import_module(f"PIL.{'WebP' if kind == 'webp' else kind.title()}ImagePlugin")
    if name not in Image.OPEN:
        raise UnsupportedError(f"{name}, which this version of Pillow does not read")
    with decoding(name):
        try:
            image = Image.open(io.BytesIO(data), formats=[name])
        except Image.DecompressionBombError as error:
            raise UnsupportedError(f"the {name} is far over the limit of pixels") from error
    check_size(*image.size)
    is_slow = kind in _SLOW or (kind == "ppm" and data[1] < ord("4"))
    if is_slow and image.width * image.height > MAX_SLOW_PIXELS:
        raise UnsupportedError(f"such a {name} is over its limit of {MAX_SLOW_PIXELS:,} pixels")
    return image


@contextmanager
def _without_standard_error() -> Iterator[None]:
    """Hides what libtiff itself prints about a damaged file."""
    with _STANDARD_ERROR_LOCK, ExitStack() as stack:
        with suppress(OSError):  # a windowed program has no standard error
            saved = os.dup(2)
            stack.callback(os.close, saved)
            stack.callback(os.dup2, saved, 2)
            os.dup2(stack.enter_context(open(os.devnull, "wb")).fileno(), 2)  # noqa: PTH123
        yield


def _picture(data: bytes, kind: str, page: int = 0) -> Picture:
    with ExitStack() as stack:
        image = stack.enter_context(_opened(data, kind))
        stack.enter_context(decoding(kind.upper()))
        if kind == "tiff":
            stack.enter_context(_without_standard_error())
        if page:
            image.seek(page)
        image.load()
        info = dict(image.info)
        if kind in ("jpeg", "webp", "avif"):  # a camera stores which way up it was held
            with suppress(Exception):  # damaged Exif data leaves the pixels as they are stored
                ImageOps.exif_transpose(image, in_place=True)
        picture = png.picture_of(image)
    picture.extras = [what for key, what in png.EXTRAS.items() if info.get(key)]
    comment = info.get("comment", b"")
    if isinstance(comment, bytes) and (text := comment.strip(b"\0").decode("utf-8", "replace").strip()):
        picture.tags = [Tag("annotation", text)]
    return picture


def _pages(data: bytes, kind: str) -> list[StoredImage]:
    """The pages of a TIFF or DCX, up to the first whose header is damaged."""
    pages = []
    with _opened(data, kind) as image, suppress(Exception), decoding(kind):
        for page in range(MAX_PAGES + 1):
            image.seek(page)
            pages.append(StoredImage(f"page {page + 1}", *image.size, partial(_picture, data, kind, page)))
    if len(pages) > MAX_PAGES:
        raise UnsupportedError(f"it has over the limit of {MAX_PAGES:,} pages")
    return pages


def _windows_icon(data: bytes) -> ImageSet:
    """Each size in an ICO, the largest first. Pillow decodes as it opens, so it is given one at a time."""

    def decode(entry: bytes, start: int) -> Picture:
        return _picture(b"\0\0\1\0\1\0" + entry[:12] + (22).to_bytes(4, "little") + data[start:], "ico")

    stored = []
    for at in range(6, 6 + 16 * data[4], 16):
        entry = data[at : at + 16]
        start = int.from_bytes(entry[12:], "little")
        header = data[start : start + 24].ljust(24, b"\0")
        if header.startswith(b"\x89PNG"):
            width, height = struct.unpack_from(">2I", header, 16)
        else:  # a bitmap's height counts its mask too
            width, height = struct.unpack_from("<2I", header, 4)
            height //= 2
        stored.append(StoredImage(f"size {width}", width, height, partial(decode, entry, start)))
    return ImageSet("Windows icon", sorted(stored, key=lambda image: -image.width * image.height))


def _delay(seconds: float) -> float:
    return min(seconds, 60) if seconds > 0.01 else UNSTATED_SECONDS


def _even_delays(image: Image.Image, frames: int) -> list[float]:
    image.load()
    return [_delay(image.info.get("duration", 0) / 1000)] * frames


def _webp_size(data: bytes) -> tuple[int, int]:
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        sides = int.from_bytes(data[21:25], "little")
        return (sides & 0x3FFF) + 1, (sides >> 14 & 0x3FFF) + 1
    sides = int.from_bytes(data[26:30], "little")
    return sides & 0x3FFF, sides >> 16 & 0x3FFF


def _webp_delays(data: bytes) -> list[float]:
    """The delay in each ANMF chunk. Pillow gives them only by decoding every frame."""
    delays, at = [], 12
    while at + 24 <= len(data):
        if data[at : at + 4] == b"ANMF":
            delays.append(_delay(int.from_bytes(data[at + 20 : at + 23], "little") / 1000))
        at += 8 + (int.from_bytes(data[at + 4 : at + 8], "little") + 1 & ~1)
    return delays


def _gif_delays(data: bytes) -> list[float]:
    """Each frame's delay, found without decoding. A frame may enlarge the screen, so each is checked."""

    def table_bytes(flags: bytes) -> int:
        return 6 << (flags[0] & 7) if flags >= b"\x80" else 0

    delays: list[float] = []
    width, height = struct.unpack("<2H", data[6:10].ljust(4, b"\0"))
    at, hundredths = 13 + table_bytes(data[10:11]), 0
    while at + 11 <= len(data) and data[at] != ord(";") and len(delays) <= MAX_FRAMES:
        if data[at] == ord(","):
            x, y, across, down = struct.unpack_from("<4H", data, at + 1)
            width, height = max(width, x + across), max(height, y + down)
            delays.append(_delay(hundredths / 100))
            at, hundredths = at + 11 + table_bytes(data[at + 9 : at + 10]), 0
        elif data[at] == ord("!"):
            if data[at + 1] == 0xF9:
                hundredths = int.from_bytes(data[at + 4 : at + 6], "little")
            at += 2
        else:  # Pillow passes over stray bytes too
            at += 1
            continue
        while at < len(data) and data[at]:
            at += data[at] + 1
        at += 1
    check_size(width, height)
    check_length(len(delays), width * height)
    return delays
