"""Turns names from archives into paths that this system can hold, inside one folder."""

import os
import re
import sys
from pathlib import Path

from port.errors import InputError
from port.files import has_contents, write_file
from port.formats.virtual_paths import folded

_LONGEST = 200
"""The most bytes in one name, leaving room for a number or an extension."""
_CONSOLE_DEVICES = ("CONIN$", "CONOUT$")
_PLAIN = re.compile(r"(?!(?i:con|prn|aux|nul|com|lpt)\d?(\.|$))\w([\w.-]{0,190}\w)?", re.ASCII)
"""Names that every system can hold."""


def safe_filename(name: str, windows: bool = os.name == "nt") -> str:
    """One name that this system can hold, and that leads to no other folder or device."""
    if _PLAIN.fullmatch(name):  # pathvalidate is slow to import, and to ask
        return name
    from pathvalidate import sanitize_filename

    encoding = sys.getfilesystemencoding()
    # pathvalidate lets the upper control codes through, and fails on what cannot be encoded.
    name = re.sub(r"[\x7f-\x9f]", "_", name).encode(encoding, "replace").decode(encoding)
    platform, reserved = ("windows", _CONSOLE_DEVICES) if windows else ("posix", ())
    for _ in range(2):  # a pass mends one fault, and "aux." without its dot is a device
        mended = sanitize_filename(name, "_", platform, _LONGEST, additional_reserved_names=reserved)
        if mended == name:
            break
        name = mended
    return name if name not in ("", ".", "..") else "_" * (len(name) + 1)


def numbered(name: str, number: int) -> str:
    """The name itself for 1, then name-2.ext and so on."""
    stem, dot, extension = name.rpartition(".")
    return name if number == 1 else f"{stem}-{number}.{extension}" if stem and dot else f"{name}-{number}"


def serial_suffix(number: int, count: int) -> str:
    """What ends the name of one of a file's images or frames, such as -007. All `count` sort in order."""
    return f"-{number:0{max(len(str(count)), 3)}}"


class OutputFolder:
    """Hands out a different path for each file, counting names that differ only in case as the same."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._folders: dict[tuple[str, ...], Path] = {(): folder}
        self._taken: set[str] = set()
        self._last_number: dict[str, int] = {}

    def _claim(self, parent: Path, name: str, is_folder: bool) -> Path:
        key = folded(f"{parent}/{name}")
        while True:
            self._last_number[key] = self._last_number.get(key, 0) + 1
            path = parent / numbered(name, self._last_number[key])
            # A link that is already there could lead anywhere.
            in_the_way = os.path.lexists(path) and (os.path.islink(path) or os.path.isdir(path) != is_folder)  # noqa: PTH112, PTH114
            if folded(str(path)) not in self._taken and not in_the_way:
                self._taken.add(folded(str(path)))
                return path

    def subfolder(self, parts: tuple[str, ...]) -> Path:
        """The path of a folder, which is the same each time. The folder is not made."""
        key = tuple(map(folded, parts))
        if key not in self._folders:
            self._folders[key] = self._claim(
                self.subfolder(parts[:-1]), safe_filename(parts[-1]), is_folder=True
            )
        return self._folders[key]

    def file(self, parts: tuple[str, ...], extension: str = "") -> Path:
        """A path for a file, which is a new one each time."""
        return self._claim(self.subfolder(parts[:-1]), safe_filename(parts[-1]) + extension, is_folder=False)

    def write(
        self, parts: tuple[str, ...], data: bytes | bytearray, modified: float | None, extension: str = ""
    ) -> Path:
        """Write a file under the first free name, unless one of its names already has these bytes."""
        while os.path.lexists(path := self.file(parts, extension)):
            if has_contents(path, data):
                return path
        write_file(path, data, modified=modified, durable=False)
        return path

    def check(self) -> None:
        """Raise InputError if a file stands where the folder is wanted."""
        if os.path.exists(self.folder) and not self.folder.is_dir():  # noqa: PTH110
            raise InputError(f"{self.folder}: is a file, and a folder is needed")
