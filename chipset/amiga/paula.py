"""Paula's audio: four channels that play 8-bit samples from chip RAM, each with a period and a volume.

`run` moves the channels on and notes what they play, and `take` turns all of that into samples at once.
So a whole buffer costs a few calls of numpy, however many register writes fall in it. Left out: interrupts,
samples that the processor writes to AUDxDAT, and the pulse-width way in which the volume is really made.
"""

from dataclasses import dataclass, field
from math import ceil

import numpy as np
from numpy.typing import NDArray

from chipset.amiga import registers as reg
from chipset.amiga.audio_filter import OVERSAMPLING, RATE, OutputFilter
from chipset.arrays import Bytes

CHANNELS = 4
SHORTEST_PERIOD = 113
"""DMA gives a channel one word in each line, so it cannot play faster."""
AUDIO_REGISTERS = frozenset((reg.DMACON, reg.ADKCON, *range(reg.AUD0LCH, reg.AUD0LCH + 16 * CHANNELS, 2)))
_SIDES = np.array([[1, 0, 0, 1], [0, 1, 1, 0]], np.float32)
_FULL_SCALE = 2 * 128 * 64


@dataclass(slots=True)
class _Channel:
    location: int = 0
    words: int = 0
    period: int = 0
    volume: int = 0
    """The registers. Location and length are read only when DMA starts, and whenever the sample ends."""
    is_enabled: bool = False
    start: int = 0
    size: int = 2
    position: float = 0
    """The sample that is playing, and the place in it, in bytes."""
    gain: float = 1
    stretches: list[tuple[float, ...]] = field(default_factory=list)
    """What it has played since the last `take`: count, start, size, position, step and loudness."""

    def reload(self) -> None:
        self.start, self.size = self.location, 2 * (self.words or 0x10000)


class Paula:
    """The four channels. 0 and 3 are on the left, and 1 and 2 on the right."""

    def __init__(self, memory: Bytes, clock: int) -> None:
        self._memory, self.clock = memory.view(np.int8), clock
        self.shortest_period = SHORTEST_PERIOD
        self.led_filter = False
        """Whether the power light is bright, which also switches in the second filter."""
        self._channels = [_Channel() for _ in range(CHANNELS)]
        self._has_dma, self._attachments = False, 0
        self._filter = OutputFilter()
        self._led_states: list[tuple[int, bool]] = []

    def write(self, offset: int, value: int) -> None:
        """Take a word for one of AUDIO_REGISTERS."""
        is_setting = bool(value & reg.SETCLR)
        if offset == reg.DMACON:
            if value & reg.DMAEN:
                self._has_dma = is_setting
            for number, channel in enumerate(self._channels):
                if value & reg.AUD0EN << number and channel.is_enabled != is_setting:
                    channel.is_enabled, channel.position = is_setting, 0
                    channel.reload()
        elif offset == reg.ADKCON:
            self._attachments = (
                self._attachments | value if is_setting else self._attachments & ~value
            ) & 0xFF
        else:
            channel, register = self._channels[offset - reg.AUD0LCH >> 4], reg.AUD0LCH + (offset & 15)
            if register < reg.AUD0LEN:
                channel.location = reg.with_half(channel.location, register, value)
            elif register == reg.AUD0LEN:
                channel.words = value
            elif register == reg.AUD0PER:
                channel.period = value
            elif register == reg.AUD0VOL:
                channel.volume = min(value & 0x7F, 64)

    def set_gain(self, channel: int, gain: float) -> None:
        """Scale one channel from now on. The real chip has no such thing: it is for the user's volumes."""
        self._channels[channel].gain = gain

    def _step_of(self, channel: _Channel) -> float:
        """The bytes that a channel moves on in one sample at the oversampled rate."""
        if not (channel.is_enabled and self._has_dma):
            return 0
        return self.clock / max(channel.period or 0x10000, self.shortest_period) / (RATE * OVERSAMPLING)

    def run(self, frames: int) -> None:
        """Let so many frames of output pass."""
        self._led_states.append((frames, self.led_filter))
        left = frames * OVERSAMPLING
        while left:
            count = self._until_modulation(left) if self._attachments else left
            for number, channel in reversed(list(enumerate(self._channels))):
                if attached := self._attachments >> number & 0x11:
                    self._modulate(number, attached, count)
                else:
                    self._play(channel, count, channel.volume * channel.gain)
            left -= count

    def skip(self, frames: int) -> None:
        """Let frames pass that nobody is to hear."""
        self.run(frames)
        self._led_states.clear()
        for channel in self._channels:
            channel.stretches.clear()

    def _play(self, channel: _Channel, count: int, loudness: float) -> None:
        if not (step := self._step_of(channel)):
            channel.stretches.append((count, 0, 2, 0, 0, 0))
            return
        is_changing = (channel.start, channel.size) != (channel.location, 2 * (channel.words or 0x10000))
        if is_changing and (first := ceil((channel.size - channel.position) / step)) <= count:
            channel.stretches.append((first, channel.start, channel.size, channel.position, step, loudness))
            channel.position, count = max(channel.position + first * step - channel.size, 0), count - first
            channel.reload()
        channel.stretches.append((count, channel.start, channel.size, channel.position, step, loudness))
        channel.position = (channel.position + count * step) % channel.size

    def _until_modulation(self, most: int) -> int:
        """The time until any modulating channel has used up its present word."""
        for number, channel in enumerate(self._channels):
            if self._attachments >> number & 0x11 and (step := self._step_of(channel)):
                most = min(most, max(ceil((2 - channel.position % 2) / step), 1))
        return most

    def _modulate(self, number: int, attached: int, count: int) -> None:
        """Run a silent channel whose words go to the next one's volume, its period, or to each in turn."""
        channel, before = self._channels[number], self._channels[number].position % 2
        at = channel.start + (int(channel.position) & ~1)
        word = int.from_bytes(self._memory.take((at, at + 1), mode="wrap").tobytes())
        is_period = attached == 0x10 or (attached == 0x11 and (at - channel.start) & 2)
        if before + count * self._step_of(channel) >= 2 and number + 1 < CHANNELS:
            self.write((reg.AUD0PER if is_period else reg.AUD0VOL) + 16 * (number + 1), word)
        self._play(channel, count, 0)

    def take_channels(self) -> NDArray[np.float32]:
        """What each channel has played since the last take, unfiltered, as sample times volume."""
        stretches = np.array(
            [each for channel in self._channels for each in channel.stretches], float
        ).reshape(-1, 6)
        for channel in self._channels:
            channel.stretches.clear()
        counts = stretches[:, 0].astype(np.intp)
        stretches[:, 3] -= (np.cumsum(counts) - counts) * stretches[:, 4]
        start, size = (np.repeat(stretches[:, column].astype(np.int32), counts) for column in (1, 2))
        places = np.repeat(stretches[:, 4], counts)
        places *= np.arange(len(places))
        places += np.repeat(stretches[:, 3] + 1e-7, counts)
        samples = self._memory.take(places.astype(np.int32) % size + start, mode="wrap")
        played = np.repeat(stretches[:, 5].astype(np.float32), counts)
        played *= samples
        return played.reshape(CHANNELS, -1)

    def take(self) -> NDArray[np.float32]:
        """Left and right since the last take, through an A500's filters. Two full channels reach 1."""
        states, self._led_states = self._led_states, []
        channels = self.take_channels()
        frames = sum(channels[:, phase::OVERSAMPLING] for phase in range(OVERSAMPLING))
        stereo = np.asarray(_SIDES @ frames / (_FULL_SCALE * OVERSAMPLING), np.float32)
        return self._filter.apply(stereo, states)
