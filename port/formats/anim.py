"""ANIM with method 5 deltas, as Deluxe Paint writes for animations and animated brushes."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from construct import Int8ub, Int32ub, Padding, Struct

from port.errors import DamagedError, UnsupportedError
from port.formats import iff, ilbm, planar
from port.formats.bitmap_header import BMHD
from port.formats.body import read_pixels
from port.formats.layout import parse
from port.formats.picture import Picture

MOST_FRAMES = 10_000
MOST_PIXELS = 1_000_000_000
"""Of all frames together. They are decoded one at a time."""
_ANHD = Struct(
    "operation" / Int8ub,
    Padding(13),
    "reltime" / Int32ub,
    "interleave" / Int8ub,
    Padding(1),
    "bits" / Int32ub,
)
_WHOLE, _BYTE_VERTICAL = 0, 5
_XOR = 2 | 4
"""Deluxe Paint's brushes set the first; some other writers' the second."""
_USUAL_SECONDS = 1 / 15


class Frame(NamedTuple):
    picture: Picture
    seconds: float


class Animation:
    def __init__(self, form: iff.Form) -> None:
        self._forms = [chunk for chunk in form.every("FORM") if bytes(chunk[:4]) == b"ILBM"]
        if not self._forms:
            raise DamagedError("the animation has no frames")
        self.first_form = iff.form_of(self._forms[0])
        self.first = ilbm.picture_of(self.first_form)
        self.warnings = self.first.warnings
        self.warnings += form.warnings
        if not self.first.height:
            raise DamagedError("the animation's first frame has no pixels")
        if len(self) > MOST_FRAMES or len(self) * self.first.pens.size > MOST_PIXELS:
            raise UnsupportedError(
                f"{len(self)} frames is over the limit of {MOST_FRAMES:,}, or {MOST_PIXELS:,} pixels"
            )
        self._header = parse(BMHD, self.first_form.find("BMHD") or b"", "BMHD")
        dpan = self.first_form.find("DPAN")
        self._usual_seconds = (
            1 / dpan[4] if dpan is not None and len(dpan) > 4 and dpan[4] else _USUAL_SECONDS
        )

    def __len__(self) -> int:
        return len(self._forms)

    def frames(self) -> Iterator[Frame]:
        """Every frame stored. A damaged one ends them with a warning; an unknown method raises."""
        picture = self.first
        depth, height = picture.planes, picture.height
        # Each plane is kept column by column, as the deltas run.
        history = deque([self._columns(picture)] * 2, maxlen=2)
        delay = None
        for number, content in enumerate(self._forms[1:], 2):
            form = iff.form_of(content)
            try:
                header = parse(_ANHD, form.find("ANHD") or b"", "ANHD")
                columns = self._decode(form, header, history)
            except DamagedError as error:
                warning = f"it ends at frame {number - 1} of {len(self)} ({error})"
                self.warnings += [warning] * (warning not in self.warnings)
                break
            history.append(columns)
            # A frame's time is the wait before it. Deluxe Paint leaves it at 0 or 1, with a rate in DPAN.
            has_rate = header.reltime == 0 or (
                header.reltime == 1 and self.first_form.find("DPAN") is not None
            )
            delay = self._usual_seconds if has_rate else min(header.reltime / 60, 60)
            yield Frame(picture, delay)
            planes = np.frombuffer(columns, np.uint8).reshape(depth, -1, height).transpose(2, 0, 1)
            picture = replace(picture, pens=planar.to_pens(np.ascontiguousarray(planes), picture.width))
            if cmap := form.find("CMAP"):
                picture.palette = ilbm.read_palette(cmap, depth, self._header.flags)
        yield Frame(picture, delay or self._usual_seconds)

    def loop(self) -> Iterator[Frame]:
        """The frames of one pass, without the last two where those only repeat the first two."""
        opening: list[Frame] = []
        held: deque[Frame] = deque()
        count = 0
        for count, frame in enumerate(self.frames(), 1):
            opening += [frame] * (count <= 2)
            held.append(frame)
            if len(held) > 2:
                yield held.popleft()
        repeats = (
            np.array_equal(a.picture.pens, b.picture.pens)
            and np.array_equal(a.picture.palette, b.picture.palette)
            for a, b in zip(opening, held, strict=True)
        )
        if count < 4 or not all(repeats):
            yield from held

    def _columns(self, picture: Picture) -> bytes:
        if picture.pens.ndim == 3:
            raise UnsupportedError(f"an animation of {picture.planes} planes")
        return planar.to_planes(picture.pens, picture.planes).transpose(1, 2, 0).tobytes()

    def _decode(self, form: iff.Form, header: Any, history: deque[bytes]) -> bytes:
        if header.operation == _WHOLE:
            return self._columns(replace(self.first, pens=read_pixels(form, self._header)[0]))
        if header.operation != _BYTE_VERTICAL:
            method = "J" if header.operation == ord("J") else header.operation
            raise UnsupportedError(f"ANIM method {method}; only method 5 is read")
        delta, base = form.find("DLTA"), history[-1 if header.interleave == 1 else 0]
        if delta is None:
            return base
        xor = header.bits & _XOR
        columns = bytearray(len(base)) if xor else bytearray(base)
        _apply_delta(columns, bytes(delta), self.first.planes, self.first.height)
        return (
            (np.frombuffer(base, np.uint8) ^ np.frombuffer(columns, np.uint8)).tobytes()
            if xor
            else bytes(columns)
        )


def _apply_delta(columns: bytearray, delta: bytes, depth: int, height: int) -> None:
    """Each plane's offset leads to a list for each column: a count, then skips, runs and literals."""
    plane_size = len(columns) // depth
    try:
        for plane in range(depth):
            if not (at := int.from_bytes(delta[4 * plane : 4 * plane + 4])):
                continue
            for row in range(plane * plane_size, (plane + 1) * plane_size, height):
                end = row + height
                at += 1
                for _ in range(delta[at - 1]):
                    operation = delta[at]
                    if operation >= 0x80:
                        values = delta[at + 1 : at + operation - 0x7F]
                        at += operation - 0x7F
                    elif operation:
                        row += operation
                        at += 1
                        continue
                    else:
                        values = bytes([delta[at + 2]]) * delta[at + 1]
                        at += 3
                    if row < end:
                        values = values[: end - row]
                        columns[row : row + len(values)] = values
                    row += len(values)
    except IndexError as error:
        raise DamagedError("its DLTA is cut short") from error
