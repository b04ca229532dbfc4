"""What marches cost. A victorious stack moves on whole, less one, so a march is a chain of battles."""

import heapq
from collections.abc import Collection
from functools import cache
from math import sqrt
from typing import NamedTuple

from port.games.steel_fortress.rules.dice import roll_odds
from port.games.steel_fortress.rules.position import (
    is_fortress,
)
from port.games.steel_fortress.rules.view import View


@cache
def losses_per_kill(attackers: int, defenders: int, two_pairs: bool) -> tuple[float, float]:
    """Mean and variance of the attackers lost for each defender killed, with so many dice a side."""
    outcomes = roll_odds(attackers, defenders, two_pairs).items()
    kills = sum(chance * killed for (killed, _), chance in outcomes)
    mean = sum(chance * lost for (_, lost), chance in outcomes) / kills
    return mean, sum(chance * (lost - mean * killed) ** 2 for (killed, lost), chance in outcomes) / kills


_NORMAL = (0.5, 0.69, 0.84, 0.93, 0.977, 0.994, 0.999, 1.0)
"""The normal distribution at steps of half a deviation; a table repeats exactly on every platform."""


@cache
def battle_cost(defenders: int, fortress: bool, two_pairs: bool) -> tuple[float, float]:
    """Mean and variance of the armies spent on taking a territory, with the one left behind."""
    last, others = (losses_per_kill(3 - fortress, dice, two_pairs) for dice in (1, 2))
    return 1 + last[0] + (defenders - 1) * others[0], last[1] + (defenders - 1) * others[1]


def normal_share(deviations: float) -> float:
    """The share of a normal distribution that lies below so many deviations."""
    if abs(deviations) > 3.49:
        return float(deviations > 0)
    below = int(step := 2 * abs(deviations))
    share = _NORMAL[below] + (step - below) * (_NORMAL[below + 1] - _NORMAL[below])
    return share if deviations > 0 else 1 - share


class Route(NamedTuple):
    """A march, with the mean and variance of the armies that it costs."""

    cost: float
    variance: float
    path: tuple[int, ...]
    """The stack's own territory, then each one that it takes."""

    def odds(self, armies: int, relief: float = 0) -> float:
        """The chance that a stack gets to the end. `relief` is cost that cards will take away."""
        return normal_share((armies - 1 - self.cost + relief) / sqrt(self.variance + 0.5))


class RouteFinder:
    """Prices marches in one position, and finds the cheapest."""

    def __init__(self, view: View) -> None:
        self._owners, self._board = view.owners, view.board
        self.costs = [
            battle_cost(view.armies[each], is_fortress(view, each), view.rules.two_pairs)
            for each in view.board.all
        ]

    def along(self, path: tuple[int, ...]) -> Route:
        """The route that follows a given path."""
        costs = [self.costs[each] for each in path[1:]]
        return Route(sum(cost for cost, _ in costs), sum(variance for _, variance in costs), path)

    def extend(self, route: Route, step: int) -> Route:
        cost, variance = self.costs[step]
        return Route(route.cost + cost, route.variance + variance, (*route.path, step))

    def routes(
        self, source: int, owner: int, admiral: bool, depth: int, avoid: Collection[int] = ()
    ) -> dict[int, Route]:
        """The cheapest march from `source` to each territory that `owner` does not hold, round `avoid`."""
        found: dict[int, Route] = {}
        frontier = [Route(0, 0, (source,))]
        left = {each for each in self._board.all if each != source and self._owners[each] != owner}
        left.difference_update(avoid)
        while frontier and left:
            route = heapq.heappop(frontier)
            here = route.path[-1]
            if len(route.path) > depth:
                continue
            # A territory costs the same from every side, so the first route to touch it is the cheapest.
            for step in sorted(left.intersection(self._board.within_reach(here, admiral))):
                left.remove(step)
                found[step] = self.extend(route, step)
                heapq.heappush(frontier, found[step])
        return found
