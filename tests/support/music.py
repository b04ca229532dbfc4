"""Small modules to test with, and the reference's method of comparing music."""

import subprocess
import wave

import numpy as np

from chipset.amiga.audio_filter import RATE
from port.formats.module import Cell, Module, Sample
from tests.support.needs import program

SQUARE = bytes([100] * 16 + [156] * 16)


def module_of(*patterns, positions=None, samples=None):
    """Each pattern maps a row to its first cells, each a period, a sample and an effect such as 0xA04."""
    rows = [
        [
            [
                Cell(period, sample, *divmod(effect, 256))
                for period, sample, effect in [*cells, *[(0, 0, 0)] * 4][:4]
            ]
            for cells in (pattern.get(row, ()) for row in range(64))
        ]
        for pattern in patterns
    ]
    samples = samples or [Sample("square", SQUARE, 32, 0, range(32)), Sample("long", b"\0\0" + SQUARE * 64)]
    return Module("test", samples, positions or list(range(len(patterns))), rows)


def read_stereo(path, rate=RATE):
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (2, 2, rate)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, 2).T / 32768


def by_openmpt(path, folder):
    """Its rendering at its usual rate, brought to ours."""
    output = folder / "openmpt.wav"
    options = "--quiet", "--batch", "--force", "--no-float", "--subsong", "0"
    subprocess.run([program("openmpt123"), *options, "-o", output, path], check=True, capture_output=True)
    sides = read_stereo(output, 48000)
    spectrum, length = np.fft.rfft(sides, 48000 * (seconds := sides.shape[1] // 48000 + 1)), sides.shape[1]
    return np.fft.irfft(spectrum, RATE * seconds)[:, : length * RATE // 48000]


def spectrogram(stereo):
    size, mono = RATE // 10, stereo.mean(axis=0)
    windows = mono[: len(mono) // size * size].reshape(-1, size) * np.hanning(size)
    return np.sqrt(np.abs(np.fft.rfft(windows))[:, 5:401])


def likeness(one, other):
    length = min(one.shape[1], other.shape[1])
    return np.corrcoef(*(spectrogram(each[:, :length]).ravel() for each in (one, other)))[0, 1]


def hertz(mono):
    """The strongest frequency."""
    return np.abs(np.fft.rfft((mono - mono.mean()) * np.hanning(len(mono)), 10 * RATE)).argmax() / 10
