"""A computer player: turns an evaluation's plans into orders."""

from collections.abc import Generator

from port.engine.chance import Chance
from port.engine.contract import Controller, Order
from port.games.steel_fortress.opponent import setup_choices
from port.games.steel_fortress.opponent.difficulty import DIFFICULTIES, difficulty_of
from port.games.steel_fortress.opponent.evaluation import Evaluation, Plan, best_plan_of, hidden_armies_at
from port.games.steel_fortress.opponent.expert import SearchingEvaluation
from port.games.steel_fortress.opponent.moves import choose_advance, choose_regrouping
from port.games.steel_fortress.opponent.placement import plan_placement
from port.games.steel_fortress.opponent.routes import RouteFinder
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules import state as s
from port.games.steel_fortress.rules.position import (
    is_fortress,
    is_truce,
    most_attackers,
    most_defenders,
    reinforcements,
)
from port.games.steel_fortress.rules.state import Card, Phase
from port.games.steel_fortress.rules.view import View

_ADMIRAL_WORTH = 2
"""What a sea plan must gain over the best on land, in armies, to be worth the card."""


class ComputerPlayer:
    """Plays one seat at one level. It keeps its march and its placement from one order to the next."""

    def __init__(self, level: Controller, chance: Chance) -> None:
        self._level, self._difficulty, self._chance = level, DIFFICULTIES[level], chance
        self._placement: dict[int, int] = {}
        """Armies decided on and not yet placed, by territory."""
        self._march: tuple[int, ...] = ()
        self._march_round = 0
        self._least_odds = 0.0

    def decide(self, view: View) -> Generator[None, None, Order]:
        seat = view.seat
        assert seat is not None
        self._difficulty = difficulty_of(self._level, len(view.players), view.players[seat].temperament)
        match view.phase:
            case Phase.FORTRESS:
                return o.BuildFortress(setup_choices.choose_fortress(view, self._difficulty, self._chance))
            case Phase.CLAIM:
                return o.Claim(setup_choices.choose_claim(view, seat, self._difficulty, self._chance))
            case Phase.HIDE:
                return o.Hide(setup_choices.choose_hideout(view, seat, self._difficulty, self._chance))
            case Phase.DEFEND:
                return _defend(view, seat)
            case Phase.ADVANCE:
                return choose_advance(self._evaluation(view, seat))
            case Phase.REGROUP:
                return choose_regrouping(self._evaluation(view, seat))
        if (
            order := self._continue_march(view, seat)
            if view.phase is Phase.PLAY
            else self._next_deployment(view, seat)
        ):
            return order
        yield
        evaluation = self._evaluation(view, seat)
        if view.phase is Phase.PLAY:
            return (yield from self._play(evaluation))
        self._placement = yield from plan_placement(evaluation, self._difficulty)
        return self._next_deployment(view, seat) or o.GiveUpArmies()

    def _evaluation(self, view: View, seat: int) -> Evaluation:
        kind = SearchingEvaluation if self._difficulty.searches else Evaluation
        return kind(view, seat, self._difficulty, self._chance)

    def _next_deployment(self, view: View, seat: int) -> Order | None:
        """The next order of the placement that has been planned, if any of it is left."""
        for territory, wanted in self._placement.items():
            room = min(wanted, view.to_place, s.MAX_ARMIES - view.armies[territory])
            if room and view.owners[territory] == seat:
                armies = max(value for value in s.ARMS_VALUES if value <= room)
                self._placement[territory] -= armies
                return o.Deploy(territory, armies)
        return None

    def _play(self, evaluation: Evaluation) -> Generator[None, None, Order]:
        """Play a card, begin a march or end the turn."""
        view = evaluation.view
        hand = () if view.has_attacked else view.hand
        if Card.TROOPS in hand:
            return o.PlayTroops()
        agents = 0 if is_truce(view) else hand.count(Card.AGENT)
        plan = yield from _best_plan(evaluation, view.admiral, agents)
        if Card.ADMIRAL in hand and not view.admiral:
            # A smaller hand is dealt up to three, so a spare card is better spent than kept.
            by_sea = yield from _best_plan(evaluation, True, agents)
            gain = (by_sea.worth if by_sea else 0) - (plan.worth if plan else 0)
            if gain > _ADMIRAL_WORTH or hand.count(Card.ADMIRAL) > 1 or self._difficulty.is_efficient:
                return o.PlayAdmiral()
        if agents and (victim := self._agent_target(evaluation, plan)) is not None:
            return o.PlayAgent(victim)
        if plan is None:
            return _attack_besiegers(evaluation) or o.EndTurn()
        source = plan.route.path[0]
        worth_spending = view.round > 8 or (self._difficulty.is_efficient and view.hidden_force >= 6)
        if hidden_armies_at(view, source) and (
            plan.victim is not None or view.armies[source] < 3 or worth_spending
        ):
            return o.BringOut(evaluation.seat)
        self._march, self._march_round = plan.route.path, view.round
        self._least_odds = plan.route.odds(view.armies[source]) / 2 - 0.01
        return _attack(view, source, plan.route.path[1])

    def _agent_target(self, evaluation: Evaluation, plan: Plan | None) -> int | None:
        """Whose fortress an Agent strikes: the one about to be stormed, or else the best one worth a card."""
        view = evaluation.view
        garrisons = {rival: view.armies[view.players[rival].fortress or 0] for rival in evaluation.rivals}
        if plan and plan.victim is not None:
            return plan.victim if garrisons[plan.victim] > 1 else None
        worth_a_card = {rival: armies for rival, armies in garrisons.items() if armies > s.AGENT_KILLS}
        return evaluation.best_victim(worth_a_card) if worth_a_card else None

    def _continue_march(self, view: View, seat: int) -> Order | None:
        """The next attack of the march under way, for as long as it goes about as planned."""
        march = self._march if self._march_round == view.round else ()
        if len(march) > 1 and view.owners[march[1]] == seat:
            march = march[1:]
        self._march = ()
        if len(march) < 2 or any(view.owners[each] == seat for each in march[1:]):
            return None
        armies = view.armies[march[0]]
        if march[0] == view.hideout and hidden_armies_at(view, march[0]) and is_fortress(view, march[-1]):
            self._march = march
            return o.BringOut(seat)
        if armies < 3 or RouteFinder(view).along(march).odds(armies) < self._least_odds:
            return None
        self._march = march
        return _attack(view, march[0], march[1])


def _best_plan(evaluation: Evaluation, admiral: bool, agents: int) -> Generator[None, None, Plan | None]:
    """Return the best march of any stack, if one is worth making. Each stack is one step of thought."""
    view, plans = evaluation.view, []
    for source in evaluation.own:
        armies = min(view.armies[source] + hidden_armies_at(view, source), s.MAX_ARMIES)
        if armies > 2:
            plans.append(evaluation.best_plan(source, armies, admiral, agents))
            yield
    return best_plan_of(plan for plan in plans if plan and plan.worth > 0)


def _attack_besiegers(evaluation: Evaluation) -> Order | None:
    """An attack out of the fortress, if there would otherwise be no room for the reinforcements."""
    view, fortress = evaluation.view, evaluation.fortress
    if sum(s.MAX_ARMIES - view.armies[each] for each in evaluation.own) >= reinforcements(
        view, evaluation.seat
    ):
        return None
    besiegers = [
        each
        for each in view.board.neighbours[fortress]
        if view.owners[each] != evaluation.seat and view.armies[each] > 1 and not is_truce(view)
    ]
    return _attack(view, fortress, max(besiegers, key=view.armies.__getitem__)) if besiegers else None


def _attack(view: View, source: int, target: int) -> Order:
    general = Card.GENERAL in view.hand and view.armies[target] > 1
    return o.Attack(source, target, most_attackers(view, source, target), general)


def _defend(view: View, seat: int) -> Order:
    assert view.attack is not None
    source, target = view.attack.source, view.attack.target
    hidden = hidden_armies_at(view, target)
    if hidden and view.armies[target] == 1 and view.armies[source] < 2 * hidden + 2:
        return o.BringOut(seat)
    return o.Defend(most_defenders(view, target), Card.COMMANDER in view.hand)
