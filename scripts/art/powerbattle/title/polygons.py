"""Flat-shaded solids in perspective, with cast shadows. X runs right, Y up and Z away from the eye."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from chipset.arrays import Mask, Pens
from port.toolkits import paint
from port.toolkits.paint import Field

Point: TypeAlias = tuple[float, float, float]
Ramp: TypeAlias = tuple[int, ...]
"""A material's pens, the darkest first."""

WIDTH, HEIGHT, HORIZON = 362, 283, 132
"""In lores pixels, which are the units of everything that is placed on the picture itself."""
_FOCUS, _EYE = 300, np.array([0, 20.0, 0])
_LIGHT = np.array([-0.5, 0.62, -0.6])
_SHADOW_MAP, _SHADOW_DETAIL = (1400, 1400), 5


class Face(NamedTuple):
    """A flat polygon and its material."""

    corners: Field
    ramp: Ramp


Solid: TypeAlias = list[Face]


def loft(ramp: Ramp, *rings: Field, lid: Ramp | None = None) -> Solid:
    """The skin over some rings of equally many corners, closed at both ends."""
    faces = [Face(rings[0], ramp), Face(rings[-1], lid or ramp)]
    for lower, upper in pairwise(rings):
        faces += [
            Face(np.array([lower[n - 1], lower[n], upper[n], upper[n - 1]]), ramp) for n in range(len(lower))
        ]
    return faces


def level_ring(y: float, plan: Sequence[tuple[float, float]]) -> Field:
    """A ring at one height, from each corner's X and Z."""
    return np.array([(x, y, z) for x, z in plan], float)


def mirrored(*half: tuple[float, float]) -> list[tuple[float, float]]:
    """A whole plan from one side of it."""
    return [*half, *((x, -z) for x, z in reversed(half))]


def block(ramp: Ramp, foot: Point, size: Point, taper: float = 1) -> Solid:
    """A box that stands on the middle of its base. Its top is `taper` times as large."""
    ring = level_ring(0, mirrored((-size[0] / 2, size[2] / 2), (size[0] / 2, size[2] / 2)))
    return loft(ramp, ring + foot, ring * taper + foot + (0, size[1], 0))


def rod(ramp: Ramp, start: Point, end: Point, *radii: float, sides: int = 8) -> Solid:
    """A round bar with the given radii at even steps along it."""
    axis = np.subtract(end, start, dtype=float)
    across = np.cross(axis, (0.01, 0.02, 1) if abs(axis[2]) < np.abs(axis).max() else (0, 1, 0))
    units = np.array([across, np.cross(axis, across)])
    turns = np.arange(sides) * 2 * np.pi / sides
    ring = np.stack([np.cos(turns), np.sin(turns)], 1) @ (units / np.linalg.norm(units, axis=1)[:, None])
    widths = radii * 2 if len(radii) == 1 else radii
    steps = np.linspace(0, 1, len(widths))
    return loft(
        ramp, *(ring * radius + start + axis * step for radius, step in zip(widths, steps, strict=True))
    )


@dataclass(frozen=True)
class Pose:
    """Where a model that faces along X stands, and how it is turned, in degrees."""

    at: Point
    heading: float = 0
    pitch: float = 0
    roll: float = 0
    size: float = 1

    def points(self, points: Field | Point) -> Field:
        moved = np.array(points, float) * self.size
        for degrees, first, second in ((self.roll, 1, 2), (self.pitch, 0, 1), (self.heading, 0, 2)):
            turned = (moved[..., first] + 1j * moved[..., second]) * np.exp(1j * np.radians(degrees))
            moved[..., first], moved[..., second] = turned.real, turned.imag
        return np.asarray(moved + self.at)

    def solid(self, solid: Solid) -> Solid:
        return [Face(self.points(corners), ramp) for corners, ramp in solid]


def on_picture(points: Field) -> Field:
    """Where points of the scene are seen: x, y, and the inverse of their distance."""
    x, y, z = np.moveaxis(points - _EYE, -1, 0)
    return np.stack([WIDTH / 2 + _FOCUS * x / z, HORIZON - _FOCUS * y / z, 1 / z], -1)


def _from_light(points: Field) -> Field:
    """Where points of the scene are on the shadow map: column, row, and nearness to the light."""
    across = np.cross(_LIGHT, (0, 1, 0))
    axes = np.array([across * _SHADOW_DETAIL, np.cross(_LIGHT, across) * _SHADOW_DETAIL, _LIGHT])
    return np.asarray((points - (0, 0, 100)) @ axes.T + (_SHADOW_MAP[1] / 2, _SHADOW_MAP[0] / 2, 0))


def _normal(corners: Field) -> Field:
    normal = np.cross(corners, np.roll(corners, -1, axis=0)).sum(axis=0)
    return np.asarray(normal / max(float(np.linalg.norm(normal)), 1e-12))


def _nearest_faces(shape: paint.Shape, faces: Iterator[Field]) -> tuple[Field, Field]:
    """For each pixel, the number of the nearest of some projected faces, or -1, and its nearness."""
    numbers, nearness = np.full(shape, -1.0), np.full(shape, -np.inf)
    for number, corners in enumerate(faces):
        left, top = np.floor(corners[:, :2].min(axis=0)).astype(int).clip(0)
        right, bottom = np.minimum(np.ceil(corners[:, :2].max(axis=0)).astype(int), shape[::-1])
        normal = _normal(corners)
        if right <= left or bottom <= top or abs(normal[2]) < 1e-6:
            continue
        ys, xs = np.mgrid[top:bottom, left:right] + 0.5
        inside = np.zeros(xs.shape, bool)
        for (x0, y0, _), (x1, y1, _) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
            if y0 != y1:
                inside ^= ((ys < y0) != (ys < y1)) & (xs < x0 + (ys - y0) * (x1 - x0) / (y1 - y0))
        near = (corners.mean(axis=0) @ normal - normal[0] * xs - normal[1] * ys) / normal[2]
        part = np.s_[top:bottom, left:right]
        inside &= near > nearness[part]
        numbers[part][inside], nearness[part][inside] = number, near[inside]
    return numbers, nearness


class Scene:
    """Solids that stand in the sea, as seen at `scale` pixels to each lores pixel."""

    def __init__(self, faces: Solid, scale: int) -> None:
        self._faces, shape = faces, (HEIGHT * scale, WIDTH * scale)
        numbers, nearness = _nearest_faces(
            shape, (on_picture(face.corners) * (scale, scale, 1) for face in faces)
        )
        self._numbers = numbers.astype(int)
        self.covered: Mask = self._numbers >= 0
        ys, xs = (np.indices(shape) + 0.5) / scale
        rays = np.stack([xs - WIDTH / 2, HORIZON - ys, np.full(shape, _FOCUS)], -1) / _FOCUS
        self._distance = np.where(self.covered, 1 / nearness, _EYE[1] / (-rays[..., 1]).clip(1e-3))
        self.points: Field = _EYE + rays * self._distance[..., None]
        """What each pixel shows: a point of a solid, or else of the sea."""
        _, lit = _nearest_faces(_SHADOW_MAP, (_from_light(face.corners) for face in faces))
        column, row, near = np.moveaxis(_from_light(self.points), -1, 0)
        spot = row.astype(int).clip(0, _SHADOW_MAP[0] - 1), column.astype(int).clip(0, _SHADOW_MAP[1] - 1)
        self.shadowed: Mask = lit[spot] > near + 0.6

    def draw(self, pens: Pens, grain: dict[Ramp, Field]) -> None:
        """Paint the solids. `grain` roughens some materials, in steps of their ramps."""
        normals = np.array([_normal(face.corners) for face in self._faces])
        towards_eye = np.sign(((_EYE - [face.corners[0] for face in self._faces]) * normals).sum(axis=1))
        facing = (normals @ _LIGHT * towards_eye)[self._numbers]
        light = 0.3 + 0.12 * facing.clip(max=0) + 0.72 * facing.clip(0) * np.where(self.shadowed, 0.1, 1)
        for dx, dy in ((1, 0), (0, 1)):  # a dark line parts each thing from the nearer one beside it
            for sign in (1, -1):
                beside = np.roll(self._distance, (sign * dy, sign * dx), (0, 1))
                light[beside < self._distance * 0.98] -= 0.14
        for ramp in dict.fromkeys(face.ramp for face in self._faces):
            mine = np.array([face.ramp == ramp for face in self._faces])[self._numbers] & self.covered
            level = light * (len(ramp) - 1) + grain.get(ramp, 0)
            pens[mine] = paint.dithered(level, ramp, 0.45 if ramp in grain else 0)[mine]
