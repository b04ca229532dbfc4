"""The game through its screens, by keys and clicks alone."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from chipset.amiga import MODES
from port.engine.passwords import Password
from port.engine.saves import read_save
from port.games.powerbattle.rules import tiles
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.turns import products
from port.games.powerbattle.screens.preferences import Preferences
from port.games.powerbattle.screens.stage import GAME_MODES
from scripts.gallery import powerbattle_shot
from tests.support.battle import KINDS, PLAIN, Field, Hands, at
from tests.support.needs import SAMPLES
from tests.support.pictures import assert_same, read_rgb


def strait():
    """Two shores, with water in columns 6 to 10. Player 1 has a port, and player 2 a weak town inland."""
    game = Field(cities=False)
    game.paint(tiles.PLACED_AS[5], *((x, y) for x in range(6, 11) for y in range(24)))
    game.city(0, 6, 10)
    town = game.city(1, 12, 10, terrain=18)
    town.hits, town.product = 4, KINDS["BattlShip"]  # busy for the whole game, so that it does not mend
    game.city(1, 18, 22)
    return game


def test_a_game_builds_sails_lands_fights_and_captures(tmp_path):
    hands = Hands(tmp_path, strait(), {1: Password.of("pw")})
    hands.press("enter")
    world = hands.army.world
    port = world.city(at(6, 10))

    def next_round():
        hands.press("*")
        hands.do("key enter", "type pw", "key enter", "wait 60")
        hands.press("escape escape amiga+e" if world.state.players[1].report else "amiga+e")
        if world.state.current:
            hands.press("escape amiga+e")
        hands.press("enter")
        assert world.state.current == 0

    def build(name):
        while hands.army.active is not port:
            hands.press("n")
        hands.press("- home " + "down " * (1 + products(world, port).index(KINDS[name])) + "enter")
        while not (made := [unit for unit in world.owned(0) if unit.kind == KINDS[name]]):
            next_round()
        return made[0]

    def select(unit):
        while hands.army.active is not unit:
            hands.press("n")

    panzer, ship = build("H. Panzer"), build("Transport")
    select(panzer)
    hands.press("9")
    select(ship)
    hands.press("l")
    assert panzer.carrier == ship.number
    hands.click(10, 10)
    assert ship.hex == at(9, 10), "it halts on sighting the town"
    next_round()
    select(ship)
    hands.click(10, 10)
    hands.click_panel(f"select {panzer.number}", "right")
    hands.click(11, 10)
    assert (panzer.carrier, panzer.hex) == (None, at(11, 10))
    for _ in range(9):
        if world.city(at(12, 10)):
            select(panzer)
            hands.click(12, 10)
            next_round()
    select(panzer)
    hands.press("3" if world.geometry.neighbours[panzer.hex][2] == at(12, 10) else "6")
    hands.press("s")
    assert world.city(at(12, 10)).owner == 0
    hands.runner.close()
    assert (
        read_save(tmp_path / "saves" / "pb" / "autosave.json", PowerBattle)[0].world.city(at(12, 10)).owner
        == 0
    )


def test_a_new_game_of_eight_from_the_title(tmp_path):
    hands = Hands(tmp_path, seed=1)
    hands.keys("enter " + "shift+tab " * 10 + "left left" + " tab right" * 6 + " enter")
    for seat in range(8):
        hands.do(f"type Name{seat}", "key enter", "type pw", "key enter", "type pw", "key enter")
    hands.do("key enter", "type pw", "key enter", "key *")
    assert [player.name for player in hands.army.world.state.players] == [f"Name{seat}" for seat in range(8)]
    assert hands.army.game.turn == (2, 0)


def test_the_hand_over_shows_nothing_of_the_map_and_needs_the_password(tmp_path):
    frames = []
    for terrain in (PLAIN, 50):
        hands = Hands(tmp_path, Field(terrain), {1: Password.of("pw")})
        hands.press("enter * enter x enter")
        frames.append(hands.frame())
        hands.press("escape *")
        assert hands.army.game.turn == (2, 1)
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
        game = Field(cities=False)
        game.unit("Fighter", 5, 5)
        game.city(1, 18, 18)
        hands = Hands(tmp_path, game)
        hands.press(f"enter {key}")
        assert hands.army.active.hex == at(5 + step[0], 5 + step[1])


def playing(tmp_path, **launch):
    game = Field(cities=False)
    game.unit("Artillery", 5, 5)
    game.unit("Fighter", 8, 5)
    game.city(0, 2, 8)
    game.unit("Panzer", 5, 7, owner=1, hits=200)
    hands = Hands(tmp_path, game, **launch)
    hands.press("enter")
    return hands


def test_striking_by_click_and_by_keys_makes_a_noise_unless_muted(tmp_path):
    hands = playing(tmp_path)
    gun = hands.army.active
    hands.click(5, 7)
    assert np.abs(hands.runner.sound.samples.astype(int)).max() > 60
    hands.press("amiga+u x 2 2 2 enter")
    assert (gun.shots_fired, hands.runner.sound) == (2, None)


def test_the_overviews_filter_and_lead_to_a_unit(tmp_path):
    hands = playing(tmp_path)
    hands.press("u")
    shown = len(hands.program.play.desk.map.marks)
    hands.press("2")
    assert (shown, len(hands.program.play.desk.map.marks)) == (2, 1)
    hands.click(8, 5)
    assert hands.army.active.kind == KINDS["Fighter"]
    hands.press("p")
    hands.click(2, 8)
    assert hands.army.active.is_city


def test_scrolling_zooming_and_the_grid_leave_the_screen_as_a_fresh_drawing_would(tmp_path):
    hands = playing(tmp_path)
    hands.do("key +", "wait 9")
    first, looks = hands.frame(), set()
    for key in ("right", "down", "left", "up", "g", "g", "g", "z", "z", "z"):
        hands.do(f"key {key}", "wait 9")
        looks.add(hands.frame().tobytes())
        if key == "up":
            assert_same(hands.frame(), first)
    assert len(looks) == 9


def test_the_mode_changes_in_play_and_is_remembered(tmp_path):
    hands = playing(tmp_path)
    hands.press("amiga+o end enter amiga+b")
    assert hands.runner.screen.mode is MODES["dblntsc-hires-noflicker"]
    later = Hands(tmp_path).program.stage
    assert (later.screen.mode.mode_id, later.preferences.buttons) == (0x99004, False)


def test_a_journey_goes_on_next_turn(tmp_path):
    game = Field()
    panzer = game.unit("Panzer", 5, 5)
    hands = Hands(tmp_path, game)
    hands.press("enter tab")
    hands.click(5, 9)
    assert hands.army.world.units[panzer.number].hex == at(5, 7)
    hands.press("*")
    later = Hands(tmp_path, load=tmp_path / "saves" / "pb" / "autosave.json")
    later.press("enter * enter")
    assert later.army.world.units[panzer.number].hex == at(5, 9)


def test_a_journey_halts_before_the_last_fuel_and_says_so(tmp_path):
    game = Field()
    game.unit("Fighter", 5, 15, fuel=8)
    hands = Hands(tmp_path, game)
    hands.press("enter tab m " + "5 " * 10 + "enter * enter * enter")
    assert (hands.army.active.fuel, hands.army.notice) == (
        1,
        "Fighter: One more step would use its last fuel.",
    )


def test_a_forced_attack_is_not_passed_to_the_next_unit(tmp_path):
    hands = playing(tmp_path)
    hands.press("a 8")
    assert not hands.program.play.desk.board.forcing


def test_quitting_tells_of_an_autosave_that_failed(tmp_path):
    hands = playing(tmp_path)
    hands.press("Q")
    usual = hands.frame()
    hands.press("n")
    shutil.rmtree(tmp_path / "saves")
    (tmp_path / "saves").touch()
    hands.press("Q")
    assert np.count_nonzero(hands.frame() != usual) > 5000
    hands.press("y")
    assert hands.runner.finished


def test_the_released_preferences_still_open():
    assert Preferences.read(SAMPLES / "powerbattle" / "preferences-v1.json") == Preferences(
        mode="ntsc-hires", grid="dotted"
    )


@pytest.mark.parametrize("mode", GAME_MODES)
def test_each_modes_reference_shot(tmp_path, mode):
    """`python -m scripts.gallery` renews them. Look at them before committing."""
    assert_same(powerbattle_shot(tmp_path, mode), read_rgb(Path(__file__).parent / "shots" / f"{mode}.png"))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.usefixtures("confined_files")
def test_random_input_breaks_nothing(tmp_path, seed):
    chooser, game = random.Random(seed), Field(6, players=3)
    for number in range(60):
        game.world.create(number % 3, 1 + number % 27, at(number % 8 + 3, number // 8 + 12))
    game.look()
    hands = Hands(tmp_path, game, mode=("ntsc-lores", "pal-hires-overscan")[seed % 2])
    keys = [
        *"123456123456789opugcrPbfs/\\[]{}*-+a0.~Klxmdnh",
        "enter",
        "enter",
        "enter",
        "escape",
        "tab",
        "up",
        "left",
        "amiga+d",
        "y",
    ]
    for _ in range(700):
        width, height = hands.runner.screen.mode.viewport[2:4]
        point = f"{chooser.randrange(width)} {chooser.randrange(height)}"
        hands.do(
            *chooser.choices(
                [
                    f"key {chooser.choice(keys)}",
                    f"click {point}",
                    f"click {point} right",
                    f"move {point}",
                    "wait 0.3",
                ],
                [12, 3, 1, 1, 2],
            )
        )
    assert PowerBattle.load(hands.army.game.save()).save() != game.save()
