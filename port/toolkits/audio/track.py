"""One of ProTracker's four tracks: its notes, and the effects that change its period, volume and sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import pi, sin
from typing import NamedTuple

from chipset.arrays import Bytes
from port.formats.module import PERIODS, Cell, Sample

_SINE = [int(255 * sin(pi * step / 32)) for step in range(32)]
_FUNK_RATES = 0, 5, 6, 7, 8, 10, 11, 13, 16, 19, 22, 26, 32, 43, 64, 128
_WIDE_PERIODS = (
    *(2 * each for each in PERIODS[:12]),
    *PERIODS,
    *(each // n for n in (2, 4) for each in PERIODS[24:]),
)
"""The notes of trackers on other machines, which have one octave more below and two above."""


class Block(NamedTuple):
    """A stretch of Paula's memory, in bytes."""

    address: int
    size: int


class Instrument(NamedTuple):
    """A sample that is in Paula's memory."""

    sample: Sample
    start: Block
    """What a note plays first."""
    loop: Block


@cache
def _scale(finetune: int, is_wide: bool) -> tuple[int, ...]:
    return tuple(round(each * 2 ** (-finetune / 96)) for each in (_WIDE_PERIODS if is_wide else PERIODS))


def note_index(scale: Sequence[int], period: int) -> int:
    """The first note that is no lower than a period, or the highest."""
    return next((index for index, each in enumerate(scale) if each <= period), len(scale) - 1)


@dataclass
class _Wobble:
    """The state of a vibrato or a tremolo."""

    speed: int = 0
    depth: int = 0
    phase: int = 0
    control: int = 0
    """Its wave is a sine (0), a ramp (1) or a square. With 4 added, a new note does not restart it."""

    def set(self, parameter: int) -> None:
        self.speed, self.depth = parameter >> 4 or self.speed, parameter & 15 or self.depth

    def step(self, divisor: int) -> int:
        at, is_negative = self.phase & 31, self.phase >= 32
        height = (_SINE[at], 255 - 8 * at if is_negative else 8 * at, 255, 255)[self.control & 3]
        self.phase = (self.phase + self.speed) & 63
        return height * self.depth // divisor * (-1 if is_negative else 1)


class Track:
    """After each tick, `period`, `volume`, `loop` and `trigger` say what its channel is to be told."""

    def __init__(
        self, instruments: Sequence[Instrument], silence: Block, memory: Bytes, is_wide: bool
    ) -> None:
        self._instruments, self._silence, self._memory, self._is_wide = instruments, silence, memory, is_wide
        self.period = self.volume = 0
        self.loop = self._start = silence
        self.trigger: Block | None = None
        """What to start playing on this tick, if anything."""
        self._cell = Cell()
        self._period = self._volume = self._finetune = self._offset = 0
        self._target = self._glide = 0
        self._is_glissando = False
        self._vibrato, self._tremolo = _Wobble(), _Wobble()
        self._funk_rate = self._funk_sum = self._funk_at = 0

    @property
    def _scale(self) -> tuple[int, ...]:
        return _scale(self._finetune, self._is_wide)

    def begin_row(self, cell: Cell) -> None:
        """Take a row's note, on its first tick."""
        self._cell, self.trigger = cell, None
        period, number, effect, parameter = cell
        if 0 < number <= len(self._instruments):
            sample, self._start, self.loop = self._instruments[number - 1]
            self._volume, self._finetune, self._funk_at = sample.volume, sample.finetune, 0
        if (effect, parameter >> 4) == (0xE, 5):
            self._finetune = (parameter & 15 ^ 8) - 8
        if effect == 9:
            self._offset = 256 * parameter or self._offset
            address, size = self._start
            self._start = (
                Block(address + self._offset, size - self._offset) if self._offset < size else self._silence
            )
        if period and effect in (3, 5):
            self._target = self._tuned(period)
        elif period and (effect, parameter >> 4) != (0xE, 0xD):
            self._strike(period)
        if effect == 0xC:
            self._volume = min(parameter, 64)
        elif effect == 0xE:
            self._extended(0)
        self.period, self.volume = self._period, self._volume

    def _tuned(self, period: int) -> int:
        plain = _scale(0, self._is_wide)
        return self._scale[min(range(len(plain)), key=lambda index: abs(plain[index] - period))]

    def _strike(self, period: int) -> None:
        self._period, self.trigger = self._tuned(period), self._start
        for wobble in (self._vibrato, self._tremolo):
            wobble.phase *= wobble.control >> 2 & 1

    def tick(self, tick: int) -> None:
        """Run the row's effect on a later tick. Tick 0 comes again when EEx repeats the row."""
        self.trigger, (_, _, effect, parameter) = None, self._cell
        self._invert_loop()
        bend = swell = 0
        if effect == 0 and parameter and tick % 3:
            scale, semitones = self._scale, parameter >> 4 if tick % 3 == 1 else parameter & 15
            bend = scale[(note_index(scale, self._period) + semitones) % len(scale)] - self._period
        elif effect in (1, 2):
            self._slide(parameter if effect == 2 else -parameter)
        elif effect in (3, 5):
            self._glide = parameter if effect == 3 and parameter else self._glide
            bend = self._glide_on()
        elif effect in (4, 6):
            self._vibrato.set(parameter if effect == 4 else 0)
            bend = self._vibrato.step(128)
        elif effect == 7:
            self._tremolo.set(parameter)
            swell = self._tremolo.step(64)
        elif effect == 0xE:
            self._extended(tick)
        if effect in (5, 6, 0xA):
            self._fade(parameter >> 4 or -(parameter & 15))
        self.period, self.volume = max(self._period + bend, 0), min(max(self._volume + swell, 0), 64)

    def _slide(self, change: int) -> None:
        plain = _scale(0, self._is_wide)
        if self._period:
            self._period = (
                max(self._period + change, plain[-1]) if change < 0 else min(self._period + change, plain[0])
            )

    def _fade(self, change: int) -> None:
        self._volume = min(max(self._volume + change, 0), 64)

    def _glide_on(self) -> int:
        """Slide towards the target note. Returns what a glissando adds to keep to whole notes."""
        if not (self._target and self._period):
            return 0
        self._period += min(max(self._target - self._period, -self._glide), self._glide)
        self._target *= self._period != self._target
        return self._scale[note_index(self._scale, self._period)] - self._period if self._is_glissando else 0

    def _extended(self, tick: int) -> None:
        period, (command, value) = self._cell.period, divmod(self._cell.parameter, 16)
        if command in (1, 2) and not tick:
            self._slide(value if command == 2 else -value)
        elif command == 3:
            self._is_glissando = bool(value)
        elif command in (4, 7):
            (self._vibrato if command == 4 else self._tremolo).control = value
        elif command == 9 and value and not tick % value:
            self.trigger = self._start
        elif command in (0xA, 0xB) and not tick:
            self._fade(value if command == 0xA else -value)
        elif command == 0xC and tick == value:
            self._volume = 0
        elif command == 0xD and tick == value and period:
            self._strike(period)
        elif command == 0xF and not tick:
            self._funk_rate = _FUNK_RATES[value]
            self._invert_loop()

    def _invert_loop(self) -> None:
        """EFx: turn the bytes of the sample's loop upside down, one after another."""
        self._funk_sum += self._funk_rate
        if self._funk_sum >= 128 and self.loop != self._silence:
            self._funk_sum, self._funk_at = 0, (self._funk_at + 1) % self.loop.size
            self._memory[self.loop.address + self._funk_at] ^= 0xFF
