"""Carrying troops over water, by ship or by air, and escorting them."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from port.games.powerbattle.opponent.crew import Crew, Orders
from port.games.powerbattle.opponent.flights import Airfields
from port.games.powerbattle.opponent.lore import Role
from port.games.powerbattle.opponent.objectives import Aim, Objective, Objectives
from port.games.powerbattle.opponent.survey import Survey
from port.games.powerbattle.opponent.ways import Mask, Slope
from port.games.powerbattle.rules import movement
from port.games.powerbattle.rules.orders import Load, Move, SetStance
from port.games.powerbattle.rules.state import Unit

_PATIENCE = 10
"""Turns that a ferry spends gathering troops before it goes with those it has."""
_ESCORTS = 2
_MARCH = 45
"""The cost of sailing that is worth spending to land one hex nearer the goal."""


class Ferries:
    def __init__(self, survey: Survey, objectives: Objectives, airfields: Airfields) -> None:
        self._survey, self._objectives, self._airfields = survey, objectives, airfields
        self._bound_for: dict[int, int] = {}
        self._first_loaded: dict[int, int] = {}
        self.waiting: set[int] = set()
        """Troops with nothing to do on their own land mass."""

    def begin_turn(self) -> None:
        survey = self._survey
        laden = {unit.carrier for unit in survey.own()}
        self._bound_for = {number: hex for number, hex in self._bound_for.items() if number in laden}
        self._first_loaded = {number: turn for number, turn in self._first_loaded.items() if number in laden}
        self._fleet = [unit.number for unit in survey.own(Role.FERRY)]
        self._escorts: Counter[int] = Counter()
        self._fetched: set[int] = set()
        self.waiting = set()

    def _ferries(self) -> list[Unit]:
        return list(filter(None, map(self._survey.world.units.get, self._fleet)))

    def muster(self, crew: Crew) -> Orders[None]:
        """Make for a ferry that is near, or else for a city or a shore that one can reach."""
        survey, unit = self._survey, crew.unit
        self.waiting.add(unit.number)
        land = crew.ways.within(unit.hex)
        ferries = [each for each in self._ferries() if survey.lore.lifts(each.kind, unit.kind)]
        cities = [hex for hex in survey.cities if land[hex]]
        slope = crew.ways.towards_any(cities)
        ferries.sort(
            key=lambda each: (each.number in self._bound_for, survey.shape.distance(unit.hex, each.hex))
        )
        for ferry in ferries[:3]:
            waters, flies = survey.ways(ferry.kind), survey.lore.types[ferry.kind].flies
            near = survey.shape.distance(unit.hex, ferry.hex) <= 5 and ferry.number not in self._bound_for
            if near and crew.ways.within(unit.hex, 1)[ferry.hex] and (not flies or ferry.hex in cities):
                slope = crew.ways.towards(ferry.hex, 1)
            elif ports := [hex for hex in cities if waters.within(ferry.hex)[hex]]:
                slope = crew.ways.towards_any(ports)
            elif not flies and (shore := land & waters.within(ferry.hex, 1)).any():
                slope = crew.ways.towards_any(np.flatnonzero(shore).tolist())
            else:
                continue
            break
        # Those who wait must not fill a city, where nothing could then be built or land.
        crew.may_go = lambda hex: len(survey.world.at(hex)) < 6
        if len(survey.world.at(unit.hex)) > 7:
            slope = crew.ways.towards_any(survey.shape.disc(unit.hex, 2)[0][1:].tolist())
        yield from crew.follow(slope)

    def escort_duty(self, warship: Unit) -> Objective | None:
        survey = self._survey
        waters = survey.ways(warship.kind).within(warship.hex, 2)
        convoys = [
            (survey.shape.distance(warship.hex, ship.hex), ship.number, ship.hex)
            for ship in self._ferries()
            if ship.number in self._bound_for and not survey.lore.types[ship.kind].flies
            if waters[ship.hex] and self._escorts[ship.number] < _ESCORTS
        ]
        if not convoys or min(convoys)[0] > 12:
            return None
        _, number, hex = min(convoys)
        self._escorts[number] += 1
        return Objective(Aim.FIGHT, hex, 1 if survey.ways(warship.kind).within(warship.hex, 1)[hex] else 2)

    def landfalls(self, ferry: int, origin: int, troop: int) -> Mask:
        """The land masses where a type of ferry, starting from a hex, can put a type of troop ashore."""
        survey, land = self._survey, self._survey.ways(troop)
        if survey.lore.types[ferry].flies:
            return self._airfields.in_range(ferry) & land.passable
        touched = np.zeros(survey.shape.count + 1, bool)
        touched[land.regions[survey.ways(ferry).within(origin, 1)]] = True
        return np.asarray(touched[land.regions] & land.passable)

    def _destination(self, ferry: Unit, troop: int) -> int | None:
        survey = self._survey
        hexes, values = self._objectives.landings(troop)
        values = values * self.landfalls(ferry.kind, ferry.hex, troop)[hexes]
        values /= survey.shape.distances(ferry.hex, hexes) + 8
        for number, hex in self._bound_for.items():
            if number == ferry.number:
                values[survey.shape.distances(hex, hexes) <= 2] *= 2
            elif hex in survey.free_sites:
                values[hexes == hex] /= 4
        return int(hexes[values.argmax()]) if values.any() else None

    def _to_shore(self, crew: Crew, troop: int, goal: int) -> Slope:
        """Down to the water that is next to a goal's land mass and nearest to the goal."""
        shape = self._survey.shape
        if crew.stats.flies:
            return crew.ways.towards(goal, 1)
        shore = np.flatnonzero(self._survey.ways(troop).within(goal, 1) & crew.ways.within(crew.unit.hex))
        shore = shore[~np.isin(shore, list(self._survey.enemy_cities))]
        return Slope(crew.ways, shore, _MARCH * np.maximum(shape.distances(goal, shore), 1))

    def _waiting_for(self, ferry: Unit) -> list[Unit]:
        units = filter(None, map(self._survey.world.units.get, sorted(self.waiting)))
        room = movement.room(self._survey.world, ferry)
        return [
            unit
            for unit in units
            if unit.carrier is None and self._survey.lore.lifts(ferry.kind, unit.kind)
            if movement.weight(self._survey.world, unit) <= room
        ]

    def _embark(self, crew: Crew) -> Orders[None]:
        survey = self._survey
        if crew.stats.flies and not survey.world.is_city_site(crew.unit.hex):
            return
        for troop in self._waiting_for(crew.unit):
            if crew.active and survey.shape.distance(troop.hex, crew.unit.hex) <= 1:
                fits = movement.weight(survey.world, troop) <= movement.room(survey.world, crew.unit)
                wanted = fits and self._destination(crew.unit, troop.kind) is not None
                if wanted and crew.unit.loadings_done < crew.stats.loadings:
                    if troop.stance != "boarding":
                        yield from crew.give(SetStance(troop.number, "boarding"))
                    yield from crew.give(Load(crew.number))
                    self._first_loaded.setdefault(crew.number, survey.turn)

    def _disembark(self, crew: Crew, goal: int, command: Callable[[Unit], Orders[None]]) -> Orders[None]:
        survey = self._survey
        for troop in survey.world.cargo(crew.unit):
            ways, landing = survey.ways(troop.kind), Crew(survey, self._objectives, troop)
            hexes = [hex for hex in survey.shape.disc(crew.unit.hex, 1)[0].tolist() if ways.within(goal)[hex]]
            for hex in sorted(hexes, key=lambda hex: ways.towards(goal).at(hex) + int(ways.costs[hex])):
                if (yield from landing.give(Move(troop.number, hex))):
                    self._objectives.share_out(survey.free_sites, [landing.unit])
                    yield from command(landing.unit)
                    break

    def _is_ready(self, crew: Crew, cargo: list[Unit], goal: int) -> bool:
        survey, waiting = self._survey, self._waiting_for(crew.unit)
        waited = survey.turn - self._first_loaded.setdefault(crew.number, survey.turn)
        if crew.number in self._bound_for or waited >= _PATIENCE:
            return True
        if any(survey.shape.distance(each.hex, crew.unit.hex) <= 3 for each in waiting) and waited < 3:
            return False
        full = movement.room(survey.world, crew.unit) < movement.weight(survey.world, cargo[0])
        defended = goal in self._objectives.targets
        return full or not defended or len(cargo) >= survey.temper.wave

    def _fetch(self, crew: Crew) -> Orders[bool]:
        """Go for the nearest troops that wait. Returns whether there are any."""
        survey, ferry = self._survey, crew.unit
        waiting = [each for each in self._waiting_for(ferry) if each.number not in self._fetched]
        waiting.sort(key=lambda each: survey.shape.distance(each.hex, ferry.hex))
        for troop in waiting[:6]:
            land = survey.ways(troop.kind).within(troop.hex)
            if crew.stats.flies:
                if (
                    not any(land[hex] for hex in survey.cities)
                    or self._destination(ferry, troop.kind) is None
                ):
                    continue
                yield from self._airfields.land(crew, troop.hex)
            elif (land & crew.ways.within(ferry.hex, 1)).any():
                if self._destination(ferry, troop.kind) is None:
                    continue
                yield from crew.follow(self._to_shore(crew, troop.kind, troop.hex), fighting=False)
            else:
                continue
            self._fetched |= {each.number for each in waiting[:4] if land[each.hex]}
            return True
        return False

    def run(self, crew: Crew, command: Callable[[Unit], Orders[None]]) -> Orders[None]:
        """A ferry's turn. `command` gives a troop that has landed the rest of its own."""
        survey, flies = self._survey, crew.stats.flies
        if flies:
            self._airfields.mind_fuel(crew)
        if crew.number not in self._bound_for:
            yield from self._embark(crew)
        cargo = survey.world.cargo(crew.unit)
        goal = self._destination(crew.unit, cargo[0].kind) if cargo else None
        under_way = crew.number in self._bound_for and not crew.at_home
        if not flies and crew.needs_home(0 if under_way else 60):
            yield from crew.follow(crew.way_home(), fighting=False)
        elif goal is not None and self._is_ready(crew, cargo, goal):
            self._bound_for[crew.number] = goal
            if flies and not self._airfields.has_fuel_for(crew, goal, 0):
                yield from self._airfields.land(crew, goal)
                return
            slope = self._to_shore(crew, cargo[0].kind, goal)
            yield from crew.follow(slope, fighting=False)
            if (
                crew.active
                and (steps := slope.steps_from(crew.unit.hex)) is not None
                and steps <= 2 * crew.blocked
            ):
                yield from self._disembark(crew, goal, command)
        else:
            self._bound_for.pop(crew.number, None)
            if (yield from self._fetch(crew)):
                yield from self._embark(crew)
            elif flies and not cargo:
                yield from self._airfields.fly(crew)
            elif flies:
                yield from self._airfields.land(crew)
            elif goal is None and (objective := self._objectives.choose(crew.unit)):
                yield from crew.pursue(objective)
            else:
                yield from crew.follow(crew.way_home(), fighting=False)
