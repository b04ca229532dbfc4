"""The portraits: each species from the front, in its jersey."""

from collections.abc import Callable
from math import cos, radians, sin

import numpy as np

from chipset.arrays import Pens
from port.engine.chance import Chance
from port.games.crush.rules.species import SPECIES_NAMES, SpeciesName
from port.toolkits.paint import grown
from scripts.art.crush.bust import Bust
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
    RUBBER,
    SAND,
    SCALES,
    SHELL,
    SKIN,
    TEAM,
)


def _curmian(bust: Bust) -> None:
    bust.shoulders(27, 94, 15)
    bust.lump(SCALES, (0, 69, 6), (28, 20, 18))
    bust.lump(SCALES, (0, 50, 12), (37, 22, 22))
    bust.lump(SCALES, (25, 56, 14), (18, 14, 16))
    bust.lump(SCALES, (21, 27, 16), (16, 17, 15))
    bust.lump(BONE, (21, 28, 24), (12, 12, 11))
    bust.tube(SCALES, (9, 24, 29, 2.5), (15, 18, 32, 3.4), (26, 17, 32, 3.4), (34, 25, 26, 2.5))
    bust.roughen(SCALES, 0.08, 3)
    for x, y, size in (0, 36, 2.4), (3, 32, 1.3), (33, 46, 1.8), (27, 46, 1.3):
        bust.relief -= 0.45 * bust.oval(x, y, size)
    bust.paint_over(INK, bust.oval(19, 29, 7.4))
    bust.paint_over(SKIN, iris := bust.oval(19, 29, 6.4))
    bust.pupils(iris, 19, 29, 4.6, 4)
    bust.paint_over(INK, bust.oval(5, 46, 1.5, 1.2))
    bust.patch(INK, (0, 59), (16, 58), (33, 53), (27, 63), (14, 71), (0, 73), smooth=True)
    bust.line(INK, (31, 50), (35, 52), (36, 56))
    bust.patch(
        SKIN, (1, 67), (8, 64), (17, 66), (20, 77), (15, 83), (7, 81), (1, 67), smooth=True, one_sided=True
    )
    bust.line(INK, (10, 67), (12, 72), (13, 77), one_sided=True)


def _dragoran(bust: Bust) -> None:
    bust.fins(CLOTH, -22, (16, 92), (38, 22), (50, 56), (45, 58), (50, 76), (44, 78), (46, 96), bevel=4)
    for tip in (50, 56), (50, 76), (38, 92):
        bust.tube(FUR, (38, 23, -20, 1.6), (*tip, -20, 0.9))
    bust.tube(SKIN, (20, 92, -18, 3), (31, 56, -18, 2.2), (38, 23, -18, 2.4))
    bust.tube(BONE, (38, 22, -17, 2.2), (41, 15, -17, 1.6), (46, 12, -17, 0.6))
    bust.shoulders(29, 99, 16)
    bust.tube(SKIN, (0, 55, 0, 13), (0, 80, 2, 12), (0, 96, 2, 13))
    for y in range(80, 108, 5):
        bust.lump(SCALES, (0, y, 14), (8, 3, 3))
    bust.fins(SCALES, 6, (16, 32), (35, 30), (28, 39), (35, 45), (26, 48), (29, 57), (14, 56), bevel=3)
    bust.tube(BONE, (12, 28, 12, 5), (20, 16, 10, 3.6), (21, 8, 8, 2), (17, 2, 8, 0.7))
    bust.lump(SKIN, (0, 40, 14), (21, 20, 17))
    bust.lump(SKIN, (13, 52, 17), (9, 10, 9))
    bust.lump(SKIN, (0, 68, 21), (13, 11, 11))
    bust.tube(SKIN, (0, 42, 26, 7), (0, 58, 32, 10))
    bust.lump(SKIN, (5, 57, 38), 4.4)
    bust.tube(SKIN, (5, 39, 30, 3), (12, 34, 29, 3.4), (20, 30, 22, 2.4))
    for y, size in (33, 2.4), (26, 3), (19, 3.4):
        bust.tube(SCALES, (0, y, y + 1, size), (0, y - 8, y + 3, 0.7))
    bust.scale(bust.where(SKIN), 4, 0.25)
    eyes = bust.patch(LEAF, (7, 43), (13, 38), (19, 36), (18, 42), (13, 45), (7, 43), smooth=True)
    bust.pupils(eyes, 13.5, 41, 1.2, 5)
    bust.paint_over(INK, bust.oval(5, 58, 1.6, 2.2))
    bust.patch(INK, (0, 68), (9, 66), (18, 56), (12, 68), (7, 72), (0, 73), smooth=True)
    for x, y, long in (2.5, 68, 2), (7.5, 67, 6), (12, 64, 3):
        bust.fang(x, y, 1, long)


def _gronk(bust: Bust) -> None:
    bust.lump(CLOTH, (0, 100, -14), (60, 52, 26))
    bust.lump(HIDE, (0, 62, -8), (38, 30, 22))
    bust.shoulders(44, 66, 22)
    bust.tube(METAL, (42, 58, 14, 5), (46, 40, 14, 0.8))
    bust.lump(HIDE, (25, 40, 10), (4, 7, 5), 20)
    bust.lump(HIDE, (0, 35, 12), (22, 24, 20))
    bust.lump(HIDE, (0, 58, 14), (28, 22, 20))
    bust.lump(HIDE, (15, 53, 26), (9, 6, 7))
    bust.lump(HIDE, (0, 77, 24), (29, 18, 17))
    bust.lump(HIDE, (10, 84, 31), (11, 10, 9))
    bust.tube(HIDE, (0, 39, 31, 4.5), (10, 36, 30, 5), (19, 35, 23, 4))
    bust.lump(HIDE, (0, 52, 35), (6, 6, 6))
    bust.lump(HIDE, (7, 54, 33), 4.5)
    bust.tube(HIDE, (0, 70, 40, 3.6), (13, 70, 38, 3.6), (24, 73, 31, 3))
    bust.tube(BONE, (18, 66, 39, 3.8), (22, 58, 41, 3), (22, 49, 42, 0.8))
    for x in range(4, 36, 7):
        bust.lump(METAL, (x, 104 - x * x / 70, 16), (4.4, 3, 3), -x * 1.4)
    bust.roughen(HIDE, 0.12, 2.5)
    eyes = bust.patch(SAND, (7, 44), (16, 42), (15, 46), (9, 46))
    bust.pupils(eyes, 11, 44, 2, 2.4)
    bust.line(INK, (2, 34), (3, 40), (8, 43), (18, 41))
    bust.line(MUD, (0, 27), (7, 25), (13, 26))
    bust.paint_over(INK, bust.oval(5, 57, 2.4, 1.4))
    bust.line(INK, (0, 65), (8, 65), (14, 66), width=3)
    bust.patch(CHALK, (2, 66), (2, 63), (5, 63), (5, 66))
    bust.patch(CHALK, (8, 66), (9, 62), (11, 66))
    bust.line(INK, (6, 13), (11, 21), (13, 31), one_sided=True)
    for y in 17, 22, 27:
        bust.line(INK, (y / 2 - 3, y + 1), (y / 2 + 3, y - 1), one_sided=True)


def _human(bust: Bust) -> None:
    bust.shoulders(36, 92, 21)
    bust.tube(SKIN, (0, 66, 2, 14), (0, 86, 0, 15))
    bust.tube(BONE, (0, 101, 14, 2.4), (11, 96, 13, 2.4), (17, 84, 8, 2.4))
    bust.lump(BONE, (0, 35, 4), (31, 28, 27))
    bust.lump(BONE, (22, 56, 14), (7, 18, 14), 8)
    bust.lump(METAL, (28, 48, 18), (4, 8, 6))
    bust.lump(SKIN, (0, 50, 18), (19, 24, 16))
    bust.lump(SKIN, (0, 65, 19), (16, 14, 13))
    bust.lump(SKIN, (0, 75, 25), (8, 5.5, 6))
    bust.tube(SKIN, (0, 46, 33, 1.8), (0, 56, 35, 3.2))
    bust.lump(SKIN, (3.5, 57.5, 33), 2.4)
    bust.tube(ENAMEL, (0, 35, 35, 3), (12, 34, 32, 3), (22, 37, 25, 2.6))
    bust.tube(METAL, (0, 79, 40, 1.7), (13, 76, 37, 1.7), (23, 62, 30, 1.7))
    bust.tube(METAL, (0, 86, 38, 1.5), (14, 82, 35, 1.5), (22, 68, 29, 1.5))
    bust.paint_over(ENAMEL, bust.where(BONE) & (bust.rows < 33) & bust.oval(0, 33, 7, 60))
    bust.paint_over(
        ENAMEL, bust.where(BONE) & (bust.rows < 31) & bust.oval(0, 33, 13, 40) & ~bust.oval(0, 33, 11, 37)
    )
    eyes = bust.patch(CHALK, (5, 47), (8, 45), (14, 45), (12, 48), (7, 48))
    bust.pupils(eyes, 9, 46.5, 2.2, 2.6)
    bust.patch(MUD, (4, 43), (14, 40), (16, 41), (5, 43))
    bust.line(INK, (8, 53), (14, 52), width=2)
    bust.line(INK, (0, 61), (2, 60), (4, 60))
    bust.line(MUD, (7, 58), (10, 62), (12, 66))
    bust.patch(CHALK, (-7, 66), (0, 66), (9, 64), (6, 68), (-1, 69), (-7, 66), smooth=True, one_sided=True)
    bust.patch(INK, (3, 66), (3, 68), one_sided=True)
    bust.line(MUD, (0, 72), (4, 72))


def _kurgan(bust: Bust) -> None:
    bust.shoulders(38, 96, 20)
    chance = Chance(4)
    for reach, z in (43, 2), (34, 9):
        for degrees in range(-84, 90, 14):
            x, y, long = cos(radians(degrees)), sin(radians(degrees)), reach + 6 * chance.fraction()
            bust.tube(
                FUR,
                (16 * x, 54 + 18 * y, z, 7),
                (0.72 * long * x, 52 + 0.8 * long * y, z, 5),
                (long * x, 58 + 1.1 * long * y, z, 0.7),
            )
    bust.tube(BONE, (20, 30, 14, 7), (34, 29, 18, 6), (44, 18, 22, 4), (39, 3, 24, 0.7))
    bust.lump(SKIN, (0, 44, 18), (21, 20, 16))
    bust.lump(SKIN, (14, 56, 20), (9, 11, 10))
    bust.lump(SKIN, (0, 75, 22), (15, 17, 12))
    bust.tube(SKIN, (0, 44, 30, 5), (0, 55, 34, 7))
    bust.lump(SKIN, (7, 60, 33), (9, 6, 7), 20)
    bust.lump(RUBBER, (0, 55, 41), (6.5, 4, 4))
    bust.tube(FUR, (3, 42, 35, 2.6), (12, 36, 33, 3.4), (22, 33, 27, 1.6))
    for x in 0, 6, 11:
        bust.tube(FUR, (x, 22, 26, 4.5), (x / 2, 35 - x / 2, 35, 0.8))
    bust.roughen(FUR, 0.2, 1.3, 6)
    bust.roughen(SKIN, 0.14, 1.3, 4)
    bust.line(INK, (29, 25), (31, 30), (30, 36))
    bust.line(GREY, (35, 24), (38, 27), (39, 31))
    eyes = bust.patch(CHALK, (6, 46), (17, 41), (15, 46), (10, 47))
    bust.pupils(eyes, 11, 45, 2, 2.4)
    bust.line(MUD, (1, 48), (4, 49), (8, 52))
    bust.line(INK, (0, 58), (0, 65))
    bust.patch(INK, (0, 65), (8, 66), (14, 64), (12, 78), (7, 86), (0, 87), smooth=True)
    bust.paint_over(MUD, bust.oval(2, 80, 4.5, 4))
    bust.paint_over(SAND, bust.oval(3, 79, 2, 1.5))
    for x, y, wide, long in (2, 66, 1, 3), (6, 67, 1, 2), (11, 65, 2, 11), (2, 86, 1, -2), (7.5, 85, 1.6, -8):
        bust.fang(x, y, wide, long)


def _nynax(bust: Bust) -> None:
    bust.tube(SHELL, (30, 104, -8, 4), (46, 70, -8, 2.6))
    bust.tube(SHELL, (46, 70, -5, 3.4), (49, 92, -5, 1.2))
    bust.shoulders(26, 99, 17)
    for y in 76, 82, 88:
        bust.lump(METAL, (0, y, 6), (10, 3.4, 8))
    bust.tube(SHELL, (7, 28, 24, 2.6), (11, 15, 24, 1.6), (19, 5, 24, 2))
    bust.tube(SHELL, (19, 5, 24, 1.6), (33, 6, 24, 1.3), (43, 17, 24, 2.4))
    bust.lump(SHELL, (8, 38, 12), (18, 18, 18))
    bust.lump(SHELL, (0, 56, 14), (17, 20, 18))
    bust.lump(SCALES, (21, 43, 22), (11.5, 17, 12), 20)
    bust.tube(SHELL, (8, 46, 30, 1.6), (15, 29, 29, 2.4), (28, 24, 22, 1.6))
    bust.lump(SHELL, (0, 63, 30), (8, 5, 5))
    bust.tube(BONE, (13, 65, 28, 4.6), (19, 76, 30, 4.2), (14, 88, 32, 2.8), (3, 94, 32, 0.7))
    for x, y in (17, 76), (15, 83):
        bust.tube(BONE, (x, y, 31, 2.2), (x - 8, y + 2, 31, 0.6))
    bust.tube(SKIN, (4, 69, 28, 1.8), (5, 75, 28, 1.4), (2, 80, 28, 0.8))
    facets = ((bust.columns + bust.rows) % 4 == 0) | ((bust.columns - bust.rows) % 4 == 0)
    bust.paint_over(INK, facets & bust.where(SCALES) & (bust.rows % 2 == 0) & (bust.columns % 2 == 0))
    bust.line(INK, (0, 24), (0, 48), (4, 54), (9, 58))
    bust.patch(ENAMEL, (0, 27), (4, 33), (0, 42))


def _slith(bust: Bust) -> None:
    bust.lump(SCALES, (0, 44, -6), (44, 39, 12))
    bust.lump(SCALES, (0, 72, -6), (29, 34, 11))
    bust.tube(SCALES, (0, 7, 0, 3), (28, 14, 0, 3), (43, 42, 0, 3), (32, 74, 0, 3), (19, 96, 0, 3))
    hood = bust.where(SCALES) & (bust.oval(0, 46, 38, 33) | bust.oval(0, 68, 25, 28)) & (bust.rows > 22)
    bust.tube(SCALES, (0, 44, 4, 14), (0, 100, 2, 16))
    for y in range(68, 100, 5):
        bust.lump(SKIN, (0, y, 16), (11.5, 3.4, 5))
    bust.shoulders(30, 104, 18)
    bust.lump(SCALES, (0, 33, 20), (22, 16, 15))
    bust.lump(SCALES, (0, 57, 22), (16, 17, 11))
    bust.lump(SCALES, (0, 42, 30), (15, 9, 11))
    bust.tube(SCALES, (6, 32, 35, 2.4), (13, 26, 33, 3), (21, 25, 27, 2.4))
    hood &= ~grown(bust.height > 6.5, 2)
    bust.scale(bust.where(SCALES) & ~hood, 4, 0.35)
    bust.paint_over(CLOTH, hood)
    bust.paint_over(INK, grown(hood) & ~hood & (bust.height < 6.5))
    for material, size in (INK, 1.2), (CHALK, 1), (INK, 0.6):
        bust.paint_over(material, bust.oval(29, 48, 4.5 * size, 8 * size))
    eyes = bust.patch(SAND, (8, 35), (14, 30), (20, 29), (19, 35), (14, 37), (8, 35), smooth=True)
    bust.pupils(eyes, 14.5, 33, 1.2, 5)
    bust.line(INK, (3, 43), (5, 41), width=2)
    bust.patch(INK, (0, 50), (9, 49), (17, 44), (13, 58), (7, 68), (0, 70), smooth=True)
    bust.fang(9.5, 49, 2, 12)
    bust.fang(4, 69, 1, -4)
    bust.patch(TEAM, (-2, 60), (1, 60), (2, 76), (7, 86), (0, 79), (-5, 88), (-2, 76), one_sided=True)


def _robot(bust: Bust) -> None:
    bust.panel(CLOTH, 4, (24, 86), (32, 94), (32, 120), bevel=4)
    bust.lump(ENAMEL, (41, 102, 2), 16)
    bust.lump(METAL, (42, 103, 16), (5, 5, 3))
    for y in range(72, 88, 4):
        bust.lump(METAL, (0, y, 0), (11, 2.4, 8))
    bust.tube(RUBBER, (20, 66, 0, 2.4), (26, 77, 0, 2.4), (20, 88, 0, 2.4))
    bust.fins(ENAMEL, 2, (26, 30), (41, 12), (43, 42), (36, 58), (26, 58), bevel=3)
    bust.lump(METAL, (31, 46, 8), (6, 12, 8))
    bust.lump(BONE, (0, 40, 6), (31, 31, 22))
    bust.paint_over(ENAMEL, bust.where(BONE) & bust.oval(0, 10, 9, 13))
    bust.panel(METAL, 26, (25, 56), (22, 67), (12, 77), bevel=3)
    bust.lump(RUBBER, (0, 39, 26), (19, 17, 5))
    bust.limb(METAL, *((15 * cos(radians(a)), 39 + 14 * sin(radians(a)), 32, 2.4) for a in range(0, 361, 30)))
    bust.lump(SCALES, (0, 39, 31), (11, 10.5, 5))
    bust.pupils(bust.oval(0, 39, 9), 0, 40, 5, 5)
    bust.limb(ENAMEL, (-20, 23, 38, 2.6), (0, 27, 40, 3.4), (20, 31, 38, 2.6))
    for x, y in (24, 45), (19, 61):
        bust.lump(METAL, (x, y, 27), 2)
    for y in 62, 66, 70:
        bust.line(INK, (0, y), (44 - y / 2, y), width=2)
    bust.line(INK, (-17, 15), (-14, 19), (-16, 21), one_sided=True)
    bust.line(INK, (31, 90), (33, 98), (33, 111))
    bust.line(CHALK, (0, 89), (21, 89))
    bust.patch(INK, (0, 96), (16, 96), (16, 107), (0, 107))
    trace = (-15, 102), (-7, 102), (-4, 98), (-1, 105), (2, 100), (5, 102), (15, 102)
    bust.line(LEAF, *trace, one_sided=True)


_MODELS: dict[SpeciesName, Callable[[Bust], None]] = {
    "Curmian": _curmian,
    "Dragoran": _dragoran,
    "Gronk": _gronk,
    "Human": _human,
    "Kurgan": _kurgan,
    "Nynax": _nynax,
    "Slith": _slith,
    "XJS9000": _robot,
}


def paint_portrait(species: SpeciesName) -> Pens:
    bust = Bust()
    _MODELS[species](bust)
    jersey = bust.where(CLOTH) | bust.where(ENAMEL)
    bust.relief -= jersey * (0.1 + 0.14 * bust.where(CLOTH))
    return bust.render(step=3.6, softness=1, shadows=12)


def paint_portraits() -> Pens:
    return np.hstack([paint_portrait(species) for species in SPECIES_NAMES])
