"""Steel Fortress between two homes, its standing orders, and its help."""

import pytest

from port.engine.host import MatchHost
from port.engine.passwords import Password
from port.engine.recording import play_back
from port.engine.saves import read_save, write_save
from port.errors import InputError
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.events import Fought
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.rules.state import Card, Phase
from port.games.steel_fortress.screens.dispatches import Dispatches
from port.toolkits.program import FocusLost
from tests.support.fortress import AT, FORTRESSES, FortressDriver, past_hand_over, position

PASSWORDS = {0: Password.of("ann"), 1: Password.of("bob")}
SEND = "tab tab enter"
"""At a hand-over with a password."""


def deliver(tmp_path, to):
    """Move the one turn file that has been sent into somebody's saves, and return its new path."""
    (path,) = tmp_path.glob("*/saves/*-player-*.json")
    (tmp_path / to / "saves").mkdir(parents=True, exist_ok=True)
    return path.replace(tmp_path / to / "saves" / "received.json")


def besieged(controllers=("human", "human")):
    game = position(
        controllers,
        own={0: ["Rome"]},
        armies={"Rome": 30, "Venice": 30, "Berlin": 30},
        hands={0: ["Commander"]},
    )
    game.state.players[0].hideout, game.state.hidden_force = AT["Rome"], 6
    return game


def end_turn(driver, fortress):
    driver.keys("escape amiga+e 1")
    driver.click(*[fortress] * driver.state.to_place)


@pytest.fixture
def first_file(tmp_path):
    """Player 1 ends a turn, orders everything spent on any attack, and sends."""
    driver = FortressDriver(tmp_path / "ann", besieged(), PASSWORDS)
    driver.do("type ann", "key enter")
    end_turn(driver, "Paris")
    assert driver.shows_heading("OVER TO Player 2")
    driver.keys(SEND)
    driver.do("type ann", "key enter")
    assert driver.shows_heading("STANDING ORDERS")
    driver.keys("c c h enter enter enter")
    return deliver(tmp_path, "bob")


def test_an_absent_defender_follows_orders_and_is_told_afterwards(tmp_path, first_file):
    bob = FortressDriver(tmp_path / "bob", load=first_file)
    bob.do("type bob", "key enter", "key space", "wait 0.1", "key escape")
    assert "Player 1 puts 8 armies in Paris" in bob.dispatches
    bob.click("Venice", "Rome")
    bob.keys("a escape")
    assert bob.armies("Rome") + bob.armies("Venice") == 30 + 6 + 30 - 1
    assert Card.COMMANDER not in bob.state.players[0].hand
    end_turn(bob, "Berlin")
    bob.keys(f"{SEND} enter enter enter")

    ann = FortressDriver(tmp_path / "ann", load=deliver(tmp_path, "ann"))
    assert ann.shows_heading("OVER TO Player 1")
    ann.do("type bob", "key enter", "wait 5")
    assert not ann.dispatches
    ann.do("type ann", "key enter", "wait 1.2")
    assert 0 < len(ann.dispatches) < 4
    ann.do("wait 20", "key escape", "key amiga+o", "key c", "key enter")
    told = list(ann.dispatches)
    assert "Player 1 brings 6 armies out of hiding in Rome" in told
    assert any(
        line.startswith("Player 2 attacks Rome from Venice, against a Commander: kills") for line in told
    )
    assert not any(line.startswith("Player 1 puts") for line in told)
    assert ann.state.players[0].standing_orders == o.StandingOrders("never", "always")


def test_standing_orders_are_recorded_and_each_recap_is_whole(tmp_path):
    """Each of three people leaves orders in the next one's turn, which must not count as that one's move."""
    game, names = position(["human"] * 3), ["ann", "bob", "cy"]
    driver = FortressDriver(tmp_path / "ann", game, record=tmp_path / "0.json")
    for turn in range(1, 6):
        driver.do("key p", "wait 30")
        told = [line[:8] for line in driver.dispatches if " ends the turn" in line]
        assert told == [f"Player {each % 3 + 1}" for each in range(max(turn - 3, 0), turn - 1)]
        end_turn(driver, FORTRESSES[(turn - 1) % 3])
        driver.keys("s c enter enter enter")
        steps = list(play_back(tmp_path / f"{turn - 1}.json", SteelFortress))
        assert isinstance(steps[-1].order, o.LeaveOrders)
        path = deliver(tmp_path, names[turn % 3])
        driver = FortressDriver(path.parent.parent, load=path, record=tmp_path / f"{turn}.json")
        assert driver.program.game.save() == steps[-1].game.save()


def test_the_map_waits_for_the_recap(tmp_path, first_file):
    bob = FortressDriver(tmp_path / "bob", load=first_file)
    assert (bob.armies("Paris"), bob.map_screen.shown_view.armies[AT["Paris"]]) == (9, 1)
    bob.do("type bob", "key enter", "key space")
    assert bob.map_screen.shown_view.armies[AT["Paris"]] == 9


def test_the_file_of_a_won_game_shows_its_last_turn(tmp_path):
    game = position(own={0: ["Saxony"]}, armies={"Saxony": 60})
    FortressDriver(tmp_path / "bob", game).keys("s enter enter")
    ann = FortressDriver(tmp_path / "ann", load=deliver(tmp_path, "ann"))
    ann.keys("p")
    ann.click("Saxony", "Berlin")
    ann.do("key m", "key a", "wait 30", "key s", "key enter", "key enter")
    bob = FortressDriver(tmp_path / "bob", load=deliver(tmp_path, "bob"))
    bob.do("wait 30")
    assert "Player 1 has conquered Player 2!" in bob.dispatches
    assert bob.shows_heading("Player 1 is the sole ruler")


def test_a_stale_file_is_played_only_if_the_player_insists(tmp_path, first_file):
    bob = FortressDriver(tmp_path / "bob", load=first_file)
    bob.do("type bob", "key enter", "key space")
    end_turn(bob, "Berlin")
    bob.keys(f"{SEND} enter enter enter")
    for key, plays in (("enter", False), ("g", True)):
        again = FortressDriver(tmp_path / "bob", load=first_file)
        assert again.shows_heading("STALE TURN FILE")
        again.keys(key)
        assert again.shows_heading("OVER TO Player 2") == plays


def test_a_quick_set_up_leaves_only_the_hiding(tmp_path):
    driver = past_hand_over(tmp_path, SteelFortress.start(5, ["human", "human", "easy"]))
    driver.click("Paris")
    driver.do("key amiga+u", "key escape", "wait 1")
    assert sum(driver.state.armies) == 1
    driver.do("key amiga+u", "key enter", "wait 5")
    state = driver.state
    assert (state.phase, state.players[0].fortress, sum(state.armies)) == (Phase.HIDE, AT["Paris"], 3 * 35)
    assert [player.hideout for player in state.players] == [None] * 3
    assert driver.program.game.controllers == ["human", "human", "easy"]
    assert driver.shows_heading("OVER TO Player 1")


def test_the_set_up_goes_by_file_and_the_title_loads_it(tmp_path):
    ann = past_hand_over(tmp_path / "ann", SteelFortress.start(5, ["human", "human"]))
    ann.click("Paris")
    ann.keys("s enter enter")
    deliver(tmp_path, "bob")
    bob = FortressDriver(tmp_path / "bob")
    bob.do("key l", "key end", "key enter", "key p", "wait 5")
    assert "Player 1 builds a fortress in Paris" in bob.dispatches
    bob.click("Berlin")
    assert bob.shows_heading("OVER TO Player 1")
    bob.do("key amiga+u", "key enter", "wait 5")
    assert (bob.state.phase, bob.state.players[1].fortress) == (Phase.HIDE, AT["Berlin"])
    assert bob.shows_heading("OVER TO Player 1")
    assert bob.program.screens.context.people_here == [1]


def test_the_computer_does_not_wait_for_an_absent_defender(tmp_path):
    game = position(
        ["human", "hard", "human"],
        own={1: ["Venice", "Burgundy"]},
        armies={"Berlin": 60, "Moscow": 99, "Paris": 99},
        hands={2: ["Commander"] * 3},
    )
    game.apply(o.LeaveOrders(2, o.StandingOrders("always")))
    first = FortressDriver(tmp_path / "cy", game)
    first.keys("s enter enter")
    ann = FortressDriver(tmp_path / "ann", load=deliver(tmp_path, "ann"))
    ann.keys("p amiga+e 1")
    ann.click("Paris")
    ann.do("key o", "wait 0.1", "key space", "wait 5")
    assert ann.shows_heading("OVER TO Player 3")
    assert any("against a Commander" in line for line in ann.dispatches)


@pytest.mark.parametrize(
    ("orders", "target", "armies", "expected"),
    [
        (None, "Paris", 9, o.Defend(2, True)),
        (None, "Rome", 9, o.Defend(2)),
        (None, "Rome", 1, o.BringOut(0)),
        (("never", "never"), "Paris", 1, o.Defend(1)),
        (("fortress", "never"), "Rome", 1, o.Defend(1)),
        (("last army", "never"), "Rome", 1, o.Defend(1, True)),
        (("last army", "never"), "Rome", 2, o.Defend(2)),
        (("always", "always"), "Rome", 9, o.BringOut(0)),
        (("always", "always"), "Paris", 9, o.Defend(2, True)),
    ],
)
def test_what_standing_orders_answer_after_a_save(orders, target, armies, expected):
    game = besieged()
    source = AT["Venice" if target == "Rome" else "Brittany"]
    game.state.current, game.state.armies[AT[target]], game.state.armies[source] = 1, armies, 9
    if orders:
        game.apply(o.LeaveOrders(0, o.StandingOrders(*orders)))
    game.apply(o.Attack(source, AT[target], 2))
    host, given = MatchHost(SteelFortress.load(game.save()), None), []
    host.follow(lambda transition: given.append(transition.order))
    host.run()
    assert (host.awaited_seat, given) == (0, []), "a player who is here answers in person"
    host = MatchHost(host.game, None)
    host.follow(lambda transition: given.append(transition.order))
    host.away = {0}
    host.run()
    assert (given[0], host.awaited_seat) == (expected, 1)


def test_standing_orders_are_secret_and_checked():
    game = besieged()
    views, plain = [game.view(1), game.view(None)], game.save()
    assert game.apply(o.LeaveOrders(0, o.StandingOrders("never"))) == []
    assert [game.view(1), game.view(None)] == views
    assert b"standing" not in plain
    with pytest.raises(InputError):
        SteelFortress.load(game.save().replace(b'"never"', b'"maybe"'))


def test_help_opens_from_the_title_and_in_play_and_a_notice_gives_way_to_the_prompt(tmp_path):
    driver = FortressDriver(tmp_path)
    driver.keys("h")
    assert driver.shows_heading("HOW TO PLAY")
    driver = past_hand_over(tmp_path, position())
    driver.keys("amiga+i k")
    assert driver.shows_heading("HOW TO PLAY")
    driver.keys("escape")
    driver.click("Paris")
    assert driver.notice
    driver.do("wait 4")
    assert driver.shows_heading("attack from where?")


def test_a_button_held_when_focus_is_lost_is_let_go(tmp_path):
    driver = FortressDriver(tmp_path, position(armies={"Paris": 9}))
    driver.do("move 190 306", "press mouse-left")
    driver.runner.post(FocusLost())
    driver.do("release mouse-left")
    assert driver.shows_heading("OVER TO Player 1")
    driver.do("click 190 306")
    assert not driver.shows_heading("OVER TO Player 1")


def test_an_input_script_meets_the_same_hand_over_as_a_player(cli, home, tmp_path):
    save, script = tmp_path / "two.json", tmp_path / "script.txt"
    write_save(save, position(), {})
    script.write_text("key enter\nkey amiga+e\nwait 5\n")
    assert cli("play", "steel-fortress", "--load", save, "--headless", "--script", script)[0] == 0
    game = read_save(home / "saves" / "steel-fortress" / "autosave.json", SteelFortress)[0]
    assert game.state.to_place == 8


def test_a_battle_is_one_dispatch_with_its_cards_and_losses():
    view, dispatches = besieged().view(None), Dispatches()
    for target, general, won in (
        ("Rome", True, True),
        ("Rome", False, False),
        ("Rome", False, True),
        ("Paris", False, False),
    ):
        dispatches.add(view, Fought(AT["Venice"], AT[target], (6,), (1,), general, False, won))
    assert [line.text for line in dispatches] == [
        "Player 1 attacks Rome from Venice, with a General: kills 2, loses 1",
        "Player 1 attacks Paris from Venice: kills 0, loses 1",
    ]
