"""One turn of each task that a standing order can have, worked out from a seat's view."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from msgspec.structs import replace

from port.engine.contract import Order
from port.games.powerbattle.rules import cargo, sight
from port.games.powerbattle.rules.fuel import FuelRange, is_airborne, is_at_base, is_under_way, takes_aboard
from port.games.powerbattle.rules.journeys import ENEMY_SIGHTED, GOES_ON, NO_BASE, NO_WAY, Steps, Traveller
from port.games.powerbattle.rules.movement import is_attack, why_not_move
from port.games.powerbattle.rules.orders import Journey, Load, Move, SetStance, StandingOrder
from port.games.powerbattle.rules.paths import FAR, Router, steps_from
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import CITY_TERRAIN, BattleType
from port.games.powerbattle.rules.views import View

RESERVE = 3
"""The fuel that a standing order keeps in hand, for detours and for waiting in the air."""
_LOOKOUTS = 40
"""How many an explorer chooses among."""
ABOARD = "It is aboard."
_NO_WAY_HOME = "It knows no way to a base."
_OUT_OF_RANGE = "That is beyond its fuel, from any base that it can reach."


class TaskRunner(Traveller):
    """A unit under a standing order. Each task returns GOES_ON if it is to go on next turn."""

    def __init__(
        self, present_view: Callable[[], View], view: View, number: int, standing: StandingOrder
    ) -> None:
        super().__init__(present_view, view, number)
        self.standing = standing
        """A patrol's ends change places in it."""

    def run(self) -> Steps:
        tasks = {"go": self._go, "explore": self._explore, "patrol": self._patrol, "board": self._board}
        return tasks.get(self.standing.task, self._recover)()

    def sees_intruder(self) -> bool:
        """Whether an enemy unit is within the unit's own vision."""
        vision, distance = sight.vision(self.world, self.unit), self.world.geometry.distance
        return any(
            not each.is_city and distance(each.hex, self.unit.hex) <= vision for each in self.view.enemies
        )

    def _range(self) -> FuelRange:
        return FuelRange(self.view, self.world, self.unit, prefers_cities=True)

    def _walk(self, path: list[int], heeds_enemies: bool = True) -> Steps:
        """Follow a path. It returns None at the end, or sooner if the path should be searched for again."""
        known = self.view.known
        for hex in path:
            reason = yield from self.step(hex)
            if reason == ENEMY_SIGHTED and not heeds_enemies:
                return None
            if reason or self.view.known != known:
                return reason
        return None

    def _advance(self, path: list[int], heeds_enemies: bool = True) -> Steps:
        """As `_walk`, but a unit that could not get home from the path's end refuels on the way."""
        if not self.stats.fuel:
            return (yield from self._walk(path, heeds_enemies))
        fuel_range = self._range()
        *_, (end, fuel) = fuel_range.along(path)
        has_no_port = not self.stats.flies and fuel_range.steps_home[self.unit.hex] == FAR
        if has_no_port or fuel - RESERVE >= fuel_range.steps_home[end]:
            return (yield from self._walk(path, heeds_enemies))
        return (yield from self._refuel(fuel_range, end))

    def _refuel(self, fuel_range: FuelRange, goal: int) -> Steps:
        """Make for the city in range that is nearest to a goal, or wait in it for a full tank."""
        unit, is_landed = self.unit, is_at_base(self.world, self.unit)
        from_here, from_goal = (steps_from(self.view, unit, [hex]) for hex in (unit.hex, goal))
        stages = [hex for hex in fuel_range.cities if from_here[hex] + RESERVE <= unit.fuel]
        if is_landed:
            stages.insert(0, unit.hex)
        stage = min(stages, key=lambda hex: from_goal[hex], default=unit.hex)
        path = Router(self.view, unit).path_to(stage) if stage != unit.hex else []
        if path and len(path) + RESERVE <= unit.fuel:
            return (yield from self._walk(path, heeds_enemies=False))
        if is_landed:
            return GOES_ON if self._lacks_fuel() else _OUT_OF_RANGE
        return (yield from self._go_home()) or GOES_ON

    def _lacks_fuel(self) -> bool:
        return self.unit.fuel < self.stats.fuel and bool(self.stats.refuel)

    def _go_home(self) -> Steps:
        """Returns None once the unit is at a base."""
        while not is_at_base(self.world, self.unit):
            fuel_range = FuelRange(self.view, self.world, self.unit)
            way = fuel_range.way_home()
            if way is None:
                return _NO_WAY_HOME
            is_in_range = not self.stats.fuel or way.fuel <= self.unit.fuel
            if not (path := way.path if is_in_range else self._straight_home(fuel_range)):
                return (yield from self._embark(way.base)) if is_in_range else NO_BASE
            if reason := (yield from self._walk(path, heeds_enemies=False)):
                return reason
        return None

    def _straight_home(self, fuel_range: FuelRange) -> list[int]:
        """A step for a unit with no fuel for a detour, in the hope that the way will be clear in time."""
        steps, unit = fuel_range.steps_home, self.unit
        moves = (Move(unit.number, near) for near in self.world.geometry.neighbours[unit.hex])
        rested = replace(unit, moves=self.stats.moves)
        return [
            move.to
            for move in moves
            if steps[move.to] < steps[unit.hex] <= unit.fuel
            and not (why_not_move(self.world, rested, move) or is_attack(self.world, unit, move))
        ][:1]

    def _embark(self, carrier: Unit) -> Steps:
        """Have a carrier that is beside the unit load it. Returns None once it is aboard."""
        if cargo.room(self.world, carrier) < cargo.space_needed(self.stats):
            return f"The {self.world.type(carrier).name} has no room for it."
        yield from self.give(SetStance(self.unit.number, "boarding"))
        if not cargo.why_not_load(self.world, self.world.units[carrier.number]):
            yield from self._load(carrier)
        return GOES_ON if self.unit.carrier is None else None

    def _load(self, carrier: Unit) -> Iterator[Order]:
        yield from self.give(Load(carrier.number))
        if carrier.goal is not None:  # Loading has cancelled its journey.
            yield from self.give(Journey(carrier.number, carrier.goal, carrier.route))

    def _approach(self, goal: int) -> Steps:
        """Returns None once the unit is as near to a hex as it can get."""
        while path := Router(self.view, self.unit).path_near(goal):
            if reason := (yield from self._advance(path)):
                return reason
        return None

    def _go(self) -> Steps:
        goal = self.standing.target or 0
        if reason := (yield from self._approach(goal)):
            return reason
        return "It has arrived." if self.unit.hex == goal else "It is as near as it can get."

    def _patrol(self) -> Steps:
        legs_without_a_step = 0
        while legs_without_a_step < 2:
            start, standing = self.unit.hex, self.standing
            if reason := (yield from self._approach(standing.target or 0)):
                return reason
            origin = start if standing.origin is None else standing.origin
            self.standing = replace(standing, target=origin, origin=standing.target)
            legs_without_a_step = legs_without_a_step + 1 if self.unit.hex == start else 0
        return NO_WAY

    def _free_cities(self) -> set[int]:
        """The free cities that are known, if the unit is of a kind that is sent to capture them."""
        if self.stats.battle != BattleType.GROUND or not self.stats.city_attack:
            return set()
        return set(np.flatnonzero(np.isin(self.view.known.cells, CITY_TERRAIN)).tolist()) - {
            *self.view.cities_seen
        }

    def _explore(self) -> Steps:
        free_cities = self._free_cities()
        while not self._free_cities() - free_cities:
            if is_at_base(self.world, self.unit) and self._lacks_fuel():
                return GOES_ON
            if not (path := self._path_to_lookout()):
                return "It can reach nothing more to explore."
            if reason := (yield from self._advance(path)):
                return reason
        return "It has found a free city."

    def _path_to_lookout(self) -> list[int]:
        """Of the nearest hexes that show anything unexplored, to the one that shows most for each step."""
        unit, geometry, unexplored = self.unit, self.world.geometry, self.view.known.cells == 0
        vision, home = sight.vision(self.world, unit), np.zeros(geometry.count, np.intp)
        lookouts = unexplored.copy()
        for _ in range(vision):
            lookouts |= lookouts[geometry.around].any(axis=1)
        if self.stats.flies and self.stats.fuel:
            home = self._range().steps_home
            lookouts &= 2 * home + RESERVE <= self.stats.fuel
        lookouts[unit.hex] = False

        def merit(path: list[int]) -> tuple[bool, float]:
            has_fuel = not self.stats.fuel or len(path) + home[path[-1]] + RESERVE <= unit.fuel
            return bool(has_fuel), unexplored[geometry.disc(path[-1], vision)[0]].sum() / (len(path) + 1)

        paths = Router(self.view, unit, shuns_harm=True).paths_to(set(np.flatnonzero(lookouts).tolist()))
        return max(islice(paths, _LOOKOUTS), key=merit, default=[])

    def _recover(self) -> Steps:
        """Go to a base and stay until refuelled and, for `rest`, repaired. With no base, rest in the open."""
        is_resting, most = self.standing.task == "rest", self.stats.hits
        reason = yield from self._go_home()
        if reason and not (is_resting and reason == _NO_WAY_HOME and not is_airborne(self.world, self.unit)):
            return reason
        is_repaired_here = not reason and self.stats.repair
        if is_resting and self.unit.hits < (most if is_repaired_here else 3 * most // 4):
            return GOES_ON
        if not reason and (self._lacks_fuel() or self.unit.ammunition < self.stats.ammunition):
            return GOES_ON
        if is_resting:
            return "It is repaired." if self.unit.hits >= most else "It has healed as far as it can here."
        return "It is back at base, and ready."

    def _board(self) -> Steps:
        while self.unit.carrier is None:
            carrier = self.world.units.get(self.standing.target or 0)
            if carrier is None or not cargo.can_carry(self.world, carrier, self.unit):
                return "Its carrier is gone."
            is_beside = self.world.geometry.distance(self.unit.hex, carrier.hex) <= 1
            path = [] if is_beside else Router(self.view, self.unit).path_near(carrier.hex, enough=1)
            if path:
                is_sure = self._is_sure_to_land(carrier, path)
                reason = yield from (self._walk if is_sure else self._advance)(path, heeds_enemies=False)
            else:
                reason = (yield from self._embark(carrier)) if is_beside else GOES_ON
                if reason == GOES_ON and self._must_land():
                    reason = (yield from self._go_home()) or GOES_ON
            if reason:
                return reason
        return ABOARD if self.unit.carrier == self.standing.target else "It has landed on another carrier."

    def _is_sure_to_land(self, carrier: Unit, path: list[int]) -> bool:
        """Whether an aircraft may count on a carrier: it gets there in this turn, or that lies still."""
        world, unit = self.world, self.unit
        if not (self.stats.flies and takes_aboard(world, carrier, unit)):
            return False
        if world.geometry.distance(path[-1], carrier.hex) > 1:
            return False
        if len(path) <= unit.moves and carrier.loadings_done < world.type(carrier).loadings:
            return len(path) < unit.fuel
        return not is_under_way(carrier) and len(path) + RESERVE < unit.fuel

    def _must_land(self) -> bool:
        return is_airborne(self.world, self.unit) and is_low_on_fuel(self._range(), self.unit)


def is_low_on_fuel(fuel_range: FuelRange, unit: Unit) -> bool:
    """Whether one more turn of waiting would eat into an aircraft's reserve."""
    return not fuel_range.can_return(unit.hex, unit.fuel - RESERVE)
