"""Turn files, passed round three people at three computers."""

import base64
import json
import zlib

import pytest

from port import games
from port.engine.chance import Chance
from port.engine.loaded import LoadedGame
from port.engine.passwords import Password
from port.engine.saves import read_save
from port.engine.session import GameSession
from port.engine.turn_files import SIZE_LIMIT, TurnFiles, read_turn_file
from port.errors import InputError
from port.games.crush.rules.orders import Step
from tests.support.hosting import host_in
from tests.support.needs import SAMPLES

BY_FILE = "steel-fortress", "powerbattle", "crush"


@pytest.fixture(params=BY_FILE)
def rules(request):
    return games.rules_of(request.param)


def play_a_turn(session, game, passwords, path, seen=None):
    """Returns the orders. Whoever is asked anything meanwhile answers at random too.

    `seen` holds, for each seat, what it would have seen live since its own last move.
    """
    host = host_in(session, LoadedGame(game, passwords, source=game.save()))
    queues = {number: host.seat(number).updates() for number in seen or ()}
    seat, chance, orders = game.turn[1], Chance(1), []
    while game.turn[1] == seat:
        orders.append(game.random_order(chance))
        host.apply(orders[-1])
    for number, updates in queues.items():
        seen[number] = [] if number == seat else seen[number] + told(updates)
    session.turn_files.send(path, game, passwords, host.storage.recorder.turns)
    return orders


def told(updates):
    return [(update.order, update.events) for update in updates if update.sender is not None]


def test_each_is_told_what_happened_since_his_turn_and_warned_of_a_stale_file(rules, tmp_path):
    homes = [GameSession(tmp_path / f"home{seat}" / "saves", None, 1, None, print) for seat in range(3)]
    game, passwords = rules.start(1, ["human"] * 3), {0: Password.of("pw")}
    seen = {seat: [] for seat in range(3)}
    for number in range(2 if rules.name == "powerbattle" else 5):
        play_a_turn(homes[game.turn[1]], game, passwords, tmp_path / f"{number}", seen)
        loaded = homes[game.turn[1]].turn_files.receive(tmp_path / f"{number}", rules)
        assert (loaded.game.save(), loaded.warning) == (game.save(), None)
        assert loaded.passwords[0].matches("pw")
        assert seen[game.turn[1]]
        assert told(loaded.recap) == ([] if rules.keeps_own_report else seen[game.turn[1]])
        game = loaded.game
    opener = homes[homes[0].turn_files.receive(tmp_path / "0", rules).game.turn[1]]
    assert "has been here already" in opener.turn_files.receive(tmp_path / "0", rules).warning


def test_a_turn_that_was_played_twice_is_noticed(rules, tmp_path):
    for attempt in range(2):
        game = rules.start(1, ["human"] * 2)
        game.state.chance.position += attempt
        play_a_turn(
            GameSession(tmp_path / f"{attempt}" / "saves", None, 1, None, print), game, {}, tmp_path / "turn"
        )
        warning = (
            GameSession(tmp_path / "saves", None, 1, None, print)
            .turn_files.receive(tmp_path / "turn", rules)
            .warning
        )
        assert ("other moves" in warning) if attempt else warning is None


def test_the_released_sample_opens_and_a_spoilt_one_is_refused(rules, tmp_path):
    sample, post = (
        SAMPLES / rules.name / "turn-v1.json",
        GameSession(tmp_path / "saves", None, 1, None, print).turn_files,
    )
    assert post.open(sample, rules).serial
    assert not post.open(sample.with_name("save-v1.json"), rules).serial
    assert post.receive(sample, rules).game.legal_orders()
    text = sample.read_text()
    for spoilt, cause in ((text[:-99], "damaged"), (text.replace('"version":1', '"version":3', 1), "newer")):
        (tmp_path / "spoilt").write_text(spoilt)
        with pytest.raises(InputError, match=cause):
            post.receive(tmp_path / "spoilt", rules)


def test_the_sample_of_version_2_opens(rules, tmp_path):
    loaded = TurnFiles(tmp_path).receive(SAMPLES / rules.name / "turn-v2.json", rules)
    assert (loaded.serial, loaded.passwords[0].matches("sésame")) == (1, True)
    assert loaded.game.legal_orders()


def test_the_file_of_a_finished_game_tells_its_last_turn(tmp_path):
    rules, session = games.rules_of("crush"), GameSession(tmp_path / "saves", None, 1, None, print)
    host, chance, turns = host_in(session, LoadedGame(rules.start(1, ["human"] * 2), {})), Chance(1), {}
    while not host.game.is_over:
        order = host.game.random_order(chance)
        turns.setdefault(host.game.turn, []).append(order)
        host.apply(order)
    session.turn_files.send(tmp_path / "result", host.game, {}, host.storage.recorder.turns)
    told, last = (
        [missed.order for missed in session.turn_files.receive(tmp_path / "result", rules).recap],
        [*turns.values()][-1],
    )
    assert told[-len(last) :] == last


def test_a_turn_file_that_was_laid_out_anew_is_the_same_file(rules, tmp_path):
    sample, post = SAMPLES / rules.name / "turn-v1.json", TurnFiles(tmp_path / "saves")
    first = post.open(sample, rules)
    text = json.dumps(dict(reversed(json.loads(sample.read_text()).items())), indent=2)
    (tmp_path / "mailed").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    again = post.open(tmp_path / "mailed", rules)
    assert (again.game.save(), again.serial, again.warning) == (first.game.save(), first.serial, None)


def test_a_turn_played_in_two_sittings_is_told_whole(tmp_path):
    rules, session = games.rules_of("crush"), GameSession(tmp_path / "saves", None, 1, None, print)
    with session.hosting(LoadedGame(rules.start(1, ["human"] * 2), {})) as host:
        step = next(order for order in host.game.legal_orders() if isinstance(order, Step))
        host.apply(step)
    rest = play_a_turn(session, read_save(session.saves / "autosave.json", rules)[0], {}, tmp_path / "turn")
    assert [missed.order for missed in read_turn_file(tmp_path / "turn", rules).recap] == [step, *rest]


def test_a_turn_file_with_endless_recent_turns_opens_with_the_latest(rules, tmp_path, monkeypatch):
    sample = SAMPLES / rules.name / "turn-v1.json"
    document = json.loads(sample.read_text())
    change = {"order": "ChangeController", "seat": 0, "controller": "human"}
    document["recent"].insert(0, {"snapshot": document["state"], "orders": [change] * 36_000})
    (tmp_path / "long").write_text(json.dumps(document))
    expected, saves, save = read_turn_file(sample, rules).recap, [], rules.save
    monkeypatch.setattr(rules, "save", lambda game: saves.append(1) or save(game))
    assert told(read_turn_file(tmp_path / "long", rules).recap) == told(expected)
    assert len(saves) < 1000


def sent_file(rules, folder):
    session = GameSession(folder / "saves", None, 1, None, print)
    play_a_turn(session, rules.start(1, ["human"] * 2), {0: Password.of("pw")}, folder / "turn")
    return json.loads((folder / "turn").read_text())


def test_a_mail_preview_shows_nothing_of_the_game(rules, tmp_path):
    document = sent_file(rules, tmp_path)
    assert not any(isinstance(value, dict | list) for value in document.values())
    assert b"chance" not in base64.b64decode(document["packed"])
    unpacked = json.loads(zlib.decompress(base64.b64decode(document["packed"])))
    assert {"passwords", "state", "recent"} <= set(unpacked)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: packed[:-9], "cut short"),
        (lambda packed: b"?" + packed, "broken"),
        (lambda packed: zlib.compress(bytes(SIZE_LIMIT + 1), 1), "over the limit"),
    ],
)
def test_a_bad_packed_part_is_named(spoil, cause, tmp_path):
    rules = games.rules_of("steel-fortress")
    document = sent_file(rules, tmp_path)
    document["packed"] = base64.b64encode(spoil(base64.b64decode(document["packed"]))).decode()
    (tmp_path / "spoilt").write_text(json.dumps(document))
    with pytest.raises(InputError, match=cause):
        read_turn_file(tmp_path / "spoilt", rules)
