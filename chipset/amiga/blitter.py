"""The blitter: area blits with fill, and lines. A blit is over as soon as BLTSIZE is written.

Left out: timing, and the pipeline's delay of each write until after the next word's reads.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from chipset.amiga import registers as reg
from chipset.amiga.memory import SIZE, ChipRam
from chipset.amiga.registers import Registers, signed

_Longs = NDArray[np.integer]
_Addresses = NDArray[np.intp]
_CHANNELS = {
    reg.USEA: (reg.BLTAPTH, reg.BLTAMOD),
    reg.USEB: (reg.BLTBPTH, reg.BLTBMOD),
    reg.USEC: (reg.BLTCPTH, reg.BLTCMOD),
    reg.USED: (reg.BLTDPTH, reg.BLTDMOD),
}
_DATA = {reg.USEA: reg.BLTADAT, reg.USEB: reg.BLTBDAT, reg.USEC: reg.BLTCDAT}


def _minterm(table: int, *inputs: _Longs) -> _Longs:
    """Evaluate a truth table by splitting it on the first input. Bits above the word are junk."""
    first, *others = inputs
    half = 1 << len(others)
    when_set, when_clear = divmod(table, 1 << half)
    if when_set == when_clear and others:
        return _minterm(when_set, *others)
    if {when_set, when_clear} <= {0, (1 << half) - 1}:
        if when_set == when_clear:
            return np.full_like(first, 0xFFFF * when_set)
        return first if when_set else ~first
    otherwise = _minterm(when_clear, *others)
    return otherwise ^ (first & (otherwise ^ _minterm(when_set, *others)))


def _barrel(previous: _Longs, current: _Longs, shift: int, descending: bool) -> _Longs:
    if descending:
        return (current << 16 | previous) >> (16 - shift) & 0xFFFF
    return (previous << 16 | current) >> shift & 0xFFFF


def _safe_cuts(sources: list[_Addresses], target: _Addresses) -> list[int]:
    """Cut a blit into runs in which no word reads what an earlier word of the same run writes."""
    count, low, high = len(target), target.min(), target.max()
    steps = np.diff(target)
    never_repeats = (steps > 0).all() or (steps < 0).all()
    order = np.arange(count)
    last_writer = np.full(count, -1)
    for source in sources:
        if source.max() < low or source.min() > high or (never_repeats and np.array_equal(source, target)):
            continue
        writes = np.sort(target * count + order)
        before = np.searchsorted(writes, source * count + order) - 1
        address, writer = np.divmod(writes[before], count)
        last_writer = np.maximum(last_writer, np.where((before >= 0) & (address == source), writer, -1))
    cuts = [0]
    for word in np.flatnonzero(last_writer >= 0).tolist():
        if last_writer[word] >= cuts[-1]:
            cuts.append(word)
    return [*cuts, count]


class Blitter:
    def __init__(self, ram: ChipRam, registers: Registers) -> None:
        self._ram, self._registers = ram, registers
        self._b_previous = self._b_shifted = 0
        self.bzero = False
        """Whether every word of the last blit's result was zero."""

    def load_b(self) -> None:
        """BLTBDAT passes through the shifter when it is written, and not again during a blit."""
        control, value = self._registers[reg.BLTCON1], self._registers[reg.BLTBDAT]
        words = np.array([self._b_previous, value], np.uint32)
        self._b_shifted = int(_barrel(words[:1], words[1:], control >> 12, bool(control & reg.DESC))[0])
        self._b_previous = value

    def run(self) -> None:
        size = self._registers[reg.BLTSIZE]
        width, height = size & 63 or 64, size >> 6 or 1024
        self._b_previous = 0
        if self._registers[reg.BLTCON1] & reg.LINE:
            self._line(height)
        else:
            self._area(width, height)

    def _advance(self, channel: int, width: int, height: int) -> _Addresses:
        """The word addresses that a channel visits. Its pointer is left past the last row."""
        high, modulo = _CHANNELS[channel]
        direction = -1 if self._registers[reg.BLTCON1] & reg.DESC else 1
        start = self._registers.pointer(high) >> 1
        stride = direction * (width + (signed(self._registers[modulo]) >> 1))
        self._registers.set_pointer(high, 2 * (start + stride * height))
        words = start + stride * np.arange(height)[:, None] + direction * np.arange(width)
        return words.ravel() & (SIZE // 2 - 1)

    def _area(self, width: int, height: int) -> None:
        registers, words = self._registers, self._ram.words
        control, mode = registers[reg.BLTCON0], registers[reg.BLTCON1]
        descending, count = bool(mode & reg.DESC), width * height
        sources = {use: self._advance(use, width, height) for use in _DATA if control & use}
        target = self._advance(reg.USED, width, height) if control & reg.USED else None
        masks = np.full((height, width), 0xFFFF, np.uint32)
        masks[:, 0] &= registers[reg.BLTAFWM]
        masks[:, -1] &= registers[reg.BLTALWM]
        # Entry i + 1 belongs to word i; entry 0 is the zero that is shifted in at the start.
        a, b, parity = np.zeros((3, count + 1), np.uint32)
        cuts = [0, count] if target is None else _safe_cuts(list(sources.values()), target)
        self.bzero = True
        for first, last in pairwise(cuts):
            now, later = slice(first, last), slice(first + 1, last + 1)
            data: dict[int, _Longs] = {}
            for use, latch in _DATA.items():
                if use in sources:
                    data[use] = words[sources[use][now]].astype(np.uint32)
                    registers[latch] = int(data[use][-1])
                else:
                    held = self._b_shifted if use == reg.USEB else registers[latch]
                    data[use] = np.full(last - first, held, np.uint32)
            a[later] = data[reg.USEA] & masks.ravel()[now]
            if reg.USEB in sources:
                b[later] = data[reg.USEB]
                data[reg.USEB] = _barrel(b[now], b[later], mode >> 12, descending)
                self._b_previous, self._b_shifted = int(b[last]), int(data[reg.USEB][-1])
            shifted_a = _barrel(a[now], a[later], control >> 12, descending)
            result = _minterm(control & 0xFF, shifted_a, data[reg.USEB], data[reg.USEC]) & 0xFFFF
            if mode & (reg.IFE | reg.EFE):
                filled = result.copy()
                for shift in (1, 2, 4, 8):  # each bit becomes the parity of itself and those below it
                    filled ^= filled << shift & 0xFFFF
                parity[later] = parity[first] ^ np.bitwise_xor.accumulate(filled >> 15)
                carry = parity[now] ^ parity[np.arange(first, last) // width * width] ^ (mode >> 2 & 1)
                filled ^= carry * 0xFFFF
                result = filled | result if mode & reg.IFE else filled
            self.bzero = self.bzero and not result.any()
            if target is not None:
                words[target[now]] = result

    def _line(self, length: int) -> None:
        registers, words = self._registers, self._ram.words
        control, mode = registers[reg.BLTCON0], registers[reg.BLTCON1]
        source, target = registers.pointer(reg.BLTCPTH), registers.pointer(reg.BLTDPTH)
        bit, texture_bit = control >> 12, mode >> 12
        error, negative = registers[reg.BLTAPTH + 2], bool(mode & reg.SIGN)
        dot, texture = registers[reg.BLTADAT] & registers[reg.BLTAFWM], registers[reg.BLTBDAT]
        major, minor = -1 if mode & reg.AUL else 1, -1 if mode & reg.SUL else 1
        row = signed(registers[reg.BLTCMOD] & 0xFFFE)
        terms = [term for term in range(8) if control >> term & 1]
        new_row = self.bzero = True
        for _ in range(length):
            c = int(words[source >> 1]) if control & reg.USEC else registers[reg.BLTCDAT]
            a, b = dot >> bit, -(texture >> texture_bit & 1)
            result = 0
            for term in terms:
                result |= (a if term & 4 else ~a) & (b if term & 2 else ~b) & (c if term & 1 else ~c) & 0xFFFF
            self.bzero = self.bzero and not result
            if control & reg.USEC and (new_row or not mode & reg.SING):
                words[target >> 1] = result
            sidestep = 0 if negative else minor
            dx, dy = (major, sidestep) if mode & reg.SUD else (sidestep, major)
            carry, bit = divmod(bit + dx, 16)
            source = target = (source + 2 * carry + dy * row) & reg.ADDRESS_MASK
            new_row = dy != 0
            texture_bit = (texture_bit - 1) & 15
            if control & reg.USEA:
                error = (error + (registers[reg.BLTBMOD if negative else reg.BLTAMOD] & 0xFFFE)) & 0xFFFF
            negative = error >= 0x8000
        registers[reg.BLTCON0] = bit << 12 | control & 0x0FFF
        registers[reg.BLTCON1] = texture_bit << 12 | mode & 0x0FFF & ~reg.SIGN | negative * reg.SIGN
        registers[reg.BLTAPTH + 2] = error
        registers.set_pointer(reg.BLTCPTH, source)
        registers.set_pointer(reg.BLTDPTH, target)
