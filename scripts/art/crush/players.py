"""The eight species seen from above. Each is modelled once: x to its right, y ahead, and z up."""

from collections.abc import Callable

import numpy as np

from chipset.arrays import Pens
from port.games.crush.rules.species import SPECIES_NAMES, SpeciesName
from port.games.crush.screens.figures import CLEAR, FACINGS, POSES
from port.games.crush.screens.pens import BLACK, BROWN, STEEL, TAN, TILE_HEIGHT, TILE_WIDTH, WHITE
from port.toolkits.paint import grown, shifted, threshold
from scripts.art.crush.solids import (
    BONE,
    CHALK,
    CLOTH,
    ENAMEL,
    FUR,
    GREY,
    HIDE,
    INK,
    LEAF,
    METAL,
    MUD,
    SAND,
    SCALES,
    SHELL,
    SKIN,
    TEAM,
    Material,
    SolidModel,
    turned,
)

_SIDES = -1, 1
_STRIDES = {"run1": 1, "run2": -1}
_TILT = 20
_MARGIN = 6
_IN_THE_DUST = {WHITE: STEEL, TAN: BROWN}


def _sprawled(model: SolidModel, skin: Material, girth: float, limb: float) -> None:
    """A two-legged player flat on his back, all but the head."""
    model.ball(CLOTH, (0, 1.5, 0), (girth, 5.5, 3))
    model.ball(BONE, (0, -3.5, 0), (girth * 0.75, 2.6, 2.4))
    for side in _SIDES:
        model.ball(ENAMEL, (side * girth, 4, 0), limb + 1)
        hand = side * (girth / 2 + 8), 3 + side * 6.5, 0
        model.limb(
            skin, (side * girth, 4, -1, limb), (side * (girth / 2 + 7), 2.5, -1, limb), (*hand, limb + 0.3)
        )
        foot = side * 6 + 1.5, side * 1.5 - 10, 0
        model.limb(skin, (side * 2.4, -4, -1, limb + 0.3), (side * 5.5, -7, -1, limb), (*foot, limb - 0.3))
        model.ball(ENAMEL, foot, (limb + 0.8, limb, 3))


def _limbs(
    model: SolidModel, pose: str, skin: Material, span: float, limb: float, fist: float, boot: Material
) -> None:
    """Arms that swing against the legs, or are thrown forward in a check."""
    for side in _SIDES:
        swing = side * _STRIDES.get(pose, 0)
        elbow, hand = (span + 1.5, 0.5 + 3.5 * swing), (span - abs(swing), (2.5 if swing else 5) + 7 * swing)
        foot = -9.0 * swing if swing else 3.5
        if pose == "check":
            elbow, hand, foot = (span, 5.5), (span / 2 + 0.5, 13.5 - fist), -8.5 + 2 * side
        model.limb(
            skin,
            (side * (span - 1), 0, -1, limb),
            (side * elbow[0], elbow[1], -2, limb),
            (side * hand[0], hand[1], -1, limb * 0.8),
        )
        model.ball(skin, (side * hand[0], hand[1], 0), fist)
        model.limb(skin, (side * 3, 0, -4, limb), (side * 3.6, foot, -6, limb * 0.8))
        model.ball(boot, (side * 3.8, foot, -5), (2.3, 3.2, 2))


def _human(model: SolidModel, pose: str, stride: int) -> None:
    if pose == "down":
        _sprawled(model, SKIN, 4.6, 1.6)
        model.ball(BONE, (0, 9.5, 0), 4.2)
        model.ball(SKIN, (0, 8.8, 2.6), (2.7, 2.7, 2.2))
        model.limb(INK, (-1.4, 9.4, 4.6, 0.7), (1.4, 9.4, 4.6, 0.7))
        return
    _limbs(model, pose, SKIN, 9, 1.9, 2.2, BONE)
    model.ball(CLOTH, (0, -2, -2), (7.5, 5.6, 3.6), 14 * stride)
    for side in _SIDES:
        model.ball(ENAMEL, (side * 6.8, side * stride * 1.6 - 0.5, 1), (4.2, 4.8, 3.8))
    ahead = 4 if pose == "check" else 1.5
    model.ball(BONE, (0, ahead, 5), (4.1, 4.6, 4))
    model.limb(TEAM, (0, ahead - 3.6, 7, 0.9), (0, ahead, 8.8, 0.9), (0, ahead + 3, 7.6, 0.9))
    model.ball(SKIN, (0, ahead + 3.8, 3), (2.8, 2.2, 2))
    model.limb(GREY, (-3.2, ahead + 4, 2, 0.8), (0, ahead + 6.6, 2, 0.8), (3.2, ahead + 4, 2, 0.8))


def _gronk(model: SolidModel, pose: str, stride: int) -> None:
    ahead, up = (10, 1) if pose == "down" else (6 if pose == "check" else 5, 5)
    if pose == "down":
        _sprawled(model, HIDE, 7.5, 2.9)
        model.ball(CLOTH, (0, 0, 1), (6.5, 5.5, 4))
    else:
        _limbs(model, pose, HIDE, 10.5, 3.2, 4.1, FUR)
        model.ball(CLOTH, (0, -3.5, -1), (10.5, 8, 5.5), 10 * stride)
        for side in _SIDES:
            y = side * stride * 1.5 - 2
            model.ball(ENAMEL, (side * 9, y, 5), (4.8, 5.2, 3))
            model.limb(BONE, (side * 9.5, y, 8, 1.6), (side * 12.5, y - 1.5, 9, 0.6))
        for y in -1.5, -5, -8.5:
            model.ball(METAL, (0, y, 5.8 + y / 3), 1.5)
    model.ball(HIDE, (0, ahead - 0.5, up + 1), (4.3, 4.2, 4))
    for side in _SIDES:
        model.ball(INK, (side * 1.7, ahead + 1, up + 4.5), 0.9)
        if pose == "down":
            model.limb(CHALK, (side * 2.2, 6.8, 5, 0.9), (side * 3, 8.6, 5.4, 0.7))
        else:
            model.limb(CHALK, (side * 2.8, ahead + 3, up, 1), (side * 3.2, ahead + 5.4, up + 1, 0.7))


def _kurgan(model: SolidModel, pose: str, stride: int) -> None:
    ahead, up = (7.5, 0) if pose == "down" else (5 if pose == "check" else 3.5, 4)
    if pose == "down":
        _sprawled(model, SKIN, 5.2, 2)
    else:
        _limbs(model, pose, SKIN, 9, 2.2, 2.4, FUR)
        model.limb(FUR, (0, -6, -1, 1.2), (stride, -10, -1, 1), (2 + 2 * stride, -12, -1, 1.7))
        model.ball(CLOTH, (0, -3.5, 0), (7.5, 5.5, 4), 12 * stride)
        for side in _SIDES:
            model.ball(ENAMEL, (side * 7, side * stride * 1.4 - 2, 1), (3.8, 4, 3))
        for x, y in (-4.5, -2), (4.5, -2), (-2.2, -4), (2.2, -4), (0, -6):
            model.limb(FUR, (x / 3, ahead - 1, 4, 2.6), (x, y, 4.5, 0.7))
    model.ball(FUR, (0, ahead, up + 1), (4, 4, 3.6))
    model.ball(SKIN, (0, ahead + 4, up + 1), (2.4, 3, 2.4))
    model.ball(INK, (0, ahead + 6.2, up + 2.4), (1.3, 0.9, 1))
    for side in _SIDES:
        model.ball(CHALK, (side * 1.9, ahead + 1.8, up + 3.8), 0.75)
        reach = 5 if pose == "down" else 8
        model.limb(
            BONE,
            (side * 3.5, ahead, up + 3, 1.7),
            (side * 7.6, ahead + 2, up + 3, 1.5),
            (side * 6.4, ahead + reach, up + 3, 0.65),
        )


def _curmian(model: SolidModel, pose: str, stride: int) -> None:
    down, leaping = pose == "down", pose in ("run1", "check", "down")
    knee: tuple[float, float]
    heel: tuple[float, float]
    toe: tuple[float, float]
    for side in _SIDES:
        knee, heel, toe = (8.5, -2), (5, -7), (8.5, -8)
        if leaping:
            knee, heel, toe = (
                (8, -5) if down else (5.5, -6.5),
                (7 if down else 3.5, -9),
                (9 if down else 5, -12),
            )
        elif stride:
            knee, heel, toe = (8.5, 1), (5.5, -4.5), (9.5, -5)
        model.limb(
            SCALES,
            (side * 3, -4, -1, 2.3),
            (side * knee[0], knee[1], 0, 1.8),
            (side * heel[0], heel[1], -2, 1),
            bend=False,
        )
        model.limb(SKIN, (side * heel[0], heel[1], -2, 0.9), (side * toe[0], toe[1], -2, 1.6))
        x, y = {"check": (4, 12), "run1": (7.5, 9), "down": (11, 5)}.get(pose, (7.5, 6))
        model.limb(SCALES, (side * 3.5, 1, -1, 1.2), (side * 6.6, 3.5, -1, 1), (side * x, y, -1, 1))
        model.ball(SKIN, (side * x, y, -0.5), 1.5)
        model.ball(BONE, (side * 2.9, 6, 4.5), 2.3)
        model.ball(INK, (side * 2.9, 6.4, 6.6), (1.9, 0.6, 1) if down else 1)
    model.ball(ENAMEL, (0, -1.8, 0.5), (5.6, 5.8, 4))
    model.ball(SCALES, (0, 5.2, 1.5), (5, 3.8, 3))
    if down:
        model.ball(SKIN, (0, -3, 2.5), (2.8, 2.8, 2))


def _fallen_dragoran(model: SolidModel) -> None:
    """A Dragoran on its side, with the wings crumpled behind it."""
    model.plate(TEAM, -4, (-1, 4), (-8, 7), (-13, 0), (-9, 0), (-9, -5), (-5, -3), (-1, -4))
    model.limb(MUD, (-8, 6, -4, 0.6), (-8, -3, -4, 0.6))
    model.limb(SKIN, (0, -3, 0, 2.4), (-0.5, -9, 0, 1.6), (4, -12, 0, 1.1), (9, -11, 0, 0.7))
    model.ball(LEAF, (9, -11, 0.5), 1.5)
    for y in 2, -4:
        model.limb(SKIN, (2, y, -1, 1.3), (6.5, y - 1, -1, 0.9), (9.5, y, -1, 1.3))
    model.ball(ENAMEL, (0, -0.5, 2), (3.8, 5, 3.2))
    model.limb(SKIN, (0, 3, 1, 1.6), (0.5, 8, 1, 1.6), (3, 10, 1, 3), (9, 9.5, 1, 1.3))
    model.limb(LEAF, (1, 12, 3, 1), (-2, 12, 3, 0.7))
    model.limb(INK, (2.5, 10.4, 3.8, 0.6), (4.5, 10.4, 3.6, 0.6))


def _dragoran(model: SolidModel, pose: str, stride: int) -> None:
    if pose == "down":
        _fallen_dragoran(model)
        return
    check = pose == "check"
    sway = stride or 0.9
    tip = 5 * sway, -13.5
    model.limb(SKIN, (0, -2, 0, 2.3), (-1.4 * sway, -8, 0, 1.6), (0.6 * sway, -12, 0, 1.1), (*tip, 0, 0.7))
    model.ball(LEAF, (*tip, 0.5), 1.5)
    model.ball(ENAMEL, (0, -0.5, 2), (3.2, 4.6, 3.2))
    for side in _SIDES:
        if check:
            model.limb(SKIN, (side * 3, 2, -1, 1.1), (side * 6.5, 4.5, -1, 0.9), (side * 6.5, 11, -1, 1.3))
        if stride:
            model.limb(SKIN, (side * 2, -3, -4, 1.4), (side * 5.5, -7 + 2 * side * stride, -4, 1.2))
        span, lift = (14, 1) if check else (13, 1.5 * side * stride)
        wrist, end = (side * span * 0.62, 4 + lift / 2), (side * span, -4 + lift)
        edge = (side * span * 0.7, -2 + lift / 2), (side * span * 0.56, -5.5), (side * 4.5, -2.5)
        model.plate(TEAM, 1, (side * 2, 1), wrist, end, *edge, (side * 2, -3))
        model.limb(MUD, (*wrist, 1, 0.6), (*edge[1], 1, 0.6))
        model.ball(CHALK, (*wrist, 2), 0.9)
    y = 9.5 if check else 8.5
    model.limb(SKIN, (0, 2, 2, 1.5), (0, y - 1, 3, 1.5))
    model.ball(SKIN, (0, y, 3), (3.8, 3, 2.6))
    model.limb(SKIN, (0, y + 1, 3, 2.2), (0, y + 4.5, 3, 1.3))
    for side in _SIDES:
        model.ball(INK, (side * 1.7, y + 1, 5), 0.85)
    model.limb(LEAF, (0, y - 1, 5.4, 0.9), (0, 3, 5, 0.9))


def _nynax(model: SolidModel, pose: str, stride: int) -> None:
    down, check = pose == "down", pose == "check"
    for side in _SIDES:
        for index, (knee, foot) in enumerate(((4.5, 8), (1, 0), (-3, -9))):
            swing = 2.4 * stride * side * (-1) ** index
            x, y = (9.5, 13, 10.5)[index], foot + swing
            if check and not index:
                x, y = 7, 13
            if down:
                x, y, swing = 7, knee * 2 + 2 + side, 0
            model.limb(
                METAL,
                (side * 2, 1.5 - index, 0, 0.9),
                (side * 7.5, knee + swing / 2, 1, 1),
                (side * x, y, 5 if down else -2, 0.7),
                bend=False,
            )
        model.ball(GREY if down else LEAF, (side * 2.6, 7.8, 3), 1.7)
        model.limb(
            SAND,
            (side * 1.5, 9, 1, 0.8),
            (side * 2.8, 11.5, 1, 0.8),
            (side * (4 if check or down else 1.6), 13.8, 1, 0.65),
        )
    model.ball(SHELL, (0, 7, 1.5), (3.5, 3.2, 3))
    model.ball(ENAMEL, (0, 1, 1), (3.2, 3, 3))
    x = 3 if down else stride
    model.ball(ENAMEL, (x, -7.6, 1), (5.2, 6.2, 4.2))
    for y, wide, z in (-6, 4.6, 4.9), (-10, 4.2, 4.6):
        model.limb(
            SAND if down else INK,
            (x - wide, y + 0.6, 2.2, 0.7),
            (x - 2.6, y, z - 0.6, 0.7),
            (x + 2.6, y, z - 0.6, 0.7),
            (x + wide, y + 0.6, 2.2, 0.7),
        )


def _slith(model: SolidModel, pose: str, stride: int) -> None:
    x, y = 0, 9.5 if pose == "check" else 7
    path: list[tuple[float, float]]
    if pose == "down":
        x, y = -5, 9
        path = [(-2, 4), (6, 2), (6, -4), (-4, -5), (-7, -9), (1, -12)]
    elif pose == "stand":
        path = [(0, 0), (6, -2), (6.5, -8), (-1, -10.5), (-8, -7), (-10.5, -1)]
    else:
        way = stride or 0.4
        path = [(0, 0), (5 * way, -3), (2 * way, -7), (-6 * way, -7.5), (-5 * way, -12), (2 * way, -14)]
    body = [(*place, -2, girth) for place, girth in zip(path, (3.2, 3.1, 2.9, 2.5, 1.8, 0.8), strict=True)]
    model.limb(SKIN if pose == "down" else SCALES, *body)
    for across, along, _, girth in body[1:5]:
        model.ball(TEAM, (across, along, girth - 2.4), (girth * 0.6, girth * 0.6, 1))
    model.ball(
        ENAMEL, (x / 2, y - 4.5, 1), (5.5 if pose == "down" else 9 if pose == "check" else 7.8, 4.6, 2.6)
    )
    model.limb(SCALES, (x / 3, y - 6, 2.6, 1.4), (x, y - 2, 3, 2.2))
    model.ball(SCALES, (x, y, 4), (3.7, 3.6, 2.6))
    model.ball(SCALES, (x, y + 2.5, 4), (2.4, 2.6, 2))
    for side in _SIDES:
        model.ball(INK if pose == "down" else CHALK, (x + side * 2.1, y + 1.2, 5.8), 1)
        if pose != "check":
            model.limb(SAND, (x, y + 4.5, 3, 0.6), (x + side * 0.9, y + 6.6, 3, 0.6))


def _robot(model: SolidModel, pose: str, stride: int) -> None:
    def block(
        material: Material, x: float, y: float, z: float, wide: float, long: float, skew: float = 0
    ) -> None:
        corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
        model.plate(material, z, *((x + a * wide + b * skew, y + b * long - a * skew) for a, b in corners))

    down = pose == "down"
    for side in _SIDES:
        x, y = (side * 6 + 1, -9.5 - side) if down else (side * 9.5, -1.5 + stride * side)
        block(METAL, x, y, -2, 1.8, 3.5 if down else 7, side * down)
        for link in () if down else range(-5, 7, 3):
            model.limb(INK, (x - 1.2, y + link + stride, -1.5, 0.6), (x + 1.2, y + link + stride, -1.5, 0.6))
        x, y = (
            (side * 11.5, 2 + 3 * side)
            if down
            else (side * 6, 11 if pose == "check" else 8 - 1.5 * side * stride)
        )
        model.limb(METAL, (side * 4.5, 2, 0, 1.1), (x, y, 0, 1.1))
        for jaw in _SIDES:
            model.limb(CHALK, (x, y, 0, 0.8), (x + jaw * 2, y + 1.2, 0, 0.7), (x + jaw * 1.4, y + 3, 0, 0.6))
    block(TEAM, 0, -1.5, 2, 6.4, 6.2, down)
    if down:
        block(INK, 0, -1.5, 2.5, 2, 2, 1)
        model.limb(SAND, (0, -1, 3, 0.7), (2, 2, 3, 0.7), (-1, 5, 3, 0.7), (-2, 8, 0, 0.7))
    else:
        model.limb(INK, (-3.5, -5.5, 2.2, 0.6), (3.5, -5.5, 2.2, 0.6))
        block(METAL, 0, -9.5, 1, 3, 1.2)
    x, y, z = (-4, 10, 0) if down else (0, 1.5, 5.5)
    model.ball(BONE, (x, y, z), 3.6)
    model.ball(INK, (x, y + 1.8, z + 2.2), (2.6, 1.6, 1.6))
    model.ball(GREY if down else LEAF, (x, y + 1.8, z + 3.3), 1.3)


_MODELS: dict[SpeciesName, Callable[[SolidModel, str, int], None]] = {
    "Curmian": _curmian,
    "Dragoran": _dragoran,
    "Gronk": _gronk,
    "Human": _human,
    "Kurgan": _kurgan,
    "Nynax": _nynax,
    "Slith": _slith,
    "XJS9000": _robot,
}


def _start(used: np.typing.NDArray[np.intp], size: int) -> int:
    """Where to cut the tile: about the middle, but moved as far as will keep the figure whole."""
    return int(min(max(_MARGIN, used.max() + 1 - size), used.min()))


def paint_player(species: SpeciesName, pose: str, facing: int) -> Pens:
    """One figure. If it is too long for the tile in this facing, it is foreshortened until it fits."""
    shape = TILE_HEIGHT + 2 * _MARGIN, TILE_WIDTH + 2 * _MARGIN
    tilt, askew = (0, 25) if pose == "down" else (_TILT, 0)
    view = turned(tilt, 1, 2) @ turned(facing * 360 / FACINGS + askew) @ np.diag([1, -1, 1])
    while True:
        model = SolidModel(shape, (shape[1] // 2, shape[0] // 2), view, blend=0.5)
        _MODELS[species](model, pose, _STRIDES.get(pose, 0))
        model.relief += 0.06
        model.relief -= 0.15 * (model.where(FUR) | model.where(SHELL))
        model.relief -= 0.14 * (model.where(CLOTH) | model.where(ENAMEL))
        pens = model.render(step=2.4, softness=0.55)
        rows, columns = np.nonzero(pens != CLEAR)
        over = np.array([np.ptp(columns) >= TILE_WIDTH, np.ptp(rows) >= TILE_HEIGHT, False])
        if not over.any():
            break
        view = np.diag(1 - 0.05 * over) @ view
    solid, drop = pens != CLEAR, 1 if pose == "down" else 2
    if pose == "down":  # out of the light, so that he is told from the standing at a glance
        pens = np.array([_IN_THE_DUST.get(pen, pen) for pen in range(16)], np.uint8)[pens]
    pens[grown(solid) & ~solid] = BLACK
    pens[~solid & (shifted(solid, 1, 1) | shifted(solid, drop + 1, drop) & (threshold(shape) < 0.5))] = BLACK
    top, left = _start(rows, TILE_HEIGHT), _start(columns, TILE_WIDTH)
    return pens[top : top + TILE_HEIGHT, left : left + TILE_WIDTH]


def paint_players() -> Pens:
    """The sheet: a row for each pose of each species, and a column for each facing."""
    return np.block(
        [
            [paint_player(species, pose, facing) for facing in range(FACINGS)]
            for species in SPECIES_NAMES
            for pose in POSES
        ]
    )
