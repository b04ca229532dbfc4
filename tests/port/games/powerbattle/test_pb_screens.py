"""The game through its screens, by keys and clicks alone."""

import random
import shutil

import numpy as np
import pytest

from chipset.amiga import MODES
from port.engine.passwords import Password
from port.engine.recording import play_back
from port.engine.recording_folder import RecordingFolder
from port.engine.saves import read_save
from port.games.powerbattle.rules import orders, tiles
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.production import products
from port.games.powerbattle.screens import file_commands
from port.games.powerbattle.screens.preferences import Preferences
from port.toolkits.audio.stream import Levels
from port.toolkits.intuition.requester import ask
from scripts.monkey import poke
from tests.support.battle import COAST, KINDS, PLAIN, BattleDriver, Scenario, at
from tests.support.needs import SAMPLES
from tests.support.pictures import assert_same


def strait():
    """Two shores, with water in columns 6 to 10. Player 1 has a port, and player 2 a weak town inland."""
    game = Scenario(cities=False)
    game.paint(tiles.PLACED_AS[5], *((x, y) for x in range(6, 11) for y in range(24)))
    game.city(0, 6, 10)
    town = game.city(1, 12, 10, terrain=18)
    town.hits, town.product = 4, KINDS["BattlShip"]  # busy for the whole game, so that it does not mend
    game.city(1, 18, 22)
    return game


def test_a_game_builds_sails_lands_fights_and_captures(tmp_path):
    driver = BattleDriver(tmp_path, strait(), {1: Password.of("pw")})
    driver.press("enter")
    world = driver.game.world
    port = world.city(at(6, 10))

    def next_round():
        driver.press("!")
        driver.do("key enter", "type pw", "key enter", "wait 60")
        driver.press("escape escape !" if world.state.players[1].report else "!")
        if world.state.current:
            driver.press("escape !")
        driver.press("enter")
        assert world.state.current == 0

    def build(name):
        while driver.active is not port:
            driver.press("n")
        driver.press("- home " + "down " * (1 + products(world, port).index(KINDS[name])) + "enter")
        while not (made := [unit for unit in world.owned(0) if unit.kind == KINDS[name]]):
            next_round()
        return made[0]

    def select(unit):
        while driver.active is not unit:
            driver.press("n")

    panzer, ship = build("H. Panzer"), build("Transport")
    select(panzer)
    driver.press("9")
    select(ship)
    driver.press("l")
    assert panzer.carrier == ship.number
    driver.click(10, 10)
    assert ship.hex == at(9, 10), "it halts on sighting the town"
    next_round()
    select(ship)
    driver.click(10, 10)
    driver.click_panel(f"select {panzer.number}", "right")
    driver.click(11, 10)
    assert (panzer.carrier, panzer.hex) == (None, at(11, 10))
    for _ in range(9):
        if world.city(at(12, 10)):
            select(panzer)
            driver.click(12, 10)
            next_round()
    select(panzer)
    driver.press("3" if world.geometry.neighbours[panzer.hex][2] == at(12, 10) else "6")
    driver.press("s")
    assert world.city(at(12, 10)).owner == 0
    driver.runner.close()
    assert (
        read_save(tmp_path / "saves" / "pb" / "autosave.json", PowerBattle)[0].world.city(at(12, 10)).owner
        == 0
    )


def test_a_new_game_of_eight_from_the_title(tmp_path):
    driver = BattleDriver(tmp_path, seed=1)
    driver.keys("n " + "shift+tab " * 10 + "left left" + " tab right" * 6 + " enter")
    for seat in range(8):
        driver.do(f"type Name{seat}", "key enter", "type pw", "key enter", "type pw", "key enter")
    driver.do("key enter", "type pw", "key enter", "key !")
    assert [player.name for player in driver.game.world.state.players] == [f"Name{seat}" for seat in range(8)]
    assert driver.game.turn == (2, 0)


def test_the_hand_over_shows_nothing_of_the_map_and_needs_the_password(tmp_path):
    frames = []
    for terrain in (PLAIN, 50):
        driver = BattleDriver(tmp_path, Scenario(terrain), {1: Password.of("pw")})
        driver.press("enter ! enter x enter")
        frames.append(driver.frame())
        driver.press("escape !")
        assert driver.game.turn == (2, 1)
    assert_same(*frames)


@pytest.mark.parametrize(
    ("keys", "step"),
    [
        ("5 shift+up", (0, -1)),
        ("6 pageup", (1, -1)),
        ("3 pagedown", (1, 0)),
        ("2 shift+down", (0, 1)),
        ("1 end", (-1, 0)),
        ("4 home", (-1, -1)),
    ],
)
def test_each_move_key_and_its_alternative(tmp_path, keys, step):
    for key in keys.split():
        game = Scenario(cities=False)
        game.unit("Fighter", 5, 5)
        game.city(1, 18, 18)
        driver = BattleDriver(tmp_path, game)
        driver.press(f"enter {key}")
        assert driver.active.hex == at(5 + step[0], 5 + step[1])


def playing(tmp_path, **launch):
    game = Scenario(cities=False)
    game.unit("Artillery", 5, 5)
    game.unit("Fighter", 8, 5)
    game.city(0, 2, 8)
    game.unit("Panzer", 5, 7, owner=1, hits=200)
    driver = BattleDriver(tmp_path, game, **launch)
    driver.press("enter")
    return driver


def test_striking_by_click_and_by_keys_makes_a_noise_unless_muted(tmp_path):
    driver = playing(tmp_path)
    gun = driver.active
    driver.click(5, 7)
    assert np.abs(driver.runner.sound.render(20000, Levels())).max() > 0.2
    driver.press("amiga+u x 2 2 2 enter")
    assert (gun.shots_fired, driver.runner.sound.is_playing) == (2, False)


def test_the_overviews_filter_and_lead_to_a_unit(tmp_path):
    driver = playing(tmp_path)
    driver.press("u")
    shown = len(driver.turn_screen.viewport.marks)
    driver.press("2")
    assert (shown, len(driver.turn_screen.viewport.marks)) == (2, 1)
    driver.click(8, 5)
    assert driver.active.kind == KINDS["Fighter"]
    driver.press("p")
    driver.click(2, 8)
    assert driver.active.is_city


def test_scrolling_zooming_and_the_grid_leave_the_screen_as_a_fresh_drawing_would(tmp_path):
    driver = playing(tmp_path)
    driver.do("key +", "wait 9")
    first, looks = driver.frame(), set()
    for key in ("right", "down", "left", "up", "g", "g", "g", "z", "z", "z"):
        driver.do(f"key {key}", "wait 9")
        looks.add(driver.frame().tobytes())
        if key == "up":
            assert_same(driver.frame(), first)
    assert len(looks) == 9


def test_the_mode_changes_in_play_and_is_remembered(tmp_path):
    driver = playing(tmp_path)
    driver.press("amiga+o end enter amiga+b")
    assert driver.runner.screen.mode is MODES["dblntsc-hires-noflicker"]
    later = BattleDriver(tmp_path).program.display
    assert (later.screen.mode.mode_id, later.preferences.buttons) == (0x99004, False)


def test_a_journey_goes_on_next_turn(tmp_path):
    game = Scenario()
    panzer = game.unit("Panzer", 5, 5)
    driver = BattleDriver(tmp_path, game)
    driver.press("enter tab")
    driver.click(5, 9)
    assert driver.game.world.units[panzer.number].hex == at(5, 7)
    driver.press("!")
    later = BattleDriver(tmp_path, load=tmp_path / "saves" / "pb" / "autosave.json")
    later.press("enter ! enter")
    assert later.game.world.units[panzer.number].hex == at(5, 9)


def test_journeys_wait_for_the_report_and_go_into_the_recording(tmp_path):
    game = Scenario()
    panzer = game.unit("Panzer", 5, 5)
    game.unit("Bomber", 9, 9, fuel=1)
    for order in (orders.Journey(panzer.number, at(5, 7)), orders.EndTurn()):
        game.apply(order)
    driver = BattleDriver(tmp_path, game)
    driver.press("enter ! enter")
    traveller = driver.game.world.units[panzer.number]
    assert [event.text for event in driver.turn.news] == ["P1's Bomber runs out of fuel"]
    assert (traveller.hex, traveller.goal) == (at(5, 5), at(5, 7)), (
        "closing the window now would lose nothing"
    )
    driver.press("enter")
    driver.runner.close()
    (recording,) = RecordingFolder(tmp_path / "saves" / "pb").contents()
    *_, last = play_back(recording.path, PowerBattle)
    assert last.order == orders.Move(panzer.number, at(5, 7))


def test_a_forced_attack_is_not_passed_to_the_next_unit(tmp_path):
    driver = playing(tmp_path)
    driver.press("a 8")
    assert not driver.turn.forcing


def test_quitting_tells_of_an_autosave_that_failed(tmp_path, monkeypatch):
    driver, questions = playing(tmp_path), []

    def noting(desktop, title, question, labels):
        questions.append(question)
        return ask(desktop, title, question, labels)

    monkeypatch.setattr(file_commands, "ask", noting)
    driver.press("Q n")
    shutil.rmtree(tmp_path / "saves")
    (tmp_path / "saves").touch()
    driver.press("Q y")
    assert questions[0] == "Leave this game? It is autosaved."
    assert questions[1].startswith(f"It could NOT be autosaved ({tmp_path / 'saves'}")
    assert driver.runner.finished


def test_the_released_preferences_still_open():
    assert Preferences.read(SAMPLES / "powerbattle" / "preferences-v1.json") == Preferences(
        mode="ntsc-hires", grid="dotted"
    )


@pytest.mark.usefixtures("confined_files")
def test_random_input_breaks_nothing(tmp_path):
    """In short bursts, since the monkey soon finds its way out of a game."""
    chooser, game, ends = random.Random(1), Scenario(COAST, players=3), set()
    game.state.players[1].controller = "easy"
    for number in range(60):
        game.world.create(number % 3, 1 + number % 27, at(number % 8 + 3, number // 8 + 12))
    game.look()
    for mode in ("ntsc-lores", "pal-lores", "pal-hires-overscan") * 2:
        driver = BattleDriver(tmp_path, game, mode=mode)
        driver.press("enter tab")
        played = driver.game
        for _ in range(150):
            if not driver.runner.finished:
                poke(driver.runner, chooser)
        driver.runner.close()
        ends.add(PowerBattle.load(played.save()).save())
    assert len(ends - {game.save()}) >= 4
