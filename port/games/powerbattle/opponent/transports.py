"""Carrying troops over water, by ship or by air, and escorting them."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from port.games.powerbattle.opponent.aircraft import AirPlanner
from port.games.powerbattle.opponent.knowledge import Knowledge
from port.games.powerbattle.opponent.objectives import Objective, ObjectivePlanner, Purpose
from port.games.powerbattle.opponent.pathfinder import DistanceField, Mask
from port.games.powerbattle.opponent.unit_analysis import FloatArray, Role
from port.games.powerbattle.opponent.unit_mover import Orders, UnitMover
from port.games.powerbattle.rules.cargo import loads_only_in_cities, room, space_needed
from port.games.powerbattle.rules.hexes import Hexes
from port.games.powerbattle.rules.orders import Load, Move, SetStance, Suicide
from port.games.powerbattle.rules.state import Unit

_LONGEST_WAIT = 10
"""Turns that a ferry spends gathering troops before it goes with those it has."""
_ESCORTS = 2
_SAILING_PER_MARCHED_HEX = 45
"""The cost of sailing that is worth spending to land one hex nearer the goal."""


class TransportPlanner:
    """Plays a computer's ferries, and brings them their troops and escorts."""

    def __init__(self, knowledge: Knowledge, objectives: ObjectivePlanner, air_planner: AirPlanner) -> None:
        self._knowledge, self._objectives, self._air_planner = knowledge, objectives, air_planner
        self._bound_for: dict[int, int] = {}
        self._first_loaded: dict[int, int] = {}
        self.waiting: set[int] = set()
        """Troops with nothing to do on their own land mass."""

    def begin_turn(self) -> None:
        """Forget the voyages of ferries that are empty, and last turn's troops and escorts."""
        knowledge = self._knowledge
        laden = {unit.carrier for unit in knowledge.own()}
        self._bound_for = {number: hex for number, hex in self._bound_for.items() if number in laden}
        self._first_loaded = {number: turn for number, turn in self._first_loaded.items() if number in laden}
        self._fleet = [unit.number for unit in knowledge.own(Role.FERRY)]
        self._escorts: Counter[int] = Counter()
        self._fetched: set[int] = set()
        self.waiting = set()

    def _ferries(self) -> list[Unit]:
        return list(filter(None, map(self._knowledge.own_unit, self._fleet)))

    def _needs_port(self, ferry: int) -> bool:
        """Whether a type of ferry loads only in a city."""
        return loads_only_in_cities(self._knowledge.rules, self._knowledge.analysis.types[ferry])

    def board_or_wait(self, mover: UnitMover) -> Orders[None]:
        """Send an idle troop to a ferry that is near, or else to a city or shore that one can reach."""
        knowledge, unit = self._knowledge, mover.unit
        self.waiting.add(unit.number)
        land = mover.pathfinder.reachable(unit.hex)
        ferries = [
            each
            for each in self._ferries()
            if knowledge.analysis.can_carry(each.kind, unit.kind)
            if not knowledge.is_in_lake(each.kind, each.hex) or self._can_take_away(each, unit)
        ]
        cities = [hex for hex in knowledge.cities if land[hex]]
        route = mover.pathfinder.towards_any(cities)
        ferries.sort(
            key=lambda each: (each.number in self._bound_for, knowledge.geometry.distance(unit.hex, each.hex))
        )
        for ferry in ferries[:3]:
            waters, needs_port = knowledge.pathfinder(ferry.kind), self._needs_port(ferry.kind)
            near = (
                knowledge.geometry.distance(unit.hex, ferry.hex) <= 5 and ferry.number not in self._bound_for
            )
            if (
                near
                and mover.pathfinder.reachable(unit.hex, 1)[ferry.hex]
                and (not needs_port or ferry.hex in cities)
            ):
                route = mover.pathfinder.towards(ferry.hex, 1)
            elif ports := [hex for hex in cities if waters.reachable(ferry.hex)[hex]]:
                route = mover.pathfinder.towards_any(ports)
            elif not needs_port and (shore := land & waters.reachable(ferry.hex, 1)).any():
                route = mover.pathfinder.towards_any(np.flatnonzero(shore).tolist())
            else:
                continue
            break
        # Those who wait must not fill a city, where nothing could then be built or land.
        mover.may_go = lambda hex: len(knowledge.world.at(hex)) < 6
        if len(knowledge.world.at(unit.hex)) > 7:
            route = mover.pathfinder.towards_any(knowledge.geometry.disc(unit.hex, 2)[0][1:].tolist())
        yield from mover.follow(route)

    def escort_duty(self, warship: Unit) -> Objective | None:
        """The laden ship that a warship should keep by, if one is near and short of escorts."""
        knowledge = self._knowledge
        waters = knowledge.pathfinder(warship.kind).reachable(warship.hex, 2)
        convoys = [
            (knowledge.geometry.distance(warship.hex, ship.hex), ship.number, ship.hex)
            for ship in self._ferries()
            if ship.number in self._bound_for and not knowledge.analysis.types[ship.kind].flies
            if waters[ship.hex] and self._escorts[ship.number] < _ESCORTS
        ]
        if not convoys or min(convoys)[0] > 12:
            return None
        _, number, hex = min(convoys)
        self._escorts[number] += 1
        return Objective(
            Purpose.FIGHT, hex, 1 if knowledge.pathfinder(warship.kind).reachable(warship.hex, 1)[hex] else 2
        )

    def _landing_ground(self, ferry: int, origin: int, troop: int) -> Mask:
        """The land masses where a type of ferry, starting from a hex, can put a type of troop ashore."""
        knowledge, land = self._knowledge, self._knowledge.pathfinder(troop)
        if knowledge.analysis.types[ferry].flies:
            return self._air_planner.in_range(ferry) & land.passable
        touched = np.zeros(knowledge.geometry.count + 1, bool)
        touched[land.regions[knowledge.pathfinder(ferry).reachable(origin, 1)]] = True
        return np.asarray(touched[land.regions] & land.passable)

    def landings(self, ferry: int, origin: int, troop: Unit) -> tuple[Hexes, FloatArray]:
        """Where a type of ferry at a hex could land a troop, out of walking reach, and the worth."""
        hexes, values = self._objectives.landing_targets(troop.kind)
        served = self._landing_ground(ferry, origin, troop.kind)[hexes]
        if troop.carrier is None:
            land = self._knowledge.pathfinder(troop.kind).reachable(troop.hex)
            served &= ~land[hexes] & (land & self._knowledge.pathfinder(ferry).reachable(origin, 1)).any()
        return hexes[served], values[served]

    def _can_take_away(self, ferry: Unit, troop: Unit) -> bool:
        """Whether a ferry could carry a troop to somewhere that is worth going to."""
        fits = self._knowledge.analysis.can_carry(ferry.kind, troop.kind)
        return fits and bool(self.landings(ferry.kind, ferry.hex, troop)[0].size)

    def _destination(self, ferry: Unit, troop: Unit) -> int | None:
        knowledge = self._knowledge
        hexes, values = self.landings(ferry.kind, ferry.hex, troop)
        values /= knowledge.geometry.distances(ferry.hex, hexes) + 8
        for number, hex in self._bound_for.items():
            if number == ferry.number:
                values[knowledge.geometry.distances(hex, hexes) <= 2] *= 2
            elif hex in knowledge.free_sites:
                values[hexes == hex] /= 4
        return int(hexes[values.argmax()]) if values.any() else None

    def _to_shore(self, mover: UnitMover, troop: int, goal: int) -> DistanceField:
        """The route to the water that is next to a goal's land mass and nearest to the goal."""
        geometry = self._knowledge.geometry
        if mover.stats.flies:
            return mover.pathfinder.towards(goal, 1)
        shore = np.flatnonzero(
            self._knowledge.pathfinder(troop).reachable(goal, 1) & mover.pathfinder.reachable(mover.unit.hex)
        )
        shore = shore[~np.isin(shore, list(self._knowledge.enemy_cities))]
        return DistanceField(
            mover.pathfinder, shore, _SAILING_PER_MARCHED_HEX * np.maximum(geometry.distances(goal, shore), 1)
        )

    def _waiting_for(self, ferry: Unit) -> list[Unit]:
        units = filter(None, map(self._knowledge.own_unit, sorted(self.waiting)))
        left = room(self._knowledge.world, ferry)
        return [
            unit
            for unit in units
            if unit.carrier is None and self._knowledge.analysis.can_carry(ferry.kind, unit.kind)
            if space_needed(self._knowledge.world.type(unit)) <= left
        ]

    def _embark(self, mover: UnitMover) -> Orders[None]:
        knowledge = self._knowledge
        if self._needs_port(mover.unit.kind) and not knowledge.world.is_city_site(mover.unit.hex):
            return
        for troop in self._waiting_for(mover.unit):
            if mover.active and knowledge.geometry.distance(troop.hex, mover.unit.hex) <= 1:
                fits = space_needed(knowledge.world.type(troop)) <= room(knowledge.world, mover.unit)
                wanted = fits and self._can_take_away(mover.unit, troop)
                if wanted and mover.unit.loadings_done < mover.stats.loadings:
                    if troop.stance != "boarding":
                        yield from mover.give(SetStance(troop.number, "boarding"))
                    yield from mover.give(Load(mover.number))
                    self._first_loaded.setdefault(mover.number, knowledge.turn)

    def _disembark(
        self, mover: UnitMover, goal: int, play_unit: Callable[[Unit], Orders[None]]
    ) -> Orders[None]:
        knowledge = self._knowledge
        for troop in knowledge.world.cargo(mover.unit):
            pathfinder = knowledge.pathfinder(troop.kind)
            landing = UnitMover(knowledge, self._objectives, troop)
            hexes = [
                hex
                for hex in knowledge.geometry.disc(mover.unit.hex, 1)[0].tolist()
                if pathfinder.reachable(goal)[hex]
            ]
            for hex in sorted(
                hexes, key=lambda hex: pathfinder.towards(goal).at(hex) + int(pathfinder.costs[hex])
            ):
                if (yield from landing.give(Move(troop.number, hex))):
                    self._objectives.settling.assign(knowledge.free_sites, [landing.unit])
                    yield from play_unit(landing.unit)
                    break

    def _is_ready(self, mover: UnitMover, cargo: list[Unit], goal: int) -> bool:
        """Whether a ferry has gathered enough troops, or waited long enough, to set out."""
        knowledge, waiting = self._knowledge, self._waiting_for(mover.unit)
        waited = knowledge.turn - self._first_loaded.setdefault(mover.number, knowledge.turn)
        if mover.number in self._bound_for or waited >= _LONGEST_WAIT:
            return True
        if any(knowledge.geometry.distance(each.hex, mover.unit.hex) <= 3 for each in waiting) and waited < 3:
            return False
        full = room(knowledge.world, mover.unit) < space_needed(knowledge.world.type(cargo[0]))
        defended = goal in self._objectives.targets
        return full or not defended or len(cargo) >= knowledge.difficulty.wave

    def _fetch(self, mover: UnitMover) -> Orders[bool]:
        """Go for the nearest troops that wait. Returns whether there are any."""
        knowledge, ferry = self._knowledge, mover.unit
        waiting = [each for each in self._waiting_for(ferry) if each.number not in self._fetched]
        waiting.sort(key=lambda each: knowledge.geometry.distance(each.hex, ferry.hex))
        for troop in waiting[:6]:
            land = knowledge.pathfinder(troop.kind).reachable(troop.hex)
            if mover.stats.flies:
                if not any(land[hex] for hex in knowledge.cities) or not self._can_take_away(ferry, troop):
                    continue
                yield from self._air_planner.land(mover, troop.hex)
            elif self._needs_port(ferry.kind):
                waters = mover.pathfinder.reachable(ferry.hex)
                ports = [hex for hex in knowledge.cities if land[hex] and waters[hex]]
                if not ports or not self._can_take_away(ferry, troop):
                    continue
                port = min(ports, key=lambda hex: knowledge.geometry.distance(troop.hex, hex))
                yield from mover.follow(mover.pathfinder.towards(port), fighting=False)
            elif (land & mover.pathfinder.reachable(ferry.hex, 1)).any():
                if not self._can_take_away(ferry, troop):
                    continue
                yield from mover.follow(self._to_shore(mover, troop.kind, troop.hex), fighting=False)
            else:
                continue
            self._fetched |= {each.number for each in waiting[:4] if land[each.hex]}
            return True
        return False

    def _is_of_no_use(self, ship: Unit) -> bool:
        """Whether a ship is shut in a lake that has no free city, and no far shore for any of our troops."""
        knowledge = self._knowledge
        if not knowledge.is_in_lake(ship.kind, ship.hex) or ship.kind in knowledge.aims.precious:
            return False
        waters = knowledge.pathfinder(ship.kind).reachable(ship.hex)
        if waters[[*knowledge.free_sites, *knowledge.enemy_cities]].any():
            return False
        sorts = {
            (unit.kind, knowledge.pathfinder(unit.kind).region_of(unit.hex)): unit
            for unit in knowledge.own(Role.TROOP)
            if unit.carrier is None
        }
        return not any(self._can_take_away(ship, troop) for troop in sorts.values())

    def _scrap(self, mover: UnitMover, play_unit: Callable[[Unit], Orders[None]]) -> Orders[None]:
        """Disband a ship, once it has put any troops ashore at home."""
        if self._knowledge.world.cargo(mover.unit):
            yield from mover.follow(mover.way_home(), fighting=False)
            if mover.active and mover.at_home:
                yield from self._disembark(mover, mover.unit.hex, play_unit)
        else:
            yield from mover.give(Suicide(mover.number))

    def play_ferry(self, mover: UnitMover, play_unit: Callable[[Unit], Orders[None]]) -> Orders[None]:
        """A ferry's turn. `play_unit` gives a troop that has landed the rest of its own."""
        knowledge, flies = self._knowledge, mover.stats.flies
        if flies:
            self._air_planner.keep_fuel_to_land(mover)
        if mover.number not in self._bound_for:
            yield from self._embark(mover)
        cargo = knowledge.world.cargo(mover.unit)
        goal = self._destination(mover.unit, cargo[0]) if cargo else None
        under_way = mover.number in self._bound_for and not mover.at_home
        if not flies and mover.needs_home(0 if under_way else 60):
            yield from mover.follow(mover.way_home(), fighting=False)
        elif goal is not None and self._is_ready(mover, cargo, goal):
            self._bound_for[mover.number] = goal
            if flies and not self._air_planner.has_fuel_for(mover, goal, 0):
                yield from self._air_planner.land(mover, goal)
                return
            if not flies and self._objectives.must_wait(mover.unit, goal):
                place = self._objectives.gathering_place()
                if mover.pathfinder.reachable(mover.unit.hex, place.reach)[place.hex]:
                    yield from mover.follow(mover.pathfinder.towards(place.hex, place.reach), fighting=False)
                    return
            route = self._to_shore(mover, cargo[0].kind, goal)
            yield from mover.follow(route, fighting=False)
            if (
                mover.active
                and (steps := route.steps_from(mover.unit.hex)) is not None
                and steps <= 2 * mover.blocked
            ):
                yield from self._disembark(mover, goal, play_unit)
        else:
            self._bound_for.pop(mover.number, None)
            if (yield from self._fetch(mover)):
                yield from self._embark(mover)
            elif flies and not cargo:
                yield from self._air_planner.play_aircraft(mover)
            elif flies:
                yield from self._air_planner.land(mover)
            elif goal is None and self._is_of_no_use(mover.unit):
                yield from self._scrap(mover, play_unit)
            elif goal is None and (objective := self._objectives.choose(mover.unit)):
                yield from mover.pursue(objective)
            else:
                yield from mover.follow(mover.way_home(), fighting=False)
