"""A computer player: turns the survey's plans into orders."""

from collections.abc import Generator

from port.engine.chance import Chance
from port.engine.contract import Controller, Order
from port.games.steel_fortress.opponent import opening
from port.games.steel_fortress.opponent.postings import share_out
from port.games.steel_fortress.opponent.routes import Terrain
from port.games.steel_fortress.opponent.survey import Plan, Survey, best_of, hidden_at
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
        self._postings = yield from share_out(survey, self._temper)
        return self._post(view, seat) or o.GiveUpArmies()

    def _post(self, view: View, seat: int) -> Order | None:
        for territory, wanted in self._postings.items():
            room = min(wanted, view.to_place, s.MOST_ARMIES - view.armies[territory])
            if room and view.owners[territory] == seat:
                armies = max(value for value in s.ARMS_VALUES if value <= room)
                self._postings[territory] -= armies
                return o.Deploy(territory, armies)
        return None

    def _best_plan(self, survey: Survey, admiral: bool, agents: int) -> Plan | None:
        view = survey.view
        stacks = {each: min(view.armies[each] + hidden_at(view, each), s.MOST_ARMIES) for each in survey.own}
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
            if gain > _ADMIRAL_WORTH or hand.count(Card.ADMIRAL) > 1 or self._temper.thrifty:
                return o.PlayAdmiral()
        if agents and (victim := self._agent_target(survey, plan)) is not None:
            return o.PlayAgent(victim)
        if plan is None:
            return _sortie(survey) or o.EndTurn()
        source = plan.route.path[0]
        worth_spending = view.round > 8 or (self._temper.thrifty and view.hidden_force >= 6)
        if hidden_at(view, source) and (plan.victim is not None or view.armies[source] < 3 or worth_spending):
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
        if march[0] == view.hideout and hidden_at(view, march[0]) and s.is_fortress(view, march[-1]):
            self._march = march
            return o.BringOut(seat)
        if armies < 3 or Terrain(view).along(march).odds(armies) < self._least_odds:
            return None
        self._march = march
        return _attack(view, march[0], march[1])


def _sortie(survey: Survey) -> Order | None:
    """With nowhere to put its pay, a garrison spends that many armies on the besiegers."""
    view, fortress = survey.view, survey.fortress
    if sum(s.MOST_ARMIES - view.armies[each] for each in survey.own) >= s.reinforcements(view, survey.seat):
        return None
    besiegers = [
        each
        for each in board.NEIGHBOURS[fortress]
        if view.owners[each] != survey.seat and view.armies[each] > 1
    ]
    return _attack(view, fortress, max(besiegers, key=view.armies.__getitem__)) if besiegers else None


def _attack(view: View, source: int, target: int) -> Order:
    general = Card.GENERAL in view.hand and view.armies[target] > 1
    return o.Attack(source, target, s.most_attackers(view, source, target), general)


def _defend(view: View, seat: int) -> Order:
    assert view.attack is not None
    source, target = view.attack.source, view.attack.target
    hidden = hidden_at(view, target)
    if hidden and view.armies[target] == 1 and view.armies[source] < 2 * hidden + 2:
        return o.BringOut(seat)
    return o.Defend(s.most_defenders(view, target), Card.COMMANDER in view.hand)
