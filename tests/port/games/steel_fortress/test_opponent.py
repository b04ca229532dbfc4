"""What the computer does in given positions. Its strength is measured by scripts/benchmark."""

import pytest

from port.engine.host import MatchHost
from port.games.steel_fortress import opponent
from port.games.steel_fortress.opponent.evaluation import Evaluation
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.board import EUROPE
from tests.support.fortress import AT, position

pytestmark = pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])


def orders_of(game, count=None):
    """The next so many orders of the computers, or all those of the present turn."""
    host, orders, turn = MatchHost(game, opponent.create), [], game.turn
    host.follow(lambda transition: orders.append(transition.order))
    while game.turn == turn and len(orders) != count and host.step():
        pass
    return orders


def test_it_storms_a_fortress_with_its_cards_and_hidden_armies(level):
    hand = ["Admiral", "Agent", "General", "Troops"]
    game = position(
        [level, "easy"], own={0: ["Rome"]}, armies={"Rome": 24, "Berlin": 18, "Paris": 5}, hands={0: hand}
    )
    game.state.players[0].hideout = AT["Rome"]
    orders = orders_of(game)
    assert {o.PlayAdmiral(), o.PlayAgent(1), o.PlayTroops(), o.BringOut(0)} <= set(orders)
    assert any(isinstance(order, o.Attack) and order.general for order in orders)
    assert game.winner == 0


def test_it_defends_with_a_commander_and_hidden_armies(level):
    game = position(["human", level], armies={"Paris": 5}, hands={1: ["Commander"]})
    game.state.players[1].hideout, game.state.hidden_force = AT["Brittany"], 6
    game.apply(o.Attack(AT["Paris"], AT["Brittany"], 3))
    assert orders_of(game, 2) == [o.BringOut(1), o.Defend(2, commander=True)]


def test_it_attacks_when_reinforcements_would_be_wasted(level):
    names = [land.name for land in EUROPE.territories]
    game = position([level, "easy"], own={0: set(names) - {"Berlin"}}, armies=dict.fromkeys(names, 99))
    orders_of(game)
    assert game.winner == 0


def test_one_step_of_thought_plans_for_one_stack_at_most(level, monkeypatch):
    names = [land.name for land in EUROPE.territories]
    own, hand = set(names[::2]) - {"Berlin"}, ["Admiral", "Troops"]
    game = position([level, "easy"], own={0: own}, armies=dict.fromkeys(names, 9), hands={0: hand})
    host, steps, best_plan = MatchHost(game, opponent.create), [], Evaluation.best_plan

    def counted(evaluation, source, *more):
        steps[-1].add(source)
        return best_plan(evaluation, source, *more)

    monkeypatch.setattr(Evaluation, "best_plan", counted)
    while not game.state.has_attacked:
        steps.append(set())
        host.step()
    assert max(map(len, steps)) == 1
    assert len(set().union(*steps)) > 15
