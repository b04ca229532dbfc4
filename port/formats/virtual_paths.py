"""Files and folders, wherever they lie: on this machine, in an archive, or on a disk inside that."""

import os
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path

from port.errors import InputError, UnsupportedError, error_context
from port.files import MEGABYTE, read_file
from port.formats import kinds
from port.formats.archives.detection import deep_kind_of
from port.formats.archives.member import Archive, ArchiveMember
from port.formats.archives.opening import (
    DISK_IMAGES,
    MAX_ENTRIES,
    MAX_FOLDER_DEPTH,
    MAX_NESTING,
    MAX_UNPACKED,
    Budget,
    OverBudgetError,
    check_members,
    map_large_image,
    read_archive,
)
from port.formats.wrappings import peek_large_gzip, unwrap

_KEPT_UNPACKED = MEGABYTE // 4
"""A file up to this size that was unpacked to find its kind is cached until it is read."""


def folded(name: str) -> str:
    """A name in the form for comparing, since Amiga names match without regard to case."""
    return unicodedata.normalize("NFC", name).lower()


def _parent_folders(members: list[ArchiveMember]) -> set[tuple[str, ...]]:
    """The folded paths of all the folders that members lie in."""
    folders: set[tuple[str, ...]] = set()
    for member in members:
        path = tuple(map(folded, member.parts[:-1]))
        while path and path not in folders and len(folders) <= MAX_ENTRIES:
            folders.add(path)
            path = path[:-1]
    return folders


def _repaired(members: list[ArchiveMember], folders: set[tuple[str, ...]]) -> Iterator[ArchiveMember]:
    """An empty member that others lie in becomes a folder, and a file with no name is given one."""
    for member in members:
        if not member.size and tuple(map(folded, member.parts)) in folders:
            yield member._replace(read=None)
        elif member.parts:
            yield member
        elif member.size and member.read:
            yield member._replace(parts=("unnamed",))


def _first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as stream:
        return stream.read(count)


class VirtualPath:
    """A file or folder on this machine, or inside an archive or disk."""

    def __init__(self, name: str, parent: "VirtualPath | None", disk_path: Path | None = None) -> None:
        self.name, self._parent, self.disk_path = name, parent, disk_path
        self.is_folder = disk_path is not None and os.path.isdir(disk_path)  # noqa: PTH112 - this one never raises
        self._read: Callable[[], bytes] | None = None
        self.warnings: Sequence[str] = ()
        """Its archive's doubts about its contents. They are known once it has been read."""
        self._stored_date: float | None = None
        self._stored_size = 0
        self._children: list[VirtualPath] = []
        self._members: list[VirtualPath] = []
        """An archive's files and folders, in its own order."""
        self._route: tuple[int, ...] = ()
        """Its number among the members of each archive that it lies in, outermost first."""
        self._unwrapped: tuple[bytes, list[str]] | None = None
        self._charged = 0
        """Bytes from its wrappings that the budget has been charged for."""
        self._budget: Budget | None = None

    def __str__(self) -> str:
        return str(self.disk_path) if self.disk_path else f"{self._parent}/{self.name}"

    def __reduce__(self) -> tuple[Callable[..., "VirtualPath"], tuple[Path, tuple[int, ...]]]:
        """Another process is told only where a file is, and opens its archives for itself."""
        return _reopened, (self.outer_file, self._route)

    @property
    def parent(self) -> "VirtualPath":
        if self._parent is None:
            assert self.disk_path is not None
            self._parent = VirtualPath(self.disk_path.parent.name, None, self.disk_path.parent)
        return self._parent

    @property
    def outer_file(self) -> Path:
        """The file or folder on this machine that it is, or is inside."""
        return self.disk_path or self.parent.outer_file

    @property
    def modified(self) -> float | None:
        """When it was last changed, as the file system or its archive has it."""
        with error_context(self):
            return self.disk_path.stat().st_mtime if self.disk_path else self._stored_date

    @property
    def size(self) -> int:
        """A file's length in bytes, with any gzip or PowerPacker wrapping still on."""
        with error_context(self):
            return self.disk_path.stat().st_size if self.disk_path else self._stored_size

    def twin(self) -> "VirtualPath":
        """The same file, with limits of its own. What is unpacked through the twin is freed with it."""
        twin = VirtualPath(self.name, self._parent, self.disk_path)
        twin._read, twin._route, twin.warnings = self._read, self._route, self.warnings
        twin._stored_date, twin._stored_size = self._stored_date, self._stored_size
        return self if self.is_folder and not self.disk_path else twin

    def read(self) -> bytes:
        if self.disk_path:
            return read_file(self.disk_path, kinds.MAX_BYTES)
        with error_context(self):
            if self._read is None:
                raise InputError("is a folder, not a file")
            return self._read()

    def unwrapped(self) -> tuple[bytes, list[str]]:
        """The contents without any gzip or PowerPacker wrapping, and the names of those."""
        if self._unwrapped:
            result, self._unwrapped = self._unwrapped, None
            return result
        return self._unwrap(self.read())

    def _unwrap(self, data: bytes) -> tuple[bytes, list[str]]:
        total = 0

        def count(size: int) -> None:
            nonlocal total
            total += size
            self._charge(total)

        with error_context(self):
            return unwrap(data, count)

    def _charge(self, unpacked: int) -> None:
        """Charge the budget for this many unwrapped bytes, less what an earlier reading has paid."""
        if self._budget and unpacked > self._charged:
            self._budget.spend(unpacked - self._charged)
            self._charged = unpacked

    @cached_property
    def _head_and_size(self) -> tuple[bytes, int]:
        """The first bytes and the size of an ordinary file on this machine. Any other has none."""
        if not (self.disk_path and os.path.isfile(self.disk_path)):  # noqa: PTH113
            return b"", 0
        with error_context(self), self.disk_path.open("rb", buffering=0) as stream:
            return stream.read(kinds.HEAD_BYTES), os.fstat(stream.fileno()).st_size

    @property
    def is_slow_to_tell(self) -> bool:
        """Whether it is a PowerPacker file on this machine, whose kind shows only when all is unpacked."""
        return self._head_and_size[0].startswith(b"PP20")

    @cached_property
    def kind(self) -> kinds.Kind:
        """The kind of a file's contents, after any gzip or PowerPacker packing is undone."""
        head, size = self._head_and_size
        if self.disk_path and head:
            with error_context(self):
                kind = deep_kind_of(head, size, partial(_first_bytes, self.disk_path))
            if kind != "packed":
                return kind
        data = self.read()
        if peeked := peek_large_gzip(data):
            kind, size = peeked
            with error_context(self):
                self._charge(size)
            return kind
        data, wrappings = self._unwrap(data)
        if wrappings and len(data) <= _KEPT_UNPACKED:
            self._unwrapped = data, wrappings
        return deep_kind_of(data[: kinds.HEAD_BYTES], len(data), lambda count: data[:count])

    @property
    def holds_files(self) -> bool:
        """Whether it is a folder, an archive or a disk."""
        return self.is_folder or self.kind in kinds.ARCHIVES

    @cached_property
    def archive(self) -> Archive:
        """The members of this archive or disk. Raises InputError if it is neither, or over the limits."""
        mapped = None
        if self.disk_path and self.kind in DISK_IMAGES:
            with error_context(self):
                mapped = map_large_image(self.disk_path)
        data = mapped or self.unwrapped()[0]
        with error_context(self):
            if len(self._route) >= MAX_NESTING:
                raise UnsupportedError(f"archives are nested over the limit of {MAX_NESTING} deep")
            archive = read_archive(self.kind, data)
            check_members(archive.members)
            folders = _parent_folders(archive.members)
            archive.members = list(_repaired(archive.members, folders))
            names = len(folders) + sum(
                member.read is not None or tuple(map(folded, member.parts)) not in folders
                for member in archive.members
            )
            self._budget = self._budget or Budget(MAX_UNPACKED + len(mapped or b""))
            self._budget.spend(sum(member.size for member in archive.members), names)
        return archive

    def _mount(self) -> None:
        """Make the tree of children from the archive's members."""
        folders: dict[tuple[str, ...], VirtualPath] = {(): self}

        def add(parts: tuple[str, ...], read: Callable[[], bytes] | None) -> VirtualPath:
            key = tuple(map(folded, parts))
            if read is None and key in folders:
                return folders[key]
            entry = VirtualPath(parts[-1], add(parts[:-1], None))
            entry.is_folder, entry._read = read is None, read
            entry._budget = self._budget
            entry.parent._children.append(entry)
            return entry if read else folders.setdefault(key, entry)

        for number, member in enumerate(self.archive.members):
            entry = add(member.parts, member.read)
            entry.warnings, entry._stored_date = member.warnings, member.modified
            entry._route, entry._stored_size = (*self._route, number), member.size
            self._members.append(entry)

    def children(self) -> list["VirtualPath"]:
        """What a folder, archive or disk holds, by name."""
        if not self._children and not self.is_folder:
            self._mount()
        elif not self._children and self.disk_path:
            with error_context(self):
                self._children = [VirtualPath(path.name, self, path) for path in self.disk_path.iterdir()]
        return sorted(self._children, key=lambda entry: (folded(entry.name), entry.name))

    def find(self, relative: str) -> "VirtualPath | None":
        """What lies at a relative path with slashes, matched without regard to case, or None."""
        entry: VirtualPath | None = self
        for part in filter(None, relative.split("/")):
            matches = (
                [each for each in entry.children() if folded(each.name) == folded(part)]
                if entry and entry.holds_files
                else []
            )
            entry = min(matches, key=lambda each: each.name != part, default=None)
        return entry

    def files(
        self,
        complain: Callable[[InputError], None],
        keep: Callable[["VirtualPath"], bool] = lambda _: False,
        depth: int = 0,
        unopened: Callable[["VirtualPath"], bool] = lambda _: False,
    ) -> Iterator["VirtualPath"]:
        """Every file below, through archives too. What cannot be opened is complained of and passed over.

        A file that `keep` accepts is given even then, for the caller to find what is wrong with it.
        One that `unopened` accepts is given without a look at whether it is an archive.
        """
        if unopened(self) or not self.holds_files:
            yield self
            return
        try:
            if not self.is_folder:
                for damage in self.archive.damage:
                    complain(InputError(f"{self}: {damage}"))
            for child in self.children():
                is_link_to_folder = child.is_folder and child.disk_path and child.disk_path.is_symlink()
                try:
                    if depth < MAX_FOLDER_DEPTH and not is_link_to_folder:
                        yield from child.files(complain, keep, depth + 1, unopened)
                except InputError as error:
                    if isinstance(error, OverBudgetError) and self._budget:
                        raise
                    if keep(child) and not child.is_folder:
                        yield child
                    else:
                        complain(InputError(str(error)))  # a copy: its traceback holds what was unpacked
        finally:
            # A folder of archives is not all held in memory.
            if not self.is_folder and self.disk_path and depth:
                self._children, self._members, self._budget = [], [], None
                self.__dict__.pop("archive", None)

    def below(self, top: "VirtualPath") -> tuple[str, ...]:
        """The names that lead here from `top`, which is a folder or archive above."""
        return () if self is top else (*self.parent.below(top), self.name)


@lru_cache(MAX_NESTING + 1)
def _reopened(path: Path, route: tuple[int, ...]) -> VirtualPath:
    if not route:
        return VirtualPath(path.name, None, path)
    archive = _reopened(path, route[:-1])
    if not archive._members:
        archive._mount()
    return archive._members[route[-1]]


def locate(path: Path) -> VirtualPath:
    """Follow a path that may go on into archives, as in Game.lha/Data/Hex.Iff."""
    if path.name and os.path.exists(path):  # noqa: PTH110
        return VirtualPath(path.name, None, path)
    outer = next((each for each in (path, *path.parents) if os.path.exists(each)), Path())  # noqa: PTH110
    start = VirtualPath(outer.name or outer.absolute().name, None, outer)
    entry = start.find("/".join(path.parts[len(outer.parts) :]))
    if entry is None:
        raise InputError(f"{path}: No such file or directory")
    return entry
