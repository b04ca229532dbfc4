"""Where each unit is wanted: at a free city, against an enemy, or where the map is dark."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from port.games.powerbattle.opponent.invasion import AREA, STANDOFF, Invasion
from port.games.powerbattle.opponent.knowledge import Knowledge
from port.games.powerbattle.opponent.pathfinder import Mask
from port.games.powerbattle.opponent.settling import SettlingPlanner
from port.games.powerbattle.opponent.targets import Targets
from port.games.powerbattle.opponent.unit_analysis import USUAL_CITY, FloatArray, Role
from port.games.powerbattle.rules.hexes import Hexes
from port.games.powerbattle.rules.state import Unit

_PERSISTENCE = 1.6
"""How much better a new objective must be than the one in hand."""
_INVADED, _GOAL = 1.5, 4.0
"""How much more a target counts in the area of an invasion, and at or beside a goal's hex."""
_TARGETS_WEIGHED = 4
"""The best targets, whose danger a level that forecasts goes on to weigh."""


class Purpose(Enum):
    """Why a unit goes somewhere."""

    SETTLE = auto()
    FIGHT = auto()
    EXPLORE = auto()
    GATHER = auto()
    """To wait for the rest of an invasion's force."""


class Objective(NamedTuple):
    """A hex that a unit makes for, and why."""

    purpose: Purpose
    hex: int
    reach: int = 0
    """How near to come."""
    gain: float = 0.0
    """What one attack there is worth."""


class ObjectivePlanner:
    """Chooses each unit's objective, and spreads the units over the targets."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._current: dict[int, Objective] = {}
        self.targets = Targets(knowledge)
        self.settling = SettlingPlanner(knowledge, self.targets)
        self.invasion = Invasion(knowledge, self.targets)

    def begin_turn(self) -> Iterator[None]:
        """Forget last turn's claims, and share out the free cities. It yields between steps."""
        knowledge = self._knowledge
        self._current = {
            number: each for number, each in self._current.items() if number in knowledge.world.units
        }
        self._units_heading_for = np.zeros(knowledge.geometry.count)
        """How many units have made for each hex this turn."""
        self._unclaimed = np.ones(knowledge.geometry.count)
        yield from self.targets.begin_turn()
        self.invasion.begin_turn()
        self._priority = 1.0 + knowledge.homeland
        """How much a target counts, by where it is."""
        if self.invasion.city is not None:
            self._priority[knowledge.geometry.disc(self.invasion.city, AREA)[0]] *= _INVADED
        goals = np.array([*knowledge.aims.guarded], np.intp)
        self._priority[np.append(goals, knowledge.geometry.around[goals])] *= _GOAL
        yield from self.settling.begin_turn()
        self.refresh()

    def refresh(self) -> None:
        """Bring the targets and settlers up to date, if an enemy or a city has appeared or gone."""
        knowledge = self._knowledge
        if changed := knowledge.update_enemies():
            self.targets.update(sorted(changed))
        self.settling.refresh()

    def choose(self, unit: Unit, allowed: Mask | None = None) -> Objective | None:
        """The best objective for a unit that is not cargo, among the `allowed` hexes if given."""
        self.refresh()
        if (site := self.settling.settlers.get(unit.number)) is not None:
            chosen: Objective | None = Objective(Purpose.SETTLE, site)
            self.settling.under_way[unit.number] = site
        else:
            self.settling.under_way.pop(unit.number, None)
            score, chosen = self._fight(unit, allowed)
            if self._may_scout(unit) and (
                (scouting := self._explore(unit, allowed))[0] > score or not chosen
            ):
                chosen = scouting[1]
        if chosen is None:
            self._current.pop(unit.number, None)
        else:
            self._current[unit.number] = chosen
            self._units_heading_for[chosen.hex] += 1
            if chosen.purpose == Purpose.EXPLORE:
                self._unclaimed[self._knowledge.geometry.disc(chosen.hex, 4)[0]] *= 0.15
            elif chosen.purpose == Purpose.FIGHT and self.must_wait(unit, chosen.hex):
                return self.gathering_place()
        return chosen

    def _may_scout(self, unit: Unit) -> bool:
        """A level that plans keeps a bomber from wandering while the enemy has fighters that outclass it."""
        knowledge, analysis = self._knowledge, self._knowledge.analysis
        is_bomber = analysis.types[unit.kind].flies and analysis.kills[unit.kind, USUAL_CITY] > 0.5
        if not (knowledge.difficulty.plans_invasions and is_bomber and knowledge.enemy_cities):
            return True
        hunters = (analysis.kills[:, unit.kind] >= 1) & (analysis.kills[unit.kind] < 1)
        return bool(knowledge.enemies.met @ hunters < 1.5)

    def must_wait(self, unit: Unit, target: int) -> bool:
        """Whether a unit should leave a target until the invasion's force has gathered."""
        invasion = self.invasion
        is_ahead = invasion.is_gathering and invasion.covers(target) and not invasion.covers(unit.hex)
        return is_ahead and not self._knowledge.homeland[target]

    def gathering_place(self) -> Objective:
        """Where the units of the invasion wait for each other."""
        assert self.invasion.city is not None
        return Objective(Purpose.GATHER, self.invasion.city, STANDOFF)

    def _turns_to(self, unit: Unit, hexes: Hexes) -> FloatArray:
        return self._knowledge.geometry.distances(unit.hex, hexes) / self._knowledge.analysis.pace[unit.kind]

    def _fight(self, unit: Unit, allowed: Mask | None) -> tuple[float, Objective | None]:
        knowledge, targets = self._knowledge, self.targets.hexes
        if not targets.size or knowledge.analysis.roles[unit.kind] == Role.FERRY:
            return 0.0, None
        pathfinder = knowledge.pathfinder(unit.kind)
        stats = knowledge.analysis.types[unit.kind]
        reach = knowledge.analysis.reach[unit.kind]
        melee, shots = self.targets.gains(unit.kind)
        melee = melee * pathfinder.reachable(unit.hex, 1)[targets]
        has_guns = reach and (unit.ammunition or not stats.ammunition)
        shots = shots * (pathfinder.reachable(unit.hex, reach)[targets] if has_guns else 0)
        scores = np.sqrt(melee + shots) * self._priority[targets] / (self._turns_to(unit, targets) + 1.5)
        scores /= 1 + 0.12 * self._units_heading_for[targets]
        if allowed is not None:
            scores *= allowed[targets]
        if held := self._current.get(unit.number):
            scores[targets == held.hex] *= _PERSISTENCE
        best = self._safest(unit, scores) if knowledge.difficulty.forecasts else int(scores.argmax())
        if not scores[best]:
            return 0.0, None
        return float(scores[best]), Objective(
            Purpose.FIGHT, int(targets[best]), 1 if melee[best] > shots[best] else reach, melee.item(best)
        )

    def _safest(self, unit: Unit, scores: FloatArray) -> int:
        """The best of the first few targets, once each score is cut for the hurt that awaits there."""
        rows = np.argsort(-scores, kind="stable")[:_TARGETS_WEIGHED]
        dangers = np.array([self.targets.danger(unit.kind, hex) for hex in self.targets.hexes[rows].tolist()])
        return int(rows[(scores[rows] / (1 + np.minimum(dangers / max(unit.hits, 1), 2))).argmax()])

    def _explore(self, unit: Unit, allowed: Mask | None) -> tuple[float, Objective | None]:
        """Troops leave ground that was seen before alone, unless the last of the enemy is being hunted."""
        knowledge = self._knowledge
        patrols = knowledge.hunting or knowledge.analysis.roles[unit.kind] not in (Role.TROOP, Role.FERRY)
        scouting_spots = knowledge.scouting_spots[patrols]
        hexes = scouting_spots[knowledge.pathfinder(unit.kind).reachable(unit.hex)[scouting_spots]]
        if allowed is not None:
            hexes = hexes[allowed[hexes]]
        hexes = hexes[hexes != unit.hex]
        if not hexes.size:
            return 0.0, None
        interest = knowledge.unexplored_share[hexes] + (0.25 * knowledge.staleness[hexes] if patrols else 0)
        scores = 2 * interest * self._unclaimed[hexes] / (self._turns_to(unit, hexes) + 1.5)
        if held := self._current.get(unit.number):
            scores[hexes == held.hex] *= 2 * _PERSISTENCE
        best = int(scores.argmax())
        return float(scores[best]), Objective(Purpose.EXPLORE, int(hexes[best]))

    def forget(self, unit: Unit) -> None:
        """Drop the objective of a unit that has got there, or cannot."""
        if held := self._current.pop(unit.number, None):
            self._unclaimed[self._knowledge.geometry.disc(held.hex, 2)[0]] *= 0.1

    def landing_targets(self, kind: int) -> tuple[Hexes, FloatArray]:
        """The places that a type of troop is worth carrying to, and how much."""
        self.refresh()
        knowledge = self._knowledge
        melee, shots = self.targets.gains(kind)
        sites = [site for site in knowledge.free_sites if knowledge.analysis.types[kind].city_attack]
        claimed = set(self.settling.settlers.values())
        scouting_spots = knowledge.scouting_spots[knowledge.hunting]
        goals = [hex for goal in knowledge.aims.goals_to_reach(kind) for hex in goal.hexes]
        hexes = np.concatenate((self.targets.hexes, np.array(sites + goals, np.intp), scouting_spots))
        values = np.concatenate(
            (
                np.sqrt(melee + shots)
                * self._priority[self.targets.hexes]
                / (1 + knowledge.homeland[self.targets.hexes]),
                [1.0 if site in claimed else 8.0 for site in sites],
                [8.0 * _GOAL**2] * len(goals),
                2 * knowledge.unexplored_share[scouting_spots]
                + 0.3 * knowledge.hunting * knowledge.staleness[scouting_spots],
            )
        )
        wanted = (values > 0) & knowledge.pathfinder(kind).passable[hexes]
        return hexes[wanted], values[wanted]
