"""Turns names from archives into paths that this system can hold, inside one folder."""

import os
import re
import sys
from pathlib import Path

from port.errors import InputError
from port.formats.places import folded

_FORBIDDEN = r"[\x00-\x1f\x7f-\x9f/\\]"
_FORBIDDEN_ON_WINDOWS = r'[<>:"|?*]|[. ]$'
_WINDOWS_DEVICES = r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?"
_LONGEST = 200
"""Bytes in one name, leaving room for a number or an extension."""


def holdable(name: str, windows: bool = os.name == "nt") -> str:
    name = re.sub(_FORBIDDEN + f"|{_FORBIDDEN_ON_WINDOWS}" * windows, "_", name)
    if name in ("", ".", "..") or (windows and re.fullmatch(_WINDOWS_DEVICES, name)):
        name = f"_{name}".replace("..", "__")
    encoding = sys.getfilesystemencoding()
    return name.encode(encoding, "replace")[:_LONGEST].decode(encoding, "ignore")


def numbered(name: str, number: int) -> str:
    stem, dot, extension = name.rpartition(".")
    return name if number == 1 else f"{stem}-{number}.{extension}" if stem and dot else f"{name}-{number}"


class Destination:
    """Hands out a different path for each file, counting names that differ only in case as the same."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._folders: dict[tuple[str, ...], Path] = {(): folder}
        self._taken: set[str] = set()
        self._last_number: dict[str, int] = {}

    def _claim(self, parent: Path, name: str, is_folder: bool) -> Path:
        key = folded(str(parent / name))
        while True:
            self._last_number[key] = self._last_number.get(key, 0) + 1
            path = parent / numbered(name, self._last_number[key])
            # A link that is already there could lead anywhere.
            in_the_way = os.path.islink(path) or (os.path.lexists(path) and os.path.isdir(path) != is_folder)  # noqa: PTH112, PTH114
            if folded(str(path)) not in self._taken and not in_the_way:
                self._taken.add(folded(str(path)))
                return path

    def subfolder(self, parts: tuple[str, ...]) -> Path:
        key = tuple(map(folded, parts))
        if key not in self._folders:
            self._folders[key] = self._claim(self.subfolder(parts[:-1]), holdable(parts[-1]), is_folder=True)
        return self._folders[key]

    def file(self, parts: tuple[str, ...], extension: str = "") -> Path:
        return self._claim(self.subfolder(parts[:-1]), holdable(parts[-1]) + extension, is_folder=False)

    def check(self) -> None:
        if os.path.exists(self.folder) and not self.folder.is_dir():  # noqa: PTH110
            raise InputError(f"{self.folder}: is a file, and a folder is needed")
