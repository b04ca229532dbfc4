"""The ProTracker replayer: on each tick it runs a song's four tracks, and writes Paula's registers."""

from collections.abc import Iterator

from chipset.amiga import registers as reg
from chipset.amiga.paula import Paula
from chipset.arrays import Bytes
from port.formats.module import CHANNELS, PERIODS, Module
from port.toolkits.audio.song import Song, song_of
from port.toolkits.audio.track import Block, Instrument, Track


def set_block(paula: Paula, channel: int, block: Block) -> None:
    """Write a channel's location and length. They count when it starts, or when its sample ends."""
    at = 16 * channel
    paula.write(reg.AUD0LCH + at, block.address >> 16)
    paula.write(reg.AUD0LCH + at + 2, block.address & 0xFFFF)
    paula.write(reg.AUD0LEN + at, block.size // 2)


def start_channel(paula: Paula, channel: int, block: Block) -> None:
    stop_channel(paula, channel)
    set_block(paula, channel, block)
    paula.write(reg.DMACON, reg.SETCLR | reg.DMAEN | reg.AUD0EN << channel)


def stop_channel(paula: Paula, channel: int) -> None:
    paula.write(reg.DMACON, reg.AUD0EN << channel)


def bytes_needed(module: Module) -> int:
    """The memory that a module's samples take, with one silent word."""
    return 2 + sum(len(each.data) & ~1 for each in module.samples)


class LoadedModule:
    """A module whose samples have their places in Paula's memory."""

    def __init__(self, module: Module, memory: Bytes, address: int) -> None:
        self.module, self.memory, self.silence = module, memory, Block(address, 2)
        self.song: Song = song_of(module)
        self.is_wide = any(
            each.period and not PERIODS[-1] <= each.period <= PERIODS[0] for each in module.cells
        )
        """Whether it has notes beyond ProTracker's three octaves."""
        self.instruments, at = list[Instrument](), address + 2
        for sample in module.samples:
            size, loop = len(sample.data) & ~1, sample.loop
            start = Block(at, loop.stop if loop.start else size) if size else self.silence
            self.instruments.append(
                Instrument(sample, start, Block(at + loop.start, len(loop)) if loop else self.silence)
            )
            at += size

    def write_samples(self) -> None:
        """Put the samples in memory afresh, since EFx changes them."""
        data = b"\0\0" + b"".join(each.data[: len(each.data) & ~1] for each in self.module.samples)
        self.memory[self.silence.address :][: len(data)] = memoryview(data)


class Replayer:
    """Plays one module. A channel that is `borrowed` is left alone, and comes back with its next note."""

    def __init__(self, loaded: LoadedModule, paula: Paula, repeats: bool) -> None:
        self._paula, self._song, self._repeats = paula, loaded.song, repeats
        loaded.write_samples()
        self._tracks = [
            Track(loaded.instruments, loaded.silence, loaded.memory, loaded.is_wide) for _ in range(CHANNELS)
        ]
        self.borrowed: set[int] = set()
        paula.led_filter = False

    def ticks(self) -> Iterator[float]:
        """Do a tick at each step, and yield the seconds until the next."""
        first: int | None = 0
        while first is not None and self._song.rows:
            for row in self._song.rows[first:]:
                for track, cell in zip(self._tracks, row.cells, strict=True):
                    track.begin_row(cell)
                    if cell.effect == 0xE and cell.parameter < 0x10:
                        self._paula.led_filter = not cell.parameter & 1
                for tick in range(row.speed * (row.repeats + 1)):
                    for channel, track in enumerate(self._tracks):
                        if tick:
                            track.tick(tick % row.speed)
                        if channel not in self.borrowed:
                            self._write(channel, track)
                    yield row.tick_seconds
            first = self._song.restart if self._repeats else None

    def _write(self, channel: int, track: Track) -> None:
        if track.trigger:
            start_channel(self._paula, channel, track.trigger)
        set_block(self._paula, channel, track.loop)
        self._paula.write(reg.AUD0PER + 16 * channel, track.period)
        self._paula.write(reg.AUD0VOL + 16 * channel, track.volume)
