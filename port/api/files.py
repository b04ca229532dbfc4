"""Pictures, animations, fonts, sounds and archives, as numpy arrays and plain values."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from port.errors import InputError, error_context
from port.formats import module, svx
from port.formats import picture as stored
from port.formats.bmp import Bmp
from port.formats.font import Family
from port.formats.images import ImageSet
from port.formats.media import AnyAnimation, heights_of, open_medium
from port.formats.rb12 import Rb12Font
from port.formats.reading import Reading
from port.formats.screens import resolution_of
from port.formats.virtual_paths import VirtualPath, locate
from port.tools.reading_options import reading_of

Pixels: TypeAlias = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Picture:
    """A still picture, or one frame of an animation. A palette file opens as a Picture of height 0."""

    rgb: Pixels
    """The final colours, after HAM, half-brite and line palettes, in the shape (height, width, 3)."""
    pens: Pixels | None
    """The stored palette indices, in the shape (height, width). None for true colour."""
    palette: Pixels
    """The red, green and blue of each pen."""
    alpha: Pixels | None
    """Each pixel's alpha, from 0 for clear to 255, or None if nothing is transparent."""
    planes: int
    """The number of bitplanes."""
    mode_id: int | None
    """The Amiga screen mode, if the file has a CAMG chunk."""
    pixel_aspect: float
    """A pixel's width over its height."""
    warnings: tuple[str, ...]

    @property
    def width(self) -> int:
        return int(self.rgb.shape[1])

    @property
    def height(self) -> int:
        return int(self.rgb.shape[0])


def _picture(source: stored.Picture) -> Picture:
    return Picture(
        rgb=source.rgb(),
        pens=None if source.colouring == "rgb" else source.pens,
        palette=source.palette,
        alpha=source.alpha(),
        planes=source.planes,
        mode_id=source.camg,
        pixel_aspect=resolution_of(source).pixel_aspect,
        warnings=tuple(source.warnings),
    )


class Animation:
    """An ANIM or an animated PNG. Its frames are decoded as they are asked for."""

    def __init__(self, source: AnyAnimation, path: VirtualPath) -> None:
        self._source, self._path = source, path

    def frames(self) -> Iterator[tuple[Picture, float]]:
        """Each frame once, and the seconds for which it shows."""
        with error_context(self._path):
            for frame in self._source.loop():
                yield _picture(frame.picture), frame.seconds


class Images:
    """A file of several pictures that are not an animation: an icon, a bank of sprites, an IFF CAT."""

    def __init__(self, source: ImageSet, path: VirtualPath) -> None:
        self._source, self._path = source, path
        self.labels = [image.label for image in source.stored]

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._source.warnings)

    def __len__(self) -> int:
        return len(self._source)

    def __getitem__(self, index: int) -> Picture:
        """Decode one picture, counting from 0."""
        with error_context(self._path):
            return _picture(self._source.image(index).picture)

    def __iter__(self) -> Iterator[Picture]:
        return (self[index] for index in range(len(self)))


class Font:
    """An Amiga disk font with all its sizes, or a Rockbox font."""

    def __init__(self, source: Family | Rb12Font) -> None:
        self._source, self.heights = source, heights_of(source)

    def draw(self, text: str, height: int | None = None) -> Pixels:
        """A line of text as rows by columns, where 0 is the background. The default is the largest size."""
        if height not in (None, *self.heights):
            raise InputError(f"the font has no size {height}, only {', '.join(map(str, self.heights))}")
        if isinstance(self._source, Family):
            return self._source.nearest(height or self.heights[-1]).draw(text).pixels
        return np.hstack([np.zeros((self._source.height, 0), np.uint8), *map(self._source.glyph, text)])


@dataclass(frozen=True, eq=False)
class Sound:
    """An 8SVX sound or instrument."""

    samples: NDArray[np.int8]
    """The samples, as channels by time."""
    rate: int
    """Samples a second."""
    loops: tuple[range, ...]
    """The indices of the samples that repeat while a note is held, for each octave that has them."""
    warnings: tuple[str, ...]

    @property
    def seconds(self) -> float:
        return float(self.samples.shape[1] / self.rate)


class Module:
    """A ProTracker module."""

    def __init__(self, source: module.Module) -> None:
        from port.toolkits.audio.song import song_of

        self._source, self.title, self.warnings = source, source.title, tuple(source.warnings)
        self.seconds = song_of(source).seconds
        """Its length, once through."""

    def wav(self) -> bytes:
        """A WAV file of it, as `convert` writes."""
        from port.tools.modules import module_wav

        return module_wav(self._source)


class Archive:
    """An archive, a disk or a folder. Archives inside it count as folders."""

    def __init__(self, top: VirtualPath) -> None:
        self._top, problems = top, list[InputError]()
        self.names = ["/".join(path.below(top)) for path in top.files(problems.append)]
        self.warnings = tuple(map(str, problems))

    def _find(self, name: str) -> VirtualPath:
        if (path := self._top.find(name)) is None:
            raise InputError(f"{self._top}: it holds no {name}")
        return path

    def read(self, name: str) -> bytes:
        """A member's bytes, taken out of the archive but not decoded."""
        return self._find(name).read()

    def open(self, name: str) -> "Opened":
        """A member, as `open_file` gives it."""
        return _open(self._find(name))


Opened: TypeAlias = Picture | Images | Animation | Font | Sound | Module | Archive


def _open(path: VirtualPath, reading: Reading | None = None) -> Opened:
    if path.holds_files:
        return Archive(path)
    content = open_medium(path, reading).content
    if isinstance(content, AnyAnimation):
        return Animation(content, path)
    if isinstance(content, ImageSet):
        return Images(content, path)
    if isinstance(content, Family | Rb12Font):
        return Font(content)
    if isinstance(content, module.Module):
        return Module(content)
    if isinstance(content, svx.Sound):
        return Sound(content.samples, content.rate, tuple(content.loops), tuple(content.warnings))
    with error_context(path):
        return _picture(content.picture if isinstance(content, Bmp) else content)


def open_file(
    path: str | os.PathLike[str],
    *,
    raw: tuple[int, int] | tuple[int, int, int] | None = None,
    interleaved: bool = False,
    offset: int = 0,
    palette: str | os.PathLike[str] | None = None,
) -> Opened:
    """Open a file by its content, or raise InputError. The path may lead into an archive.

    The keywords are the options of `convert` for raw bitplanes, and for pictures that store no palette.
    """
    reading = reading_of([Path(path)], raw, interleaved, offset, None if palette is None else Path(palette))
    return _open(locate(Path(path)), reading)
