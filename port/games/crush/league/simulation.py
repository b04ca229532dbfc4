"""Whole seasons of a league between computers, with no display."""

from collections.abc import Callable, Sequence
from typing import Any

from port.engine.contract import Controller
from port.engine.host import MatchHost
from port.games.crush import opponent
from port.games.crush.league.characters import CLUB_NAMES
from port.games.crush.league.club import Club
from port.games.crush.league.competition import Competition
from port.games.crush.league.results import CompetitionOptions, CompetitionSetUp
from port.games.crush.league.schedule import Fixture
from port.games.crush.rules.state import COLOUR_COUNT, TURNS


def computer_clubs(levels: Sequence[Controller], count: int) -> list[Club]:
    """Clubs with no players yet, whose coaches have these levels in rotation."""
    return [
        Club(CLUB_NAMES[index], levels[index % len(levels)], index % COLOUR_COUNT) for index in range(count)
    ]


def simulate_league(
    seed: int,
    levels: Sequence[Controller],
    seasons: int,
    turns: int = TURNS,
    rounds: int = 10,
    after_game: Callable[[int, int], object] = lambda played, certain: None,
) -> dict[str, Any]:
    """Play a league, and return its result as the fields of `simulate`'s JSON.

    `after_game` is told how many games have been played, and how many the league is by then sure to have.
    """
    options = CompetitionOptions("league", turns=turns, rounds=rounds)
    league = Competition.start(seed, CompetitionSetUp(options, computer_clubs(levels, len(CLUB_NAMES))))
    played, smallest, scheduled = list[Fixture](), [], len(league.fixtures)
    for season in range(seasons):
        if season:
            league.next_season()
        while league.next_fixture:
            MatchHost(league.game(), opponent.create).run()
            league.finish_game()
            smallest.append(min(len(club.starters()) for club in league.clubs))
            after_game(len(smallest), len(played) + len(league.fixtures) + scheduled * (seasons - season - 1))
        played += league.fixtures
    winners = [each.winner for each in played]
    return {
        "seasons": seasons,
        "champions": [league.clubs[club].name for club in league.champions],
        "games": len(played),
        "draws": winners.count(None),
        "teams": [club.name for club in league.clubs],
        "seats": [club.controller for club in league.clubs],
        "wins": [winners.count(club) for club in range(len(league.clubs))],
        "goals": sum(tally.goals for each in played for tally in each.tallies),
        "smallest_side": min(smallest),
    }
