"""Where a type of unit can go on the map as it is known, and what it costs to reach a goal."""

from collections.abc import Callable, Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from port.games.powerbattle.opponent.unit_analysis import MoveCosts
from port.games.powerbattle.rules.hexes import Geometry, Hexes

Mask = NDArray[np.bool_]
STEP_BITS = 10
"""A distance field's total is a cost, with the number of steps in these low bits."""
FAR = 1 << 29
_PAST_AN_ENEMY_CITY = 400
_CELLS_KEPT = 100_000
"""A pathfinder keeps the fields that were used last, as many as have this many hexes together."""
_NOWHERE = np.zeros(0, np.intp)


def spread(mask: Mask, geometry: Geometry, steps: int = 1) -> Mask:
    """A region with all the hexes that are within so many steps of it."""
    for _ in range(steps):
        grown = mask.copy()
        grown[geometry.around[mask]] = True
        mask = grown
    return mask


class DistanceField:
    """The cost from any hex to the nearest of some goals. It is worked out only as far as it is asked for."""

    def __init__(self, pathfinder: "Pathfinder", goals: Hexes, totals: Hexes | int = 0) -> None:
        """`totals` is a cost that each goal starts with."""
        self._around, self._costs = pathfinder.geometry.around, pathfinder.costs
        self._passable, self._marks, self._open = pathfinder.passable, pathfinder.marks, goals
        self.totals = np.full(pathfinder.geometry.count, FAR, np.int32)
        self.totals[goals] = totals << STEP_BITS

    def at(self, hex: int) -> int:
        """The total at a hex, or FAR. All lower totals in the field are then right too."""
        totals, marks, frontier = self.totals, self._marks, self._open
        while frontier.size and (batch := frontier[due := totals[frontier] < totals[hex]]).size:
            near, offers = self._around.take(batch, 0).ravel(), (totals[batch] + self._costs[batch]).repeat(6)
            better = offers < totals[near]
            near = near[better]
            np.minimum.at(totals, near, offers[better])
            frontier = np.concatenate((frontier[~due], near[self._passable[near]]))
            marks[frontier] = order = np.arange(frontier.size)
            frontier = frontier[marks[frontier] == order]  # each hex once
        self._open = frontier
        return int(totals.item(hex))

    def path_from(self, hex: int) -> list[int]:
        """The hexes of the cheapest route from a hex, beginning with it."""
        path = [hex]
        while self.at(hex) < FAR:
            near = self._around[hex]
            near = near[self._passable[near] & (self.totals[near] < self.totals[hex])]
            if not near.size:
                break
            path.append(hex := int(near[(self.totals[near] + self._costs[near]).argmin()]))
        return path

    def steps_from(self, hex: int) -> int | None:
        """How many steps the cheapest route from a hex has; None if there is no route."""
        return None if (total_here := self.at(hex)) >= FAR else total_here & (1 << STEP_BITS) - 1


class Pathfinder:
    """The routes for the types that share one set of move costs, on the map as it was known at one time."""

    def __init__(
        self,
        move_costs: MoveCosts,
        terrain: Hexes,
        geometry: Geometry,
        enemy_cities: Iterable[int],
        earlier: "Pathfinder | None" = None,
    ) -> None:
        """Whatever an `earlier` pathfinder has worked out is reused, as far as it still holds."""
        self.geometry = geometry
        costs = np.array(move_costs.costs, np.int32)[terrain]
        self.passable: Mask = costs > 0
        # Terrain that hurts is crossed only where it is narrow.
        safe = np.array(move_costs.safe)[terrain]
        hurts = np.flatnonzero(self.passable & ~safe)
        self.passable[hurts] = safe[geometry.around[hurts]].any(axis=1)
        costs[list(enemy_cities)] += _PAST_AN_ENEMY_CITY
        self.costs: NDArray[np.int32] = np.where(self.passable, (costs << STEP_BITS) + 1, FAR)
        self.marks = np.zeros(geometry.count, np.int32)
        self._flies_straight = move_costs.flies and bool(self.passable.all())
        self._fields: dict[Hashable, DistanceField] = {}
        self._reachable: dict[tuple[int, int], Mask] = {}
        self.regions: Hexes
        """The same number for hexes that are joined, and -1 for those that are not passable."""
        if earlier is None or not np.array_equal(self.passable, earlier.passable):
            self.regions = np.zeros(geometry.count, np.intp) if self._flies_straight else self._regions()
        else:
            self.regions, self._reachable = earlier.regions, earlier._reachable
            if np.array_equal(self.costs, earlier.costs):
                self._fields = earlier._fields

    def _regions(self) -> Hexes:
        inside = np.flatnonzero(self.passable)
        near = self.geometry.around[inside, :3]
        linked = self.passable[near]
        one, other = inside.repeat(3)[linked.ravel()], near[linked]
        labels = np.arange(self.geometry.count)
        while (apart := labels[one] != labels[other]).any():
            one, other = one[apart], other[apart]
            pair = labels[one], labels[other]
            labels[np.maximum(*pair)] = np.minimum(*pair)
            while not np.array_equal(further := labels[labels], labels):
                labels = further
        return np.where(self.passable, labels, -1)

    def region_of(self, hex: int) -> int:
        """The number of the region that a hex is in, or else of one that it borders."""
        region: int = self.regions.item(hex)
        return region if region >= 0 else int(self.regions[self.geometry.around[hex]].max())

    def reachable(self, origin: int, reach: int = 0) -> Mask:
        """The hexes that a unit at `origin` can come within `reach` of."""
        key = self.region_of(origin), reach
        if key not in self._reachable:
            self._reachable[key] = (
                spread(self.reachable(origin, reach - 1), self.geometry)
                if reach
                else (self.regions == key[0]) & self.passable
            )
        return self._reachable[key]

    def towards(self, goal: int, reach: int = 0, but_not: int | None = None) -> DistanceField:
        """The field that leads to any hex within `reach` of a goal, apart from one."""

        def make() -> DistanceField:
            if self._flies_straight:
                field = DistanceField(self, _NOWHERE)
                field.totals[:] = self.geometry.all_distances(goal)
                field.totals -= reach
                np.maximum(field.totals, 0, out=field.totals)
                if but_not is not None:
                    field.totals[but_not] = max(field.totals[but_not], 1)
                field.totals *= (1 << STEP_BITS) + 1
                return field
            hexes = self.geometry.disc(goal, reach)[0]
            hexes = hexes if but_not is None else hexes[hexes != but_not]
            return DistanceField(self, hexes[self.passable[hexes]])

        return self._kept((goal, reach, but_not), make)

    def towards_any(self, goals: Iterable[int]) -> DistanceField:
        """The field that leads to the nearest of some hexes."""
        key = frozenset(goals)
        return self._kept(key, lambda: DistanceField(self, np.array(sorted(key), np.intp)))

    def _kept(self, key: Hashable, make: Callable[[], DistanceField]) -> DistanceField:
        field = self._fields[key] = self._fields.pop(key) if key in self._fields else make()
        if len(self._fields) > max(_CELLS_KEPT // self.geometry.count, 1):
            del self._fields[next(iter(self._fields))]
        return field
