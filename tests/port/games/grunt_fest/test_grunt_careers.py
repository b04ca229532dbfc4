"""Careers, the campaign, the daily battle, duels, dead cards and bulletins."""

from types import SimpleNamespace

import pytest

from port.errors import InputError
from port.games.grunt_fest.careers import CAMPAIGN
from port.games.grunt_fest.hall import HallOfFame
from port.games.grunt_fest.opponent.player import card_odds
from port.games.grunt_fest.program import door_program
from port.games.grunt_fest.roster import RosterFile, read_roster
from port.games.grunt_fest.rules.game import GruntFest
from port.games.grunt_fest.rules.orders import Discard, Draw
from port.games.grunt_fest.rules.state import Unit, can_use
from port.games.grunt_fest.screens import art
from port.toolkits.ansi.ans import read_ans
from port.toolkits.ansi.console import Console
from port.toolkits.ansi.door_call import Caller, DoorCall
from port.toolkits.program import KeyDown, Typed
from tests.support.needs import SAMPLES


def call(folder, name="Ann", seed=1):
    caller = Caller(name, lambda: 30)
    program = door_program(
        DoorCall(Console(), caller, folder, None, seed, (log := []).append, folder / "text")
    )
    timer = next(flow := program.run())

    def keys(*names):
        nonlocal timer
        for name in names:
            timer = flow.send(Typed(name) if len(name) == 1 else KeyDown(name))
            while timer and timer.seconds < 5:
                timer = flow.send(None)
        return str(program.console.page)

    def finish(wins=True):
        """Bring the battle to its last card, with one side the stronger, and play that."""
        state, seat = program.game.state, program.game.human_seats[0]
        state.sides[1 - seat if wins else seat].platoon[:] = [Unit(1, "INF", 1)]
        state.sides[seat].hand[0], state.deck[:] = "Artillery", ["Cannon"]
        return keys("d", "x", "6", "enter")

    roster = RosterFile(HallOfFame(folder / "hall-of-fame.json"))
    return SimpleNamespace(
        program=program, keys=keys, finish=finish, close=flow.close, roster=roster, log=log
    )


def test_a_career_lasts_from_call_to_call_and_is_the_callers_own(tmp_path):
    for seed, name in enumerate(("Ann", "ANN", "Bob")):
        (user := call(tmp_path, name, seed)).keys("p")
        assert "VICTORY" in user.finish()
        user.close()
    careers = user.roster.read().careers
    assert [(each.name, each.won, each.medals[0]) for each in careers.values()] == [
        ("Ann", 2, "Combat Badge"),
        ("Bob", 1, "Combat Badge"),
    ]
    assert careers["ann"].rank == "1st Lieutenant"
    assert f"{careers['ann'].points} points" in call(tmp_path).keys("r")


def test_survivors_carry_over_and_a_defeat_ends_the_campaign(tmp_path):
    (user := call(tmp_path)).keys("a", "r", "enter")
    assert user.program.game.controllers == ["easy", "human"]
    user.program.game.state.sides[1].platoon[:] = [Unit(4, "TNK", 2), Unit(5, "APC", 10)]
    user.finish()
    user.close()
    (user := call(tmp_path, seed=2)).keys("a")
    assert "Battle 2 of 4" in user.keys("z")
    user.keys("enter")
    state = user.program.game.state
    assert [(unit.kind, unit.men) for unit in state.sides[1].platoon][:2] == [("TNK", 3), ("APC", 10)]
    assert [side.fielded for side in state.sides] == [CAMPAIGN[1].enemies, 4]
    user.finish(wins=False)
    assert "The campaign ends" in user.keys("enter")
    assert user.roster.read().careers["ann"].campaign is None


def test_the_daily_battle_is_one_deal_and_one_try(tmp_path):
    deals = []
    for seed, (name, wins) in enumerate((("Ann", False), ("Bob", True), ("Ann", True))):
        (user := call(tmp_path, name, seed)).keys("d", "enter")
        deals.append(user.program.game.save().replace(user.program.game.state.occasion.encode(), b""))
        user.finish(wins)
        user.close()
    assert len({deal.partition(b'"history"')[0] for deal in deals}) == 1
    (table,) = user.roster.read().daily.values()
    assert [(each.player, each.is_won) for each in table] == [("bob", True), ("ann", False)]


def test_bulletins_hold_the_tables_and_no_callers_codes(tmp_path):
    (user := call(tmp_path, "Zoë\x1b[2J")).keys("d", "enter")
    user.finish()
    user.close()
    for name in ("hall", "officers", "daily"):
        assert "Zoë" in str(read_ans((tmp_path / "text" / f"gfest-{name}.ans").read_bytes()))
        plain = (tmp_path / "text" / f"gfest-{name}.asc").read_bytes()
        assert (b"Zoe" in plain, b"\x1b" in plain) == (True, False)


def test_a_damaged_roster_is_left_alone_and_the_win_still_enters_the_hall(tmp_path):
    (path := tmp_path / "hall-of-fame-careers.json").write_text("{")
    (user := call(tmp_path)).keys("p")
    user.finish()
    assert "tell the sysop" in user.keys("enter", "enter")
    assert (path.read_text(), len(HallOfFame(tmp_path / "hall-of-fame.json").entries())) == ("{", 1)
    with pytest.raises(InputError):
        user.roster.read()


def test_a_rematch_has_the_same_sides_and_a_new_deal(tmp_path):
    (user := call(tmp_path)).keys("n", "r", "u", "x")
    first = user.program.game
    user.finish(wins=False)
    user.keys("r")
    again = user.program.game
    assert (again is first, again.controllers, again.state.usable_cards) == (False, ["expert", "human"], True)


def test_a_duel_hides_each_hand_at_the_hand_over(tmp_path):
    (user := call(tmp_path)).keys("u")
    for _ in range(3):
        state = user.program.game.state
        hand = state.sides[state.current].hand
        assert not any(card in user.keys("j").split("Your platoon")[1] for card in hand if card != "Squad")
        assert all(card in user.keys("enter" if not index else "j") for index, card in enumerate(hand))
        user.keys(
            "d",
            *(
                ("x", "6")
                if state.deck[-1] in hand or can_use([Unit(1, "TNK", 1), Unit(2, "APC", 1)], state.deck[-1])
                else ()
            ),
        )
    assert not user.roster.read().careers


def test_one_key_junks_a_dead_card_and_drawing_can_be_automatic(tmp_path):
    (user := call(tmp_path)).keys("p")
    state = user.program.game.state
    state.sides[0].platoon[:] = [Unit(1, "APC", 10), Unit(2, "APC", 10)]
    state.sides[0].hand[:], state.deck[-4:] = ["Cannon"] * 4 + ["Main gun"], ["Squad"] * 4
    assert "DEAD" in user.keys("a")
    assert "Play which card" in user.keys("z")
    assert state.history.discards[0] == (0, "Main gun")
    user.close()
    assert user.roster.read().careers["ann"].draws_automatically


def test_a_lost_squad_is_not_a_burning_vehicle(tmp_path):
    (user := call(tmp_path)).keys("p")
    state = user.program.game.state
    del state.sides[1].platoon[0]
    state.history.squads_lost.append((1, 1))
    page = user.keys("d").partition("Battle log")[0]
    assert (art.frame("grave").lines()[2] in page, art.frame("wreck").lines()[0] in page) == (True, False)


def test_the_house_rule_deals_no_dead_card():
    for seed in range(20):
        game = GruntFest.factory_for({"usable-cards": True})(seed, ["human"] * 2)
        state = game.state
        assert all(can_use(side.platoon, card) for side in state.sides for card in side.hand)
        while not game.is_over:
            game.apply(Draw())
            if state.drawn:
                assert can_use(state.sides[state.current].platoon, state.drawn)
                game.apply(Discard(state.drawn))


def test_counting_cards_rules_out_those_that_have_all_been_seen():
    odds = dict(card_odds(["Artillery"] * 3 + ["Cannon"] * 10))
    assert (odds["Artillery"], odds["Air support"], odds["Cannon"]) == (0, 3 / 91, odds["Squad"])


def test_the_released_sample():
    assert read_roster(SAMPLES / "grunt-fest" / "careers-v1.json").careers["ann"].campaign.stage == 1
