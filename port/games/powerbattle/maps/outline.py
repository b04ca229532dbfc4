"""Where a generated map's land lies. Masses grow side by side from far-flung seeds, and never meet."""

import heapq
from collections.abc import Sequence

import numpy as np

from port.engine.chance import Chance
from port.games.powerbattle.maps.landscape import noise
from port.games.powerbattle.rules.hexes import Geometry, Hexes

_STRAIT = 3
"""Infantry can walk the coast hex on either side, so a strait needs a third."""
_OPEN, _DISPUTED = 0, -1


def _seeds(shape: Geometry, chance: Chance, sizes: Sequence[int]) -> list[int]:
    """Each is the best of some draws: the one farthest from the shores that the others are likely to have."""
    everywhere, room = np.arange(shape.count), np.full(shape.count, float(shape.count))
    seeds: list[int] = []
    for size in sizes:
        seeds.append(max((chance.below(shape.count) for _ in range(24)), key=room.__getitem__))
        room = np.minimum(room, shape.distances(seeds[-1], everywhere) - np.sqrt(size / 3))
    return seeds


def _slope(shape: Geometry, chance: Chance, seed: int, size: int) -> Hexes:
    """The distance from a spine that wanders from the seed, so that a mass is long or bent, and not round."""
    everywhere, way = np.arange(shape.count), chance.below(6)
    slope = shape.distances(seed, everywhere)
    for heading in (way, way + 3):
        hex = seed
        for step in range(1, int(np.sqrt(size) * (0.2 + 0.4 * chance.fraction()))):
            heading += chance.choice((-1, 0, 0, 0, 0, 0, 1))
            hex = shape.neighbours[hex][heading % 6]
            slope = np.minimum(slope, shape.distances(hex, everywhere) + step // 4)
    return slope


def grow(shape: Geometry, chance: Chance, sizes: Sequence[int]) -> Hexes:
    """The mass of each hex, from 1, or 0 for sea. A mass that is hemmed in stays short of its size."""
    bays, coves = noise(shape, chance, 3, 10), noise(shape, chance, 10, 26)
    fronts, heights = [], []
    for seed, size in zip(_seeds(shape, chance, sizes), sizes, strict=True):
        roughness = min(np.sqrt(size) / 10, 3.2)
        heights.append(_slope(shape, chance, seed, size) + roughness * bays + (0.5 + roughness / 5) * coves)
        fronts.append([(0.0, seed)])
    straits = (_STRAIT + (coves > 0.3) + (coves > 1.2)).tolist()
    masses, claims = np.zeros(shape.count, np.intp), np.full(shape.count, _OPEN)
    turns = sorted((step / size, index) for index, size in enumerate(sizes) for step in range(size))
    for _, index in turns:
        front, mass = fronts[index], index + 1
        while front and (masses[front[0][1]] or claims[front[0][1]] not in (_OPEN, mass)):
            heapq.heappop(front)
        if front:
            hex = heapq.heappop(front)[1]
            masses[hex] = mass
            near = shape.disc(hex, straits[hex])[0]
            before = claims[near]
            claims[near] = np.where((before == _OPEN) | (before == mass), mass, _DISPUTED)
            for each in shape.neighbours[hex]:
                if not masses[each]:
                    heapq.heappush(front, (float(heights[index][each]), each))
    return masses
