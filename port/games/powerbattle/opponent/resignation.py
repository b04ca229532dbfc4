"""When a computer gives up. It judges by what it knows, which is seldom all that the enemy has."""

from collections import defaultdict

from port.games.powerbattle.opponent.knowledge import Knowledge
from port.games.powerbattle.opponent.unit_analysis import CITY_WORTH
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.terms import NO_HANDICAP

_ODDS = 4
"""How many times the strength of its own team one enemy team must be known to have."""
_ODDS_ONCE_HALVED = 2
"""The same, once its own team is down to half of its greatest strength."""
_TURNS = 3
"""How many turns in a row the outlook must be hopeless."""


class Outlook:
    """Follows a team's fortunes from turn to turn, to tell when its game is lost."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._peak, self._lost_turns = knowledge, 0.0, 0

    @property
    def is_hopeless(self) -> bool:
        return self._lost_turns >= _TURNS

    def begin_turn(self) -> None:
        """Weigh up the sides. A goal may be met against any odds, and a lesson is played out."""
        knowledge = self._knowledge
        plays_on = knowledge.aims.goals or knowledge.view.terms.lesson or knowledge.world.protected
        self._lost_turns = self._lost_turns + 1 if self._is_outmatched() and not plays_on else 0

    def _worth(self, unit: Unit) -> float:
        analysis = self._knowledge.analysis
        return float(analysis.worth[unit.kind] * (1 + unit.hits / analysis.hits[unit.kind]) / 2)

    def _is_outmatched(self) -> bool:
        """Whether an enemy is far stronger, and has shown that it can use its strength."""
        knowledge, view = self._knowledge, self._knowledge.view
        terms, cities, armies = view.terms, defaultdict[int, float](float), defaultdict[int, float](float)
        for owner in view.cities_seen.values():
            if owner not in view.seats_out and owner not in terms.passive:
                cities[terms.team_of(owner)] += CITY_WORTH * terms.handicap_of(owner) / NO_HANDICAP
        army = [unit for unit in (*view.units, *view.allies) if not unit.is_city]
        for unit in (*army, *knowledge.enemies):
            if unit.owner not in view.seats_out and unit.owner not in terms.passive:
                armies[terms.team_of(unit.owner)] += self._worth(unit)
        team = terms.team_of(knowledge.seat)
        own_cities, own_army = cities.pop(team, 0), armies.pop(team, 0)
        captors = sum(bool(knowledge.analysis.types[unit.kind].city_attack) for unit in army)
        strength = own_cities + own_army + CITY_WORTH / 2 * min(captors, len(knowledge.free_sites))
        self._peak = max(self._peak, strength)
        if 2 * strength <= self._peak:
            return any(cities[enemy] + armies[enemy] >= _ODDS_ONCE_HALVED * strength for enemy in cities)
        return any(
            theirs + armies[enemy] >= _ODDS * strength
            and (armies[enemy] >= _ODDS / 2 * strength or not own_cities)
            for enemy, theirs in cities.items()
        )
