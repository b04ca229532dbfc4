"""Palettes that change down the picture: PCHG, SHAM, CTBL, BEAM and the Atari's RAST."""

import struct
from typing import Any, NamedTuple

import numpy as np
from construct import Int16sb, Int16ub, Int32ub, Padding, Struct
from numpy.typing import NDArray

from chipset.arrays import Rgb, Words
from chipset.rgb12 import from_rgb, to_rgb
from port.errors import DamagedError, UnsupportedError
from port.formats.iff import Form
from port.formats.layout import parse

_PCHG = Struct(
    "Compression" / Int16ub, "Flags" / Int16ub, "StartLine" / Int16sb, "LineCount" / Int16ub, Padding(12)
)
_PCHG_PACKING = Struct("CompInfoSize" / Int32ub, "OriginalDataSize" / Int32ub)
_SMALL_CHANGES, _BIG_CHANGES = 1, 2
_MAX_CHANGE_BYTES = 1024 * 1024


class _Changes(NamedTuple):
    """The row, the pen and the colour of each change."""

    rows: NDArray[Any]
    pens: NDArray[Any]
    colours: Rgb
    is_whole: bool = True


def read_line_palettes(form: Form, height: int, palette: Rgb) -> Rgb | None:
    """A copy of `palette` for each row, with that row's changes; None if the file has none."""
    if not any(chunk.id in ("PCHG", "SHAM", "CTBL", "BEAM", "RAST") for chunk in form.chunks):
        return None
    rows = np.repeat(palette[None], height, axis=0)
    if (pchg := form.find("PCHG")) is not None:
        try:
            _apply_changes(rows, changes := _pchg_changes(pchg))
            if not changes.is_whole:
                raise DamagedError("PCHG is cut short")
        except DamagedError as error:
            form.warnings.append(f"some line palettes are missing ({error})")
    elif (sham := form.find("SHAM")) is not None:
        table = _words(sham[2:], 16)
        _apply_table(
            form, rows, table.repeat(2, axis=0) if len(table) <= (height + 1) // 2 < height else table
        )
    elif (whole := form.find("CTBL") or form.find("BEAM")) is not None:
        _apply_table(form, rows, _words(whole, len(whole) // 2 // height or 16))
    elif (rast := form.find("RAST")) is not None:
        _apply_changes(rows, _rast_changes(rast))
    return rows


def write_pchg(rows: Rgb, palette: Rgb) -> bytes:
    """A PCHG chunk of the changes that lead from a palette to that of each row in turn."""
    changed = (rows != np.concatenate([palette[None], rows[:-1]])).any(axis=2)
    pens = np.flatnonzero(changed.any(axis=0)).tolist() or [0]
    small = pens[-1] < 32 and not (rows[changed] % 17).any()
    lines = []
    for colours, changes in zip(rows, map(np.flatnonzero, changed), strict=True):
        if len(changes) and small:
            words = changes % 16 << 12 | from_rgb(colours[changes])
            lines.append(bytes([sum(changes < 16), sum(changes >= 16)]) + words.astype(">u2").tobytes())
        elif len(changes):
            records = np.zeros((len(changes), 6), np.uint8)
            records[:, 1], records[:, 3:] = changes, colours[changes][:, [0, 2, 1]]
            lines.append(len(changes).to_bytes(2) + records.tobytes())
    counts = changed.sum(axis=1)
    kind = _SMALL_CHANGES if small else _BIG_CHANGES
    summary = len(lines), pens[0], pens[-1], counts.max(), counts.sum()
    line_mask = np.packbits(np.pad(counts > 0, (0, -len(rows) % 32)))
    return struct.pack(">8HI", 0, kind, 0, len(rows), *summary) + line_mask.tobytes() + b"".join(lines)


def _words(data: memoryview, per_row: int) -> Words:
    return np.frombuffer(data, ">u2", len(data) // 2 // per_row * per_row).reshape(-1, per_row)


def _apply_table(form: Form, rows: Rgb, words: Words) -> None:
    table = to_rgb(words[: len(rows), : rows.shape[1]])
    rows[: len(table), : table.shape[1]] = table
    if len(table) < len(rows):
        form.warnings.append(f"there are line palettes for only {len(table)} of {len(rows)} rows")


def _apply_changes(rows: Rgb, changes: _Changes) -> None:
    """Set each change's pen from its row down. They must come in order of rows."""
    (numbers,) = np.nonzero((changes.rows < len(rows)) & (changes.pens < rows.shape[1]))
    latest = np.full(rows.shape[:2], -1, np.int32)
    np.maximum.at(latest, (changes.rows[numbers].clip(0), changes.pens[numbers]), numbers.astype(np.int32))
    np.maximum.accumulate(latest, out=latest)
    if len(numbers):
        np.copyto(rows, changes.colours.take(latest, axis=0), where=latest[..., None] >= 0)


def _rast_changes(data: memoryview) -> _Changes:
    records = _words(data, 17)[:1024]
    nibbles = to_rgb(records[:, 1:]) & 15
    if (nibbles & 8).any():  # an STE keeps its fourth, lowest bit on top
        colours = ((nibbles & 7) << 1 | nibbles >> 3) * np.uint8(17)
    else:
        colours = nibbles << 5 | nibbles << 2 | nibbles >> 1
    rows, firsts = np.unique(records[:, 0], return_index=True)  # unused records claim row 0 again
    return _Changes(
        rows.astype(int).repeat(16), np.tile(np.arange(16), len(rows)), colours[firsts].reshape(-1, 3)
    )


def _pchg_changes(chunk: memoryview) -> _Changes:
    header = parse(_PCHG, chunk, "PCHG")
    data = bytes(chunk[_PCHG.sizeof() :])
    if header.Compression > 1:
        raise UnsupportedError(f"PCHG compression {header.Compression}")
    if header.Compression:
        data = _huffman(data)
    if len(data) > _MAX_CHANGE_BYTES:
        raise UnsupportedError("its PCHG is over the limit of 1 MB")
    at = (header.LineCount + 31) // 32 * 4
    changed = np.unpackbits(np.frombuffer(data[:at], np.uint8))[: header.LineCount]
    small = header.Flags & _SMALL_CHANGES
    lines, records, counts = np.flatnonzero(changed), [], []
    for _ in lines:  # small changes are counted for pens 0-15, and then for pens 16-31
        pair, at = data[at : at + 2], at + 2
        size = 2 * sum(pair) if small else 6 * int.from_bytes(pair)
        if at + size > len(data):
            break
        records.append(data[at : at + size])
        counts.append(tuple(pair) if small else (size // 6, 0))
        at += size
    each = np.array(counts, int).reshape(-1, 2)
    rows = (header.StartLine + lines[: len(each)]).repeat(each.sum(axis=1))
    words = np.frombuffer(b"".join(records), ">u2")
    if small:
        pens = (words >> 12) + np.tile([0, 16], len(each)).repeat(each.ravel())
        colours = to_rgb(words & 0xFFF)
    else:  # after the pen come alpha, red, blue and green, in that order
        pens, colours = words[::3].astype(int), words.view(np.uint8).reshape(-1, 6)[:, [3, 5, 4]]
    return _Changes(rows, pens, colours, is_whole=len(each) == len(lines))


def _huffman(data: bytes) -> bytes:
    """Unpack PCHG data. Its tree is words, root last: a 1 follows the word there, a 0 the one before."""
    sizes = parse(_PCHG_PACKING, data, "PCHG")
    if max(sizes.OriginalDataSize, len(data)) > _MAX_CHANGE_BYTES:
        raise UnsupportedError("its PCHG is over the limit of 1 MB")
    end = 8 + sizes.CompInfoSize
    if not 10 <= end <= len(data):
        raise DamagedError("PCHG's Huffman tree is cut short")
    tree = np.frombuffer(data, ">i2", sizes.CompInfoSize // 2, 8).tolist()
    node = root = len(tree) - 1
    result = bytearray()
    for bit in np.unpackbits(np.frombuffer(data[end:], np.uint8)).tobytes():
        node -= not bit
        if node < 0:
            raise DamagedError("PCHG's Huffman tree is broken")
        word = tree[node]
        if word >= 0 if bit else word > 0 and word & 0x100:
            result.append(word & 0xFF)
            node = root
        elif bit:
            node += word // 2
    return bytes(result[: sizes.OriginalDataSize])
