"""Makes an ANIM of numbered pictures, or of another animation such as a GIF."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from port.errors import InputError, UnsupportedError, error_context
from port.formats import media
from port.formats.anim import MAX_FRAMES, Frame
from port.formats.anim_writer import write_anim
from port.formats.indexing import indexed, with_fewest_planes
from port.formats.module import Module
from port.formats.picture import Picture
from port.formats.reading import Reading
from port.formats.screens import with_screen
from port.formats.svx import Sound
from port.formats.virtual_paths import VirtualPath
from port.outputs import Outputs
from port.tools.conversion import FRAME_TIME
from port.tools.dithering import pens_for
from port.tools.fitting import Fitting
from port.tools.sequences import files_in_order
from port.tools.stills import images_of

MAX_PIXELS = 150_000_000
"""The limit on the pixels of all the frames, which are held together."""
_USUAL_SECONDS = 1 / 15
_SAMPLED_PIXELS = 400_000
_SETTLED = 1000
"""Pillow refines a palette until fewer pixels than this change their pens."""


def _seconds_of(picture: Picture) -> float | None:
    """How long a picture that was split from an animation says that it shows."""
    texts = (
        re.fullmatch(r"(\d{1,4}(\.\d*)?) s", text) for label, text in picture.tags if label == FRAME_TIME
    )
    return next((float(found[1]) for found in texts if found), None)


def _read_frames(
    files: Sequence[VirtualPath], fps: float | None, reading: Reading | None, warnings: list[str]
) -> Iterator[Frame]:
    size, count = None, 0
    for file in files:
        content = media.open_medium(file, reading).content
        with error_context(file):
            if isinstance(content, Sound | Module):
                raise InputError("a sound converts only to WAV")
            for picture, _, seconds in images_of(content):
                size, count = size or (picture.width, picture.height), count + 1
                if size != (picture.width, picture.height):
                    sizes = f"{picture.width} x {picture.height}, and the first is {size[0]} x {size[1]}"
                    raise InputError(f"frame {count} is {sizes}")
                if count > MAX_FRAMES - 2 or count * size[0] * size[1] > MAX_PIXELS:
                    raise UnsupportedError(
                        f"the ANIM would be over the limit of {MAX_FRAMES:,} frames, or {MAX_PIXELS:,} pixels"
                    )
                seconds = 1 / fps if fps else seconds or _seconds_of(picture) or _USUAL_SECONDS
                tags = [tag for tag in picture.tags if tag.label != FRAME_TIME]
                yield Frame(replace(picture.merged_playfields(), tags=tags), seconds)
        warnings += (f"{file}: {warning}" for warning in content.warnings)


def _opaque(picture: Picture) -> Picture:
    pens = picture.pens[..., :3] if picture.colouring == "rgb" else picture.pens
    return replace(picture, pens=pens, mask=None, alpha_levels=None, transparent=None)


def _recoloured(picture: Picture, new: Picture) -> Picture:
    """A picture with another's pens and colours."""
    changes = {"palette": new.palette, "planes": new.planes, "colouring": new.colouring}
    return replace(_opaque(picture), pens=new.pens, line_palettes=None, cycles=[], **changes)  # type: ignore[arg-type]


def _sample_of(pictures: Sequence[Picture]) -> Picture:
    """One picture made of rows from all through an animation."""
    height = pictures[0].height
    step = max(len(pictures) * height * pictures[0].width // _SAMPLED_PIXELS, 1) | 1
    parts = (
        each.cropped(slice(-n * height % step, None, step), slice(None)) for n, each in enumerate(pictures)
    )
    return Picture.true_colour(np.concatenate([part.rgb() for part in parts if part.height]))


def _with_exact_pens(pictures: Sequence[Picture]) -> list[Picture] | None:
    """The pictures in one colouring with no loss, or None if one has over 256 colours.

    They keep their own pens if they can. Otherwise they share a palette, or else each has its own.
    """
    if all(
        each.colouring == pictures[0].colouring != "rgb" and each.line_palettes is None for each in pictures
    ):
        return list(pictures)
    own = [indexed(Picture.true_colour(each.rgb())) for each in pictures]
    if any(each.colouring == "rgb" for each in own):
        return None
    tables = [each.pen_colours() for each in own]
    shared = indexed(Picture.true_colour(np.concatenate(tables)[None]))
    if shared.colouring == "rgb":
        own = [
            replace(each, palette=table, colouring="indexed") for each, table in zip(own, tables, strict=True)
        ]
    else:
        pens = np.split(shared.pens[0], np.cumsum([len(table) for table in tables]))
        own = [replace(shared, pens=new[each.pens]) for each, new in zip(own, pens, strict=False)]
    return list(map(_recoloured, pictures, own))


def _in_256_colours(pictures: Sequence[Picture]) -> list[Picture]:
    colours = Image.fromarray(_sample_of(pictures).rgb()).quantize(256, kmeans=_SETTLED).getpalette()
    palette = np.array(colours, np.uint8).reshape(-1, 3)
    return [
        _recoloured(each, Picture(pens_for(each.rgb(), palette, "none"), palette, 8)) for each in pictures
    ]


def _fitted(pictures: Sequence[Picture], fitting: Fitting, warnings: list[str]) -> list[Picture]:
    """Frames that need new pens share one palette, so that what stands still does not flicker."""
    palette = fitting.shared_palette(_sample_of(pictures))
    results = [fitting.apply(replace(each, line_palettes=None), palette) for each in pictures]
    warnings += (loss for _, losses in results for loss in losses)
    return [picture for picture, _ in results]


def _ready(pictures: list[Picture], fitting: Fitting | None, warnings: list[str]) -> list[Picture]:
    """The frames as an ANIM can hold them: in one depth and colouring, with at most one clear pen."""
    pictures = [
        each if each.line_palettes is None else _recoloured(each, Picture.true_colour(each.rgb()))
        for each in pictures
    ]
    had_clear_pixels = any(each.has_clear_pixels for each in pictures)
    if len({each.transparent for each in pictures}) > 1 or pictures[0].transparent is None or fitting:
        pictures = list(map(_opaque, pictures))
    exact = _fitted(pictures, fitting, warnings) if fitting else _with_exact_pens(pictures)
    if exact is None:
        warnings.append("it is reduced to 256 colours; --mode pal-ham suits an OCS Amiga")
    pictures = [with_fewest_planes(each, 5) for each in exact or _in_256_colours(pictures)]
    if had_clear_pixels and pictures[0].transparent is None:
        warnings.append("left out of the ANIM: its transparency")
    planes = max(each.planes for each in pictures)
    pictures = [replace(each, planes=planes, mask=None) for each in pictures]
    return [with_screen(pictures[0]), *pictures[1:]]


def make_anim(
    inputs: Sequence[Path],
    output: Path,
    fitting: Fitting | None,
    fps: float | None,
    force: bool,
    reading: Reading | None,
) -> tuple[str, list[str]]:
    """Write an ANIM of all the inputs' images and frames. Returns a description of it, and warnings."""
    files, warnings = files_in_order(inputs, output), list[str]()
    outputs = Outputs(force, (path for file in files for path in media.real_files_of(file)))
    outputs.protect(reading.files if reading else ())
    outputs.refuse_input(output)
    frames = list(_read_frames(files, fps, reading, warnings))
    pictures = _ready([frame.picture for frame in frames], fitting, warnings)
    if any(frame.seconds < 0.999 / 60 for frame in frames):
        warnings.append("some frames are slowed down, as an ANIM shows at most 60 a second")
    with error_context(output):
        data = write_anim([Frame(new, old.seconds) for new, old in zip(pictures, frames, strict=True)])
    outputs.write(output, data)
    first = pictures[0]
    summary = f"{len(frames)} frames of {first.width} x {first.height} in {first.planes} planes"
    return summary, list(dict.fromkeys(warnings))
