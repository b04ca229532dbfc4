"""LHA archives, through pylhasa. It has no wheels past Python 3.13, where lhafile stands in and lacks lh1."""

import io
from collections.abc import Iterator
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

import numpy as np

from port.errors import DamagedError, UnsupportedError
from port.formats.archives.member import Archive, Member, check_count, split_name

_METHODS = {"-lh0-", "-lh1-", "-lh4-", "-lh5-", "-lh6-", "-lh7-", "-lhx-", "-lz4-", "-lz5-", "-lzs-"}
_LHAFILE_METHODS = {"-lh0-", "-lh5-", "-lh6-", "-lh7-"}
_CRC_PERIOD = 32767
"""The polynomial's order: bytes this far apart count alike, so a file can be folded before the slow loop."""


@cache
def _crc_table() -> list[int]:
    table = list(range(256))
    for _ in range(8):
        table = [value >> 1 ^ 0xA001 * (value & 1) for value in table]
    return table


def crc16(data: bytes) -> int:
    if len(data) > _CRC_PERIOD:
        rows = np.frombuffer(bytes(-len(data) % _CRC_PERIOD) + data, np.uint8).reshape(-1, _CRC_PERIOD)
        data = np.bitwise_xor.reduce(rows).tobytes()
    crc, table = 0, _crc_table()
    for byte in data:
        crc = crc >> 8 ^ table[(crc ^ byte) & 0xFF]
    return crc


def _name(stored: str) -> tuple[str, ...]:
    """A zero starts the Amiga's file comment."""
    return split_name(stored.split("\0")[0].replace("\xff", "/"))


def _pylhasa_members(data: bytes, archive: Archive) -> Iterator[Member]:
    import pylhasa

    def read(entry: Any) -> bytes:
        if entry.method not in _METHODS:
            raise UnsupportedError(f"LHA method {entry.method}")
        try:
            content: bytes = entry.read()
        except (pylhasa.PylhasaError, OSError, ValueError, RuntimeError) as error:
            raise DamagedError(f"it cannot be unpacked ({error})") from error
        if len(content) != entry.size or crc16(content) != entry.crc:
            raise DamagedError("it is cut short" if len(content) < entry.size else "it fails its CRC check")
        return content

    try:
        entries = list(pylhasa.open_bytes(data))
    except (pylhasa.PylhasaError, OSError, ValueError, RuntimeError) as error:
        raise DamagedError(f"the LHA archive is broken ({error})") from error
    used = sum(len(entry.raw_header_bytes or b"") + entry.compressed_size for entry in entries)
    if used > len(data) or b"-lh" in data[used:]:
        archive.warnings.append("the archive is cut short or broken, and may lack members")
    for entry in entries:
        if entry.is_symlink:
            archive.warnings.append("a symbolic link is left out")
        else:
            name = _name(entry.raw_path_bytes.decode("latin-1"))
            yield Member(name, entry.size, None if entry.is_dir else partial(read, entry))


def _lhafile_members(data: bytes) -> Iterator[Member]:
    import lhafile

    def read(info: Any) -> bytes:
        try:
            return bytes(file.read(info.filename))
        except Exception as error:  # lhafile lets many kinds through
            raise DamagedError(f"it cannot be unpacked ({error})") from error

    method = data[2:7].decode("latin-1")
    if method not in {*_LHAFILE_METHODS, "-lhd-"}:
        raise UnsupportedError(
            f"LHA method {method} needs the pylhasa package, which has wheels up to Python 3.13"
        )
    try:
        file = lhafile.LhaFile(io.BytesIO(data))
    except Exception as error:
        raise DamagedError(f"the LHA archive is broken ({error})") from error
    for info in file.infolist():
        yield Member(_name(info.filename), info.file_size, None if info.is_dir() else partial(read, info))


def read_lha(data: bytes) -> Archive:
    check_count(data.count(b"-lh") + data.count(b"-lz"))
    archive = Archive("LHA archive")
    archive.members += _pylhasa_members(data, archive) if find_spec("pylhasa") else _lhafile_members(data)
    if not archive.members:
        raise DamagedError("the LHA archive's first header is broken")
    return archive
