"""Colour cycling: Deluxe Paint's CRNG and DRNG chunks, and Graphicraft's CCRT."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from construct import Array, ConstructError, Int8ub, Int16sb, Int16ub, Int32ub, Padding, Struct, this

from chipset.arrays import Rgb
from port.formats.iff import Form

MOST_CYCLES = 64
_SIXTY_A_SECOND = 16384
_STOPPED = 36
"""Deluxe Paint writes this rate for a range that does not cycle."""
_ACTIVE, _REVERSE = 1, 2
_LAYOUTS = {
    "CRNG": Struct(Padding(2), "rate" / Int16sb, "flags" / Int16ub, "low" / Int8ub, "high" / Int8ub),
    "CCRT": Struct(
        "direction" / Int16sb, "low" / Int8ub, "high" / Int8ub, "seconds" / Int32ub, "micros" / Int32ub
    ),
    "DRNG": Struct(
        "low" / Int8ub,
        "high" / Int8ub,
        "rate" / Int16sb,
        "flags" / Int16ub,
        "ntrue" / Int8ub,
        "nregs" / Int8ub,
        "colours" / Array(this.ntrue, Array(4, Int8ub)),
        "registers" / Array(this.nregs, Array(2, Int8ub)),
    ),
}
Cell: TypeAlias = int | tuple[int, ...] | None
"""A pen, a colour of its own, or a gap that blends its neighbours."""


@dataclass(frozen=True)
class Cycle:
    cells: tuple[Cell, ...]
    steps_a_second: float
    reverse: bool = False
    """Forwards, colours move to higher cells."""
    active: bool = True

    @property
    def pens(self) -> list[int]:
        return [cell for cell in self.cells if isinstance(cell, int)]


def _cycles(form: Form) -> Iterator[Cycle]:
    for chunk in [chunk for chunk in form.chunks if chunk.id in _LAYOUTS][:MOST_CYCLES]:
        if chunk.id == "CRNG" and int.from_bytes(chunk.data[2:4]) <= _STOPPED:
            continue
        try:
            fields = _LAYOUTS[chunk.id].parse(chunk.data)
        except ConstructError:
            form.warnings.append(f"a {chunk.id} chunk is cut short, and ignored")
            continue
        span = range(fields.low, fields.high + 1)
        if chunk.id == "CCRT":
            if delay := fields.seconds + fields.micros / 1e6:
                yield Cycle(tuple(span), min(1 / delay, 120), fields.direction < 0, fields.direction != 0)
        elif fields.rate > _STOPPED:
            cells: dict[int, Cell] = {cell: cell for cell in span}
            if chunk.id == "DRNG":
                cells = {cell: tuple(colour) for cell, *colour in fields.colours} | dict(
                    map(tuple, fields.registers)
                )
            rate = 60 * fields.rate / _SIXTY_A_SECOND
            yield Cycle(
                tuple(map(cells.get, span)), rate, bool(fields.flags & _REVERSE), bool(fields.flags & _ACTIVE)
            )


def read_cycles(form: Form) -> list[Cycle]:
    """The ranges that could cycle, switched on or not."""
    return [cycle for cycle in _cycles(form) if len(cycle.cells) > 1 and cycle.pens]


def write_cycles(cycles: Sequence[Cycle]) -> Iterator[tuple[str, bytes]]:
    for cycle in cycles:
        rate = min(max(round(cycle.steps_a_second * _SIXTY_A_SECOND / 60), _STOPPED + 1), 0x7FFF)
        fields: dict[str, object] = {"rate": rate, "flags": _ACTIVE * cycle.active | _REVERSE * cycle.reverse}
        low, high = cycle.pens[0], cycle.pens[-1]
        if cycle.cells == tuple(range(low, high + 1)):
            yield "CRNG", _LAYOUTS["CRNG"].build(fields | {"low": low, "high": high})
            continue
        colours = [(at, *cell) for at, cell in enumerate(cycle.cells) if isinstance(cell, tuple)][:255]
        registers = [(at, cell) for at, cell in enumerate(cycle.cells) if isinstance(cell, int)][:255]
        fields |= {"low": 0, "high": len(cycle.cells) - 1, "ntrue": len(colours), "nregs": len(registers)}
        yield "DRNG", _LAYOUTS["DRNG"].build(fields | {"colours": colours, "registers": registers})


def running(cycles: Sequence[Cycle], pens: int) -> list[Cycle]:
    """Those that are switched on and move a pen that the picture has."""
    return [cycle for cycle in cycles if cycle.active and min(cycle.pens) < pens]


def cycled(palette: Rgb, cycles: Sequence[Cycle], seconds: float) -> Rgb:
    """The palette as it stands after so long."""
    result = np.zeros((max(len(palette), 256), 3), np.uint8)
    result[: len(palette)] = palette
    for cycle in cycles:
        count = len(cycle.cells)
        known = {
            at: result[cell] if isinstance(cell, int) else cell
            for at, cell in enumerate(cycle.cells)
            if cell is not None
        }
        channels = np.array(list(known.values())).T
        ring = np.stack(
            [np.interp(range(count), list(known), channel, period=count) for channel in channels], axis=1
        )
        step = int(seconds * cycle.steps_a_second + 1e-6)
        moved = np.roll(ring.round().astype(np.uint8), -step if cycle.reverse else step, axis=0)
        result[cycle.pens] = moved[[at for at, cell in enumerate(cycle.cells) if isinstance(cell, int)]]
    return result[: len(palette)]
