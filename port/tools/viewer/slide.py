"""What the viewer shows for one file, as time passes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from chipset import rgb565
from chipset.arrays import Longs, Rgb
from chipset.geometry import Rect
from chipset.rgb12 import to_rgb
from port.errors import UnsupportedError
from port.formats.anim import Frame
from port.formats.bmp import Bmp
from port.formats.cycling import cycled, running
from port.formats.font import Family
from port.formats.images import ImageSet
from port.formats.indexing import indexed, pens_in
from port.formats.media import AnyAnimation
from port.formats.picture import Picture, strips
from port.formats.pillow_animation import PillowAnimation
from port.formats.rb12 import Rb12Font
from port.formats.svx import Sound
from port.toolkits.audio.stream import SoundStream
from port.tools import specimens
from port.tools.appearance import on_chequers, resized, sampled
from port.tools.fitting import mode_for, repeats_for
from port.tools.reduction import LazyReduction, fits, palette_for
from port.tools.stills import still_of

SlideContent: TypeAlias = Picture | ImageSet | AnyAnimation | Sound | Family | Bmp | Rb12Font
_SHORTEST_WAIT = 1 / 64


def _plane_of(picture: Picture, plane: int) -> Picture:
    """One bitplane, in white on black."""
    pens = picture.pens
    pens = pens if pens.ndim == 2 else np.take(pens, plane // 8, axis=2, mode="clip")
    return Picture((pens >> plane % 8 & 1).astype(np.uint8), to_rgb([0x000, 0xFFF]), 1)


def _is_rgb565(picture: Picture) -> bool:
    parts = (picture.cropped(rows, slice(None)).rgb() for rows in strips(picture.pens))
    return all(np.array_equal(rgb565.to_rgb(rgb565.from_rgb(rgb)), rgb) for rgb in parts)


class Slide:
    """One file in the viewer: its exact picture, what the hardware makes of it, its cycling and its frames.

    The hardware is OCS, or the Fuze+ LCD for Rockbox's files.
    """

    def __init__(self, name: str, content: SlideContent, shows_clear: bool = True) -> None:
        self.name, self.warnings = name, content.warnings
        self.sound = content if isinstance(content, Sound) else None
        self.stream = SoundStream(self.sound) if self.sound else None
        self.animation = content if isinstance(content, AnyAnimation) else None
        self.source = specimens.waveform(content, name) if isinstance(content, Sound) else still_of(content)
        """The file's own pixels, which may be more than the hardware can show."""
        self.shows_clear = shows_clear
        """Whether clear pixels show chequers, rather than the colours that they store."""
        self.on_lcd = isinstance(content, Bmp | Rb12Font)
        self.mode = mode_for(self.source)
        self._repeats = (1, 1) if self.on_lcd else repeats_for(self.source)
        self.size = self.source.width * self._repeats[1], self.source.height * self._repeats[0]
        """The width and height on the hardware's screen."""
        self._colours_may_grow = isinstance(content, PillowAnimation)
        self._palette_source: Rgb | None = None
        self._reduction: LazyReduction | None = None
        self._fitted: Picture | None = None
        self.cycling, self.playing = True, True
        self._frames: Iterator[Frame] = iter(())
        self._clock = self._frame_ends = self._cycle_clock = 0.0
        self.frame_number = self.passes = 0
        source = self.source
        self._cycles = running(source.cycles, source.registers) if source.line_palettes is None else []
        self.lack = self._lack()
        """What the hardware lacks to show it exactly, or None. One such frame holds for all the rest."""
        self.advance(0)

    @property
    def has_chequers(self) -> bool:
        return self.shows_clear and self.source.has_clear_pixels

    def toggle_clear(self) -> None:
        self.shows_clear, self._fitted, self._reduction = not self.shows_clear, None, None
        self.lack = self._lack()

    def _lack(self) -> str | None:
        source = self.source
        if self.on_lcd and not _is_rgb565(source):
            return "24-bit colour"
        if not self.on_lcd and not fits(source, self.mode.max_planes):
            return {
                "rgb": f"{source.planes}-bit colour",
                "ham6": "HAM",
                "ham8": "HAM8",
                "ehb": "hires half-brite",
                "dual": f"dual playfield of {source.planes} planes in this mode",
            }.get(
                source.colouring, f"{1 << source.planes} colours in {'hires' if self.mode.hires else 'lores'}"
            )
        if not self.on_lcd and not self._has_12_bit_colours():
            return "24-bit palette"
        return "clear pixels" if self.has_chequers else None

    def _has_12_bit_colours(self) -> bool:
        """Whether every colour that can show is one of OCS's 4,096."""
        colours = self.source.pen_colours(self.source.line_palettes)
        is_finer = np.asarray((colours % 17).reshape(-1, colours.shape[-2], 3).any(axis=(0, 2)))
        if not is_finer.any():
            return True
        shown = pens_in(self.source.pens)
        shown[[pen for cycle in self._cycles for pen in cycle.pens]] = True
        return not (is_finer[:256] & shown[: len(is_finer)]).any()

    def _now(self, picture: Picture) -> Picture:
        """A picture that has the source's pens, with its colours where their cycling has brought them."""
        if not (self.cycling and self._cycles):
            return picture
        return replace(picture, palette=cycled(picture.palette, self._cycles, self._cycle_clock))

    def exact(self, rows: Longs, columns: Longs, plane: int | None) -> Rgb:
        """The colours that these rows and columns have now, or those of one plane of them."""
        if plane is not None:
            return _plane_of(self.source.cropped(rows, columns), plane).rgb()
        rgb, alpha = sampled(self._now(self.source), rows, columns)
        return on_chequers(rgb, alpha if self.shows_clear else None)

    def shrunk(self, size: tuple[int, int], plane: int | None) -> Rgb:
        """All of the picture as it is now, or of one plane, at a smaller width and height."""
        picture = self._now(self.source) if plane is None else _plane_of(self.source, plane)
        return resized(picture, size, self.shows_clear)

    @property
    def planes(self) -> int:
        """How many planes the Amiga's screen needs."""
        return self.mode.max_planes if self._colours_may_grow else self._fit().planes

    def _fit(self) -> Picture:
        """The picture in pens that the hardware has, reduced if need be.

        After one reduced frame all are, to the same colours while the palette lasts.
        """
        if self._fitted is not None:
            return self._fitted
        picture, planes = self.source, self.mode.max_planes
        if self.has_chequers:
            picture = indexed(Picture.true_colour(on_chequers(picture.rgb(), picture.alpha())))
        if self.on_lcd or (self._reduction is None and fits(picture, planes)):
            self._fitted = picture.merged_playfields()
            return self._fitted
        if self._reduction and self._palette_source is picture.palette:
            palette = self._reduction.picture.palette
        else:
            palette = palette_for(picture, planes)
        self._palette_source, self._reduction = picture.palette, LazyReduction(picture, planes, palette)
        self._fitted = self._reduction.picture
        return self._fitted

    def picture(self, part: Rect, plane: int | None) -> Picture:
        """What is to be on the hardware's screen now: part of the picture, or of one of its planes."""
        rows = np.arange(part.y, part.bottom, dtype=np.int32) // self._repeats[0]
        columns = np.arange(part.x, part.right, dtype=np.int32) // self._repeats[1]
        if plane is not None:
            return _plane_of(self.source.cropped(rows, columns), plane)
        fitted = self._fit()
        if self._reduction:
            self._reduction.prepare(rows, columns)
        picture = fitted.cropped(rows, columns)
        return self._now(picture) if fitted.cycles else picture

    @property
    def seconds_to_change(self) -> float | None:
        """Seconds until the next frame or step of cycling, or None if nothing moves."""
        waits = [self._frame_ends - self._clock] if self.animation and self.playing else []
        if self.cycling:
            steps = (1 / cycle.steps_a_second for cycle in self._cycles)
            waits += [step - (self._cycle_clock + 1e-9) % step for step in steps]
        return max(min(waits), _SHORTEST_WAIT) if waits else None

    def advance(self, seconds: float) -> None:
        self._cycle_clock += seconds * self.cycling
        self._clock += seconds * self.playing
        while self.animation and self._clock >= self._frame_ends - 1e-9:
            try:
                if (frame := next(self._frames, None)) is None:
                    self.passes += self.frame_number > 0
                    self._frames, self.frame_number = self.animation.loop(), 0
                    frame = next(self._frames)
            except UnsupportedError as error:
                self.warnings.append(f"it cannot be played ({error})")
                self.animation = None
                return
            self.source, self._frame_ends = frame.picture, self._frame_ends + frame.seconds
            self._fitted, self.lack = None, self.lack or self._lack()
            self.frame_number += 1
