"""Where one gait can go on the map as it is known, and slopes that lead it to a goal."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from port.games.powerbattle.opponent.lore import Gait
from port.games.powerbattle.rules.hexes import Geometry, Hexes

Mask = NDArray[np.bool_]
STEP_BITS = 10
"""A slope's height is a cost, with the number of steps in these low bits."""
FAR = 1 << 50
_PAST_AN_ENEMY_CITY = 400


def spread(mask: Mask, shape: Geometry, steps: int = 1) -> Mask:
    for _ in range(steps):
        grown = mask.copy()
        grown[shape.around[mask]] = True
        mask = grown
    return mask


class Slope:
    """The cost from any hex to the nearest of some goals. It is worked out only as far as it is asked for."""

    def __init__(self, ways: "Ways", goals: Hexes, heights: Hexes | int = 0) -> None:
        self._ways, self._open = ways, goals
        self.heights = np.full(ways.shape.count, FAR)
        self.heights[goals] = heights << STEP_BITS

    def at(self, hex: int) -> int:
        """Every lower height is then right too."""
        heights, ways, frontier = self.heights, self._ways, self._open
        while frontier.size and (due := heights[frontier] < heights[hex]).any():
            batch = frontier[due]
            near, offers = ways.shape.around[batch].ravel(), (heights[batch] + ways.costs[batch]).repeat(6)
            better = offers < heights[near]
            near, offers = near[better], offers[better]
            np.minimum.at(heights, near, offers)
            near = near[(offers == heights[near]) & ways.passable[near]]
            frontier = np.concatenate((frontier[~due], near))
            ways.marks[frontier] = order = np.arange(frontier.size)
            frontier = frontier[ways.marks[frontier] == order]  # each hex once
        self._open = frontier
        return int(heights[hex])

    def steps_from(self, hex: int) -> int | None:
        return None if (height := self.at(hex)) >= FAR else height & (1 << STEP_BITS) - 1


class Ways:
    def __init__(self, gait: Gait, terrain: Hexes, shape: Geometry, enemy_cities: Iterable[int]) -> None:
        self.shape = shape
        costs = np.array(gait.costs)[terrain]
        # Terrain that hurts is crossed only where it is narrow.
        self.passable: Mask = (costs > 0) & spread(np.array(gait.safe)[terrain], shape)
        if not gait.flies:
            costs[list(enemy_cities)] += _PAST_AN_ENEMY_CITY
        self.costs = np.where(self.passable, (costs << STEP_BITS) + 1, FAR)
        self.marks = np.zeros(shape.count, np.intp)
        self.regions = self._regions()
        """The same number for hexes that are joined, and -1 for those that are not passable."""
        self._slopes: dict[Hashable, Slope] = {}
        self._within: dict[tuple[int, int], Mask] = {}

    def _regions(self) -> Hexes:
        inside = np.flatnonzero(self.passable)
        near = self.shape.around[inside, :3]
        linked = self.passable[near]
        one, other = inside.repeat(3)[linked.ravel()], near[linked]
        labels = np.arange(self.shape.count)
        while (apart := labels[one] != labels[other]).any():
            one, other = one[apart], other[apart]
            pair = labels[one], labels[other]
            labels[np.maximum(*pair)] = np.minimum(*pair)
            while not np.array_equal(further := labels[labels], labels):
                labels = further
        return np.where(self.passable, labels, -1)

    def region_of(self, hex: int) -> int:
        """Its own, or else one that it borders."""
        return int(self.regions[hex] if self.passable[hex] else self.regions[self.shape.around[hex]].max())

    def within(self, origin: int, reach: int = 0) -> Mask:
        """The hexes no further than `reach` from one that can be got to."""
        key = self.region_of(origin), reach
        if key not in self._within:
            self._within[key] = (
                spread(self.within(origin, reach - 1), self.shape)
                if reach
                else (self.regions == key[0]) & self.passable
            )
        return self._within[key]

    def towards(self, goal: int, reach: int = 0) -> Slope:
        if (key := (goal, reach)) not in self._slopes:
            hexes = self.shape.disc(goal, reach)[0]
            self._slopes[key] = Slope(self, hexes[self.passable[hexes]])
        return self._slopes[key]

    def towards_any(self, goals: Iterable[int]) -> Slope:
        if (key := frozenset(goals)) not in self._slopes:
            self._slopes[key] = Slope(self, np.array(sorted(key), np.intp))
        return self._slopes[key]
