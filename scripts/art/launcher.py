"""The launcher's icons, and its pictures, which are cut from the games' own screens."""

from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image

from chipset.arrays import Mask, Pens
from chipset.rgb12 import from_rgb
from port.resources import DATA
from port.toolkits import paint
from port.tools.compare.inputs import open_input
from port.tools.launcher.art import in_launcher_pens
from port.tools.launcher.pens import BLUE, GREY, ICON, INK, ORANGE, PALETTE, PICTURE, SHADE, TOOLS, WHITE
from scripts.art.files import ilbm
from scripts.environment import ROOT

_SHAPE = ICON[::-1]
_IMAGES = ROOT / "docs" / "images"
_SOURCES = {"powerbattle": _IMAGES / "powerbattle-title.png", "crush": DATA / "crush" / "title.iff"}
"""The pictures to cut from, where they are not the ones in docs/images that are named for their game."""
_CUTS = {
    "steel-fortress": (40, 220, 2.75),
    "powerbattle": (16, 156, 2.8),
    "crush": (16, 4, 2.8),
    "superdom": (290, 94, 0.5),
    "grunt-fest": (0, 92, 2.96),
}
"""For each game, the corner of the part that is cut from its page's picture, and how much it is reduced."""


class _IconCanvas:
    """One icon that is being drawn."""

    def __init__(self) -> None:
        self.pens = np.full(_SHAPE, GREY, np.uint8)

    def solid(self, mask: Mask, pen: int, lit: int | None = None, shaded: int | None = None) -> None:
        """Draw a shape with an outline, lit from the top left."""
        self.pens[paint.grown(mask)] = INK
        self.pens[mask] = pen
        if shaded is not None:
            self.pens[mask & ~paint.shifted(mask, -2, -2)] = shaded
        if lit is not None:
            self.pens[mask & ~paint.shifted(mask, 1, 1)] = lit

    def flat(self, mask: Mask, pen: int) -> None:
        self.pens[mask] = pen


def _box(*edges: float) -> Mask:
    return paint.box(_SHAPE, *edges)


def _poly(*points: float) -> Mask:
    return paint.polygon(_SHAPE, *points)


def _line(width: int, *points: float) -> Mask:
    return paint.stroke(_SHAPE, width, *points)


def _disc(x: float, y: float, across: float, down: float | None = None) -> Mask:
    return paint.ellipse(_SHAPE, x, y, across, down)


def _fortress(icon: _IconCanvas) -> None:
    def tower(left: int, top: int, right: int) -> Mask:
        gaps = np.any([_box(x, top, x + 1, top + 2) for x in range(left + 2, right - 1, 5)], axis=0)
        return np.asarray(
            (_box(left + 1, top, right - 1, 44) | _box(left - 1, top, right + 1, top + 6)) & ~gaps
        )

    icon.flat(_line(1, 27, 1, 27, 12), INK)
    icon.solid(_poly(29, 2, 39, 4, 29, 7), ORANGE)
    icon.solid(tower(20, 12, 35), WHITE, shaded=SHADE)
    icon.solid(tower(13, 28, 43), SHADE, lit=WHITE)
    for left in (3, 42):
        icon.solid(tower(left, 19, left + 10), WHITE, shaded=SHADE)
        icon.flat(_box(left + 4, 29, left + 5, 33), INK)
    icon.flat(_box(24, 21, 25, 24) | _box(29, 21, 30, 24), INK)
    icon.solid(_disc(27.5, 39, 4.6) & _box(0, 0, 55, 44) | _box(23, 39, 32, 44), ORANGE)
    icon.flat(_box(25, 35, 25, 44) | _box(30, 35, 30, 44) | _box(23, 40, 32, 40), INK)


def _warship(icon: _IconCanvas) -> None:
    cell = _poly(14, 2, 41, 2, 53, 23, 41, 45, 14, 45, 2, 23)
    icon.solid(cell, BLUE, lit=WHITE)
    for x, y in ((12, 37), (26, 40), (37, 36)):
        icon.flat(_line(1, x, y, x + 2, y - 1, x + 4, y, x + 6, y - 1), WHITE)
    icon.flat(_line(1, 26, 6, 26, 14) | _line(2, 38, 22, 46, 17) | _line(2, 17, 22, 10, 18), WHITE)
    icon.solid(_poly(28, 7, 33, 8, 28, 10), ORANGE)
    icon.solid(_box(23, 14, 28, 25) | _box(20, 19, 33, 25), WHITE, shaded=GREY)
    icon.solid(_box(35, 22, 40, 25) | _box(14, 22, 18, 25), ORANGE)
    icon.solid(_poly(8, 27, 48, 26, 42, 33, 12, 33), WHITE, shaded=GREY)
    icon.flat(np.any([_box(x, 29, x + 1, 29) for x in range(16, 40, 5)], axis=0) | _box(24, 16, 27, 16), INK)


def _ball(icon: _IconCanvas) -> None:
    for side in (-1, 1):
        icon.solid(_line(2, 27 + 12 * side, 38, 27 + 19 * side, 38, 27 + 23 * side, 44), ORANGE)
        icon.flat(_line(2, 27 + 6 * side, 12, 27 + 13 * side, 5), INK)
        icon.solid(_disc(27 + 14 * side, 4, 2.5), ORANGE)
    icon.solid(_disc(27, 27, 17), SHADE, lit=WHITE, shaded=BLUE)
    icon.solid(_disc(27, 27, 11.5, 10), WHITE, shaded=GREY)
    icon.solid(_disc(29, 27, 5.5), ORANGE)
    icon.flat(_disc(29, 27, 2.8), INK)
    icon.flat(_box(26, 24, 27, 25), WHITE)


def _player(icon: _IconCanvas) -> None:
    icon.solid(_box(15, 3, 40, 44) | _box(16, 2, 39, 45), BLUE, lit=WHITE)
    icon.solid(_box(19, 6, 36, 29), WHITE)
    for row, column in np.ndindex(4, 3):
        dark = (row * row + column + row * column) % 3 != 1
        icon.flat(_box(19 + 6 * column, 6 + 6 * row, 24 + 6 * column, 11 + 6 * row), SHADE if dark else WHITE)
    icon.flat(_box(27, 14, 28, 15) | _box(21, 26, 22, 27) | _box(33, 8, 34, 9), ORANGE)
    icon.flat(_box(21, 37, 34, 38) | _box(27, 33, 28, 42), WHITE)
    icon.flat(_box(27, 37, 28, 38), ORANGE)


def _tank_card(icon: _IconCanvas) -> None:
    icon.solid(_poly(20, 2, 47, 5, 43, 42, 16, 39), BLUE, lit=WHITE)
    icon.solid(_box(9, 5, 36, 44), WHITE)
    icon.flat(_poly(15, 8, 16, 11, 19, 11, 17, 13, 18, 16, 15, 14, 12, 16, 13, 13, 11, 11, 14, 11), BLUE)
    icon.solid(_box(30, 24, 52, 25), ORANGE)
    icon.solid(_poly(14, 27, 17, 22, 30, 22, 33, 27), ORANGE, lit=WHITE)
    icon.solid(_poly(4, 29, 40, 29, 44, 33, 3, 33), ORANGE, lit=WHITE)
    icon.solid(_poly(4, 35, 43, 35, 39, 40, 8, 40), SHADE)
    for x in range(10, 40, 7):
        icon.flat(_disc(x, 37.5, 2.2), WHITE)


def _modem(icon: _IconCanvas) -> None:
    for radius, pen in ((21, BLUE), (14, BLUE), (7, ORANGE)):
        arc = _disc(27.5, 25, radius) & ~_disc(27.5, 25, radius - 3.2)
        icon.solid(arc & _poly(27, 27, 28, 27, 54, 1, 1, 1), pen)
    icon.solid(_poly(10, 26, 45, 26, 51, 32, 4, 32), WHITE, shaded=SHADE)
    icon.solid(_box(4, 34, 51, 43), SHADE)
    for index, x in enumerate(range(8, 44, 6)):
        icon.flat(_box(x, 37, x + 2, 39), INK if index in (2, 4) else ORANGE)
    icon.flat(_box(45, 36, 48, 40), WHITE)


def _letter(icon: _IconCanvas) -> None:
    icon.solid(_box(4, 9, 51, 39), WHITE, shaded=SHADE)
    for x in range(7, 48, 8):
        icon.flat(_poly(x + 2, 35, x + 5, 35, x + 3, 37, x, 37), BLUE if x % 16 == 7 else ORANGE)
    icon.solid(_poly(4, 9, 51, 9, 28, 27, 27, 27), WHITE, shaded=GREY)
    icon.solid(_disc(27.5, 25, 5.5), ORANGE, lit=WHITE, shaded=SHADE)


def _film(icon: _IconCanvas) -> None:
    icon.solid(_box(4, 6, 51, 41), INK)
    for x in range(6, 50, 6):
        icon.flat(_box(x, 8, x + 2, 11) | _box(x, 36, x + 2, 39), WHITE)
    icon.flat(_box(13, 14, 42, 33) | _box(4, 14, 9, 33) | _box(46, 14, 51, 33), BLUE)
    icon.solid(_poly(22, 17, 35, 23, 35, 24, 22, 30), ORANGE, lit=WHITE)


def _painting(icon: _IconCanvas) -> None:
    icon.solid(_box(4, 5, 51, 42), ORANGE, lit=WHITE, shaded=SHADE)
    icon.solid(sky := _box(9, 10, 46, 37), BLUE)
    icon.flat(_disc(38, 17, 4), ORANGE)
    icon.solid(_poly(9, 32, 21, 15, 33, 32, 38, 26, 46, 34, 46, 37, 9, 37) & sky, SHADE)
    icon.flat(_poly(21, 15, 26, 22, 23, 21, 21, 24, 19, 21, 16, 22), WHITE)


def _monitor(icon: _IconCanvas) -> None:
    icon.solid(_poly(21, 39, 34, 39, 40, 45, 15, 45), WHITE, shaded=SHADE)
    icon.solid(_box(5, 2, 50, 38), WHITE, shaded=SHADE)
    icon.solid(_box(10, 6, 45, 31), SHADE)
    for index, pen in enumerate((WHITE, ORANGE, GREY, BLUE, SHADE, INK)):
        icon.flat(_box(10 + 6 * index, 6, 15 + 6 * index, 31), pen)
    icon.solid(_disc(27.5, 18.5, 10.5) & ~_disc(27.5, 18.5, 8.6), WHITE)
    icon.flat(_box(42, 34, 45, 35), ORANGE)


def _boot_disk(icon: _IconCanvas) -> None:
    icon.solid(_poly(7, 3, 43, 3, 48, 8, 48, 44, 7, 44), BLUE, lit=WHITE)
    icon.solid(_box(17, 4, 38, 17), GREY, lit=WHITE)
    icon.solid(_box(31, 7, 34, 14), BLUE)
    icon.solid(_box(13, 23, 42, 44), WHITE)
    icon.solid(_disc(27.5, 34.5, 8.2) & ~_disc(27.5, 34.5, 5.2) & ~_box(23, 24, 32, 31), ORANGE)
    icon.solid(_box(26, 26, 29, 34), ORANGE)


def _drawer(icon: _IconCanvas) -> None:
    icon.solid(_poly(10, 17, 45, 17, 51, 24, 4, 24), SHADE)
    for left, top, pen in ((12, 4, BLUE), (24, 8, ORANGE), (17, 14, WHITE)):
        icon.solid(
            _box(left, top + 3, left + 19, 24) | _box(left + 1, top, left + 8, top + 3), pen, lit=WHITE
        )
    icon.flat(_box(20, 20, 33, 20), SHADE)
    icon.solid(_box(4, 25, 51, 43), WHITE, shaded=SHADE)
    icon.solid(_box(22, 28, 33, 31), GREY)
    icon.solid(_box(19, 35, 36, 38) & ~_box(22, 35, 33, 36), BLUE)


def _magnifier(icon: _IconCanvas) -> None:
    icon.solid(_box(4, 4, 37, 31), BLUE, lit=WHITE)
    for row, column in np.ndindex(6, 7):
        if (row + column) % 2:
            icon.flat(_box(7 + 4 * column, 6 + 4 * row, 10 + 4 * column, 9 + 4 * row), WHITE)
    icon.solid(_line(5, 41, 35, 49, 43), SHADE, lit=WHITE)
    icon.solid(_disc(31, 24, 14), WHITE, shaded=SHADE)
    icon.solid(glass := _disc(31, 24, 10.4), BLUE)
    for row, column in np.ndindex(3, 3):
        square = _box(20 + 8 * column, 13 + 8 * row, 27 + 8 * column, 20 + 8 * row) & glass
        icon.flat(square, ORANGE if row == column == 1 else WHITE if (row + column) % 2 else BLUE)


def _crate(icon: _IconCanvas) -> None:
    icon.solid(_poly(12, 20, 43, 20, 47, 26, 8, 26), INK)
    for side in (-1, 1):
        flap = (27.5 + 16 * side, 20), (27.5 + 24 * side, 15), (27.5 + 25 * side, 22), (27.5 + 20 * side, 26)
        icon.solid(_poly(*(each for corner in flap for each in corner)), ORANGE, lit=WHITE)
    icon.solid(_poly(16, 4, 36, 4, 39, 7, 39, 26, 16, 26), BLUE, lit=WHITE)
    icon.solid(_box(22, 5, 33, 11), GREY, lit=WHITE)
    icon.flat(_box(30, 6, 31, 10), BLUE)
    icon.solid(_box(20, 16, 35, 26), WHITE)
    icon.flat(_box(23, 19, 32, 19) | _box(23, 22, 29, 22), SHADE)
    icon.solid(_box(8, 27, 47, 44), ORANGE, lit=WHITE, shaded=SHADE)
    icon.solid(_box(20, 32, 35, 39), WHITE)
    icon.flat(_box(22, 34, 33, 34) | _box(22, 37, 29, 37), BLUE)


def _sliders(icon: _IconCanvas) -> None:
    icon.solid(_box(6, 4, 49, 43), BLUE, lit=WHITE)
    for x, y in ((15, 28), (27, 12), (39, 21)):
        icon.flat(_box(x, 9, x + 1, 38), INK)
        icon.solid(_box(x - 3, y, x + 4, y + 5), ORANGE if x == 27 else WHITE, shaded=SHADE)


_GAME_PAINTERS = dict(zip(_CUTS, (_fortress, _warship, _ball, _player, _tank_card), strict=True))
_TOOL_PAINTERS = (
    _modem,
    _letter,
    _drawer,
    _film,
    _painting,
    _magnifier,
    _monitor,
    _crate,
    _boot_disk,
    _sliders,
)


def _icon(painter: Callable[[_IconCanvas], None]) -> Pens:
    painter(icon := _IconCanvas())
    return icon.pens


def _picture(name: str) -> bytes:
    """A game's picture as an ILBM, with ten colours of its own after the Workbench's six."""
    (x, y, shrink), (width, height) = _CUTS[name], PICTURE
    page = Image.fromarray(open_input(_SOURCES.get(name, _IMAGES / f"{name}.png")).rgb)
    cut = page.resize(PICTURE, Image.Resampling.BOX, (x, y, x + width * shrink, y + height * shrink))
    pens, colours = in_launcher_pens(np.asarray(cut))
    return ilbm(pens, from_rgb(colours).tolist())


def build() -> Iterator[tuple[str, bytes]]:
    assert len(_TOOL_PAINTERS) == len(TOOLS)
    yield "launcher/tools.iff", ilbm(np.hstack([_icon(each) for each in _TOOL_PAINTERS]), PALETTE, GREY)
    yield "icon.iff", ilbm(np.pad(_icon(_fortress), ((4, 4), (0, 0))), PALETTE, GREY)
    for name, painter in _GAME_PAINTERS.items():
        yield f"launcher/{name}-icon.iff", ilbm(_icon(painter), PALETTE, GREY)
        yield f"launcher/{name}.iff", _picture(name)
