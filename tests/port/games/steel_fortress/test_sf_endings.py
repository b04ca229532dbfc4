"""Alarms, standing orders, defeat and the ending, through the screens."""

import numpy as np

from port.engine.results import read_results, results_path
from port.games.steel_fortress.rules.orders import StandingOrders
from port.games.steel_fortress.rules.rule_set import RuleSet
from port.games.steel_fortress.rules.state import Phase
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.cards import PLAYABLE
from tests.support.fortress import AT, FortressDriver, position


def shows_picture(driver, name):
    return np.array_equal(driver.runner.screen.bitmap.read()[200:440], art.picture(name).pens[200:440])


def doomed(tmp_path, seats):
    armies = {"Saxony": 70, "Berlin": 12, "Paris": 50, "Moscow": 99}
    driver = FortressDriver(tmp_path, position(seats, own={0: ["Saxony"]}, armies=armies))
    driver.do("wait 9")
    assert driver.shows_heading("ALARM: YOUR FORTRESS")
    driver.do("key f", "wait 20")
    return driver


def test_losing_has_its_own_screen_and_counts_at_once(tmp_path):
    driver = doomed(tmp_path, ["hard", "human", "easy"])
    assert shows_picture(driver, "defeat")
    assert [
        (each.outcome, each.against)
        for each in read_results(results_path(tmp_path / "saves"), "steel-fortress")
    ] == [("lost", "hard")]
    assert [line.loser for line in driver.program.screens.context.narrator.dispatches].count(1) == 2
    turn = driver.program.game.turn
    driver.do("key w", "wait 60")
    assert driver.program.game.turn != turn


def test_the_ending_has_the_final_map_a_graph_and_a_rematch(tmp_path):
    driver = doomed(tmp_path, ["hard", "human"])
    assert shows_picture(driver, "defeat")
    driver.keys("f")
    assert driver.shows_heading("ARMIES, ROUND BY ROUND")
    driver.keys("m r")
    assert (driver.program.game.controllers, driver.state.phase) == (["human", "hard"], Phase.FORTRESS)


def test_standing_orders_answer_lesser_attacks_for_a_player_who_is_here(tmp_path):
    asked = []
    for asks in ("always", "fortress"):
        game = position(
            ["hard", "human"],
            own={0: ["Rome"]},
            armies={"Rome": 9, "Paris": 60, "Berlin": 99},
            hands={1: ["Commander"]},
        )
        game.state.players[1].standing_orders = StandingOrders(asks=asks)
        (driver := FortressDriver(tmp_path / asks, game)).do("wait 60")
        asked.append(driver.state.phase is Phase.DEFEND)
    assert asked == [True, False]


def test_no_key_of_a_defence_plays_a_card():
    assert not {key for key, _ in PLAYABLE.values()} & set("dhafco")


def test_one_click_places_all_that_fit_and_a_lone_player_has_no_password(tmp_path):
    driver = FortressDriver(tmp_path, seed=1)
    driver.do("key enter", "key 2", "key enter", "key amiga+u", "key enter", "wait 20")
    assert driver.state.phase is Phase.HIDE
    driver.click(
        next(
            each
            for each, owner in enumerate(driver.state.owners)
            if owner and each != driver.state.players[1].fortress
        )
    )
    driver.do("wait 5", "key escape", "key amiga+e", "key 9")
    assert driver.state.to_place >= 8
    driver.click(driver.state.players[0].fortress)
    assert driver.state.current == 1


def test_the_map_can_be_coloured_by_owner(tmp_path):
    driver = FortressDriver(tmp_path, position(["human", "easy"], own={0: ["Sweden"]}))
    pens = [driver.runner.screen.bitmap.read()[30:110, 395:440]]
    driver.keys("amiga+k")
    pens.append(driver.runner.screen.bitmap.read()[30:110, 395:440])
    assert [np.bincount(each.ravel()).argmax() for each in pens] == [p.GREEN, p.WHITE]


def test_the_house_rules_ask_how_many_move(tmp_path):
    game = position(["human", "easy"], own={0: ["Gascony"]}, armies={"Gascony": 30})
    game.state.rules = RuleSet(choose_advance=True, regroup=True)
    driver = FortressDriver(tmp_path, game)
    driver.click("Gascony", "Brittany")
    driver.do("key m", "key a", "wait 9", "key left", "key enter", "key amiga+e")
    assert (driver.armies("Gascony"), driver.state.phase) == (2, Phase.REGROUP)
    marching = driver.armies("Brittany") - 1
    driver.click("Brittany", "Paris")
    driver.keys("enter")
    assert (driver.state.armies[AT["Paris"]], driver.state.phase) == (1 + marching, Phase.REINFORCE)
