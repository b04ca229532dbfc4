"""Finds a user's original files, which take the place of our own."""

import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from port.errors import InputError, about
from port.files import MEGABYTE, read_file
from port.formats import diskfont
from port.formats.font import Font

MOST_FOLDERS = 20_000
_SIZE_LIMIT = 16 * MEGABYTE


class Assets:
    """Files are matched by name, without regard to case, at any depth. An earlier path wins."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self._files: dict[str, Path] = {}
        for path in paths:
            if not path.exists():
                raise InputError(f"{path}: no such file or folder")
            below = (
                Path(top, name) for top, _, names in islice(os.walk(path), MOST_FOLDERS) for name in names
            )
            for file in sorted(below) if path.is_dir() else [path]:
                self._files.setdefault(file.name.lower(), file)

    def font(self, name: str, height: int) -> Font | None:
        """The size nearest to `height` of the disk font whose contents file is `name`."""
        contents = self._files.get(name.lower())
        return None if contents is None else load_font(contents, height)


def _without_case(folder: Path, relative: str) -> Path | None:
    for part in relative.lower().split("/"):
        children = folder.iterdir() if folder.is_dir() else ()
        if (found := next((child for child in children if child.name.lower() == part), None)) is None:
            return None
        folder = found
    return folder


def load_font(contents: Path, height: int) -> Font:
    data = read_file(contents, _SIZE_LIMIT)
    with about(contents):
        sizes = sorted(diskfont.read_contents(data), key=lambda size: abs(size.height - height))
        paths = [
            path for size in sizes for path in (size.path, f"{contents.stem}/{size.path.split('/')[-1]}")
        ]
        file = next(filter(None, (_without_case(contents.parent, path) for path in paths)), None)
        if file is None:
            raise InputError("none of the sizes that it lists is beside it")
    data = read_file(file, _SIZE_LIMIT)
    with about(file):
        return diskfont.read_size(data)
