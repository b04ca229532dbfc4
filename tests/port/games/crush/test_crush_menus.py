import random

import pytest

from chipset.rgb12 import from_rgb, to_rgb
from port.engine.saves import read_save, write_save
from port.errors import InputError
from port.games import program_of
from port.games.crush import program as program_module
from port.games.crush.rules.arena_files import own_arenas
from port.games.crush.rules.game import Crush
from port.games.crush.rules.setup import READY_MADE
from port.games.crush.rules.sight import final_state
from port.games.crush.rules.species import SPECIES_NAMES, species
from port.games.crush.rules.state import Tally
from port.games.crush.rules.tallies import STATISTIC_NAMES
from port.games.crush.rules.traits import EFFECTS
from port.games.crush.screens import art
from port.games.crush.screens.match import MatchScreen
from port.games.crush.screens.menus import briefing
from port.games.crush.screens.menus.briefing_pages import PAGES, leaders, team_figures
from port.games.crush.screens.pens import JERSEYS
from port.toolkits.assets import Assets
from port.toolkits.intuition.text import system_typeface
from port.toolkits.launch import Launch
from scripts.monkey import poke
from tests.support.driver import Driver

QUICK_GAME, EXHIBITION = "click 100 174", "click 100 234"


def launch(folder, seed=3, **options):
    return Driver(program_of("crush", Launch(folder, Assets(), seed, **options)))


def click(driver, *areas):
    driver.do(*("click {} {}".format(*getattr(area, "area", area).centre) for area in areas))


def buy(driver, *kinds):
    screen = driver.program.exhibition
    for kind in kinds:
        if screen.market.selected != SPECIES_NAMES.index(kind):
            click(driver, screen.market.cell(SPECIES_NAMES.index(kind)))
        click(driver, screen.buy)


def squads(driver):
    state = driver.program.game.state
    return [[each.species for each in state.players if each.team == team] for team in range(len(state.teams))]


@pytest.fixture
def driver(tmp_path):
    driver = launch(tmp_path)
    driver.do(EXHIBITION)
    return driver


@pytest.fixture
def screen(driver):
    return driver.program.exhibition


def test_a_quick_game_takes_one_click(tmp_path):
    driver = launch(tmp_path)
    driver.do(QUICK_GAME)
    assert driver.program.game.controllers == ["human", "normal", "normal"]
    assert tuple(squads(driver)[0]) in READY_MADE.values()
    assert driver.runner.screen is driver.program.match_screen.display.screen


def test_everything_chosen_with_the_mouse_reaches_the_game(driver, screen):
    first, second, _ = screen.boxes
    click(driver, first.name.area.moved(50, 0))
    driver.do("type Möles")
    buy(driver, "Gronk", "Curmian", "Slith", "Nynax")
    click(driver, screen.earlier, screen.squad.cell(1), screen.release, screen.squad.cell(0), screen.later)
    click(driver, first.colour, second.coach, screen.arena, screen.clock, screen.clock)
    assert (driver.frame()[12, 16] == to_rgb([JERSEYS["Violet"]])[0]).all()
    click(driver, screen.start)
    state = driver.program.game.state
    assert [(team.name, team.controller, team.colour) for team in state.teams] == [
        ("Möles", "human", 3),
        ("Solar Flares", "hard", 1),
        ("Void Dogs", "normal", 2),
    ]
    assert squads(driver)[0] == ["Nynax", "Gronk", "Slith"]
    assert [len(squad) for squad in squads(driver)[1:]] == [9, 9]
    assert (state.arena, state.clock) == (own_arenas()[1], 8)


def test_the_keyboard_alone_sets_up_a_game(driver):
    driver.keys("enter right space left left b e r up right right right right right tab right up")
    driver.do("type Möles")
    driver.keys("enter s")
    team = driver.program.game.state.teams[0]
    assert (team.name, team.controller, team.colour) == ("Möles", "human", 3)
    assert squads(driver)[0] == ["Human", "Kurgan"]


def test_the_third_team_stays_away_when_it_is_human_and_buys_nobody(driver, screen):
    driver.keys("m down enter")
    click(driver, *[screen.boxes[2].coach] * 3, screen.start)
    assert [team.name for team in driver.program.game.state.teams] == ["Bone Grinders", "Solar Flares"]
    assert tuple(squads(driver)[0]) == READY_MADE["Bone Grinders"]


def test_a_second_click_on_a_species_buys_it(driver, screen):
    click(driver, screen.market.cell(0))
    assert screen.choices.squad(0) == ()
    click(driver, screen.market.cell(0))
    assert screen.choices.squad(0) == ("Curmian",)


def test_the_treasury_and_the_nine_places_limit_a_team(driver, screen):
    driver.keys("left" + " enter" * 10)
    assert screen.choices.squad(0) == ("Gronk",) * 7
    assert "80K" in screen.hint
    driver.keys("t" + " enter" * 3)
    assert screen.choices.squad(0) == ("Gronk",) * 9
    driver.keys("t s enter")
    assert driver.program.game is None
    assert "too much" in screen.hint
    driver.keys("r r s")
    assert squads(driver)[0] == ["Gronk"] * 7


def test_an_empty_first_team_cannot_start(driver):
    before = driver.frame()
    driver.keys("s")
    assert driver.program.game is None
    assert (driver.frame() != before).any()


def test_a_computer_buys_its_own_and_gives_a_human_team_back(driver, screen):
    buy(driver, "Slith")
    click(driver, screen.boxes[0].coach)
    bought = screen.choices.squad(0)
    click(driver, screen.buy, screen.release, screen.clear)
    assert len(bought) == 9
    assert screen.choices.squad(0) == bought
    click(driver, *[screen.boxes[0].coach] * 4)
    assert screen.choices.squad(0) == ("Slith",)


def test_every_ability_fits_its_three_lines():
    for kind in SPECIES_NAMES:
        assert len(system_typeface().wrap(EFFECTS[species(kind).ability].summary, 280)) <= 3


def test_the_briefing_adds_up_teams_and_names_leaders():
    state = Crush.start(1, ["human"] * 2).state
    one, two, rival = state.players[0], state.players[1], state.players[9]
    one.tally, two.tally = Tally(rushes=2, tiles_rushed=9), Tally(rushes=1, tiles_rushed=8, goals=1)
    rival.tally = Tally(checks_thrown=4, checks_landed=3)
    rows = {each.name: each.figures for page in PAGES for each in team_figures(state, page)}
    assert {*STATISTIC_NAMES.values(), "Ball control", "Fumbles", "Ejections", "Mutations"} <= rows.keys()
    assert (rows["Tiles rushed"], rows["Rushing average"]) == ([17, 0], [17 / 3, 0])
    assert (rows["Checking average"], rows["Sacks"]) == ([0, 75], [0, 0])
    assert [leaders(state, page) for page in ("Rushing", "Checking", "Carnage")] == [[one, two], [rival], []]
    assert briefing.result(state) == "A draw: no goal in 20 turns"
    state.winner = 1
    assert briefing.result(state).startswith(f"{state.teams[1].name} win")


def test_a_game_goes_from_buying_a_team_to_the_briefing(tmp_path, monkeypatch):
    briefed, walked, result = [], [], briefing.result

    def walk_somewhere(driver, game):
        tiles = [player.tile for player in game.state.players[:3]]
        driver.keys("down enter enter")
        walked.extend(each for each in game.state.players[:3] if each.tile != tiles[each.index])

    monkeypatch.setattr(briefing, "result", lambda state: briefed.append(state) or result(state))
    driver = launch(tmp_path, record=tmp_path / "game.rec")
    driver.do(EXHIBITION)
    buy(driver, "Dragoran", "Gronk", "Human")
    click(driver, driver.program.exhibition.start)
    program, game, bought = driver.program, driver.program.game, squads(driver)
    driver.do("wait 1")
    for _ in range(600):
        if game.deciding_seat == 0:
            driver.do("wait 0.3")
            walk_somewhere(driver, game)
            driver.keys("e")
            if game.deciding_seat == 0:  # the first press only cut the walk short
                driver.keys("e")
        if game.is_over:
            break
        if "slows down" not in program.match_screen.display.scene.prompt:
            driver.keys("space")
        driver.do("wait 0.3")
    driver.do("wait 10")
    assert game.is_over
    assert walked
    assert briefed == [final_state(game.state)]
    assert bought[0] == ["Dragoran", "Gronk", "Human"]
    assert game.state.players[0].has_played
    assert (tmp_path / "game.rec").is_file()
    assert not (tmp_path / "autosave.json").exists()
    driver.do("click 184 380")
    assert program.game is not game
    assert (squads(driver), program.game.state.arena) == (bought, game.state.arena)
    assert program.game.state.chance.seed != game.state.chance.seed


def test_closing_the_window_keeps_a_game_to_continue(tmp_path):
    driver = launch(tmp_path)
    driver.do(QUICK_GAME)
    driver.runner.close()
    kept = read_save(tmp_path / "autosave.json", Crush)[0]
    assert kept.save() == driver.program.game.save()
    again = launch(tmp_path, seed=99)
    again.keys("c")
    assert again.program.game.state.teams[0].name == kept.state.teams[0].name
    assert again.program.game.state.chance.seed == 3


def test_a_save_is_loaded_from_the_title_and_from_a_game_which_can_be_left(tmp_path):
    for seed in (7, 8):
        write_save(tmp_path / f"{seed}.json", Crush.start(seed, ["human"] * 2), {})
    driver = launch(tmp_path)
    for key, seed in ("l", 7), ("amiga+l", 8):
        driver.do(f"key {key}", "key enter", f"type {seed}.json", "key enter")
        assert driver.program.game.state.chance.seed == seed
    driver.keys("amiga+q t")
    assert driver.program.match_screen is None
    driver.keys("c enter")
    assert driver.program.game.state.chance.seed == 8
    driver.keys("amiga+q t c down enter")
    assert driver.program.game.state.chance.seed == 7


def test_a_damaged_autosave_is_reported_and_kept(tmp_path):
    (tmp_path / "autosave.json").write_text("{")
    driver = launch(tmp_path)
    title = driver.frame()
    driver.keys("c")
    assert (driver.frame() != title).any()
    driver.keys("enter")
    assert (driver.frame() == title).all()
    assert (tmp_path / "autosave.json").read_text() == "{"


def test_load_opens_a_game_and_another_mode_is_refused(tmp_path):
    write_save(tmp_path / "game.json", Crush.start(7, ["human"] * 2), {})
    driver = launch(tmp_path, load=tmp_path / "game.json", mode="ntsc-hires-laced")
    assert driver.program.game.state.chance.seed == 7
    assert driver.frame().shape == (400, 640, 3)
    with pytest.raises(InputError, match="one screen mode"):
        launch(tmp_path, mode="pal-lores")


class Forfeit(MatchScreen):
    """Stands in for the game screen, so that random input stays in the menus."""

    def run(self):
        self._hot_seat._game.state.over = True
        yield from ()


@pytest.mark.usefixtures("confined_files")
@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_leaves_the_menus_sound(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(program_module, "MatchScreen", Forfeit)
    chance, driver = random.Random(seed), None
    for _ in range(300):
        if driver is None or driver.runner.finished:
            driver = launch(tmp_path)
        if driver.program.screen.palette[:16] == from_rgb(art.picture("title").palette).tolist():
            driver.keys("e")
        poke(driver.runner, chance)
        choices = driver.program.exhibition.choices
        assert len({side.colour for side in choices.teams}) == 3
        assert all(len(side.bought) <= 9 and len(side.name) <= 14 for side in choices.teams)
    assert set(driver.reports) <= {"Sound off", "Sound on"}
