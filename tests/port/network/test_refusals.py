"""What a server and a guest refuse of each other. A refusal changes nothing."""

import json
import socket
import time

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed

from port import games
from port.errors import InputError
from port.network import connection, hosted_file, room
from port.network import protocol as m
from port.network.link import Link
from port.network.remote_seat import LinkError
from tests.support.network import Hosted
from tests.support.xvfb import wait_until

INVEST = {"order": "Invest", "amount": 1}


@pytest.fixture
def hosted(tmp_path):
    with Hosted(tmp_path / "hosted", "superdom") as hosted:
        hosted.before = hosted.game.save()
        yield hosted


def submit(guest, order, number=1, turn=(1, 0)):
    guest.send(json.dumps({"type": "Submit", "number": number, "turn": turn, "order": order}))
    return next(each for each in (json.loads(guest.recv(10)) for _ in range(20)) if each["type"] == "Answer")


def ending_of(guest):
    with pytest.raises(ConnectionClosed) as closed:
        list(map(guest.recv, [10] * 1000))
    return closed.value.rcvd.code, closed.value.rcvd.reason


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"secret": "00" * 15}, "no seat for this invitation"),
        ({"protocol": 2, "novelty": 1}, "(protocol 2)"),
        ({"release": "9.9"}, "the guest has Rasterfront 9.9"),
        ({"name": "x" * 21}, "malformed"),
        ({"type": "Say"}, "malformed"),
    ],
)
def test_a_bad_hello_is_told_nothing_else(hosted, changes, words):
    with pytest.raises(ConnectionClosed) as closed:
        hosted.raw(0, **changes).recv(10)
    assert (closed.value.rcvd.code, words in closed.value.rcvd.reason) == (4000, True)


@pytest.mark.parametrize(
    ("seat", "order", "turn", "words"),
    [
        (1, INVEST, (1, 0), "not your turn"),
        (0, INVEST, (0, 0), "another turn"),
        (0, {"order": "ChangeController", "seat": 1, "controller": "easy"}, (1, 0), "not yours"),
        (0, INVEST | {"amount": 10**9}, (1, 0), ""),
        (0, {"order": "Cheat"}, (1, 0), "not an order"),
        (0, [[]], (1, 0), "not an order"),
    ],
)
def test_a_bad_order(hosted, seat, order, turn, words):
    assert words in submit(hosted.raw(seat), order, 1, turn)["refusal"]
    assert hosted.game.save() == hosted.before


def test_a_repeated_order_is_applied_once_even_across_a_restart(hosted):
    assert submit(guest := hosted.raw(0), INVEST)["refusal"] is None
    once = hosted.game.save()
    assert "already" in submit(guest, INVEST)["refusal"]
    hosted.restart()
    assert "already" in submit(hosted.raw(0), INVEST)["refusal"]
    assert hosted.game.save() == once != hosted.before


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("{", 4000),
        (b"\xff", 4000),
        ("[" * 9000, 4000),
        ('{"type":"Say","text":5}', 4000),
        ("x" * 20000, 1009),
    ],
    ids=range(5),
)
def test_a_malformed_or_oversized_message(hosted, message, code):
    (guest := hosted.raw(0)).send(message)
    assert ending_of(guest)[0] == code
    assert (hosted.game.save(), hosted.warnings) == (hosted.before, [])


def test_a_flood(hosted):
    guest = hosted.raw(1)
    for _ in range(400):
        guest.send('{"type":"Received"}')
    assert "too many messages" in ending_of(guest)[1]
    assert submit(hosted.raw(0), INVEST)["refusal"] is None


def test_a_guest_that_never_reads_is_dropped_and_the_game_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "SEND_SECONDS", 0.5)
    with Hosted(tmp_path, "crush") as hosted:
        deaf = socket.socket()
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(hosted.server.address)
        hosted.raw(1, {"sock": deaf, "max_queue": 1})
        link = hosted.link(0)
        wait_until(lambda: link.lobby.places and link.lobby.places[1].is_connected, 20)
        for _ in range(300):
            hosted.in_room(lambda room: 1 in room.guests and room.guests[1].send(b" " * 100_000))
        wait_until(lambda: not link.lobby.places[1].is_connected, 20)
        assert link.trouble is None


def test_a_second_window_takes_the_seat_and_the_first_stays_away(hosted):
    first = hosted.seat(0)
    hosted.seat(0)
    wait_until(lambda: first.link.failure, 20)
    with pytest.raises(LinkError, match="opened somewhere else"):
        first.catch_up()


def test_a_guest_gives_no_secret_to_another_certificate(hosted):
    link = Link(hosted.invitations[0]._replace(fingerprint=bytes(15)), "Ann")
    wait_until(lambda: link.failure, 20)
    assert "its certificate differs" in str(link.failure)
    assert hosted.in_room(lambda room: room.header.invitees[0].name) == ""


def test_names_and_chat_stay_text(hosted):
    ann, bob = hosted.link(0, "Zoë\x1b[2J"), hosted.link(1)
    wait_until(lambda: not (ann.trouble or bob.trouble), 20)
    ann.send(m.Say("<b>\x07%s\n{0}"))
    wait_until(lambda: bob.chat, 20)
    assert bob.chat == (m.Chat("Zoë [2J", "<b> %s {0}"),)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda update: b"{",
        lambda update: b'{"type":"Chat","name":"a","text":"' + b"x" * 201 + b'"}',
        lambda update: {**update, "view": 5},
        lambda update: {**update, "status": update["status"] | {"deciding_seat": 7}},
        lambda update: {**update, "status": update["status"] | {"turn": [9, 1]}},
        lambda update: {**update, "status": update["status"] | {"deciding_seat": None}},
        lambda update: {**update, "view": update["view"] | {"board": []}},
    ],
)
def test_a_guest_refuses_a_hosts_nonsense(hosted, spoil):
    seat = hosted.seat(1)
    known = msgspec.to_builtins({"status": seat.status, "view": seat.view()})
    sent = spoil({"sender": 0, "order": None, "events": [], **known})
    message = sent if isinstance(sent, bytes) else msgspec.json.encode({"type": "News", "update": sent})
    hosted.in_room(lambda room: room.guests[1].send(message))
    with pytest.raises(LinkError, match="damaged"):
        wait_until(seat.catch_up, 5)


def test_an_order_that_cannot_be_saved_is_not_confirmed_until_it_can(hosted, monkeypatch):
    def full(*_):
        raise InputError("No space left on device")

    seat = hosted.seat(0)
    with monkeypatch.context() as patch:
        patch.setattr(hosted_file, "append", full)
        seat.submit(msgspec.convert(INVEST, seat.rules.order_type))
        wait_until(lambda: hosted.warnings, 20)
        seat.catch_up()
        assert (seat.has_unconfirmed, hosted_file.restore(hosted.path).game.save()) == (True, hosted.before)
    wait_until(lambda: seat.catch_up() or not seat.has_unconfirmed, 20)
    assert hosted.game.view(0) == seat.view()


def test_the_clock_runs_by_what_the_guest_reports_and_out_if_it_reports_nothing(tmp_path, monkeypatch):
    game = games.rules_of("crush").start(1, ["human"] * 2)
    game.state.clock = 60
    with Hosted(tmp_path, game) as hosted:
        first, second = hosted.seat(game.deciding_seat), hosted.seat(1 - game.deciding_seat)
        first.spend(20)
        time.sleep(0.2)
        hosted.restart()
        assert hosted.in_room(lambda room: room.header.seconds_left) == first.seconds_left == 40
        wait_until(lambda: first.catch_up() or first.spend(5) or not first.is_deciding, 20)
        wait_until(lambda: second.updates.clear() or second.catch_up() or second.is_awaited, 20)
        monkeypatch.setattr(room, "CLOCK_GRACE", -59.5)
        wait_until(lambda: hosted.game.deciding_seat == first.seat, 20)
