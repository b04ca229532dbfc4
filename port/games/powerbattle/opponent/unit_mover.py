"""The steps, shots and attacks by which one unit pursues its objective."""

from collections.abc import Callable, Generator
from typing import TypeAlias, TypeVar

import numpy as np

from port.engine.contract import Order
from port.games.powerbattle.opponent import dodging, tactics
from port.games.powerbattle.opponent.knowledge import Knowledge
from port.games.powerbattle.opponent.objectives import Objective, ObjectivePlanner, Purpose
from port.games.powerbattle.opponent.pathfinder import FAR, STEP_BITS, DistanceField
from port.games.powerbattle.opponent.unit_analysis import MOVES_PER_HIT_POINT, Role, mean_terrain_damage
from port.games.powerbattle.rules import combat, legality, movement
from port.games.powerbattle.rules.orders import Build, Capture, Fire, Level, Move
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import Special

T = TypeVar("T")
Orders: TypeAlias = Generator[Order | None, None, T]
"""Yields each order, and is resumed when the next view shows its outcome. None ends a step of thought."""
_SPARE_FUEL = 5
"""The fuel that a ship keeps for detours."""
_WORTH_A_HALT = 0.3
"""A level that forecasts passes by a fight worth less than this share of the one that it makes for."""
_LAST_TURNS = 3
"""So near to the turn limit, a unit would not be back from repairs in time."""


class UnitMover:
    """Gives one unit its orders in one turn."""

    def __init__(self, knowledge: Knowledge, objectives: ObjectivePlanner, unit: Unit) -> None:
        self.knowledge, self.objectives, self.number = knowledge, objectives, unit.number
        self.stats, self.role = knowledge.analysis.types[unit.kind], knowledge.analysis.roles[unit.kind]
        self.pathfinder, self._last_seen = knowledge.pathfinder(unit.kind), unit
        self._halted, self._least_gain = False, 0.0
        self._dodges = knowledge.difficulty.forecasts and self.role == Role.AIRCRAFT
        self.blocked = False
        """Another unit stood in its way, and may since have moved."""
        self.may_go: Callable[[int], bool] = lambda _hex: True
        """Whether it can spare the fuel to be on a hex after one more step or attack."""
        self.paves: Callable[[int], bool] = lambda _hex: False
        """Whether it should leave a road in a hex that it passes through."""

    @property
    def unit(self) -> Unit:
        """The unit as it is now, or as it last was if it has gone."""
        self._last_seen = self.knowledge.own_unit(self.number) or self._last_seen
        return self._last_seen

    @property
    def active(self) -> bool:
        """Whether the unit still exists, has not become a city, and has not been stopped for this turn."""
        return not self._halted and self.knowledge.own_unit(self.number) is not None

    @property
    def at_home(self) -> bool:
        """Whether the unit is in an own city or aboard, where it is repaired."""
        return self.unit.carrier is not None or self.knowledge.world.in_own_city(
            self.knowledge.seat, self.unit.hex
        )

    def give(self, order: Order) -> Orders[bool]:
        """Give an order if it is legal, and return whether it worked.

        A unit whose step is stopped by something unseen is left alone for the rest of the turn.
        """
        if not self.active or legality.why_illegal(self.knowledge.world, order):
            return False
        yield order
        if isinstance(order, Move) and not order.forced and self.active:
            self._halted = self.unit.hex != order.to
        return not self._halted

    def fight(self) -> Orders[bool]:
        """Take every shot and attack that pays. Returns whether there was one."""
        knowledge, fought = self.knowledge, False
        while (
            self.active
            and knowledge.enemies.in_sight
            and not knowledge.world.protected
            and self.unit.carrier is None
        ):
            order: Fire | Move | None = tactics.best_shot(knowledge, self.unit)
            if isinstance(order, Fire) and self.stats.levelled_attack > 10 and not self.unit.levelled:
                yield from self._dive_for(order)
                order = tactics.best_shot(knowledge, self.unit)
            if order is None and (self.may_go(self.unit.hex) or not knowledge.rules.attack_uses_fuel):
                order = tactics.best_attack(
                    knowledge, self.unit, self.objectives.targets.caution, self._least_gain
                )
            if isinstance(order, Move) and (refuge := self._refuge(order)) is not None:
                yield from self.follow(self.pathfinder.towards(refuge), fighting=False)
                self._halted = True
                return True
            if order is None or not (yield from self.give(order)):
                break
            fought = True
        return fought

    def _dive_for(self, shot: Fire) -> Orders[None]:
        if self.knowledge.geometry.distance(self.unit.hex, shot.at) <= self.stats.levelled_reach:
            yield from self.give(Level(self.number))

    def take_cover(self) -> Orders[None]:
        """Hide or dive when the enemy is about, and come out when it is not."""
        unit = self.unit
        if self.stats.can_level and unit.levelled != bool(self.knowledge.threatened[unit.hex]):
            yield from self.give(Level(self.number))

    def _next_step(self, route: DistanceField, visited: set[int]) -> Move | None:
        unit, world, stats = self.unit, self.knowledge.world, self.stats
        if not unit.moves or (total_here := route.at(unit.hex)) >= FAR:
            return None
        options, leads_on, totals, costs = [], False, route.totals.data, self.pathfinder.costs.data
        for near in world.geometry.neighbours[unit.hex]:
            if near in visited or (total := totals[near] + costs[near]) >= FAR:
                continue
            if not stats.flies and (threat := world.terrain(near).threat) > unit.threat_defence:
                hurt = mean_terrain_damage(world.rules, threat, unit.threat_defence)
                if 2 * hurt >= unit.hits:
                    continue
                if unit.threat_defence < stats.threat_defence:
                    total += round(MOVES_PER_HIT_POINT * hurt) << STEP_BITS
            options.append((total, near))
            leads_on |= totals[near] < total_here
        if not leads_on and unit.carrier is None:
            return None
        options.sort()
        detour = 2 * movement.step_cost(stats, world.terrain(unit.hex)) << STEP_BITS
        for total, near in options:
            if total > options[0][0] + detour:
                break
            if unit.moves < movement.step_cost(stats, world.terrain(near)):
                return None
            move = Move(self.number, near)
            if world.stack(near) and (
                movement.is_attack(world, unit, move) or movement.why_blocked(world, unit, move)
            ):
                self.blocked = True
            elif self.may_go(near):
                return move
        return None

    def follow(self, route: DistanceField, fighting: bool = True) -> Orders[None]:
        """Move along a route as far as this turn allows, stopping at the first fight if `fighting`."""
        visited = {self.unit.hex}
        while self.active:
            if self.paves(hex := self.unit.hex) and self.knowledge.gains_by_road(hex):
                yield from self.give(Build(self.number, "road"))
            if not (move := self._next_step(route, visited)) or not (yield from self.give(move)):
                return
            visited.add(move.to)
            if fighting and (yield from self.fight()):
                return

    def evade(self) -> Orders[bool]:
        """Make for the safest hex within a turn's travel. Returns whether the unit was in danger."""
        knowledge, unit, targets = self.knowledge, self.unit, self.objectives.targets
        self.objectives.refresh()
        if not self.active or targets.danger(unit.kind, unit.hex) < 1:
            return False
        radius = min(knowledge.analysis.pace[unit.kind], dodging.WIDEST_SEARCH)
        hexes, distances = knowledge.geometry.disc(unit.hex, radius)
        costs = targets.dangers(unit.kind, unit.hex, radius).round() + distances / (radius + 1)
        costs[~self.pathfinder.reachable(unit.hex)[hexes]] = np.inf
        yield from self.follow(self.pathfinder.towards(hexes.item(costs.argmin())), fighting=False)
        return True

    def _refuge(self, attack: Move) -> int | None:
        if not self._dodges:
            return None
        self.objectives.refresh()
        return dodging.refuge(self.knowledge, self.objectives.targets, self.unit, attack.to, self.may_go)

    def pursue(self, objective: Objective) -> Orders[bool]:
        """Move towards an objective, and capture it if it is a city. Returns whether the unit moved."""
        start, world = self.unit.hex, self.knowledge.world
        cannot_fight_here = objective.reach and combat.is_idle(world, self.unit, is_attacker=True)
        route = self.pathfinder.towards(objective.hex, objective.reach, start if cannot_fight_here else None)
        waypoint = (
            dodging.waypoint(self.knowledge, self.objectives.targets, self.unit, objective)
            if self._dodges
            else None
        )
        if waypoint is not None:
            route = self.pathfinder.towards(waypoint)
        settling = objective.purpose == Purpose.SETTLE
        if settling and self.knowledge.difficulty.builds_works and self.stats.specials & Special.ROAD:
            self.paves = lambda _hex: True
        self._least_gain = _WORTH_A_HALT * objective.gain * self.knowledge.difficulty.forecasts
        yield from self.follow(route, fighting=not settling)
        self._least_gain = 0.0
        if self.unit.hex == waypoint != objective.hex:
            yield from self.fight()
            self._halted |= self.unit.hex != start
        if self.unit.hex == objective.hex:
            self.objectives.forget(self.unit)
        if (
            settling
            and self.unit.hex == objective.hex
            and (self._is_doomed() or self.objectives.settling.worth_capturing([objective.hex]))
        ):
            yield from self.give(Capture(self.number))
        elif settling:
            yield from self.fight()
        return self.unit.hex != start

    def _is_doomed(self) -> bool:
        """Whether the unit has too little fuel to be sure of getting back to a city."""
        unit, distance = self.unit, self.knowledge.geometry.distance
        return bool(self.stats.fuel) and all(
            distance(unit.hex, hex) + 2 >= unit.fuel for hex in self.knowledge.cities
        )

    def take_city(self, site: int) -> Orders[bool]:
        """Capture a free city in or beside the unit's hex, if that can be done now."""
        unit, world = self.unit, self.knowledge.world
        is_last_fuel = self.stats.flies and unit.fuel == 1
        if not self.stats.city_attack or world.cargo(unit) or is_last_fuel or self.knowledge.enemies_at(site):
            return False
        if not self.objectives.settling.may_be_spent(unit, site):
            return False
        if unit.hex != site and not (yield from self.give(Move(self.number, site))):
            return False
        return (yield from self.give(Capture(self.number)))

    def stop_being_a_ghost(self) -> Orders[None]:
        """A ghost cannot fight. Have the chosen one of its hex retake their city, or else step out."""
        knowledge, unit, world = self.knowledge, self.unit, self.knowledge.world
        self.objectives.refresh()
        for ghost in world.ghosts_at(unit.hex, unit.owner):
            is_chosen = self.objectives.settling.settlers.get(ghost.number) == unit.hex
            if is_chosen and (yield from UnitMover(knowledge, self.objectives, ghost).take_city(unit.hex)):
                return
        for hex in sorted(world.geometry.neighbours[unit.hex], key=lambda hex: self.pathfinder.costs[hex]):
            move = Move(self.number, hex)
            if not movement.is_attack(world, unit, move) and (yield from self.give(move)):
                return

    def can_step(self) -> bool:
        """Whether the unit has the moves to enter any neighbouring hex."""
        world, unit = self.knowledge.world, self.unit
        return self.active and any(
            self.pathfinder.passable[near]
            and unit.moves >= movement.step_cost(self.stats, world.terrain(near))
            for near in self.knowledge.geometry.neighbours[unit.hex]
        )

    def needs_repair(self) -> bool:
        """Whether it should be, or stay, at home to be mended and rearmed."""
        unit, stats = self.unit, self.stats
        if self.knowledge.aims.turns_left <= _LAST_TURNS and not (self.at_home and stats.fuel):
            return False
        guns_empty = self.knowledge.analysis.reach[unit.kind] and stats.ammunition and not unit.ammunition
        if self.at_home:
            low_fuel = stats.refuel and 4 * unit.fuel < 3 * stats.fuel
            return bool(low_fuel or (stats.repair and 4 * unit.hits < 3 * stats.hits))
        exposed = self.role != Role.TROOP and unit.threat_defence < stats.threat_defence - 1
        return bool(guns_empty or exposed or unit.hits < self.knowledge.difficulty.retreat * stats.hits)

    def way_home(self) -> DistanceField:
        return self.pathfinder.towards_any(self.knowledge.cities)

    def needs_home(self, furthest: int = 60) -> bool:
        """Whether to go or stay home: for fuel, or for repairs if that is at most `furthest` steps."""
        if self.at_home:
            return self.needs_repair()
        if not self.needs_repair() and 2 * self.unit.fuel >= self.stats.fuel + 2 * _SPARE_FUEL * bool(
            self.stats.fuel
        ):
            return False
        if (steps := self.way_home().steps_from(self.unit.hex)) is None:
            return False
        if (
            self.stats.fuel
            and self.unit.fuel <= steps + _SPARE_FUEL + self.knowledge.analysis.pace[self.unit.kind]
        ):
            return True
        return self.needs_repair() and steps <= furthest
