"""Sets of tiles as integers, with a bit for each tile. A search spreads thousands of them in a turn."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from port.games.crush.rules.arena import ARENA_SIZE, DIRECTIONS, PAD, PLAIN, layout_of

Tiles: TypeAlias = int
_JUMP = 3
"""In steps."""


def as_bits(tiles: Iterable[int]) -> Tiles:
    return sum(1 << tile for tile in set(tiles))


def grown(tiles: Tiles) -> Tiles:
    """Some tiles with all their neighbours. The arena's edge is solid, so nothing wraps round."""
    tiles |= tiles << 1 | tiles >> 1
    return tiles | tiles << ARENA_SIZE | tiles >> ARENA_SIZE


@lru_cache(maxsize=4)
def floor_and_traps(tiles: str) -> tuple[Tiles, Tiles]:
    """The tiles of an arena that can be walked over, and its traps."""
    floor = (tile for tile, kind in enumerate(tiles) if kind in PLAIN + PAD)
    return as_bits(floor), as_bits(layout_of(tiles).traps)


def spread(start: Tiles, free: Tiles, traps: Tiles, steps: int) -> list[Tiles]:
    """The tiles within 0 steps of some, within 1 step and so on, over free tiles and by jumping traps."""
    within = [start]
    while len(within) <= steps:
        further = grown(within[-1])
        if len(within) >= _JUMP and grown(within[-_JUMP]) & traps:
            for step in DIRECTIONS[2:6]:
                further |= (within[-_JUMP] << step & traps) << step | (within[-_JUMP] >> step & traps) >> step
        within.append(further & free | start)
    return within
