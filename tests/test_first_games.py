"""The ten steps of each game's "A first game" still play, and lead to what the page says."""

import re
from contextlib import closing, contextmanager

import pytest

from port.games.grunt_fest.rules.state import can_use
from port.games.steel_fortress.rules.state import Phase as FortressPhase
from port.games.superdom.rules.board import HUMAN
from port.games.superdom.rules.state import Phase as SuperdomPhase
from scripts.first_games import FIRST_GAMES
from scripts.first_games.reader import Reader
from scripts.first_games.steel_fortress import PARIS
from tests.support.needs import ROOT


def first_game_of(name):
    page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    return page.split("\n## A first game\n")[1].split("\n## ")[0]


@contextmanager
def following(name):
    """Gives a function that plays up to the end of a step, and returns the game's program.

    When the block is over, the pictures that the walk has taken must be those of the page, in order.
    """
    with closing(Reader(FIRST_GAMES[name].seed)) as reader:
        steps = FIRST_GAMES[name].walk(reader)

        def after(step):
            assert step in steps
            return reader.launcher.running

        yield after
        assert not list(steps)
    shown = re.findall(rf"!\[[^]]+\]\(images/first-games/{name}-([a-z-]+)\.png\)", first_game_of(name))
    assert shown == list(reader.pictures)


@pytest.mark.parametrize("name", FIRST_GAMES)
def test_a_page_has_ten_steps(name):
    assert re.findall(r"^(\d+)\. ", first_game_of(name), re.MULTILINE) == [str(n) for n in range(1, 11)]


def test_steel_fortress():
    with following("steel-fortress") as after:
        game = after(2).game
        assert list(game.controllers) == ["human", "normal", "normal", "normal"]
        after(4)
        assert (game.view(0).phase, game.view(0).players[0].fortress) == (FortressPhase.HIDE, PARIS)
        after(6)
        before = game.view(0)
        assert before.phase is FortressPhase.PLAY
        assert before.hideout is not None
        after(8)
        assert game.view(0).owners.count(0) == before.owners.count(0) + 1
        after(9)
        assert game.view(0).armies[PARIS] >= before.armies[PARIS] + 8
        after(10)
        assert (game.round, game.deciding_seat) == (2, 0)


def test_powerbattle():
    with following("powerbattle") as after:
        game = after(3).game

        def own(name):
            return [unit for unit in game.world.owned(0) if game.world.type(unit).name == name]

        def cities():
            return sum(unit.is_city for unit in game.world.owned(0))

        assert list(game.controllers) == ["human", "easy"]
        assert (len(game.world.owned(0)), cities()) == (13, 3)
        fighter, soldier = own("Fighter")[0].hex, own("Mech Inf")[0].hex
        after(5)
        assert own("Fighter")[0].hex != fighter
        assert own("Mech Inf")[0].hex != soldier
        after(7)
        assert (game.round, game.deciding_seat) == (2, 0)
        after(8)
        assert any(tank.shots_fired for tank in own("Panzer") + own("H. Panzer"))
        after(9)
        assert cities() == 4
        assert after(10).display.desktop.layers.any_open


def test_crush():
    with following("crush") as after:
        tutorial = after(2).game
        first = tutorial.pitch.squad(0)[0]
        assert tutorial.state.is_tutorial
        assert first.ap == 70
        after(4)
        assert tutorial.pitch.squad(0)[0].tally.checks_thrown == 1
        after(5)
        assert sum(player.tile is not None for player in tutorial.pitch.squad(0)) == 2
        after(6)
        assert tutorial.state.live_goal is not None
        after(8)
        assert tutorial.winner == 0
        game = after(10).game
        assert list(game.controllers) == ["human", "normal", "normal"]
        assert game.deciding_seat == 0


@pytest.mark.parametrize("seed", [4, 6])
def test_crushs_note_leads_to_the_goal_after_a_failed_jump(seed):
    with closing(Reader(seed)) as reader:
        assert 8 in FIRST_GAMES["crush"].walk(reader)
        assert reader.launcher.running.game.winner == 0


def test_superdom():
    with following("superdom") as after:
        game = after(3).game

        def land():
            return sum(tile.owner == HUMAN for tile in game.state.board)

        at_first = land()
        assert 600 <= game.state.sides[HUMAN].cash < 1000
        after(5)
        assert game.state.sides[HUMAN].tanks == 2
        after(6)
        assert game.state.phase is SuperdomPhase.MOVEMENT
        after(7)
        assert game.state.phase is SuperdomPhase.WAR
        after(8)
        assert land() == at_first + 1
        after(10)
        assert (game.state.year, game.state.phase) == (2, SuperdomPhase.PRODUCTION)


def test_grunt_fest():
    with following("grunt-fest") as after:
        game = after(3).program.game
        assert list(game.controllers) == ["human", "normal"]
        assert game.view(0).drawn
        after(6)
        view = game.view(0)
        assert view.units_lost[1] == 1
        assert not all(can_use(view.platoons[0], card) for card in view.hand)
        after(7)
        assert game.view(0).hand != view.hand
        after(8)
        assert game.view(0).drawn
        after(10)
        assert game.winner == 0
