"""What one seat knows and remembers. Everything in it comes from that seat's views."""

import numpy as np

from port.games.powerbattle.opponent.lore import Figures, Gait, Role, lore_of
from port.games.powerbattle.opponent.temper import Temper
from port.games.powerbattle.opponent.ways import Mask, Ways, spread
from port.games.powerbattle.rules import sight
from port.games.powerbattle.rules.hexes import geometry
from port.games.powerbattle.rules.state import Unit, View
from port.games.powerbattle.rules.tables import CITY_TERRAIN, LARGEST_CITY
from port.games.powerbattle.rules.tiles import TERRAIN_OF

_TERRAIN_OF = np.array(TERRAIN_OF)
_STALE = 40
"""Turns after which a hex is as much worth a second look as it will ever be."""


class Survey:
    def __init__(self, view: View, temper: Temper) -> None:
        assert view.seat is not None
        self.seat, self.temper, self.lore = view.seat, temper, lore_of(view.tables)
        self.shape = geometry(view.width, view.height)
        self.enemies: dict[int, tuple[Unit, int]] = {}
        """Each as it was last seen, and when."""
        self.met: Figures = np.zeros(len(view.tables.units))
        """How much of each type has been met lately."""
        self.news = 0
        """Rises whenever an enemy or a city appears or goes."""
        self._seen_at, self._searched_at = np.full((2, self.shape.count), view.tech)
        self._noted: object = None
        self.look(view)

    @property
    def turn(self) -> int:
        """Tech rises by one a turn."""
        return self.view.tech

    def look(self, view: View) -> None:
        """Take in the view that follows an order."""
        self.view, self.world = view, sight.believed_world(view)
        self.in_sight = {unit.hex for unit in view.units if unit.owner != self.seat}
        """The hexes that enemies are seen in."""
        self._known_changed = True

    def enemies_at(self, hex: int) -> list[Unit]:
        return [unit for unit in self.world.at(hex) if unit.owner != self.seat]

    def digest(self) -> None:
        """Bring the enemies and cities up to date. It is too slow to do after every step."""
        if not self._known_changed:
            return
        view, self._known_changed = self.view, False
        known, watched = view.known.cells, view.sight.cells
        sites = np.flatnonzero((known >= CITY_TERRAIN.start) & (known < CITY_TERRAIN.stop)).tolist()
        present = {unit.number: (unit, view.tech) for unit in view.units if unit.owner != self.seat}
        for number in present.keys() - self.enemies.keys():
            self.met[present[number][0].kind] += 1
        for number in self.enemies.keys() - present.keys():
            unit, when = self.enemies[number]
            looked = 0 < watched[unit.hex] <= max(sight.visible_from(self.world, unit), 1) + 1
            if not looked and not unit.is_city and self.turn - when <= self.temper.memory:
                present[number] = unit, when
        self.enemies = present
        if (noted := (sorted(present), view.cities_seen, sites)) != self._noted:
            self._noted, self.news = noted, self.news + 1
            owners = view.cities_seen
            self.cities = [hex for hex in sites if owners.get(hex) == self.seat]
            self.free_sites = [hex for hex in sites if hex not in owners]
            self.enemy_cities = {
                hex: LARGEST_CITY + int(known[hex]) - CITY_TERRAIN.start
                for hex in sites
                if owners.get(hex, self.seat) != self.seat
            }

    def begin_turn(self) -> None:
        self.met *= 0.97
        self.news += 1
        self.digest()
        self.note_sight()
        shape, self.terrain = self.shape, _TERRAIN_OF[self.view.known.cells]
        self._ways: dict[Gait, Ways] = {}
        self._ways_by_kind: dict[int, Ways] = {}
        self.unexplored: Mask = self.terrain == 0
        ages = (np.minimum(self.turn - when, _STALE) / _STALE for when in (self._seen_at, self._searched_at))
        stale = (3 * next(ages) + next(ages)) / 4
        stale[self.free_sites] *= 6
        self.novelty: Figures = self._blurred(self.unexplored.astype(float))
        """How much that was never seen would be from each hex, from 0 to 1."""
        self.staleness: Figures = self._blurred(stale)
        fresh = self.novelty > 0.08
        some = (shape.xs % 2 == 0) & (shape.ys % 2 == 0)
        self.lures = (
            np.flatnonzero(fresh & (some | ~self.unexplored)),
            np.flatnonzero(fresh & ~self.unexplored | some & (fresh | (self.staleness > 0.1))),
        )
        """Hexes worth going to see: for a first look, and for any look."""
        self.hunting = not self.enemy_cities and float(self.unexplored.mean()) < 0.4
        """No enemy city is known and much of the map is: what is left of the enemy must be sought out."""
        menace = np.zeros(shape.count, bool)
        menace[[unit.hex for unit, _ in self.enemies.values() if not unit.is_city]] = True
        self.menaced: Mask = spread(menace, shape, 4)
        home = np.zeros(shape.count, bool)
        home[self.cities] = True
        self.homeland: Mask = spread(home, shape, 3)

    def note_sight(self) -> None:
        """Hidden units show only from next door, so a glance and a search are told apart."""
        watched = self.view.sight.cells
        self._seen_at[watched > 0] = self.turn
        self._searched_at[(watched > 0) & (watched <= 2)] = self.turn

    def _blurred(self, figures: Figures) -> Figures:
        for _ in range(2):
            figures = (figures + figures[self.shape.around.T].sum(axis=0)) / 7
        return figures

    def ways(self, kind: int) -> Ways:
        if kind not in self._ways_by_kind:
            if (gait := self.lore.gaits[kind]) not in self._ways:
                self._ways[gait] = Ways(gait, self.terrain, self.shape, self.enemy_cities)
            self._ways_by_kind[kind] = self._ways[gait]
        return self._ways_by_kind[kind]

    def own(self, *roles: Role) -> list[Unit]:
        """Without the cities. With no role, of every role."""
        return [
            unit
            for unit in self.view.units
            if unit.owner == self.seat and not unit.is_city
            if not roles or self.lore.roles[unit.kind] in roles
        ]

    @property
    def caution(self) -> float:
        """The side with more cities can better afford an uneven trade."""
        lead = len(self.cities) / (len(self.enemy_cities) + 1 + 8 * float(self.unexplored.mean()))
        return self.temper.caution / min(max(lead, 1.0), 4.0)
