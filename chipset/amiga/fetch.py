"""Agnus's bitplane sequencer: when each fetch starts and stops, and the cycles left to the copper.

A fetch runs in units of eight cycles. Left out: NTSC's alternating 228-cycle lines.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chipset.amiga import registers as reg
from chipset.amiga.beam import CYCLES_PER_LINE, Standard
from chipset.amiga.registers import Registers
from chipset.amiga.timeline import FOR_EVER, expand
from chipset.arrays import Longs

UNIT = 8
READ_CYCLES = ((7, 3, 5, 1, 6, 2), (3, 1, 2, 0, 0, 0))
"""In lores and in hires, the cycle of a unit in which each plane is read. Hires reads again 4 cycles on."""
_PLANES_FETCHED = ((0, 1, 2, 3, 4, 5, 6, 4), (0, 1, 2, 3, 4, 0, 0, 0))
"""How many planes are fetched, in lores and in hires, for each count in BPLCON0."""
_PERMISSION_CYCLE, _LIMIT_CYCLE = 0x18, 0xD8
_COPPER_CYCLES = (*range(0, 0xE0, 2), 0xE1)
_DELAYS = {reg.BPLCON0: 4, reg.DDFSTRT: 4, reg.DDFSTOP: 5, reg.DMACON: 5, reg.DIWSTRT: 6, reg.DIWSTOP: 6}
"""The cycles that a write takes to reach the sequencer."""
REGISTERS = frozenset(_DELAYS)


class _State(NamedTuple):
    """The sequencer's view of the registers, and its own latches. Cycles count from the start of the line."""

    start: int = 0
    stop: int = 0
    planes: int = 0
    hires: int = 0
    has_dma: int = False
    in_window: int = False
    is_permitted: int = True
    unit: int | None = None
    """The cycle at which a unit of the running fetch began, or None if there is no fetch."""
    last_unit: int = FOR_EVER


_Change = tuple[int, tuple[tuple[str, int], ...]]
"""A cycle, and the fields of `_State` that take new values in it."""


class Runs(NamedTuple):
    """A field's runs, an array for each attribute. A run is a fetch, cut at a line's end or a new BPLCON0."""

    begin: Longs
    end: Longs
    unit: Longs
    """The time at which some unit of the fetch began."""
    last_unit: Longs
    """The time at which the fetch's last unit begins, if the run has met its stop."""
    planes: Longs
    hires: Longs


class _LinePlan(NamedTuple):
    """One line's runs, as rows in the order of `Runs`, the copper's cycles, and the state that follows."""

    runs: tuple[tuple[int, ...], ...]
    copper_cycles: bytes
    after: _State


def _fields(register: int, value: int) -> tuple[tuple[str, int], ...]:
    """What the value of a register other than the window's means to the sequencer."""
    match register:
        case reg.BPLCON0:
            return ("planes", _PLANES_FETCHED[value >> 15][value >> 12 & 7]), ("hires", value >> 15)
        case reg.DMACON:
            return (("has_dma", value & (reg.DMAEN | reg.BPLEN) == reg.DMAEN | reg.BPLEN),)
        case _:
            return (("start" if register == reg.DDFSTRT else "stop", value & 0xFC),)


def _copper_cycles(runs: list[tuple[int, ...]]) -> bytes:
    taken: set[int] = set()
    for begin, end, unit, _, planes, hires in runs:
        period = UNIT >> hires
        for cycle in READ_CYCLES[hires][:planes]:
            taken.update(range(begin + (unit + cycle - begin) % period, end, period))
    return bytes(cycle for cycle in _COPPER_CYCLES if cycle not in taken)


@lru_cache(1024)
def _plan_line(state: _State, changes: tuple[_Change, ...]) -> _LinePlan:
    """Follow the sequencer through a line, from one cycle in which something can happen to the next."""
    edges = [value for _, fields in changes for name, value in fields if name in ("start", "stop")]
    cycles = {_PERMISSION_CYCLE, _LIMIT_CYCLE, state.start, state.stop, *edges, *dict(changes)}
    runs: list[tuple[int, ...]] = []
    begin = 0

    def end_run(end: int) -> None:
        if state.unit is not None and state.planes and end > begin:
            runs.append((begin, end, state.unit, state.last_unit, state.planes, state.hires))

    for cycle in [*sorted(each for each in cycles if each < CYCLES_PER_LINE), CYCLES_PER_LINE]:
        if state.last_unit + UNIT <= cycle:
            end_run(state.last_unit + UNIT)
            state = state._replace(unit=None, last_unit=FOR_EVER, is_permitted=False)
        if cycle == CYCLES_PER_LINE:
            break
        new = {name: value for at, fields in changes if at == cycle for name, value in fields}
        changed = state._replace(**new)
        may_fetch = changed.has_dma and changed.in_window
        if not may_fetch or (changed.planes, changed.hires) != (state.planes, state.hires):
            end_run(cycle)
            begin = cycle
        state = changed if may_fetch else changed._replace(unit=None, last_unit=FOR_EVER)
        if cycle == _PERMISSION_CYCLE:
            state = state._replace(is_permitted=True)
        meets_stop = cycle == _LIMIT_CYCLE or (cycle == state.stop and state.unit is not None)
        # In the cycle in which DDFSTRT changes, neither of its values matches.
        if (
            cycle == state.start
            and "start" not in new
            and may_fetch
            and state.is_permitted
            and state.unit is None
        ):
            state, begin = state._replace(unit=cycle), cycle
        if meets_stop and state.unit is not None:
            state = state._replace(last_unit=min(state.last_unit, cycle + (state.unit - cycle) % UNIT))
    end_run(CYCLES_PER_LINE)
    if state.unit is not None:
        last_unit = state.last_unit - CYCLES_PER_LINE if state.last_unit < FOR_EVER else FOR_EVER
        state = state._replace(unit=(state.unit - CYCLES_PER_LINE) % UNIT - UNIT, last_unit=last_unit)
    return _LinePlan(tuple(runs), _copper_cycles(runs), state)


class Sequencer:
    """The fetch of one field, worked out in step with the copper, which both changes it and waits on it."""

    def __init__(self, standard: Standard, registers: Registers) -> None:
        self._last_line = standard.long_field_lines - 1
        # DIWSTRT has no value at power-on, so until it is written it matches no line.
        self._window = {reg.DIWSTRT: registers.get(reg.DIWSTRT, -1), reg.DIWSTOP: registers[reg.DIWSTOP]}
        fields = (_fields(each, registers[each]) for each in REGISTERS - self._window.keys())
        self._state = _State(**{name: value for each in fields for name, value in each})
        self._line = 0
        self._pending: list[tuple[int, int, int]] = []
        """The writes that reach the sequencer in this line or the next, as time, register and value."""
        self._bands: list[tuple[int, int, _LinePlan]] = []
        """The lines that are behind the beam: a first line, a count, and the plan that they share."""
        self._copper_cycles, self._same_until = b"", 0
        """The copper's cycles in the line last planned, and the first line in which they may differ."""

    def write(self, time: int, register: int, value: int) -> None:
        """Take a register's new value, which was written in the line last asked for."""
        self._advance_to(time // CYCLES_PER_LINE)
        self._same_until = 0
        self._pending.append((time + _DELAYS[register], register, value))

    def copper_cycles(self, line: int) -> bytes:
        """The cycles of a line that the copper may use. Lines must be asked for in order."""
        if line >= self._same_until:
            self._advance_to(line)
            plan = self._plan()[0]
            self._copper_cycles, self._same_until = plan.copper_cycles, self._end_of_band(plan)
        return self._copper_cycles

    def finish(self, lines: int) -> Runs:
        """The runs of the whole field."""
        self._advance_to(lines)
        rows = [(first, count, *run) for first, count, plan in self._bands for run in plan.runs]
        table = np.array(rows, np.int64).reshape(-1, 8)
        band, line = expand(table[:, 1])
        runs = table.T[2:, band]
        runs[:4] += (table[band, 0] + line) * CYCLES_PER_LINE
        return Runs(*runs[:, runs[0].argsort(kind="stable")])

    def _edges(self, window: dict[int, int]) -> tuple[int, int]:
        """The line that opens the vertical window, and the one that closes it."""
        stop = window[reg.DIWSTOP] >> 8
        return window[reg.DIWSTRT] >> 8, stop if stop & 0x80 else stop + 0x100

    def _window_change(self, cycle: int, window: dict[int, int]) -> list[_Change]:
        """The vertical window is a flip-flop, which changes only in a line that matches one of its edges."""
        start, stop = self._edges(window)
        if self._line in (stop, self._last_line):
            return [(cycle, (("in_window", False),))]
        return [(cycle, (("in_window", True),))] if self._line == start else []

    def _plan(self) -> tuple[_LinePlan, dict[int, int]]:
        """The current line's plan, and the window's registers at its end."""
        window = self._window
        changes = self._window_change(0, window)
        for time, register, value in self._pending:
            if (cycle := time - self._line * CYCLES_PER_LINE) >= CYCLES_PER_LINE:
                break
            if register in window:
                window = window | {register: value}
                changes += self._window_change(cycle, window)
            else:
                changes.append((cycle, _fields(register, value)))
        return _plan_line(self._state, tuple(changes)), window

    def _end_of_band(self, plan: _LinePlan) -> int:
        """The first line after the current one that may have another plan, if nothing more is written."""
        if self._pending or plan.after != self._state:
            return self._line + 1
        return min(
            edge for edge in (*self._edges(self._window), self._last_line, FOR_EVER) if edge > self._line
        )

    def _advance_to(self, line: int) -> None:
        while self._line < line:
            plan, self._window = self._plan()
            following = min(self._end_of_band(plan), line)
            self._pending = [each for each in self._pending if each[0] >= following * CYCLES_PER_LINE]
            continues = self._bands and self._bands[-1][2] is plan
            first = self._bands.pop()[0] if continues else self._line
            self._bands.append((first, following - first, plan))
            self._line, self._state = following, plan.after
