"""Opens any picture, animation, sound or font, by its content."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, get_args

from port.errors import InputError, error_context
from port.formats import iff, ilbm, kinds
from port.formats.anim import Animation
from port.formats.apng import read_any_png
from port.formats.bmp import Bmp, is_rockbox_bmp, open_bmp
from port.formats.diskfont import read_contents, read_size
from port.formats.font import Family
from port.formats.images import ImageSet
from port.formats.module import Module, read_module
from port.formats.picture import MAX_PIXELS, Picture
from port.formats.pillow_animation import PillowAnimation
from port.formats.rb12 import Rb12Font, read_rb12
from port.formats.signatures import PillowKind
from port.formats.svx import Sound, sound_of
from port.formats.virtual_paths import VirtualPath

if TYPE_CHECKING:
    from port.formats.reading import Reading

AnyAnimation: TypeAlias = Animation | PillowAnimation
Content: TypeAlias = Picture | ImageSet | AnyAnimation | Sound | Module | Family | Bmp | Rb12Font
_IFF_READERS: dict[str, Callable[[iff.Form], Content]] = {
    "picture": ilbm.picture_of,
    "animation": Animation,
    "sound": sound_of,
}
_OTHER_KINDS = ("module", "png", "bmp", "rb12 font", "icon", "amos bank", "shapes", *get_args(PillowKind))
KINDS = (*_IFF_READERS, *_OTHER_KINDS, "font", "font size")


@dataclass
class Medium:
    """An opened file: what it holds, and how it was stored."""

    content: Content
    kind: kinds.Kind
    data: bytes
    """The file's bytes, after any gzip or PowerPacker packing is undone."""
    wrappings: list[str]
    form: iff.Form | None = None


def is_raw(source: VirtualPath, reading: "Reading | None") -> bool:
    """Whether the user has said that a file is raw bitplanes, so that its content is not to be judged."""
    return reading is not None and str(source) in reading.raw_files


def heights_of(font: Family | Rb12Font) -> list[int]:
    """The different heights that a font comes in, the smallest first."""
    return (
        sorted({size.height for size in font.sizes.values()}) if isinstance(font, Family) else [font.height]
    )


def open_medium(source: VirtualPath, reading: "Reading | None" = None) -> Medium:
    """Read and decode a picture, animation, sound or font, or raise InputError."""
    if reading and reading.layout and is_raw(source, reading):
        from port.formats.raw_planes import read_raw

        data, wrappings = source.unwrapped()
        with error_context(source):
            medium = Medium(read_raw(data, reading.layout), "raw bitplanes", data, wrappings)
    else:
        medium = _by_content(source)
    if reading and isinstance(medium.content, Picture | ImageSet):
        medium.content = reading.coloured(medium.content)
    return medium


def _by_content(source: VirtualPath) -> Medium:
    data, wrappings = source.unwrapped()
    kind = kinds.kind_of(data[: kinds.HEAD_BYTES], len(data))
    if kind == "font":
        return Medium(_family(source, data), kind, data, wrappings)
    with error_context(source):
        if kind in _IFF_READERS:
            form = iff.read_form(data)
            if not (iff.is_form(data) and _is_plain(form)):
                from port.formats.iff_collections import read_collection

                content, only_form = read_collection(form, data[:4].decode(), kind)
                return Medium(content, kind, data, wrappings, only_form)
            return Medium(_IFF_READERS[kind](form), kind, data, wrappings, form)
        if kind in _OTHER_KINDS:
            return Medium(_read(data, kind), kind, data, wrappings)
        if kind == "font size":
            font = read_size(data)
            return Medium(Family(font.name or source.parent.name, {source.name: font}), kind, data, wrappings)
        raise kinds.refusal(data)


def _is_plain(form: iff.Form) -> bool:
    """Whether a FORM is an ANIM, or a picture or sound of the usual types with no other in or after it."""
    has_groups = any(chunk.id in ("FORM", "LIST", "CAT ") for chunk in form.chunks)
    return form.type == "ANIM" or (form.type in (*ilbm.FORM_TYPES, "8SVX") and not has_groups)


def _read(data: bytes, kind: kinds.Kind) -> Content:
    """Decode a file that is not IFF. The rarer readers are imported only when they are needed."""
    if kind == "png":
        return read_any_png(data)
    if kind == "module":
        return read_module(data)
    if kind == "rb12 font":
        return read_rb12(data)
    if kind == "bmp" and is_rockbox_bmp(data):
        return open_bmp(data)
    if kind == "icon":
        from port.formats.icons.workbench import read_icon

        return read_icon(data)
    if kind == "amos bank":
        from port.formats.amos import read_amos

        return read_amos(data)
    if kind == "shapes":
        from port.formats.blitz import read_shapes

        return read_shapes(data)
    from port.formats.pillow_files import read_with_pillow

    return read_with_pillow(data, kind)


def real_files_of(source: VirtualPath) -> list[Path]:
    """The real files that opening a path reads: itself or its archive, and a font's sizes."""
    sources = [source]
    with suppress(InputError):  # opening it will say what is wrong
        if not source.is_folder and source.kind == "font":
            sources += filter(None, size_files(source, source.unwrapped()[0]).values())
    return [each.outer_file for each in sources]


def size_files(contents: VirtualPath, data: bytes) -> dict[str, VirtualPath | None]:
    """Find each size that a contents file lists, or None. A renamed family's own folder is tried too."""
    with error_context(contents):
        sizes = read_contents(data)
    folder, family = contents.parent, contents.name.rpartition(".")[0] or contents.name
    found = {
        size.path: folder.find(size.path) or folder.find(f"{family}/{size.path.rpartition('/')[2]}")
        for size in sizes
    }
    return {path: None if source is None or source.is_folder else source for path, source in found.items()}


def _family(contents: VirtualPath, data: bytes) -> Family:
    family = Family(contents.name.rpartition(".")[0] or contents.name, {})
    pixels = 0
    for path, source in size_files(contents, data).items():
        try:
            if source is None or pixels > MAX_PIXELS:
                raise InputError(
                    f"{path} is missing" if source is None else f"{path} is past the limit of pixels"
                )
            size = source.unwrapped()[0]
            with error_context(path):
                family.sizes[source.name] = read_size(size)
            pixels += 8 * len(size)
        except InputError as error:
            family.warnings.append(str(error))
    if not family.sizes:
        cause = family.warnings[0] if family.warnings else "it is an outline font, with no bitmaps"
        raise InputError(f"{contents}: none of its sizes can be read ({cause})")
    return family


def open_font(source: VirtualPath) -> Family:
    content = open_medium(source).content
    if not isinstance(content, Family):
        raise InputError(f"{source}: not an Amiga font")
    return content
