"""Grunt Fest's rules and its table of odds, against the manual."""

from collections import Counter

import pytest

from port.engine.contract import seen_by
from port.engine.host import MatchHost
from port.games.grunt_fest import opponent
from port.games.grunt_fest.rules import combat
from port.games.grunt_fest.rules.events import Discarded, Drew, Ended, Struck
from port.games.grunt_fest.rules.game import GruntFest
from port.games.grunt_fest.rules.orders import Discard, Draw, Play
from port.games.grunt_fest.rules.state import Unit
from port.games.grunt_fest.rules.tables import FIRERS, MEN, odds

LIGHT, VEHICLES = ("APC", "SCT", "AT"), ("TNK", "APC", "SCT", "AT")
SPECIAL = {"Minefield", "Reinforcement", "Friendly fire"}


def position(ours, theirs, draws="Squad", seed=1):
    """The USA is about to draw."""
    game = GruntFest.start(seed, ["human", "hard"])
    state = game.state
    state.first = state.current = 0
    for side, kinds in zip(state.sides, (ours, theirs), strict=True):
        side.platoon = [Unit(number, kind, MEN[kind]) for number, kind in enumerate(kinds.split(), 1)]
    state.deck = ["Cannon"] * 9 + [draws]
    return game


def kills(card, kind):
    return odds(card, kind).destroys


def test_the_decks_and_the_deal():
    mixes, tosses = set(), Counter()
    for seed in range(100):
        state = GruntFest.start(seed, ["human"] * 2).state
        cards = Counter([*state.deck, *state.sides[0].hand, *state.sides[1].hand])
        assert [cards[each] for each in ("Artillery", "Air support", *SPECIAL)] == [3, 3, 2, 2, 2]
        assert (cards.total(), sum(cards[each] for each in FIRERS)) == (104, 92)
        for side in state.sides:
            assert (len(side.hand), len(side.platoon), SPECIAL & set(side.hand)) == (5, 5, set())
            vehicles = Counter([*side.reserve, *(unit.kind for unit in side.platoon)])
            assert vehicles == {"TNK": 6, "APC": 38, "SCT": 4, "AT": 4}
            assert all(unit.men == (10 if unit.kind == "APC" else 4) for unit in side.platoon)
        mixes.add(tuple(cards[each] for each in FIRERS))
        tosses[state.current] += 1
    assert len(mixes) > 90
    assert 35 < tosses[0] < 65


def test_a_turn_is_a_draw_and_then_a_play_or_a_discard():
    game = position("APC", "APC APC", "Artillery")
    hand = game.state.sides[0].hand
    assert game.legal_orders() == [Draw()]
    game.apply(Draw())
    assert game.why_illegal(Draw())
    assert len(hand) == 5
    events = game.apply(Discard(first := hand[0]))
    assert (hand[0], len(hand), game.deciding_seat) == ("Artillery", 5, 1)
    assert (events, seen_by(events, 1)) == ([Discarded(0, first)], [Discarded(0, None)])


@pytest.mark.parametrize(
    ("kind", "cards"),
    [
        ("TNK", {"Main gun", "Machine gun"}),
        ("APC", {"Missile", "Cannon", "Squad"}),
        ("SCT", {"Missile", "Cannon"}),
        ("AT", {"Missile"}),
        ("INF", {"Squad"}),
    ],
)
def test_who_may_use_each_weapon(kind, cards):
    game = position(kind, "APC", "Air support")
    game.state.sides[0].hand = list(FIRERS)
    game.apply(Draw())
    assert {order.card for order in game.legal_orders() if isinstance(order, Play)} == cards | {"Air support"}


@pytest.mark.parametrize(
    ("card", "kind", "share"),
    [
        ("Artillery", "TNK", 40),
        ("Artillery", "INF", 65),
        ("Air support", "AT", 40),
        ("Air support", "INF", 55),
    ],
)
def test_artillery_and_air_support(card, kind, share):
    state, destroyed = position("APC", kind).state, 0
    unit = state.sides[1].platoon[0]
    for _ in range(4000):
        state.sides[1].platoon = [unit]
        destroyed += combat.strike(state, 1, unit, card).destroyed
    assert destroyed / 40 == pytest.approx(share, abs=2.5)
    assert {kills(card, each) for each in VEHICLES} == {40}


def test_crews_lose_men_a_vehicle_dies_at_none_and_half_the_squads_get_out():
    state, worn, results = position("APC", "APC").state, Unit(1, "APC", 2), Counter()
    for _ in range(6000):
        state.sides[1].platoon = [worn]
        after = combat.strike(state, 1, worn, "Cannon").after
        results[after and (after.kind, after.men)] += 1
    assert set(results) == {None, ("INF", 1), ("APC", 1), ("APC", 2)}
    gone = results[None] + results["INF", 1]
    assert gone / 60 == pytest.approx(odds("Cannon", "APC").finishes(2), abs=2)
    assert results["INF", 1] / gone == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(("card", "struck"), [("Minefield", 3), ("Friendly fire", 1), ("Reinforcement", 0)])
def test_a_special_event_acts_at_once_and_is_the_play(card, struck):
    game = position("APC TNK INF", "APC", card)
    events = game.apply(Draw())
    assert seen_by(events, 1)[0] == Drew(0, card)
    assert [each.seat for each in events if isinstance(each, Struck)] == [0] * struck
    assert (game.deciding_seat, game.state.drawn) == (1, None)
    assert len(game.state.sides[0].reserve) == 47 - (not struck)


def test_no_more_than_seven_vehicles_or_five_cards():
    most = 0
    for seed in range(150):
        game = GruntFest.start(seed, ["random"] * 2)
        while not game.is_over:
            game.apply(next((each for each in game.legal_orders() if isinstance(each, Discard)), Draw()))
            most = max(most, *(len(side.platoon) for side in game.state.sides))
        assert all(len(side.hand) == 5 for side in game.state.sides)
    assert most == 7


def test_destroying_the_last_unit_wins_and_scores():
    for seed in range(20):
        game = position("TNK", "AT", "Main gun", seed)
        game.apply(Draw())
        if game.apply(Play("Main gun", 1))[-1] == Ended("destroyed", 0):
            break
    assert game.score == 2 * (100 + 400 + 90)


@pytest.mark.parametrize(("ours", "winner"), [("TNK APC", 0), ("APC APC", None), ("APC INF", 1)])
def test_when_the_deck_runs_out_the_stronger_wins_and_a_tie_scores_nothing(ours, winner):
    game = position(ours, "APC APC")
    game.state.deck = ["Squad"]
    game.apply(Draw())
    assert game.apply(Discard("Squad"))[-1] == Ended("deck", winner)
    assert bool(game.score) == (winner is not None)


def test_the_main_gun_is_the_most_powerful_and_excellent_against_vehicles():
    for kind in VEHICLES:
        assert kills("Main gun", kind) > max(
            50, *(odds(card, kind, "AT").destroys for card in list(FIRERS)[1:])
        )


def test_the_missile_is_next_and_very_accurate():
    for kind in VEHICLES:
        assert kills("Missile", kind) > max(kills(card, kind) for card in ("Cannon", "Machine gun", "Squad"))
        assert sum(odds("Missile", kind)[:2]) >= 65


@pytest.mark.parametrize("card", ["Main gun", "Missile"])
def test_heavy_weapons_are_not_very_effective_against_infantry(card):
    assert kills(card, "INF") <= 10


@pytest.mark.parametrize("card", ["Cannon", "Machine gun", "Squad"])
def test_light_weapons_are_best_against_infantry_and_worst_against_tanks(card):
    assert all(kills(card, "INF") > kills(card, kind) > kills(card, "TNK") for kind in LIGHT)
    assert kills(card, "INF") >= 45
    assert kills(card, "TNK") <= 10


def test_cannon_and_squads_are_good_against_light_vehicles_and_machine_guns_somewhat_effective():
    for kind in LIGHT:
        assert min(kills("Cannon", kind), kills("Squad", kind)) >= 25 > kills("Machine gun", kind) > 0


@pytest.mark.parametrize("card", [*FIRERS, "Minefield", "Friendly fire"])
def test_tanks_are_the_best_armoured_and_anti_tank_vehicles_the_worst(card):
    assert kills(card, "TNK") < kills(card, "APC") == kills(card, "SCT") < kills(card, "AT")


def test_an_anti_tank_vehicle_is_the_best_tank_destroyer_of_those_with_missiles():
    assert odds("Missile", "TNK", "AT").destroys > odds("Missile", "TNK", "APC").destroys


def decision(game, level):
    game.state.sides[0].controller = level
    game.apply(Draw())
    host, orders = MatchHost(game, opponent.create), []
    host.follow(lambda transition: orders.append(transition.order))
    while not orders:
        assert host.step()
    return orders[0]


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
def test_the_opponent_cannot_see_the_other_hand_or_the_deck(level):
    games = position("TNK APC", "APC TNK AT"), position("TNK APC", "APC TNK AT")
    games[1].state.sides[1].hand, games[1].state.deck[:9] = ["Artillery"] * 5, ["Minefield"] * 9
    assert games[0].view(0) == games[1].view(0)
    assert decision(games[0], level) == decision(games[1], level)


def test_hard_goes_for_the_tank_and_sends_light_weapons_against_infantry():
    for cards, choice in (
        (["Main gun"] * 5, Play("Main gun", 2)),
        (["Machine gun"] * 5, Play("Machine gun", 3)),
    ):
        game = position("APC APC TNK", "APC TNK INF APC")
        game.state.sides[0].hand, game.state.deck[-1] = cards, cards[0]
        assert decision(game, "hard") == choice
