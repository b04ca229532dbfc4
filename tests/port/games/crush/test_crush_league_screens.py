import random
import shutil
from pathlib import Path

import pytest

from port.engine.recording import play_back
from port.engine.recording_folder import RecordingFolder
from port.errors import InputError
from port.games import program_of
from port.games.crush import program as program_module
from port.games.crush.league import aftermath
from port.games.crush.league.files import read_league, read_team, write_league
from port.games.crush.league.results import CompetitionOptions
from port.games.crush.league.simulation import computer_clubs
from port.games.crush.opponent.coach import ComputerCoach
from port.games.crush.rules.game import Crush
from port.games.crush.rules.rule_sets import LATEST_RULES
from port.games.crush.rules.setup import READY_MADE
from port.games.crush.rules.tallies import total
from port.games.crush.screens.league import champion, history, hub, tables
from port.games.crush.screens.match import MatchScreen
from port.games.crush.screens.pens import JERSEYS
from port.toolkits.assets import Assets
from port.toolkits.intuition.text import system_typeface
from port.toolkits.launch import Launch
from scripts.monkey import poke
from tests.support.crush_league import start_competition
from tests.support.driver import Driver

SAMPLES = Path(__file__).parents[3] / "samples" / "crush"


def launch(folder, **options):
    return Driver(program_of("crush", Launch(folder, Assets(), 3, **options)))


def click(driver, *gadgets):
    driver.do(*("click {} {}".format(*gadget.area.centre) for gadget in gadgets))


def kept(folder, name="league"):
    return read_league(folder / "competitions" / f"{name}.json")


def opened(folder, terms, count, person=None):
    """At the hub of a competition of easy computers, of which one team may then be a person's."""
    competition = start_competition(5, terms, computer_clubs(["easy"], count))
    if person is not None:
        competition.clubs[person].controller = "human"
    write_league(path := folder / "competitions" / f"{terms.form}.json", competition)
    driver = launch(folder, load=path)
    return driver, driver.program.league.competition


def play_until(driver, done):
    for _ in range(600):
        if done():
            return
        play, game = driver.program.match_screen, driver.program.game
        if game.is_over:
            driver.keys("enter")
        elif game.controllers[game.deciding_seat] == "human":
            driver.keys("down enter enter")
            driver.do("wait 0.3")
            driver.keys("shift+e")
        elif "slows down" not in play.display.scene.prompt:
            driver.keys("space")
        driver.do("wait 0.3")
    pytest.fail("the game did not get there")


def test_a_league_game_is_played_a_player_trained_and_the_league_resumed(tmp_path):
    driver, league = opened(tmp_path, CompetitionOptions("league", turns=3), 12, person=0)
    driver.keys("a")
    driver.do("wait 30")
    assert [each.played for each in kept(tmp_path).fixtures[:5]] == [True] * 3 + [False] * 2
    driver.keys("p")
    play_until(driver, lambda: league.playing.turn == 2)
    assert kept(tmp_path).playing.turn >= 1
    driver.runner.close()

    driver = launch(tmp_path)
    driver.keys("c")
    assert driver.program.league.competition.playing == league.playing
    driver.keys("r")
    league = driver.program.league.competition
    first = league.clubs[0].starters()[0]
    play_until(driver, lambda: driver.program.match_screen is None)
    assert kept(tmp_path).fixtures[3].played
    assert kept(tmp_path).clubs[0].member(first.number).experience >= 2
    driver.keys("escape escape")

    pupil = league.clubs[0].members[0]
    pupil.unspent = 25  # three turns do not earn a skill
    driver.keys("o 2 enter")
    assert (len(pupil.skills), pupil.unspent) == (1, 5)
    driver.keys("escape amiga+q")
    assert driver.runner.finished

    driver = launch(tmp_path)
    driver.keys("c")
    assert driver.program.league.competition == league
    assert driver.program.league.competition.clubs[0].members[0].skills == pupil.skills
    assert not (tmp_path / "autosave.json").exists()


def test_a_first_game_of_a_series_is_four_keys_away(tmp_path):
    driver = launch(tmp_path)
    driver.keys("p f s p")
    state = driver.program.game.state
    assert [team.controller for team in state.teams] == ["human", "normal", "normal"]
    assert tuple(each.species for each in state.players[:9]) == READY_MADE["Star Strikers"]


def test_every_choice_reaches_the_competition(tmp_path):
    (tmp_path / "teams").mkdir()
    saved = read_team(Path(shutil.copy(SAMPLES / "team-v1.json", tmp_path / "teams" / "old.json")))
    driver = launch(tmp_path)
    screen = driver.program.new_competition
    first, second = screen.rows[:2]
    driver.keys("p f w b c")
    click(driver, screen.count, first.colour, *[second.coach] * 3, second.players)
    driver.do("key enter", "key enter", "type old.json", "key enter")
    driver.do(
        "click {} {}".format(*first.name.area.moved(60, 0).centre), *["key backspace"] * 14, "type Möles"
    )
    click(driver, screen.start)
    series = kept(tmp_path, "series")
    assert series.options == CompetitionOptions("series", budget=1200, clock=15, wins=4, rules=LATEST_RULES)
    assert [(club.name, club.controller, club.colour) for club in series.clubs] == [
        ("Möles", "human", 1),
        (saved.name, "human", saved.colour),
    ]
    assert series.clubs[1].members == saved.members


@pytest.mark.parametrize("name", ["", "void dogs"])
def test_a_missing_or_repeated_name_is_refused(tmp_path, name):
    driver = launch(tmp_path)
    driver.program.new_competition.rows[0].name.set(name)
    driver.keys("p s enter")
    assert driver.program.league is None
    assert list(tmp_path.iterdir()) == []


def test_a_new_competition_leaves_the_last_and_the_exhibition_alone(tmp_path):
    driver = launch(tmp_path)
    driver.keys("k")
    driver.runner.close()
    driver = launch(tmp_path)
    driver.keys("p f s t")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.json")}
    driver.keys("p s p")
    driver.runner.close()
    assert len(before) == 2
    assert {path: path.read_bytes() for path in before} == before
    driver = launch(tmp_path)
    driver.keys("c enter")
    assert driver.program.league.competition == kept(tmp_path, "series-2")
    assert driver.program.league.competition.playing


def test_save_in_a_game_writes_a_league_file_which_loading_does_not_change(tmp_path):
    driver = launch(tmp_path)
    driver.keys("p f s p amiga+s enter")
    path = tmp_path / "game.json"
    assert read_league(path).playing
    before, driver = path.read_bytes(), launch(tmp_path, load=path)
    driver.keys("r")
    driver.runner.close()
    assert path.read_bytes() == before
    assert kept(tmp_path, "series-2").playing
    path.write_bytes(before.replace(b'"season":1', b'"season":7'))
    with pytest.raises(InputError, match="champions"):
        launch(tmp_path, load=path)


def test_resolving_stops_and_goes_on_to_the_champion_and_the_next_season(tmp_path, monkeypatch):
    crowned, show_champions = [], champion.show_champions
    monkeypatch.setattr(
        champion, "show_champions", lambda *given: crowned.append(given[1].season) or show_champions(*given)
    )
    driver, series = opened(tmp_path, CompetitionOptions("series", wins=1), 2)
    driver.keys("r")
    driver.do("wait 0.02")
    driver.keys("escape")
    driver.do("wait 5")
    assert not kept(tmp_path, "series").playing.over
    assert "Paused" in hub.what_next(series.view())[0]
    driver.keys("a")
    driver.do("wait 60")
    assert (crowned, len(kept(tmp_path, "series").champions)) == ([1], 1)
    driver.keys("enter x")
    assert kept(tmp_path, "series").season == 2


def test_a_watched_game_counts(tmp_path):
    driver, _ = opened(tmp_path, CompetitionOptions("series", turns=1), 2)
    driver.keys("w")
    assert driver.runner.screen is driver.program.match_screen.display.screen
    play_until(driver, lambda: driver.program.match_screen is None)
    assert [each.played for each in kept(tmp_path, "series").fixtures] == [True, False]


def test_a_failure_to_save_is_told_and_the_competition_goes_on(tmp_path):
    (tmp_path / "competitions").write_text("in the way")
    driver = launch(tmp_path)
    driver.keys("p s")
    assert not driver.program.league.hub.buttons
    driver.keys("enter v enter")
    assert read_league(tmp_path / "league.json") == driver.program.league.competition


def test_the_longest_names_fit_the_tables_and_the_advice():
    league, width = read_league(SAMPLES / "league-v1.json"), system_typeface().width
    league.fixtures[0].turns = 20
    for club in league.clubs:
        club.name = "W" * 14
    assert width(hub.what_next(league.view())[0]) <= 608
    for sheet in (
        tables.standings,
        tables.fixtures,
        tables.leaders,
        tables.champions,
        history.news,
        history.records,
    ):
        for table in (table for page in sheet(league.view()).tables.values() for table in page):
            assert sum(column.width for column in table.columns) <= 602
            for row in table.rows:
                assert all(
                    width(cell.text) <= each.width for cell, each in zip(row, table.columns, strict=True)
                )


class Walkover(MatchScreen):
    """Stands in for the game screen, so that random input stays in the menus."""

    def run(self):
        state = self._hot_seat._game.state
        state.over, state.winner = True, 0
        yield from ()


@pytest.mark.usefixtures("confined_files")
@pytest.mark.parametrize(("seed", "form"), [(1, "p f s"), (2, "p f f s")])
def test_random_input_leaves_the_files_sound(tmp_path, monkeypatch, seed, form):
    monkeypatch.setattr(program_module, "MatchScreen", Walkover)
    chance, driver = random.Random(seed), launch(tmp_path)
    driver.keys(form)
    for step in range(1, 300):
        if step % 25 == 0 or driver.runner.finished:
            assert set(driver.reports) <= {"Sound off", "Sound on"}
            driver.runner.close()
            driver = launch(tmp_path)
            driver.keys("c")
        poke(driver.runner, chance)
    competitions = [read_league(path) for path in (tmp_path / "competitions").iterdir()]
    assert any(each.fixtures[0].played for each in competitions)
    assert driver.reports == []


def test_resolved_games_are_recorded_whole_even_if_they_were_stopped(tmp_path):
    driver, league = opened(tmp_path / "crush", CompetitionOptions("league", turns=3), 12, person=0)
    driver.do("key a", "wait 0.05", "key escape")
    assert league.playing
    assert not league.playing.over
    driver.do("key a", "wait 30")
    recorded, names = RecordingFolder(tmp_path / "crush").contents(), [club.name for club in league.clubs]
    assert len(recorded) == 3
    for fixture in league.fixtures[:3]:
        title = " v ".join(names[club] for club in fixture.clubs)
        steps = list(play_back(next(each.path for each in recorded if each.title == title), Crush))
        state = steps[-1].game.state
        assert all(step.order for step in steps)
        assert state.over
        tallies = [total(each.tally for each in state.players if each.team == team) for team in range(3)]
        assert tallies == fixture.tallies


def test_the_news_after_resolve_all_is_of_every_game(tmp_path, monkeypatch):
    monkeypatch.setattr(aftermath, "apply_result", lambda *_: ["Something happened."])
    driver, league = opened(tmp_path, CompetitionOptions("league", turns=1), 12, person=0)
    driver.do("key a", "wait 30")
    rows = [row for (table,) in history.news(league.view()).tables.values() for row in table.rows]
    assert [row[1].club for row in rows if row[2].text == "Something happened."] == [
        club for each in league.fixtures[2::-1] for club in each.clubs
    ]
    assert [row[0].text for row in rows if row[2].text.startswith("Drew with")] == ["Round 1"] * 3


def test_a_persons_team_keeps_its_colour_and_nobody_wears_one_like_it(tmp_path):
    _, league = opened(tmp_path, CompetitionOptions("series"), 3, person=2)
    names = list(JERSEYS)
    for club, colour in zip(league.clubs, ("Red", "Orange", "Red"), strict=True):
        club.colour = names.index(colour)
    assert [names[team.colour] for team in league.game().state.teams] == ["Aqua", "Blue", "Red"]


def test_two_windows_on_one_league_never_roll_each_other_back(tmp_path):
    busy, competition = opened(tmp_path, CompetitionOptions("league"), 12)
    path = tmp_path / "competitions" / "league.json"
    idle, other = (launch(tmp_path, load=path).program.league.file for _ in range(2))
    competition.clubs[0].name = "Later"
    busy.program.league.file.try_to_write()
    idle.try_to_write()
    assert [each.name for each in path.parent.iterdir()] == ["league.json"]
    other.competition.clubs[0].name = "Other"
    other.try_to_write()
    assert [kept(tmp_path, name).clubs[0].name for name in ("league", "league-2")] == ["Later", "Other"]


def test_resolving_can_be_stopped_in_the_middle_of_any_search(tmp_path, monkeypatch):
    def endless(coach, view):
        while True:
            yield

    monkeypatch.setattr(ComputerCoach, "decide", endless)
    driver, _ = opened(tmp_path, CompetitionOptions("series"), 2)
    driver.do("key r", "wait 0.5", "key escape", "key t")
    assert (driver.program.league, kept(tmp_path, "series").playing.turn) == (None, 1)
