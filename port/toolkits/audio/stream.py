"""What a front end listens to: a source of stereo frames, and the user's levels."""

from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chipset.amiga.audio_filter import RATE
from port.formats.svx import Sound

Stereo: TypeAlias = NDArray[np.float32]
"""Left and right by time, at RATE, from -1 to 1."""


class Levels(NamedTuple):
    """The user's volumes and stereo separation, each from 0 to 1. A separation of 1 is the Amiga's own."""

    music: float = 1
    effects: float = 1
    separation: float = 1


class Stream(Protocol):
    """Sound that is made as it is asked for, perhaps by another thread than the program's."""

    @property
    def is_playing(self) -> bool:
        """Whether there is anything to hear. Nothing is asked of a stream that is not playing."""

    def render(self, frames: int, levels: Levels) -> Stereo:
        """The next so many frames."""


def narrowed(stereo: Stereo, separation: float) -> Stereo:
    """Mix some of each side into the other."""
    near, far = (1 + separation) / 2, (1 - separation) / 2
    return np.array([[near, far], [far, near]], np.float32) @ stereo


def sixteen_bit(stereo: Stereo) -> bytes:
    """Frames as a WAV file or an audio device takes them."""
    return np.rint(np.clip(stereo.T, -1, 1) * 32767).astype("<i2").tobytes()


class SoundStream:
    """A sampled sound, once through at its own rate. It is for files, which may not fit in chip RAM."""

    def __init__(self, sound: Sound) -> None:
        self._sound, self._frames_done = sound, 0

    @property
    def is_playing(self) -> bool:
        return self._frames_done < self._sound.seconds * RATE

    def render(self, frames: int, levels: Levels) -> Stereo:
        sound, first = self._sound, self._frames_done
        self._frames_done += frames
        places = np.arange(first, first + frames) * sound.rate // RATE
        sides = sound.samples[
            [[0], [min(len(sound.samples), 2) - 1]], places[places < sound.samples.shape[1]]
        ]
        played = sides.astype(np.float32) * ((sound.volume or 1) * levels.effects / 128)
        return np.pad(narrowed(played, levels.separation), ((0, 0), (0, frames - played.shape[1])))
