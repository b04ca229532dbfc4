"""What a game's terms ask of one seat: each side's goals, the turn limit and the cities that win."""

from collections import Counter
from math import inf

import numpy as np

from port.games.powerbattle.opponent.unit_analysis import analyse_units
from port.games.powerbattle.rules.state import TURNS_IN_A_ROW
from port.games.powerbattle.rules.tables import LARGEST_CITY
from port.games.powerbattle.rules.terms import Goal
from port.games.powerbattle.rules.views import View

_GOAL_WORTH = 4
"""How many times its usual worth a unit has if a goal turns on its type."""
_LAST_TURNS, _LAST_CITIES = 8, 2
"""So near to the turn limit, or to the cities that win, cities matter more than anything."""


def _turns_left(view: View) -> float:
    if not (limit := view.terms.turn_limit):
        return inf
    in_a_row = TURNS_IN_A_ROW if view.terms.has_opening else {}
    return view.turns_left + sum(in_a_row.get(later, 1) for later in range(view.round + 1, limit + 1))


def _types(goals: list[Goal], *kinds: str) -> set[int]:
    return {each for goal in goals if goal.kind in kinds for each in goal.types}


def _hexes(goals: list[Goal], *kinds: str) -> set[int]:
    return {hex for goal in goals if goal.kind in kinds for hex in goal.hexes}


class Aims:
    """What matters most to a seat in one turn, by the game's terms. In an ordinary game nothing does."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        terms, worth = view.terms, analyse_units(view.tables, view.rules).worth
        self.goals = ours = [goal for goal in terms.goals if not view.is_enemy(goal.seat)]
        """The goals of the seat's team."""
        theirs = [goal for goal in terms.goals if view.is_enemy(goal.seat)]
        self.turns_left = _turns_left(view)
        """The seat's turns until the limit, this one included."""
        self.cities_to_hold = _hexes(ours, "hold")
        self.guarded = _hexes(theirs, "hold", "reach") | self.cities_to_hold
        """The hexes that the enemy must be kept from."""
        self.hunted = _types(theirs, "destroy")
        """The types whose loss would lose the game."""
        self.precious = self.hunted | _types(ours, "reach", "build")
        """The types that are not to be used up or risked lightly."""

        cities = Counter(terms.team_of(owner) for owner in view.cities_seen.values())
        self._cities_to_win = terms.cities_to_win
        self._limit_counts_cities = not any(goal.kind == "survive" for goal in terms.goals)
        is_close = 0 < terms.cities_to_win <= max(cities.values(), default=0) + _LAST_CITIES
        self.races_for_cities = is_close or (self._limit_counts_cities and self.turns_left <= _LAST_TURNS)

        kinds = np.arange(len(worth))
        quarry = _types(ours, "destroy") | _types(theirs, "reach", "build")
        self.own_worth = worth * np.where(np.isin(kinds, [*self.precious]), _GOAL_WORTH, 1)
        self.enemy_worth = worth * np.where(np.isin(kinds, [*quarry]), _GOAL_WORTH, 1)
        """By type, in production time."""
        if self.races_for_cities:
            self.enemy_worth[LARGEST_CITY:] *= 2

    def goals_to_reach(self, kind: int) -> list[Goal]:
        """The team's goals that units of a type help to meet by standing on their hexes."""
        return [
            goal for goal in self.goals if goal.kind == "reach" and (kind in goal.types or not goal.types)
        ]

    def capture_decides(self, site: int, team_cities: int) -> bool:
        """Whether taking a free city is worth any unit and any risk, to a team that has so many."""
        is_last = self._limit_counts_cities and self.turns_left <= 2
        return is_last or site in self.cities_to_hold or team_cities + 1 == self._cities_to_win
