"""The current player's turn as the screen holds it: the active unit, and giving orders."""

from port.engine.contract import Order, seen_by
from port.engine.match import Match
from port.games.powerbattle.rules import legality, orders, turns
from port.games.powerbattle.rules.events import Happening
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.paths import find_path
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.screens.animation import animate
from port.games.powerbattle.screens.icons import stack_icon
from port.games.powerbattle.screens.map_view import MapView
from port.toolkits.program import Flow


class Army:
    def __init__(self, match: Match[PowerBattle], map_view: MapView) -> None:
        self._match, self._map = match, map_view
        self.game, self.world = match.game, match.game.world
        self.seat = self.game.state.current
        self._active: int | None = None
        self.notice = ""
        self.news: list[Happening] = []
        """What this turn has brought so far."""
        self.unseen: list[Happening] = []
        """What the last order brought the next player."""
        self._goals: dict[int, int] = {}

    @property
    def active(self) -> Unit | None:
        unit = self.world.units.get(self._active or 0)
        return unit if unit and unit.owner == self.seat else None

    def select(self, unit: Unit | None) -> Flow[None]:
        self._active = unit.number if unit else None
        if unit:
            self._map.stage.engine(self.world.type(unit), 0.4)
            yield from self._map.bring_into_view(unit.hex)

    def sees_enemy_at(self, hex: int) -> bool:
        return any(unit.owner != self.seat for unit in self._map.stacks.get(hex, ()))

    def wants_orders(self, unit: Unit) -> bool:
        world = self.world
        if unit.stance != "awake" or unit.work or unit.carrier is not None:
            return False
        if unit.is_city:
            return (
                not unit.product and unit.hits >= world.type(unit).hits and bool(turns.products(world, unit))
            )
        may_fire = (
            legality.strike_range(world, unit)
            and unit.shots_fired < world.type(unit).shots
            and not world.protected
        )
        tries = [
            orders.Capture(unit.number),
            *(orders.Move(unit.number, hex) for hex in world.geometry.neighbours[unit.hex]),
        ]
        return bool(may_fire) or any(self.game.objection(order) is None for order in tries)

    def step_through(self, direction: int, any_unit: bool = False) -> Flow[None]:
        here = self._active or 0
        units = sorted(
            self.world.owned(self.seat),
            key=lambda unit: (direction * (unit.number - here) <= 0, direction * unit.number),
        )
        yield from self.select(next((unit for unit in units if any_unit or self.wants_orders(unit)), None))

    def give(self, order: Order | None) -> Flow[bool]:
        """Carry out an order and show it, or say why not."""
        if order is None:
            return False
        if objection := self.game.objection(order):
            self.notice = objection
            return False
        if isinstance(order, orders.UnitOrder) and not isinstance(order, orders.Move):
            self._goals.pop(order.unit, None)
        events = self._match.apply(order)
        own, self.unseen = (
            [each for each in seen_by(events, seat) if isinstance(each, Happening)]
            for seat in (self.seat, self.game.state.current)
        )
        if isinstance(order, orders.EndTurn):
            return True
        for event in own:
            if event.kind == "moved" and event.origin is not None and isinstance(order, orders.Move):
                behind = [unit for unit in self._map.stacks[event.origin] if unit.number != order.unit]
                self._map.show_instead(
                    {event.origin: stack_icon(self._map.view.tables, behind) if behind else None}
                )
            yield from animate(self._map, event)
        self.news += own
        self.notice = ". ".join([event.text for event in own if event.text][-2:])
        self._map.set_view(self.game.view(self.seat))
        return True

    def step(self, unit: Unit, to: int, forced: bool) -> Flow[None]:
        self._goals.pop(unit.number, None)
        yield from self.give(orders.Move(unit.number, to, forced))

    def go_to(self, unit: Unit, goal: int, may_attack: bool = True) -> Flow[None]:
        """As far as this turn's moves allow, and on next turn. It halts at a new enemy or a hurt."""
        self._goals.pop(unit.number, None)
        while unit.hex != goal:
            view = self._map.view
            if not (path := find_path(view, unit, goal)):
                self.notice = "It knows no way there."
                return
            order, hits = orders.Move(unit.number, path[0]), unit.hits
            fights = self.sees_enemy_at(goal) and path[0] == goal
            stats = self.world.type(unit)
            if (fights and not may_attack) or (
                stats.flies and unit.fuel == 1 and not self.world.in_own_city(self.seat, path[0])
            ):
                self.notice = "It halts for orders." if fights else "One more step would use its last fuel."
                return
            enemies = {other.number for other in view.units if other.owner != self.seat}
            if not (yield from self.give(order)):
                if unit.moves < stats.moves and not fights:
                    self._goals[unit.number], self.notice = goal, "It goes on next turn."
                    yield from self._rest(unit)
                return
            if any(
                other.owner != self.seat and other.number not in enemies for other in self._map.view.units
            ):
                self.notice = self.notice or "Enemy sighted."
                return
            if fights or unit.hits < hits or unit.hex != path[0]:
                return

    def _rest(self, unit: Unit) -> Flow[None]:
        goal, notice = self._goals[unit.number], self.notice
        yield from self.give(orders.SetStance(unit.number, "waiting"))
        self._goals[unit.number], self.notice = goal, notice

    def resume_journeys(self) -> Flow[None]:
        for number, goal in list(self._goals.items()):
            unit = self.world.units.get(number)
            if (
                unit
                and unit.owner == self.seat
                and unit.carrier is None
                and self.game.state.current == self.seat
            ):
                yield from self.go_to(unit, goal, may_attack=False)
