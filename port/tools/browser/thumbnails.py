"""Small pictures of pictures, sounds, fonts and texts. Each fills a box of a given width and height."""

from collections.abc import Sequence
from itertools import islice
from math import ceil, sqrt
from typing import TypeAlias

import numpy as np

from chipset.arrays import Rgb
from chipset.geometry import Rect
from port.formats.font import Family
from port.formats.images import ImageSet
from port.formats.media import Content
from port.formats.module import Module
from port.formats.picture import Picture
from port.formats.rb12 import Rb12Font
from port.formats.svx import Sound
from port.toolkits.intuition.text import own_typeface
from port.tools import rockbox_specimens, specimens
from port.tools.appearance import pixel_aspect_of, resized
from port.tools.browser import symbols
from port.tools.browser.symbols import ACCENT, FAINT, RULE, WELL, Symbol, blank, put, put_in_middle
from port.tools.stills import still_of

Box: TypeAlias = tuple[int, int]
_MOST_ENLARGEMENT = 4
_IMAGES_OF_A_BANK, _PIXELS_OF_A_BANK = 9, 2_000_000
_FONT_LINES = "AaBbGg", "0123&?"


def of_picture(picture: Picture, box: Box, aspect: float | None = None) -> Rgb:
    """A picture at its true shape. A small one is enlarged by whole numbers, which keep it sharp."""
    aspect = aspect or pixel_aspect_of(picture)
    across, down = max(round(aspect), 1), max(round(1 / aspect), 1)
    if times := min(box[0] // (picture.width * across), box[1] // (picture.height * down)):
        times = min(times, _MOST_ENLARGEMENT)
        size = picture.width * across * times, picture.height * down * times
    else:
        scale = min(box[0] / (picture.width * aspect), box[1] / picture.height)
        size = max(round(picture.width * aspect * scale), 1), max(round(picture.height * scale), 1)
    put_in_middle(pixels := blank(*box, WELL), resized(picture, size))
    return pixels


def cell_of(box: Box, count: int) -> Box:
    """The box of each of so many thumbnails in a mosaic."""
    columns = ceil(sqrt(count))
    return box[0] // columns - 2, box[1] // ceil(count / columns) - 2


def mosaic(cells: Sequence[Rgb], box: Box) -> Rgb:
    """Thumbnails of one size, in rows."""
    pixels, (height, width, _) = blank(*box, WELL), cells[0].shape
    for number, cell in enumerate(cells):
        row, column = divmod(number, box[0] // (width + 2))
        put(pixels, 1 + column * (width + 2), 1 + row * (height + 2), cell)
    return pixels


def of_symbol(name: Symbol, box: Box) -> Rgb:
    put_in_middle(pixels := blank(*box, WELL), symbols.symbol(name, max(box[1] // 48, 1)))
    return pixels


def of_text(text: str, box: Box) -> Rgb:
    """The first lines of a text, in tiny letters."""
    pixels, face = blank(*box, WELL), own_typeface("narrow/7")
    lines = (" ".join(line.split()) for line in text.splitlines() if any(map(str.isalnum, line)))
    for row, line in enumerate(islice(lines, (box[1] - 6) // 8)):
        symbols.write(pixels, Rect(4, 4 + 8 * row, 2 * box[0], 7), line[: box[0] // 4 - 2], face, FAINT)
    return pixels


def _of_sound(sound: Sound, box: Box) -> Rgb:
    pixels, width, height = blank(*box, WELL), box[0] - 8, (box[1] - 8) // len(sound.samples)
    for number, channel in enumerate(sound.samples):
        lane = pixels[4 + number * height :, 4:-4][:height]
        lane[height // 2] = RULE
        lane[specimens.trace(channel, width, height)] = ACCENT
    return pixels


def _of_module(module: Module, box: Box) -> Rgb:
    """A piano roll of the fullest of the first few patterns."""
    pixels, width, height = blank(*box, WELL), box[0] - 8, box[1] - 10
    patterns = [np.array(module.patterns[number])[..., 0] for number in module.positions[:8]]
    periods = max(patterns, key=np.count_nonzero)
    for row, channel in np.argwhere(periods):
        depth = float(np.clip(np.log2(periods[row, channel] / 113) / 3, 0, 1))
        x, y = 4 + row * width // len(periods), 4 + round(depth * height)
        pixels[y : y + 2, x : x + max(width // 40, 1)] = ACCENT if channel in (0, 3) else FAINT
    return pixels


def _of_font(font: Family | Rb12Font, box: Box) -> Rgb:
    """Two lines of a font, in the largest of its sizes that has room."""
    if isinstance(font, Family):
        size = font.nearest(box[1] // 3)
        lines = [specimens.line_picture(size, line) for line in _FONT_LINES]
    else:
        lines = [rockbox_specimens.line_picture(font, line) for line in _FONT_LINES]
    sheet = blank(max(line.width for line in lines), 2 * lines[0].height + 2, (0, 0, 0))
    for row, line in enumerate(lines):
        put(sheet, (sheet.shape[1] - line.width) // 2, row * (line.height + 2), line.rgb())
    sheet[~sheet.any(axis=2)] = WELL
    return of_picture(Picture.true_colour(sheet), box)


def of_content(content: Content, box: Box, first_only: bool = False) -> Rgb:
    """A thumbnail of anything that the viewer shows. A bank of images has its first few, or only one."""
    if isinstance(content, Sound):
        return _of_sound(content, box)
    if isinstance(content, Module):
        return _of_module(content, box)
    if isinstance(content, Family | Rb12Font):
        return _of_font(content, box)
    if isinstance(content, ImageSet) and len(content) > 1 and not first_only:
        largest = max(image.width * image.height for image in content.stored)
        count = min(max(_PIXELS_OF_A_BANK // max(largest, 1), 1), _IMAGES_OF_A_BANK)
        pictures = [still_of(image.picture) for image in islice(content, count)]
        return mosaic([of_picture(picture, cell_of(box, len(pictures))) for picture in pictures], box)
    return of_picture(still_of(content), box)
