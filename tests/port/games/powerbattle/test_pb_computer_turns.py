"""The screens while computers play."""

from port.games.powerbattle.rules.game import PowerBattle
from port.toolkits.program import KeyDown, Typed
from tests.support.battle import Field, Hands


def against_computers(*controllers):
    game = Field(players=len(controllers))
    for player, controller in zip(game.state.players, controllers, strict=True):
        player.controller = controller
    return game


def test_a_lone_person_needs_no_hand_over_and_keeps_his_own_fog(tmp_path):
    start = against_computers("human", "hard")
    for x in range(12, 22):
        start.unit("Fighter", x, 5, 1)
    hands = Hands(tmp_path, start)
    game, play = hands.army.game, hands.program.play.desk
    hands.runner.post(Typed("*"))
    assert game.deciding_seat == 1
    assert play.map.view.seat == 0
    first = hands.frame()
    hands.runner.advance(hands.runner.now + 0.0025)
    assert game.deciding_seat == 1
    assert (hands.frame() != first).any(), "the bar has not moved"
    hands.do("wait 60")
    assert game.turn == (3, 0)


def test_the_map_is_hidden_while_a_computer_moves_between_two_people(tmp_path):
    hands = Hands(tmp_path, against_computers("human", "normal", "human"))
    hands.press("enter")
    hands.runner.post(Typed("*"))
    assert hands.army.game.deciding_seat == 1
    assert not hands.frame()[-40:].any()
    hands.do("wait 5")
    hands.press("enter")
    assert hands.army.seat == 2


def test_computers_alone_can_be_watched_paused_and_left(tmp_path):
    hands = Hands(tmp_path, PowerBattle.generated(1, ["easy", "hard"], 24, 24))
    game = hands.army.game
    hands.do("wait 3")
    hands.runner.post(KeyDown("escape"))
    hands.do("wait 1")
    paused_at = game.save()
    assert game.turn[0] > 3
    hands.do("wait 5")
    assert game.save() == paused_at
    hands.press("enter")
    assert game.save() != paused_at
    hands.press("escape l y")
    assert (tmp_path / "saves" / "pb" / "autosave.json").is_file()


def test_a_person_who_is_beaten_is_told(tmp_path):
    start = against_computers("human", "hard")
    start.world.owned(0)[0].hits = 1
    start.unit("BattlShip", 2, 20, 1)
    hands = Hands(tmp_path, start)
    hands.do("type *", "wait 30")
    assert hands.army.game.winner == 1
    assert hands.program.stage.desktop.layers.any_open
