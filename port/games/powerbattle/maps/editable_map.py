"""A map that is being edited: painting, joining and promotion, and the way back."""

from collections import deque
from typing import NamedTuple

import numpy as np

from port.games.powerbattle.rules import tiles
from port.games.powerbattle.rules.hexes import Geometry, Hexes, geometry_of
from port.games.powerbattle.rules.regions import steps_from
from port.games.powerbattle.rules.tables import RuleTables
from port.games.powerbattle.rules.tiles import FIRST_JOINED, PLACED_AS, TERRAIN_OF, Tiles
from port.games.powerbattle.setups.editing import cut_to
from port.games.powerbattle.setups.scenario import Scenario

MAX_UNDONE = 200
_PLACED = np.array([PLACED_AS.get(terrain, terrain) for terrain in range(FIRST_JOINED)], np.uint16)
_ROWS = np.array(TERRAIN_OF)
_ENCLOSED = 63
_DEEP, _MEDIUM, _LOW, _FIRST_DRY = 1, 3, 5, 19


def base_terrain(tile: int) -> int:
    """What to paint with to get more of a tile."""
    return tile if tile < FIRST_JOINED else TERRAIN_OF[FIRST_JOINED + (tile - FIRST_JOINED | _ENCLOSED)]


def sea(width: int, height: int) -> Tiles:
    """A map of nothing but deep water."""
    return np.full((height, width), PLACED_AS[_DEEP] + _ENCLOSED, np.uint16)


class Design(NamedTuple):
    """What the editor makes: a map, or with a scenario's units and terms a scenario."""

    tile_map: Tiles
    scenario: Scenario | None = None
    """The scenario that is set on `tile_map`, if any. It holds no map itself."""

    def is_same(self, other: "Design") -> bool:
        return np.array_equal(self.tile_map, other.tile_map) and self.scenario == other.scenario


class EditableMap:
    """The map in the editor. Changes gather until `commit`, so that a stroke is undone whole."""

    def __init__(self, tile_map: Tiles, tables: RuleTables, scenario: Scenario | None = None) -> None:
        self.tile_map, self.scenario = tile_map.copy(), scenario
        self._committed = self.design
        self._promotions = np.array([each.promotes_to for each in tables.terrain])
        self._promotions[self._promotions >= FIRST_JOINED] = 0
        self._past: deque[Design] = deque(maxlen=MAX_UNDONE)
        self._future: list[Design] = []

    @property
    def design(self) -> Design:
        """A copy of the work as it is now."""
        return Design(self.tile_map.copy(), self.scenario)

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.tile_map.shape[1], self.tile_map.shape[0])

    @property
    def cells(self) -> Tiles:
        """The tiles by hex."""
        return self.tile_map.reshape(-1)

    def put(self, hexes: Hexes, tile: int) -> None:
        """Put exactly this tile in some hexes, and leave their neighbours as they are."""
        self.cells[hexes] = tile

    def paint(self, hexes: Hexes, terrain: int, adds_shore: bool = True) -> None:
        """Paint a base terrain. It joins up, land may get a shore, and what is enclosed becomes its Mult."""
        cells, around = self.cells, self.geometry.around
        near = self._place(hexes, _PLACED[terrain])
        if adds_shore and terrain >= _FIRST_DRY:
            shore = self._place(near[cells[near] >= PLACED_AS[_MEDIUM]], _PLACED[_LOW])
            self._place(shore[cells[shore] >= PLACED_AS[_DEEP]], _PLACED[_MEDIUM])
        here, promotions = cells[near], self._promotions[_ROWS[cells[near]]]
        rows = _ROWS[cells[around[near]]]
        alike = ((rows == _ROWS[here][:, None]) | (rows == promotions[:, None])).all(axis=1)
        enclosed = np.where(here < FIRST_JOINED, alike, (here.astype(int) - FIRST_JOINED) % 64 == _ENCLOSED)
        promoted = enclosed & (promotions > 0)
        self._place(near[promoted], _PLACED[promotions[promoted]])

    def _place(self, hexes: Hexes, placed: Tiles | np.uint16) -> Hexes:
        self.cells[hexes] = placed
        near = np.union1d(hexes, self.geometry.around[hexes])
        tiles.join(self.cells, self.geometry, near)
        return near

    def resize(self, width: int, height: int) -> None:
        """Change the size. The top left corner stays, and what is new is sea that shelves to the land."""
        if (height, width) != self.tile_map.shape:
            kept = self.tile_map[:height, :width]
            self.replace_map(sea(width, height))
            self.tile_map[: kept.shape[0], : kept.shape[1]] = kept
            new = np.ones((height, width), bool)
            new[: kept.shape[0], : kept.shape[1]] = False
            offshore = steps_from(self.geometry, self.cells < PLACED_AS[_LOW], 5)
            for where, terrain in ((offshore < 5, _MEDIUM), (offshore < 3, _LOW)):
                self.cells[new.ravel() & where] = _PLACED[terrain]
            new[[0, kept.shape[0] - 1]] = new[:, [0, kept.shape[1] - 1]] = True
            tiles.join(self.cells, self.geometry, np.flatnonzero(new))

    def replace_map(self, tile_map: Tiles) -> None:
        """Put another map under the units. Those that are off it go."""
        self.tile_map = tile_map.copy()
        self.scenario = self.scenario and cut_to(self.scenario, tile_map.shape[1], tile_map.shape[0])

    def commit(self) -> None:
        """Make one step of undo out of the changes since the last."""
        if not self._committed.is_same(Design(self.tile_map, self.scenario)):
            self._past.append(self._committed)
            self._committed, self._future = self.design, []

    def undo(self) -> bool:
        """Go back a step. Returns whether there was one."""
        self.commit()
        return self._step_through_history(self._past, self._future)

    def redo(self) -> bool:
        """Take an undone step again. Returns whether there was one."""
        self.commit()
        return self._step_through_history(self._future, self._past)

    def _step_through_history(
        self, source: deque[Design] | list[Design], behind: deque[Design] | list[Design]
    ) -> bool:
        if not source:
            return False
        behind.append(self._committed)
        self._committed = source.pop()
        self.tile_map, self.scenario = self._committed.tile_map.copy(), self._committed.scenario
        return True
