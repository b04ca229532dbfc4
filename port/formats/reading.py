"""What a user says of files that do not describe themselves: the size of raw bitplanes, and a palette."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from port.formats.ilbm import colouring_of
from port.formats.images import ImageSet, StoredImage
from port.formats.picture import NO_PALETTE, Picture


class RawLayout(NamedTuple):
    """How a file of raw bitplanes is laid out."""

    width: int
    height: int
    planes: int | None = None
    """None for as many as the file holds."""
    interleaved: bool = False
    """Whether each row has all its planes together. Otherwise each plane is whole."""
    offset: int = 0
    """Bytes to pass over first."""


@dataclass(frozen=True)
class Reading:
    """How to read the files of one command. `reading_options.reading_of` makes one."""

    layout: RawLayout | None = None
    raw_files: frozenset[str] = frozenset()
    """The paths that the layout is for. Their neighbours are read by their content."""
    palette: Picture | None = None
    """The picture whose colours go to those that store none."""
    files: tuple[Path, ...] = ()
    """The file that the palette is from, which no output may replace."""

    def coloured(self, content: Picture | ImageSet) -> Picture | ImageSet:
        """The same pictures, in the given palette wherever their own is only a guess."""
        if self.palette is None:
            return content
        if isinstance(content, Picture):
            return _in_colours_of(self.palette, content)
        stored = [each._replace(decode=partial(_decoded, self.palette, each)) for each in content.stored]
        warnings = [warning for warning in content.warnings if warning != NO_PALETTE]
        return ImageSet(content.description, stored, warnings, content.details)


def _decoded(source: Picture, image: StoredImage) -> Picture:
    return _in_colours_of(source, image.decode())


def _in_colours_of(source: Picture, picture: Picture) -> Picture:
    warnings = [warning for warning in picture.warnings if warning != NO_PALETTE]
    if not picture.palette_is_guessed:
        return replace(picture, warnings=[*warnings, "it has colours of its own, so the palette is not used"])
    colouring = colouring_of(picture.planes, source.camg, len(source.palette))
    result = replace(picture, palette=source.palette, colouring=colouring, warnings=warnings)
    if colouring == "indexed" and picture.pens.max() >= len(source.palette):
        warnings.append(f"it uses more than the palette's {len(source.palette)} colours; the rest are black")
    return result
