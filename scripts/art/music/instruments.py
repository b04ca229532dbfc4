"""The instruments, made by adding sines and shaping noise. A loop is a whole number of every cycle in it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from port.formats.module import Sample
from port.toolkits.paint import Field
from scripts.art.synth import eight_bit, hiss

_FINETUNE = 1
"""A cycle of 32 samples at C-2 is 17 cents under middle C on a PAL machine. This leaves it 5 under."""
_CHORD_LOOP = 4096
DRUM_NOTE, DRUM_RATE = 24, 16574
"""Drums are played at C-3, with so many samples a second."""


class Instrument(NamedTuple):
    """A sample, and the MIDI number of the pitch that it has at the note C-1."""

    sample: Sample
    lowest: int


def _sample(name: str, wave: Field, volume: int, loop: int = 0, finetune: int = _FINETUNE) -> Sample:
    data = b"\0\0" + eight_bit(wave).tobytes()[2 : len(wave) & ~1]
    return Sample(name, data, volume, finetune, range(len(data) - loop, len(data)) if loop else range(0))


def _lowest(cycle: int) -> int:
    return 48 - 12 * ((cycle // 32).bit_length() - 1)


def _voice(
    name: str,
    cycle: int,
    onset: Sequence[float],
    held: Sequence[float],
    *,
    volume: int,
    attack: int = 40,
    decay: int = 2048,
    sustain: float = 0.7,
    drive: float = 0,
) -> Instrument:
    """A note whose harmonics move from one set of strengths to another, and then loop on one cycle."""
    time = np.arange(decay + cycle)
    fresh = np.clip(1 - time / decay, 0, 1) ** 2
    wave = np.zeros(len(time))
    for harmonic, (first, last) in enumerate(zip(onset, held, strict=True), 1):
        wave += (last + (first - last) * fresh) * np.sin(2 * np.pi * harmonic * time / cycle)
    wave = np.tanh(drive * wave / np.abs(wave).max()) if drive else wave
    wave *= np.minimum(time / attack, 1) * (sustain + (1 - sustain) * fresh)
    return Instrument(_sample(name, wave, volume, cycle if sustain else 0), _lowest(cycle))


def _falling(count: int, power: float, evens: float = 1) -> list[float]:
    return [(evens if harmonic % 2 == 0 else 1) / harmonic**power for harmonic in range(1, count + 1)]


def _chord(
    name: str, cycle: int, semitones: Sequence[int], volume: int, attack: int, drive: float = 0
) -> Instrument:
    """Several notes in one sample. Without `drive`, each has a faint, sharp twin, for a shimmer."""
    time = np.arange(1024 + _CHORD_LOOP)
    wave = np.zeros(len(time))
    for step in semitones:
        cycles = round(_CHORD_LOOP / cycle * 2 ** (step / 12))
        for count, strength in ((cycles, 1.0), (cycles + 1, 0 if drive else 0.3)):
            for harmonic in range(1, 7):
                wave += (
                    strength
                    / harmonic**1.3
                    * np.sin(2 * np.pi * harmonic * count * time / _CHORD_LOOP + step)
                )
    wave = np.tanh(drive * wave / np.abs(wave).max()) if drive else wave
    wave *= np.minimum(time / attack, 1) * (1 + 0.5 * bool(drive) * np.clip(1 - time / 1024, 0, 1))
    return Instrument(_sample(name, wave, volume, _CHORD_LOOP), _lowest(cycle))


def _drum(
    name: str,
    seconds: float,
    volume: int,
    hertz: tuple[float, float],
    body: float,
    noise: float,
    smoothing: int,
) -> Instrument:
    """A sine that falls in pitch, and noise. A smoothing of 0 leaves only the noise's highest part."""
    length = int(seconds * DRUM_RATE) & ~1
    age = np.arange(length) / length
    pitch = hertz[1] + (hertz[0] - hertz[1]) * np.exp(-9 * age)
    rattle = hiss(length, smoothing) if smoothing else np.diff(hiss(length + 1, 1)) / 2
    wave = body * np.sin(2 * np.pi * np.cumsum(pitch) / DRUM_RATE) * np.exp(
        -2 * age
    ) + noise * rattle * np.exp(-3 * age)
    return Instrument(_sample(name, wave * (1 - age), volume, finetune=0), 0)


INSTRUMENTS: dict[str, Callable[[str], Instrument]] = {
    "horn": lambda name: _voice(name, 32, _falling(9, 0.6), _falling(9, 1.25), volume=54, attack=200),
    "flute": lambda name: _voice(
        name, 32, (1, 0.4, 0.25, 0.1), (1, 0.25, 0.1, 0.02), volume=46, attack=320, sustain=0.85
    ),
    "tuba": lambda name: _voice(
        name, 128, _falling(14, 0.9), _falling(14, 1.6), volume=46, attack=90, sustain=0.55
    ),
    "harp": lambda name: _voice(
        name, 32, _falling(8, 1), _falling(8, 3), volume=40, attack=12, decay=5120, sustain=0
    ),
    "saw": lambda name: _voice(name, 32, _falling(11, 0.8), _falling(11, 1.05), volume=50, sustain=0.75),
    "pulse": lambda name: _voice(
        name, 32, _falling(9, 0.9, 0.3), _falling(9, 1.2, 0), volume=40, sustain=0.7
    ),
    "pluck": lambda name: _voice(
        name, 32, _falling(9, 0.7, 0.2), _falling(9, 2.5, 0), volume=32, attack=8, sustain=0
    ),
    "synthbass": lambda name: _voice(
        name, 128, _falling(30, 0.7), _falling(30, 1.7), volume=52, decay=1024, sustain=0.5
    ),
    "guitar": lambda name: _voice(name, 32, (1, 0.7, 0.4), (1, 0.45, 0.1), volume=40, decay=4096, drive=3),
    "slapbass": lambda name: _voice(
        name, 128, _falling(24, 0.6), _falling(24, 1.9), volume=54, attack=10, decay=768, sustain=0.6
    ),
    "strings": lambda name: _chord(name, 32, (0, 4, 7), 36, 800),
    "strings minor": lambda name: _chord(name, 32, (0, 3, 7), 36, 800),
    "power": lambda name: _chord(name, 64, (0, 7, 12), 32, 16, drive=4),
    "kick": lambda name: _drum(name, 0.16, 60, (170, 48), 1, 0.12, 4),
    "snare": lambda name: _drum(name, 0.18, 48, (260, 175), 0.5, 1, 1),
    "hat": lambda name: _drum(name, 0.05, 24, (0, 0), 0, 1, 0),
    "tom": lambda name: _drum(name, 0.36, 54, (140, 92), 1, 0.25, 6),
    "cymbal": lambda name: _drum(name, 0.55, 44, (150, 50), 0.3, 1, 0),
}
