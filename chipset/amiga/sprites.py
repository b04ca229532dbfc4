"""Denise's sprites: from the writes to each channel's registers to the pixels that they put on the raster.

Whenever the counter meets an armed channel's HSTART, DATA and DATB are copied to its shifters.
Left out: collisions.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from chipset.amiga.beam import LORES_COLUMNS, PIXELS_PER_LINE
from chipset.amiga.field import Field
from chipset.amiga.registers import Registers
from chipset.amiga.sprite_dma import CHANNELS, Channel, SpriteSchedule
from chipset.amiga.timeline import Timeline
from chipset.amiga.window import matches
from chipset.arrays import Ints, Longs

_CONTROL_DELAY, _DATA_DELAY = 3, 2
"""Pixels until a write counts."""
_ATTACH = 0x80
_PIXELS = np.arange(16)
_LOWEST_CHANNEL = np.array([((value & -value).bit_length() - 1) // 2 for value in range(256)])


class SpritePixels(NamedTuple):
    """The lores pixels of the raster at which any sprite shows, if no playfield covers it."""

    rows: Longs
    columns: Longs
    """In lores pixels."""
    values: Longs
    """Two bits for each channel, with channel 0 lowest."""
    attached: Longs
    """A bit for each pair."""

    def front(self) -> tuple[Longs, Longs]:
        """The channel that is in front at each pixel, and its pen."""
        low = self.values & 0xFF
        channels = np.where(low, _LOWEST_CHANNEL[low], 4 + _LOWEST_CHANNEL[self.values >> 8])
        pairs = channels >> 1
        alone = 4 * pairs + (self.values >> 2 * channels & 3)
        return channels, 16 + np.where(self.attached >> pairs & 1, self.values >> 4 * pairs & 15, alone)


NO_SPRITES = SpritePixels(*np.zeros((4, 0), np.int64))


def _controls(channel: Channel) -> tuple[Timeline, Timeline]:
    """The h of a channel's first pixel, and its CTL, as Denise has them."""
    times, position, control = np.array(channel.controls).T
    times = 2 * times + _CONTROL_DELAY
    times[0] = -1
    return Timeline(times, (2 * (position & 0xFF) | control & 1) + 1), Timeline(times, control)


def shifter_loads(channel: Channel, field: Field) -> tuple[Longs, Longs]:
    """The times, in pixels, at which a channel's shifters are loaded, and the 16 pixels of each load."""
    first = np.array([[-2, -2], [0, 1], channel.first_data])
    times, is_datb, words = np.concatenate([first, *channel.data_writes], axis=1)
    if len(channel.data_writes) > 1:
        order = times.argsort(kind="stable")
        times, is_datb, words = times[order], is_datb[order], words[order]
    times, is_data = 2 * times + _DATA_DELAY, is_datb == 0
    data, datb = Timeline(times[is_data], words[is_data]), Timeline(times[~is_data], words[~is_data])
    disarmed = 2 * np.array(channel.disarmed) + _CONTROL_DELAY
    disarmed[0] = -3 if channel.was_armed else -1
    loads = matches(_controls(channel)[0], 0, field.lines * PIXELS_PER_LINE + PIXELS_PER_LINE // 2)
    loads = loads[Timeline(data.times, data.times).at(loads) > Timeline(disarmed, disarmed).at(loads)]
    pixels = (data.at(loads) | datb.at(loads) << 17)[:, None] >> 15 - _PIXELS
    return loads, pixels & 1 | pixels >> 16 & 2


def _sprite_pixels(channels: Sequence[Channel], field: Field, sprites_from: Ints) -> SpritePixels:
    """A field's sprite pixels that lie in the window, and right of each row's column in `sprites_from`."""
    live = [each for each in channels if each.data_writes or each.was_armed]
    layers = []
    for channel in live:
        loads, pixels = shifter_loads(channel, field)
        times = loads[:, None] + _PIXELS
        pixels[:-1] *= times[:-1] < loads[1:, None]
        layers.append((times[pixels > 0], pixels[pixels > 0] << 2 * channel.number))
    if not layers:
        return NO_SPRITES
    times, values = layers[0]
    if len(layers) > 1:
        merged = np.zeros((field.lines + 1) * PIXELS_PER_LINE, np.uint16)
        for times, values in layers:
            merged[times] |= values.astype(np.uint16)
        times = (merged > 0).nonzero()[0]
        values = merged[times].astype(np.int64)
    rows, columns = np.divmod(times - field.standard.first_pixel, PIXELS_PER_LINE)
    shows = (rows >= 0) & (rows < field.standard.rows) & (columns < LORES_COLUMNS)
    shows &= (2 * columns >= sprites_from.take(rows, mode="clip")) & field.window.is_open(times)
    times = times[shows]
    attached = np.zeros(len(times), np.int64)
    for pair, odd in enumerate(channels[1::2]):
        if any(control & _ATTACH for _, _, control in odd.controls):
            attached |= _controls(odd)[1].part(1, 7).over(times) << pair
    return SpritePixels(rows[shows], columns[shows], values[shows], attached)


class FieldSprites:
    """A field's eight channels. Each is run again only when its registers or its data have changed."""

    def __init__(self, field: Field, sprites_from: Ints) -> None:
        self._field, self._sprites_from, self._schedule = field, sprites_from, SpriteSchedule(field)
        self.channels: list[Channel] = []
        """The sprite channels as they last ran."""
        self._pixels = NO_SPRITES

    def is_like(self, other: "FieldSprites") -> bool:
        """Whether the same sprites would give the same pixels in another field."""
        mine, theirs = self._schedule, other._schedule
        shown = self._field.standard.row_starts[-1] + LORES_COLUMNS
        arrays = [
            [
                each._sprites_from,
                each._field.window.edges[each._field.window.edges < shown],
                *each._schedule.cycles,
            ]
            for each in (self, other)
        ]
        return (
            not (self._field.history.has_changes or other._field.history.has_changes)
            and (mine.copper_writes, mine.restarts) == (theirs.copper_writes, theirs.restarts)
            and all(map(np.array_equal, *arrays))
        )

    def run(self, registers: Registers) -> SpritePixels:
        """The field's sprite pixels. The sprites' registers are left as they are at its end."""
        channels = [
            self.channels[number]
            if self.channels and self.channels[number].repeat(registers)
            else Channel(number, self._schedule, registers)
            for number in range(CHANNELS)
        ]
        if channels != self.channels:
            self.channels, self._pixels = channels, _sprite_pixels(channels, self._field, self._sprites_from)
        return self._pixels
