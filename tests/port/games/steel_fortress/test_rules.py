"""Each rule of the manual."""

from collections import Counter

import pytest

from port.engine.contract import IllegalOrderError, seen_by
from port.games.steel_fortress.rules import dice
from port.games.steel_fortress.rules import events as e
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.rules.position import reinforcements
from port.games.steel_fortress.rules.state import Card, Phase
from tests.support.fortress import AT, FORTRESSES, position


def refusal(game, order):
    with pytest.raises(IllegalOrderError) as error:
        game.apply(order)
    return str(error.value)


def attack(source, target, armies=1, general=False):
    return o.Attack(AT[source], AT[target], armies, general)


def storm(game, source, target):
    events = []
    while game.state.owners[AT[target]] != 0:
        events += game.apply(attack(source, target, 2)) + game.apply(o.Defend(1))
    return events


def end_turn(game, deck=None):
    """Place the reinforcements on the fortress. `deck` is all that the next player can be dealt."""
    if deck is not None:
        game.state.deck = [Card(card) for card in deck]
    events = game.apply(o.EndTurn())
    while game.state.phase is Phase.REINFORCE:
        events += game.apply(o.Deploy(game.state.players[game.state.current].fortress, 1))
    return events


def names(zone):
    return [EUROPE.territories[each].name for each in EUROPE.zones[zone]]


@pytest.mark.parametrize(("players", "armies"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_the_set_up(players, armies):
    game = SteelFortress.start(1, ["human"] * players)
    state = game.state
    for name in FORTRESSES[:players]:
        game.apply(o.BuildFortress(AT[name]))
    assert "occupied" in refusal(game, o.Claim(AT["Paris"]))
    for claim in range(players, 44):
        assert game.deciding_seat == claim % players
        game.apply(game.legal_orders()[0])
    assert state.armies == [1] * 44
    assert (game.deciding_seat, state.to_place) == (0, 5)
    assert "only 5" in refusal(game, o.Deploy(AT["Paris"], 10))
    assert "not yours" in refusal(game, o.Deploy(AT["Berlin"], 1))
    game.apply(o.Deploy(AT["Paris"], 5))
    assert (game.deciding_seat, state.to_place) == (1, 5)
    while state.phase is Phase.MUSTER:
        game.apply(game.legal_orders()[0])
    for seat in range(players):
        assert (
            sum(count for owner, count in zip(state.owners, state.armies, strict=True) if owner == seat)
            == armies
        )
        assert "fortress" in refusal(game, o.Hide(AT["Berlin"]))
        game.apply(o.Hide(AT["Rome"]))
    assert game.turn == (1, 0)


def test_where_a_fortress_may_stand():
    game = SteelFortress.start(1, ["human"] * 3)
    assert "Independent" in refusal(game, o.BuildFortress(AT["Rome"]))
    game.apply(o.BuildFortress(AT["Paris"]))
    assert "French zone already" in refusal(game, o.BuildFortress(AT["Gascony"]))


def test_the_deck():
    deck = Counter(SteelFortress.start(1, ["human"] * 2).state.deck)
    assert deck == {"Admiral": 10, "Agent": 8, "Commander": 3, "Fort Bonus": 8, "General": 3, "Troops": 16}


@pytest.mark.parametrize(("held", "after"), [(0, 4), (2, 4), (3, 4), (5, 6)])
def test_a_hand_is_filled_to_three_and_gets_one_more(held, after):
    game = position(hands={1: ["Admiral"] * held})
    end_turn(game, ["Agent"] * 8)
    assert len(game.state.players[1].hand) == after


def test_an_empty_deck_deals_what_it_has():
    game = position()
    end_turn(game, ["Agent"])
    assert game.state.players[1].hand == ["Agent"]


def test_fort_bonuses_play_themselves_and_the_excess_is_placed():
    game = position(armies={"Berlin": 92})
    end_turn(game, ["Fort Bonus"] * 2)
    state = game.state
    assert (state.armies[AT["Berlin"]], state.to_place, state.players[1].hand) == (99, 3, [])
    assert state.deck == ["Fort Bonus"] * 2
    for _ in range(3):
        game.apply(o.Deploy(AT["Rome"], 1))
    assert (state.phase, game.deciding_seat) == (Phase.PLAY, 1)


def test_troops_are_all_played_at_once_and_recycled():
    game = position(hands={0: ["Troops", "Agent", "Troops"]})
    game.apply(o.PlayTroops())
    assert (game.state.to_place, game.state.players[0].hand) == (6, ["Agent"])
    assert game.state.deck.count("Troops") == 16


@pytest.mark.parametrize(("garrison", "left"), [(10, 6), (3, 1)])
def test_an_agent_destroys_four_but_takes_no_fortress(garrison, left):
    game = position(armies={"Berlin": garrison}, hands={0: ["Agent"]})
    assert "another player" in refusal(game, o.PlayAgent(0))
    game.apply(o.PlayAgent(1))
    assert game.state.armies[AT["Berlin"]] == left


def test_an_admiral_joins_the_coasts_for_one_turn():
    game = position(armies={"Paris": 9}, hands={0: ["Admiral"] * 2})
    assert "without an Admiral" in refusal(game, attack("Paris", "Ukraine"))
    game.apply(o.PlayAdmiral())
    game.apply(o.PlayAdmiral())
    assert attack("Paris", "Ukraine") in game.legal_orders()
    assert "cannot reach" in refusal(game, attack("Paris", "Moscow"))
    end_turn(game, [])
    end_turn(game, [])
    assert "without an Admiral" in refusal(game, attack("Paris", "Ukraine"))


def test_no_cards_once_attacking():
    game = position(armies={"Paris": 9}, hands={0: ["Admiral", "Agent", "Troops"]})
    game.apply(attack("Paris", "Brittany"))
    game.apply(o.Defend(1))
    for order in (o.PlayAdmiral(), o.PlayAgent(1), o.PlayTroops()):
        assert "once you have attacked" in refusal(game, order)


def test_how_many_may_attack_and_defend():
    game = position(own={0: ["Saxony", "Norway"]}, armies={"Saxony": 4, "Norway": 3, "Rhine": 5})
    most = {}
    for order in game.legal_orders():
        if isinstance(order, o.Attack):
            most[EUROPE.territories[order.target].name] = order.armies
    assert (most["Rhine"], most["Berlin"], most["Denmark"]) == (3, 2, 2)
    assert "needs two" in refusal(game, attack("Paris", "Brittany"))
    game.apply(attack("Saxony", "Rhine", 3))
    assert (game.deciding_seat, game.turn[1]) == (1, 0)
    assert game.legal_orders() == [o.Defend(1), o.Defend(2)]


@pytest.mark.parametrize(
    ("attackers", "defenders", "percentages"),
    [
        (1, 1, (41.7, 58.3, 27.8)),
        (1, 2, (25.5, 42.1, 13.9)),
        (2, 1, (57.9, 74.5, 41.7)),
        (2, 2, (39.0, 61.0, 22.4)),
        (3, 1, (66.0, 82.6, 49.4)),
        (3, 2, (47.2, 71.9, 27.9)),
    ],
)
def test_each_attack_kills_one_army_at_the_references_odds(attackers, defenders, percentages):
    game = position()
    state = game.state
    for (general, commander), percentage in zip(
        ((False, False), (True, False), (False, True)), percentages, strict=True
    ):
        odds = dice.roll_odds(attackers, defenders, False, general, commander)[1, 0]
        assert 100 * odds == pytest.approx(percentage, abs=0.06)
        wins = 0
        for _ in range(2000):
            state.armies[AT["Paris"]] = state.armies[AT["Brittany"]] = 9
            state.players[0].hand, state.players[1].hand = [Card.GENERAL], [Card.COMMANDER]
            game.apply(attack("Paris", "Brittany", attackers, general))
            game.apply(o.Defend(defenders, commander))
            assert state.armies[AT["Paris"]] + state.armies[AT["Brittany"]] == 17
            assert [not player.hand for player in state.players] == [general, commander]
            wins += state.armies[AT["Paris"]] == 9
        assert wins / 20 == pytest.approx(percentage, abs=3.5)


def test_all_but_one_move_in():
    game = position(armies={"Paris": 30})
    losses = sum(
        isinstance(event, e.Fought) and not event.attacker_won for event in storm(game, "Paris", "Brittany")
    )
    assert (game.state.armies[AT["Paris"]], game.state.armies[AT["Brittany"]]) == (1, 29 - losses)


def test_the_manuals_example_of_reinforcements():
    game = position(
        ["human"] * 4, own={0: names("French") + names("British") + names("Ottoman") + names("Independent")}
    )
    game.state.players[0].conquests = 2
    assert game.apply(o.EndTurn()) == [e.Reinforced(0, 42)]
    assert reinforcements(game.state, 1) == 8


def test_the_limit_of_99():
    game = position(own={0: ["Rome"]}, armies={"Paris": 90})
    game.apply(o.EndTurn())
    assert "room" in refusal(game, o.GiveUpArmies())
    game.state.armies[AT["Paris"]] = 95
    assert "99" in refusal(game, o.Deploy(AT["Paris"], 5))
    assert e.ArmiesLost(0, 8) in game.apply(o.GiveUpArmies())
    assert game.turn == (1, 1)


def test_hidden_armies():
    game = position(own={0: ["Naples"]}, armies={"Rome": 95, "Naples": 5}, hands={0: ["Troops"] * 2})
    game.state.players[0].hideout = game.state.players[1].hideout = AT["Rome"]
    assert "until a Troops card" in refusal(game, o.BringOut(1))
    game.apply(o.PlayTroops())
    assert "do not own" in refusal(game, o.BringOut(0))
    assert game.apply(o.BringOut(1)) == [e.BroughtOut(1, AT["Rome"], 4, 2)]
    assert (game.state.armies[AT["Rome"]], game.deciding_seat) == (99, 0)
    assert "gone" in refusal(game, o.BringOut(1))


def test_hidden_armies_come_out_where_a_territory_was_captured():
    game = position(armies={"Paris": 30})
    game.state.players[0].hideout, game.state.hidden_force = AT["Brittany"], 9
    storm(game, "Paris", "Brittany")
    before = game.state.armies[AT["Brittany"]]
    game.apply(o.BringOut(0))
    assert game.state.armies[AT["Brittany"]] == before + 9


def test_conquering_a_fortress_and_winning():
    own, armies = {0: ["Saxony", "Ukraine"], 1: ["Rome"]}, {"Saxony": 30, "Ukraine": 30, "Rome": 7}
    game = position(["human"] * 3, own=own, armies=armies, hands={1: ["General"]})
    state = game.state
    state.players[1].hideout, state.hidden_force = AT["Rome"], 3
    assert e.Conquered(0, 1) in storm(game, "Saxony", "Berlin")
    assert (state.owners[AT["Rome"]], state.armies[AT["Rome"]], state.players[0].hand) == (0, 7, ["General"])
    assert (state.players[1].hideout, reinforcements(state, 0), game.winner) == (None, 16, None)
    end_turn(game, [])
    assert game.turn == (1, 2)
    end_turn(game, [])
    assert storm(game, "Ukraine", "Moscow")[-1] == e.Won(0)
    assert (game.winner, game.legal_orders()) == (0, [])


def test_a_seat_learns_nothing_of_anothers_cards_or_hideout():
    one, other = position(hands={1: ["Commander"]}, seed=1), position(hands={1: ["Agent"]}, seed=2)
    one.state.players[1].hideout, other.state.players[1].hideout = AT["Rome"], AT["Wales"]
    for player, twin in zip(one.state.players, other.state.players, strict=True):
        player.temperament = twin.temperament
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)
    dealt = [end_turn(one, ["Agent"] * 5), end_turn(other, ["General"] * 5)]
    assert seen_by(dealt[0], 0) == seen_by(dealt[1], 0)
    assert seen_by(dealt[0], 1) != seen_by(dealt[1], 1)
    assert seen_by([e.Hid(1, 7)], 0) == [e.Hid(1, None)]
