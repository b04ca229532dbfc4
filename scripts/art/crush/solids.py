"""Models made of rounded solids and bevelled plates, lit from the top left and reduced to the pens.

On the picture x runs right from the middle, y down, and z towards the eye.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple, TypeAlias

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.screens import pens as pen
from port.games.crush.screens.figures import CLEAR, JERSEY
from port.toolkits.paint import Field, blurred, depth, dithered, grown, polygon

Point: TypeAlias = Sequence[float]
_LIGHT = np.array([-0.5, -0.56, 0.66])
_GLINT = np.array([-0.29, -0.33, 0.898])
_FAR = -99.0


class Material(NamedTuple):
    """How a surface turns light into pens."""

    ramp: tuple[int, ...]
    stops: tuple[float, ...]
    """Pairs: the least and the most light in which each pen of the ramp is solid. Gloss goes above 1."""
    gloss: float = 0


def _flat(ink: int) -> Material:
    return Material((ink,), (0, 1))


CLOTH = Material((pen.BLACK, JERSEY), (-1, -0.1, 0.42, 2))
ENAMEL = Material((pen.BLACK, JERSEY, pen.WHITE), (-1, -0.1, 0.42, 1.12, 1.55, 2), 0.6)
SKIN = Material((pen.BLACK, pen.BROWN, pen.TAN, pen.WHITE), (-1, -0.1, 0.1, 0.2, 0.6, 1.2, 1.6, 2), 0.35)
SCALES = Material((pen.BLACK, pen.GREEN, pen.WHITE), (-1, -0.05, 0.58, 1.08, 1.7, 2), 0.55)
HIDE = Material((pen.BLACK, pen.BROWN, pen.STEEL, pen.WHITE), (-1, 0, 0.16, 0.2, 0.66, 1.12, 1.5, 2), 0.25)
METAL = Material((pen.BLACK, pen.STEEL, pen.WHITE), (-1, 0.02, 0.5, 0.85, 1.2, 2), 0.5)
BONE = Material((pen.BLACK, pen.STEEL, pen.WHITE), (-1, -0.3, 0.1, 0.3, 0.62, 2))
FUR = Material((pen.BLACK, pen.BROWN, pen.TAN), (-1, 0.05, 0.4, 0.72, 1.1, 2))
SHELL = Material((pen.BLACK, pen.BROWN, pen.TAN, pen.WHITE), (-1, 0, 0.3, 0.6, 1.02, 1.25, 1.5, 2), 0.6)
RUBBER = Material((pen.BLACK, pen.STEEL), (-1, 0.6, 1.5, 2), 0.3)
INK, CHALK, TEAM, LEAF, SAND, MUD, GREY = map(
    _flat, (pen.BLACK, pen.WHITE, JERSEY, pen.GREEN, pen.TAN, pen.BROWN, pen.STEEL)
)


def turned(degrees: float, first: int = 0, second: int = 1) -> Field:
    """A rotation that takes the first axis towards the second."""
    matrix, across, along = np.eye(3), sin(radians(degrees)), cos(radians(degrees))
    matrix[np.ix_((first, second), (first, second))] = (along, -across), (across, along)
    return matrix


def curve(points: Sequence[Point], steps: int = 6) -> Field:
    """A Catmull-Rom spline through the points."""
    knots = np.array([points[0], *points, points[-1]], float)
    t = np.linspace(0, 1, steps, endpoint=False)[:, None]
    spans = [
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * b - a - 3 * c + d))) / 2
        for a, b, c, d in zip(knots, knots[1:], knots[2:], knots[3:], strict=False)
    ]
    return np.concatenate([*spans, knots[-1:]])


class SolidModel:
    """A height field built from solids. Those of one material merge over about `blend` pixels."""

    def __init__(self, shape: tuple[int, int], origin: Point, view: Field, blend: float) -> None:
        self.shape, self.view, self.blend = shape, view, blend
        self.origin = np.array([*origin, 0.0])
        self.rows, self.columns = np.indices(shape)
        self.height = np.full(shape, _FAR)
        self.materials: list[Material] = []
        self.material = np.full(shape, -1)
        self.relief = np.zeros(shape)
        """Added to the light: scales, wrinkles and the like."""
        self._normals: dict[int, Field] = {}
        self._overpaint: list[tuple[Mask, int]] = []

    def _number(self, material: Material) -> int:
        if material not in self.materials:
            self.materials.append(material)
        return self.materials.index(material)

    def _add(self, material: Material, area: tuple[slice, slice], height: Field, normal: Field) -> None:
        number = self._number(material)
        if number not in self._normals:
            self._normals[number] = np.zeros((*self.shape, 3))
        self._normals[number][area] += normal * np.exp(height / self.blend)[..., None]
        self.material[area][height > self.height[area]] = number
        self.height[area] = np.maximum(self.height[area], height)

    def ball(self, material: Material, at: Point, size: float | Point, turn: float = 0) -> None:
        """A sphere, or an ellipsoid with three radii that may be turned about z."""
        x, y, z = self.view @ at + self.origin
        axes = self.view @ turned(turn) * size
        wide, tall, _ = np.linalg.norm(axes, axis=1)
        area = np.s_[
            max(int(y - tall), 0) : max(int(y + tall + 2), 0),
            max(int(x - wide), 0) : max(int(x + wide + 2), 0),
        ]
        inverse = np.linalg.inv(axes)
        ray = inverse[:, 2]
        start = (self.columns[area] - x)[..., None] * inverse[:, 0]
        start += (self.rows[area] - y)[..., None] * inverse[:, 1]
        along = start @ ray
        inside = along**2 - ray @ ray * ((start**2).sum(-1) - 1)
        rise = (np.sqrt(inside.clip(0)) - along) / (ray @ ray)
        normal = (start + rise[..., None] * ray) @ inverse
        normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
        self._add(material, area, np.where(inside > 0, z + rise, _FAR), normal)

    def limb(self, material: Material, *joints: Point, bend: bool = True) -> None:
        """A tube through joints of x, y, z and radius: a smooth curve, or straight from each to the next."""
        for start, end in pairwise(curve(joints, 4) if bend else np.array(joints, float)):
            steps = int(np.linalg.norm(end - start) / max(0.3 * min(start[3], end[3]), 0.5)) + 1
            for x, y, z, radius in np.linspace(start, end, steps, endpoint=False):
                self.ball(material, (x, y, z), radius)
        self.ball(material, joints[-1][:3], joints[-1][3])

    def plate(self, material: Material, z: float, *outline: Point, bevel: int = 1) -> None:
        """A flat piece with the given corners of x and y."""
        corners = np.array([self.view @ (x, y, z) + self.origin for x, y in outline])
        mask = polygon(self.shape, *corners[:, :2].round().ravel())
        down, across = np.gradient(depth(mask, bevel + 1).clip(1) if bevel > 1 else mask * 2.0)
        normal = np.stack([-across, -down, np.full(self.shape, 0.8)], -1)
        normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
        self._add(material, np.s_[:, :], np.where(mask, corners[:, 2].mean(), _FAR), normal)

    def where(self, material: Material) -> Mask:
        """The pixels at which a material is on top."""
        mask: Mask = self.material == self._number(material)
        return mask

    def paint_over(self, material: Material, mask: Mask) -> None:
        """Paint over the surface, keeping its light."""
        self._overpaint.append((mask, self._number(material)))

    def _light(self, shadows: int) -> Field:
        normal = np.zeros((*self.shape, 3))
        for number, total in self._normals.items():
            normal[self.material == number] = total[self.material == number]
        normal /= np.linalg.norm(normal, axis=-1, keepdims=True) + 1e-300
        shaded = np.zeros(self.shape, bool)
        for step in range(1, shadows):
            blocker = self.height[(self.rows - step).clip(0), (self.columns - step * 2 // 3).clip(0)]
            shaded |= blocker > self.height + 1.5 * step + 1
        shade = blurred(shaded, 1)
        bounce = 0.42 * (normal @ (0.9, 0.25, -0.1)).clip(0) ** 3
        light = 0.1 + 0.9 * (normal @ _LIGHT).clip(0) * (1 - 0.6 * shade) + bounce + self.relief
        return np.stack([light, (normal @ _GLINT).clip(0) ** 36 * (1 - shade)])

    def render(self, step: float, softness: float, shadows: int = 0) -> Pens:
        """The picture, with a black line round it and behind every edge that stands `step` clear."""
        light, glint = self._light(shadows)
        materials, behind = self.material.copy(), np.zeros(self.shape, bool)
        for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
            beside = (
                (self.rows + dy).clip(0, self.shape[0] - 1),
                (self.columns + dx).clip(0, self.shape[1] - 1),
            )
            behind |= self.height[beside] - self.height > step * np.where(
                materials[beside] == materials, 1.8, 1
            )
        for mask, number in self._overpaint:
            materials[mask] = number
        pens = np.full(self.shape, CLEAR, np.uint8)
        for number, (ramp, stops, gloss) in enumerate(self.materials):
            level = np.interp(light + gloss * glint, stops, np.arange(len(stops)) // 2)
            np.copyto(pens, dithered(level, ramp, softness), where=materials == number)
            if len(ramp) > 1:
                pens[behind & (materials == number)] = pen.BLACK
        pens[grown(materials >= 0) & (materials < 0)] = pen.BLACK
        return pens
