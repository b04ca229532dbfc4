"""What the sounds are made of. Lengths are in samples."""

import numpy as np
from numpy.typing import NDArray

from port.engine.chance import Chance
from port.toolkits.paint import Field


def hiss(length: int, smoothing: int) -> Field:
    """Noise, averaged over `smoothing` samples."""
    chance = Chance(length)
    white = np.array([chance.fraction() - 0.5 for _ in range(length)])
    smooth = np.mean([np.roll(white, step) for step in range(smoothing)], axis=0)
    return np.asarray(smooth / np.abs(smooth).max())


def beats(length: int, count: int, sharpness: float) -> Field:
    """An envelope of `count` pulses, each of which dies away."""
    return np.asarray(np.exp(-sharpness * (np.arange(length) * count / length % 1)))


def tone(length: int, cycles: int) -> Field:
    return np.sin(2 * np.pi * cycles * np.arange(length) / length)


def eight_bit(wave: Field) -> NDArray[np.int8]:
    samples: NDArray[np.int8] = np.rint(wave * 120 / np.abs(wave).max()).astype(np.int8)
    return samples
