"""A computer player: it gives each of its units orders in turn, and then sets its cities to work."""

from collections.abc import Generator

from port.engine.chance import Chance
from port.engine.contract import Controller, Order
from port.games.powerbattle.opponent import errands, surface_units
from port.games.powerbattle.opponent.aircraft import AirPlanner
from port.games.powerbattle.opponent.difficulty import DIFFICULTIES, Difficulty
from port.games.powerbattle.opponent.knowledge import Knowledge
from port.games.powerbattle.opponent.objectives import ObjectivePlanner
from port.games.powerbattle.opponent.production import ProductionPlanner
from port.games.powerbattle.opponent.resignation import Outlook
from port.games.powerbattle.opponent.transports import TransportPlanner
from port.games.powerbattle.opponent.unit_analysis import Role, analyse_in_steps
from port.games.powerbattle.opponent.unit_mover import Orders, UnitMover
from port.games.powerbattle.opponent.works import WorksPlanner
from port.games.powerbattle.rules.orders import EndTurn, Resign
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.view_changes import ViewChange
from port.games.powerbattle.rules.views import View


class _TurnPlanner:
    """Plans each turn, and holds all that lasts to the next. None of it is saved: a load gathers it anew."""

    def __init__(self, view: View, difficulty: Difficulty, chance: Chance) -> None:
        self.knowledge, self._chance = Knowledge(view, difficulty), chance
        self._objectives, self._air_planner = ObjectivePlanner(self.knowledge), AirPlanner(self.knowledge)
        self._transports = TransportPlanner(self.knowledge, self._objectives, self._air_planner)
        self._works, self.outlook = WorksPlanner(self.knowledge, self._objectives), Outlook(self.knowledge)
        self._production = ProductionPlanner(
            self.knowledge, self._objectives, self._transports, self._air_planner, self._works, chance
        )
        self._blocked: list[int] = []
        """Units that found another in their way, and get a second try."""
        self.progress = 0.0

    def turn(self, may_resign: bool) -> Orders[None]:
        """All the orders of one turn but the last."""
        self.progress, self._blocked = 0.0, []
        self.knowledge.begin_turn()
        self.outlook.begin_turn()
        if may_resign and self.outlook.is_hopeless:
            yield Resign()
        self._enemy_cities = set(self.knowledge.enemy_cities)
        """The enemy's cities as the turn began."""
        yield None
        yield from self._objectives.begin_turn()
        yield None
        self._air_planner.begin_turn()
        self._transports.begin_turn()
        yield from self._works.begin_turn()
        self._errands = errands.assign(self.knowledge)
        yield from self._move_units()
        self._objectives.refresh()
        yield from self._production.choose_products()
        self.knowledge.note_sight()

    def _move_units(self) -> Orders[None]:
        knowledge = self.knowledge
        queue = sorted((knowledge.analysis.roles[unit.kind], unit.number) for unit in knowledge.own())
        for done, (role, number) in enumerate(queue):
            self.progress = done / (len(queue) + 1)
            unit = knowledge.own_unit(number)
            if unit and (unit.carrier is None or role == Role.AIRCRAFT):
                aloft = knowledge.analysis.types[unit.kind].flies and not knowledge.world.city(unit.hex)
                if (
                    aloft
                    or number in self._errands
                    or self._chance.fraction() >= knowledge.difficulty.idle_chance
                ):
                    yield from self._play_unit(unit)
                    yield None
        for number in self._blocked[::-1]:
            if (unit := knowledge.own_unit(number)) and unit.carrier is None:
                yield from self._play_unit(unit)
                yield None
        if knowledge.rules.leaves_ghosts:
            yield from self._take_fallen_cities()

    def _take_fallen_cities(self) -> Orders[None]:
        """Have any unit that can take a city that fell in this turn, before its ghosts retake it."""
        knowledge = self.knowledge
        self._objectives.refresh()
        for site in self._objectives.settling.worth_capturing(
            self._enemy_cities.intersection(knowledge.free_sites)
        ):
            beside = [
                unit
                for hex in knowledge.geometry.disc(site, 1)[0].tolist()
                for unit in knowledge.world.at(hex)
            ]
            for unit in sorted(beside, key=lambda unit: knowledge.analysis.worth[unit.kind]):
                mover = UnitMover(knowledge, self._objectives, unit)
                if unit.owner == knowledge.seat and (yield from mover.take_city(site)):
                    break
            yield None

    def _play_unit(self, unit: Unit) -> Orders[None]:
        mover = UnitMover(self.knowledge, self._objectives, unit)
        if unit.ghost:
            yield from mover.stop_being_a_ghost()
        if not mover.active:
            return
        if not (
            yield from errands.play(
                mover, self._errands.get(unit.number), self._air_planner, self._transports
            )
        ):
            yield from self._play_role(mover)
        if mover.blocked and mover.can_step():
            self._blocked.append(unit.number)

    def _play_role(self, mover: UnitMover) -> Orders[None]:
        if mover.role == Role.AIRCRAFT:
            yield from self._air_planner.play_aircraft(mover)
        elif mover.role == Role.FERRY:
            yield from self._transports.play_ferry(mover, self._play_unit)
        elif mover.role != Role.CARRIER or not (yield from self._air_planner.play_carrier(mover)):
            yield from surface_units.play_unit(mover, self._transports, self._works)


class ComputerPlayer:
    """The player of one seat, at any level. It plans a turn as it goes, one order at a time."""

    def __init__(self, level: Controller, chance: Chance, may_resign: bool = True) -> None:
        self._difficulty, self._chance, self._may_resign = DIFFICULTIES[level], chance, may_resign
        self._planner: _TurnPlanner | None = None
        self._unread: list[View | ViewChange] = []
        self._plan: tuple[int, Orders[None]] | None = None
        """The number of the turn that is being played, and the rest of its orders."""

    @property
    def progress(self) -> float:
        """How much of its turn it has played, from 0 to 1."""
        return self._planner.progress if self._planner else 0.0

    @property
    def is_hopeless(self) -> bool:
        """Whether it holds its game to be lost."""
        return self._planner is not None and self._planner.outlook.is_hopeless

    def decide(self, view: View | ViewChange, /) -> Generator[None, None, Order]:
        # A step of thought may be the last, so the news is kept until it has been taken in.
        self._unread.append(view)
        if self._planner is None:
            first = self._unread[0]
            assert isinstance(first, View)
            yield from analyse_in_steps(first.tables, first.rules)
            self._planner = _TurnPlanner(first, self._difficulty, self._chance)
        planner = self._planner
        while self._unread:
            planner.knowledge.observe(self._unread.pop(0))
        if self._plan is None or self._plan[0] != planner.knowledge.turn:
            self._plan = planner.knowledge.turn, planner.turn(self._may_resign)
        for order in self._plan[1]:
            if order is not None:
                return order
            yield
        return EndTurn()
