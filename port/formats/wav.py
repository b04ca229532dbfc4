"""WAV sounds, as eight-bit PCM."""

import io
import wave

import numpy as np

from port.errors import DamagedError
from port.formats.svx import USUAL_RATE, Sound


def read_wav(data: bytes) -> Sound:
    """Whole-number PCM, cut to its top eight bits."""
    try:
        with wave.open(io.BytesIO(data)) as file:
            channels, width, rate = file.getparams()[:3]
            frames = file.readframes(len(data))
    except (wave.Error, EOFError, RuntimeError) as error:
        raise DamagedError(f"not a plain WAV file ({error})") from error
    size = channels * width
    top = np.frombuffer(frames, np.uint8, len(frames) // size * size)[width - 1 :: width] ^ np.uint8(
        0x80 * (width == 1)
    )
    if not top.size:
        raise DamagedError("the sound has no samples")
    return Sound(top.view(np.int8).reshape(-1, channels).T, rate or USUAL_RATE)


def write_wav(sound: Sound) -> bytes:
    """The samples as they are, in eight bits."""
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((len(sound.samples), 1, sound.rate, 0, "NONE", ""))
        file.writeframes((sound.samples.T.view(np.uint8) ^ 0x80).tobytes())
    return stream.getvalue()
