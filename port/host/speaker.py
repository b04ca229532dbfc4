"""Sound output. With no audio device pyglet picks a silent driver, and nothing is heard."""

import io
from typing import Any

from port.formats.svx import Sound
from port.formats.wav import write_wav


class Speaker:
    def __init__(self) -> None:
        self._sound: Sound | None = None
        self._player: Any = None

    def follow(self, sound: Sound | None, volume: float = 1) -> None:
        """Start a sound that is not the one already started, and stop the last."""
        if sound is self._sound:
            return
        self._sound = sound
        if self._player:
            self._player.delete()
            self._player = None
        if sound and volume:
            import pyglet.media  # this probes the drivers, so it waits until there is something to play

            self._player = pyglet.media.Player()
            self._player.volume = (sound.volume or 1) * volume
            self._player.queue(pyglet.media.load("sound.wav", io.BytesIO(write_wav(sound)), streaming=False))
            self._player.play()
