"""A room's messages and its file, with no sockets."""

import json
import random
import shutil
from importlib import import_module
from itertools import islice

import msgspec
import pytest

from port import games
from port.engine import wire
from port.engine.chance import Chance
from port.engine.contract import ChangeController
from port.engine.host import MatchHost
from port.errors import InputError
from port.network import hosted_file
from port.network import protocol as m
from port.network.room import Room
from tests.support.needs import SAMPLES


class Tap(list):
    send = list.append


def room_of(folder, game):
    game = game.clone()
    for seat in range(len(game.controllers)):
        if game.controllers[seat] != "human":
            game.apply(ChangeController(seat, "human"))
    return Room(hosted_file.create(folder, game, game.human_seats, None))


def give(room, order):
    seat = room.game.sender_of(order)
    room.guests.setdefault(seat, Tap())
    number = room.header.invitees[seat].answered + 1
    assert room.receive(seat, m.Submit(number, room.game.turn, msgspec.Raw(wire.encode(order))))


def positions(name, count, seed=1):
    """A game between two people as computers would play it, before each order."""
    host = MatchHost(games.rules_of(name).start(seed, ["human"] * 2), games.opponents_of(name))
    given = []
    host.follow(lambda transition: given.append(transition.order))
    while count and not host.game.is_over:
        before, version = host.game.clone(), host.version
        while host.version == version:
            if not host.step():
                host.stand_in()
        count -= 1
        yield before, given[-1]


@pytest.mark.parametrize("name", games.NAMES)
def test_games_that_differ_only_in_secrets_send_a_guest_the_same_bytes(tmp_path, name, monkeypatch):
    monkeypatch.setattr(hosted_file.secrets, "token_hex", lambda size: "ab" * size)
    disguises = import_module(f"tests.support.disguises.{name.replace('-', '_')}")
    played = disguises.positions() if hasattr(disguises, "positions") else positions(name, 180)
    chooser, compared = random.Random(1), 0
    for game, order in islice(played, 0, 300, 5):
        for seat in (0, 1):
            other_order = disguises.disguise(twin := game.clone(), seat, order, chooser)
            sent = []
            for version, each, its_order in (("a", game, order), ("b", twin, other_order)):
                sent.append(tap := Tap())
                (room := room_of(tmp_path / version, each)).enter(seat, tap, "")
                if other_order:
                    give(room, its_order)
            if not room.game.is_over:
                assert sent[0] == sent[1]
                compared += twin.save() != game.save()
    assert compared > 20


@pytest.mark.parametrize("name", [name for name in games.NAMES if name != "grunt-fest"])
def test_what_a_view_foresees_is_what_the_true_game_does(name):
    foreseen, chance = 0, Chance(1)
    for game, played in positions(name, 260):
        for order in {played, game.random_order(chance)}:
            seat, true = game.deciding_seat, game.clone()
            if true.sender_of(order) == seat and (
                outcome := game.foresee(game.view(seat), game.status, order)
            ):
                events = [seen for each in true.apply(order) if (seen := each.seen_by(seat))]
                assert wire.encode(outcome) == wire.encode((events, true.view(seat)))
                assert true.status == game.status
                foreseen += 1
    assert foreseen > 20


def test_a_file_cut_anywhere_after_its_header_gives_the_game_of_its_whole_lines(tmp_path):
    room, saves = room_of(tmp_path, games.rules_of("superdom").start(1, ["human"] * 2)), []
    room.enter(0, Tap(), "")
    for _ in range(3):
        saves.append(room.game.save())
        give(room, msgspec.convert({"order": "Invest", "amount": 1}, room.game.order_type))
    whole = room.path.read_bytes()
    for length in range(whole.index(b"\n") + 1, len(whole), 5):
        room.path.write_bytes(whole[:length])
        again, count = Room(room.path), whole[:length].count(b"\n") - 1
        assert (again.game.save(), again.header.invitees[0].answered) == (saves[count], count)
    give(again, msgspec.convert({"order": "Invest", "amount": 1}, room.game.order_type))
    assert Room(room.path).game.save() == room.game.save()


def test_undo_is_saved_and_shown_only_to_whoever_saw_the_order(tmp_path):
    game = games.rules_of("powerbattle").start(1, ["human"] * 2)
    order = next(each for each in game.legal_orders() if getattr(each, "product", 0))
    room, taps = room_of(tmp_path, game), (Tap(), Tap())
    for seat, tap in enumerate(taps):
        room.enter(seat, tap, "")
    room.work()
    heard = len(taps[1])
    room.receive(0, m.Submit(1, game.turn, msgspec.Raw(wire.encode(order)), True))
    room.receive(0, m.Undo(2, game.turn))
    assert json.loads(taps[0][-2])["update"]["view"] == json.loads(wire.encode(game.view(0)))
    assert (len(taps[1]), Room(room.path).game.save()) == (heard, game.save())


@pytest.mark.parametrize("spoil", [lambda text: b"", lambda text: text[:99], lambda text: text + b"{}\n"])
def test_a_damaged_file_is_named(tmp_path, spoil):
    path = room_of(tmp_path, games.rules_of("grunt-fest").start(1, ["human"] * 2)).path
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match=path.name):
        Room(path)


def test_the_released_sample(tmp_path):
    room = Room(tmp_path / shutil.copy(SAMPLES / "grunt-fest" / "game-v1.hosted", tmp_path))
    assert (room.game.state.drawn is not None, room.header.chat) == (True, [m.Chat("Ann", "Good luck")])
