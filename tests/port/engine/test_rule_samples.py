"""Saves with version 2 of a game's rules keep their choices, and play on."""

import pytest

from port import games
from port.engine.host import MatchHost
from port.engine.saves import read_save
from port.games.crush.league.files import read_league
from port.games.crush.rules.rule_sets import LATEST_RULES
from tests.support.needs import SAMPLES


@pytest.mark.parametrize(
    ("name", "has_its_choices"),
    [
        ("steel-fortress", lambda state: state.rules.balanced and state.rules.regroup),
        ("crush", lambda state: state.rules == LATEST_RULES),
        ("grunt-fest", lambda state: state.usable_cards),
    ],
)
def test_the_sample(name, has_its_choices):
    game, _ = read_save(SAMPLES / name / "save-rules-v2.json", games.rules_of(name))
    MatchHost(game, games.opponents_of(name)).run(3)
    assert (has_its_choices(game.state), game.is_over or game.turn[0] > 3) == (True, True)


def test_the_league():
    competition = read_league(SAMPLES / "crush" / "league-rules-v2.json")
    assert competition.options.rules == LATEST_RULES
    assert all(club.character for club in competition.clubs)
