"""The sounds of the arena: sweeps, filtered noise, and voices shaped by formants. None loops."""

from collections.abc import Iterator

import numpy as np

from port.engine.chance import Chance
from port.formats.svx import write_8svx
from port.toolkits.paint import Field
from scripts.art.synth import beats, eight_bit, hiss, tone

RATE = 8363
_AH, _OH = ((750, 130), (1200, 160), (2500, 300)), ((450, 110), (850, 140))


def _curve(length: int, *levels: float) -> Field:
    """Straight lines through evenly spaced levels."""
    return np.asarray(np.interp(np.linspace(0, len(levels) - 1, length), range(len(levels)), levels))


def _phase(hertz: Field) -> Field:
    return np.cumsum(hertz) / RATE


def _sweep(length: int, *hertz: float) -> Field:
    return np.sin(2 * np.pi * _phase(_curve(length, *hertz)))


def _filtered(wave: Field, *bands: tuple[int, int]) -> Field:
    """Each band is a centre and a width in hertz."""
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    gain = np.sum([1 / (1 + ((hertz - centre) / width) ** 2) for centre, width in bands], axis=0)
    result = np.fft.irfft(np.fft.rfft(wave - wave.mean()) * gain, len(wave))
    return np.asarray(result / np.abs(result).max())


def _voice(length: int, vowel: tuple[tuple[int, int], ...], *hertz: float) -> Field:
    rasp = _curve(length, *hertz) * (1 + 0.12 * hiss(length, 20))
    return _filtered(_phase(rasp) % 1 + 0.12 * hiss(length, 1), *vowel)


def _thud(length: int, hertz: int) -> Field:
    return (_sweep(length, hertz, hertz / 2, hertz / 3) + 0.7 * hiss(length, 7)) * beats(length, 1, 5)


def _bell(length: int, hertz: int) -> Field:
    wave = _sweep(length, hertz, hertz) + 0.35 * _sweep(length, 2 * hertz, 2 * hertz)
    return wave * beats(length, 1, 4)


def _clank(length: int) -> Field:
    partials = np.mean([_sweep(length, hertz, hertz) for hertz in (523, 1187, 1790, 2710)], axis=0)
    return np.asarray(partials * beats(length, 1, 5) + 0.6 * hiss(length, 1) * beats(length, 1, 30))


def _mixed(*parts: tuple[int, Field]) -> Field:
    """Each part is where it starts, and its wave."""
    total = np.zeros(max(start + len(wave) for start, wave in parts))
    for start, wave in parts:
        total[start : start + len(wave)] += wave
    return total


def _crowd(length: int) -> Field:
    """A roar of many voices, with a horn and two whistlers in it."""
    chance, voices = Chance(7), np.zeros(length)
    for _ in range(40):
        pitch = 150 + 260 * chance.fraction()
        hertz = _curve(length, *(pitch * (rise + 0.2 * chance.fraction()) for rise in (0.7, 1, 1.1, 1, 0.8)))
        voices += (_phase(hertz) % 1 - 0.5) * _curve(length, *(chance.fraction() for _ in range(9)))
    roar = _filtered(voices + 3 * hiss(length, 1), *_AH) * _curve(length, 0.2, 1, 1, 1, 0.9, 0.7, 0.35, 0)
    horn = np.sum([_phase(_curve(6000, hertz, hertz)) % 1 for hertz in (233, 294, 349)], axis=0)
    whistle = 0.16 * _sweep(3000, 1700, 2600, 2700, 1900) * _curve(3000, 0, 1, 1, 0)
    blast = 0.6 * _filtered(horn, (600, 700)) * _curve(6000, 1, 1, 1, 1, 0.8, 0)
    return np.tanh(1.8 * _mixed((0, roar), (0, blast), (6500, whistle), (10500, 0.7 * whistle[::-1])))


def _waves() -> dict[str, Field]:
    crack = hiss(500, 1) * beats(500, 1, 6)
    mains = np.sign(_sweep(4000, 110, 100, 70)) * (0.6 + 0.4 * np.sign(hiss(4000, 90)))
    shimmer = _curve(5200, 180, 420, 1000, 2100) * (1 + 0.2 * tone(5200, 14))
    pea = 2350 + 170 * tone(2800, 12)
    return {
        "step": _thud(560, 190) + 0.25 * _clank(560),
        "jump": (_sweep(2000, 170, 420, 640, 700) + 0.4 * hiss(2000, 3)) * _curve(2000, 0.8, 1, 0.5, 0),
        "check": np.tanh(2 * _mixed((0, _thud(2200, 170)), (0, crack), (120, 0.6 * _clank(1800)))),
        "fall": _mixed((0, _thud(1800, 130)), (1100, 0.5 * _thud(1500, 110)), (1200, 0.2 * _clank(900))),
        "dodge": _filtered(hiss(1700, 1), (2100, 500)) * _curve(1700, 0, 0.4, 1, 0.1, 0)
        + _filtered(hiss(1700, 1), (800, 250)) * _curve(1700, 0, 0, 0.5, 0.8, 0),
        "shock": (mains + hiss(4000, 1) * beats(4000, 23, 3) + 0.3 * _sweep(4000, 3000, 900, 2400, 500))
        * _curve(4000, 1, 1, 0.9, 0.7, 0),
        "warp": (np.sin(2 * np.pi * _phase(shimmer)) + 0.5 * np.sin(3 * np.pi * _phase(shimmer)))
        * _curve(5200, 0.1, 0.8, 1, 0.7, 0),
        "blob": _mixed(
            (0, hiss(2400, 4) * beats(2400, 1, 4) * (1 + tone(2400, 9))),
            *(
                (500 + 520 * index, _sweep(700, hertz, 2.6 * hertz) * _curve(700, 0, 1 - index / 9, 0.4, 0))
                for index, hertz in enumerate((260, 170, 310, 140, 200, 110))
            ),
        ),
        "injury": _mixed(
            (0, crack), (330, crack), (500, _voice(2700, _OH, 170, 210, 120) * _curve(2700, 0, 1, 0.8, 0))
        ),
        "death": _mixed(
            (0, _voice(5200, _AH, 260, 330, 270, 180, 80) * _curve(5200, 0.3, 1, 0.9, 0.6, 0)),
            (4300, 0.7 * _thud(2100, 110)),
        ),
        "ball": _mixed(
            *((520 * index, _bell(2200, hertz)) for index, hertz in enumerate((523, 659, 784, 1047)))
        ),
        "fumble": _mixed(
            *((start, _clank(900) * 0.7**index) for index, start in enumerate((0, 1100, 1850, 2350)))
        ),
        "whistle": (np.sin(2 * np.pi * _phase(pea)) * (1 + 0.3 * tone(2800, 12)) + 0.2 * hiss(2800, 1))
        * _curve(2800, 0.3, 1, 1, 1, 1, 1, 0.8, 0),
        "tick": (_sweep(300, 1500, 1300) + 0.5 * hiss(300, 1)) * beats(300, 1, 7),
        "goal": _crowd(17000),
    }


def build() -> Iterator[tuple[str, bytes]]:
    for name, wave in _waves().items():
        ends = np.minimum(np.arange(len(wave)) / 6, np.arange(len(wave))[::-1] / 60).clip(0, 1)
        yield f"crush/sounds/{name}.8svx", write_8svx(eight_bit(wave * ends), RATE)
