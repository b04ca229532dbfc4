"""From an outline of land to terrain: seas that shelve, climates, forests and ranges. Nothing has a seam."""

import numpy as np
from numpy.typing import NDArray

from port.engine.chance import Chance
from port.games.powerbattle.rules import tiles
from port.games.powerbattle.rules.hexes import Geometry
from port.games.powerbattle.rules.regions import Region, steps_from

HexValues = NDArray[np.float64]
_WAVES, _SPAN = 90, 96
_GRAIN = 2**20
"""Fields are rounded to this, so that the last bits of a platform's sine cannot change a map."""


def _rounded(field: HexValues) -> HexValues:
    return np.asarray(np.rint(field * _GRAIN) / _GRAIN)


def noise(geometry: Geometry, chance: Chance, lowest: int, highest: int) -> HexValues:
    """Smooth noise that wraps, of `lowest` to `highest` waves in 96 hexes. Its deviation is 1."""
    most = [max(round(highest * side / _SPAN), 2) for side in (geometry.width, geometry.height)]
    columns = np.arange(geometry.width) / geometry.width
    half_rows = np.arange(2 * geometry.height) / 2 / geometry.height
    total = np.zeros((len(half_rows), len(columns)))
    for _ in range(_WAVES):
        across, down = (chance.below(2 * each + 1) - each for each in most)
        squared = (across * _SPAN / geometry.width) ** 2 + (down * _SPAN / geometry.height) ** 2
        if squared >= lowest**2:
            x, y = 2 * np.pi * across * columns, 2 * np.pi * (down * half_rows + chance.fraction())
            total += (np.outer(np.cos(y), np.sin(x)) + np.outer(np.sin(y), np.cos(x))) / squared**0.5
    field = total[2 * geometry.ys - geometry.xs % 2, geometry.xs]
    return _rounded(field / field.std())


def latitude(geometry: Geometry, pole: int) -> HexValues:
    """For each hex, from -1 on the row of the pole to 1 half the map away."""
    return _rounded(-np.cos(2 * np.pi * (geometry.ys - geometry.xs % 2 / 2 - pole) / geometry.height))


def paint_terrain(
    geometry: Geometry, chance: Chance, land: Region, pole: int, passes: HexValues | float = 0
) -> tiles.Tiles:
    """The tiles for an outline of land. Mountain ranges break where `passes` is well above 0."""
    offshore, inland = steps_from(geometry, land, 8), steps_from(geometry, ~land, 8)
    warmth = latitude(geometry, pole) + 0.25 * noise(geometry, chance, 4, 16)
    damp = noise(geometry, chance, 5, 18)
    ridges = np.abs(noise(geometry, chance, 2, 8)) + 0.22 * noise(geometry, chance, 8, 20) - inland / 22
    terrain = np.array([30 + chance.below(4) for _ in range(geometry.count)]) + 4 * (damp < -0.2)
    for where, kind in (
        (damp > 0.25, 54),
        (damp < -1.1, 53),
        ((warmth > 0.75) & (damp < -0.2) & (inland > 1), 51),
        ((warmth > 0.85) & (damp < -0.55) & (inland > 2), 50),
        ((warmth < -0.85) & (inland > 1), 27),
        ((warmth < -1.05) & (inland > 2), 26),
        ((warmth < -1.2) & (inland > 3), 25),
        (damp > 0.6, 41),
        ((damp > 1.5) & (warmth > 0.5) & (inland > 1), 43),
        ((ridges + passes < 0.0) & (inland > 2), 45),
        (~land, 5),
        (offshore > 1.2 + 0.9 * noise(geometry, chance, 4, 14).clip(0), 3),
        (offshore > 4.6 + noise(geometry, chance, 3, 9).clip(-1, 1.5), 1),
    ):
        terrain[where] = kind
    terrain[(terrain == 45) & (terrain[geometry.around] == 45).all(axis=1)] = 28
    cells = np.array([tiles.PLACED_AS.get(kind, kind) for kind in terrain.tolist()], np.uint16)
    tiles.join(cells, geometry)
    return cells
