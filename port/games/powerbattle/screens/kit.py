"""The sheets, sounds, tables and map: the user's original of each where it is usable, and otherwise ours."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec
import numpy as np

from chipset.arrays import Pens
from chipset.rgb12 import from_rgb
from port import games
from port.errors import DamagedError, InputError, UnsupportedError, about
from port.formats import iff, powerbattle, powerbattle_tables
from port.formats.ilbm import read_ilbm
from port.formats.picture import Picture
from port.formats.png import read_png
from port.formats.svx import read_wav, sound_of
from port.games.powerbattle.rules.game import own_map
from port.games.powerbattle.rules.tables import Tables, own_tables, terrains, unit_types
from port.games.powerbattle.screens import sheets
from port.resources import DATA
from port.toolkits.assets import Assets

T = TypeVar("T")
_OURS = DATA / "powerbattle"
_LONGEST_SAMPLE = 16 * 1024
"""Ten of them must share chip RAM with the largest screen."""


def _sheet(name: str, data: bytes) -> Picture:
    picture = read_png(data) if data.startswith(b"\x89PNG") else read_ilbm(data)
    width, height, planes = sheets.SIZES[name]
    if (
        picture.colouring != "indexed"
        or picture.width < width
        or picture.height < height
        or picture.pens.max() >> planes
    ):
        raise UnsupportedError(f"the {name} sheet is at least {width} x {height}, in {1 << planes} pens")
    return picture


def _sample(data: bytes) -> bytes:
    sound = read_wav(data) if data.startswith(b"RIFF") else sound_of(iff.read_form(data))
    return sound.samples[0, :_LONGEST_SAMPLE].tobytes().ljust(2, b"\0")


class Kit:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self.complaints: list[str] = []
        pictures = {
            name: self._original(f"the {name} sheet", partial(_sheet, name))
            or _sheet(name, (_OURS / f"{name}.Iff").read_bytes())
            for name in sheets.SIZES
        }
        self.hexes: Pens = pictures["Hex"].pens
        self.units: Pens = pictures["Unit"].pens
        self.misc: Pens = pictures["Misc"].pens
        colours = from_rgb(pictures["Hex"].pen_colours()[:16])
        self.palette: list[int] = np.pad(colours, (0, 16 - len(colours))).tolist()
        self.samples = {
            number: self._original(f"the sound {name}", _sample)
            or _sample((_OURS / "sounds" / f"{name}.8svx").read_bytes())
            for number, name in games.POWERBATTLE_SOUNDS.items()
        }
        units = self._original(
            "the unit table", lambda data: unit_types(powerbattle_tables.read_unit_table(data))
        )
        terrain = self._original(
            "the terrain table", lambda data: terrains(powerbattle_tables.read_terrain_table(data))
        )
        self.tables = Tables(units or own_tables().units, terrain or own_tables().terrain)
        chart = self._original("the map", powerbattle.read_map)
        self.map = own_map() if chart is None else chart

    def _original(self, role: str, read: Callable[[bytes], T]) -> T | None:
        if (place := self._assets.find(*games.ORIGINALS["powerbattle"][role])) is None:
            return None
        try:
            data = place.unwrapped()[0]
            with about(place):
                try:
                    return read(data)
                except msgspec.ValidationError as error:
                    raise DamagedError(str(error)) from error
        except InputError as error:
            self.complaints.append(f"{error}; {role} is ours instead")
            return None
