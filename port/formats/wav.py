"""WAV sounds. Whole-number and floating-point samples are read as eight bits, and eight bits are written.

The standard library's `wave` reads no floating point, and no extensible header before Python 3.12.
"""

import io
import wave
from collections.abc import Iterable
from uuid import UUID

import numpy as np
from construct import Bytes, If, Int16ul, Int32ul, Padding, Struct, this
from numpy.typing import NDArray

from port.errors import DamagedError, UnsupportedError
from port.formats.iff import MAX_CHUNKS
from port.formats.layout import parse
from port.formats.svx import MAX_SAMPLES, USUAL_RATE, Sound

MAX_CHANNELS = 64
HIGHEST_RATE = 768_000
_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_FMT = Struct(
    "wFormatTag" / Int16ul,
    "nChannels" / Int16ul,
    "nSamplesPerSec" / Int32ul,
    "nAvgBytesPerSec" / Int32ul,
    "nBlockAlign" / Int16ul,
    "wBitsPerSample" / Int16ul,
    "extension" / If(this.wFormatTag == _EXTENSIBLE, Struct(Padding(8), "SubFormat" / Bytes(16))),
)
_COMPRESSIONS = {
    0x02: "Microsoft ADPCM",
    0x06: "A-law",
    0x07: "mu-law",
    0x11: "IMA ADPCM",
    0x31: "GSM",
    0x55: "MP3",
}
_UNKNOWN_SIZES = (0, 0x7FFFF000, 0x7FFFFFFF, 0xFFFFFFFF)
"""What programs give as the size of the samples when they write to a pipe."""


def is_wav(head: bytes) -> bool:
    return head[:4] == b"RIFF" and head[8:12] == b"WAVE"


def _format_and_samples(data: bytes, warnings: list[str]) -> tuple[memoryview, memoryview]:
    """The contents of the `fmt ` and `data` chunks."""
    chunks: dict[bytes, memoryview] = {}
    at = 12
    for _ in range(MAX_CHUNKS):
        if at + 8 > len(data):
            raise DamagedError("the WAV file has no format or no samples")
        name, size = data[at : at + 4], int.from_bytes(data[at + 4 : at + 8], "little")
        if name == b"data" and size in _UNKNOWN_SIZES:
            size = len(data) - at - 8
        chunks[name] = memoryview(data)[at + 8 : at + 8 + size]
        if name == b"data" and len(chunks[name]) < size:
            warnings.append(f"its samples claim {size} bytes and have {len(chunks[name])}")
        if b"fmt " in chunks and b"data" in chunks:
            return chunks[b"fmt "], chunks[b"data"]
        at += 8 + size + (size & 1)
    raise UnsupportedError(f"it has over {MAX_CHUNKS} chunks")


def _eight_bits(samples: memoryview, tag: int, width: int) -> NDArray[np.int8]:
    """The top eight bits of samples that are `width` bytes each."""
    if tag == _FLOAT:
        levels = np.nan_to_num(np.frombuffer(samples, f"<f{width}")).clip(-1, 127 / 128)
        result: NDArray[np.int8] = np.floor(levels * 128).astype(np.int8)
        return result
    if width == 1:  # the only width that is unsigned
        return (np.frombuffer(samples, np.uint8) ^ np.uint8(0x80)).view(np.int8)
    return np.frombuffer(samples, np.int8)[width - 1 :: width].copy()


def read_wav(data: bytes) -> Sound:
    """Read uncompressed samples of any width, and keep their top eight bits."""
    if not is_wav(data):
        raise UnsupportedError("not a WAV file")
    warnings: list[str] = []
    format_chunk, samples = _format_and_samples(data, warnings)
    header = parse(_FMT, format_chunk, "the WAV header")
    tag = UUID(bytes_le=header.extension.SubFormat).time_low if header.extension else header.wFormatTag
    channels, rate, bits = header.nChannels, header.nSamplesPerSec, header.wBitsPerSample
    if tag not in (_PCM, _FLOAT):
        compression = _COMPRESSIONS.get(tag, f"format {tag:#x}")
        raise UnsupportedError(f"a WAV file compressed as {compression}; save it as PCM")
    # Samples may lie in wider containers: 24 bits in four bytes, say.
    width = max(header.nBlockAlign // max(channels, 1), (bits + 7) // 8)
    if not (channels and bits) or width > 8 or (tag == _FLOAT and width not in (4, 8)):
        raise DamagedError(f"its header gives {channels} channels of {bits} bits")
    if channels > MAX_CHANNELS or rate > HIGHEST_RATE:
        raise UnsupportedError(f"it is over the limit of {MAX_CHANNELS} channels or {HIGHEST_RATE:,} Hz")
    count = len(samples) // (width * channels) * channels
    if count > MAX_SAMPLES:
        raise UnsupportedError(f"it is over the limit of {MAX_SAMPLES:,} samples")
    if not count:
        raise DamagedError("the sound has no samples")
    if not rate:
        warnings.append(f"it has no sample rate, so {USUAL_RATE} Hz is used")
    top = _eight_bits(samples[: count * width], tag, width)
    return Sound(top.reshape(-1, channels).T, rate or USUAL_RATE, warnings=warnings)


def write_wav(sound: Sound) -> bytes:
    """The samples as they are, in eight bits."""
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((len(sound.samples), 1, sound.rate, 0, "NONE", ""))
        file.writeframes((sound.samples.T.view(np.uint8) ^ 0x80).tobytes())
    return stream.getvalue()


def stereo_wav(pieces: Iterable[bytes], rate: int) -> bytes:
    """A file of 16-bit frames, left and right."""
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        for piece in pieces:
            file.writeframesraw(piece)
    return stream.getvalue()
