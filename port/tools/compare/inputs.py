"""Opens the two files, and tells which is the frame and which the screenshot."""

from dataclasses import dataclass
from pathlib import Path

from chipset.amiga.modes import MODES
from chipset.arrays import Rgb
from port.errors import InputError, error_context
from port.formats import frozen
from port.formats.bmp import Bmp
from port.formats.images import ImageSet
from port.formats.media import open_medium
from port.formats.picture import Picture
from port.formats.png import open_png, pixels_of, read_rgb_png
from port.formats.virtual_paths import VirtualPath, locate
from port.tools.compare import jpeg
from port.tools.compare.comparison import compare
from port.tools.compare.conventions import is_12_bit
from port.tools.compare.overlay import is_raster
from port.tools.compare.result import Comparison

LONGEST_SIDE = 4096
SURELY_OURS = 3
_FS_UAE_SHAPE = 572, 752
"""The rows and columns of FS-UAE's screenshots, and also of a woven PAL raster."""


@dataclass(frozen=True)
class ComparedPicture:
    """One of the two pictures, with the files that it came from."""

    path: Path
    rgb: Rgb
    files: tuple[Path, ...]
    ours: int
    """How sure it is that this is the frame: SURELY_OURS for a scene or IFF, down to -1 for a JPEG."""
    warnings: tuple[str, ...] = ()
    jpeg_settings: jpeg.JpegSettings | None = None


def _likeness_to_a_shot(rgb: Rgb) -> int:
    """How much a PNG looks like our own screenshot: 1 if it has 12-bit colours, 2 if a mode's size too."""
    if not is_12_bit(rgb):
        return 0
    sized = any(rgb.shape[:2] == (mode.height, mode.width) for mode in MODES.values())
    return 1 + (sized or is_raster(rgb.shape))


def _check_size(width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise InputError(f"{width} x {height} is over the limit of {LONGEST_SIDE:,} pixels a side")


def _open_png(path: Path, file: VirtualPath) -> ComparedPicture:
    data = file.unwrapped()[0]
    with error_context(path):
        with open_png(data) as image:
            _check_size(*image.size)
        rgb = read_rgb_png(data)
    return ComparedPicture(path, rgb, (file.outer_file,), _likeness_to_a_shot(rgb))


def _open_jpeg(path: Path, file: VirtualPath) -> ComparedPicture:
    data = file.unwrapped()[0]
    with error_context(path), jpeg.open_jpeg(data) as image:
        _check_size(*image.size)
        settings = jpeg.settings_of(image)
        return ComparedPicture(path, pixels_of(image, "RGB"), (file.outer_file,), -1, (), settings)


def open_input(path: Path) -> ComparedPicture:
    """Read a scene, a save state, a PNG, a JPEG or another still picture, or raise InputError."""
    file = locate(path)
    if file.is_folder:
        raise InputError(f"{path}: is a folder, not a file")
    if file.kind in frozen.KINDS or path.suffix.lower() == ".json":
        frame = frozen.open_frozen(file)
        return ComparedPicture(path, frame.frame(), tuple(frame.files), SURELY_OURS, tuple(frame.warnings))
    if file.kind == "png":
        return _open_png(path, file)
    if file.kind == "jpeg":
        return _open_jpeg(path, file)
    medium = open_medium(file)
    picture = medium.content.picture if isinstance(medium.content, Bmp) else medium.content
    picture = picture.first if isinstance(picture, ImageSet) else picture
    if not isinstance(picture, Picture) or not picture.pens.size:
        raise InputError(f"{path}: is not a still picture or a scene")
    with error_context(path):
        _check_size(picture.width, picture.height)
    return ComparedPicture(path, picture.rgb(), (file.outer_file,), SURELY_OURS if medium.form else 0)


def compare_inputs(
    first: ComparedPicture, second: ComparedPicture
) -> tuple[ComparedPicture, ComparedPicture, Comparison]:
    """The frame, the screenshot and the result. The first is the frame, unless the files say otherwise."""
    if second.ours > first.ours:
        first, second = second, first
    if first.jpeg_settings:
        raise InputError(f"{first.path}: a JPEG can be the screenshot, but not the frame")
    result = compare(first.rgb, second.rgb, second.jpeg_settings)
    if not result.matches and first.ours == second.ours == 2 and first.rgb.shape[:2] == _FS_UAE_SHAPE:
        other = compare(second.rgb, first.rgb)
        if other.faults < result.faults:
            return second, first, other
    return first, second, result
