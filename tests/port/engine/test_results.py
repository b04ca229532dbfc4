"""The results of finished games."""

import pytest

from port import games
from port.engine.contract import ChangeController
from port.engine.loaded import LoadedGame
from port.engine.results import Result, read_results, results_path, standings
from port.engine.session import GameSession
from tests.support.needs import SAMPLES


def test_streaks_and_bests_are_kept_for_each_level():
    played = [
        ("won", "easy", 9),
        ("won", "hard", 20),
        ("won", "hard", 14),
        ("lost", "hard", 3),
        ("shared", "human", 1),
        ("won", "hard", 30),
    ]
    results = [Result("0" * 16, "2026-01-01", *each, score=each[2]) for each in played]
    assert standings(results) == [
        ("Easy", 1, 0, 0, 1, 1, 9, 9),
        ("Hard", 3, 1, 0, 1, 2, 14, 30),
        ("All", 4, 1, 0, 1, 3, 9, 30),
    ]


def finish(saves, name, warn=print, hands_over=False):
    """Play a game in which a computer stands in for the person."""
    rules = games.rules_of(name)
    game = rules.start(3, ["human", "easy"])
    with GameSession(saves, games.opponents_of(name), 1, None, warn).playing(
        LoadedGame(game, {})
    ) as hot_seat:
        if hands_over:
            hot_seat._host.apply(ChangeController(0, "hard"))
        while not game.is_over:
            hot_seat.stand_in()
            hot_seat._host.run()
    return game


@pytest.mark.parametrize("name", ["grunt-fest", "superdom", "steel-fortress"])
def test_a_finished_game_is_entered_once(tmp_path, name):
    game, _ = finish(tmp_path / name, name), finish(tmp_path / name, name)
    (result,) = read_results(results_path(tmp_path / name), name)
    assert (result.outcome, result.against, result.rounds) == (
        "won" if game.winner == 0 else "lost",
        "easy",
        game.round,
    )


def test_a_game_that_was_left_to_the_computer_is_not_entered(tmp_path):
    finish(tmp_path / "saves", "grunt-fest", hands_over=True)
    assert not results_path(tmp_path / "saves").exists()


def test_a_damaged_file_is_reported_and_left_alone(tmp_path):
    (path := results_path(tmp_path / "saves")).write_text("{")
    finish(tmp_path / "saves", "grunt-fest", (warnings := []).append)
    assert (path.read_text(), "not entered" in warnings[0]) == ("{", True)


def test_the_released_sample():
    assert standings(read_results(SAMPLES / "grunt-fest" / "results-v1.json", "grunt-fest"))[-1].won == 1
