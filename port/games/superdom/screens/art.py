"""The fonts and icon sheets: ours, or the player's where they were given."""

import re
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from chipset.arrays import Mask, Words
from port.errors import InputError, UnsupportedError, about
from port.formats.bmp import read_bmp
from port.formats.rb12 import Rb12Font, read_rb12
from port.games import ORIGINALS
from port.resources import DATA
from port.toolkits.assets import Assets
from port.toolkits.rockbox.device import ICON_COUNT, Theme

T = TypeVar("T")
ICON_SIZE = 9
_SHEET = 6 * ICON_SIZE, 2 * ICON_SIZE
_TALLEST = 64
_BUILT_IN_SHEET = re.compile(rb"(?:\x1f\xf8|\xc5\x4c|\xf4\x58|\xef\x7b){%d}" % (_SHEET[0] * _SHEET[1]))
"""The plugin holds its sheet as raw words, all of four colours."""


def _font(data: bytes) -> Rb12Font:
    font = read_rb12(data)
    if font.height > _TALLEST:
        raise UnsupportedError(f"a font {font.height} pixels high is over the limit of {_TALLEST}")
    return font


def _list_icons(data: bytes) -> Mask:
    words = read_bmp(data)
    height, width = words.shape
    if height % ICON_COUNT or max(height // ICON_COUNT, width) > _TALLEST:
        raise InputError(f"is {width} x {height}, not a column of {ICON_COUNT} small icons")
    return np.asarray(words == 0)


def _board_items(data: bytes) -> Words:
    if not data.startswith(b"BM"):
        if found := _BUILT_IN_SHEET.search(data):
            return np.frombuffer(found[0], "<u2").reshape(_SHEET).astype(np.uint16)
        raise InputError("holds no sheet of board icons for the Fuze+")
    words = read_bmp(data)
    if words.shape != _SHEET:
        raise InputError(f"is {words.shape[1]} x {words.shape[0]}, not {_SHEET[1]} x {_SHEET[0]}")
    return words


def load_art(assets: Assets, warn: Callable[[str], None]) -> tuple[Theme, Words]:
    """The theme, and the sheet of the board's icons."""

    def load(role: str, ours: str, read: Callable[[bytes], T]) -> T:
        if place := assets.find(*ORIGINALS["superdom"][role]):
            data = place.unwrapped()[0]
            try:
                with about(place):
                    return read(data)
            except InputError as error:
                if not place.name.lower().endswith(".rock"):  # another player's plugin is no fault
                    raise
                warn(f"{error}; ours is used")
        return read((DATA / "superdom" / ours).read_bytes())

    theme = Theme(
        load("the system font", "system.fnt", _font),
        load("the UI font", "ui.fnt", _font),
        load("the list icon sheet", "icons.bmp", _list_icons),
    )
    return theme, load("the board icon sheet", "boarditems.bmp", _board_items)
