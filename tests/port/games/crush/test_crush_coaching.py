"""Playing through the game screen. Costs and chances are the manual's."""

import random

import pytest

from port.engine.exit_match import ExitMatch
from port.engine.saves import read_save
from port.games.crush.rules.game import Crush
from port.games.crush.rules.traits import ITEMS
from port.games.crush.screens import bar
from port.games.crush.screens.scene import tile_centre
from scripts.monkey import poke
from tests.support.crush_screen import MatchDriver, at, ball_found, scrimmage


def test_the_first_click_shows_the_path_and_a_second_goes_that_far(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    player = driver.state.players[0]
    driver.click_tile(at(11, 15))
    assert [mark.tile for mark in driver.scene.marks] == [at(x, 15) for x in (14, 13, 12, 11)]
    assert player.tile == at(15, 15)
    assert driver.scene.prompt.startswith("40 AP")
    driver.click_tile(at(13, 15))
    driver.do("wait 0.08")
    assert tile_centre(at(14, 15)) < driver.scene.poses[0].at < tile_centre(at(15, 15))
    assert driver.program.sound.is_playing
    driver.do("wait 1")
    assert (player.tile, player.ap) == (at(13, 15), 40)


def test_a_path_that_is_too_long_is_walked_as_far_as_he_can_and_the_next_is_chosen(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    driver.keys("left " * 9 + "enter enter")
    driver.do("wait 2")
    assert driver.state.players[0].tile == at(9, 15)
    assert driver.scene.selected == 1


def test_a_key_during_a_walk_finishes_it_and_is_obeyed(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    driver.keys("up up up enter enter e")
    assert driver.state.players[0].tile == at(15, 12)
    assert driver.state.current == 1


def test_players_are_chosen_by_box_button_key_and_tile(tmp_path):
    driver, chosen = MatchDriver(scrimmage(), tmp_path), []
    for action, argument in (
        (driver.click_in, bar.BOXES[2]),
        (driver.press, "previous"),
        (driver.press, "next"),
        (driver.keys, "2"),
        (driver.click_tile, at(15, 15)),
    ):
        action(argument)
        chosen.append(driver.scene.selected)
    assert chosen == [2, 1, 0, 1, 0]


def test_the_odds_come_before_a_check(tmp_path):
    game = scrimmage()
    game.pitch.put(game.state.players[3], at(16, 15))
    driver = MatchDriver(game, tmp_path)
    driver.click_tile(at(16, 15))
    # CH 50 and an assist meet CH 60: he falls 11.6 + 13.9 + 17.7 per cent of the nine in ten not dodged.
    assert [(mark.visual_effect, mark.label) for mark in driver.scene.marks] == [("fist", "39%")]
    assert game.state.players[0].tally.checks_thrown == 0
    driver.click_tile(at(16, 15))
    assert game.state.players[0].tally.checks_thrown == 1


def test_the_odds_come_before_a_jump(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    driver.press("jump")
    assert [mark.label for mark in driver.scene.marks] == ["60%"] * 7  # not over his team-mate
    driver.keys("j enter")
    assert driver.state.players[0].tile == at(17, 13)


def test_the_odds_come_before_a_grab(tmp_path):
    driver = MatchDriver(ball_found(scrimmage(), loose=at(15, 12)), tmp_path)
    driver.click_tile(at(15, 12))
    assert "Grab 70%" in driver.scene.prompt
    driver = MatchDriver(ball_found(scrimmage(), loose=at(9, 15)), tmp_path)
    driver.click_tile(at(9, 15))
    assert "scatters" in driver.scene.prompt


def test_handing_off_and_hurling(tmp_path):
    driver = MatchDriver(ball_found(scrimmage(), carrier=0), tmp_path)
    driver.keys("h enter")
    driver.do("wait 2")
    assert (driver.state.carrier, driver.state.players[0].ap) == (1, 50)
    driver.keys("h")
    assert "does not have the ball" in driver.scene.prompt
    driver.keys("2")
    driver.press("ball")
    driver.click_tile(at(15, 16))
    assert driver.state.carrier is None
    assert driver.state.current == 1


def test_the_clock_waits_for_requesters_and_animation_and_ends_the_turn(tmp_path):
    driver = MatchDriver(scrimmage(clock=15), tmp_path)
    assert driver.scene.seconds == 30
    driver.do("wait 10.3", "key o", "wait 100", "key escape")
    driver.keys("up up up up up up enter enter")
    driver.do("wait 0.9", "key m")
    assert driver.scene.seconds == 20
    driver.do("wait 19")
    assert driver.state.current == 0
    driver.do("wait 1.1")
    assert driver.state.current == 1
    assert driver.scene.box.heading == "TIME!"


def test_a_time_out_stops_the_clock(tmp_path):
    driver = MatchDriver(scrimmage(clock=8), tmp_path)
    driver.click_in(bar.CLOCK)
    driver.do("wait 30")
    assert (driver.state.current, driver.state.teams[0].time_outs, driver.scene.seconds) == (0, 2, 16)


def test_a_team_is_given_to_the_computer_and_taken_back(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    driver.keys("o a")
    driver.do("wait 0.3")
    assert driver.game.controllers[0] == "normal"
    assert driver.scene.mode is None
    driver.keys("escape t")
    assert driver.game.controllers[0] == "human"
    assert driver.scene.mode == "move"
    assert driver.game.turn == (1, 0)


def test_the_computer_is_hurried_until_a_person_is_to_play(tmp_path):
    for keys, current in (("e", 1), ("e space", 0)):
        driver = MatchDriver(scrimmage("easy"), tmp_path)
        driver.keys(keys)
        driver.do("wait 0.5")
        assert driver.state.current == current
    assert driver.scene.box.heading == "Reds"


def test_autosave_save_load_and_exit(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    assert read_save(tmp_path / "autosave.json", Crush)[0].save() == driver.game.save()
    driver.keys("up enter enter o s enter")
    with pytest.raises(ExitMatch) as leave:
        driver.keys("amiga+l end enter")
    assert leave.value.destination.game.save() == driver.game.save()
    for key, to in (("t", "title"), ("q", "quit")):
        with pytest.raises(ExitMatch) as leave:
            MatchDriver(scrimmage(), tmp_path).keys(f"o e {key}")
        assert leave.value.destination == to


def test_sound_is_switched_off_in_the_options(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    driver.keys("o tab tab tab tab space escape up enter enter")
    assert driver.state.players[0].tile == at(15, 14)
    assert not driver.program.sound.is_playing


def test_a_goal_is_shown_before_the_screen_closes(tmp_path):
    game = ball_found(scrimmage(), carrier=0)
    game.pitch.put(game.state.players[0], at(26, 26))
    driver = MatchDriver(game, tmp_path)
    driver.keys("right down enter enter")
    driver.do("wait 1")
    assert driver.scene.box.heading == "GOAL!"
    assert not driver.runner.finished
    driver.keys("enter")
    assert driver.runner.finished
    assert game.winner == 0


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey(tmp_path, confined_files, seed):
    chance = random.Random(seed)
    driver = MatchDriver(ball_found(scrimmage("easy", 8, seed), carrier=0), tmp_path)
    for _ in range(400):
        try:
            poke(driver.runner, chance)
        except ExitMatch:
            driver = MatchDriver(Crush.load(driver.game.save()), tmp_path)
        assert driver.scene.prompt
    assert Crush.load(driver.game.save()).turn > (1, 0)


def test_a_key_pressed_as_a_persons_turn_opens_is_obeyed_in_it(tmp_path):
    driver = MatchDriver(scrimmage("easy"), tmp_path)
    driver.do("key e", "key space", "wait 0.5")
    assert driver.scene.box.heading == "Reds"
    driver.keys("2")
    assert (driver.scene.mode, driver.scene.selected) == ("move", 1)


class Dawdler:
    """A bot that never decides."""

    def decide(self, seat):
        while True:
            yield


def test_the_menu_can_be_reached_while_a_bot_thinks_and_its_team_taken(tmp_path):
    driver = MatchDriver(scrimmage("normal"), tmp_path, bots={1: Dawdler()})
    driver.do("key e", "wait 3", "key ctrl+s", "key enter")
    assert read_save(tmp_path / "game.json", Crush)[0].turn == (1, 1)
    driver.do("key o", "key t", "wait 0.1")
    assert (driver.scene.mode, driver.scene.seat) == ("move", 1)


def test_a_person_whose_last_player_is_ejected_can_still_end_his_turn(tmp_path):
    game = scrimmage()
    gronk, last = game.state.players[3:]
    game.pitch.put(gronk, None)
    gronk.status, last.traits = "hurt", tuple(ITEMS)
    driver = MatchDriver(Crush(game.state), tmp_path)
    driver.do("key enter", "key e", "wait 1", "key enter", "wait 5")
    assert (last.status, driver.scene.seat, driver.game.seats_out) == ("ejected", 1, [])
    driver.do("key e", "wait 5")
    assert (driver.game.seats_out, driver.scene.seat, driver.scene.mode) == ([1], 0, "move")
