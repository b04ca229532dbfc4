"""The terminal's font, which has all of CP437 under CP437's own codes."""

import unicodedata

import numpy as np

from chipset.arrays import Pens
from port.formats.font import Font, Glyph
from port.toolkits.ansi.emulator import CP437
from scripts.art.sheets import read_sheet

_WIDTH, _HEIGHT, _BASELINE = 8, 16, 12
_MARKS = {"RING ABOVE": "ring"}
_ARMS = {"VERTICAL": ("UP", "DOWN"), "HORIZONTAL": ("LEFT", "RIGHT")}
_WEIGHTS = {"LIGHT": 1, "SINGLE": 1, "DOUBLE": 2}


def _blocks() -> dict[str, Pens]:
    """Every row of a shade has the same ink, so the two fields of an interlaced frame match."""
    y, x = np.indices((_HEIGHT, _WIDTH))
    light = (x + 2 * y) % 4 == 0
    shapes = {" ": x < 0, "\xa0": x < 0, "█": x >= 0, "▀": y < 8, "▄": y >= 8, "▌": x < 4, "▐": x >= 4}
    shapes |= {"░": light, "▒": (x + y) % 2 == 0, "▓": ~light}
    return {character: shape.astype(np.uint8) for character, shape in shapes.items()}


def _arms(character: str) -> dict[str, int]:
    """How many lines leave by each side, from a name such as DOWN SINGLE AND LEFT DOUBLE."""
    arms = dict.fromkeys(("UP", "DOWN", "LEFT", "RIGHT"), 0)
    weight = 0
    for part in unicodedata.name(character).removeprefix("BOX DRAWINGS ").split(" AND "):
        words = part.split()
        weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
        side = next(word for word in words if word not in _WEIGHTS)
        arms |= dict.fromkeys(_ARMS.get(side, (side,)), weight)
    return arms


def _lines(character: str) -> Pens:
    """A double line is a band with a channel cut out of it. Single lines go on top."""
    arms = _arms(character)
    rows, columns = np.indices((_HEIGHT, _WIDTH))
    y, x = rows - (_HEIGHT - 1) / 2, columns - (_WIDTH - 1) / 2
    band, channel, single = np.zeros((3, _HEIGHT, _WIDTH), bool)
    for side, opposite, along, across, crossing in (
        ("UP", "DOWN", -y, abs(x), "HORIZONTAL"),
        ("DOWN", "UP", y, abs(x), "HORIZONTAL"),
        ("LEFT", "RIGHT", -x, abs(y), "VERTICAL"),
        ("RIGHT", "LEFT", x, abs(y), "VERTICAL"),
    ):
        others = [arms[each] for each in _ARMS[crossing]]
        start = -3 if 2 in others else -1
        if arms[side] == 2:
            band |= (along > start) & (across < 3)
            channel |= (along > -1) & (across < 1)
        elif arms[side] == 1:
            ends_at_the_near_line = others == [2, 2] and not arms[opposite]
            single |= (along > (1 if ends_at_the_near_line else start)) & (across < 1)
    return np.array(band & ~channel | single, np.uint8)


def _accented(character: str, sheet: dict[str, Pens]) -> Pens:
    name = unicodedata.name(character).partition(" WITH ")[2]
    mark, base = sheet[_MARKS.get(name, name.lower())], unicodedata.normalize("NFD", character)[0]
    letter = sheet[base].copy()
    if name == "CEDILLA":
        letter[_BASELINE + 1 :] |= mark
    elif base.isupper():  # it gives up a row of its lower half, to leave a gap under the mark
        letter[1:10] = sheet[base][:9]
        letter[:3] |= mark
    else:
        letter[:5] = 0
        top = 2 if not mark[2].any() else 1
        letter[top : top + 3] = mark
    return letter


def build_terminal_font() -> Font:
    sheet = read_sheet("modem.txt") | _blocks()
    for character in CP437:
        if character not in sheet:
            is_line = unicodedata.name(character).startswith("BOX")
            sheet[character] = _lines(character) if is_line else _accented(character, sheet)
    glyphs = {code: Glyph(sheet[character], 0, _WIDTH) for code, character in enumerate(CP437)}
    return Font("modem", _HEIGHT, _BASELINE, _WIDTH, False, glyphs, glyphs[ord("?")])
