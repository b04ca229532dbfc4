"""The engine noises and the explosion, made of pulses and filtered noise. All but the explosion loop."""

import numpy as np
from numpy.typing import NDArray

from port.engine.chance import Chance
from scripts.art.paint import Field


def _noise(length: int, smoothing: int) -> Field:
    chance = Chance(length)
    white = np.array([chance.fraction() - 0.5 for _ in range(length)])
    smooth = np.mean([np.roll(white, step) for step in range(smoothing)], axis=0)
    return np.asarray(smooth / np.abs(smooth).max())


def _beats(length: int, count: int, sharpness: float) -> Field:
    return np.asarray(np.exp(-sharpness * (np.arange(length) * count / length % 1)))


def _tone(length: int, cycles: int) -> Field:
    return np.sin(2 * np.pi * cycles * np.arange(length) / length)


def build_sounds() -> dict[str, NDArray[np.int8]]:
    waves = {
        "DEEP": _tone(2400, 60) * (0.6 + 0.4 * _tone(2400, 2)) + 0.3 * _noise(2400, 30),
        "March": _noise(1200, 2) * _beats(1200, 2, 11) + 0.6 * _tone(1200, 54) * _beats(1200, 2, 16),
        "GND": _tone(400, 16) * _beats(400, 8, 2) + 0.6 * _noise(400, 2) * _beats(400, 4, 6),
        "air": 0.7 * _noise(640, 3) + 0.4 * _tone(640, 32) + 0.2 * _tone(640, 65),
        "SEA": 0.6 * _noise(1800, 4) * (0.7 + 0.3 * _tone(1800, 1)) + _tone(1800, 63) * _beats(1800, 9, 3),
        "xpl4": (_noise(3200, 2) * _beats(3200, 1, 14) + 1.4 * _noise(3200, 14) * _beats(3200, 1, 4)).clip(
            -1, 1
        ),
        "UWD": _tone(2200, 620) * _beats(2200, 1, 7) + 0.25 * _noise(2200, 24),
        "mechinf": np.sign(_tone(600, 15)) * 0.4 + _noise(600, 3) * _beats(600, 15, 3),
        "motor0": _tone(1600, 40) * 0.6 + 0.4 * _tone(1600, 81) + 0.4 * _noise(1600, 6),
        "chop1": _noise(1560, 2) * _beats(1560, 10, 5) + 0.2 * _tone(1560, 130),
    }
    return {name: np.rint(wave * 120 / np.abs(wave).max()).astype(np.int8) for name, wave in waves.items()}
