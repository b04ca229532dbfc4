"""The geometry of a map. A hex is the number y * width + x; even columns sit lower, and both axes wrap."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

_STEPS = (
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
)
"""From an even column, and from an odd one. Each goes clockwise from north."""
Hexes = NDArray[np.intp]


class Geometry:
    """The neighbours of, and distances between, the hexes of a map of one size."""

    def __init__(self, width: int, height: int, half_height_is_north: bool = False) -> None:
        """With `half_height_is_north`, the row that is half the map away is always measured northwards."""
        self._half_height_is_north = half_height_is_north
        self.width, self.height, self.count = width, height, width * height
        self.ys, self.xs = np.divmod(np.arange(self.count), width)
        steps = np.array(_STEPS)[self.xs % 2]
        self.around: Hexes = (self.ys[:, None] + steps[..., 1]) % height * width + (
            self.xs[:, None] + steps[..., 0]
        ) % width
        self.neighbours: list[list[int]] = self.around.tolist()
        self._from_origin = [self._distances(origin) for origin in (0, 1)]
        # Four copies of the map, two across and two down, make wrapping a matter of adding an offset.
        self._unwrapped: Hexes = 2 * width * self.ys + self.xs
        self._wrapped: Hexes = np.tile(np.arange(self.count).reshape(height, width), (2, 2)).ravel()
        self._tiled = [distances[self._wrapped] for distances in self._from_origin]
        self._discs: dict[tuple[int, int], tuple[Hexes, Hexes]] = {}

    def _distances(self, origin: int) -> Hexes:
        """The distance to every hex from hex 0 or 1. Each step across also goes half a row up or down."""
        across = np.abs(self.xs - origin)
        down = np.abs(2 * self.ys - self.xs % 2 + origin)
        northwards = 2 * self.ys >= self.height if self._half_height_is_north else down > self.height
        across = np.minimum(across, self.width - across)
        down = np.where(northwards, 2 * self.height - down, down)
        return np.asarray(np.maximum(across, (across + down) // 2), np.intp)

    def _offset(self, origin: int) -> int:
        """What, added to an unwrapped hex, rolls the map so as to bring `origin` to hex 0 or 1."""
        y, x = divmod(origin, self.width)
        return 2 * self.width * (self.height - y) + (x % 2 - x) % self.width

    def distance(self, one: int, other: int) -> int:
        return int(self._tiled[one % 2].item(self._unwrapped.item(other) + self._offset(one)))

    def distances(self, origin: int, others: Hexes) -> Hexes:
        return self._tiled[origin % 2][self._offset(origin) :][self._unwrapped[others]]

    def all_distances(self, origin: int) -> Hexes:
        """The distance from one hex to every hex."""
        return self._tiled[origin % 2][self._offset(origin) :][self._unwrapped]

    def disc(self, centre: int, radius: int) -> tuple[Hexes, Hexes]:
        """The hexes within a radius, and the distance of each."""
        return self.discs(centre, centre % 2, radius)

    def discs(self, centres: "int | Hexes", parity: int, radius: int) -> tuple[Hexes, Hexes]:
        """As `disc`, with a row of hexes for each of a column of centres that all have this parity."""
        if (key := (parity, radius)) not in self._discs:
            near = np.flatnonzero(self._from_origin[parity] <= radius)
            offsets = 2 * self.width * self.ys[near] + (self.xs[near] - parity) % self.width
            self._discs[key] = offsets, self._from_origin[parity][near]
        offsets, distances = self._discs[key]
        return self._wrapped[offsets + self._unwrapped[centres]], distances


_shared_geometry = cache(Geometry)


def geometry_of(width: int, height: int, half_height_is_north: bool = False) -> Geometry:
    """The one geometry that all maps of this size share."""
    return _shared_geometry(width, height, half_height_is_north)
