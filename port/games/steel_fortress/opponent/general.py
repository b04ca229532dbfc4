"""A computer player: turns the survey's plans into orders."""

from collections.abc import Generator

from port.engine.chance import Chance
from port.engine.contract import Controller, Order
from port.games.steel_fortress.opponent import opening
from port.games.steel_fortress.opponent.routes import Terrain
from port.games.steel_fortress.opponent.survey import VICTORY, Plan, Survey, best_of
from port.games.steel_fortress.opponent.temper import TEMPERS
from port.games.steel_fortress.rules import board
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules import state as s
from port.games.steel_fortress.rules.state import Card, Phase, View

_ADMIRAL_WORTH = 2
"""What a sea plan must gain over the best on land, in armies, to be worth the card."""


class General:
    def __init__(self, level: Controller, chance: Chance) -> None:
        self._temper, self._chance = TEMPERS[level], chance
        self._postings: dict[int, int] = {}
        """Armies decided on and not yet placed, by territory."""
        self._march: tuple[int, ...] = ()
        self._marching_since = 0
        self._least_odds = 0.0

    def decide(self, view: View) -> Generator[None, None, Order]:
        seat = view.seat
        assert seat is not None
        match view.phase:
            case Phase.FORTRESS:
                return o.BuildFortress(opening.choose_fortress(view, self._temper, self._chance))
            case Phase.CLAIM:
                return o.Claim(opening.choose_claim(view, seat, self._temper, self._chance))
            case Phase.HIDE:
                return o.Hide(opening.choose_hideout(view, seat, self._temper, self._chance))
            case Phase.DEFEND:
                return _defend(view, seat)
        if order := self._press_on(view, seat) if view.phase is Phase.PLAY else self._post(view, seat):
            return order
        yield
        survey = Survey(view, seat, self._temper, self._chance)
        if view.phase is Phase.PLAY:
            return self._play(survey)
        self._postings = yield from self._share_out(survey)
        return self._post(view, seat) or o.GiveUpArmies()

    def _post(self, view: View, seat: int) -> Order | None:
        for territory, wanted in self._postings.items():
            room = min(wanted, view.to_place, s.MOST_ARMIES - view.armies[territory])
            if room and view.owners[territory] == seat:
                armies = max(value for value in s.ARMS_VALUES if value <= room)
                self._postings[territory] -= armies
                return o.Deploy(territory, armies)
        return None

    def _share_out(self, survey: Survey) -> Generator[None, None, dict[int, int]]:
        """The fortress gets what it needs, and the rest goes where it adds most to a plan."""
        view = survey.view
        armies, left = list(view.armies), view.to_place
        now = view.phase is Phase.BONUS
        admiral = view.admiral or Card.ADMIRAL in view.hand
        agents = view.hand.count(Card.AGENT)

        def worth(territory: int, more: int) -> float:
            stack = min(armies[territory] + more + _hidden_at(view, territory), s.MOST_ARMIES)
            plan = survey.best_plan(territory, stack, admiral, agents)
            return max(plan.worth, 0) if plan else 0

        def appeal(territory: int, more: int) -> float:
            front = any(view.owners[near] != survey.seat for near in board.NEIGHBOURS[territory])
            # Armies never move except by winning, so they go on the front, and on coasts for the Admirals.
            place = 3 * front + 2 * board.TERRITORIES[territory].coastal + 0.25 * armies[territory]
            if territory == survey.fortress:
                return -1
            return worth(territory, more) + place if front or board.TERRITORIES[territory].coastal else -2

        # Card armies can strike at once, and the turn's own reinforcements are still to come.
        coming = s.reinforcements(view, survey.seat) if now else 0
        shortage = survey.garrison_wanted - armies[survey.fortress] - coming
        can_win = (
            now and len(survey.rivals) == 1 and max(worth(each, left) for each in survey.own) > 0.6 * VICTORY
        )
        garrison = 0 if can_win else min(max(shortage, 0), left)
        postings = {survey.fortress: garrison}
        armies[survey.fortress] += garrison
        left -= garrison
        share = -(-left // self._temper.stacks)
        while left and (spaces := [each for each in survey.own if armies[each] < s.MOST_ARMIES]):
            yield
            fresh = [each for each in spaces if each not in postings] or spaces
            best = max(fresh, key=lambda each: appeal(each, min(share, left)))
            more = min(share, left, s.MOST_ARMIES - armies[best])
            postings[best] = postings.get(best, 0) + more
            armies[best] += more
            left -= more
        return postings

    def _best_plan(self, survey: Survey, admiral: bool, agents: int) -> Plan | None:
        view = survey.view
        stacks = {each: min(view.armies[each] + _hidden_at(view, each), s.MOST_ARMIES) for each in survey.own}
        plans = (
            survey.best_plan(each, armies, admiral, agents) for each, armies in stacks.items() if armies > 2
        )
        return best_of(plan for plan in plans if plan and plan.worth > 0)

    def _play(self, survey: Survey) -> Order:
        view = survey.view
        hand = () if view.has_attacked else view.hand
        if Card.TROOPS in hand:
            return o.PlayTroops()
        agents = hand.count(Card.AGENT)
        plan = self._best_plan(survey, view.admiral, agents)
        if Card.ADMIRAL in hand and not view.admiral:
            # A smaller hand is dealt up to three, so a spare card is better spent than kept.
            by_sea = self._best_plan(survey, True, agents)
            gain = (by_sea.worth if by_sea else 0) - (plan.worth if plan else 0)
            if gain > _ADMIRAL_WORTH or hand.count(Card.ADMIRAL) > 1:
                return o.PlayAdmiral()
        if agents and (victim := self._agent_target(survey, plan)) is not None:
            return o.PlayAgent(victim)
        if plan is None:
            return o.EndTurn()
        source = plan.route.path[0]
        if _hidden_at(view, source) and (
            plan.victim is not None or view.armies[source] < 3 or view.round > 8
        ):
            return o.BringOut(survey.seat)
        self._march, self._marching_since = plan.route.path, view.round
        self._least_odds = plan.route.odds(view.armies[source]) / 2 - 0.01
        return _attack(view, source, plan.route.path[1])

    def _agent_target(self, survey: Survey, plan: Plan | None) -> int | None:
        """The fortress about to be stormed; failing that the weakest, so that the hand is dealt afresh."""
        view = survey.view
        garrisons = {rival: view.armies[view.players[rival].fortress or 0] for rival in survey.rivals}
        if plan and plan.victim is not None:
            return plan.victim if garrisons[plan.victim] > 1 else None
        return min(
            (n for n in garrisons if garrisons[n] > s.AGENT_KILLS), key=garrisons.__getitem__, default=None
        )

    def _press_on(self, view: View, seat: int) -> Order | None:
        """The next attack of the march under way, for as long as it goes about as planned."""
        march = self._march if self._marching_since == view.round else ()
        if len(march) > 1 and view.owners[march[1]] == seat:
            march = march[1:]
        self._march = ()
        if len(march) < 2 or any(view.owners[each] == seat for each in march[1:]):
            return None
        armies = view.armies[march[0]]
        if march[0] == view.hideout and _hidden_at(view, march[0]) and s.is_fortress(view, march[-1]):
            self._march = march
            return o.BringOut(seat)
        if armies < 3 or Terrain(view).along(march).odds(armies) < self._least_odds:
            return None
        self._march = march
        return _attack(view, march[0], march[1])


def _hidden_at(view: View, territory: int) -> int:
    return view.hidden_force if territory == view.hideout else 0


def _attack(view: View, source: int, target: int) -> Order:
    general = Card.GENERAL in view.hand and view.armies[target] > 1
    return o.Attack(source, target, s.most_attackers(view, source, target), general)


def _defend(view: View, seat: int) -> Order:
    assert view.attack is not None
    source, target = view.attack.source, view.attack.target
    hidden = _hidden_at(view, target)
    if hidden and view.armies[target] == 1 and view.armies[source] < 2 * hidden + 2:
        return o.BringOut(seat)
    return o.Defend(s.most_defenders(view, target), Card.COMMANDER in view.hand)
