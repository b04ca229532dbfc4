"""The game through its screens, by keys and clicks alone."""

import random
import shutil

import numpy as np
import pytest

from port.engine.chance import Chance
from port.engine.passwords import Password
from port.engine.recording import play_back
from port.engine.saves import read_save
from port.games.steel_fortress import opponent
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.rules.rule_set import RuleSet
from port.games.steel_fortress.rules.state import Phase
from port.games.steel_fortress.screens import art
from scripts.monkey import poke
from tests.support.fortress import AT, FortressDriver, past_hand_over, position
from tests.support.needs import reference
from tests.support.pictures import assert_same, read_rgb

CARD_KEYS = {o.PlayAdmiral: "m", o.PlayTroops: "t", o.PlayAgent: "g enter"}


def advice(advisers, game):
    seat = game.deciding_seat
    thought = advisers[seat].decide(game.view(seat))
    try:
        while True:
            next(thought)
    except StopIteration as done:
        return done.value


def own(game, seat):
    return [territory for territory, owner in enumerate(game.state.owners) if owner == seat]


def play_on_screen(driver):
    """Two people play a whole game. They take a computer's advice, and carry it out on the screen."""
    driver.keys("enter 2 tab tab tab tab left left enter a")
    game, advisers = (
        driver.program.game,
        [opponent.create(level, Chance(1)) for level in ("hard", "easy")],
    )
    assert game.controllers == ["human", "human"]
    turn = None
    while not game.is_over:
        assert len(driver.script) < 5000
        seat = game.turn[1]
        if game.turn != turn and (game.state.round or game.state.phase is Phase.HIDE):
            turn = game.turn
            if not game.state.round:
                driver.keys("enter")
            driver.do(*[f"type secret{seat}", "key enter"] * (1 if game.state.round else 2))
        driver.keys("escape escape")
        match order := advice(advisers, game):
            case o.Deploy(territory, armies):
                driver.keys(str(armies % 10))
                driver.click(territory)
            case o.Attack(source, target):
                driver.click(source, target)
                driver.do("key a", "wait 4")
            case o.BringOut():
                driver.do("key amiga+h", f"type {seat + 1}secret{seat}", "key enter")
            case o.GiveUpArmies():
                assert {game.state.armies[each] for each in own(game, seat)} == {99}
                driver.click(own(game, seat)[0])
                driver.keys("o")
            case o.EndTurn():
                driver.keys("amiga+e")
            case o.Hide(territory):
                driver.click(territory)
                assert driver.map_screen.pointed is None
                driver.keys("enter")
            case o.BuildFortress(territory) | o.Claim(territory):
                driver.click(territory)
            case _:
                driver.keys(f"amiga+p {CARD_KEYS[type(order)]}")
    return game


def test_a_scripted_game_goes_from_the_title_to_the_victory_screen(tmp_path, cli):
    driver = FortressDriver(tmp_path, seed=3)
    game = play_on_screen(driver)
    script, shot, recording = tmp_path / "game.txt", tmp_path / "end.png", tmp_path / "recording.json"
    script.write_text("\n".join([*driver.script, "move 0 511", f"shot {shot}"]))
    assert (
        cli("play", "steel-fortress", "--seed", 3, "--headless", "--script", script, "--record", recording)[0]
        == 0
    )
    victory = art.picture("victory")
    assert_same(read_rgb(shot)[260:440], victory.palette[victory.pens][260:440])
    assert list(play_back(recording, SteelFortress))[-1].game.save() == game.save()
    assert not (tmp_path / "saves" / "autosave.json").exists()
    assert b"secret" not in recording.read_bytes()


def test_a_turn_needs_its_password(tmp_path):
    driver = FortressDriver(tmp_path, position(), {0: Password.of("Größe")})
    driver.do("type groesse", "key enter", "key escape", "key amiga+e")
    assert driver.state.phase is Phase.PLAY
    driver.do("click 300 300", "type Größe", "key enter", "key amiga+e")
    assert driver.state.phase is Phase.REINFORCE


def test_a_lone_player_whose_save_has_a_password_types_it_only_once(tmp_path):
    game = position(["human", "easy"], own={0: ["Rome"]}, armies={"Paris": 60, "Rome": 60})
    game.state.players[0].hideout, game.state.hidden_force = AT["Rome"], 3
    driver = FortressDriver(tmp_path, game, {0: Password.of("pw")})
    driver.do("type pw", "key enter", "key amiga+h", "key enter", "key amiga+e")
    assert driver.armies("Rome") == 63
    driver.click(*["Paris"] * 8)
    driver.do("wait 0.1", "key space", "wait 2")
    assert driver.state.round == 2
    assert driver.map_screen.view.seat == 0
    assert not driver.shows_heading("enter your password")


def test_all_here_drops_the_hand_overs_until_the_hiding_even_after_ones_own_placing(tmp_path):
    game = SteelFortress.start(1, ["human"] * 3)
    while game.state.phase is not Phase.MUSTER:
        game.apply(game.legal_orders()[0])
    for player in game.state.players[1:]:
        game.state.armies[player.fortress] += player.reserve - 5
        player.reserve = 5
    driver = FortressDriver(tmp_path, game)
    driver.keys("a 5")
    placers = []
    while driver.state.phase is Phase.MUSTER and len(placers) < 9:
        placers.append(driver.state.current)
        driver.click(driver.state.players[driver.state.current].fortress)
    assert placers == [0, 1, 2, 0, 0, 0]
    assert driver.shows_heading("OVER TO Player 1")


class Ponderer:
    """A bot that takes a second or so over each order."""

    def decide(self, seat):
        yield from [None] * 16_000
        return seat.legal_orders()[0]


def test_the_attack_requester_waits_for_a_slow_defender_and_gives_way_to_the_menus(tmp_path):
    game = position(["human", "normal"], armies={"Paris": 20, "Brittany": 20})
    driver = FortressDriver(tmp_path, game, bots={1: Ponderer()})
    driver.click("Paris", "Brittany")
    driver.do("key m", "key a", "wait 0.1")
    assert driver.shows_heading(f"{game.state.players[1].name} is thinking")
    driver.do("key space", "wait 3")
    assert driver.shows_heading("ATTACK / DEFENSE")
    assert driver.armies("Paris") + driver.armies("Brittany") == 39
    driver.do("key a", "wait 0.1", "key amiga+s", "key enter", "wait 5")
    assert read_save(tmp_path / "saves" / "game.json", SteelFortress)[0].state.phase is Phase.DEFEND
    assert (driver.state.phase, driver.armies("Paris") + driver.armies("Brittany")) == (Phase.PLAY, 38)


def test_a_password_is_masked(tmp_path):
    frames = []
    for text in ("abc", "xyz", "wxyz"):
        driver = FortressDriver(tmp_path, position(), {0: Password.of("a")})
        driver.do(f"type {text}")
        frames.append(driver.frame().tobytes())
    assert frames[0] == frames[1] != frames[2]


def test_the_arms_box_and_both_deploy_errors(tmp_path):
    driver = past_hand_over(tmp_path, position(own={0: ["Rome"]}, armies={"Paris": 97}))
    driver.do("key amiga+e", "click 74 60")
    driver.click("Rome")
    assert driver.shows_heading("DEPLOY ERROR")
    driver.do("key enter", "click 47 60")
    assert not driver.shows_heading("DEPLOY ERROR")
    driver.click("Paris")
    driver.keys("c")
    driver.click("Rome")
    assert (driver.armies("Paris"), driver.armies("Rome"), driver.state.to_place) == (97, 6, 3)
    driver.keys("1")
    driver.click("Paris", "Paris", "Paris")
    driver.keys("o")
    assert (driver.armies("Paris"), driver.state.current) == (99, 1)


def test_cards_are_offered_and_an_agent_can_be_called_off(tmp_path):
    driver = past_hand_over(tmp_path, position(armies={"Berlin": 9}, hands={0: ["Agent", "Admiral"]}))
    driver.keys("g escape m")
    assert driver.shows_heading("*** ADMIRAL MODE ***")
    assert driver.armies("Berlin") == 9
    driver.keys("amiga+p g 2")
    assert driver.armies("Berlin") == 5


def test_an_agent_during_the_truce_is_refused_in_words(tmp_path):
    game = position(armies={"Berlin": 9}, hands={0: ["Agent"]})
    game.state.rules = RuleSet(balanced=True)
    driver = past_hand_over(tmp_path, game)
    driver.keys("g 2")
    assert driver.shows_heading("NOT NOW")
    driver.keys("enter d")
    assert (driver.armies("Berlin"), "Agent" in driver.state.players[0].hand) == (9, True)


def test_a_continuous_attack_stops_at_the_number_left(tmp_path):
    driver = past_hand_over(tmp_path, position(armies={"Paris": 20, "Brittany": 60}))
    driver.click("Paris", "Brittany")
    assert driver.shows_heading("ATTACK / DEFENSE")
    driver.keys("a")
    assert driver.armies("Paris") + driver.armies("Brittany") == 79
    driver.do("key m", "key shift+tab", "type 12", "key enter", "wait 60")
    assert driver.armies("Paris") == 12


def test_the_sliders_and_cards_of_both_sides(tmp_path):
    game = position(armies={"Paris": 9, "Brittany": 9}, hands={0: ["General"], 1: ["Commander"]})
    driver = past_hand_over(tmp_path, game, record=tmp_path / "r.json")
    driver.click("Paris", "Brittany")
    driver.keys("tab tab tab left tab left g c a a")
    driver.runner.close()
    assert [step.order for step in play_back(tmp_path / "r.json", SteelFortress)] == [
        o.Attack(AT["Paris"], AT["Brittany"], 2, general=True),
        o.Defend(1, commander=True),
        o.Attack(AT["Paris"], AT["Brittany"], 2),
        o.Defend(1),
    ]


def under_attack(tmp_path, seats=("hard", "human"), password="pw", **options):
    game = position(
        seats,
        own={0: ["Saxony"], 1: ["Rhine"]},
        armies={"Saxony": 60, "Berlin": 20, "Paris": 50, "Moscow": 99 if seats[2:] else 1},
        **options,
    )
    game.state.players[1].hideout, game.state.hidden_force = AT["Rhine"], 6
    return FortressDriver(tmp_path, game, {1: Password.of(password)} if password else {})


def test_a_human_defender_may_play_a_commander_and_bring_out_hidden_armies(tmp_path):
    driver = under_attack(tmp_path, ["hard", "human", "human"], hands={1: ["Commander"]})
    driver.do("wait 30")
    assert driver.state.phase is Phase.DEFEND
    driver.do("key space", "key escape", "key h", "type wrong", "key enter")
    assert driver.armies("Rhine") == 1
    driver.do("type pw", "key enter", "key c", "key d")
    assert (driver.armies("Rhine"), driver.state.players[1].hand) == (7, [])


def test_the_computer_can_be_watched_interrupted_and_skipped(tmp_path):
    driver = under_attack(tmp_path, password=None)
    driver.do("wait 3", "key d", "wait 1")
    assert 70 < driver.armies("Saxony") + driver.armies("Berlin") < 80
    driver.do("key amiga+h", "key enter")
    assert driver.armies("Rhine") == 7
    driver.do("wait 0.1", "key space", "wait 0.5")
    assert driver.state.phase is Phase.OVER


def test_saving_loading_and_a_damaged_save(tmp_path):
    driver = past_hand_over(tmp_path, position())
    driver.do("key amiga+s", "type mine", "key enter", "key amiga+e")
    driver.click("Paris")
    (tmp_path / "saves" / "bad").write_bytes((tmp_path / "saves" / "mine").read_bytes()[:200])
    before = driver.program.game.save()
    driver.do("key amiga+l", "key tab", "key tab", "type bad", "key enter")
    assert driver.shows_heading("NOT LOADED")
    driver.keys("enter escape")
    assert driver.program.game.save() == before
    driver.keys("amiga+r enter shift+tab shift+tab enter end enter")
    assert (driver.state.phase, driver.armies("Paris")) == (Phase.PLAY, 1)


def test_each_turn_is_autosaved_and_can_be_continued(tmp_path):
    driver = past_hand_over(tmp_path, position())
    driver.keys("amiga+e")
    driver.click(*["Paris"] * 8)
    assert read_save(tmp_path / "saves" / "autosave.json", SteelFortress)[0].turn == (1, 1)
    later = FortressDriver(tmp_path)
    later.keys("c")
    assert (later.state.current, later.armies("Paris")) == (1, 9)


def test_the_last_human_left_shows_no_secrets_before_the_password(tmp_path):
    game = position(["easy", "human"])
    game.state.players[1].hideout, game.state.current = AT["Rome"], 1
    driver = FortressDriver(tmp_path, game, {1: Password.of("pw")})
    assert driver.map_screen.view.hideout is None
    driver.do("type pw", "key enter")
    assert driver.map_screen.view.hideout == AT["Rome"]


def test_the_menus_can_be_reached_from_the_defence_requester(tmp_path):
    driver = under_attack(tmp_path, hands={1: ["Commander"]})
    driver.do("wait 30", "key amiga+s", "key enter", "wait 1")
    assert read_save(tmp_path / "saves" / "game.json", SteelFortress)[0].state.phase is Phase.DEFEND
    assert driver.shows_heading("ALARM")


def test_quitting_asks_first(tmp_path):
    driver = past_hand_over(tmp_path, position())
    driver.keys("amiga+q escape")
    assert not driver.runner.finished
    driver.keys("amiga+q enter")
    assert driver.runner.finished


def test_the_map_works_from_the_keyboard(tmp_path):
    driver = past_hand_over(tmp_path, position(armies={"Paris": 9, "Brittany": 9}))
    driver.keys("up enter left enter enter")
    assert driver.armies("Paris") + driver.armies("Brittany") == 17


@pytest.mark.parametrize("family", ["Jubilee", "Eryr"])
def test_a_users_moose_font_takes_the_place_of_ours(tmp_path, family):
    fonts, folder = reference("iff/fonts"), tmp_path / "disk" / "Fonts"
    shutil.copytree(fonts / family, folder / "moose")
    folder.chmod(0o755)
    shutil.copy(fonts / f"{family}.font", folder / "Moose.FONT")
    theirs, ours = (
        past_hand_over(tmp_path, position(), assets=assets).frame() for assets in ([tmp_path / "disk"], [])
    )
    assert not np.array_equal(theirs[:20], ours[:20])
    assert (theirs[:20, :400] == (255, 255, 238)).all(axis=2).sum() > 300


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.usefixtures("confined_files")
def test_random_input_breaks_nothing_and_leaks_no_chip_ram(tmp_path, seed):
    game = position(
        ["human", "normal", "human"],
        own={0: ["Rome", "Saxony"]},
        armies={"Rome": 30, "Saxony": 30, "Paris": 40},
    )
    driver = past_hand_over(tmp_path, game)
    ram = driver.runner.screen.machine.ram
    free = ram.available
    chooser = random.Random(seed)
    for _ in range(700):
        poke(driver.runner, chooser)
    driver.runner.close()
    assert ram.available == free
