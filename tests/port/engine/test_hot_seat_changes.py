"""What HotSeat and the host do when a seat is played by somebody other than its usual player."""

from dataclasses import replace
from functools import partial
from itertools import islice
from types import SimpleNamespace

import pytest

from port.engine.host import MatchHost
from port.engine.hosted_hot_seat import HostedHotSeat
from port.engine.loaded import LoadedGame
from port.engine.passwords import Password
from port.engine.session import GameSession
from port.toolkits.match_loop import collect_updates, play_match
from tests.support.toy_game.rules import Drew, Matchsticks, Take

PASSWORD = Password.of("pw")


class Dawdler:
    """A bot that thinks for a hundred steps."""

    def decide(self, seat):
        yield from [None] * 100
        return seat.legal_orders()[0]


@pytest.fixture(autouse=True)
def description(monkeypatch):
    monkeypatch.setattr(
        Matchsticks, "description", replace(Matchsticks.description, stand_in="random", has_passwords=True)
    )


def hot_seat_of(controllers, **options):
    game = Matchsticks.start(1, controllers)
    return HostedHotSeat(MatchHost(game, None, **options), LoadedGame(game, {}))


def take_a_turn(hot_seat, password=""):
    assert hot_seat.admit(password)
    hot_seat.advance(5)
    hot_seat.awaited.submit(hot_seat.awaited.legal_orders()[0])
    while hot_seat.next_update():
        pass
    hot_seat.update_viewer()


@pytest.fixture
def arrived(tmp_path):
    """The second of three people has a turn file from the first, and has a password."""
    first, second = (GameSession(tmp_path / home / "saves", None, 1, None, print) for home in "ab")
    with first.playing(LoadedGame(Matchsticks.start(1, ["human"] * 3), {1: PASSWORD})) as hot_seat:
        take_a_turn(hot_seat)
        hot_seat.send(tmp_path / "turn")
    with second.playing(second.turn_files.open(tmp_path / "turn", Matchsticks)) as hot_seat:
        yield hot_seat


def test_a_stand_in_plays_for_a_person_who_has_not_been_admitted(arrived):
    arrived.stand_in()
    assert arrived.hand_over is None
    arrived.advance(5)
    assert (arrived.hand_over.seat, arrived.present) == (2, set())


def test_a_hand_over_can_show_where_the_recap_begins_without_its_secrets(arrived):
    assert arrived.view_before_recap == Matchsticks.start(1, ["human"] * 3).view(None)
    arrived.admit("pw")
    assert arrived.take_recap()[0].before.hand
    assert arrived.view_before_recap is None


def test_a_recap_is_not_passed_on_to_the_next_person(arrived):
    arrived.change_controller(1, "random")
    while not arrived.hand_over:
        arrived.next_update()
        arrived.advance(5)
    assert arrived.admit()
    assert (arrived.viewer.number, arrived.take_recap()) == (2, [])


def test_only_a_lone_player_of_a_game_by_file_is_not_asked_for_the_password_again(arrived):
    assert arrived.unlock(1, "pw") is None
    take_a_turn(arrived, "pw")
    assert arrived.unlock(1).number == 1
    arrived.admit()
    assert (arrived.unlock(1), arrived.unlock(1, "pw").number) == (None, 1)
    assert hot_seat_of(["human"] * 2, passwords={1: PASSWORD}).unlock(1) is None


def test_a_bot_gives_up_a_seat_that_is_handed_to_a_person():
    hot_seat = hot_seat_of(["random", "random"], bots={0: Dawdler()})
    hot_seat.advance(5)
    hot_seat.change_controller(0, "human")
    hot_seat.next_update()
    hot_seat.update_viewer()
    hot_seat.advance(5)
    assert hot_seat.awaited.number == 0


def test_standing_orders_answer_for_a_seat_that_is_handed_to_a_person_who_is_away(monkeypatch):
    def standing_orders(seat, is_away):
        if is_away:
            yield Take(seat.view().hand[0])

    monkeypatch.setattr(Matchsticks, "standing_orders", staticmethod(standing_orders))
    host = MatchHost(Matchsticks.start(1, ["random", "human"]), None, bots={0: Dawdler()})
    host.step()
    HostedHotSeat(host, LoadedGame(host.game, {})).change_controller(0, "human")
    host.away = {0}
    host.run()
    assert host.awaited_seat == 1


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_requester_can_stop_waiting_for_an_answer(is_interrupted):
    def pause():
        yield None
        return is_interrupted

    hot_seat = hot_seat_of(["random", "human"], bots={0: Dawdler()})
    pauses = len(list(collect_updates(hot_seat, pause)))
    assert (pauses == 1, hot_seat.awaited is None) == (is_interrupted, is_interrupted)


def test_no_pause_for_a_computer_comes_between_a_hand_over_and_its_turn():
    """A pause would take the player's first key for one that was pressed while watching."""
    hot_seat, calls = hot_seat_of(["random", "human", "human"]), []

    def note(name, *_):
        calls.append(name)
        if name == "hand_over":
            hot_seat.admit()
        yield None

    names = "show_update", "hand_over", "decide", "pause"
    screens = SimpleNamespace(steps_between_pauses=1, **{name: partial(note, name) for name in names})
    list(islice(play_match(hot_seat, screens), 3))
    assert calls == ["show_update", "hand_over", "decide"]


def test_what_began_a_turn_is_still_known_after_its_standing_orders(arrived, monkeypatch):
    monkeypatch.setattr(Matchsticks, "standing_orders", lambda *_: iter([Drew(1, 5)]))
    for sender, password in enumerate(("pw", "")):
        assert arrived.admit(password)
        arrived.advance(5)
        assert arrived.next_update().events == [Drew(1, 5)]
        assert arrived.last_events == [Drew(sender, None)]
        take_a_turn(arrived, password)


def test_computers_are_watched_from_their_seats_once_every_person_is_out(monkeypatch):
    monkeypatch.setattr(Matchsticks, "seats_out", (2, 3))
    assert hot_seat_of(["random", "random", "human", "human"]).viewer.number == 0
