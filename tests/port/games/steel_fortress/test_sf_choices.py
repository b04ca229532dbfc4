"""The balanced start, the house rules, and maps from files."""

import json
import random

import pytest

from port.engine.host import MatchHost
from port.errors import InputError
from port.games.steel_fortress import opponent
from port.games.steel_fortress.rules import dice, map_files
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.rules.rule_set import RuleSet
from port.games.steel_fortress.rules.state import Phase
from port.games.steel_fortress.screens.charts import chart_of
from tests.support.fortress import AT, position
from tests.support.needs import SAMPLES

ALL_CHOICES = {"map": "meridia", "balanced": True, "two-pairs": True, "choose-advance": True, "regroup": True}
MERIDIA = map_files.find_map("meridia")


def under(rules, **arrangement):
    game = position(**arrangement)
    game.state.rules = rules
    return game


def test_a_balanced_start_pays_later_players_and_spares_the_fortresses_for_a_round():
    game = SteelFortress.factory_for({"balanced": True})(1, ["human"] * 2)
    assert [player.reserve for player in game.state.players] == [40, 49]
    game = under(RuleSet(balanced=True), own={0: ["Saxony"]}, armies={"Saxony": 9}, hands={0: ["Agent"]})
    blows = o.Attack(AT["Saxony"], AT["Berlin"], 2), o.PlayAgent(1)
    assert all("truce" in game.why_illegal(order) for order in blows)
    assert game.why_illegal(o.Attack(AT["Saxony"], AT["Rhine"], 3)) is None
    game.state.round = 2
    assert [game.why_illegal(order) for order in blows] == [None, None]


def test_two_pairs_of_dice_have_the_odds_of_risk():
    assert dice.roll_odds(3, 2, True) == pytest.approx(
        {(2, 0): 2890 / 7776, (1, 1): 2611 / 7776, (0, 2): 2275 / 7776}
    )
    game = under(RuleSet(two_pairs=True), armies={"Paris": 30, "Brittany": 30})
    for attackers, left in ((3, 58), (1, 57)):
        game.apply(o.Attack(AT["Paris"], AT["Brittany"], attackers))
        game.apply(o.Defend(2))
        assert game.state.armies[AT["Paris"]] + game.state.armies[AT["Brittany"]] == left


@pytest.mark.parametrize("two_pairs", [False, True])
def test_the_chance_of_a_capture_is_how_often_one_happens(two_pairs):
    taken = 0
    for seed in range(600):
        game = under(RuleSet(two_pairs=two_pairs), armies={"Paris": 7, "Brittany": 5}, seed=seed)
        armies, source, target = game.state.armies, AT["Paris"], AT["Brittany"]
        while armies[source] > 1:
            game.apply(o.Attack(source, target, min(armies[source] - 1, 3)))
            game.apply(o.Defend(min(armies[target], 2)))
        taken += game.state.owners[target] == 0
    assert taken / 600 == pytest.approx(dice.capture_odds(3, two_pairs)[7][5], abs=0.05)


def test_the_attacker_chooses_how_many_follow_those_that_rolled():
    game = under(RuleSet(choose_advance=True), armies={"Paris": 30})
    armies = game.state.armies
    while game.state.phase is not Phase.ADVANCE:
        game.apply(o.Attack(AT["Paris"], AT["Brittany"], 3))
        game.apply(o.Defend(1))
    behind = armies[AT["Paris"]]
    assert game.why_illegal(o.Advance(behind))
    game.apply(o.Advance(4))
    assert (armies[AT["Paris"]], armies[AT["Brittany"]], game.state.phase) == (behind - 4, 7, Phase.PLAY)


def test_regrouping_goes_through_ones_own_land_once():
    game = under(RuleSet(regroup=True), own={0: ["Brittany", "Gascony", "Rome"]}, armies={"Gascony": 9})
    game.apply(o.EndTurn())
    assert "No way" in game.why_illegal(o.Regroup(AT["Gascony"], AT["Rome"], 1))
    assert game.why_illegal(o.Regroup(AT["Gascony"], AT["Paris"], 9))
    game.apply(o.Regroup(AT["Gascony"], AT["Paris"], 8))
    assert (game.state.armies[AT["Paris"]], game.state.phase) == (9, Phase.REINFORCE)


def test_random_play_under_every_choice_always_saves_and_loads():
    game, chooser = SteelFortress.factory_for(ALL_CHOICES)(1, ["random"] * 3), random.Random(1)
    phases = set()
    for _ in range(1500):
        if orders := game.legal_orders():
            game.apply(chooser.choice(orders))
        assert game.clone().save() == game.save()
        phases.add(game.state.phase)
    assert {Phase.ADVANCE, Phase.REGROUP} <= phases


def test_computers_finish_a_game_under_every_choice():
    game = SteelFortress.factory_for(ALL_CHOICES)(2, ["expert", "hard", "easy"])
    MatchHost(game, opponent.create).run(100)
    assert game.winner is not None
    assert len({(player.name, player.temperament) for player in game.state.players}) == 3


def test_simulate_counts_the_first_players_wins(cli):
    result = json.loads(
        cli("simulate", "steel-fortress", "--seats", "hard,random", "--games", 4, "--balanced", "--json")[1]
    )
    assert (result["wins"], result["first_player_wins"]) == ([4, 0], 2)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_map_as_editors_save_it(tmp_path, encoding, newline):
    text = (SAMPLES / "steel-fortress" / "map-v1.txt").read_text().replace("Skarn", "Skårn")
    (tmp_path / "map.txt").write_bytes(text.replace("\n", f"  {newline}").encode(encoding))
    board = map_files.board_of(map_files.open_map(tmp_path / "map.txt"))
    assert board.territories[0][:3] == ("Skårn", "Norland", True)
    assert board.neighbours == map_files.board_of(MERIDIA).neighbours


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("map 1", "map 2", "newer"),
        ("B: Hoarfell", "A: Hoarfell", "line 7: each territory needs"),
        ("Norland 4", "Norland", "line 5: a zone has a name, and then its pay"),
        ("line: 7 W\n", "line: 7 x\n", "an attack line has"),
        ("..TT..TTT", "..TT..T?T", "column 34 has '\\?'"),
        ("..TT..TTT", "..TT..TT", "64 cells"),
        ("zone: Steppe", "z: Atlantis\nzone: Steppe", "Atlantis has 0 cells"),
        ("line: 7 W\nline: 7 6\n", "", "leads from Skarn to Pearl"),
    ],
)
def test_a_bad_map_says_what_is_wrong(old, new, message):
    assert old in MERIDIA
    with pytest.raises(InputError, match=message):
        map_files.board_of(MERIDIA.replace(old, new))


def test_meridias_picture_shows_the_borders_and_coasts_that_its_rules_have():
    board = map_files.board_of(MERIDIA)
    chart = chart_of(board)
    regions = chart.regions.astype(int) - 1
    pairs = {
        frozenset(pair)
        for one, other in ((regions[1:], regions[:-1]), (regions[:, 1:], regions[:, :-1]))
        for pair in zip(one[one != other].tolist(), other[one != other].tolist(), strict=True)
        if len(board.all) not in pair
    }
    borders = {frozenset((one, other)) for one in board.all for other in board.territories[one].borders}
    assert pairs == borders | {frozenset((each, -1)) for each in board.coast}
    assert [regions[y, x] for x, y in chart.badges] == list(board.all)
