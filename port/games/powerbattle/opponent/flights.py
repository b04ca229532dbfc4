"""Aircraft, which must always keep the fuel to land, and the carriers that they land on."""

import numpy as np

from port.games.powerbattle.opponent.crew import Crew, Orders
from port.games.powerbattle.opponent.lore import Role
from port.games.powerbattle.opponent.objectives import Aim, Objective
from port.games.powerbattle.opponent.survey import Survey
from port.games.powerbattle.opponent.ways import Mask
from port.games.powerbattle.rules.hexes import Hexes
from port.games.powerbattle.rules.movement import is_full
from port.games.powerbattle.rules.orders import Load, SetStance
from port.games.powerbattle.rules.state import Unit

_SPARE = 2
"""Fuel for going round other aircraft."""
_OVER_THE_TARGET = 3
_STANDOFF = 6


class Airfields:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._distances: dict[tuple[int, ...], Hexes] = {}

    def begin_turn(self) -> None:
        self._distances = dict([*self._distances.items()][-4:])
        survey = self._survey
        self._sound = {
            unit.hex
            for unit in survey.world.owned(survey.seat)
            if unit.is_city and (2 * unit.hits > survey.lore.hits[unit.kind] or not survey.menaced[unit.hex])
        }
        self._carriers = [unit.number for unit in self._survey.own(Role.CARRIER)]

    def decks(self, kind: int) -> list[Unit]:
        carriers = filter(None, map(self._survey.world.units.get, self._carriers))
        return [each for each in carriers if self._survey.lore.lifts(each.kind, kind)]

    def bases(self, kind: int) -> tuple[int, ...]:
        """Those to count on. A city that may fall at any moment is not one."""
        cities = [hex for hex in self._survey.cities if hex in self._sound] or self._survey.cities
        return (*cities, *(deck.hex for deck in self.decks(kind)))

    def distances(self, bases: tuple[int, ...]) -> Hexes:
        """From every hex to the nearest of some bases."""
        if bases not in self._distances:
            shape = self._survey.shape
            nearest, edge = np.full(shape.count, 999), np.array(bases, np.intp)
            for steps in range(shape.width + shape.height):
                nearest[edge] = steps
                reached = np.zeros(shape.count, bool)
                reached[shape.around[edge]] = True
                if not (edge := np.flatnonzero(reached & (nearest == 999))).size:
                    break
            self._distances[bases] = nearest
        return self._distances[bases]

    def in_range(self, kind: int) -> Mask:
        """Where a type can fly to from some base, do its work, and come back."""
        fuel = self._survey.lore.types[kind].fuel or 9999
        return 2 * self.distances(self.bases(kind)) + _OVER_THE_TARGET + _SPARE <= fuel

    def mind_fuel(self, crew: Crew) -> None:
        home = self.distances(self.bases(crew.unit.kind))
        crew.may_go = lambda hex: not crew.stats.fuel or crew.unit.fuel - 1 >= home[hex] + _SPARE

    def land(self, crew: Crew, near: int | None = None) -> Orders[None]:
        """At the nearest base with room, or at the one in range that is nearest to a hex."""
        survey, unit, shape = self._survey, crew.unit, self._survey.shape
        bases = self.bases(unit.kind)
        if crew.stats.fuel and self.distances(bases)[unit.hex] > unit.fuel:
            bases += tuple(survey.cities)
        bases = tuple(hex for hex in bases if hex == unit.hex or not is_full(survey.world, hex))
        if not bases:
            return
        away = shape.distances(unit.hex, np.array(bases))
        if (
            near is not None
            and (in_range := (away + _SPARE <= (unit.fuel if crew.stats.fuel else 999))).any()
        ):
            away = np.where(in_range, 3 * shape.distances(near, np.array(bases)) + away, 9999)
        base = bases[int(away.argmin())]
        deck = next((each for each in self.decks(unit.kind) if each.hex == base), None)
        deck = None if base in survey.cities else deck
        if base != unit.hex:
            crew.may_go = lambda hex: hex == base or not crew.stats.fuel or crew.unit.fuel > 1
            yield from crew.follow(crew.ways.towards(base, int(deck is not None)), fighting=False)
        if deck and crew.unit.carrier is None and shape.distance(crew.unit.hex, base) <= 1:
            if crew.unit.stance != "boarding":
                yield from crew.give(SetStance(crew.number, "boarding"))
            yield from Crew(survey, crew.objectives, deck).give(Load(deck.number))

    def has_fuel_for(self, crew: Crew, hex: int, work: int = _OVER_THE_TARGET) -> bool:
        unit, home = crew.unit, self.distances(self.bases(crew.unit.kind))
        needed = self._survey.shape.distance(unit.hex, hex) + home[hex] + work + _SPARE
        return bool(not crew.stats.fuel or unit.fuel >= needed)

    def fly(self, crew: Crew) -> Orders[None]:
        for _ in range(4):
            crew.objectives.refresh()
            self.mind_fuel(crew)
            if crew.number not in crew.objectives.settlers:
                yield from crew.fight()
            if not crew.active or not crew.unit.moves:
                return
            if crew.is_worn() and crew.number not in crew.objectives.settlers:
                break
            objective = crew.objectives.choose(crew.unit, self.in_range(crew.unit.kind))
            if objective is None:
                break
            if objective.aim == Aim.SETTLE:
                crew.may_go = lambda _hex: not crew.stats.fuel or crew.unit.fuel > 1
            elif not self.has_fuel_for(crew, objective.hex, 1):
                yield from self.land(crew, objective.hex)
                return
            if not (yield from crew.pursue(objective)):
                if self.has_fuel_for(crew, crew.unit.hex, 2):
                    return
                break
        if crew.active and not crew.at_home:
            yield from self.land(crew)

    def sail(self, crew: Crew) -> Orders[None]:
        """A carrier lies off the enemy furthest from our cities, and waits for aircraft that need it."""
        survey, unit = self._survey, crew.unit
        yield from crew.fight()
        ashore = self.distances(tuple(survey.cities))
        for plane in survey.own(Role.AIRCRAFT):
            depends = plane.carrier is None and plane.fuel < ashore[plane.hex] + _SPARE + _OVER_THE_TARGET
            if depends and survey.lore.types[plane.kind].fuel and survey.lore.lifts(unit.kind, plane.kind):
                return
        if not crew.active:
            return
        if crew.needs_home():
            yield from crew.follow(crew.way_home())
            return
        crew.objectives.refresh()
        targets = crew.objectives.targets
        targets = targets[crew.ways.within(unit.hex, _STANDOFF)[targets]]
        if targets.size:
            hex = int(targets[(2 * ashore[targets] - survey.shape.distances(unit.hex, targets)).argmax()])
            objective: Objective | None = Objective(Aim.FIGHT, hex, _STANDOFF)
        else:
            objective = crew.objectives.choose(unit)
        if objective:
            yield from crew.pursue(objective)
