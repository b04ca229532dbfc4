"""The game screen in a league: what it tells, and what it must not."""

import zlib

import pytest

from chipset.geometry import Rect
from port.engine.chance import Chance
from port.engine.contract import seen_by
from port.games.crush.league.club import Member
from port.games.crush.rules import events as e
from port.games.crush.rules import orders as o
from port.games.crush.rules.game import Crush
from port.games.crush.rules.state import Career, Tally
from port.games.crush.rules.traits import ITEMS, TRAITS
from port.games.crush.screens import bar, player_pages, targets, words
from port.games.crush.screens.display import GameDisplay
from port.games.crush.screens.narrator import Narrator
from tests.support.crush_screen import MatchDriver, at, scrimmage
from tests.support.disguises.crush import league_game

GRONK, WHOLE = 3, Rect(0, 0, 640, 400)


def league(other="human", tile=(19, 15), traits=(), ours=(), kind="Gronk"):
    game = scrimmage(other)
    game.state.league, game.state.players[0].traits = True, ours
    game.state.players[GRONK].traits, game.state.players[GRONK].species = traits, kind
    for player in game.state.players:
        value = Member(1, "A", player.species, 250, player.traits).value
        player.career = Career("Veteran", 250, value, 2, 1, Tally(3, 20, 1), Tally(30, 1200, 7))
    game.pitch.put(game.state.players[GRONK], at(*tile))
    return Crush(game.state)


def film(game, folder, script):
    """Every frame, and the sound that goes with it."""
    driver, frames = MatchDriver(game, folder), []
    for line in script:
        driver.do(line)
        frames.append((zlib.crc32(driver.frame().tobytes()), driver.program.sound.is_playing))
    return frames


LOOKING = [
    "key s",
    "key a",
    *["key right"] * 4,
    "key enter",
    *["key d"] * 3,
    "key right",
    "key enter",
    "key b",
]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"traits": ("Cloaking belt",)}, {"traits": ("Cloaking belt",), "tile": (17, 14)}),
        ({}, {"traits": ("Heavy armor", "SAAI boots", "SAAI gauntlets", "Booster belt")}),
        ({}, {"traits": ("Hologram belt",), "kind": "Curmian"}),
    ],
)
def test_games_that_differ_only_in_a_hidden_thing_look_the_same(tmp_path, one, other):
    games = league("easy", **one), league("easy", **other)
    if "kind" in other:
        games[0].state.players[GRONK].name = games[1].view(0).state.players[GRONK].name
    assert film(games[0], tmp_path, LOOKING) == film(games[1], tmp_path, LOOKING)


def test_a_difference_in_plain_sight_does_show(tmp_path):
    plain, skilled = league("easy"), league("easy", traits=("Brutal",))
    assert film(plain, tmp_path, LOOKING) != film(skilled, tmp_path, LOOKING)


def test_a_cloaked_computers_turn_is_drawn_and_heard_the_same_wherever_he_goes(tmp_path, monkeypatch):
    shown, draw = [], GameDisplay.draw

    def noting(display):
        draw(display)
        now = zlib.crc32(display.screen.bitmap.read(WHOLE).tobytes()), display.camera.target
        shown[-1] += [now] * (shown[-1][-1:] != [now])

    monkeypatch.setattr(GameDisplay, "draw", noting)
    monkeypatch.setattr(GameDisplay, "play_sound", lambda _, sound: shown[-1].append(sound))
    for tile in ((25, 22), (6, 20)):
        game = league("easy", tile, ("Cloaking belt",))
        for team in game.state.teams:
            team.deck = []
        shown.append([])
        MatchDriver(game, tmp_path).do("key s", "key shift+e", "wait 6")
        assert game.turn == (2, 0)
        assert game.state.players[GRONK].tile != at(*tile)
    assert shown[0] == shown[1]


def test_people_who_share_the_screen_hand_over_only_if_there_is_a_secret(tmp_path):
    driver = MatchDriver(league(), tmp_path)
    driver.do("key shift+e", "wait 3")
    assert (driver.scene.seat, driver.scene.mode) == (1, "move")
    frames = []
    for tile in ((25, 22), (6, 20)):
        driver = MatchDriver(league(tile=tile, traits=("Cloaking belt",)), tmp_path)
        driver.do("key enter", "wait 1", "key shift+e", "wait 3")
        assert "Pass the controls to Golds" in driver.scene.prompt
        frames.append(driver.frame())
        driver.do("key enter", "wait 3")
        assert driver.scene.pitch.players[GRONK].tile == at(*tile)
        driver.do("key 1", "wait 1", "key shift+e", "wait 3")
        assert driver.scene.pitch.players[GRONK].status == "unseen"
        frames.append(driver.camera.at)
    assert (frames[0] == frames[2]).all()
    assert frames[1] == frames[3]


def test_a_bump_stops_the_walk_and_shows_him(tmp_path):
    driver = MatchDriver(league("easy", (16, 15), ("Cloaking belt",)), tmp_path)
    driver.do("key right", "key right", "key enter", "key enter", "wait 3")
    assert [driver.scene.pitch.players[index].tile for index in (0, GRONK)] == [at(15, 15), at(16, 15)]


def test_an_item_is_named_only_to_its_owner():
    game = league(tile=(16, 15), traits=("Backfire belt",))
    events = game.apply(o.Check(0, GRONK))
    names = [
        next(each.ability for each in seen_by(events, seat) if isinstance(each, e.AbilityActed))
        for seat in (0, 1, None)
    ]
    assert names == ["", "Backfire belt", ""]


def test_odds_and_paths_follow_the_effects(tmp_path):
    pitch = league(tile=(17, 15), traits=("Combo",), ours=("Awe", "Intuition")).pitch
    assert "Reaction 10%" in targets.path_prompt(pitch, pitch.players[0], [at(16, 15)])
    assert "Ball 2 in 8" in targets.path_prompt(pitch, pitch.players[0], [at(8, 1)])
    driver = MatchDriver(league("easy", ours=("Electrophobia",)), tmp_path)
    driver.do(*["key up"] * 14, "key left", "key enter")
    assert "refuses" in driver.scene.prompt


def test_the_side_bar_pages_through_every_trait_and_a_late_player_says_so(tmp_path):
    game = league("easy", ours=tuple(TRAITS))
    game.state.players[2].arrives = 5
    driver = MatchDriver(game, tmp_path)
    pages = player_pages.trait_pages(driver.scene, driver.scene.described)
    assert set(TRAITS) <= {line for page in pages for line, _ in page}
    driver.do("key s", *["click 50 50"] * (len(pages) + 1))
    assert driver.scene.page == len(pages) + 1
    driver.keys("d 3")
    assert (driver.scene.page, bar.status_word(driver.scene, driver.scene.described)[0]) == (0, "LATE")


def essentials(state):
    places = [(each.status, each.tile) for each in state.players]
    return places, state.carrier, state.loose_ball, state.untried_pads, state.live_goal, state.current


@pytest.mark.parametrize(("seed", "people"), [(0, 0), (1, 1), (2, 2), (3, 2)])
def test_whole_games_with_any_traits_are_animated_from_each_view_to_the_next(
    tmp_path, monkeypatch, seed, people
):
    state, chance = Crush.start(seed, ["normal", "random", "easy"]).state, Chance(seed)
    state.league, state.last_turn = True, 6
    for player in state.players:
        drawn = {chance.choice(list(TRAITS)) for _ in range(9)}
        player.traits = tuple(sorted(drawn | ({"Cloaking belt"} if player.number % 3 == 0 else set())))
    for team in state.teams[1 : 1 + people]:
        team.controller = "human"
    game, told, compared = Crush(state), set(), []
    finish, play, apply = Narrator.finish, Narrator.play, game.apply

    def comparing(narrator, view):
        compared.append(essentials(narrator._scene.pitch.state))
        assert compared[-1] == essentials(view.state)
        finish(narrator, view)

    def hurried(narrator, events):
        narrator._animator.skipping = True
        return play(narrator, events)

    def noting(order):
        events = apply(order)
        told.update(each.ability for each in events if isinstance(each, e.AbilityActed))
        return events

    monkeypatch.setattr(Narrator, "finish", comparing)
    monkeypatch.setattr(Narrator, "play", hurried)
    monkeypatch.setattr(game, "apply", noting)
    driver = MatchDriver(game, tmp_path)
    for _ in range(400):
        if game.is_over:
            break
        driver.do(
            "key enter"
            if "Pass the" in driver.scene.prompt
            else "key shift+e"
            if driver.scene.mode
            else "wait 0.5"
        )
    assert game.is_over
    assert len(compared) > 18
    assert told <= set(words.ABILITIES)


def test_the_next_coach_sees_his_cloaked_player_warp_in_after_the_hand_over(tmp_path):
    game = league()
    game.state.players[4].traits = ("Cloaking belt",)
    driver, prompts = MatchDriver(Crush(game.state), tmp_path), []
    driver.do("key enter", "wait 1", "key shift+e", "wait 3")
    entrant = driver.state.players[4]
    assert (driver.scene.seat, entrant.status) == (None, "standing")
    assert driver.scene.pitch.players[4].status == "deck"
    driver.keys("enter")
    while driver.scene.mode is None:
        prompts.append(driver.scene.prompt)
        driver.do("wait 0.05")
    assert list(dict.fromkeys(prompts)) == [
        "Turn 1: Golds.",
        f"{entrant.name} the Gronk warps in.",
    ]
    assert driver.scene.pitch.players[4].tile == entrant.tile


def test_a_computers_turn_between_two_people_is_a_bystanders(tmp_path, monkeypatch):
    game, drawn, draw = league_game(0), set(), GameDisplay.draw
    state = game.state
    for team, controller in zip(state.order, ("human", "easy", "human"), strict=True):
        state.teams[team].controller = controller

    def noting(display):
        shown = display.scene.pitch.state
        equipped = {player.team for player in shown.players if ITEMS.keys() & player.traits}
        drawn.add((shown.current, *equipped))
        draw(display)

    monkeypatch.setattr(GameDisplay, "draw", noting)
    driver = MatchDriver(game, tmp_path)
    driver.do("key enter", "key shift+e", "wait 2", "key space", "wait 3", "key enter", "wait 5")
    first, computer, last = state.order
    assert (state.current, driver.scene.mode) == (last, "move")
    assert drawn - {(computer,), (first,), (last,)} <= {(first, first), (last, last), (computer, last)}
    assert (computer,) in drawn
