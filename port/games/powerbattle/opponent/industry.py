"""What a city should make: settlers while there is land, ferries when troops wait, else what fights best."""

import math
from collections import Counter

import numpy as np

from port.engine.chance import Chance
from port.games.powerbattle.opponent.ferries import Ferries
from port.games.powerbattle.opponent.flights import Airfields
from port.games.powerbattle.opponent.lore import Role
from port.games.powerbattle.opponent.objectives import Objectives
from port.games.powerbattle.opponent.survey import Survey
from port.games.powerbattle.rules import combat, turns
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import BUILDABLE, LARGEST_CITY

_SCOUTS = 45
"""Hexes on the edge of the unexplored that call for one more scout."""
_TROOPS_TO_A_FERRY = 5


class Industry:
    """One turn's choices."""

    def __init__(
        self, survey: Survey, objectives: Objectives, ferries: Ferries, airfields: Airfields, chance: Chance
    ) -> None:
        self._survey, self._objectives, self._chance = survey, objectives, chance
        self._ferries, self._airfields = ferries, airfields
        self.cities = [unit for unit in survey.world.owned(survey.seat) if unit.is_city]
        self._forces = {unit.number: (unit.kind, unit.hex) for unit in survey.own()}
        """With what the cities are making."""
        self._forces |= {city.number: (city.product, city.hex) for city in self.cities if city.product}
        self._might = self._fighting_values()

    def _fighting_values(self) -> list[float]:
        """Lanchester's measure of each type against what has been met, for its production time."""
        survey, lore = self._survey, self._survey.lore
        foes = survey.met.copy()
        foes[[kind for kind in BUILDABLE if lore.types[kind].tech <= survey.turn]] += 0.15
        foes[LARGEST_CITY:] = 0
        foes *= 0.6 / max(foes.sum(), 1)
        foes[LARGEST_CITY + 1] = 0.4
        attacks = combat.ROUNDS * np.minimum(lore.pace, 3)[:, None] * lore.blows
        offence = np.minimum((0.6 * attacks + 2 * lore.shots) / lore.hits, 1.5) @ (foes * lore.worth)
        taken = foes @ (combat.ROUNDS * lore.blows + lore.shots)
        endurance = lore.hits / (taken + 0.08 * lore.hits + 1)
        values: list[float] = (np.sqrt(offence * endurance) / lore.worth).tolist()
        return values

    def choose(self, city: Unit) -> int:
        survey = self._survey
        stats = survey.lore.types[city.kind]
        in_danger = city.hits < 0.55 * stats.hits and survey.menaced[city.hex]
        if in_danger and stats.repair and survey.temper.mends_cities:
            return 0
        kinds = [kind for kind in turns.products(survey.world, city) if survey.lore.types[kind].moves]
        if city.product in kinds and city.progress:
            return city.product
        self._forces.pop(city.number, None)
        kinds = [kind for kind in kinds if survey.ways(kind).within(city.hex).sum() > 6] or kinds
        product = self._settler(city, kinds) or self._ferry(city, kinds) or self._fighter(city, kinds)
        self._forces[city.number] = product, city.hex
        return product

    def _count(self, role: Role, kind: int, origin: int) -> int:
        """Of a role, where a type could get to from a hex."""
        region, roles = self._survey.ways(kind).within(origin), self._survey.lore.roles
        return sum(
            roles[other] == role and bool(region[hex]) for other, hex in self._forces.values() if other
        )

    def _best(self, scores: dict[int, float]) -> int:
        whim = self._survey.temper.whim
        swayed = {
            kind: score * (1 + whim * self._chance.fraction()) for kind, score in scores.items() if score
        }
        return max(swayed, key=swayed.__getitem__, default=0)

    def _settler(self, city: Unit, kinds: list[int]) -> int:
        survey, lore, scores = self._survey, self._survey.lore, {}
        if survey.menaced[city.hex]:
            return 0
        claimed = set(self._objectives.settlers.values())
        for kind in kinds:
            stats, role = lore.types[kind], lore.roles[kind]
            if not stats.city_attack or role in (Role.FERRY, Role.CARRIER):
                continue
            region = survey.ways(kind).within(city.hex)
            sites = np.array([hex for hex in survey.free_sites if region[hex]], np.intp)
            distances = survey.shape.distances(city.hex, sites)
            near = distances < (stats.fuel - 2 if stats.flies and stats.fuel else 30)
            edge = survey.lures[False][~survey.unexplored[survey.lures[False]]]
            need = near.sum() + min(region[edge].sum() / _SCOUTS, 3) + 0.5 * region[edge].any()
            if self._count(role, kind, city.hex) < need * survey.temper.settlers:
                open_sites = near & ~np.isin(sites, list(claimed))
                journey = distances[open_sites].min() if open_sites.any() else 16
                roaming = np.sqrt(region.sum() * (~survey.unexplored).mean() if stats.flies else region.sum())
                time = turns.production_time(survey.world, city, kind) + journey / lore.pace[kind]
                safe = np.array(lore.gaits[kind].safe)[survey.terrain[region]].mean()
                scores[kind] = float(safe**2 * roaming**0.2 / time)
        return self._best(scores)

    def _ferry(self, city: Unit, kinds: list[int]) -> int:
        survey, lore, scores = self._survey, self._survey.lore, {}
        waiting = [
            survey.world.units[each] for each in sorted(self._ferries.waiting & survey.world.units.keys())
        ]
        for kind in kinds:
            troops = [each.kind for each in waiting if lore.lifts(kind, each.kind)]
            if lore.roles[kind] != Role.FERRY or len(troops) < 2:
                continue
            afloat = self._count(Role.FERRY, kind, city.hex)
            if afloat >= min(len(troops) / _TROOPS_TO_A_FERRY, 6):
                continue
            hexes, values = self._objectives.landings(troops[0])
            served = values[self._ferries.landfalls(kind, city.hex, troops[0])[hexes]]
            load = min(lore.types[kind].cargo // max(lore.types[troops[0]].hits // 3, 1), len(troops), 6)
            uncharted = survey.ways(kind).within(city.hex)[survey.lures[False]].any() and not afloat
            prize = served.max(initial=0.1 * uncharted)
            scores[kind] = float(np.sqrt(prize * lore.pace[kind]) * load / lore.worth[kind])
        return self._best(scores)

    def _use(self, city: Unit, kind: int) -> float:
        """How well a type that is built here could get at the enemy, from 0 to 1."""
        survey, lore, targets = self._survey, self._survey.lore, self._objectives.targets
        role, ways = lore.roles[kind], survey.ways(kind)
        if role == Role.FERRY:
            return 0.0
        melee, shots = self._objectives.appeal(kind)
        reached = (melee > 0) & ways.within(city.hex, 1)[targets]
        reached |= (shots > 0) & ways.within(city.hex, lore.reach[kind])[targets]
        if role == Role.AIRCRAFT:
            reached &= self._airfields.in_range(kind)[targets]
        if role == Role.CARRIER:
            planes = sum(lore.lifts(kind, other) for other, _ in self._forces.values())
            return float(planes >= 4 * (1 + self._count(role, kind, city.hex))) * 2 * bool(targets.size)
        if reached.any():
            journey = survey.shape.distances(city.hex, targets[reached]).min() / lore.pace[kind]
            return float((0.3 + 0.7 * np.sqrt(reached.mean())) * 8 / (8 + journey))
        if role == Role.TROOP:
            return 0.35 / (1 + len(self._ferries.waiting) / 4) ** 2
        return (0.125 if role == Role.AIRCRAFT else 0.06) * math.sqrt(lore.pace[kind])

    def _fighter(self, city: Unit, kinds: list[int]) -> int:
        """Each of a type makes another less welcome, so that the arms are combined."""
        counts = Counter(kind for kind, _ in self._forces.values())
        total = len(self._forces) + 4
        scores = {
            kind: self._might[kind] * self._use(city, kind) / (1 + 5 * counts[kind] / total) for kind in kinds
        }
        return self._best(scores) or next(iter(kinds), 0)
