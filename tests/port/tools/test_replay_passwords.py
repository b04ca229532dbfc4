"""While a game with passwords goes on, its recording shows and gives nothing without them."""

import json
import shutil
from contextlib import closing

import pytest

from port import games
from port.engine.chance import Chance
from port.engine.loaded import LoadedGame
from port.engine.passwords import Password
from port.engine.recording_folder import RecordingFolder
from port.engine.saves import read_save
from port.engine.session import GameSession
from port.folders import user_folder
from port.tools.originals import launch_of
from port.tools.replay import captions
from port.tools.replay.program import Replay
from port.tools.replay.seekable import SeekableRecording
from tests.support.driver import Driver
from tests.support.hosting import host_in

each_game = pytest.mark.parametrize("name", games.NAMES)
WORDS = "ann", "Bøb"


def play(name, controllers=("human", "human"), to_the_end=False):
    """Plays until the second seat is to move, and returns the recording."""
    rules, chance = games.rules_of(name), Chance(1)
    session = GameSession(user_folder("saves", name), None, 1, None, pytest.fail)
    game = rules.start(1, controllers)
    host = host_in(session, LoadedGame(game, {seat: Password.of(WORDS[seat]) for seat in game.human_seats}))
    host.apply(game.random_order(chance))
    while not game.is_over if to_the_end else game.deciding_seat != 1 and game.round < 3:
        host.apply(game.random_order(chance))
    host.save_progress()
    return RecordingFolder(session.saves).contents()[0].path


def watch(path):
    recording = SeekableRecording(path)
    return Driver(Replay(recording, launch_of(recording.rules.name, print, seed=1)))


@pytest.fixture
def viewed(monkeypatch):
    """The seats whose views are asked for."""
    seats = set()
    for rules in map(games.rules_of, games.NAMES):
        monkeypatch.setattr(
            rules, "view", lambda game, seat, view=rules.view: seats.add(seat) or view(game, seat)
        )
    return seats


@each_game
def test_the_replay_and_both_gifs_use_only_a_bystanders_view(name, viewed, cli, tmp_path, home):
    path = play(name)
    viewed.clear()
    driver = watch(path)
    driver.do("wait 9", "key end", "key home", "key right", "wait 2", "key g", "wait 9")
    assert list((home / "screenshots").glob("*.gif"))
    status, _, errors = cli("replay", path, "-o", tmp_path / "game.gif")
    assert (status, viewed) == (0, {None})
    assert "passwords" in errors


@pytest.mark.parametrize("name", ["powerbattle", "grunt-fest"])
def test_a_password_opens_its_own_seat_and_no_other(name, viewed):
    driver = watch(play(name))
    viewed.clear()
    driver.do("key p", "type nobody", "key enter")
    assert (driver.program.caption, viewed) == (captions.WRONG, {None})
    driver.do(
        "key p", "type annx", "key backspace", "key enter", "key end", "key home", "key space", "wait 30"
    )
    assert viewed == {None, 0}


@each_game
@pytest.mark.parametrize("version", [1, 2])
def test_taking_over_needs_the_seats_password_and_keeps_all_of_them(name, version, home):
    path = play(name)
    if version == 1:
        document = json.loads(path.read_text())
        del document["locked_seats"]
        path.write_text(json.dumps(document | {"version": 1}))
    assert b"digest" not in path.read_bytes()
    driver = watch(path)
    with closing(driver.runner):
        driver.keys("end")
        seat = driver.program.recording.game.deciding_seat
        for attempt in ("wait 0", f"type {WORDS[1 - seat]}"):
            driver.do("key t", "key y", attempt, "key enter", "key enter")
            assert not driver.program.taken_over
            driver.keys("end")
        driver.do("key t", "key y", f"type {WORDS[seat]}", "key enter")
        assert driver.program.taken_over
    passwords = read_save(home / "saves" / name / "autosave.json", games.rules_of(name))[1]
    assert [passwords[each].matches(word) for each, word in enumerate(WORDS)] == [True, True]


def test_a_computers_seat_is_no_way_round_a_password(viewed):
    driver = watch(play("powerbattle", ("human", "easy")))
    viewed.clear()
    driver.do("key end", "key t", "key o", "key enter")
    assert (driver.program.taken_over, viewed) == (None, {None})


def test_a_recording_stays_locked_on_a_computer_that_has_no_passwords(tmp_path, home, viewed):
    path = shutil.copy(play("powerbattle"), tmp_path / "sent.json")
    shutil.rmtree(home)
    viewed.clear()
    driver = watch(path)
    driver.keys("end t y")
    assert (driver.program.caption, viewed) == (captions.PASSWORDS_ELSEWHERE, {None})


def test_a_finished_game_is_open_to_all(viewed):
    path = play("grunt-fest", to_the_end=True)
    viewed.clear()
    watch(path)
    assert viewed == {0}
