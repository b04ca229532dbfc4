"""The sheets, sounds, tables and map: the first usable of the user's edit, the user's original and ours."""

import copy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from chipset.arrays import Pens
from chipset.rgb12 import from_rgb
from port import games
from port.errors import InputError, UnsupportedError, about
from port.formats import iff, powerbattle
from port.formats.ilbm import read_ilbm
from port.formats.picture import Picture
from port.formats.places import Place, locate
from port.formats.png import read_png
from port.formats.svx import sound_of
from port.formats.wav import read_wav
from port.games.powerbattle.rules.game import own_map
from port.games.powerbattle.rules.table_files import TABLE_FILES
from port.games.powerbattle.rules.tables import own_tables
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


def _read(place: Place, read: Callable[[bytes], T]) -> T:
    data = place.unwrapped()[0]
    with about(place):
        return read(data)


def own_sheet(name: str) -> Picture:
    return _sheet(name, (_OURS / f"{name}.Iff").read_bytes())


class Kit:
    def __init__(self, assets: Assets, edits: Path | None = None) -> None:
        self._assets, self._edits = assets, edits
        self.complaints: list[str] = []
        self._read_sheets()
        self.samples = {
            number: self._best(f"the sound {name}", _sample)
            or _sample((_OURS / "sounds" / f"{name}.8svx").read_bytes())
            for number, name in games.POWERBATTLE_SOUNDS.items()
        }
        self.tables = own_tables()
        self.table_files: dict[str, bytes] = {}
        """Unit.Def and Hex.Def as they are in use, by the field of `tables` that each fills."""
        for table, file in TABLE_FILES.items():
            self.use_table(table, self._best(file.role, file.checked) or file.ours())
        chart = self._best("the map", powerbattle.read_map)
        self.map = own_map() if chart is None else chart

    def _read_sheets(self) -> None:
        self.sheets = {
            name: self._best(f"the {name} sheet", partial(_sheet, name)) or own_sheet(name)
            for name in sheets.SIZES
        }
        self.hexes: Pens = self.sheets["Hex"].pens
        self.units: Pens = self.sheets["Unit"].pens
        self.misc: Pens = self.sheets["Misc"].pens
        colours = from_rgb(self.sheets["Hex"].pen_colours()[:16])
        self.palette: list[int] = np.pad(colours, (0, 16 - len(colours))).tolist()

    def with_fresh_sheets(self) -> "Kit":
        """Another kit, as pictures are cached by kit. Its complaints are of the sheets alone."""
        kit = copy.copy(self)
        kit.complaints = []
        kit._read_sheets()
        return kit

    def use_table(self, table: str, data: bytes) -> None:
        self.tables = TABLE_FILES[table].put(self.tables, data)
        self.table_files[table] = data

    def unedited_table(self, table: str) -> bytes:
        file = TABLE_FILES[table]
        return self._original(file.role, file.checked) or file.ours()

    def _best(self, role: str, read: Callable[[bytes], T]) -> T | None:
        if edit := games.edited_file("powerbattle", role, self._edits):
            try:
                return _read(locate(edit), read)
            except InputError as error:
                self.complaints.append(f"{error}; {role} is used without this edit")
        return self._original(role, read)

    def _original(self, role: str, read: Callable[[bytes], T]) -> T | None:
        if (place := self._assets.find(*games.ORIGINALS["powerbattle"][role])) is None:
            return None
        try:
            return _read(place, read)
        except InputError as error:
            self.complaints.append(f"{error}; {role} is ours instead")
            return None
