"""Sound output. pyglet's own thread pulls the frames, so a busy program does not starve it."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

from chipset.amiga.audio_filter import RATE
from port.toolkits.audio.stream import Levels, Stream, sixteen_bit

BUFFER_SECONDS = 0.2
"""How far ahead the sound is made. An effect over music is heard up to so much later."""
SWITCH_SECONDS = 0.0005
"""The longest that the audio thread waits for Python's lock, which it must win many times for one buffer."""
_FRAME_BYTES = 4


@cache
def _media() -> Any:
    """Import pyglet.media. That probes the drivers, which is slow, and ALSA complains of any missing card."""
    with ExitStack() as hushed:
        if sys.platform == "linux":
            with suppress(OSError):
                hushed.callback(os.close, errors := os.dup(2))
                hushed.callback(os.dup2, errors, 2)
                os.dup2(hushed.enter_context(Path(os.devnull).open("wb")).fileno(), 2)
        import pyglet.media
        from pyglet.media.drivers.base import AbstractAudioPlayer

        pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    AbstractAudioPlayer.audio_buffer_length = BUFFER_SECONDS
    return pyglet.media


def has_audio_device() -> bool:
    driver = _media().get_audio_driver()
    return driver is not None and type(driver).__name__ != "SilentDriver"


def _source_of(read: Callable[[int], bytes]) -> Any:
    codecs = _media().codecs

    class Source(codecs.StreamingSource):  # type: ignore[misc, name-defined]
        audio_format = codecs.AudioFormat(2, 16, RATE)

        def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> Any:
            data = read(max(int(num_bytes) // _FRAME_BYTES, 1))
            return codecs.AudioData(data, len(data)) if data else None

    return Source()


class Speaker:
    """Plays a program's stream. While that is silent there is no player, and so no work."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report, self._has_device = report, True
        self._stream: Stream | None = None
        self._levels, self._has_ended = Levels(), True
        self._player: Any = None
        self._usual_switch = sys.getswitchinterval()

    def follow(self, stream: Stream | None, levels: Levels) -> None:
        """Take up the program's present stream and the user's levels."""
        self._levels = levels
        is_wanted = stream is not None and stream.is_playing and self._has_device
        if stream is not self._stream or (is_wanted and self._has_ended):
            self.close()
            self._stream = stream
            if is_wanted:
                self._start()

    def _start(self) -> None:
        if not has_audio_device():
            self._has_device = False
            self._report("There is no audio device, so nothing will be heard")
            return
        sys.setswitchinterval(SWITCH_SECONDS)
        self._has_ended, self._player = False, _media().Player()
        self._player.queue(_source_of(self._read))
        self._player.play()

    def _read(self, frames: int) -> bytes:
        if (stream := self._stream) is None or not stream.is_playing:
            self._has_ended = True
            sys.setswitchinterval(self._usual_switch)
            return b""
        return sixteen_bit(stream.render(frames, self._levels))

    def close(self) -> None:
        if self._player:
            self._player.delete()
            sys.setswitchinterval(self._usual_switch)
        self._player, self._has_ended = None, True
