"""Playing Superdom with our own art: keys, the mouse, timings, saves and the endings."""

import random

import numpy as np
import pytest

from port.engine.recording import play_back
from port.engine.saves import read_save
from port.errors import InputError
from port.games.superdom.rules.board import COMPUTER, HUMAN, coordinates, place_at
from port.games.superdom.rules.files import to_ssg, write_ssg
from port.games.superdom.rules.game import Superdom
from port.games.superdom.rules.state import GameSettings, Phase
from port.games.superdom.screens import narrator, words
from port.toolkits.program import KeyDown, Wheel
from scripts.monkey import poke
from tests.support.superdom_screens import SuperdomDriver

NEW = "select 2"
MAP = "down*2 select"


@pytest.fixture
def game(tmp_path):
    return SuperdomDriver(tmp_path).steps(NEW)


def same(one, other):
    return np.array_equal(one, other)


def test_all_ten_settings_reach_the_game(tmp_path):
    game = SuperdomDriver(tmp_path).steps("down select")
    for change in "up", "up*2", "up*2", "down", "up*2", "down", "up", "up", "up", "pageup":
        game.steps(f"select {change} select down")
    game.steps("left up select")
    assert game.state.settings == GameSettings(2, 3, 4, 1, 500, 5000, "hard", True, True, 5)


def test_a_message_lasts_its_time_and_the_key_that_skips_it_does_nothing_else(tmp_path):
    waited = SuperdomDriver(tmp_path).steps("select")
    news = waited.frame()
    assert same(waited.steps("1.99").frame(), news)
    assert not same(waited.steps("0.02").frame(), news)
    for skip in "key select", "key down", "key right", "type 7", "click 100 30", "press down":
        skipped = SuperdomDriver(tmp_path).steps("select")
        skipped.do(skip, "wait 1")
        assert same(skipped.frame(), waited.frame())


def test_the_windows_title_says_what_to_do_next(tmp_path):
    game = SuperdomDriver(tmp_path)
    assert game.runner.title == "Superdom"
    for steps, advice in (
        ("select", "Press a key"),
        ("2", "Choose a row"),
        ("down*3 select", "Type a number"),
        ("escape 1 down*2 select 20 down*4 select 20 select", words.PICK_ENEMY[0]),
        ("amiga+r", "Press a key"),
        ("select*3", words.PICK_ENEMY[0]),
    ):
        assert advice in game.steps(steps).runner.title


def test_menus_choose_on_release_and_the_board_on_press(game):
    menu = game.steps("down*2").frame()
    game.do("press select", "wait 1")
    assert same(game.frame(), menu)
    game.do("release select")
    assert not same(game.frame(), menu)
    game.do("press select")
    assert same(game.frame(), menu)
    game.do("release select")
    assert same(game.frame(), menu)


def test_a_held_key_repeats_at_the_players_rate_and_not_the_windows(game):
    game.steps(MAP).do("press right", "wait 0.29")
    game.runner.post(KeyDown("right"))
    cursors = []
    for seconds in 0, 0.02, 0.14, 0.02, 0.15:
        game.do(f"wait {seconds}")
        cursors.append(game.program.screens.board.cursor)
    assert cursors == [1, 2, 2, 3, 4]


def test_a_held_key_and_the_wheel_stop_at_a_menus_end(tmp_path):
    held, wheeled = SuperdomDriver(tmp_path), SuperdomDriver(tmp_path)
    held.do("press down", "wait 3", "release down")
    wheeled.runner.post(Wheel(9))
    assert same(held.frame(), SuperdomDriver(tmp_path).steps("up").frame())
    assert same(held.frame(), wheeled.frame())


def test_clicking_and_typing(game):
    game.do("click 60 30", "click 60 30", "type 1509", "key backspace", "key enter", "wait 1")
    game.click_tile(4, 3)
    assert game.state.board[place_at(4, 3)].men == 93  # 1509 is over the 936 in hand
    game.do("wait 1", "click 9 200 right", "click 60 75", "type 4", "click 120 190", "click 170 240")
    assert (game.side.bank, game.side.cash) == (48, 795)


def test_moving_men(game):
    game.do("key enter", "key enter", "type 50", "key enter", "wait 1")
    game.click_tile(4, 3)
    game.steps("1 escape up*2 select 20 select select 1 select").do("type 20", "key enter")
    game.steps("1 up select")
    assert [game.state.board[place_at(4, y)].men for y in (2, 3)] == [20, 30]
    assert game.steps("down select").side.moves == 2


@pytest.mark.parametrize(("rules", "left"), [("program", 0), ("manual", 936)])
def test_the_manuals_bank_is_locked(tmp_path, rules, left):
    game = SuperdomDriver(tmp_path, rules=rules).steps(f"{NEW} down*3 select up left select down select 2")
    assert game.steps("up left select").side.bank == left


def attack_the_weakest(game):
    view = game.state
    dark = [place for place in range(100) if view.board[place].owner == COMPUTER]
    best = max(dark, key=lambda at: view.strength(HUMAN, at) - view.strength(COMPUTER, at))
    game.steps("select").click_tile(*coordinates(best))
    game.steps("60")


@pytest.mark.parametrize(("ending", "winner"), [(words.LOST, COMPUTER), (words.WON, HUMAN)])
def test_a_scripted_game_reaches_each_ending(tmp_path, monkeypatch, ending, winner):
    shown, draw = [], narrator.draw_message
    monkeypatch.setattr(
        narrator, "draw_message", lambda device, text: (shown.append(text), draw(device, text))
    )
    game = SuperdomDriver(tmp_path, seed=3, record=tmp_path / "game.json", opponent="easy", lcd="rgb565")
    game.steps("down select up select pageup select")
    if winner == HUMAN:
        game.steps("down*2 select pagedown select")
    game.steps(f"left up {NEW}")
    while not game.runner.finished and game.state.year < 30:
        game.steps("up*2 select 60 up*2 select 60")
        while winner == HUMAN and game.state.phase is Phase.WAR:
            attack_the_weakest(game)
        if winner == COMPUTER:
            game.steps("down select 60")
    assert (shown, game.runner.finished, game.state.year > 1) == ([ending], True, True)
    assert game.program.farewell.startswith("You won" if winner == HUMAN else "You lost")
    assert list(play_back(tmp_path / "game.json", Superdom))[-1].game.winner == winner
    assert not (tmp_path / "saves" / "autosave.json").exists()


def test_the_players_keys_save(game, tmp_path):
    game.steps("up select down select bottom-left*4 back*4 right play select")
    assert not list((tmp_path / "saves").glob("*.ssg"))
    game.do("press select", "wait 0.4", "release select")
    assert (tmp_path / "saves" / "SaveB.ssg").read_bytes() == to_ssg(game.program.game)


def test_saving_elsewhere_and_opening_in_three_ways(game, tmp_path):
    (tmp_path / "far").mkdir()
    path = tmp_path / "far" / "war 1.ssg"
    game.steps("down*3 select up left select ctrl+s").do(f"type {path.with_suffix('')}", "key enter")
    assert SuperdomDriver(tmp_path, path).side.bank == 936
    dropped = SuperdomDriver(tmp_path, seed=5).steps(NEW)
    dropped.do(f"drop {path}")
    browsed = SuperdomDriver(tmp_path)
    browsed.do("press back", "wait 0.4", "release back")
    browsed.steps("left up up select select")
    assert dropped.side.bank == browsed.side.bank == 936


def test_unfinished_games_are_listed_to_continue_or_delete(tmp_path):
    for seed in (1, 2, 3):
        SuperdomDriver(tmp_path, seed=seed).steps(NEW).runner.close()
    player = SuperdomDriver(tmp_path).steps("ctrl+g select down select down select down select select")
    assert player.state.chance.seed == 1
    assert len(list((tmp_path / "saves").iterdir())) == 2


def test_a_save_that_another_window_has_written_is_replaced_only_when_asked(game, tmp_path):
    game.do("key ctrl+s", "key enter", "wait 3")
    (path := tmp_path / "saves" / "Savegame.ssg").write_bytes(b"later work")
    game.do("key ctrl+s", "key enter", "wait 3")
    assert path.read_bytes() == b"later work"


def test_another_file_is_replaced_only_when_asked(game, tmp_path):
    old = tmp_path / "saves" / "Savegame.ssg"
    old.write_bytes(b"old")
    game.steps("ctrl+s enter down select")
    assert old.read_bytes() == b"old"
    game.steps("enter select")
    assert len(old.read_bytes()) == 2421


def test_a_damaged_save_loses_nothing(game, tmp_path):
    (bad := tmp_path / "bad.ssg").write_bytes(b"SSGv3" + bytes(9))
    with pytest.raises(InputError, match=r"bad\.ssg: damaged"):
        SuperdomDriver(tmp_path, bad)
    before, playing = game.steps(MAP).frame(), game.program.screens
    game.do(f"drop {bad}")
    assert not same(game.frame(), before)
    assert same(game.steps("select").frame(), before)
    assert game.program.screens is playing


def test_the_autosave_keeps_the_last_order(game, tmp_path):
    game.steps("down*3 select up left select").runner.close()
    assert SuperdomDriver(tmp_path).steps("ctrl+l enter").side.bank == 936


def test_the_expert_takes_over_a_save_and_plays_its_year(tmp_path):
    write_ssg(tmp_path / "a.ssg", Superdom.new(2, GameSettings()))
    game = SuperdomDriver(tmp_path, tmp_path / "a.ssg", opponent="expert")
    game.steps("up*2 select 60 up*2 select 60 down select 60")
    assert (game.state.settings.difficulty, game.state.year) == ("expert", 2)


def test_a_mode_is_refused(cli):
    assert cli("play", "superdom", "--mode", "pal-lores")[0] == 2


@pytest.mark.parametrize("seed", range(2))
def test_whatever_random_input_does_is_recorded_and_autosaved(tmp_path, confined_files, seed):
    chance, given = random.Random(seed), set()
    for run in range(4):
        folder = tmp_path / str(run)
        game = SuperdomDriver(folder, lcd="rgb565", record=folder / "recording.json").steps(NEW)
        played = game.program.game
        for _ in range(250):
            if not game.runner.finished and game.program.game is played:
                poke(game.runner, chance)
        game.runner.close()
        steps = [(step.order, step.game.save()) for step in play_back(folder / "recording.json", Superdom)]
        assert all(order for order, _ in steps), "the recording diverges"
        assert (steps[-1][1] if steps else Superdom.new(2, GameSettings()).save()) == played.save()
        if not played.is_over and game.program.game is played:
            assert read_save(folder / "saves" / "autosave.json", Superdom)[0].save() == played.save()
        given |= {type(order) for order, _ in steps}
    assert len(given) >= 3
