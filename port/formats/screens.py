"""The screen that a picture was made for, judged by its ModeID (CAMG), its page and its aspect.

ModeIDs are those of the system's graphics/modeid.h. A bit's meaning depends on the monitor, in the high word.
"""

from dataclasses import replace
from math import log2
from typing import Literal, NamedTuple, TypeAlias

from port.formats.picture import DUAL_PLAYFIELD, HALF_BRITE, HAM, HIRES, LACE, Picture

Standard: TypeAlias = Literal["pal", "ntsc"]
_DEFAULT, _NTSC, _PAL, _VGA, _EURO72, _EURO36, _SUPER72, _DBLNTSC, _DBLPAL = 0, 1, 2, 3, 6, 7, 8, 9, 10
_STANDARDS: dict[int, Standard] = {_PAL: "pal", _DBLPAL: "pal", _NTSC: "ntsc", _DBLNTSC: "ntsc"}
_SUPERHIRES, _EXTRA_LORES, _SCAN_DOUBLED, _FAST_LACE = 0x20, 0x200, 0x8, 0x1
_LARGEST_LORES = 384, 290
_COLOURING_FLAGS = {"ehb": HALF_BRITE, "ham6": HAM, "ham8": HAM, "dual": DUAL_PLAYFIELD}
_WIDEST_SHAPE = 3
"""No pixel is taken for more than 2 to this power times as wide as high, or as high as wide."""


class Resolution(NamedTuple):
    """How many times a screen's pixels are halved from those of lores, across and down."""

    across: int
    """1 is hires, and 2 superhires."""
    down: int
    """1 is interlace."""

    @property
    def pixel_aspect(self) -> float:
        """A pixel's width over its height, taking a lores pixel as square."""
        return float(2 ** (self.down - self.across))


def _of_mode_id(mode_id: int) -> Resolution | None:
    """The resolution of a ModeID. None for a graphics card or the A2024, whose ModeIDs do not give it."""
    monitor, hires, laced = mode_id >> 16, bool(mode_id & HIRES), bool(mode_id & LACE)
    across = hires + bool(hires and mode_id & _SUPERHIRES)
    doubled_lines = laced + bool(laced and mode_id & _FAST_LACE)
    if monitor in (_DEFAULT, _NTSC, _PAL, _EURO36):
        return Resolution(across, int(laced))
    if monitor in (_DBLNTSC, _DBLPAL):
        return Resolution(hires - bool(mode_id & _EXTRA_LORES), doubled_lines)
    if monitor in (_VGA, _EURO72):  # at twice the line rate, hires is 320 wide
        return Resolution(across - 1, doubled_lines)
    if monitor == _SUPER72:
        return Resolution(across - 1, laced - bool(mode_id & _SCAN_DOUBLED))
    return None


def _of_shape(pixel_aspect: float, width: int, height: int) -> Resolution:
    """The coarsest resolution with pixels of about that shape, or hires-laced if they are square and many."""
    doublings = min(max(round(log2(pixel_aspect)), -_WIDEST_SHAPE), _WIDEST_SHAPE)
    if doublings == 0 and (width > _LARGEST_LORES[0] or height > _LARGEST_LORES[1]):
        return Resolution(1, 1)
    return Resolution(max(-doublings, 0), max(doublings, 0))


def resolution_of(picture: Picture) -> Resolution:
    """The resolution that a picture was made for, by its CAMG, or else by its page and aspect."""
    if picture.camg is not None and (resolution := _of_mode_id(picture.camg)):
        return resolution
    width, height = picture.page if all(picture.page) else (picture.width, picture.height)
    size = max(width, picture.width), max(height, picture.height)
    aspect = picture.aspect[0] / picture.aspect[1] if all(picture.aspect) else None
    if picture.camg is not None:  # with no aspect, the page is taken to fill a 4:3 monitor
        return _of_shape(aspect or (4 / 3 * height / width if all(picture.page) else 1), *size)
    page_says_nothing = (width, height) == (picture.width, picture.height)
    is_brush_or_foreign = width < 320 or height < 200 or not all(picture.page)
    if aspect and page_says_nothing and (aspect == 1 or is_brush_or_foreign):
        return _of_shape(aspect, *size)
    superhires = 1280 <= width <= 1472 and 200 <= height < 600
    return Resolution((width >= 640) + superhires, int(height >= 400))


def is_for_an_amiga_monitor(picture: Picture) -> bool:
    """Whether a picture's screen is not a graphics card's, by its ModeID or else its page and aspect."""
    if picture.camg is not None:
        return _of_mode_id(picture.camg) is not None
    return all(picture.page) and not picture.aspect[0] == picture.aspect[1] > 0


def standard_of(picture: Picture) -> Standard:
    """The standard that a picture's ModeID names, or else the one that its lines suit."""
    if standard := _STANDARDS.get((picture.camg or 0) >> 16):
        return standard
    if picture.camg is not None and _of_mode_id(picture.camg) is None:
        return "pal"  # a graphics card's pixels are square
    across, down = (max(each, 0) for each in resolution_of(picture))
    page_height = picture.page[1] if picture.page[1] <= _LARGEST_LORES[1] << down else 0
    lines = max(picture.height, page_height) >> down
    return "ntsc" if 190 <= lines <= (241 if picture.width > 320 << across else 200) else "pal"


def aspect_of(picture: Picture) -> tuple[int, int]:
    """A pixel's width and height: as the file gives them, unless its screen is of quite another shape."""
    shape = resolution_of(picture).pixel_aspect
    if all(picture.aspect) and abs(log2(picture.aspect[0] / picture.aspect[1] / shape)) <= 0.5:
        return picture.aspect
    return shape.as_integer_ratio()


def _view_mode(resolution: Resolution) -> int:
    """The nearest that the PAL and NTSC monitors have, as the low word of a ModeID."""
    across = (0, HIRES, HIRES | _SUPERHIRES)[min(max(resolution.across, 0), 2)]
    return across | (LACE if resolution.down > 0 else 0)


def camg_of(picture: Picture) -> int | None:
    """The CAMG to write: the picture's own with the flag of its colouring, or None if it needs none."""
    flag = _COLOURING_FLAGS.get(picture.colouring, 0)
    if picture.camg is None:
        return _view_mode(resolution_of(picture)) | flag if flag else None
    return picture.camg & ~(HAM | HALF_BRITE | DUAL_PLAYFIELD) | flag


def with_screen(picture: Picture) -> Picture:
    """A picture that names a screen: its own, or else the PAL or NTSC one that suits it best."""
    if all(picture.page):
        return picture
    across, down = resolution = resolution_of(picture)
    monitor, lines = (_NTSC, 200) if standard_of(picture) == "ntsc" else (_PAL, 256)
    size = 320 << min(max(across, 0), 2), lines << (down > 0)
    return replace(picture, camg=picture.camg or monitor << 16 | 0x1000 | _view_mode(resolution), page=size)
