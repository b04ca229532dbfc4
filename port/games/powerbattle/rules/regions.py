"""Parts of a map: where a unit can go, what hangs together, and how far away it is."""

import numpy as np
from numpy.typing import NDArray

from port.games.powerbattle.rules.hexes import Geometry, Hexes
from port.games.powerbattle.rules.tables import Tables
from port.games.powerbattle.rules.tiles import TERRAIN_OF, Tiles

Region = NDArray[np.bool_]


def passable(cells: Tiles, tables: Tables, movement: int) -> Region:
    return np.array([bool(tables.terrain[row].allows & movement) for row in TERRAIN_OF])[cells]


def beside(shape: Geometry, region: Region) -> Region:
    """The hexes that have a neighbour in the region."""
    return np.asarray(region[shape.around].any(axis=1))


def steps_from(shape: Geometry, region: Region, most: int) -> Hexes:
    steps = np.zeros(shape.count, np.intp)
    for _ in range(most):
        steps += ~region
        region = region | beside(shape, region)
    return steps


def walk(shape: Geometry, origin: int, region: Region) -> Hexes:
    """The steps to each hex without leaving the region; the number of hexes where there is no way."""
    steps = np.full(shape.count, shape.count)
    front, taken = np.array([origin]), 0
    while front.size:
        steps[front] = taken
        near = np.unique(shape.around[front])
        front, taken = near[region[near] & (steps[near] == shape.count)], taken + 1
    return steps


def labels(shape: Geometry, region: Region) -> Hexes:
    """Each connected part has a number from 1, and all else is 0."""
    found, left = np.zeros(shape.count, np.intp), region.copy()
    while left.any():
        part = walk(shape, int(left.argmax()), left) < shape.count
        found[part] = found.max() + 1
        left &= ~part
    return found
