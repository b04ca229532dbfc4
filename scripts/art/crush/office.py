"""The office's pictures, in the menus' pens: an icon for each item, and the Docbot."""

from collections.abc import Iterator

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.league.characters import BADGES
from port.games.crush.rules.traits import ITEMS
from port.games.crush.screens.figures import CLEAR
from port.games.crush.screens.league.office_model import ICON_HEIGHT, ICON_WIDTH
from port.games.crush.screens.menus import style as s
from port.games.crush.screens.pens import BLACK, BROWN, STEEL, WHITE
from port.toolkits.paint import box, ellipse, grown, polygon, stroke
from scripts.art.crush.solids import (
    BONE,
    CHALK,
    ENAMEL,
    FUR,
    INK,
    LEAF,
    RUBBER,
    SCALES,
    Material,
    Point,
    SolidModel,
)
from scripts.art.files import ilbm
from scripts.art.sheets import read_sheet

_STOPS = -1, -0.05, 0.15, 0.3, 0.55, 1.05, 1.4, 2
_STEEL = Material(
    (BLACK, s.SHADE, STEEL, s.SHINE, WHITE), (-1, 0, 0.12, 0.28, 0.45, 0.7, 0.88, 1.1, 1.3, 2), 0.5
)
_IRON = Material((BLACK, s.SHADE, STEEL, WHITE), (-1, 0.1, 0.3, 0.75, 1, 1.2, 1.5, 2), 0.5)
_IVORY = Material((s.SHADE, STEEL, s.SHINE, WHITE), (-1, 0.05, 0.2, 0.35, 0.55, 0.85, 1.05, 2), 0.4)
_GOLD, _RED, _BLUE = (
    Material((BLACK, shade, pen, WHITE), _STOPS, 0.6)
    for shade, pen in ((BROWN, s.AMBER), (BROWN, s.RED), (s.DIM, s.BLUE))
)
_AMBER_LAMP, _RED_LAMP, _BLUE_LAMP = (Material((pen,), (0, 1)) for pen in (s.AMBER, s.RED, s.BLUE))
_FINISH = {"Reinforced": _STEEL, "Heavy": _IRON, "Spiked": FUR, "Surge": _BLUE, "Repulsor": _GOLD}
_FINISH |= {"Vortex": _RED, "Backfire": _RED, "Booster": _GOLD, "Cloaking": _IRON, "Hologram": _BLUE}
_FINISH |= {"Field": _STEEL, "Medical": BONE, "Scrambler": SCALES, "Bounder": SCALES, "Insulated": _GOLD}
_FINISH |= {"Magnetic": _STEEL, "SAAI": _IVORY}


def _shape(model: SolidModel, slot: str, material: Material, make: str) -> tuple[int, int]:
    """Model an item of one slot, and return where its emblem goes."""
    spikes: list[tuple[Point, Point]] = []
    x: float
    if slot == "armor":
        heavy = 1.5 * (make == "Heavy")
        for y, wide in (28, 7), (25, 8):
            model.ball(_STEEL, (18, y, 0), (wide + heavy, 3, 5))
        model.ball(material, (18, 16, 2), (10 + heavy, 10, 7))
        for side in -1, 1:
            model.ball(material, (18 + 11 * side, 15, 2), (4, 4, 3))
            model.ball(material, (18 + 10 * side, 10, 7), (5.5 + heavy, 4.5 + heavy, 4), 25 * side)
            spikes += [
                ((18 + 10 * side, 9, 11), (18 + 14 * side, 2, 11)),
                ((18 + 4 * side, 17, 9), (18 + 7 * side, 22, 15)),
            ]
        model.paint_over(INK, ellipse(model.shape, 18, 7, 4, 3))
        centre = 18, 17
    elif slot == "belt":
        strap = FUR if make in ("Medical", "Field", "Cloaking", "Backfire") else _STEEL
        model.plate(
            strap, 2, (1, 14), (9, 16), (27, 16), (34, 14), (34, 22), (27, 24), (9, 24), (1, 22), bevel=2
        )
        for x in 4, 7, 29, 32:
            model.paint_over(INK, box(model.shape, x, 19, x, 20))
        corners = (12, 12), (24, 12), (26, 14), (26, 26), (24, 28), (12, 28), (10, 26), (10, 14)
        model.plate(material, 14, *corners, bevel=2)
        centre = 18, 20
    elif slot == "boots":
        sole = 24 if make == "Bounder" else 29
        model.limb(material, (13, 9, 0, 6), (13, sole - 6, 0, 5.5))
        model.limb(material, (13, sole - 5, 1, 5), (26, sole - 4, 1, 4))
        model.ball(_STEEL, (13, 5, 5), (8, 3, 5))
        model.plate(
            RUBBER if make == "Insulated" else _IRON,
            9,
            (7, sole - 1),
            (31, sole - 1),
            (31, sole + 1),
            (7, sole + 1),
        )
        for x in (12, 25) if make == "Bounder" else ():
            model.limb(_IVORY, *((x + 3 * (-1) ** n, 25 + 1.5 * n, 0, 0.9) for n in range(5)), bend=False)
        spikes = [
            ((27, 24, 5), (34, 20, 5)),
            ((21, 22, 5), (25, 14, 5)),
            ((8, 22, 5), (1, 20, 5)),
            ((8, 13, 5), (1, 11, 5)),
        ]
        centre = 13, 16
    else:
        model.ball(material, (18, 18, 0), (9, 9, 5))
        model.plate(_STEEL, 7, (12, 26), (24, 26), (27, 32), (9, 32), bevel=2)
        model.limb(material, (11, 21, 0, 3), (6, 17, 2, 2.6), (6, 13, 2, 2.2))
        for x, y in (12, 9), (16.5, 8), (21, 8), (25.5, 10):
            model.ball(material, (x, y, 6), (2.3, 4, 4))
            spikes += [((x, y, 10), (x + (x - 18) / 4, y - 7, 10))]
        centre = 18, 19
    for root, tip in spikes if make == "Spiked" else ():
        model.limb(_IVORY, (*root, 2), (*tip, 0.6))
    return centre


def _emblem(model: SolidModel, make: str, x: int, y: int) -> None:
    def path(*points: int) -> list[int]:
        return [each + (x, y)[index % 2] for index, each in enumerate(points)]

    def line(*points: int, width: int = 1) -> Mask:
        return stroke(model.shape, width, *path(*points))

    def disc(across: float, down: float | None = None) -> Mask:
        return ellipse(model.shape, x, y, across, down)

    cross = box(model.shape, *path(-1, -4, 1, 4)) | box(model.shape, *path(-4, -1, 4, 1))
    bolt = polygon(model.shape, *path(2, -6, -3, 1, 0, 1, -2, 6, 3, -1, 0, -1))
    horseshoe = line(-3, -4, -3, 2, -1, 4, 1, 4, 3, 2, 3, -4) | line(-2, -4, -2, 2, 0, 3, 2, 2, 2, -4)
    spiral = line(0, 0, 2, 0, 2, 2, -1, 3, -3, 1, -3, -2, 0, -4, 3, -3, 5, 0, 4, 4, 1, 6)
    burst = polygon(
        model.shape,
        *path(
            0, -5, 1, -2, 4, -4, 2, -1, 5, 1, 2, 2, 3, 5, 0, 3, -3, 5, -2, 2, -5, 0, -2, -1, -3, -4, -1, -2
        ),
    )
    marks = {
        "Reinforced": [(_AMBER_LAMP, line(-6, -2, 0, 1, 6, -2) | line(-5, 2, 0, 5, 5, 2))],
        "Heavy": [(CHALK, line(0, -4, 0, 6) | line(-7, 1, -6, 1) | line(6, 1, 7, 1))],
        "Surge": [(_AMBER_LAMP, bolt)],
        "Repulsor": [(_BLUE_LAMP, disc(4.6) & ~disc(3)), (CHALK, disc(1.5))],
        "Vortex": [(CHALK, spiral)],
        "Backfire": [(_AMBER_LAMP, burst)],
        "Booster": [(_RED_LAMP, line(-4, 0, 0, -4, 4, 0, width=2) | line(-4, 5, 0, 1, 4, 5, width=2))],
        "Cloaking": [(CHALK, disc(5.5, 3)), (INK, disc(1.6)), (_RED_LAMP, line(-4, 5, 4, -5))],
        "Hologram": [
            (
                CHALK,
                (ellipse(model.shape, x, y - 3, 2.4) | box(model.shape, *path(-4, 2, 4, 5)))
                & (model.rows % 2 == 0),
            )
        ],
        "Field": [(_BLUE_LAMP, polygon(model.shape, *path(-4, -4, 4, -4, 4, 1, 0, 5, -4, 1)))],
        "Medical": [(_RED_LAMP, cross)],
        "Scrambler": [(CHALK, line(-5, 1, -3, -4, -1, 4, 1, -4, 3, 4, 5, -1))],
        "Bounder": [(CHALK, polygon(model.shape, *path(0, -5, 3, -1, -3, -1)) | line(0, -1, 0, 3))],
        "Insulated": [(INK, bolt)],
        "Magnetic": [(_RED_LAMP, horseshoe), (CHALK, horseshoe & (model.rows < y - 2))],
        "SAAI": [
            (LEAF, box(model.shape, *path(-3, -3, 3, 3))),
            (_AMBER_LAMP, box(model.shape, *path(0, 0, 0, 0))),
        ],
    }
    for material, mask in marks.get(make, ()):
        if material is not INK:
            model.paint_over(INK, grown(mask))
        model.paint_over(material, mask)


def _icon(name: str) -> Pens:
    model, make = SolidModel((ICON_HEIGHT, ICON_WIDTH), (0, 0), np.eye(3), blend=0.8), name.split()[0]
    _emblem(model, make, *_shape(model, ITEMS[name].slot, _FINISH[make], make))
    return model.render(2, 0.2)


def _docbot() -> Pens:
    """The Docbot, hovering with a saw, a syringe, a clamp and a scalpel."""
    model = SolidModel((298, 208), (104, 0), np.eye(3), blend=2)
    shape = model.shape
    size: float
    for y, wide in (284, 14), (272, 22), (259, 30):
        model.limb(
            _BLUE, *((wide * np.cos(a), y + wide / 6 * np.sin(a), -20, 1.6) for a in np.linspace(0, 6.28, 14))
        )
    model.ball(_STEEL, (0, 238, -8), (26, 14, 18))
    for y, wide in (228, 24), (218, 28), (208, 32):
        model.ball(_IRON, (0, y, 0), (wide, 8, 20))
    model.ball(_IVORY, (0, 156, 0), (47, 54, 36))
    model.limb(
        _GOLD,
        (-37, 186, 10, 3.5),
        (-20, 195, 22, 3.5),
        (0, 198, 26, 3.5),
        (20, 195, 22, 3.5),
        (37, 186, 10, 3.5),
    )
    for y in 94, 101:
        model.ball(_IRON, (0, y, 6), (17, 6, 14))
    model.ball(_IVORY, (0, 62, 10), (35, 33, 28))
    model.ball(_STEEL, (0, 84, 24), (20, 11, 14))
    model.ball(_IRON, (0, 62, 27), (31, 13, 16))
    for x, size in (-12, 10), (14, 7):
        model.ball(_GOLD, (x, 62, 41), (size + 2.5, size + 2.5, 4))
        model.ball(_BLUE, (x, 62, 44), (size, size, 6))
        model.paint_over(INK, ellipse(shape, 105 + x, 63, size / 2.6))
    for x in range(94, 116, 5):
        model.paint_over(INK, box(shape, x, 82, x + 1, 89))
    model.ball(_STEEL, (0, 32, 10), (12, 5, 10))
    model.ball(_RED, (0, 23, 10), (8, 11, 8))
    for side in -1, 1:
        model.ball(_STEEL, (35 * side, 63, 14), (6, 13, 10))
        model.limb(_STEEL, (38 * side, 54, 12, 1.5), (44 * side, 28, 12, 1))
        model.ball(_GOLD, (44 * side, 27, 12), 3)
        model.limb(
            _STEEL, (52 * side, 128, 6, 6), (82 * side, 142, 8, 5), (80 * side, 100, 14, 4), bend=False
        )
        model.limb(
            _STEEL, (40 * side, 176, 0, 5), (72 * side, 188, 8, 4), (72 * side, 222, 16, 3.5), bend=False
        )
        model.ball(ENAMEL, (46 * side, 120, 20), (19, 15, 15), 30 * side)
        for x, y, size in (82, 142, 9), (72, 188, 7.5), (72, 222, 6), (80, 104, 7):
            model.ball(_GOLD, (x * side, y, 18), size)
        model.limb(
            _STEEL,
            (-72 + 3 * side, 226, 16, 3),
            (-72 + 13 * side, 240, 16, 3.4),
            (-72 + 4 * side, 258, 16, 1),
        )
    teeth = [(-77 + r * np.cos(a), 78 + r * np.sin(a)) for a in np.arange(16) * np.pi / 8 for r in (19, 25)]
    model.plate(_IVORY, 4, *teeth, bevel=3)
    model.limb(_IRON, (-80, 100, 14, 4), (-77, 78, 14, 5))
    model.ball(_RED, (-77, 78, 20), 5)
    model.limb(SCALES, (80, 90, 14, 8), (80, 62, 14, 8))
    for y in 54, 95:
        model.ball(_STEEL, (80, y, 20), (10, 4, 8))
    for y in range(63, 90, 6):
        model.paint_over(CHALK, box(shape, 185, y, 189, y))
    model.limb(_IVORY, (80, 52, 14, 2), (80, 24, 14, 0.7))
    model.ball(SCALES, (83, 16, 14), (2.4, 3.4, 2))
    model.limb(_IRON, (72, 226, 16, 3), (72, 240, 16, 3))
    model.plate(_IVORY, 16, (69, 242), (78, 242), (79, 256), (69, 272), bevel=2)
    badge = box(shape, 99, 131, 109, 163) | box(shape, 88, 142, 120, 152)
    model.paint_over(INK, grown(badge))
    model.paint_over(SCALES, badge)
    for x, lamp in zip(range(86, 123, 12), (_RED_LAMP, _AMBER_LAMP, LEAF, _BLUE_LAMP), strict=True):
        model.paint_over(INK, ellipse(shape, x, 178, 4.6))
        model.paint_over(lamp, ellipse(shape, x, 178, 3.4))
    return model.render(4, 0.7, shadows=8)


def build() -> Iterator[tuple[str, bytes]]:
    yield "crush/items.iff", ilbm(np.hstack([_icon(name) for name in ITEMS]), s.palette([0]), CLEAR)
    emblems = read_sheet("crush_badges.txt")
    yield "crush/badges.iff", ilbm(np.hstack([emblems[name] for name in BADGES]), [0x000, 0xFFF])
    yield "crush/docbot.iff", ilbm(_docbot(), s.palette([0]), CLEAR)
