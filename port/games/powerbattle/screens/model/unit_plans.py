"""What the active unit could do in its turn: its reach, its paths, and its attacks with their forecasts."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from port.games.powerbattle.rules import legality, movement
from port.games.powerbattle.rules.forecast import Forecast, forecast_attack, forecast_strike
from port.games.powerbattle.rules.fuel import FuelRange
from port.games.powerbattle.rules.orders import Fire, Move
from port.games.powerbattle.rules.paths import Router, steps_from
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.rules.world import World


class PathStep(NamedTuple):
    """One hex of a path."""

    hex: int
    turn: int
    """The turn in which the hex is entered. The present one is 1."""
    is_safe: bool
    """Whether the unit could still get to a base from it."""


class Attack(NamedTuple):
    """How a unit would attack a hex."""

    target: int
    is_strike: bool
    approach: list[int]
    """The steps that come first."""
    turn: int
    forecast: Forecast


class UnitPlans:
    """One unit's choices in one view. Each is worked out when it is first asked for."""

    def __init__(self, view: View, world: World, unit: Unit) -> None:
        self._view, self._world, self.unit = view, world, unit
        self._stats = world.type(unit)
        self._paths: dict[int, list[PathStep]] = {}
        self._attacks: dict[tuple[int, bool | None], Attack | None] = {}

    @cached_property
    def _router(self) -> Router:
        return Router(self._view, self.unit)

    @cached_property
    def fuel_range(self) -> FuelRange:
        return FuelRange(self._view, self._world, self.unit)

    @cached_property
    def reach(self) -> set[int]:
        """The hexes that it can go to in this turn, and its own if there are any."""
        hexes = set() if self.unit.is_city else set(self._router.in_reach())
        return hexes if len(hexes) > 1 else set()

    @cached_property
    def safe_range(self) -> set[int]:
        """The hexes from which an aircraft could still get to a base. Other units have none."""
        if not (self._stats.flies and self._stats.fuel):
            return set()
        there_and_back = steps_from(self._view, self.unit, [self.unit.hex]) + self.fuel_range.steps_home
        return set(np.flatnonzero(there_and_back <= self.unit.fuel).tolist())

    def path_to(self, goal: int) -> list[PathStep]:
        """The steps of a journey to a hex."""
        if goal not in self._paths:
            is_neighbour = goal in self._world.geometry.neighbours[self.unit.hex]
            is_step = is_neighbour and not movement.why_not_move(
                self._world, self.unit, Move(self.unit.number, goal)
            )
            self._paths[goal] = self.timed([goal] if is_step else self._router.path_to(goal))
        return self._paths[goal]

    def timed(self, path: list[int], attacks: bool = False) -> list[PathStep]:
        """A path with its turns and its point of no return. With `attacks`, the last step is an attack."""
        full = self._stats.levelled_moves if self.unit.levelled else self._stats.moves
        safe = self.fuel_range.safe_steps(path, attacks) if self._stats.fuel else len(path)
        steps, turn, moves = [], 1, self.unit.moves
        for count, hex in enumerate(path):
            cost = int(self._router.costs[hex]) or movement.step_cost(self._stats, self._world.terrain(hex))
            if moves < cost:
                turn, moves = turn + 1, full
            moves -= cost
            steps.append(PathStep(hex, turn, count < safe))
        return steps

    @cached_property
    def targets_at_hand(self) -> list[int]:
        """The enemies' hexes that it can attack or strike without moving, the nearest first."""
        unit, distance = self.unit, self._world.geometry.distance
        most = max(legality.strike_range(self._world, unit), 1)
        near = {enemy.hex for enemy in self._view.enemies if distance(unit.hex, enemy.hex) <= most}
        return sorted(
            (
                hex
                for hex in near
                if self._allows(Fire(unit.number, hex)) or self._allows(Move(unit.number, hex, True))
            ),
            key=lambda hex: (distance(unit.hex, hex), hex),
        )

    def _allows(self, order: Fire | Move) -> bool:
        return legality.why_illegal(self._world, order) is None

    def attack_on(self, hex: int, strikes: bool | None = None) -> Attack | None:
        """The attack on the enemy in a hex, if there is a way. `strikes` asks for one kind.

        Otherwise it is a strike if the enemy is in range, or else the sooner or the better of the two.
        """
        if (hex, strikes) not in self._attacks:
            self._attacks[hex, strikes] = self._choose_attack(hex, strikes)
        return self._attacks[hex, strikes]

    def _choose_attack(self, hex: int, strikes: bool | None) -> Attack | None:
        if not movement.sees_enemy(self._world, self.unit.owner, hex):
            return None
        strike = None if strikes is False else self._strike(hex)
        if strikes or (strike and not strike.approach):
            return strike if strike and not (strikes and strike.approach) else None
        return min(
            filter(None, (self._close_combat(hex), strike)),
            key=lambda attack: (attack.turn, attack.forecast.ours.loss - attack.forecast.theirs.loss),
            default=None,
        )

    def _after(self, approach: list[int]) -> Unit:
        """The unit as it would stand after some steps."""
        if not approach:
            return self.unit
        *_, (hex, fuel) = self.fuel_range.along(approach)
        return replace(self.unit, hex=hex, fuel=max(fuel, 0), carrier=None, ghost=False)

    def _strike(self, hex: int) -> Attack | None:
        world, unit = self._world, self.unit
        most, distance = legality.strike_range(world, unit), world.geometry.distance(unit.hex, hex)
        if most < legality.MIN_RANGE or (unit.is_city and distance > most):
            return None
        approach = self._router.path_near(hex, enough=most) if distance > most else []
        if legality.why_not_fire(world, gun := self._after(approach), hex):
            return None
        turn = self.timed(approach)[-1].turn if approach else 1
        return Attack(hex, True, approach, turn, forecast_strike(world, gun, hex))

    def _close_combat(self, hex: int) -> Attack | None:
        world, unit = self._world, self.unit
        if unit.is_city:
            return None
        path = [hex] if world.geometry.distance(unit.hex, hex) <= 1 else self._router.path_to(hex)
        attacker = self._after(path[:-1])
        rested = replace(attacker, moves=max(self._stats.moves, unit.moves), fuel=self._stats.fuel)
        if not path or movement.why_not_move(world, rested, Move(unit.number, hex, forced=True)):
            return None
        turn = self.timed(path, attacks=True)[-1].turn
        return Attack(hex, False, path[:-1], turn, forecast_attack(world, attacker, hex))
