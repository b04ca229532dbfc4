"""FORM DEEP, the chunky true-colour pictures of TVPaint and XiPaint."""

from functools import partial
from typing import Any

import numpy as np
from construct import Int8ub, Int16ub, Struct

from chipset.arrays import Bytes
from port.errors import DamagedError, UnsupportedError
from port.formats import iff
from port.formats.body import CUT_SHORT
from port.formats.direct_colour import widened
from port.formats.images import StoredImage
from port.formats.layout import parse
from port.formats.metadata import read_tags
from port.formats.picture import Picture, check_size

MAX_PACKED_PIXELS = 2048 * 2048
MAX_PIXEL_BYTES = 8
_SIZE = Struct("w" / Int16ub, "h" / Int16ub)
_DGBL = Struct("size" / _SIZE, "Compression" / Int16ub, "xAspect" / Int8ub, "yAspect" / Int8ub)
_RAW, _RUN_LENGTH, _TVDC = 0, 1, 5
_OTHER_PACKINGS = {2: "Huffman", 3: "dynamic Huffman", 4: "JPEG"}
_RGB, _CMY, _BLACK = (1, 2, 3), (6, 7, 5), 8
_ALPHAS = 4, 17, 11
"""The element types that give opacity: the registered alpha, TVPaint's, and `opacity`."""


def images_in(form: iff.Form) -> list[StoredImage]:
    """An image for each DBOD, read by the DGBL, DPEL, DLOC and TVDC that came last before it."""
    stored, in_force, tags = [], dict[str, memoryview](), read_tags(form)

    def decode(chunks: dict[str, memoryview], width: int, height: int) -> Picture:
        picture = _picture(chunks, width, height)
        picture.tags, picture.warnings = tags, form.warnings + picture.warnings
        return picture

    for chunk in form.chunks:
        if chunk.id in ("DGBL", "DPEL", "DLOC", "TVDC", "DBOD"):
            in_force[chunk.id] = chunk.data
        if chunk.id == "DBOD":
            size = parse(_SIZE, in_force.get("DLOC") or in_force.get("DGBL", b""), "DGBL or DLOC")
            stored.append(StoredImage("", size.w, size.h, partial(decode, dict(in_force), size.w, size.h)))
    if not stored:
        raise DamagedError("it has no DBOD, so no pixels")
    return stored


def _elements(dpel: memoryview | bytes) -> list[tuple[int, int]]:
    """The type and the bits of each part of a pixel, from the most significant."""
    count = int.from_bytes(dpel[:4])
    if not 0 < count <= min(len(dpel) // 4 - 1, 8 * MAX_PIXEL_BYTES):
        raise DamagedError("its DPEL is missing or cut short")
    return [(kind, bits) for kind, bits in np.frombuffer(dpel, ">u2", 2 * count, 4).reshape(-1, 2).tolist()]


def _picture(chunks: dict[str, memoryview], width: int, height: int) -> Picture:
    header: Any = parse(_DGBL, chunks.get("DGBL", b""), "DGBL")
    elements, packing = _elements(chunks.get("DPEL", b"")), header.Compression
    pixel_bytes = (sum(bits for _, bits in elements) + 7) // 8
    if not (width and height and pixel_bytes):
        raise DamagedError("it has no pixels")
    check_size(width, height)
    if packing not in (_RAW, _RUN_LENGTH, _TVDC):
        raise UnsupportedError(f"DEEP with compression {_OTHER_PACKINGS.get(packing, packing)}")
    if pixel_bytes > MAX_PIXEL_BYTES or (packing != _RAW and width * height > MAX_PACKED_PIXELS):
        raise UnsupportedError(
            f"DEEP over the limit of {MAX_PIXEL_BYTES} bytes a pixel, or {MAX_PACKED_PIXELS:,} packed pixels"
        )
    body, size = bytes(chunks["DBOD"]), width * height * pixel_bytes
    if packing == _RUN_LENGTH:
        body = _expanded(body, pixel_bytes, size)
    elif packing == _TVDC:
        body = _summed(body, chunks.get("TVDC", b""), width, size)
    pixels = np.frombuffer(body[:size].ljust(size, b"\0"), np.uint8)
    if packing == _TVDC:
        pixels = pixels.reshape(height, pixel_bytes, width).transpose(0, 2, 1)
    picture = Picture.true_colour(_channels(pixels.reshape(height, width, pixel_bytes), elements))
    picture.aspect = header.xAspect, header.yAspect
    picture.warnings = [CUT_SHORT] if len(body) < size else []
    return picture


def _channels(pixels: Bytes, elements: list[tuple[int, int]]) -> Bytes:
    """Red, green, blue and any alpha, in eight bits each."""
    levels, start = {}, 0
    for kind, bits in elements:
        if bits and kind in (*_RGB, *_CMY, _BLACK, *_ALPHAS):
            byte, shift, kept = start // 8, start % 8, min(bits, 8)
            top = pixels[..., byte] << shift
            if shift + kept > 8:
                top |= pixels[..., byte + 1] >> 8 - shift
            levels[kind] = widened(np.asarray(top >> 8 - kept, np.uint8), kept)
        start += bits
    if all(kind in levels for kind in _RGB):
        channels = [levels[kind] for kind in _RGB]
    elif all(kind in levels for kind in _CMY):
        paper = 255 - np.asarray(levels.get(_BLACK, 0), np.uint16)
        channels = [(~levels[kind] * paper // 255).astype(np.uint8) for kind in _CMY]
    else:
        raise UnsupportedError("DEEP whose pixels are neither RGB nor CMY")
    alphas = [levels[kind] for kind in _ALPHAS if kind in levels and levels[kind].any()]  # all 0 is unused
    return np.dstack(channels + alphas[:1])


def _expanded(body: bytes, pixel_bytes: int, size: int) -> bytes:
    """ByteRun1 that counts whole pixels."""
    result, at = bytearray(), 0
    while len(result) < size and at < len(body):
        code = body[at]
        end = at + 1 + pixel_bytes * (code + 1 if code < 128 else 1)
        result += body[at + 1 : end] * (1 if code < 128 else 257 - code)
        at = end
    return bytes(result)


def _summed(body: bytes, table: memoryview | bytes, width: int, size: int) -> bytes:
    """TVDC: each channel of each row is nibbles that pick steps from a table. A count follows a step of 0."""
    if len(table) < 32:
        raise DamagedError("its TVDC table is missing or cut short")
    steps = np.frombuffer(table, ">u2", 16).tolist()
    packed = np.frombuffer(body, np.uint8)[: size + size // width]
    nibbles = np.stack([packed >> 4, packed & 15], axis=1).tobytes()
    rows, at = bytearray(), 0
    while len(rows) < size and at < len(nibbles):
        row = bytearray()
        while len(row) < width and at < len(nibbles):
            step = steps[nibbles[at]]
            if step:
                row.append(step & 255)
            else:
                at += 1
                row += bytes(1 + sum(nibbles[at : at + 1]))
            at += 1
        rows += np.frombuffer(row, np.uint8)[:width].cumsum(dtype=np.uint8).tobytes()
        at += at & 1
    return bytes(rows)
