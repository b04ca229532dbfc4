"""Opens an archive or a disk of any kind, within limits on what it may unpack to."""

import mmap
import os
from dataclasses import dataclass
from pathlib import Path

from port.errors import InputError, UnsupportedError
from port.files import MEGABYTE
from port.formats import kinds
from port.formats.archives.member import Archive, ArchiveMember

MAX_NESTING = 4
MAX_UNPACKED = 256 * MEGABYTE
MAX_ENTRIES = 50_000
"""The limits on bytes and on entries count everything inside one archive, with the archives in it."""
MAX_FOLDER_DEPTH = 64
DISK_IMAGES = "adf", "hard disk"


class OverBudgetError(UnsupportedError):
    """An archive unpacks to too much. This refuses all of the outermost archive, not one member."""


@dataclass
class Budget:
    """What one archive on this machine, with the archives inside it, may still unpack."""

    bytes: int = MAX_UNPACKED
    entries: int = MAX_ENTRIES

    def spend(self, size: int, entries: int = 0) -> None:
        if size > self.bytes or entries > self.entries:
            limits = f"{MAX_UNPACKED // MEGABYTE} MB or {MAX_ENTRIES:,} files and folders"
            raise OverBudgetError(f"the archive unpacks to over the limit of {limits}")
        self.bytes -= size
        self.entries -= entries


def map_large_image(path: Path) -> memoryview | None:
    """A disk image that is too large to be read whole, mapped into memory. None for any other file."""
    with path.open("rb") as stream:
        is_large = os.fstat(stream.fileno()).st_size > kinds.MAX_BYTES
        if is_large and kinds.kind_of(stream.read(kinds.HEAD_BYTES), 0) != "packed":
            return memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
    return None


def read_archive(kind: kinds.Kind, data: bytes | memoryview) -> Archive:
    """List an archive or a disk of a known kind. Raises InputError for any other file."""
    from port.formats.archives import adf, dms, lha, rdb, zip

    if kind in DISK_IMAGES:
        return adf.read_adf(data) if kind == "adf" else rdb.read_hard_disk(data)
    if reader := {"lha": lha.read_lha, "zip": zip.read_zip, "dms": dms.read_dms}.get(kind):
        return reader(bytes(data))
    if kind in ("foreign", "unknown"):
        raise kinds.refusal(bytes(data))
    raise InputError("not an archive or a disk")


def check_members(members: list[ArchiveMember]) -> None:
    """Raise UnsupportedError if a member is too large, or lies too deep."""
    if any(member.size > kinds.MAX_BYTES or len(member.parts) > MAX_FOLDER_DEPTH for member in members):
        limits = f"{kinds.MAX_BYTES // MEGABYTE} MB or {MAX_FOLDER_DEPTH} folders deep"
        raise UnsupportedError(f"a member is over the limit of {limits}")
