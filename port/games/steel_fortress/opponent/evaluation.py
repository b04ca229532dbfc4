"""Judges one position: the danger to the fortress, and what each march is worth, in armies."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from port.engine.chance import Chance
from port.games.steel_fortress.opponent.difficulty import Difficulty
from port.games.steel_fortress.opponent.routes import Route, RouteFinder, losses_per_kill, normal_share
from port.games.steel_fortress.rules import state as s
from port.games.steel_fortress.rules.position import (
    is_truce,
    reinforcements,
    total_armies,
)
from port.games.steel_fortress.rules.view import View

_CONQUEST, VICTORY = 90, 400
"""The worth, in armies, of taking a fortress, and of taking the last one."""
_LAND, _LOSS = 0.3, 0.9
"""The worth of a territory in itself, and of an army spent."""
_A_TURNS_GROWTH = 8
"""How much a garrison usually grows in a turn."""
_SIEGE_ROUND = 8
"""By now fortresses are too strong for a passing stack, and skirmishing alone would never end."""


class Plan(NamedTuple):
    """A march, and what it is expected to gain, in armies."""

    worth: float
    route: Route
    victim: int | None = None
    """Whose fortress lies at the end."""


def best_plan_of(plans: Iterator[Plan]) -> Plan | None:
    return max(plans, key=attrgetter("worth"), default=None)


def hidden_armies_at(view: View, territory: int) -> int:
    """How many hidden armies the viewer could bring out in a territory."""
    return view.hidden_force if territory == view.hideout else 0


class Evaluation:
    """One seat's judgement of one position. A stack is the armies on one territory."""

    def __init__(self, view: View, seat: int, difficulty: Difficulty, chance: Chance) -> None:
        self.view, self.seat, self._difficulty, self._chance = view, seat, difficulty, chance
        self._board, self._route_finder = view.board, RouteFinder(view)
        self._fortress_kill_cost = losses_per_kill(2, 2, view.rules.two_pairs)[0]
        """The armies that it takes to kill one defender of a fortress."""
        self.own = [each for each in self._board.all if view.owners[each] == seat]
        self.rivals = [n for n, player in enumerate(view.players) if n != seat and not player.defeated]
        fortress = view.players[seat].fortress
        assert fortress is not None
        self.fortress = fortress
        self.fortresses = {site: n for n in self.rivals if (site := view.players[n].fortress) is not None}
        """The rivals' seats, by the territories of their fortresses."""
        self._open_country = frozenset(self._board.all).difference(self.own, self.fortresses)
        self._missing = {
            zone: frozenset(each for each in members if view.owners[each] != seat)
            for zone, members in self._board.zones.items()
        }
        self._lead = difficulty.lead_weight * min(
            len(self.own) * (len(self.rivals) + 1) / len(self._board.all) - 1, 1
        )
        self._income = reinforcements(view, seat)
        self._kill_worth = difficulty.kill_worth / sqrt(len(self.rivals))
        mobile = (
            each for each in self.own if each != fortress and view.armies[each] > 3 and self.can_march(each)
        )
        self._stacks = sorted(mobile, key=view.armies.__getitem__, reverse=True)
        self._overflowing = sum(view.armies[each] + self._income > s.MAX_ARMIES for each in self._stacks) > 2
        """Whether new armies are running out of useful places."""
        self.siege_stacks = (
            self._siege_stacks() if view.round >= _SIEGE_ROUND + 12 * (len(self.rivals) == 1) else []
        )
        """Stacks that are saved up for storming a fortress. The last is the one still growing."""
        self._worths: dict[tuple[int, frozenset[int]], float] = {}
        self._routes: dict[tuple[int, bool], dict[int, Route]] = {}

    def can_march(self, territory: int) -> bool:
        """Whether a territory's armies have an enemy in reach, by land or sea. They move only by winning."""
        return any(self.view.owners[near] != self.seat for near in self._board.within_reach(territory, True))

    def _siege_stacks(self) -> list[int]:
        armies = self.view.armies
        sites = [each for each in self.own if each != self.fortress and self.can_march(each)]

        def suitability(site: int) -> float:
            at_the_gate = any(near in self.fortresses for near in self._board.neighbours[site])
            shields = self._difficulty.shield_bonus * (self.fortress in self._board.neighbours[site])
            return armies[site] + shields + 8 * at_the_gate + 5 * self._board.territories[site].coastal

        growing = sorted((each for each in sites if armies[each] < s.MAX_ARMIES), key=suitability)
        return [each for each in sites if armies[each] == s.MAX_ARMIES] + growing[-1:]

    @cached_property
    def garrison_wanted(self) -> int:
        """The armies that the fortress needs against the worst that one rival could bring next turn."""
        view, worst = self.view, 0.0
        for rival in self.rivals:
            player = view.players[rival]
            threats = sorted(self._threats(rival), reverse=True)
            cards = min(2.2 * (max(player.cards, s.MIN_HAND) + 1), 30)
            hidden = view.hidden_force / 2 * player.has_hidden_armies
            waves = sum(max(threat, 0) for threat in threats[1:5])
            worst = max(worst, threats[0] + waves + cards + hidden)
        wanted = (worst + 2.2 * sqrt(worst)) / self._fortress_kill_cost
        wanted *= self._difficulty.garrison_share + 0.2 * self._lead
        if self._difficulty.minds_third_parties and len(self.rivals) > 1 and view.round > 1:
            # Agents go for the weakest fortress, and the weakest's own for the next.
            wanted = max(wanted, sorted(view.armies[each] for each in self.fortresses)[1] + _A_TURNS_GROWTH)
        return min(s.MAX_ARMIES, max(4, round(wanted)))

    def _threats(self, rival: int) -> Iterator[float]:
        """For each of a rival's stacks, the armies that would arrive at the fortress, given an Admiral."""
        view = self.view
        sally = 0.8 if len(self.rivals) == 1 else self._difficulty.sally_fear
        outward = self._route_finder.routes(self.fortress, rival, True, len(self._board.all))
        costs = {each: route.cost for each, route in outward.items()} | {self.fortress: 0.0}
        for stack in self._board.all:
            if view.owners[stack] == rival and (view.armies[stack] > 1 or stack in self.fortresses):
                cost = min(costs.get(near, s.MAX_ARMIES) for near in self._board.within_reach(stack, True))
                # A garrison that marches out leaves its own fortress open, and few dare.
                yield (view.armies[stack] - 1 - cost) * (sally if stack in self.fortresses else 1)

    def best_plan(self, source: int, armies: int, admiral: bool, agents: int = 0) -> Plan | None:
        """The best use of a stack of `armies` on `source`."""
        plans = (
            *self._open_marches(source, armies, admiral),
            *self._fortress_marches(source, armies, admiral, agents),
        )
        return best_plan_of(self._adjusted(plan, armies) for plan in plans)

    def _adjusted(self, plan: Plan, armies: int) -> Plan:
        """A plan with its worth corrected for where its stack stands, and with the level's noise."""
        worth, route = plan.worth, plan.route
        if self._overflowing and armies + self._income > s.MAX_ARMIES:
            worth += min(route.cost, armies - 1) * (0.9 if plan.victim is None else 1.2)
        elif plan.victim is None and route.path[0] in self.siege_stacks:
            worth -= 2 * route.cost
        if route.path[0] == self.fortress:
            wins = route.odds(armies) if plan.victim is not None and len(self.rivals) == 1 else 0
            left_open = max(self.garrison_wanted - 1 - self._income, 0)
            worth -= (1 - wins) * (12 + min(left_open * 25, 0.7 * VICTORY))
        return plan._replace(worth=worth * (1 - self._difficulty.noise * self._chance.fraction()))

    def _territory_worth(self, territory: int, taken: tuple[int, ...]) -> float:
        """What a territory gains, once those in `taken` have fallen: a step to a zone, or its denial."""
        key = territory, self._missing[self._board.territories[territory].zone].difference(taken)
        if (worth := self._worths.get(key)) is None:
            worth = self._worths[key] = self._worth_in_zone(*key)
        return worth

    def _enmity(self, owner: int | None) -> float:
        """How much harm to one rival counts, beside harm to any."""
        return 1

    def best_victim(self, garrisons: dict[int, int]) -> int:
        """Of some rivals, given with their garrisons, the one to wear down with Agents."""
        return min(self._chance.shuffled(list(garrisons)), key=garrisons.__getitem__)

    def _worth_in_zone(self, territory: int, missing: frozenset[int]) -> float:
        """What a territory gains, given those of its zone that the seat does not yet hold."""
        view, zone = self.view, self._board.territories[territory].zone
        income = self._board.pay[zone]
        enmity = self._enmity(view.owners[territory])
        prize = _LAND + self._kill_worth * enmity * view.armies[territory]
        if len(missing) == len(self._board.zones[zone]):
            held = sum(view.owners[each] == view.owners[territory] for each in missing)
            prize += enmity * income / len(self.rivals) / (1 + 2 * (len(missing) - held))
        if missing.isdisjoint(self.fortresses):
            prize += income * self._difficulty.turns_of_income / len(missing)
        return prize

    def _open_marches(self, source: int, armies: int, admiral: bool) -> Iterator[Plan]:
        """Marches through open country, by beam search."""
        beam, costs = [Plan(0, Route(0, 0, (source,)))], self._route_finder.costs
        for _ in range(self._difficulty.depth):
            longer = []
            for worth, route, _victim in beam:
                odds_so_far, spare = route.odds(armies) if route.cost else 1, armies - 1 - route.cost
                for step in self._open_country.intersection(
                    self._board.within_reach(route.path[-1], admiral)
                ):
                    cost, variance = costs[step]
                    odds = normal_share((spare - cost) / sqrt(route.variance + variance + 0.5))
                    if odds > 0.25 and step not in route.path:
                        gain = odds * self._territory_worth(step, route.path)
                        longer.append((worth + gain - _LOSS * (odds + odds_so_far) / 2 * cost, step, route))
            best = heapq.nlargest(self._difficulty.beam_width, longer)
            beam = [Plan(worth, self._route_finder.extend(route, step)) for worth, step, route in best]
            yield from beam

    def _fortress_marches(self, source: int, armies: int, admiral: bool, agents: int) -> Iterator[Plan]:
        """The cheapest march on each rival's fortress."""
        view = self.view
        for target, victim in () if is_truce(view) else self.fortresses.items():
            if (route := self._routes_from(source, admiral).get(target)) is None:
                continue
            relief = self._fortress_kill_cost * min(agents * s.AGENT_KILLS, view.armies[target] - 1)
            arrival = self._route_finder.along(route.path[:-1]).odds(armies - 2)
            waves = self._later_waves(route, admiral)
            odds = max(route.odds(armies, relief), 0.95 * arrival * route.odds(armies + waves, relief))
            yield Plan(
                self._storm_worth(route, victim, odds, min(route.cost - relief, armies - 1)), route, victim
            )

    def _storm_worth(self, route: Route, victim: int, odds: float, spent: float) -> float:
        """What it gains to storm a fortress at some odds, spending so many armies of the first wave."""
        view, least_odds = self.view, self._difficulty.least_storm_odds + 0.45 * self._lead
        spoils = total_armies(view, victim) - view.armies[route.path[-1]]
        prize = VICTORY if len(self.rivals) == 1 else _CONQUEST + spoils / 2
        killed = sum(view.armies[each] for each in route.path[1:]) * spent / route.cost
        if self._difficulty.minds_third_parties and len(self.rivals) > 1:
            least_odds, killed = max(least_odds, 0.8), killed * odds
        # A failed storm throws away a stack that was still growing.
        gamble = max(least_odds - odds, 0) * 0.7
        return (odds - gamble) * prize + self._kill_worth * killed - _LOSS * spent

    def _routes_from(self, source: int, admiral: bool) -> dict[int, Route]:
        if (source, admiral) not in self._routes:
            self._routes[source, admiral] = self._route_finder.routes(
                source, self.seat, admiral, self._difficulty.depth + (3 if self.siege_stacks else 0)
            )
        return self._routes[source, admiral]

    def _later_waves(self, first: Route, admiral: bool) -> int:
        """The armies that other stacks can bring to the same fortress. No one stack takes a full one."""
        used, total = set(first.path[:-1]), 0.0
        for stack in self._stacks:
            route = self._routes_from(stack, admiral).get(first.path[-1])
            is_worth_a_detour = self._difficulty.is_efficient and self.view.armies[stack] > 12
            if route and is_worth_a_detour and stack not in used and not used.isdisjoint(route.path):
                route = self._route_finder.routes(stack, self.seat, admiral, 12, used).get(first.path[-1])
            if route and used.isdisjoint(route.path):
                arriving = self.view.armies[stack] - 3 - self._route_finder.along(route.path[:-1]).cost
                if arriving > 0:
                    used.update(route.path[:-1])
                    total += arriving
        return int(total)
