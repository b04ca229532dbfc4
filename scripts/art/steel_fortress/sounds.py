"""Steel Fortress's sounds: dice, a card, a capture, a conquest and the alarm."""

from collections.abc import Iterator, Sequence

import numpy as np

from port.formats.svx import write_8svx
from port.toolkits.paint import Field
from scripts.art.synth import eight_bit, hiss

_RATE = 11025


def _time(seconds: float) -> Field:
    return np.arange(round(seconds * _RATE) & ~1) / _RATE


def _struck(time: Field, start: float, hertz: Sequence[float], decay: float) -> Field:
    """Something that rings at several pitches from a moment on."""
    age = np.maximum(time - start, 0)
    ringing = sum(np.sin(2 * np.pi * each * age) / (1 + rank / 2) for rank, each in enumerate(hertz))
    return np.asarray(ringing * np.exp(-age / decay))


def _brass(time: Field, start: float, length: float, hertz: float) -> Field:
    age = np.clip(time - start, 0, length)
    wave = sum(np.sin(2 * np.pi * harmonic * hertz * age) / harmonic for harmonic in range(1, 8))
    return np.asarray(wave * np.minimum(age / 0.015, 1) * np.minimum((length - age) / 0.04, 1))


def _dice() -> Field:
    """Two dice bounce on wood, ever sooner and softer."""
    time, bounces = _time(0.32), (0, 0.035, 0.09, 0.125, 0.165, 0.195, 0.22, 0.24, 0.255)
    knocks = (
        0.8**count * _struck(time, at, (1250 + 330 * (count % 2), 2300 + 90 * count, 410), 0.006)
        for count, at in enumerate(bounces)
    )
    return np.asarray(sum(knocks))


def _card() -> Field:
    time = _time(0.16)
    slide = hiss(len(time), 2) * (time / 0.1) ** 2 * (time < 0.1) * 0.5
    return np.asarray(slide + _struck(time, 0.1, (620, 1500, 2700), 0.007))


def _capture() -> Field:
    time = _time(0.42)
    return _brass(time, 0, 0.11, 293.7) + _brass(time, 0.12, 0.3, 440) + _struck(time, 0.12, (98,), 0.07)


def _conquest() -> Field:
    """A wall comes down, and a bugle answers."""
    time = _time(1.3)
    rubble = 3 * hiss(len(time), 18) * np.exp(-time / 0.3) + 2 * _struck(time, 0, (62, 91), 0.2)
    calls = (0.4, 0.12, 293.7), (0.54, 0.12, 370), (0.68, 0.12, 440), (0.82, 0.48, 587.3)
    return np.asarray(rubble + sum(_brass(time, *call) for call in calls))


def _alarm() -> Field:
    time = _time(0.8)
    return np.asarray(sum(_struck(time, at, (660, 1584, 1980, 2970), 0.16) for at in (0, 0.2, 0.4)))


def build() -> Iterator[tuple[str, bytes]]:
    for make in (_dice, _card, _capture, _conquest, _alarm):
        wave = make()
        wave *= np.minimum(np.arange(len(wave))[::-1] / 200, 1)
        yield f"steel-fortress/sounds/{make.__name__[1:]}.8svx", write_8svx(eight_bit(wave), _RATE)
