"""Takes gzip and PowerPacker off a file."""

import io
import zlib
from collections.abc import Callable

from port.errors import DamagedError, UnsupportedError
from port.files import MEGABYTE
from port.formats.archives.detection import deep_kind_of
from port.formats.archives.member import check_count
from port.formats.kinds import HEAD_BYTES, MAX_BYTES, Kind, kind_of

_MAX_WRAPPINGS = 3
_GZIP_MAGIC = b"\x1f\x8b"
_BEST_RATIO = 1032
"""The most by which deflate can compress."""
_STEP = 1024
"""Packed bytes that are unpacked between checks of the limits. They give a megabyte at most."""
_LARGE = 2 * MEGABYTE
"""More than any floppy disk holds. A disk may be known only by its exact size."""


def _uncounted(size: int) -> None:
    """The default byte counter, for a file that shares a limit with no other."""


def gunzip(data: bytes, limit: int, count: Callable[[int], None] = _uncounted) -> bytes:
    """Join all the members of a gzip file, as RFC 1952 has it. Padding after the last is ignored."""
    result = io.BytesIO()
    at = members = 0
    while not members or data.startswith(_GZIP_MAGIC, at):
        members += 1
        check_count(members)
        unpacker = zlib.decompressobj(wbits=31)
        while not unpacker.eof:
            if not (packed := data[at : at + _STEP]):
                raise DamagedError("its gzip data is cut short")
            try:
                count(result.write(unpacker.decompress(packed)))
            except zlib.error as error:
                raise DamagedError("its gzip data is broken") from error
            if result.tell() > limit:
                raise UnsupportedError(f"it unpacks to over the limit of {limit // 1024:,} KB")
            at += len(packed) - len(unpacker.unused_data)
    return result.getvalue()


def peek_large_gzip(data: bytes) -> tuple[Kind, int] | None:
    """The kind and the stated size of what a large gzip file holds, without unpacking all of it.

    None for any other file, and where a look at its start does not tell.
    """
    size = int.from_bytes(data[-4:], "little")
    if not (data.startswith(_GZIP_MAGIC) and _LARGE < size <= min(MAX_BYTES, _BEST_RATIO * len(data))):
        return None

    def read_start(count: int) -> bytes:
        return zlib.decompressobj(wbits=31).decompress(data[: count + 4 * _STEP], count)

    try:
        head = read_start(HEAD_BYTES)
        kind = deep_kind_of(head, size, read_start)
    except zlib.error:
        return None
    return (kind, size) if len(head) >= min(HEAD_BYTES, size) and kind != "packed" else None


def unwrap(data: bytes, count: Callable[[int], None] = _uncounted) -> tuple[bytes, list[str]]:
    """What is inside any gzip or PowerPacker wrapping, and the names of those.

    `count` is told of bytes as they are unpacked, and may stop the work by raising an error.
    """
    wrappings: list[str] = []
    while kind_of(data[:HEAD_BYTES], len(data)) == "packed":
        if len(wrappings) == _MAX_WRAPPINGS:
            raise UnsupportedError(f"it is packed over {_MAX_WRAPPINGS} times")
        if data.startswith(b"PP20"):
            from port.formats import powerpacker

            data, name = powerpacker.unpack(data, count), "PowerPacker"
        else:
            data, name = gunzip(data, MAX_BYTES, count), "gzip"
        wrappings.append(name)
    return data, wrappings
