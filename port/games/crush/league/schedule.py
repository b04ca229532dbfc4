"""Who plays whom, and how they stand. Clubs are named by their index."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeAlias

import msgspec

from port.games.crush.rules.state import Count, Tally

DIVISIONS, DIVISION_NAMES = 3, ("Andromeda", "Centaurus", "Orion")
GROUP_WINS, GROUP_GAMES = 2, 3
News: TypeAlias = list[tuple[Count, Annotated[str, msgspec.Meta(max_length=100)]]]
"""Lines, each after its club."""


class Fixture(msgspec.Struct, forbid_unknown_fields=True):
    """One game of a competition, with its result once it is played."""

    stage: Annotated[str, msgspec.Meta(max_length=24)]
    """A round of the season, a group, the final or the series."""
    clubs: Annotated[list[Count], msgspec.Meta(min_length=2, max_length=3)]
    played: bool = False
    winner: Count | None = None
    tallies: list[Tally] = []
    """Each club's totals, once it is played."""
    mvp: Annotated[str, msgspec.Meta(max_length=16)] = ""
    arena: Annotated[str, msgspec.Meta(max_length=16)] = ""
    """The name of the arena, once the game has begun."""
    turns: Count = 0
    """How long it lasted, if that is known."""
    news: News = []


class Standing(NamedTuple):
    """One club's row in a table."""

    club: int
    wins: int
    draws: int
    losses: int
    tally: Tally

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


def division(index: int) -> range:
    """The clubs in one of a league's divisions."""
    return range(4 * index, 4 * index + 4)


def season_fixtures(rounds: int) -> list[Fixture]:
    """Every club plays once a round.

    In four rounds of five, three of each division meet, and so do the three left over. In the fifth,
    each game has a club from each division.
    """
    fixtures = []
    for number in range(rounds):
        lap, step = divmod(number, 5)
        if step < 4:
            spare = [division(each)[(step + lap * each) % 4] for each in range(DIVISIONS)]
            games = [[club for club in division(each) if club not in spare] for each in range(DIVISIONS)] + [
                spare
            ]
        else:
            games = [
                [division(each)[(seat + (2 + lap) * each) % 4] for each in range(DIVISIONS)]
                for seat in range(4)
            ]
        fixtures += [Fixture(f"Round {number + 1}", clubs) for clubs in games]
    return fixtures


def host_of(fixture: Fixture, fixtures: Sequence[Fixture]) -> int:
    """Whose home a fixture is played at. It is the club that has had least of the season's earlier ones."""
    hosted = Counter[int]()
    for each in fixtures:
        host = min(each.clubs, key=hosted.__getitem__)
        if each is fixture:
            break
        hosted[host] += 1
    return host


def standings(clubs: Sequence[int], fixtures: Sequence[Fixture]) -> list[Standing]:
    """A table by wins, then draws, then tiles rushed. A tie after that goes to the first listed."""
    table = []
    for club in clubs:
        played = [each for each in fixtures if each.played and club in each.clubs]
        winners = [each.winner for each in played]
        tally = sum((each.tallies[each.clubs.index(club)] for each in played), Tally())
        wins, draws = winners.count(club), winners.count(None)
        table.append(Standing(club, wins, draws, len(played) - wins - draws, tally))
    return sorted(table, key=lambda each: (-each.wins, -each.draws, -each.tally.tiles_rushed))


def first_to(wins: int, fixtures: Sequence[Fixture], most_games: int | None = None) -> int | None:
    """Who has won a stage, if anyone has. When its games are used up, that is the earliest winner."""
    winners = [each.winner for each in fixtures if each.winner is not None]
    if champion := [club for club in winners if winners.count(club) == wins]:
        return champion[0]
    return (
        winners[0] if winners and most_games and sum(each.played for each in fixtures) >= most_games else None
    )
