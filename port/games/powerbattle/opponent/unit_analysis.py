"""What the tables say about each type of unit. No type is known by its number, so edited ones work."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from port.engine.chance import Chance
from port.games.powerbattle.rules import blows, combat
from port.games.powerbattle.rules.cargo import loads_only_in_cities, space_needed
from port.games.powerbattle.rules.construction import FIELD
from port.games.powerbattle.rules.legality import MIN_RANGE
from port.games.powerbattle.rules.movement import step_cost
from port.games.powerbattle.rules.rule_sets import RuleSet
from port.games.powerbattle.rules.state import Grid, State, Unit
from port.games.powerbattle.rules.tables import (
    BUILDABLE,
    CITY_TERRAIN,
    LARGEST_CITY,
    BattleType,
    RuleTables,
    Special,
    UnitType,
)
from port.games.powerbattle.rules.world import World

CITY_WORTH = 45
"""In production time, as every worth is."""
USUAL_CITY = LARGEST_CITY + 1
"""The type that stands for any city."""
MOVES_PER_HIT_POINT = 12
"""The moves that a unit would spend on a detour to save one hit point."""
FloatArray = NDArray[np.float64]


class Role(IntEnum):
    """What a type of unit is used for. Units are given their orders in this order."""

    TROOP = 0
    FERRY = 1
    CARRIER = 2
    WARSHIP = 3
    AIRCRAFT = 4


class MoveCosts(NamedTuple):
    """What each terrain costs a type to enter. Types with equal costs share their routes."""

    costs: tuple[int, ...]
    """By terrain, with a charge for the hurt to be expected; 0 where it cannot or dare not go."""
    safe: tuple[bool, ...]
    flies: bool


def _excess(least: float, most: float, least_against: float, most_against: float) -> float:
    """The mean of one even roll less another, counting a negative result as nothing."""
    if most <= least_against:
        return 0.0
    if not most_against:
        return (least + most) / 2
    corners = (most - least_against, least - most_against), (most - most_against, least - least_against)
    inner, outer = (sum(max(gap, 0) ** 3 for gap in pair) for pair in corners)
    return (inner - outer) / (6 * (most - least) * (most_against - least_against))


def _whole_excess(lead: int, span: int, span_against: int) -> float:
    """As `_excess`, for two rolls of whole numbers below their spans, the first with `lead` added."""
    corners = (lead + span, lead - span_against), (lead, lead + span - span_against)
    inner, outer = (sum(gap**3 - gap for gap in pair if gap > 0) for pair in corners)
    return (inner - outer) / (6 * span * span_against)


def _whole_scores(strength: float) -> tuple[tuple[tuple[int, float], ...], int]:
    """A whole-number score as each of its least values with its likelihood, and the span that is added."""
    fixed, span = blows.whole_number_roll(strength)
    least, part = divmod(fixed, blows.ONE)
    rounds_up = part / blows.ONE if span else 0.0
    return ((least, 1 - rounds_up), (least + 1, rounds_up)), max(span, 1)


@lru_cache(maxsize=8192)
def _mean_blow(attack: float, defence: float, whole_numbers: bool) -> float:
    if not whole_numbers:
        return _excess(attack / 4, attack, defence / 4, defence)
    (ours, span), (theirs, span_against) = _whole_scores(attack), _whole_scores(defence)
    return sum(
        share * share_against * _whole_excess(least - least_against, span, span_against)
        for least, share in ours
        for least_against, share_against in theirs
    )


def mean_blow(world: World, striker: Unit, target: Unit, ranged: bool) -> float:
    """The damage that one blow does on average."""
    return _mean_blow(*blows.strengths(world, striker, target, ranged), world.rules.whole_number_blows)


def mean_terrain_damage(rules: RuleSet, threat: int, threat_defence: int) -> float:
    """The hit points that entering a terrain costs on average."""
    if threat <= threat_defence:
        return 0.0
    return (
        (threat - threat_defence - 1) / 2 if rules.one_threat_roll else _excess(0, threat, 0, threat_defence)
    )


def _move_costs(tables: RuleTables, rules: RuleSet, stats: UnitType) -> MoveCosts:
    costs, safe = [], []
    for terrain in tables.terrain:
        cost = step_cost(stats, terrain)
        hurt = 0 if stats.flies else mean_terrain_damage(rules, terrain.threat, stats.threat_defence)
        enters = bool(terrain.allows & stats.movement) and cost <= stats.moves and 4 * hurt <= stats.hits
        costs.append(cost + round(MOVES_PER_HIT_POINT * hurt) if enters else 0)
        safe.append(enters and not hurt)
    costs[0], safe[0] = int(stats.flies), stats.flies  # the unexplored
    return MoveCosts(tuple(costs), tuple(safe), stats.flies)


class UnitAnalysis:
    """For each type of unit: its role, pace, worth, and mean damage against every other."""

    def __init__(self, tables: RuleTables, rules: RuleSet) -> None:
        self.types = types = tables.units
        self.move_costs = [_move_costs(tables, rules, stats) for stats in types]
        self.pace = [
            max(stats.moves // median_low([cost for cost in move_costs.costs if cost] or [1]), 1)
            for stats, move_costs in zip(types, self.move_costs, strict=True)
        ]
        """Hexes a turn."""
        self.worth: FloatArray = np.array([max(stats.production_time, 1.0) for stats in types])
        self.worth[LARGEST_CITY:] = CITY_WORTH
        self.hits: FloatArray = np.array([max(stats.hits, 1.0) for stats in types])
        self.reach = [stats.reach if stats.reach >= MIN_RANGE and stats.shots else 0 for stats in types]
        self.blows, self.shots = _mean_blows(tables, rules, False), _mean_blows(tables, rules, True)
        """The mean damage by striker and target: of one blow, and of a turn's shots."""
        self.shots = self.shots * (
            np.array([stats.shots for stats in types])[:, None] * (np.array(self.reach) > 0)[:, None]
        )
        self.roles = [self._role(kind, rules) for kind in range(len(types))]
        self.kills: FloatArray = (
            np.minimum(combat.ROUNDS * self.blows / self.hits, 1) * np.array(self.pace)[:, None]
        )
        self.kills += np.minimum(self.shots / self.hits, 1)
        """The units that a striker destroys in a turn at close quarters, by striker and target."""
        self._damage_by_distance: dict[int, FloatArray] = {}

    def damage_by_distance(self, victim: int) -> FloatArray:
        """The mean damage to a type in one turn, by the distance that a striker starts from and its type."""
        if victim not in self._damage_by_distance:
            pace = np.array(self.pace) * [bool(each.moves) for each in self.types]
            reach = np.array(self.reach)
            distances = np.arange((pace + reach).max() + 1)[:, None]
            melee = combat.ROUNDS * self.blows[:, victim] * np.clip(pace + 1 - distances, 0, pace)
            self._damage_by_distance[victim] = melee + self.shots[:, victim] * (distances <= pace + reach)
        return self._damage_by_distance[victim]

    def can_carry(self, carrier: int, kind: int) -> bool:
        """Whether one type can take another aboard and set it down where it is wanted."""
        ours, theirs = self.types[carrier], self.types[kind]
        fits = ours.carries & theirs.movement and ours.cargo and space_needed(theirs) <= ours.cargo
        return bool(fits and ours.loadings and (not ours.flies or theirs.specials & Special.PARACHUTE))

    def _role(self, kind: int, rules: RuleSet) -> Role:
        stats = self.types[kind]
        if stats.battle == BattleType.GROUND:
            return Role.TROOP
        lifted = {self.types[other].battle for other in BUILDABLE if self.can_carry(kind, other)}
        if BattleType.GROUND in lifted:
            return Role.FERRY
        if stats.flies:
            return Role.AIRCRAFT
        is_base_at_sea = BattleType.AIR in lifted and not loads_only_in_cities(rules, stats)
        return Role.CARRIER if is_base_at_sea else Role.WARSHIP


@lru_cache(maxsize=4)
def _mean_blows(tables: RuleTables, rules: RuleSet, ranged: bool) -> FloatArray:
    """The mean damage of one blow by striker and target, on a field or, for a city, in its own hex."""
    ground = np.full(64, FIELD, np.uint16)
    ground[0] = CITY_TERRAIN[0]
    world = World(State(Chance(0), tables, 8, 8, Grid(ground), [], 10, 10, rules=rules))
    units = [Unit(kind, 0, kind, int(kind < LARGEST_CITY), 1) for kind in range(len(tables.units))]
    return np.array([[mean_blow(world, striker, target, ranged) for target in units] for striker in units])


@lru_cache(maxsize=2)
def analyse_units(tables: RuleTables, rules: RuleSet) -> UnitAnalysis:
    """The analysis of some tables under a rule set, which is made once."""
    return UnitAnalysis(tables, rules)


def analyse_in_steps(tables: RuleTables, rules: RuleSet) -> Iterator[None]:
    """Do the slow parts of `analyse_units` ahead of it, yielding after each."""
    for ranged in (False, True):
        _mean_blows(tables, rules, ranged)
        yield
