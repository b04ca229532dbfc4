"""The files of edited maps: opening, saving, and keeping what was unsaved when the window closed."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from port.errors import InputError
from port.files import is_same_file, unused_name, write_file
from port.formats.powerbattle import open_map, write_map
from port.games.powerbattle.rules.tiles import Tiles
from port.resources import DATA
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.save_requesters import SaveRequesters
from port.toolkits.program import Flow

_UNTITLED, _RESCUED = "Untitled.map", "Unsaved.map"


class Opened(NamedTuple):
    path: Path
    chart: Tiles
    data: bytes


def choose_map(desktop: Desktop, folder: Path) -> Flow[Opened | None]:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return (
        yield from SaveRequesters(desktop, folder / _UNTITLED, "MAP").load(
            lambda path: Opened(path, *open_map(path))
        )
    )


class MapFile:
    """Where the map in the editor is saved, and what it was when it was last opened or saved."""

    def __init__(self, folder: Path, chart: Tiles) -> None:
        self.folder, self._rescued = folder, False
        self.begin(chart)

    def begin(self, chart: Tiles, opened: Opened | None = None) -> None:
        """A map from another drawer is offered a place among the user's own, so that an original is safe."""
        self.drop_rescue()
        self._kept: Tiles | None = chart.copy()
        self._original = opened.data if opened else b""
        self.path = self.folder / (opened.path.name if opened else _UNTITLED)
        self.has_home = opened is not None and is_same_file(opened.path, self.path)

    def is_unsaved(self, chart: Tiles) -> bool:
        return self._kept is None or not np.array_equal(chart, self._kept)

    def write(self, path: Path, chart: Tiles) -> None:
        if Path(os.path.realpath(path)).is_relative_to(DATA.resolve()):
            raise InputError("That drawer is part of the program. Choose one of your own.")
        write_file(path, write_map(chart, self._original))
        self._rescued &= not is_same_file(path, self.folder / _RESCUED)
        self.drop_rescue()
        self.path, self._kept, self.has_home = path, chart.copy(), True

    def rescue(self, chart: Tiles) -> Path:
        path = self.folder / _RESCUED if self._rescued else unused_name(self.folder / _RESCUED)
        write_file(path, write_map(chart, self._original))
        return path

    def recover(self) -> Tiles | None:
        """What was rescued last time, which still counts as unsaved."""
        try:
            chart, self._original = open_map(self.folder / _RESCUED)
        except InputError:
            return None
        self._kept, self._rescued = None, True
        return chart

    def drop_rescue(self) -> None:
        """Its work has been saved, or given up."""
        if self._rescued:
            self._rescued = False
            with suppress(OSError):
                (self.folder / _RESCUED).unlink()
