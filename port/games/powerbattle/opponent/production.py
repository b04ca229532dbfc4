"""What a city should make: settlers while there is land, ferries when troops wait, else what fights best."""

from collections.abc import Generator

import numpy as np

from port.engine.chance import Chance
from port.games.powerbattle.opponent.aircraft import AirPlanner
from port.games.powerbattle.opponent.arms import ArmsChoice
from port.games.powerbattle.opponent.knowledge import Knowledge
from port.games.powerbattle.opponent.objectives import ObjectivePlanner
from port.games.powerbattle.opponent.transports import TransportPlanner
from port.games.powerbattle.opponent.unit_analysis import Role
from port.games.powerbattle.opponent.unit_mover import Orders
from port.games.powerbattle.opponent.works import WorksPlanner
from port.games.powerbattle.rules import production
from port.games.powerbattle.rules.construction import WORKS
from port.games.powerbattle.rules.orders import Produce
from port.games.powerbattle.rules.state import Unit

_EDGE_HEXES_TO_A_SCOUT = 45
"""Hexes on the edge of the unexplored that call for one more scout."""
_TROOPS_TO_A_FERRY = 5
_FURTHEST_WORK = 14
_CHEAP = 10
"""In production time."""
_PATIENCE = 45
"""The turns of waiting that halve the worth of a unit."""
_LAST_TURNS = 3
"""So near to the turn limit, a city that no enemy is near has no need of mending."""


class ProductionPlanner:
    """Chooses what each of a computer's cities makes."""

    def __init__(
        self,
        knowledge: Knowledge,
        objectives: ObjectivePlanner,
        transports: TransportPlanner,
        air_planner: AirPlanner,
        works: WorksPlanner,
        chance: Chance,
    ) -> None:
        self._knowledge, self._objectives, self._chance = knowledge, objectives, chance
        self._transports, self._air_planner, self._works = transports, air_planner, works
        self._arming: set[int] = set()
        """The cities whose products are to fight, and not for some other need."""
        self._settling: set[int] = set()
        """The cities whose products are to capture or to scout."""

    def choose_products(self) -> Orders[None]:
        """Set every city to work, or to mend."""
        knowledge = self._knowledge
        cities = [unit for unit in knowledge.world.owned(knowledge.seat) if unit.is_city]
        self._forces = {unit.number: (unit.kind, unit.hex) for unit in knowledge.own()}
        """The type and hex of each unit by its number, with each city standing for what it is making."""
        self._forces |= {city.number: (city.product, city.hex) for city in cities if city.product}
        self._arms = ArmsChoice(
            knowledge, self._objectives.targets, self._air_planner, len(self._transports.waiting)
        )
        self._settling &= {city.number for city in cities if city.production != "done" and city.product}
        for city in cities:
            self._forces.pop(city.number, None)
            if product := (yield from self._choose(city)):
                self._forces[city.number] = product, city.hex
            yield Produce(city.number, product) if product != city.product else None

    def _needs_mending(self, city: Unit) -> bool:
        """Whether a city should make nothing, so as to mend. A scratch waits until its unit is finished."""
        knowledge = self._knowledge
        stats, is_threatened = knowledge.analysis.types[city.kind], knowledge.threatened[city.hex]
        if city.hits >= stats.hits or not stats.repair:
            return False
        if is_threatened and city.hits < 0.55 * stats.hits:
            return True
        if knowledge.world.protected or knowledge.aims.turns_left <= _LAST_TURNS:
            return False
        if city.product and production.turns_to_make(knowledge.world, city, city.product) == 1:
            return False
        return stats.hits - city.hits >= stats.repair or not (
            is_threatened or (city.product and city.progress)
        )

    def _choose(self, city: Unit) -> Generator[None, None, int]:
        """Return a city's product, or 0 to mend it. It yields between steps of thought."""
        knowledge, world = self._knowledge, self._knowledge.world
        if self._needs_mending(city):
            return 0
        is_begun = city.product and city.progress and city.production != "done"
        goes_on = is_begun and self._goes_on(city)
        if goes_on and not (city.number in self._arming and self._has_land_to_settle):
            return city.product
        kinds = [kind for kind in production.products(world, city) if knowledge.analysis.types[kind].moves]
        yield from knowledge.prepare_pathfinders(kinds)
        kinds = [kind for kind in kinds if self._can_get_about(city, kind)] or kinds
        turns_left = knowledge.aims.turns_left
        kinds = [kind for kind in kinds if production.turns_to_make(world, city, kind) < turns_left] or kinds
        self._settling.discard(city.number)
        needed = 0 if goes_on else self._for_goal(kinds)
        if not needed and (needed := self._settler(city, kinds)):
            self._settling.add(city.number)
        if not needed and not goes_on:
            needed = self._builder(city, kinds) or self._ferry(city, kinds)
        if needed:
            self._arming.discard(city.number)
            return needed
        if knowledge.difficulty.reconsiders_products:
            self._arming.add(city.number)
        if goes_on:
            return city.product
        scores = self._arms.scores(city.hex, kinds, self._forces.values())
        if knowledge.difficulty.reconsiders_products:
            scores = {
                kind: score / (_PATIENCE + production.turns_to_make(world, city, kind))
                for kind, score in scores.items()
            }
        return self._best(scores)

    @property
    def _has_land_to_settle(self) -> bool:
        """Whether a free city that is safe to take has no unit on its way."""
        unclaimed = set(self._knowledge.free_sites) - set(self._objectives.settling.settlers.values())
        return bool(self._objectives.settling.worth_capturing(unclaimed))

    def _goes_on(self, city: Unit) -> bool:
        """Whether a city should carry on with what it has begun, without thinking again."""
        knowledge, analysis, kind = self._knowledge, self._knowledge.analysis, city.product
        turns = production.turns_to_make(knowledge.world, city, kind)
        if not analysis.types[kind].moves or turns >= knowledge.aims.turns_left:
            return False
        # A unit that only serves others may have lost its use while it was being made.
        is_carrier = analysis.types[kind].cargo and not analysis.types[kind].flies
        return turns > 1 or not (is_carrier or city.number in self._arming)

    def _can_get_about(self, city: Unit, kind: int) -> bool:
        return int(np.count_nonzero(self._knowledge.pathfinder(kind).reachable(city.hex))) > 6

    def _for_goal(self, kinds: list[int]) -> int:
        """The quickest type of which a goal needs more, or 0."""
        knowledge = self._knowledge
        made = [kind for kind, _ in self._forces.values()]
        made += [unit.kind for unit in knowledge.view.allies if not unit.is_city]
        wanted = [
            kind
            for goal in knowledge.aims.goals
            if goal.kind in ("build", "reach")
            if sum(kind in goal.types or not goal.types for kind in made) < goal.count
            for kind in kinds
            if kind in goal.types or not goal.types
        ]
        return min(wanted, key=knowledge.analysis.worth.item, default=0)

    def _builder(self, city: Unit, kinds: list[int]) -> int:
        """The cheapest type for a road or a bridge that no unit can make, or 0."""
        knowledge, types = self._knowledge, self._knowledge.analysis.types
        for work, site in self._works.wanted.items():
            for kind in sorted(kinds, key=knowledge.analysis.worth.item):
                land = knowledge.pathfinder(kind).reachable(site)
                if not types[kind].specials & WORKS[work].ability or not land[city.hex]:
                    continue
                if knowledge.geometry.distance(city.hex, site) <= _FURTHEST_WORK and not any(
                    types[other].specials & WORKS[work].ability and land[hex]
                    for other, hex in self._forces.values()
                ):
                    return kind
        return 0

    def _count(self, role: Role, kind: int, origin: int) -> int:
        """How many units of a role, made or being made, are where a type could get to from a hex."""
        region, roles = self._knowledge.pathfinder(kind).reachable(origin), self._knowledge.analysis.roles
        return sum(
            roles[other] == role and bool(region[hex]) for other, hex in self._forces.values() if other
        )

    def _best(self, scores: dict[int, float]) -> int:
        """The type with the highest score once the level's randomness is added; 0 if none scores."""
        build_randomness = self._knowledge.difficulty.build_randomness
        swayed = {
            kind: score * (1 + build_randomness * self._chance.fraction())
            for kind, score in scores.items()
            if score
        }
        return max(swayed, key=swayed.__getitem__, default=0)

    def _settler(self, city: Unit, kinds: list[int]) -> int:
        """The best type to explore and capture free cities, or 0 if there are enough."""
        knowledge = self._knowledge
        analysis, difficulty = knowledge.analysis, knowledge.difficulty
        # Once there can be war, a level that plans for it has its fighters do the scouting.
        wants_scouts = knowledge.world.protected or not difficulty.plans_invasions
        sites = np.array(self._objectives.settling.worth_capturing(knowledge.free_sites), np.intp)
        if knowledge.threatened[city.hex] or not (wants_scouts or sites.size):
            return 0
        distances, scores = knowledge.geometry.distances(city.hex, sites), {}
        unclaimed = ~np.isin(sites, [*self._objectives.settling.settlers.values()])
        edge = knowledge.scouting_spots[False][~knowledge.unexplored[knowledge.scouting_spots[False]]]
        for kind in kinds:
            stats, role = analysis.types[kind], analysis.roles[kind]
            if (
                not stats.city_attack
                or role in (Role.FERRY, Role.CARRIER)
                or (stats.cargo and not stats.flies)
            ):
                continue
            region = knowledge.pathfinder(kind).reachable(city.hex)
            near = region[sites] & (distances < (stats.fuel - 2 if stats.flies and stats.fuel else 30))
            open_sites = distances[near & unclaimed]
            if wants_scouts:
                dark = int(np.count_nonzero(region[edge]))
                need = np.count_nonzero(near) + min(dark / _EDGE_HEXES_TO_A_SCOUT, 3) + 0.5 * bool(dark)
                share = difficulty.settlers if analysis.worth[kind] <= _CHEAP else difficulty.dear_settlers
                if not need or self._count(role, kind, city.hex) >= need * share:
                    continue
            elif len(self._settling) >= open_sites.size:
                continue
            journey = open_sites.min() if open_sites.size else 16
            roaming = np.sqrt(region.sum() * (~knowledge.unexplored).mean() if stats.flies else region.sum())
            time = production.production_time(knowledge.world, city, kind) + journey / analysis.pace[kind]
            time += analysis.worth[kind] * (difficulty.dear_settlers < difficulty.settlers)
            safe = np.array(analysis.move_costs[kind].safe)[knowledge.terrain[region]].mean()
            scores[kind] = float(safe**2 * roaming**0.2 / time)
        return self._best(scores)

    def _ferry(self, city: Unit, kinds: list[int]) -> int:
        """The best type to carry the troops that wait, or 0 if there are enough."""
        knowledge, analysis, scores = self._knowledge, self._knowledge.analysis, {}
        waiting = [
            knowledge.world.units[each]
            for each in sorted(self._transports.waiting & knowledge.world.units.keys())
        ]
        for kind in kinds:
            if analysis.roles[kind] != Role.FERRY:
                continue
            shores = knowledge.pathfinder(kind).reachable(city.hex, 1)
            troops = [each for each in waiting if analysis.can_carry(kind, each.kind)]
            lands = {knowledge.pathfinder(each.kind).region_of(each.hex): each for each in troops}
            near = [
                region
                for region, each in lands.items()
                if (shores & knowledge.pathfinder(each.kind).reachable(each.hex)).any()
            ]
            troops = [each for each in troops if knowledge.pathfinder(each.kind).region_of(each.hex) in near]
            if len(troops) < 2:
                continue
            afloat = self._count(Role.FERRY, kind, city.hex)
            if afloat >= min(len(troops) / _TROOPS_TO_A_FERRY, 6):
                continue
            served = self._transports.landings(kind, city.hex, troops[0])[1]
            load = min(
                analysis.types[kind].cargo // max(analysis.types[troops[0].kind].hits // 3, 1), len(troops), 6
            )
            uncharted = knowledge.pathfinder(kind).reachable(city.hex)[
                knowledge.scouting_spots[False]
            ].any() and not (afloat or knowledge.is_in_lake(kind, city.hex))
            prize = served.max(initial=0.1 * uncharted)
            scores[kind] = float(np.sqrt(prize * analysis.pace[kind]) * load / analysis.worth[kind])
        return self._best(scores)
