"""Pictures of things that are not pictures: fonts, palettes, sounds, texts and messages."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from chipset.amiga import MODES
from chipset.arrays import Mask
from chipset.geometry import Rect
from chipset.rgb12 import to_rgb
from port.formats.font import Family, Font
from port.formats.picture import Picture, check_size
from port.formats.svx import Sound
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.text import display_typeface, system_typeface

_PAPER, _INK, _RULE, _ACCENT = range(4)
_COLOURS = to_rgb([0x124, 0xFFE, 0x579, 0xFA3])
_PAL_HIRES_LACED = MODES["pal-hires-laced"].mode_id
_WIDTH, _HEIGHT, _MARGIN = 640, 512, 16
_TALLEST_SHEET, _TEXT_ROW = 8192, 9
PANGRAM = "Quick-witted jets flank my brave Panzer box"


def _page(pens: Canvas) -> Picture:
    return Picture(pens.pens, _COLOURS, 2, _PAL_HIRES_LACED)


def _heading(canvas: Canvas, y: int, title: str, remark: str) -> None:
    area = Rect(_MARGIN, y, _WIDTH - 2 * _MARGIN, 18)
    canvas.text(area._replace(width=area.width - 8 * len(remark) - 8), title, display_typeface(), _ACCENT)
    canvas.text(area, remark, system_typeface(), _INK, "right")
    canvas.fill(Rect(area.x, area.bottom + 2, area.width, 2), _RULE)


def line_picture(font: Font, text: str) -> Picture:
    """A line of text on black, with eight columns clear at each end, or more if a glyph reaches further."""
    _, left, right = font.lay_out(text)
    start = max(8, -left)
    width = start + max(font.measure(text) + 8, right)
    check_size(width, font.height)
    line = font.draw(text).pixels
    pens = np.zeros((font.height, width), np.uint8)
    pens[:, start + left : start + left + line.shape[1]] = line
    palette = to_rgb([0x000, 0xFFF]) if font.palette is None else font.palette.copy()
    palette[0] = 0
    return Picture(pens, palette, (len(palette) - 1).bit_length())


def font_sheet(family: Family) -> Picture:
    """Each size's every character, and a line of text."""
    canvas, y = Canvas.blank(_WIDTH, _TALLEST_SHEET), 10
    colours = next((font.palette for font in family.sizes.values() if font.palette is not None), None)
    for font in sorted(family.sizes.values(), key=lambda font: font.height):
        spacing = "proportional" if font.proportional else f"{font.width} wide"
        remark = f"{spacing}, characters {min(font.glyphs)}-{max(font.glyphs)}"
        _heading(canvas, y, f"{family.name} {font.height}", remark)
        x, y = _MARGIN, y + 30
        blank = font.fallback.pixels
        inked = [
            each
            for each in font.glyphs.values()
            if each.pixels.any() and not np.array_equal(each.pixels, blank)
        ]
        for glyphs, gap in ((inked, 3), (list(map(font.glyph, PANGRAM)), 0)):
            for pixels, kern, space in glyphs:
                pixels, kern, space = (
                    pixels[:, :_WIDTH],
                    kern * (not gap),
                    pixels.shape[1] + gap if gap else space,
                )
                if x > _MARGIN and x + kern + pixels.shape[1] > _WIDTH - _MARGIN:
                    x, y = _MARGIN, y + font.height + 3
                own_colours = (
                    font.palette is not None and font.palette is colours and len(font.palette) <= 128
                )
                canvas.draw(x + kern, y, pixels + np.uint8(3) if own_colours else _INK, pixels != 0)
                x += kern + space
            x, y = _MARGIN, y + font.height + 10
    pens = canvas.pens[: max(y, _HEIGHT)].copy()
    palette = _COLOURS if colours is None else np.concatenate([_COLOURS, colours[1:128]])
    return Picture(pens, palette, (len(palette) - 1).bit_length(), _PAL_HIRES_LACED)


def swatches(palette: Picture) -> Picture:
    """A palette as sixteen swatches to a row.

    Each row has a line palette, so the copper can show any number.
    """
    colours = palette.palette
    rows = -(-len(colours) // 16)
    table = np.zeros((rows, 32, 3), np.uint8)
    table[:, :16] = np.pad(colours, ((0, 16 * rows - len(colours)), (0, 0))).reshape(rows, 16, 3)
    pens = np.tile(np.arange(16, dtype=np.uint8).repeat(20), (16 * rows, 1))
    # The black grid between the rows gives the copper the time that it needs.
    pens[::16] = pens[15::16] = pens[:, ::20] = pens[:, 19::20] = 16
    return Picture(pens, table[0], 5, MODES["pal-lores"].mode_id, line_palettes=table.repeat(16, axis=0))


def trace(channel: NDArray[np.int8], width: int, height: int) -> Mask:
    """The pixels that one channel of a sound passes through."""
    starts = np.arange(width) * len(channel) // width
    following = channel[np.append(starts[1:], -1)]
    highs, lows = (
        (127 - extreme(extreme.reduceat(channel, starts), following).astype(int)) * height // 256
        for extreme in (np.maximum, np.minimum)
    )
    rows = np.arange(height)[:, None]
    return np.asarray((rows >= highs) & (rows <= lows + 1))


def waveform(sound: Sound, name: str) -> Picture:
    canvas = Canvas.blank(_WIDTH, _HEIGHT)
    _heading(canvas, 10, name, f"{sound.rate} Hz, {sound.seconds:.2f} s")
    columns, height = _WIDTH - 2 * _MARGIN, 400 // len(sound.samples)
    for index, channel in enumerate(sound.samples):
        canvas.fill(Rect(_MARGIN, 56 + height * index + height // 2 - 1, columns, 2), _RULE)
        canvas.draw(_MARGIN, 56 + height * index, _ACCENT, trace(channel, columns, height))
    canvas.text(Rect(0, 476, _WIDTH, 20), "Enter plays it again", display_typeface(), _INK, "centre")
    return _page(canvas)


def text_sheet(text: str) -> Picture:
    """A text in 80 columns, on a hires screen."""
    face, mode = system_typeface(), MODES["pal-hires"]
    most = _TALLEST_SHEET // _TEXT_ROW - 2
    lines = list(
        islice(
            (part for line in text.expandtabs().splitlines() for part in face.wrap(line, _WIDTH)), most + 1
        )
    )
    if len(lines) > most:
        lines[most:] = ["(The rest is not shown.)"]
    canvas = Canvas.blank(_WIDTH, max(_TEXT_ROW * (len(lines) + 1), mode.height))
    for row, line in enumerate(lines):
        canvas.text(Rect(0, 4 + _TEXT_ROW * row, _WIDTH, _TEXT_ROW), line, face, _INK)
    return Picture(canvas.pens, _COLOURS, 2, mode.mode_id)


def message(title: str, text: str) -> Picture:
    canvas, face = Canvas.blank(_WIDTH, _HEIGHT), system_typeface()
    _heading(canvas, 190, title, "")
    for row, line in enumerate(face.wrap(text, _WIDTH - 2 * _MARGIN)[:20]):
        canvas.text(Rect(_MARGIN, 222 + 12 * row, _WIDTH, 12), line, face, _INK)
    return _page(canvas)
