"""The default map: continents and islands from noise that wraps."""

import numpy as np

from port.engine.chance import Chance
from port.games.powerbattle.rules import tiles
from port.games.powerbattle.rules.hexes import geometry
from scripts.art.paint import Field

_SIDE = 96
_CONTINENTS = (22, 22, 17), (70, 30, 18), (44, 68, 19), (86, 76, 11), (8, 58, 7), (48, 6, 5)


def build_map() -> tiles.Tiles:
    shape, chance = geometry(_SIDE, _SIDE), Chance(1995)
    x, y = shape.xs, shape.ys - shape.xs % 2 / 2

    def noise(lowest: int, highest: int) -> Field:
        """Whole numbers of waves across the map, so that it has no seam."""
        total = np.zeros(shape.count)
        for _ in range(90):
            across, down = (chance.below(2 * highest + 1) - highest for _ in "xy")
            if (waves := np.hypot(across, down)) >= lowest:
                total += np.sin(2 * np.pi * ((across * x + down * y) / _SIDE + chance.fraction())) / waves
        return np.asarray(total / total.std())

    def steps_from(region: np.ndarray[tuple[int, ...], np.dtype[np.bool_]]) -> Field:
        steps = np.zeros(shape.count)
        for _ in range(8):
            steps += ~region
            region = region | region[shape.around].any(axis=1)
        return steps

    everywhere = np.arange(shape.count)
    bulk = np.max(
        [1 - shape.distances(cy * _SIDE + cx, everywhere) / size for cx, cy, size in _CONTINENTS], axis=0
    )
    land = bulk.clip(-0.55) + 0.26 * noise(3, 13) > 0.02
    offshore, inland = steps_from(land), steps_from(~land)
    warmth = -np.cos(2 * np.pi * (y - 8) / _SIDE) + 0.25 * noise(4, 16)
    damp, ridges = noise(5, 18), np.abs(noise(2, 8)) + 0.22 * noise(8, 20) - inland / 22
    terrain = np.array([30 + chance.below(4) for _ in everywhere]) + 4 * (damp < -0.2)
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
        ((ridges < 0.0) & (inland > 2), 45),
        (~land, 5),
        (offshore > 1.2 + 0.9 * noise(4, 14).clip(0), 3),
        (offshore > 4.6 + noise(3, 9).clip(-1, 1.5), 1),
    ):
        terrain[where] = kind
    terrain[(terrain == 45) & (terrain[shape.around] == 45).all(axis=1)] = 28
    cells = np.array([tiles.PLACED_AS.get(kind, kind) for kind in terrain.tolist()], np.uint16)
    tiles.join(cells, shape)
    return cells.reshape(_SIDE, _SIDE)
