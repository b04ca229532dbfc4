"""Opens the two files, and tells which is the frame and which the screenshot."""

from dataclasses import dataclass
from pathlib import Path

from chipset.amiga import HardwareError
from chipset.amiga.modes import MODES
from chipset.arrays import Rgb
from port.errors import InputError
from port.formats.bmp import Bmp
from port.formats.media import open_medium
from port.formats.picture import Picture
from port.formats.places import locate
from port.formats.scene import run_scene
from port.tools.compare.comparison import Comparison, compare
from port.tools.compare.overlay import is_raster

LONGEST_SIDE = 4096
_FS_UAE_SHAPE = 572, 752
"""Also that of a woven PAL raster."""


@dataclass(frozen=True)
class Input:
    path: Path
    rgb: Rgb
    files: tuple[Path, ...]
    ours: int
    """How sure it is that this is the frame: 3 for a scene or IFF, down to 0 for what we never write."""


def _likeness_to_a_shot(rgb: Rgb) -> int:
    if (rgb % 17).any():
        return 0
    sized = any(rgb.shape[:2] == (mode.height, mode.width) for mode in MODES.values())
    return 1 + (sized or is_raster(rgb.shape))


def _open_scene(path: Path) -> Input:
    scene, machine = run_scene(path)
    if scene.writes is None:
        raise InputError(f"{path}: is a blitter scene, which has no picture")
    try:
        return Input(path, machine.frame(), (path, path.parent / scene.ram), 3)
    except HardwareError as error:
        raise InputError(f"{path}: {error}") from error


def open_input(path: Path) -> Input:
    if path.suffix.lower() == ".json":
        return _open_scene(path)
    place = locate(path)
    if place.is_folder:
        raise InputError(f"{path}: is a folder, not a file")
    medium = open_medium(place)
    picture = medium.content.picture if isinstance(medium.content, Bmp) else medium.content
    if not isinstance(picture, Picture) or not picture.pens.size:
        raise InputError(f"{path}: is not a still picture or a scene")
    if max(picture.width, picture.height) > LONGEST_SIDE:
        raise InputError(
            f"{path}: {picture.width} x {picture.height} is over the limit of {LONGEST_SIDE:,} pixels a side"
        )
    rgb = picture.rgb()
    ours = 3 if medium.form else 0 if isinstance(medium.content, Bmp) else _likeness_to_a_shot(rgb)
    return Input(path, rgb, (place.outer_file,), ours)


def compare_inputs(first: Input, second: Input) -> tuple[Input, Input, Comparison]:
    """The frame, the screenshot and the result. The first is the frame, unless the files say otherwise."""
    if second.ours > first.ours:
        first, second = second, first
    result = compare(first.rgb, second.rgb)
    if not result.matches and first.ours == second.ours == 2 and first.rgb.shape[:2] == _FS_UAE_SHAPE:
        other = compare(second.rgb, first.rgb)
        if other.faults < result.faults:
            return second, first, other
    return first, second, result
