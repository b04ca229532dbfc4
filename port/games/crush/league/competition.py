"""A series, a tournament or a league, from one game to the next and from season to season."""

import copy
from collections.abc import Iterator
from typing import Self

import msgspec

from port.engine.chance import Chance
from port.engine.contract import IllegalOrderError
from port.engine.documents import GameId
from port.games.crush.league import aftermath, attention, manager, schedule
from port.games.crush.league.characters import CHARACTERS
from port.games.crush.league.club import Club, Member
from port.games.crush.league.honours import Honours
from port.games.crush.league.office import Office
from port.games.crush.league.results import (
    CLUB_COUNTS,
    CompetitionResults,
    CompetitionSetUp,
    CompetitionView,
    ExperienceGain,
    GameReport,
)
from port.games.crush.league.schedule import Fixture
from port.games.crush.rules import sanity, sight, tallies
from port.games.crush.rules.arena_files import open_floors
from port.games.crush.rules.game import Crush
from port.games.crush.rules.rule_sets import LATEST_RULES
from port.games.crush.rules.setup import state_with_players
from port.games.crush.rules.state import Career, Player, State, Team


class Competition(CompetitionResults, kw_only=True):
    """A whole competition, secrets and all, as a league file holds it. Screens get only its `view`."""

    chance: Chance
    playing: State | None = None
    """The next fixture's game, while it goes on. No club in it may be changed meanwhile."""
    game_id: GameId | None = None
    """The id of the game in progress. Version 1 of the league file has none."""

    @classmethod
    def start(cls, seed: int, set_up: CompetitionSetUp) -> Self:
        """A new competition. Raises InputError if the set-up is not allowed."""
        set_up.check()
        options = msgspec.structs.replace(set_up.options, rules=LATEST_RULES)
        competition = cls(options, list(set_up.clubs), chance=Chance(seed))
        for club, character in zip(competition.clubs, CHARACTERS, strict=False):
            club.character = club.character or character
        competition._open_season()
        return competition

    def view(self) -> CompetitionView:
        """What everybody may know of it now."""
        unready = self.why_not_play()
        return CompetitionView(
            self.options,
            [_without_equipment(club) for club in self.clubs],
            [msgspec.structs.replace(fixture) for fixture in self.fixtures],
            self.season,
            list(self.champions),
            honours=self._honours_now(),
            turn_in_progress=self.playing.turn if self.playing else None,
            needs_a_person=self.needs_a_person,
            why_not_play=unready[1] if unready else None,
            needs={
                club: list(attention.needs_of(self.office(club)))
                for club in self.human_clubs
                if not self.clubs[club].has_assistant
            },
        )

    def _honours_now(self) -> Honours:
        honours = copy.deepcopy(self.honours)
        honours.note_retirements(self.clubs)
        return honours

    def choose_character(self, club: int, home: str, badge: int) -> None:
        """Give a person's club its home arena and badge."""
        self.clubs[club].character = msgspec.structs.replace(self.character_of(club), home=home, badge=badge)

    def set_assistant(self, club: int, is_hired: bool) -> None:
        """Leave a person's office to the computer, which sets to work at once, or take it back."""
        self.clubs[club].has_assistant = is_hired
        if not (self.playing and self.next_fixture and club in self.next_fixture.clubs):
            self._manage(club)

    @property
    def needs_a_person(self) -> bool:
        """Whether a person coaches a team in the next game. In one that goes on, coaches may have changed."""
        if self.playing:
            return any(team.controller == "human" for team in self.playing.teams)
        return bool(self.next_fixture and set(self.next_fixture.clubs) & set(self.human_clubs))

    def office(self, club: int) -> Office:
        return Office(self.clubs[club], self.options.budget, self.chance)

    def _open_season(self) -> None:
        self.fixtures = schedule.season_fixtures(self.options.rounds) if self.options.form == "league" else []
        self._draw_fixtures()
        for club in range(len(self.clubs)):
            self._manage(club)

    def _draw_fixtures(self) -> None:
        """When all fixtures are played, add a game to each open stage, or else name the champion."""
        if self.next_fixture is None:
            groups = self.groups()
            self.fixtures += [
                Fixture(stage, clubs) for stage, clubs in groups.items() if self.winner_of(stage) is None
            ]
            if self.next_fixture is None:
                self.champions.append(self.winner_of(list(groups)[-1]) or 0)

    def _manage(self, club: int) -> None:
        """Have a computer, or a person's assistant, see to a club's roster, training and equipment."""
        if self.clubs[club].controller != "human" or self.clubs[club].has_assistant:
            manager.manage(self.office(club), self.chance)

    def next_season(self) -> None:
        """Begin another season with the same clubs, once this one has its champion."""
        if self.next_fixture:
            raise IllegalOrderError("The season is not over.")
        self.season += 1
        for member in (member for club in self.clubs for member in club.members):
            member.seasons += 1
            member.reset_for_season()
        self._open_season()

    def why_not_play(self) -> tuple[int, str] | None:
        """The person's club that is not ready for the next fixture, and why."""
        for club in self.next_fixture.clubs if self.next_fixture and not self.playing else ():
            new_season = not any(each.played and club in each.clubs for each in self.fixtures)
            if self.clubs[club].controller == "human" and (
                reason := self.office(club).why_not_play(new_season)
            ):
                return club, reason
        return None

    def game(self) -> Crush:
        """The game that is in progress, or else the next fixture's, which this kicks off."""
        if self.playing:
            game = Crush(self.playing)
            game.id = self.game_id
            return game
        if (fixture := self.next_fixture) is None or self.why_not_play():
            raise IllegalOrderError((self.why_not_play() or (0, "The season is over."))[1])
        teams, players = list[Team](), list[Player]()
        for index, colour in zip(fixture.clubs, self.jerseys(fixture), strict=True):
            self._manage(index)
            club = self.clubs[index]
            for member in club.starters():
                players.append(_as_player(member, len(players), len(teams)))
            style = self.character_of(index).style
            teams.append(Team(club.name, club.controller, colour, style=style, docbot=list(club.docbot)))
        arena = venue[1] if (venue := self.venue(fixture)) else self.chance.choice(open_floors())
        self.playing = state_with_players(
            self.chance.next(), teams, players, arena, self.options.clock, self.options.turns
        )
        self.playing.league, self.playing.rules, fixture.arena = True, self.options.rules, arena.name
        game = Crush.kick_off(self.playing)
        game.take_own_id()
        self.game_id = game.id
        return game

    def finish_game(self) -> GameReport:
        """Enter the result of the game that was in progress."""
        state, fixture = self.playing, self.next_fixture
        if state is None or fixture is None or not state.over:
            raise IllegalOrderError("No game has just ended.")
        fixture.played, fixture.winner = True, None if state.winner is None else fixture.clubs[state.winner]
        fixture.mvp, self.playing, self.game_id = tallies.most_valuable(state).name, None, None
        fixture.turns = state.turn
        self.honours.note_retirements(self.clubs)
        report = GameReport(sight.final_state(state), [], [])
        for team, club in enumerate(fixture.clubs):
            players = [player for player in state.players if player.team == team]
            members = [self.clubs[club].member(player.number) for player in players]
            before = [(member, member.experience) for member in members]
            fixture.tallies.append(tallies.total(player.tally for player in players))
            news = aftermath.apply_result(self.office(club), state, team, self.chance)
            report.news.extend((team, line) for line in news)
            for player, member in zip(players, members, strict=True):
                records = self.honours.note_records(state, player.index, member, club, self.season)
                report.news.extend((team, line) for line in records)
                self.honours.note_career(member, club, has_died=member not in self.clubs[club].members)
            report.gains.append(
                [ExperienceGain(each.name, each.experience - had, each.experience) for each, had in before]
            )
            self._manage(club)
        fixture.news = [(fixture.clubs[team], line) for team, line in report.news]
        self._draw_fixtures()
        return report

    def faults(self) -> Iterator[str]:
        """Yield what is impossible in a competition from a file. Only the first fault is reliable."""
        clubs = range(len(self.clubs))
        if len(clubs) not in CLUB_COUNTS[self.options.form] or not set(self.champions) <= set(clubs):
            yield "it has the wrong number of teams, or a champion who is not among them"
        yield from (fault for club in self.clubs for fault in club.faults())
        for each in self.fixtures:
            sound = len(set(each.clubs) & set(clubs)) == len(each.clubs) and each.winner in (
                None,
                *each.clubs,
            )
            if not sound or len(each.tallies) != (len(each.clubs) if each.played else 0):
                yield "a fixture is impossible"
        if len(self.fixtures) < (4 * self.options.rounds if self.options.form == "league" else 1):
            yield "fixtures are missing"
        named = [club for each in self.fixtures for club, _ in each.news]
        named += [each.club for each in self.honours.records.values()] + [
            each.club for each in self.honours.hall
        ]
        if len(self.champions) != self.season - bool(self.next_fixture) or not set(named) <= set(clubs):
            yield "its champions, its honours or its news do not fit"
        if self.playing:
            yield from sanity.faults(self.playing)
            entered = self.next_fixture.clubs if self.next_fixture else []
            numbers = [
                (entered[each.team], each.number) for each in self.playing.players if each.team < len(entered)
            ]
            known = {(club, member.number) for club in entered for member in self.clubs[club].members}
            if len(entered) != len(self.playing.teams) or len(known & set(numbers)) < len(
                self.playing.players
            ):
                yield "the game in progress is not the next fixture's"


def _without_equipment(club: Club) -> Club:
    members = [
        msgspec.structs.replace(each, traits=tuple(name for name in each.traits if name not in each.items))
        for each in club.members
    ]
    return msgspec.structs.replace(club, members=members)


def _as_player(member: Member, index: int, team: int) -> Player:
    record = member.experience, member.value, member.seasons, member.injuries, member.season, member.career
    return Player(
        index,
        team,
        member.number,
        member.name,
        member.species,
        traits=member.traits,
        spent=member.spent,
        changes=dict(member.changes),
        career=Career(member.rank.name, *record),
    )
