"""Puts the pictures for an animation or a slide show in order."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from port.errors import InputError
from port.files import is_same_file
from port.formats import media
from port.formats.virtual_paths import VirtualPath, folded, locate

_NO_PICTURES = "sound", "module", "font", "font size", "rb12 font"


def _by_numbers(name: object) -> list[str | int]:
    """A key that puts frame-2 before frame-10."""
    parts = re.split(r"([0-9]{1,18})", folded(str(name)))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _fail(error: InputError) -> NoReturn:
    raise error


def in_number_order(names: Sequence[Path]) -> list[Path]:
    """Paths as given, or by number if they are a numbered series in the order that a shell gives."""
    is_one_series = len({tuple(_by_numbers(name)[::2]) for name in names}) == 1
    # A shell may count or ignore the punctuation.
    orders = (sorted(names, key=key) for key in (str, lambda name: re.sub(r"\W", "", str(name))))
    return sorted(names, key=_by_numbers) if is_one_series and list(names) in orders else list(names)


def pictures_in(top: VirtualPath, output: Path) -> list[VirtualPath]:
    """The pictures and animations in a folder or archive, by name and number. `output` is not among them."""
    files = [
        file
        for file in top.files(_fail)
        if file.kind in media.KINDS
        and file.kind not in _NO_PICTURES
        and not file.name.startswith("._")  # what macOS keeps beside a file
        and not file.name.lower().endswith(".info")
        and not (file.disk_path and is_same_file(file.disk_path, output))
    ]
    if not files:
        raise InputError(f"{top}: it holds no picture")
    return sorted(files, key=_by_numbers)


def files_in_order(inputs: Sequence[Path], output: Path) -> list[VirtualPath]:
    """The files that are named, and the pictures in any folders or archives. A fault raises InputError."""
    tops = map(locate, in_number_order(inputs))
    return [file for top in tops for file in (pictures_in(top, output) if top.holds_files else [top])]
