"""The contract that every game keeps. A game joins by being registered in port.games."""

import json
import random

import msgspec
import numpy as np
import pytest

from port import games
from port.engine.chance import Chance
from port.engine.contract import ChangeController, IllegalOrderError
from port.engine.host import MatchHost
from port.engine.recording import Recorder, play_back
from port.engine.saves import read_save, write_save
from port.engine.storage import MatchStorage
from port.errors import InputError
from port.owned_files import OwnedFile
from port.tools.simulation import Simulation
from tests.support.games import NAMES, random_play
from tests.support.needs import SAMPLES


@pytest.fixture(params=NAMES)
def rules(request, toy):
    return games.rules_of(request.param)


def three_seats_or_two(rules):
    return rules.seat_counts[:2][-1]


def test_a_reloaded_game_plays_on_identically(rules):
    for seats in rules.seat_counts[::2]:
        twin = None
        for game, order in random_play(rules, seats, seats, 300):
            assert twin is None or twin.is_over or twin.save() == game.save()
            twin = rules.load(game.save())
            assert twin.deciding_seat == game.deciding_seat in range(seats)
            assert all(twin.view(seat) == game.view(seat) for seat in (None, *range(seats)))
            twin.apply(msgspec.json.decode(msgspec.json.encode(order), type=rules.order_type))


def test_an_order_is_either_applied_or_refused_without_a_trace(rules):
    chooser, seen, refusals = random.Random(1), [], 0
    for game, order in random_play(rules, rules.seat_counts[-1], 3, 600):
        seen.append(order)
        twin = rules.load(game.save())
        stale = chooser.choice(seen)
        try:
            twin.apply(stale)
        except IllegalOrderError:
            refusals += 1
            assert stale not in game.legal_orders()
            assert twin.save() == game.save()
        else:
            rules.load(twin.save())
    assert refusals > 50


def test_a_change_of_controller_is_an_order(rules):
    game = rules.start(1, ["human"] * rules.seat_counts[0])
    game.apply(ChangeController(1, rules.levels[-1]))
    assert rules.load(game.save()).controllers[1] == rules.levels[-1]


def test_opponents_give_legal_orders_and_leave_the_games_chance_alone(rules):
    for level in rules.levels:
        game = rules.start(2, [level] * three_seats_or_two(rules))
        host, twin, orders = MatchHost(game, games.opponents_of(rules.name)), game.clone(), []
        host.follow(lambda transition, orders=orders: orders.append(transition.order))
        while host.version < 300 and host.step():
            pass
        for order in filter(None, orders):
            assert order in twin.legal_orders()
            twin.apply(order)
        assert (twin.save(), host.version > 5) == (game.save(), True)


def test_a_simulation_follows_its_seed(rules, monkeypatch):
    ends, run = [], MatchHost.run
    monkeypatch.setattr(MatchHost, "run", lambda host, cap: run(host, cap) or ends.append(host.game.save()))
    for seed in (1, 1, 2):
        list(Simulation(rules.name, [rules.levels[-1]] * 2, seed, 2).outcomes(2))
    assert ends[:2] == ends[2:4]
    assert len(set(ends)) == 4


def recording_host(rules, path):
    game = rules.start(4, [rules.levels[-1]] * 2)
    storage = MatchStorage(recorder=Recorder(game, OwnedFile(path)))
    return MatchHost(game, games.opponents_of(rules.name), storage=storage)


@pytest.fixture
def recorded(rules, tmp_path):
    host = recording_host(rules, tmp_path / "game.json")
    host.run(3)
    host.save_progress()
    return host.game, tmp_path / "game.json"


def test_a_recording_plays_back(rules, recorded):
    game, path = recorded
    steps = list(play_back(path, rules))
    assert all(step.order for step in steps)
    assert steps[-1].game.save() == game.save()


def test_playback_reports_a_divergence_and_goes_on_from_the_next_snapshot(rules, recorded):
    game, path = recorded
    changed = json.loads(path.read_text())
    del changed["turns"][0]["orders"][-1]
    path.write_text(json.dumps(changed))
    steps = list(play_back(path, rules))
    assert [step.order for step in steps].count(None) == 1
    assert steps[-1].game.save() == game.save()


@pytest.mark.parametrize("name", games.NAMES)
def test_the_released_samples_still_open(name):
    rules = games.rules_of(name)
    saves, recordings = (
        sorted((SAMPLES / rules.name).glob(f"{kind}-v*.json")) for kind in ("save", "recording")
    )
    assert saves
    assert recordings
    for path in saves:
        game, passwords = read_save(path, rules)
        assert game.legal_orders()
        assert passwords[0].matches("sésame")
        assert json.loads(game.save()).keys() >= json.loads(path.read_text())["state"].keys()
    for path in recordings:
        steps = list(play_back(path, rules))
        assert all(step.order for step in steps)
        assert steps[-1].game.winner is not None


def test_no_change_to_a_save_crashes_the_game(rules, tmp_path):
    chooser, path = random.Random(1), tmp_path / "save.json"
    outcomes = set()
    for game, _ in random_play(rules, three_seats_or_two(rules), 1, 400):
        write_save(path, game, {})
        text = bytearray(path.read_bytes())
        digits = np.flatnonzero(np.isin(np.frombuffer(text, np.uint8), list(b"0123456789")))
        text[chooser.choice(digits.tolist())] = chooser.choice(b"01234567-n")
        path.write_bytes(text)
        try:
            changed, _ = read_save(path, rules)
        except InputError:
            outcomes.add("refused")
            continue
        outcomes.add("played")
        for _ in range(30):
            if not changed.is_over:
                changed.apply(chooser.choice(changed.legal_orders()))
    assert outcomes == {"refused", "played"}


def test_a_long_recording_keeps_every_order_and_fewer_snapshots(rules, tmp_path):
    host, orders, turns = recording_host(rules, path := tmp_path / "game.json"), [], set()
    host.storage.recorder.snapshot_budget = 4 * len(host.game.save())
    host.follow(lambda transition: transition.order and orders.append(transition.order))
    while len(turns) < 8 and host.step():
        turns.add(host.game.turn)
    host.save_progress()
    assert len(json.loads(path.read_text())["turns"]) <= 4 < len(turns)
    assert [step.order for step in play_back(path, rules)] == orders


def test_snapshots_are_thinned_so_that_the_orders_stay_evenly_spread(tmp_path):
    game = games.rules_of("steel-fortress").start(1, ["random"] * 6)
    recorder, chance = Recorder(game, OwnedFile(tmp_path / "game.json")), Chance(1)
    recorder.snapshot_budget = 12 * len(game.save())
    orders = 0
    while orders < 3000 and not game.is_over:
        orders += 1
        game.apply(order := game.random_order(chance))
        recorder.note(order)
    sizes = [len(turn.orders) for turn in recorder.turns]
    assert sum(sizes) == orders > 500
    assert len(sizes) >= 8
    assert max(sizes) < 3 * orders / len(sizes)
