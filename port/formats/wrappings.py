"""Takes gzip and PowerPacker off a file."""

import zlib

from port.errors import DamagedError, UnsupportedError
from port.formats.kinds import HEAD_BYTES, MOST_BYTES, kind_of

_MOST_WRAPPINGS = 3


def gunzip(data: bytes, limit: int) -> bytes:
    unpacker = zlib.decompressobj(wbits=31)
    try:
        result = unpacker.decompress(data, limit + 1)
    except zlib.error as error:
        raise DamagedError("its gzip data is broken") from error
    if len(result) > limit:
        raise UnsupportedError(f"it unpacks to over the limit of {limit // 1024:,} KB")
    if not unpacker.eof:
        raise DamagedError("its gzip data is cut short")
    return result


def unwrap(data: bytes) -> tuple[bytes, list[str]]:
    """What is inside any gzip or PowerPacker wrapping, and the names of those."""
    wrappings: list[str] = []
    while kind_of(data[:HEAD_BYTES], len(data)) == "packed":
        if len(wrappings) == _MOST_WRAPPINGS:
            raise UnsupportedError(f"it is packed over {_MOST_WRAPPINGS} times")
        if data.startswith(b"PP20"):
            from port.formats import powerpacker

            data, name = powerpacker.unpack(data), "PowerPacker"
        else:
            data, name = gunzip(data, MOST_BYTES), "gzip"
        wrappings.append(name)
    return data, wrappings
