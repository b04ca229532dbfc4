"""Neither a refusal nor the screen tells one player another's cards, hideout or standing orders."""

import pytest

from port.engine.host import MatchHost
from port.engine.passwords import Password
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.rules.state import Phase
from port.games.steel_fortress.screens.game_map import centre
from tests.support.fortress import AT, FortressDriver, past_hand_over, position
from tests.support.pictures import assert_same

PLAYERS_MENU = "f10 down down down enter"


def with_secrets(controllers, card, hideout, **options):
    """A position in which player 2 holds one card, and has hidden armies."""
    game = position(controllers, hands={1: [card]}, **options)
    game.state.players[1].hideout, game.state.hidden_force = AT[hideout], 6
    return game


@pytest.mark.parametrize("seat", [0, None])
def test_nobody_else_can_try_a_players_hidden_armies_or_standing_orders(seat):
    for order in (o.BringOut(1), o.LeaveOrders(1, o.StandingOrders())):
        games = [with_secrets(["human"] * 2, "Agent", hideout) for hideout in ("Rome", "Paris")]
        hosts = [MatchHost(game, None) for game in games]
        (refusal,) = {host.seat(seat).why_refused(order) for host in hosts}
        assert refusal
        assert hosts[0].seat(1).why_refused(order) is None


def frames_of_both(tmp_path, steps, controllers, **options):
    """Play the steps in two games that differ only in player 2's secrets, and compare every frame."""
    drivers = [
        FortressDriver(tmp_path / card, with_secrets(controllers, card, hideout, **options))
        for card, hideout in (("Commander", "Rhine"), ("Agent", "Wales"))
    ]
    for step in ("wait 0", *steps):
        for driver in drivers:
            driver.do(step)
        assert_same(*(driver.frame() for driver in drivers))
    return drivers


def test_an_attacker_at_the_same_keyboard_is_not_shown_the_defenders_commander(tmp_path):
    steps = [
        "key p",
        *("click {} {}".format(*centre(EUROPE, AT[name])) for name in ("Saxony", "Rhine")),
        "key a",
        "key c",
    ]
    holder, bluffer = frames_of_both(
        tmp_path, steps, ["human"] * 2, own={0: ["Saxony"]}, armies={"Saxony": 9, "Rhine": 9}
    )
    holder.keys("a")
    bluffer.keys("a")
    assert (holder.state.players[1].hand, holder.notice) == ([], None)
    assert bluffer.notice == "Player 2 holds no Commander card."
    assert bluffer.armies("Saxony") + bluffer.armies("Rhine") == 16


def test_the_computers_attack_stops_for_a_defender_whatever_the_others_must_not_know(tmp_path):
    own, armies = {0: ["Saxony"]}, {"Saxony": 60, "Berlin": 20, "Paris": 50, "Moscow": 99}
    steps = "wait 30", "key d", "wait 30", "key c"
    _, bluffer = frames_of_both(tmp_path, steps, ["hard", "human", "human"], own=own, armies=armies)
    before = bluffer.program.game.save()
    bluffer.keys("d")
    assert (bluffer.state.phase, bluffer.program.game.save()) == (Phase.DEFEND, before)
    assert bluffer.shows_heading("Player 2 holds no Commander card.")


@pytest.mark.parametrize(("other", "is_marked"), [("easy", True), ("human", False)])
def test_the_map_marks_a_hideout_only_for_a_player_who_is_alone(tmp_path, other, is_marked):
    frames = []
    for hideout in ("Rome", "Wales"):
        game = position(["human", other])
        game.state.players[0].hideout = AT[hideout]
        frames.append(past_hand_over(tmp_path / hideout, game).frame().tobytes())
    assert (frames[0] != frames[1]) == is_marked


def test_the_players_menu_is_no_way_round_a_password(tmp_path):
    game = with_secrets(["human"] * 2, "Agent", "Rome")
    game.state.current = 1
    driver = FortressDriver(tmp_path, game, {1: Password.of("pw")})

    def change(seat, key, password=None):
        driver.keys(f"{PLAYERS_MENU} {'shift+tab ' * (2 - seat)}{key} enter")
        if password:
            driver.do(f"type {password}", "key enter")

    change(1, "right", "wrong")
    driver.keys("escape")
    assert driver.program.game.controllers == ["human", "human"]
    change(0, "right")
    assert driver.program.game.controllers == ["easy", "human"]
    assert driver.shows_heading("enter your password")
    assert driver.map_screen.view.seat is None
    change(1, "right", "pw")
    assert driver.program.game.controllers == ["easy", "easy"]
    change(1, "left", "wrong")
    driver.do("key escape", "wait 1")
    assert (driver.program.game.controllers, driver.map_screen.view.seat) == (["easy", "easy"], None)
