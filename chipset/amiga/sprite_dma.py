"""Sprite DMA: Agnus reads each channel's control words and data, and writes them to the sprite's registers.

The copper writes the same registers, so the two are followed together, from one event to the next.
"""

from bisect import bisect_left

import numpy as np

from chipset.amiga import registers as reg
from chipset.amiga.beam import CYCLES_PER_LINE
from chipset.amiga.dependencies import Dependencies
from chipset.amiga.field import Field
from chipset.amiga.registers import Registers
from chipset.amiga.timeline import Timeline
from chipset.arrays import Longs

CHANNELS = 8
POS, CTL, DATA, DATB = 0, 2, 4, 6
"""A channel's registers, as offsets from its SPRxPOS."""
_FIRST_CYCLE = 0x15
"""Channel n reads in this cycle plus 4n, and again two cycles later."""
_WRITE_DELAY = 2
"""Cycles until a write by the copper reaches Agnus."""
_NEXT_LINE_CYCLE = 0xE1
"""From this cycle on, VSTART and VSTOP are compared with the next line."""


def control_words(h: int, start: int, stop: int) -> tuple[int, int]:
    """SPRxPOS and SPRxCTL for a sprite whose first pixel is at `h`, on lines `start` to `stop` - 1."""
    h -= 1
    return (start & 0xFF) << 8 | h >> 1 & 0xFF, (stop & 0xFF) << 8 | start >> 8 << 2 | stop >> 8 << 1 | h & 1


class SpriteSchedule:
    """The cycles in which a field lets the sprites read, and the copper's writes to their registers."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.first_line = field.standard.first_line - 1
        """The line on which every channel reads its first control words."""
        self.copper_writes: list[list[tuple[int, int, int]]] = [[] for _ in range(CHANNELS)]
        for write in field.writes.to(reg.SPR0PTH, reg.COLOR00).each():
            offset = write[1]
            channel = (offset - reg.SPR0PTH) // 4 if offset < reg.SPR0POS else (offset - reg.SPR0POS) // 8
            self.copper_writes[channel].append(write)
        registers = Registers({reg.DMACON: field.at_top[reg.DMACON]})
        changes = field.writes.to(reg.DMACON, reg.DMACON + 2)
        is_on = [registers.dma(reg.SPREN)]
        for value in changes.values.tolist():
            registers.store(reg.DMACON, value)
            is_on.append(registers.dma(reg.SPREN))
        self.has_dma = any(is_on)
        self._dma = Timeline(np.concatenate([[-1], changes.times + _WRITE_DELAY]), np.array(is_on))
        self.restarts = bool(self._dma.at(np.array(self.first_line * CYCLES_PER_LINE)))
        """Whether DMA is on as `first_line` begins."""
        self.cycles = self._granted_cycles() if self.has_dma else [np.zeros(0, np.int64)] * CHANNELS
        """For each channel, the times at which it may read."""
        self.cycle_lists = [each.data for each in self.cycles]

    def _granted_cycles(self) -> list[Longs]:
        """A channel loses a cycle while sprite DMA is off, and from just before the line's plane fetch."""
        line_starts = np.arange(self.first_line, self.field.standard.long_field_lines - 1) * CYCLES_PER_LINE
        begins = np.append(self.field.reads.runs.begin, line_starts[-1] + CYCLES_PER_LINE)
        times = line_starts[:, None] + _FIRST_CYCLE + 2 * np.arange(2 * CHANNELS)
        granted = times + 1 < begins[begins.searchsorted(line_starts)][:, None]
        granted &= self._dma.over(times.ravel()).reshape(times.shape).astype(bool)
        return [times[:, at : at + 2][granted[:, at : at + 2]] for at in range(0, 2 * CHANNELS, 2)]


class Channel:
    """One sprite channel's run through a field. It leaves `registers` as they are at the field's end."""

    def __init__(self, number: int, schedule: SpriteSchedule, registers: Registers) -> None:
        self.number, self._schedule, self._registers = number, schedule, registers
        self._base, self._high = reg.SPR0POS + 8 * number, reg.SPR0PTH + 4 * number
        offsets = self._high, self._high + 2, *range(self._base, self._base + 8, 2), reg.SPR0ARMED + number
        self._dependencies = Dependencies(offsets, registers)
        self.was_armed = bool(registers[reg.SPR0ARMED + number])
        self.first_data = registers[self._base + DATA], registers[self._base + DATB]
        self.controls = [(-1, registers[self._base + POS], registers[self._base + CTL])]
        """A time, with POS and CTL as they are from then on."""
        self.disarmed = [-1]
        """The times at which CTL is written."""
        self.data_writes: list[tuple[Longs, Longs, Longs]] = []
        """Batches of writes to the data registers: their times, 0 for DATA or 1 for DATB, and the words."""
        self._pointer = registers[self._high] << 16 | registers[self._high + 2]
        self.highest_address = 0
        """Of the words read, before it is cut to Agnus's 18 address lines."""
        self._start = self._stop = self._time = self._last_read = -1
        self._is_active = False
        self._latch_start()
        self._latch_stop()
        self._run()
        self._after = {offset: registers[offset] for offset in offsets if offset in registers}

    def repeat(self, registers: Registers) -> bool:
        """If the channel would run again as it did, leave the registers as it would, and return True."""
        if not self._dependencies.are_unchanged(registers, self._schedule.field.history.ram):
            return False
        registers.update(self._after)
        return True

    def _run(self) -> None:
        self._time, written = 0, []
        for time, offset, value in self._schedule.copper_writes[self.number]:
            if self._schedule.has_dma:
                self._run_dma_until(time + _WRITE_DELAY)
            if offset >= self._base + DATA:
                self._registers.store(offset, value)
                written.append((time, offset - self._base == DATB, value))
            elif offset >= self._base:
                compared = (time + _WRITE_DELAY + CYCLES_PER_LINE - _NEXT_LINE_CYCLE) // CYCLES_PER_LINE
                self._write_control(time, offset - self._base, value, compared)
            elif self._last_read != time + 1:  # a write to the pointer is lost if the next cycle uses it
                self._pointer = reg.with_half(self._pointer, offset, value)
        if self._schedule.has_dma:
            self._run_dma_until(self._schedule.field.lines * CYCLES_PER_LINE)
        if written:
            times, registers, words = np.array(written, np.int64).T
            self.data_writes.append((times, registers, words))
        self._registers.set_pointer(self._high, self._pointer)

    def _latch_start(self) -> None:
        self._start = self._registers[self._base + POS] >> 8 | (self._registers[self._base + CTL] & 4) << 6

    def _latch_stop(self) -> None:
        control = self._registers[self._base + CTL]
        self._stop = control >> 8 | (control & 2) << 7

    def _compare(self, line: int) -> None:
        self._is_active = line != self._stop and (self._is_active or line == self._start)

    def _write_control(self, time: int, register: int, value: int, line: int) -> None:
        """Write POS or CTL, for the copper or for DMA. Agnus compares the new lines with `line` at once."""
        registers = self._registers
        registers.store(self._base + register, value)
        self.controls.append((time, registers[self._base + POS], registers[self._base + CTL]))
        self._latch_start()
        if register == CTL:
            self.disarmed.append(time)
            self._latch_stop()
        self._compare(line)

    def _run_dma_until(self, end: int) -> None:
        schedule, cycles = self._schedule, self._schedule.cycle_lists[self.number]
        while self._time < end:
            line, cycle = divmod(self._time, CYCLES_PER_LINE)
            if cycle == 0:
                if line == schedule.first_line and schedule.restarts:
                    self._stop = line
                self._compare(line)
            reads_control, following = line == self._stop, end
            for event in (line + 1,) if reads_control else (self._start, self._stop, schedule.first_line):
                if event > line:
                    following = min(following, event * CYCLES_PER_LINE)
            if reads_control or self._is_active:
                first, last = bisect_left(cycles, self._time), bisect_left(cycles, following)
                if first < last:
                    (self._read_control if reads_control else self._read_data)(first, last)
                    self._last_read = cycles[last - 1]
                    stretch = self._pointer & reg.ADDRESS_MASK, 2 * (last - first)
                    self._dependencies.add_memory(schedule.field.history.ram, [stretch])
                    self._pointer += 2 * (last - first)
                    self.highest_address = max(self.highest_address, self._pointer - 2)
            self._time = following

    def _read_control(self, first: int, last: int) -> None:
        for count, time in enumerate(self._schedule.cycle_lists[self.number][first:last]):
            line, cycle = divmod(time, CYCLES_PER_LINE)
            word = self._schedule.field.history.read_one(
                (self._pointer + 2 * count & reg.ADDRESS_MASK) >> 1, time
            )
            self._write_control(time, (cycle - _FIRST_CYCLE) & 2, word, line)

    def _read_data(self, first: int, last: int) -> None:
        times, word = self._schedule.cycles[self.number][first:last], self._pointer >> 1
        words = self._schedule.field.history.read(
            np.arange(word, word + len(times)) & reg.ADDRESS_MASK >> 1, times
        )
        is_datb = (times % CYCLES_PER_LINE - _FIRST_CYCLE) >> 1 & 1
        self.data_writes.append((times, is_datb, words))
        for register, value in zip(is_datb[-2:].tolist(), words[-2:].tolist(), strict=True):
            self._registers.store(self._base + DATA + 2 * register, value)
