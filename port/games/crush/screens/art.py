"""The game's pictures, and the screen mode that they are drawn for."""

from functools import cache

from port.formats.ilbm import read_ilbm
from port.formats.picture import Picture
from port.resources import DATA

MODE = "ntsc-hires-laced"


@cache
def picture(name: str) -> Picture:
    return read_ilbm((DATA / "crush" / f"{name}.iff").read_bytes())
