"""The editor's maps and scenarios as files: opening, saving, and keeping what the window closed on."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from port.errors import InputError, error_context
from port.files import is_same_file, read_file, write_file
from port.folders import latest_first, numbered_files
from port.formats.text import json_in
from port.games.powerbattle.file_formats.map_layout import read_map, write_map
from port.games.powerbattle.maps.editable_map import Design
from port.games.powerbattle.setups.scenario import SIZE_LIMIT, read_scenario, write_scenario
from port.owned_files import OwnedFile
from port.resources import DATA
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.save_requesters import SaveRequesters
from port.toolkits.program import Flow

_UNTITLED, _DRAFT = "Untitled.map", "Unsaved"
_MAP, _SCENARIO = ".map", ".json"


class OpenedMap(NamedTuple):
    """A map or a scenario that has been read, with its file's name and bytes."""

    path: Path
    design: Design
    data: bytes


def _open_design(path: Path) -> OpenedMap:
    data = read_file(path, SIZE_LIMIT)
    with error_context(path):
        if not json_in(data):
            return OpenedMap(path, Design(read_map(data)), data)
        scenario = read_scenario(data)
    return OpenedMap(path, Design(scenario.tile_map, replace(scenario, map=(), exact_tiles=())), data)


def choose_map(desktop: Desktop, folder: Path) -> Flow[OpenedMap | None]:
    """Ask for the file of a map or a scenario, starting in a folder, and read it."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return (yield from SaveRequesters(desktop, folder / _UNTITLED, "MAP").load(_open_design))


def _suffix_for(design: Design) -> str:
    return _SCENARIO if design.scenario else _MAP


class MapFile:
    """Where the work in the editor is saved, and what it was when it was last opened or saved."""

    def __init__(self, folder: Path, design: Design) -> None:
        self.folder, self._draft = folder, OwnedFile(folder / f"{_DRAFT}{_MAP}")
        self.begin(design)

    @property
    def path(self) -> Path:
        return self._file.path

    def begin(self, design: Design, opened: OpenedMap | None = None) -> None:
        """Start on another map. One from another drawer is saved among the user's own, to spare originals."""
        self.drop_draft()
        self._kept: Design | None = design
        self._original = opened.data if opened else b""
        self._file = OwnedFile(self.folder / (opened.path.name if opened else _UNTITLED), self._original)
        self._is_home = opened is not None and is_same_file(opened.path, self.path)
        self._suffix = _suffix_for(design)
        """The extension for the kind of work in the file, whatever the file is called."""

    def is_home_of(self, design: Design) -> bool:
        """Whether the file is the user's own, and of this kind. A scenario never replaces its map unasked."""
        return self._is_home and self._suffix == _suffix_for(design)

    def name_for(self, design: Design) -> Path:
        """The file to suggest for saving."""
        return (
            self.path if self._suffix == _suffix_for(design) else self.path.with_suffix(_suffix_for(design))
        )

    def is_unsaved(self, design: Design) -> bool:
        return self._kept is None or not self._kept.is_same(design)

    def _encoded(self, design: Design) -> bytes:
        if design.scenario:
            return write_scenario(design.scenario.with_map(design.tile_map))
        return write_map(design.tile_map, self._original)

    def save(self, design: Design) -> None:
        """Write the work. If another window has saved that file meanwhile, it takes the next free name."""
        self._file.write(self._encoded(design))
        self._note_saved(design)

    def save_as(self, path: Path, design: Design) -> None:
        if Path(os.path.realpath(path)).is_relative_to(DATA.resolve()):
            raise InputError("That drawer is part of the program. Choose one of your own.")
        write_file(path, data := self._encoded(design))
        self._file = OwnedFile(path, data)
        self._note_saved(design)

    def _note_saved(self, design: Design) -> None:
        if is_same_file(self.path, self._draft.path):
            self._draft = OwnedFile(self.folder / f"{_DRAFT}{_MAP}")
        self.drop_draft()
        self._kept, self._is_home, self._suffix = design, True, _suffix_for(design)

    def keep_draft(self, design: Design) -> Path:
        """Keep unsaved work as a draft, which replaces no other draft."""
        old = self._draft
        if old.path.suffix != _suffix_for(design):
            self._draft = OwnedFile(self.folder / f"{_DRAFT}{_suffix_for(design)}")
        self._draft.write(self._encoded(design))
        if old is not self._draft:
            old.delete()
        return self._draft.path

    def recover(self) -> Design | None:
        """The latest draft that can be read. It still counts as unsaved."""
        firsts = {suffix: self.folder / f"{_DRAFT}{suffix}" for suffix in (_MAP, _SCENARIO)}
        for path in latest_first(path for first in firsts.values() for path in numbered_files(first)):
            with suppress(InputError):
                _, design, self._original = _open_design(path)
                self._kept, self._draft = None, OwnedFile(path, self._original, firsts[path.suffix])
                return design
        return None

    def drop_draft(self) -> None:
        """Delete the draft, whose work has been saved or given up."""
        with suppress(InputError):
            self._draft.delete()
