"""Music and effects on one Paula, as one stream."""

from collections.abc import Iterator
from threading import RLock

import numpy as np

from chipset.amiga import registers as reg
from chipset.amiga.audio_filter import RATE
from chipset.amiga.beam import STANDARDS
from chipset.amiga.paula import CHANNELS, Paula
from port.formats.module import Module
from port.toolkits.audio.replayer import (
    LoadedModule,
    Replayer,
    bytes_needed,
    start_channel,
    stop_channel,
)
from port.toolkits.audio.stream import Levels, Stereo, narrowed
from port.toolkits.audio.track import Block

_BORROWED, _CENTRED = {3}, {2, 3}
"""The channels of an effect: one while there is music, and otherwise one on each side."""
_PIECE = RATE // 4


class Mixer:
    """Runs a replayer's ticks and the ends of effects between Paula's frames. Any thread may render it."""

    def __init__(self, paula: Paula) -> None:
        self._paula, self._lock = paula, RLock()
        self._replayer: Replayer | None = None
        self._ticks: Iterator[float] = iter(())
        self._to_tick = 0.0
        """The frames until the next tick."""
        self._effect_channels: set[int] = set()
        self._effect_frames = 0
        self.muted: set[int] = set()
        """The channels that are not to be heard."""

    @property
    def is_playing(self) -> bool:
        return self._replayer is not None or bool(self._effect_channels)

    def play_music(self, loaded: LoadedModule, repeats: bool, start: float = 0) -> None:
        """Begin a module, so many seconds into it."""
        with self._lock:
            self.stop_music()
            self._replayer = Replayer(loaded, self._paula, repeats)
            self._replayer.borrowed = self._effect_channels
            self._ticks, self._to_tick = self._replayer.ticks(), 0
            while start > 1e-6 and (seconds := next(self._ticks, None)):
                self._paula.skip(round(seconds * RATE))
                start -= seconds

    def stop_music(self) -> None:
        with self._lock:
            self._replayer, self._paula.led_filter = None, False
            for channel in set(range(CHANNELS)) - self._effect_channels:
                stop_channel(self._paula, channel)

    def play_effect(self, block: Block, period: int, volume: int, seconds: float | None = None) -> None:
        """Play a sample once, or over and over for `seconds`. It cuts off the effect before it."""
        paula = self._paula
        with self._lock:
            self.stop_effect()
            self._effect_channels |= _BORROWED if self._replayer else _CENTRED
            length = block.size * period / paula.clock if seconds is None else seconds
            self._effect_frames = int(length * RATE)
            for channel in self._effect_channels:
                start_channel(paula, channel, block)
                paula.write(reg.AUD0PER + 16 * channel, period)
                paula.write(reg.AUD0VOL + 16 * channel, volume)

    def stop_effect(self) -> None:
        with self._lock:
            while self._effect_channels:
                stop_channel(self._paula, self._effect_channels.pop())

    def render(self, frames: int, levels: Levels) -> Stereo:
        pieces = [self._render(min(frames - done, _PIECE), levels) for done in range(0, frames, _PIECE)]
        return narrowed(np.hstack(pieces) if pieces else np.zeros((2, 0), np.float32), levels.separation)

    def _render(self, frames: int, levels: Levels) -> Stereo:
        with self._lock:
            while frames:
                if self._effect_channels and not self._effect_frames:
                    self.stop_effect()
                if self._replayer and self._to_tick < 1:
                    if (seconds := next(self._ticks, None)) is None:
                        self.stop_music()
                    self._to_tick += (seconds or 0) * RATE
                count = min(frames, int(self._to_tick) if self._replayer else frames)
                count = min(count, self._effect_frames) if self._effect_channels else count
                for channel in range(CHANNELS):
                    level = levels.effects if channel in self._effect_channels else levels.music
                    self._paula.set_gain(channel, level * (channel not in self.muted))
                self._paula.run(count)
                frames, self._to_tick = frames - count, self._to_tick - count
                self._effect_frames = max(self._effect_frames - count, 0)
            return self._paula.take()


def player_of(module: Module) -> tuple[Mixer, LoadedModule]:
    """A PAL Paula with memory of its own, so that a module of any size can be played."""
    memory = np.zeros(bytes_needed(module), np.uint8)
    paula, loaded = Paula(memory, STANDARDS["PAL"].clock), LoadedModule(module, memory, 0)
    if loaded.is_wide:
        paula.shortest_period = 1
    return Mixer(paula), loaded


def rendered(module: Module, levels: Levels) -> Iterator[Stereo]:
    """A module once through, a second at a time."""
    mixer, loaded = player_of(module)
    mixer.play_music(loaded, repeats=False)
    frames = round(loaded.song.seconds * RATE)
    return (mixer.render(min(frames - done, RATE), levels) for done in range(0, frames, RATE))
