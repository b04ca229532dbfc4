"""A computer player: it gives each of its units orders in turn, and then sets its cities to work."""

from collections.abc import Generator

from port.engine.chance import Chance
from port.engine.contract import Controller, Order
from port.games.powerbattle.opponent import surface
from port.games.powerbattle.opponent.crew import Crew, Orders
from port.games.powerbattle.opponent.ferries import Ferries
from port.games.powerbattle.opponent.flights import Airfields
from port.games.powerbattle.opponent.industry import Industry
from port.games.powerbattle.opponent.lore import Role
from port.games.powerbattle.opponent.objectives import Objectives
from port.games.powerbattle.opponent.survey import Survey
from port.games.powerbattle.opponent.temper import TEMPERS, Temper
from port.games.powerbattle.rules.orders import EndTurn, Produce
from port.games.powerbattle.rules.state import Unit, View


class _Staff:
    """All that lasts from turn to turn. None of it is saved: after a load it is gathered anew."""

    def __init__(self, view: View, temper: Temper, chance: Chance) -> None:
        self.survey, self._chance = Survey(view, temper), chance
        self._objectives, self._airfields = Objectives(self.survey), Airfields(self.survey)
        self._ferries = Ferries(self.survey, self._objectives, self._airfields)
        self.progress = 0.0

    def turn(self) -> Orders[None]:
        survey = self.survey
        self.progress, self._blocked = 0.0, list[int]()
        for part in (survey, self._objectives, self._airfields, self._ferries):
            part.begin_turn()
            yield None
        roll = sorted((survey.lore.roles[unit.kind], unit.number) for unit in survey.own())
        for done, (role, number) in enumerate(roll):
            self.progress = done / (len(roll) + 1)
            unit = survey.world.units.get(number)
            if unit and (unit.carrier is None or role == Role.AIRCRAFT):
                aloft = survey.lore.types[unit.kind].flies and not survey.world.city(unit.hex)
                if aloft or self._chance.fraction() >= survey.temper.dawdling:
                    yield from self._command(unit)
                    yield None
        for number in self._blocked[::-1]:
            if (unit := survey.world.units.get(number)) and unit.carrier is None:
                yield from self._command(unit)
                yield None
        self._objectives.refresh()
        industry = Industry(survey, self._objectives, self._ferries, self._airfields, self._chance)
        for city in industry.cities:
            product = industry.choose(city)
            yield Produce(city.number, product) if product != city.product else None
        survey.note_sight()

    def _command(self, unit: Unit) -> Orders[None]:
        crew = Crew(self.survey, self._objectives, unit)
        if crew.role == Role.AIRCRAFT:
            yield from self._airfields.fly(crew)
        elif crew.role == Role.FERRY:
            yield from self._ferries.run(crew, self._command)
        elif crew.role == Role.CARRIER:
            yield from self._airfields.sail(crew)
        else:
            yield from surface.command(crew, self._ferries)
        if crew.blocked and crew.can_step():
            self._blocked.append(unit.number)


class General:
    def __init__(self, level: Controller, chance: Chance) -> None:
        self._temper, self._chance = TEMPERS[level], chance
        self._staff: _Staff | None = None
        self._plan: tuple[int, Orders[None]] | None = None

    @property
    def progress(self) -> float:
        return self._staff.progress if self._staff else 0.0

    def decide(self, view: View, /) -> Generator[None, None, Order]:
        self._staff = staff = self._staff or _Staff(view, self._temper, self._chance)
        staff.survey.look(view)
        if self._plan is None or self._plan[0] != staff.survey.turn:
            self._plan = staff.survey.turn, staff.turn()
        for order in self._plan[1]:
            if order is not None:
                return order
            yield
        return EndTurn()
