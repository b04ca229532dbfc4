"""The readers of PowerBattle's pictures, font, sounds, tables and map. The game and `import` use them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from port.engine.description import TITLE_TUNE
from port.errors import DamagedError, UnsupportedError
from port.formats import iff
from port.formats.diskfont import read_size
from port.formats.font import Font
from port.formats.ilbm import read_ilbm
from port.formats.picture import Picture
from port.formats.png import read_png
from port.formats.svx import sound_of
from port.formats.virtual_paths import VirtualPath
from port.formats.wav import read_wav
from port.games.powerbattle.description import SOUNDS
from port.games.powerbattle.file_formats.map_layout import read_map
from port.games.powerbattle.rules.table_files import TABLE_FILES
from port.games.powerbattle.screens import sheets
from port.toolkits.assets import from_bytes
from port.toolkits.audio.soundtrack import read_title_tune

_LONGEST_SAMPLE = 16 * 1024
"""Ten of them must share chip RAM with the largest screen."""
_PANEL_LINE = 8


def _read_picture(role: str, width: int, height: int, planes: int, data: bytes) -> Picture:
    picture = read_png(data) if data.startswith(b"\x89PNG") else read_ilbm(data)
    if any("cut short" in warning for warning in picture.warnings):
        raise DamagedError("its pixels are cut short")
    if (
        picture.colouring != "indexed"
        or picture.width < width
        or picture.height < height
        or picture.pens.max() >> planes
    ):
        raise UnsupportedError(f"{role} is at least {width} x {height}, in {1 << planes} pens")
    return picture


def read_sheet(name: str, data: bytes) -> Picture:
    """A sheet that has all its pixels, and is large enough to hold every cell."""
    return _read_picture(f"the {name} sheet", *sheets.SIZES[name], data)


def read_help_picture(data: bytes) -> Picture:
    """The picture that the original screen shows for help."""
    return _read_picture("the help picture", *sheets.HELP_SIZE, 4, data)


def read_panel_font(data: bytes) -> Font:
    """The file of one size of an Amiga font, whose lines fit the original screen's panel."""
    font = read_size(data)
    if font.height > _PANEL_LINE:
        raise UnsupportedError(f"the panel font is at most {_PANEL_LINE} rows high, not {font.height}")
    return font


def read_sample(data: bytes) -> bytes:
    """The start of a sound's first channel, as Paula plays it."""
    sound = read_wav(data) if data.startswith(b"RIFF") else sound_of(iff.read_form(data))
    if any(warning.startswith(("BODY claims", "its samples claim")) for warning in sound.warnings):
        raise DamagedError("its samples are cut short")
    return sound.samples[0, :_LONGEST_SAMPLE].tobytes().ljust(2, b"\0")


READERS: dict[str, Callable[[VirtualPath], Any]] = {
    **{f"the {name} sheet": from_bytes(partial(read_sheet, name)) for name in sheets.SIZES},
    **{file.role: from_bytes(file.checked) for file in TABLE_FILES.values()},
    "the help picture": from_bytes(read_help_picture),
    "the panel font": from_bytes(read_panel_font),
    TITLE_TUNE: read_title_tune,
    "the map": from_bytes(read_map),
    **{f"the sound {name}": from_bytes(read_sample) for name in SOUNDS.values()},
}
