"""`serve` and `join`, as separate processes that are cut off and killed."""

import json
import random
import sys
import time
from contextlib import ExitStack, closing

import pytest

from port import games
from port.engine.passwords import Password
from port.engine.recording import play_back
from port.engine.saves import write_save
from port.network import hosted_file
from port.network.invitation import Invitation
from tests.support.network import Hosted, Proxy, command
from tests.support.xvfb import wait_until

SHORT = {"powerbattle": ("--quick", "--turn-limit", 3), "crush": ("--turns", 15)}
ANY_PORT = "--listen", "127.0.0.1:0", "--json"


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(command(*arguments))
            stack.callback(process.kill)
            return process

        yield start


def orders_in(path):
    return [bytes(order) for turn in hosted_file.restore(path).header.turns for order in turn.orders]


@pytest.mark.parametrize("name", games.NAMES)
def test_two_bots_finish_while_connections_are_cut_and_each_side_is_killed(start, home, name):
    server = start("serve", name, "--seats", "remote,remote", "--seed", 3, *ANY_PORT, *SHORT.get(name, ()))
    invitations = [Invitation.parse(each) for each in json.loads(server.stdout.readline())["invites"]]
    (path,), chooser, seen = (home / "hosted").glob("*.hosted"), random.Random(1), []
    with closing(Proxy(invitations[0].address.port, 0.004)) as proxy:

        def bot(seat):
            line = invitations[seat]._replace(address=proxy.address)
            return start(
                "join", line, "--bot", ("expert" if name == "superdom" else "normal", "random")[seat]
            )

        bots = [bot(0), bot(1)]
        for trouble in ("cut", 0, "server", "cut", 1, "server"):
            wait_until(lambda: len(orders_in(path)) > len(seen[-1] if seen else []), 60)
            time.sleep(chooser.random() / 100)
            if trouble == "cut":
                proxy.cut()
            elif trouble == "server":
                server.kill()
                server.wait()
                server = start("serve", *ANY_PORT)
                proxy.target = int(json.loads(server.stdout.readline())["listening"].rpartition(":")[2])
            else:
                bots[trouble].kill()
                bots[trouble] = bot(trouble)
            seen.append(orders_in(path))
            if hosted_file.read_header(path).is_over:
                break
        proxy.delay = 0
        assert [(each.wait(120), each.stderr.read()) for each in (*bots, server)] == [(0, "")] * 3
    assert len(seen) > 3
    assert all(orders_in(path)[: len(each)] == each for each in seen)
    (recording,) = {
        each.read_bytes(): each for each in (home / "saves" / f"{name}-recordings").iterdir()
    }.values()
    steps = list(play_back(recording, games.rules_of(name)))
    assert (all(step.order for step in steps), steps[-1].game.is_over) == (True, True)
    assert not any(each.secret in recording.read_text() for each in invitations)


def test_a_users_bot_plays_a_saved_game_against_the_hosts_computer(start, cli, tmp_path):
    write_save(tmp_path / "save.json", games.rules_of("grunt-fest").start(1, ["human", "easy"]), {})
    (tmp_path / "bot.py").write_text("class Bot:\n def decide(self, seat): return seat.legal_orders()[0]\n")
    server = start("serve", "grunt-fest", "--load", tmp_path / "save.json", *ANY_PORT)
    (line,) = json.loads(server.stdout.readline())["invites"]
    assert line.startswith("rasterfront://127.0.0.1:")
    status, said, _ = cli("join", line, "--bot", f"{tmp_path / 'bot.py'}:Bot")
    assert (status, "You were player 1" in said, server.wait(20)) == (0, True, 0)


def test_a_missing_players_seat_goes_to_a_computer_and_back(start, home):
    def serve(*arguments):
        server = start("serve", *arguments, *ANY_PORT)
        (game,) = json.loads(server.stdout.readline())["games"]
        server.kill()
        server.wait()
        (path,) = (home / "hosted").glob("*.hosted")
        assert sys.platform == "win32" or not path.stat().st_mode & 0o077
        return (
            game["id"],
            [each[-48:] for each in game["invites"]],
            hosted_file.restore(path).game.controllers,
        )

    game_id, codes, _ = serve("grunt-fest")
    assert serve("--resume", game_id, "--seats", "remote,hard") == (game_id, codes, ["human", "hard"])
    assert serve("--resume", game_id, "--seats", "remote,remote") == (game_id, codes, ["human", "human"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "no unfinished game"),
        (("crush", "--seats", "human,remote"), "not one of remote"),
        (("crush", "--seats", "easy,hard"), "no seat is remote"),
        (("superdom", "--seats", "remote,remote,remote"), "has 2 seats"),
        (("--resume", "abc"), "no game abc"),
        (("--seats", "remote,remote"), "name the GAME"),
    ],
)
def test_what_serve_refuses(refused, arguments, words):
    assert words in refused("serve", *arguments, *ANY_PORT)


def test_a_port_in_use_and_a_save_with_passwords(refused, tmp_path, home):
    with Hosted(tmp_path / "other", "superdom") as hosted:
        assert "cannot listen on" in refused("serve", "crush", "--listen", hosted.server.address)
    game = games.rules_of("steel-fortress").start(1, ["human"] * 2)
    write_save(tmp_path / "save.json", game, {0: Password.of("pw")})
    assert "passwords" in refused("serve", "steel-fortress", "--load", tmp_path / "save.json", *ANY_PORT)
    assert not list((home / "hosted").glob("*.hosted"))


def test_a_bot_gives_up_on_a_host_that_has_gone(refused, tmp_path):
    with Hosted(tmp_path, "superdom") as hosted:
        hosted.proxy.is_down = True
        assert "could not be reached" in refused(
            "join", hosted.invitations[0], "--bot", "easy", "--patience", 0.3
        )
