"""A look inside a machine's next frame: its copper writes, layers, pixels and sprites."""

from collections.abc import Collection
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from chipset.amiga import software
from chipset.amiga.beam import CYCLES_PER_LINE, LORES_COLUMNS, PIXELS_PER_LINE
from chipset.amiga.frame import Frame
from chipset.amiga.lines import LineField
from chipset.amiga.machine import Amiga
from chipset.amiga.sprites import SpritePixels, shifter_loads
from chipset.arrays import Bytes, Longs, Mask, Pens, Rgb, Words

_ATTACH = 0x80


class Write(NamedTuple):
    """One MOVE of the copper, with the line and the bus cycle in which it lands."""

    line: int
    cycle: int
    register: int
    value: int


class Pixel(NamedTuple):
    """What one pixel of the raster shows, and why."""

    pen: int
    """The colour register, with 32-63 for half-brite."""
    colour: int
    """As $RGB."""
    plane_bits: int
    """A bit for each plane, with plane 1 lowest, also where a sprite covers them."""
    sprite: int | None
    """The channel that is in front, if one is."""
    is_in_window: bool
    """Whether it is inside the display window, on a line that fetches planes."""
    priority: int
    """See chipset.amiga.priority."""


class SpriteImage(NamedTuple):
    """A stack of 16-pixel rows that a channel draws on consecutive lines at one position."""

    line: int
    h: int
    values: Pens
    """From 0, for nothing, to 3."""
    is_attached: bool
    """Whether it and the other channel of its pair make one sprite of 15 colours."""


class Inspection:
    """A machine's next frame, run on a copy. Positions are in the raster, with any two fields woven."""

    def __init__(self, machine: Amiga) -> None:
        self.standard, self.after = machine.standard, machine.copy()
        """The copy, as the frame leaves it."""
        self.frame = Frame(self.after.bus, self.standard)
        self.scan = self.frame.scan()
        self.field_count = len(self.frame.layers)

    @cached_property
    def writes(self) -> list[list[Write]]:
        """The copper's writes in each field."""
        return [
            [
                Write(*divmod(time, CYCLES_PER_LINE), register, value)
                for time, register, value in run.writes.each()
            ]
            for run in self.frame.runs
        ]

    def position_of(self, field: int, write: Write) -> tuple[int, int] | None:
        """The column and row that the beam is drawing as a write lands, or None above and below the raster.

        In the blank between two lines, the column is negative and the row is the one to come.
        """
        time = 2 * (write.line * CYCLES_PER_LINE + write.cycle)
        blank = PIXELS_PER_LINE - LORES_COLUMNS
        row, x = divmod(time - self.standard.first_pixel + blank, PIXELS_PER_LINE)
        return (2 * (x - blank), self.field_count * row + field) if 0 <= row < self.standard.rows else None

    @property
    def asks_for_ham(self) -> bool:
        return any(layers.field.ham_control for layers in self.frame.layers)

    @cached_property
    def plane_addresses(self) -> Longs:
        """The first and last address of each plane's every fetch, before they are cut to 512 KB."""
        addresses = []
        for layers in self.frame.layers:
            reads = layers.field.reads
            runs = np.arange(reads.count.shape[1])
            addresses += [reads.addresses(runs, read)[reads.count > 0] for read in (0, reads.count - 1)]
        return np.concatenate(addresses)

    @cached_property
    def plane_count(self) -> int:
        """The most planes that any line fetches or shows."""
        fetched = max(int(layers.field.reads.runs.planes.max()) for layers in self.frame.layers)
        return max(fetched, int(self.plane_bits.max()).bit_length())

    @cached_property
    def window(self) -> Mask:
        """The raster's pixels that are inside the display window, on the lines that fetch planes."""
        times = self.standard.row_starts[:, None] + np.arange(LORES_COLUMNS)
        fields = []
        for layers in self.frame.layers:
            rows = self.standard.row_at(layers.field.reads.runs.begin[layers.field.reads.runs.planes > 0])
            is_open = layers.field.window.is_open(times.ravel()).reshape(times.shape).astype(bool)
            fields.append(is_open & np.isin(np.arange(len(times)), rows)[:, None])
        woven = np.stack(fields, axis=1).reshape(-1, LORES_COLUMNS).repeat(2, axis=1)
        return np.asarray(woven | (self.plane_bits > 0))

    @cached_property
    def plane_bits(self) -> Bytes:
        """A bit for each plane at every pixel of the raster, with plane 1 lowest."""
        return software.plane_bits(self.scan)

    def _layers(
        self, hidden_planes: Collection[int], hidden_sprites: Collection[int]
    ) -> tuple[Bytes, SpritePixels]:
        bits = self.plane_bits & np.uint8(63 - sum(1 << plane for plane in hidden_planes))
        sprites = self.scan.sprites
        sprites = sprites._replace(
            values=sprites.values & ~sum(3 << 2 * channel for channel in hidden_sprites)
        )
        return bits, SpritePixels(*(each[sprites.values > 0] for each in sprites))

    def pens(self, hidden_planes: Collection[int] = (), hidden_sprites: Collection[int] = ()) -> Pens:
        """The raster's pens, without some planes and sprite channels. Both count from 0."""
        bits, sprites = self._layers(hidden_planes, hidden_sprites)
        return software.pens_of(bits, self.scan.playfields, sprites)

    def raster(self, hidden_planes: Collection[int] = (), hidden_sprites: Collection[int] = ()) -> Rgb:
        """The raster's colours, without some planes and sprite channels."""
        return software.coloured(self.pens(hidden_planes, hidden_sprites), self.scan.playfields)

    def palette_at(self, x: int, y: int) -> Words:
        """The 32 colour registers as a pixel is drawn."""
        across = self.scan.playfields.palette_map[y]
        palette: Words = self.scan.playfields.palettes[across[min(x >> 1, len(across) - 1)]]
        return palette

    def pixel(
        self, x: int, y: int, hidden_planes: Collection[int] = (), hidden_sprites: Collection[int] = ()
    ) -> Pixel:
        playfields, (bits, sprites) = self.scan.playfields, self._layers(hidden_planes, hidden_sprites)
        rows, columns, channels, _ = software.uncovered_sprites(bits, playfields, sprites)
        sprite = next(iter(channels[(rows == y) & (columns == x)].tolist()), None)
        plane_bits = int(bits[y, x])
        pen = int(software.pens_of(bits, playfields, sprites)[y, x])
        colour = int(self.palette_at(x, y)[pen & 31])
        line = playfields.lines[y]
        span_row = line[LineField.SPAN_ROW]
        priority = line[LineField.PRIORITY] if span_row < 0 else playfields.spans.priorities[span_row, x >> 1]
        return Pixel(
            pen,
            colour >> 1 & 0x777 if pen > 31 else colour,
            plane_bits,
            sprite,
            bool(self.window[y, x]),
            int(priority),
        )

    def sprite_images(self, channel: int) -> list[SpriteImage]:
        """All that a channel draws in the first field, whether or not the window or a playfield hides it."""
        layers = self.frame.layers[0]
        times, pixels = shifter_loads(layers.sprites.channels[channel], layers.field)
        control_times, _, controls = np.array(layers.sprites.channels[channel | 1].controls).T
        lines, positions = np.divmod(times, PIXELS_PER_LINE)
        order = np.lexsort((lines, positions))
        if not len(order):
            return []
        cuts = np.flatnonzero(np.diff(times[order]) != PIXELS_PER_LINE) + 1
        stacks = (order[top:bottom] for top, bottom in pairwise([0, *cuts.tolist(), len(order)]))
        images = [
            SpriteImage(
                int(lines[each[0]]),
                int(positions[each[0]]),
                pixels[each].astype(np.uint8),
                bool(controls[control_times.searchsorted(times[each[0]] // 2) - 1] & _ATTACH),
            )
            for each in stacks
            if pixels[each].any()
        ]
        return sorted(images, key=lambda image: (image.line, image.h))
