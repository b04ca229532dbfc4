"""Paula, against the Hardware Reference Manual's chapter on audio."""

import numpy as np
import pytest

from chipset.amiga import Amiga
from chipset.amiga.audio_filter import RATE
from tests.support.music import hertz

SLOW = 35469
"""A period of 100 samples a second, on a PAL machine."""


def start(machine, channel, samples, period=SLOW, volume=64, address=0x100):
    machine.ram.write(address, np.array(samples, np.int8).tobytes())
    for part, value in (("LCL", address), ("LEN", len(samples) // 2), ("PER", period), ("VOL", volume)):
        machine.write(f"AUD{channel}{part}", value)
    machine.write("DMACON", 0x8200 | 1 << channel)
    return machine


def heard(machine, count, channel=0):
    """The middle of each of the next slow samples, as sample times volume."""
    machine.paula.run(count * RATE // 100)
    return machine.paula.take_channels()[channel].reshape(count, -1)[:, 600].tolist()


def output(machine, frames=RATE // 2):
    machine.paula.run(frames)
    return machine.paula.take()


@pytest.mark.parametrize(("channel", "side"), [(0, 0), (1, 1), (2, 1), (3, 0)])
def test_a_channel_loops_at_its_period_and_volume_on_its_side(channel, side):
    machine = start(Amiga(), channel, [10, 20, -30, 40], volume=32)
    stereo = output(machine, 6 * 441)
    assert stereo[side, 220::441] * 512 == pytest.approx([10, 20, -30, 40, 10, 20], abs=0.01)
    assert not stereo[1 - side].any()


def test_location_and_length_are_reloaded_when_the_sample_ends_or_dma_starts_again():
    machine = start(Amiga(), 0, [1, 2, 3, 4], volume=1)
    assert heard(machine, 1) == [1]
    start(machine, 0, [8, 9], volume=1, address=0x200)
    assert heard(machine, 6) == [2, 3, 4, 8, 9, 8]
    machine.write("DMACON", 1)
    assert heard(machine, 1) == [0]
    assert heard(start(machine, 0, [5, 6], volume=0x7F), 2) == [5 * 64, 6 * 64]


def test_the_stream_is_the_same_however_it_is_cut():
    whole, cut = (start(Amiga(), 1, range(-90, 90, 3), 321) for _ in range(2))
    pieces = np.hstack([output(cut, frames) for frames in (1, 700, 0, 33, 2266)])
    assert np.abs(pieces - output(whole, 3000)).max() < 1e-5


@pytest.mark.parametrize(("standard", "clock"), [("PAL", 3546895), ("NTSC", 3579545)])
def test_pitch_follows_the_clock(standard, clock):
    assert hertz(output(start(Amiga(standard), 0, [99] * 4 + [-99] * 4, 447))[0]) == pytest.approx(
        clock / 447 / 8, abs=0.2
    )


@pytest.mark.parametrize(
    ("has_led", "frequency", "gain"), [(False, 4421, 0.707), (True, 3091, 0.82 * 0.66), (True, 200, 1)]
)
def test_the_filters(has_led, frequency, gain):
    period = round(3546895 / frequency / 4)
    machine = start(Amiga(), 0, [0, 100, 0, -100], period)
    machine.paula.led_filter, time = has_led, np.arange(RATE // 2) / RATE
    strength = 2 * abs((output(machine)[0] * np.exp(2j * np.pi * time * 3546895 / period / 4)).mean())
    assert strength / (100 / 256 * np.sinc(1 / 4)) == pytest.approx(gain, rel=0.03)


def test_a_channel_that_modulates_volume_is_silent():
    machine = start(start(Amiga(), 1, [1, 1], address=0x200), 0, [0, 10, 0, 20])
    machine.write("ADKCON", 0x8001)
    assert heard(machine, 8, 1) == [64, 64, 10, 10, 20, 20, 10, 10]
    assert not any(heard(machine, 4))
    machine.write("ADKCON", 0x0001)
    assert any(heard(machine, 4))


@pytest.mark.parametrize(("attach", "words", "volume"), [(0x10, [1, 0], 64), (0x11, [0, 16, 1, 0], 16)])
def test_modulating_the_period_alone_or_in_turn_with_the_volume(attach, words, volume):
    machine = start(start(Amiga(), 1, [1] * 8 + [-1] * 8, address=0x200), 0, words)
    machine.write("ADKCON", 0x8000 | attach)
    output(machine, RATE // 10)
    assert hertz(output(machine)[1]) == pytest.approx(3546895 / 256 / 16, abs=0.5)
    assert max(np.abs(heard(machine, 2, 1))) == volume
