"""The browser's colours and lettering, and its pictures of folders, disks and other files that have none."""

from functools import cache
from typing import Literal, TypeAlias

import numpy as np
from PIL import Image, ImageDraw

from chipset.arrays import Bytes, Rgb
from chipset.geometry import Rect
from port.toolkits.intuition.canvas import Align
from port.toolkits.intuition.text import Typeface

Colour: TypeAlias = tuple[int, int, int]
Symbol: TypeAlias = Literal["folder", "archive", "disk", "file", "damaged"]
PAPER, PLATE, WELL = (0x11, 0x1A, 0x30), (0x22, 0x30, 0x50), (0x0A, 0x10, 0x20)
INK, FAINT, RULE = (0xFF, 0xFF, 0xEE), (0x99, 0xAA, 0xCC), (0x44, 0x5A, 0x88)
ACCENT, ALARM, CHOSEN = (0xFF, 0xAA, 0x33), (0xFF, 0x66, 0x55), (0x38, 0x50, 0x88)
_SIDE = 32


def put(target: Rgb, x: int, y: int, pixels: Bytes) -> None:
    """Draw RGB pixels, or the opaque ones of RGBA, clipped to the target."""
    area = Rect(x, y, pixels.shape[1], pixels.shape[0]).overlap(Rect(0, 0, target.shape[1], len(target)))
    if not area.empty:
        part = pixels[area.moved(-x, -y).slices]
        np.copyto(target[area.slices], part[..., :3], where=part[..., 3:] > 0 if part.shape[2] == 4 else True)


def put_in_middle(target: Rgb, pixels: Bytes) -> None:
    put(target, (target.shape[1] - pixels.shape[1]) // 2, (len(target) - len(pixels)) // 2, pixels)


def fill(target: Rgb, colour: Colour) -> None:
    # A whole row broadcasts far quicker than a pixel.
    target[:] = np.full((target.shape[1], 3), colour, np.uint8)


def blank(width: int, height: int, colour: Colour) -> Rgb:
    fill(pixels := np.empty((height, width, 3), np.uint8), colour)
    return pixels


def write(target: Rgb, area: Rect, text: str, face: Typeface, colour: Colour, align: Align = "left") -> None:
    """Draw one line, centred on the area's height and shortened to its width."""
    mask = face.mask(text := face.shortened(text, area.width))
    spare = area.width - face.width(text)
    x, y = area.x + {"left": 0, "centre": spare // 2, "right": spare}[align], area.centre[1] - face.middle
    place = Rect(x, y, mask.shape[1], len(mask)).overlap(Rect(0, 0, target.shape[1], len(target)))
    if not place.empty:
        target[place.slices][mask[place.moved(-x, -y).slices]] = colour


def _folder(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon([(1, 6), (3, 4), (12, 4), (15, 7), (30, 7), (30, 27), (1, 27)], "#c72", "#310")
    pen.rectangle((4, 9, 27, 14), "#ffe")
    pen.rectangle((1, 12, 30, 27), "#fa3", "#310")
    pen.line([(2, 26), (2, 13), (29, 13)], "#fd8")
    pen.line([(3, 26), (29, 26), (29, 14)], "#c72")


def _archive(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon([(2, 11), (8, 4), (29, 4), (23, 11)], "#eb7", "#310")
    pen.polygon([(23, 11), (29, 4), (29, 21), (23, 28)], "#852", "#310")
    pen.rectangle((2, 11, 23, 28), "#c84", "#310")
    pen.polygon([(11, 10), (16, 5), (20, 5), (15, 10)], "#fec")
    pen.rectangle((11, 12, 14, 18), "#dca")
    pen.rectangle((5, 22, 12, 25), "#ffe")
    pen.line([(6, 23), (10, 23)], "#852")


def _disk(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon([(2, 2), (26, 2), (29, 5), (29, 29), (2, 29)], "#36c", "#013")
    pen.line([(3, 28), (3, 3), (7, 3)], "#69e")
    pen.rectangle((8, 2, 23, 11), "#bbc", "#013")
    pen.rectangle((18, 4, 20, 9), "#124")
    pen.rectangle((6, 15, 25, 29), "#ffe", "#013")
    pen.rectangle((7, 16, 24, 17), "#e54")
    for y in (21, 25):
        pen.line([(9, y), (22, y)], "#9ac")
    pen.rectangle((27, 25, 27, 26), "#013")


def _sheet(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon([(6, 2), (19, 2), (26, 9), (26, 29), (6, 29)], "#abc", "#013")
    pen.polygon([(19, 2), (19, 9), (26, 9)], "#def", "#013")


def _file(pen: ImageDraw.ImageDraw) -> None:
    _sheet(pen)
    for y, ends in (
        (13, (9, 13, 15, 22)),
        (17, (9, 16, 18, 20)),
        (21, (9, 11, 13, 22)),
        (25, (9, 14, 16, 18)),
    ):
        for left, right in (ends[:2], ends[2:]):
            pen.line([(left, y), (right, y)], "#568")


def _damaged(pen: ImageDraw.ImageDraw) -> None:
    _sheet(pen)
    pen.line([(11, 14), (21, 24)], "#d32", 3)
    pen.line([(21, 14), (11, 24)], "#d32", 3)


@cache
def symbol(name: Symbol, scale: int) -> Bytes:
    """A symbol in RGBA, at a whole multiple of 32 pixels a side."""
    image = Image.new("RGBA", (_SIDE, _SIDE))
    drawings = {"folder": _folder, "archive": _archive, "disk": _disk, "file": _file, "damaged": _damaged}
    drawings[name](ImageDraw.Draw(image))
    return np.asarray(image).repeat(scale, axis=0).repeat(scale, axis=1)
