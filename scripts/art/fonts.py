"""The disk fonts, with the accented letters of Latin-1 put together from letters and marks."""

import unicodedata
from collections.abc import Iterator

import numpy as np

from chipset.arrays import Pens
from port.formats import diskfont
from port.formats.font import Font, Glyph
from scripts.art.sheets import read_sheet
from scripts.art.terminal_font import build_terminal_font

_MARKS = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "circumflex",
    "\u0303": "tilde",
    "\u0304": "macron",
    "\u0308": "diaeresis",
    "\u030a": "ring",
    "\u0327": "cedilla",
}


def _inked_rows(pixels: Pens) -> Pens:
    rows = np.flatnonzero(pixels.any(axis=1))
    return pixels[rows[0] : rows[-1] + 1]


def _widened(pixels: Pens, width: int) -> Pens:
    spare = width - pixels.shape[1]
    return np.pad(pixels, ((0, 0), (spare // 2, spare - spare // 2)))


def _accented(letter: Pens, name: str, mark: Pens, baseline: int) -> Pens:
    width = max(letter.shape[1], mark.shape[1])
    letter, mark = _widened(letter, width), _widened(_inked_rows(mark), width)
    if name == "cedilla":
        letter[baseline + 1 : baseline + 1 + len(mark)] |= mark
        return letter
    top = int(np.argmax(letter.any(axis=1))) if letter.any() else 0
    while top < 2 and letter.any():  # a capital with no room above it gives up a repeated row
        repeats = [row for row in range(top, baseline) if (letter[row] == letter[row + 1]).all()]
        row = repeats[-1 if top else 0]
        letter[1 : row + 1], letter[0] = letter[:row].copy(), 0
        top += 1
    start = max(top - len(mark) - 1, 0)
    letter[start : start + len(mark)] |= mark
    return letter


def add_latin_1(sheet: dict[str, Pens], baseline: int, space: int) -> None:
    """Adds the spaces, `space` columns wide, and whatever else of Latin-1 the sheet lacks."""
    sheet[" "] = sheet["\xa0"] = np.zeros((len(sheet["A"]), space), np.uint8)
    sheet["\xad"] = sheet["-"]
    dotless = sheet["i"].copy()
    dotless[: np.argmax(sheet["x"].any(axis=1))] = 0
    for character in map(chr, range(0xA0, 0x100)):
        if character not in sheet and "acute" not in sheet:
            sheet[character] = sheet.get(unicodedata.normalize("NFKD", character)[0], sheet["missing"])
        elif character not in sheet:
            letter, mark = list(unicodedata.normalize("NFKD", character))
            body = dotless if letter == "i" else sheet[letter]
            sheet[character] = _accented(body, _MARKS[mark], sheet[_MARKS[mark]], baseline)


def build_font(name: str, baseline: int, space: int, proportional: bool) -> Font:
    sheet = read_sheet(f"{name}.txt")
    height = len(sheet["A"])
    add_latin_1(sheet, baseline, space - 1)
    glyphs = {
        key: Glyph(pixels, 0, pixels.shape[1] + 1 if proportional else space) for key, pixels in sheet.items()
    }
    characters = {ord(key): glyph for key, glyph in glyphs.items() if len(key) == 1}
    return Font(
        name, height, baseline, 8 if proportional else space, proportional, characters, glyphs["missing"]
    )


def _map_lettering() -> Font:
    """Capitals and digits, five rows high."""
    sheet = read_sheet("tiny.txt") | {" ": np.zeros((5, 1), np.uint8)}
    glyphs = {key: Glyph(pixels, 0, pixels.shape[1] + 1) for key, pixels in sheet.items()}
    characters = {ord(key): glyph for key, glyph in glyphs.items() if len(key) == 1}
    return Font("tiny", 5, 4, 4, True, characters, glyphs["missing"])


def build() -> Iterator[tuple[str, bytes]]:
    for font in (
        build_font("raster", 6, 8, proportional=False),
        build_font("narrow", 5, 5, proportional=False),
        build_font("bastion", 12, 5, proportional=True),
        build_terminal_font(),
        _map_lettering(),
    ):
        size = f"{font.name}/{font.height}"
        yield f"fonts/{size}", diskfont.write_size(font)
        yield f"fonts/{font.name}.font", diskfont.write_contents({size: font})
