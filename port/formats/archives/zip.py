"""ZIP archives."""

import io
import zipfile
import zlib
from functools import partial

from port.errors import DamagedError, UnsupportedError
from port.formats.archives.member import Archive, Member, check_count, split_name

_ENCRYPTED, _UTF8 = 0x1, 0x800
_MADE_ON_DOS = 0
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError)


def _name(info: zipfile.ZipInfo) -> str:
    """zipfile takes an unmarked name for code page 437. Outside DOS it is UTF-8, or an Amiga's Latin-1."""
    if info.flag_bits & _UTF8 or info.create_system == _MADE_ON_DOS:
        return info.filename
    stored = info.filename.encode("cp437", "replace")
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored.decode("latin-1")


def read_zip(data: bytes) -> Archive:
    def read(info: zipfile.ZipInfo) -> bytes:
        if info.flag_bits & _ENCRYPTED:
            raise UnsupportedError("it is encrypted")
        # The other methods cannot be stopped at the stated size.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnsupportedError(
                f"ZIP method {info.compress_type}; only stored and deflated files are read"
            )
        try:
            with file.open(info) as stream:
                return stream.read(info.file_size + 1)
        except _BROKEN as error:
            raise DamagedError(f"it cannot be unpacked ({error})") from error

    check_count(data.count(b"PK\x01\x02"))
    try:
        file = zipfile.ZipFile(io.BytesIO(data))
    except _BROKEN as error:
        raise DamagedError("the ZIP archive is cut short or broken") from error
    members = [
        Member(
            split_name(_name(info)),
            info.file_size,
            None if info.filename.endswith("/") else partial(read, info),
        )
        for info in file.infolist()
    ]
    return Archive("ZIP archive", members)
