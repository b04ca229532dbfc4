"""Which files the viewer can show, and a walk through a folder that holds only its own path in memory."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from port.errors import InputError
from port.files import MEGABYTE
from port.formats import media
from port.formats.archives.opening import MAX_FOLDER_DEPTH, MAX_UNPACKED
from port.formats.scene import is_display_scene
from port.formats.virtual_paths import VirtualPath

Complain = Callable[[InputError], None]


class Found(NamedTuple):
    """A file or folder that a walk has come to."""

    file: VirtualPath
    names: tuple[str, ...]
    """The names that lead to it from where the walk began."""


def is_frozen_frame(file: VirtualPath) -> bool:
    """Whether a file is a save state or a display scene. A folder of saves has other JSON too."""
    if file.kind == "json":
        return file.disk_path is not None and is_display_scene(file.disk_path)
    return file.kind == "save state"


def is_viewable(file: VirtualPath) -> bool:
    try:
        return not file.is_folder and (file.kind in media.KINDS or is_frozen_frame(file))
    except InputError:
        return False


def is_container(file: VirtualPath) -> bool:
    """Whether it is a folder, an archive or a disk. If that cannot be told, whoever opens it will say why."""
    try:
        return file.holds_files
    except InputError:
        return False


def inside(file: VirtualPath, complain: Complain, depth: int = 0) -> list[VirtualPath] | None:
    """What a folder, archive or disk holds, or None for any other file. Links to folders are empty."""
    if not is_container(file):
        return None
    if depth >= MAX_FOLDER_DEPTH or (file.is_folder and file.disk_path and file.disk_path.is_symlink()):
        return []
    try:
        twin = file.twin()
        for damage in () if twin.is_folder else twin.archive.damage:
            complain(InputError(f"{file}: {damage}"))
        return twin.children()
    except InputError as error:
        complain(InputError(str(error)))  # a copy: its traceback holds what was unpacked
        return []


def unpacked_size(archive: VirtualPath) -> int:
    return sum(member.size for member in archive.archive.members)


class Walk:
    """Goes through folders and archives by name. The archives inside one file share its limit on bytes."""

    def __init__(self, complain: Complain, may_enter: Callable[[VirtualPath], bool] = lambda _: True) -> None:
        self._complain, self._may_enter = complain, may_enter
        self._unpacked = 0

    def through(self, files: Sequence[VirtualPath], above: tuple[str, ...] = ()) -> Iterator[Found | None]:
        """These files and all below them. A None for each folder or archive lets the caller pause."""
        for file in map(VirtualPath.twin, files):
            names = (*above, file.name)
            if not (self._may_enter(file) and is_container(file)):
                yield None if file.is_folder else Found(file, names)
                continue
            self._unpacked = 0 if file.disk_path else self._unpacked
            if self._unpacked > MAX_UNPACKED and not file.is_folder:
                limit = f"{MAX_UNPACKED // MEGABYTE} MB"
                self._complain(InputError(f"{file}: left out, as its archive unpacks to over {limit}"))
                children = []
            elif (children := inside(file, self._complain, len(above)) or []) and not file.is_folder:
                self._unpacked += 0 if file.disk_path else unpacked_size(children[0].parent)
            yield None
            yield from self.through(children, names)


def for_a_while(steps: Iterator[Found | None], most: int, seconds: float) -> list[Found | None]:
    """A walk's next steps: so many, or as many as take so much processor time, and one at least."""
    taken, end = [], time.thread_time() + seconds
    for step in islice(steps, most):
        taken.append(step)
        if time.thread_time() > end:
            break
    return taken
