"""Writes what a scripted program would be heard to play, on the script's clock."""

from pathlib import Path

from chipset.amiga.audio_filter import RATE
from port.errors import UnsupportedError
from port.files import write_file
from port.formats.wav import stereo_wav
from port.toolkits.audio.stream import Levels, Stream, sixteen_bit

MAX_SECONDS = 1800


class AudioRecorder:
    """Collects 16-bit stereo, silences included."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []
        self._frames = 0

    def listen(self, stream: Stream | None, levels: Levels, until: float) -> None:
        """Take what a stream plays from the last call until this time."""
        if until > MAX_SECONDS:
            raise UnsupportedError(f"--audio is limited to {MAX_SECONDS // 60} minutes")
        while (frames := min(round(until * RATE) - self._frames, RATE)) > 0:
            is_heard = stream is not None and stream.is_playing
            self._pieces.append(
                sixteen_bit(stream.render(frames, levels)) if stream and is_heard else bytes(4 * frames)
            )
            self._frames += frames

    def write(self, path: Path) -> None:
        write_file(path, stereo_wav(self._pieces, RATE))
