"""What the viewer shows for one file, as time passes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from chipset.arrays import Rgb
from chipset.rgb12 import to_rgb
from port.errors import UnsupportedError
from port.formats.anim import Animation, Frame
from port.formats.bmp import Bmp
from port.formats.cycling import cycled, running
from port.formats.media import Content
from port.formats.picture import Picture
from port.formats.rb12 import Rb12Font
from port.formats.svx import Sound
from port.tools import specimens
from port.tools.fitting import mode_for
from port.tools.reduction import fits, reduce
from port.tools.stills import still_of

_LEAST_REST = 1 / 64


class Slide:
    def __init__(self, name: str, content: Content) -> None:
        self.name, self.warnings = name, content.warnings
        self.sound = content if isinstance(content, Sound) else None
        self.animation = content if isinstance(content, Animation) else None
        self.source = specimens.waveform(content, name) if isinstance(content, Sound) else still_of(content)
        """The file's own pixels, which may be more than the display can show."""
        self.on_lcd = isinstance(content, Bmp | Rb12Font)
        self.mode = mode_for(self.source)
        self._palette_source: Rgb | None = None
        self._reduced_palette: Rgb | None = None
        self.is_reduced = not self.on_lcd and not fits(self.source, self.mode.max_planes)
        self.cycling, self.playing = True, True
        self._frames: Iterator[Frame] = iter(())
        self._clock = self._frame_ends = 0.0
        self.frame_number = 0
        self._fitted = self._fit()
        self._cycles = running(self._fitted.cycles, self._fitted.registers) if self._fitted.is_plain else []
        self._cycle_clock = 0.0
        self.advance(0)

    @property
    def limit(self) -> str | None:
        """Why it is not exact, if it is not."""
        if not self.is_reduced:
            return None
        source = self.source
        what = {
            "rgb": f"{source.planes}-bit colour",
            "ham6": "HAM",
            "ham8": "HAM8",
            "ehb": "hires half-brite",
        }
        lacks = what.get(
            source.colouring, f"{1 << source.planes} colours in {'hires' if self.mode.hires else 'lores'}"
        )
        return f"Reduced: our display has no {lacks}. The convert command is exact."

    def _fit(self) -> Picture:
        if self.on_lcd or (not self.is_reduced and fits(self.source, self.mode.max_planes)):
            return self.source
        self.is_reduced = True
        known = self._reduced_palette if self._palette_source is self.source.palette else None
        reduced = reduce(self.source, self.mode.max_planes, known)
        self._palette_source, self._reduced_palette = self.source.palette, reduced.palette
        return reduced

    def picture(self, plane: int | None) -> Picture:
        """What is to be on the screen now: the picture, or one of the file's planes in white on black."""
        if plane is not None:
            pens = self.source.pens if self.source.pens.ndim == 2 else self.source.pens[..., plane // 8]
            return Picture((pens >> plane % 8 & 1).astype(np.uint8), to_rgb([0x000, 0xFFF]), 1)
        if not (self.cycling and self._cycles):
            return self._fitted
        return replace(self._fitted, palette=cycled(self._fitted.palette, self._cycles, self._cycle_clock))

    @property
    def rest(self) -> float | None:
        """Seconds until something changes, or None."""
        waits = [self._frame_ends - self._clock] if self.animation and self.playing else []
        if self.cycling:
            steps = (1 / cycle.steps_a_second for cycle in self._cycles)
            waits += [step - (self._cycle_clock + 1e-9) % step for step in steps]
        return max(min(waits), _LEAST_REST) if waits else None

    def advance(self, seconds: float) -> None:
        self._cycle_clock += seconds * self.cycling
        self._clock += seconds * self.playing
        while self.animation and self._clock >= self._frame_ends - 1e-9:
            try:
                if (frame := next(self._frames, None)) is None:
                    self._frames, self.frame_number = self.animation.loop(), 0
                    frame = next(self._frames)
            except UnsupportedError as error:
                self.warnings.append(f"it cannot be played ({error})")
                self.animation = None
                return
            self.source, self._frame_ends = frame.picture, self._frame_ends + frame.seconds
            self._fitted = self._fit()
            self.frame_number += 1
