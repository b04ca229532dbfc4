"""Turns a picture, animation, sound or font into a file of one format, and says what that leaves out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from chipset import rgb565
from port.errors import InputError
from port.formats.anim import Animation, Frame
from port.formats.bmp import write_bmp
from port.formats.cycling import running
from port.formats.iff import read_form
from port.formats.ilbm import rewrite_ilbm, write_ilbm
from port.formats.images import ImageSet
from port.formats.indexing import as_half_brite, indexed, pens_in, with_fewest_planes
from port.formats.media import AnyAnimation, Medium
from port.formats.metadata import LABELS, Tag, joined
from port.formats.module import Module
from port.formats.picture import Picture, strips
from port.formats.png import write_png
from port.formats.screens import resolution_of, with_screen
from port.formats.svx import Sound, sound_of
from port.tools.stills import images_of, still_of

if TYPE_CHECKING:
    from port.tools.fitting import Fitting

FRAME_TIME = "Frame time"
"""The label of the text with which a numbered picture says how long it shows."""


class Conversion:
    """One file's conversion to `png`, `ppm`, `bmp`, `ilbm`, `gif` or `wav`, perhaps in a screen mode."""

    def __init__(self, medium: Medium, to: str, fitting: "Fitting | None") -> None:
        self._medium, self._to, self._fitting = medium, to, fitting
        self._is_animated = isinstance(medium.content, AnyAnimation) and len(medium.content) > 1
        self._remarks: list[str] = []
        self._left_out: list[str] = []

    @property
    def warnings(self) -> list[str]:
        """What `encode` had to change or drop, each said once."""
        warnings = list(dict.fromkeys(self._remarks))
        if self._left_out:
            warnings.append(f"left out of the {self._to.upper()}: {'; '.join(dict.fromkeys(self._left_out))}")
        return warnings

    def encode(self) -> bytes | bytearray:
        """The output file's bytes. Raises InputError if the source does not convert to that format."""
        medium, to = self._medium, self._to
        content = medium.content
        if isinstance(content, Sound | Module) != (to == "wav"):
            raise InputError(
                "only a sound converts to WAV" if to == "wav" else "a sound converts only to WAV"
            )
        if isinstance(content, Sound):
            return self._wav(content)
        if isinstance(content, Module):
            from port.tools.modules import module_wav

            return module_wav(content)
        if self._fitting is None and medium.kind == to == "png":
            return medium.data
        if isinstance(content, AnyAnimation) and self._is_animated:
            if to == "gif":
                return self._animated_gif(content)
            self._remarks.append(f"this is the first of {len(content)} frames; GIF or --split has them all")
        if isinstance(content, ImageSet) and len(content) > 1:
            self._remarks.append(f"this is the first of {len(content)} images; --split writes them all")
        if self._fitting is None and to == "ilbm" and isinstance(content, Animation):
            return rewrite_ilbm(content.first_form, content.first)
        if self._fitting is None and to == "ilbm" and isinstance(content, Picture) and medium.form:
            return rewrite_ilbm(medium.form, content)
        return self._still(still_of(content))

    def encode_each(self) -> Iterator[bytes | bytearray]:
        """A file for each of the source's images, frames or sounds. A lone one is as `encode` has it."""
        content = self._medium.content
        if isinstance(content, Sound) and self._to == "wav":
            from port.formats.iff_groups import forms_in

            top = read_form(self._medium.data)
            forms = [top] if self._medium.data.startswith(b"FORM") and top.type == "8SVX" else []
            sounds = [sound_of(form) for form in forms + forms_in(top, ("8SVX",))]
            content.warnings[:] = [warning for sound in sounds for warning in sound.warnings]
            yield from map(self._wav, sounds)
            return
        if isinstance(content, Module) and self._to == "wav":
            from port.tools.modules import sounds_in

            if not (samples := list(sounds_in(content))):
                raise InputError("the module has no samples")
            yield from map(self._wav, samples)
            return
        if self._to == "wav" or not isinstance(content, ImageSet | AnyAnimation):
            yield self.encode()
            return
        self._is_animated = False
        for picture, _, seconds in images_of(content):
            if seconds and self._to == "png":
                picture = replace(picture, tags=[*picture.tags, Tag(FRAME_TIME, f"{seconds:.6g} s")])
            yield self._still(picture)

    def _still(self, source: Picture) -> bytes | bytearray:
        picture = self._prepared(source)
        writers: dict[str, Callable[[Picture], bytes | bytearray]] = {
            "png": write_png,
            "ppm": _ppm,
            "bmp": self._bmp,
            "ilbm": self._ilbm,
            "gif": self._still_gif,
        }
        return writers[self._to](picture)

    def _prepared(self, source: Picture) -> Picture:
        """A picture or frame as the writer is to get it. What the target cannot hold is noted."""
        picture = source
        if self._medium.form is None and (self._to == "ilbm" or self._fitting):
            picture = self._with_amiga_pens(picture)
        if self._fitting:
            picture, losses = self._fitting.apply(picture)
            self._remarks += losses
        self._left_out += [*self._colouring_lost(source, picture), *self._details_lost(source, picture)]
        return picture

    def _colouring_lost(self, source: Picture, picture: Picture) -> Iterator[str]:
        """Phrases for the Amiga's ways with colour that the source uses and the output will not."""
        to, content = self._to, self._medium.content
        can_cycle = to == "ilbm" or (to == "gif" and picture.line_palettes is None and not self._is_animated)
        kept_cycles = picture.cycles if can_cycle else []
        if any(cycle not in kept_cycles for cycle in running(source.cycles, source.registers)):
            yield "its colour cycling"
        is_swatches = isinstance(content, Picture) and not content.height
        if (
            source.line_palettes is not None
            and not is_swatches
            and (to != "ilbm" or picture.line_palettes is None)
        ):
            yield "its coding as line palettes"
        if source.colouring in ("ham6", "ham8") and (to != "ilbm" or picture.colouring != source.colouring):
            yield "its coding as HAM"
        if source.colouring == "dual":
            yield "its coding as two playfields"

    def _details_lost(self, source: Picture, picture: Picture) -> Iterator[str]:
        """Phrases for the transparency, measurements and text that the output will not have."""
        to = self._to
        if to in ("ppm", "bmp"):
            if picture.has_clear_pixels:
                yield "its transparency"
            yield from (f"its {label}" for label in joined(source.tags))
        elif (to == "gif" or (to == "ilbm" and picture.colouring != "rgb")) and _has_partial_alpha(picture):
            yield "partial transparency"
        has_measurements = to in ("ilbm", "png")
        if any(source.hot_spot or ()) and not (has_measurements and picture.hot_spot):
            yield "its hot spot"
        if not has_measurements and resolution_of(picture).pixel_aspect != 1:
            yield "the shape of its pixels"
        yield from source.extras

    def _with_amiga_pens(self, source: Picture) -> Picture:
        """A PNG or BMP in the planes and colouring that most Amigas can show, with its pens as they are."""
        picture = indexed(source)
        fewest = with_fewest_planes(picture, 4 if resolution_of(picture).across > 0 else 5)
        spare = picture.palette[len(fewest.palette) :]
        if len(np.unique(spare[np.ptp(spare, axis=1) > 0], axis=0)) > 1:  # more than padding
            self._left_out.append(f"the unused colours past pen {len(fewest.palette) - 1}")
        halved = as_half_brite(fewest, exactly=False)
        if halved is not fewest:
            self._remarks.append("its half-brite colours are rounded as an Amiga rounds them")
        return halved

    def _ilbm(self, picture: Picture) -> bytes:
        picture = with_screen(picture)
        if picture.planes == 32 and not _has_partial_alpha(picture):
            picture = replace(picture, pens=picture.pens[..., :3], planes=24, mask=picture.pens[..., 3] > 0)
        if any(character > "\xff" for tag in picture.tags for character in tag.text):
            self._left_out.append("letters that Latin-1 lacks")
        return write_ilbm(picture)

    def _bmp(self, picture: Picture) -> bytes:
        rgb = picture.rgb()
        words = rgb565.from_rgb(rgb)
        if not all(np.array_equal(rgb565.to_rgb(words[strip]), rgb[strip]) for strip in strips(rgb)):
            self._left_out.append("the low bits of its colours, as it is RGB565")
        return write_bmp(words)

    def _still_gif(self, picture: Picture) -> bytes:
        from port.formats.cycle_frames import CycleFrames

        if picture.line_palettes is not None or not running(picture.cycles, picture.registers):
            return self._gif(picture, [Frame(picture, 1)], plays=1)
        frames = CycleFrames(picture)
        if not frames.is_whole:
            self._left_out.append(
                f"its cycling after the first {frames.seconds:.1f} s, at the limit of frames"
            )
        return self._gif(picture, frames, plays=0)

    def _animated_gif(self, animation: AnyAnimation) -> bytes:
        self._left_out += animation.first.extras
        frames = (Frame(self._prepared(picture), seconds) for picture, seconds in animation.loop())
        return self._gif(animation.first, frames, animation.plays)

    def _gif(self, first: Picture, frames: Iterable[Frame], plays: int) -> bytes:
        """Make a GIF of frames, with the first picture's tags as its comment."""
        from port.formats.gif import GifWriter

        lines = (f"{label.title() if label in LABELS else label}: {text}" for label, text in first.tags)
        writer = GifWriter("\n".join(lines), plays)
        for picture, seconds in frames:
            writer.add(picture, seconds)
        if writer.is_reduced:
            self._remarks.append("a GIF holds 256 colours, so it is reduced; PNG is exact")
        if count := writer.frames_too_short:
            self._left_out.append(f"{count} of its frames, as a GIF shows at most 50 a second")
        return writer.finish()

    def _wav(self, sound: Sound) -> bytes:
        from port.formats.wav import write_wav
        from port.formats.wav_metadata import with_metadata

        if 0 < sound.volume < 0.99:
            self._left_out.append(f"its volume of {sound.volume:.0%}")
        if sound.octaves > 1:
            self._remarks.append(f"its {sound.octaves} octaves follow one another as one sound")
        return with_metadata(write_wav(sound), sound)


def _has_partial_alpha(picture: Picture) -> bool:
    if picture.planes == 32:
        return bool(pens_in(picture.pens[..., 3])[1:255].any())
    return picture.alpha_levels is not None


def _ppm(picture: Picture) -> bytearray:
    header = f"P6\n{picture.width} {picture.height}\n255\n".encode()
    data = bytearray(len(header) + 3 * picture.width * picture.height)
    data[: len(header)] = header
    picture.rgb(np.frombuffer(data, np.uint8, offset=len(header)).reshape(picture.height, picture.width, 3))
    return data
