"""What the page says of one file, and its thumbnail."""

from collections.abc import Sized
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice

from chipset.arrays import Rgb
from port.errors import InputError
from port.files import MEGABYTE
from port.formats import frozen, kinds
from port.formats.bmp import Bmp
from port.formats.font import Family
from port.formats.images import ImageSet
from port.formats.media import KINDS, AnyAnimation, Medium, is_raw, open_medium
from port.formats.module import Module
from port.formats.picture import Picture
from port.formats.rb12 import Rb12Font
from port.formats.reading import Reading
from port.formats.svx import Sound
from port.formats.virtual_paths import VirtualPath
from port.toolkits.audio.song import song_of
from port.tools.browser import other_files, thumbnails
from port.tools.browser.symbols import Symbol, put, symbol
from port.tools.browser.thumbnails import Box
from port.tools.browser.walk import Walk, for_a_while, is_container, is_frozen_frame, is_viewable
from port.tools.stills import still_of
from port.wording import counted

_CONTAINERS: dict[str, tuple[str, Symbol]] = {
    "folder": ("Folder", "folder"),
    "lha": ("LHA", "archive"),
    "zip": ("ZIP", "archive"),
    "adf": ("ADF", "disk"),
    "dms": ("DMS", "disk"),
    "hard disk": ("HDF", "disk"),
}
_KIND_NAMES = {
    "icon": "Icon",
    "amos bank": "AMOS",
    "shapes": "Blitz",
    "raw bitplanes": "Raw",
    "picture": "IFF",
}
_COLOURINGS = {
    "ehb": "half-brite",
    "dual": "dual playfield",
    "ham6": "HAM6",
    "ham8": "HAM8",
    "rgb": "true colour",
}
_PREVIEWS, _SEARCHED_FOR_PREVIEWS, _ARCHIVES_FOR_PREVIEWS = 4, 120, 2
_SECONDS_FOR_PREVIEWS = 1.5


@dataclass(frozen=True)
class Tile:
    """What is known of a file once it has been looked at."""

    kind: str
    """One short word, such as `ILBM`, `HAM6` or `Folder`."""
    measure: str = ""
    """Its width and height, its length in time or its count of entries."""
    remarks: str = ""
    """More about it, or what is wrong with it."""
    symbol: Symbol | None = None
    """None for a file that the viewer shows."""
    pixels: Rgb | None = None
    size: int | None = None
    """In bytes. A folder has none."""
    awaits_preview: bool = False
    """Whether it is a folder, archive or disk that has not been looked into."""

    @property
    def holds_files(self) -> bool:
        return self.symbol in ("folder", "archive", "disk")


def _of_picture(medium: Medium, picture: Picture) -> Tile:
    content, kind = medium.content, _KIND_NAMES.get(medium.kind, medium.kind.upper())
    if medium.form:
        kind = medium.form.type.strip()
    if kind == "ILBM" and picture.colouring in ("ham6", "ham8", "ehb"):
        kind = picture.colouring.upper()
    remarks = [content.description if isinstance(content, ImageSet) else "picture"]
    if isinstance(content, AnyAnimation):
        remarks = [f"animation of {counted(len(content), 'frame')}"]
    elif isinstance(content, Sized) and len(content) > 1:
        remarks.append(counted(len(content), "image"))
    if isinstance(content, Picture) and not content.height:
        return Tile("Palette", remarks=counted(len(content.palette), "colour"))
    remarks.append(picture.adapter or _COLOURINGS.get(picture.colouring, f"{1 << picture.planes:,} colours"))
    if picture.line_palettes is not None:
        remarks.append("line palettes")
    if any(cycle.active for cycle in picture.cycles):
        remarks.append("cycling")
    return Tile(kind, f"{picture.width}x{picture.height}", ", ".join(remarks))


def _of_medium(medium: Medium, box: Box) -> Tile:
    content = medium.content
    if isinstance(content, Sound):
        tile = Tile("8SVX", f"{content.seconds:.1f} s", f"sound, {content.rate} Hz")
    elif isinstance(content, Module):
        length = "{}:{:02}".format(*divmod(round(song_of(content).seconds), 60))
        tile = Tile("MOD", length, ", ".join(filter(None, ("module", content.title))))
    elif isinstance(content, Family | Rb12Font):
        fonts = content.sizes.values() if isinstance(content, Family) else [content]
        heights = sorted(font.height for font in fonts)
        measure = counted(len(heights), "size") if heights[1:] else f"{heights[0]} high"
        tile = Tile("Font", measure, "Amiga font" if isinstance(content, Family) else "Rockbox font")
    else:
        tile = _of_picture(medium, content.picture if isinstance(content, Bmp) else still_of(content))
    remarks = ", ".join([tile.remarks, *medium.wrappings, *content.warnings[:1]])
    return replace(tile, remarks=remarks, pixels=thumbnails.of_content(content, box, medium.kind == "icon"))


def _of_frozen_frame(file: VirtualPath, box: Box) -> Tile:
    frame = frozen.open_frozen(file)
    picture = Picture.true_colour(frame.frame())
    aspect = 1 if picture.height > frame.machine.standard.rows else 0.5
    kind, remarks = ("State", "save state") if frame.state else ("Scene", "display scene")
    return Tile(
        kind, frame.machine.standard.name.upper(), remarks, None, thumbnails.of_picture(picture, box, aspect)
    )


def _of_other_file(file: VirtualPath, box: Box) -> Tile:
    start = other_files.start_of(file)
    if file.kind == "foreign":
        return Tile("Other", remarks=str(kinds.refusal(start)), symbol="file")
    kind = other_files.kind_name(start)
    pixels = thumbnails.of_text(other_files.text_of(start), box) if kind == "Text" else None
    return Tile(kind, symbol="file", pixels=pixels)


def is_small(file: VirtualPath) -> bool:
    """Whether a file is a megabyte or less. Others wait for those on their page, and are in no preview."""
    try:
        return file.size <= MEGABYTE
    except InputError:
        return False


def _preview(files: list[VirtualPath], box: Box, reading: Reading | None) -> Rgb | None:
    """A mosaic of the first pictures below, or else of the first icons, sounds and fonts."""
    archives = count()

    def may_enter(file: VirtualPath) -> bool:
        is_archive = is_small(file) and is_container(file) and not file.is_folder
        return next(archives) < _ARCHIVES_FOR_PREVIEWS if is_archive else file.is_folder

    steps = Walk(lambda _: None, may_enter).through(files)
    viewable = (each if each and is_small(each.file) and is_viewable(each.file) else None for each in steps)
    small = [
        each.file for each in for_a_while(viewable, _SEARCHED_FOR_PREVIEWS, _SECONDS_FOR_PREVIEWS) if each
    ]
    small.sort(key=lambda file: file.kind in ("icon", "sound", "font", "font size", "rb12 font", "json"))
    cell = thumbnails.cell_of(box, _PREVIEWS)
    tiles = (tile_of(file, cell, reading) for file in small[: 2 * _PREVIEWS])
    cells = list(islice((tile.pixels for tile in tiles if tile.pixels is not None), _PREVIEWS))
    return thumbnails.mosaic(cells, box) if cells else None


def _of_container(file: VirtualPath, box: Box, reading: Reading | None, with_preview: bool) -> Tile:
    kind, name = _CONTAINERS["folder" if file.is_folder else file.kind]
    tile = Tile(kind, remarks=name, symbol=name, awaits_preview=not with_preview)
    if not with_preview:
        return tile
    files = file.children()
    if (pixels := _preview(files, box, reading)) is not None:
        badge = symbol(name, max(box[1] // 100, 1))
        put(pixels, box[0] - len(badge), box[1] - len(badge), badge)
    remarks = [name] if file.is_folder else [name, file.archive.description, *file.archive.damage[:1]]
    return replace(tile, measure=counted(len(files), "item"), remarks=", ".join(remarks), pixels=pixels)


def tile_of(file: VirtualPath, box: Box, reading: Reading | None = None, with_preview: bool = False) -> Tile:
    """Look at any file, on any thread. A folder, archive or disk is looked into only `with_preview`."""
    file, size = file.twin(), None
    try:
        with suppress(InputError):
            size = None if file.is_folder else file.size
        if is_raw(file, reading) or (not file.is_folder and file.kind in KINDS):
            tile = _of_medium(open_medium(file, reading), box)
        elif file.holds_files:
            tile = _of_container(file, box, reading, with_preview)
        else:
            tile = _of_frozen_frame(file, box) if is_frozen_frame(file) else _of_other_file(file, box)
    except (InputError, OSError, MemoryError) as error:
        cause = str(error).removeprefix(f"{file}: ") or "there is too little memory to read it"
        tile = Tile("Damaged" if "damaged: " in cause else "Not read", remarks=cause, symbol="damaged")
    return replace(tile, size=size)
