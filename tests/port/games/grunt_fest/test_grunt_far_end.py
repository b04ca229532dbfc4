"""Whole games through a real pseudo-terminal and through the door, with pyte reading the screen."""

import datetime
import signal
from contextlib import ExitStack, closing

import pytest

pytest.importorskip("termios")

from port.frontend.runner import Runner
from port.frontend.stepper import Stepper
from port.frontend.terminal.keys import KeyDecoder
from port.games.grunt_fest.hall import HallOfFame
from port.games.grunt_fest.program import Caller, GruntFestProgram
from port.toolkits.ansi.amiga import AmigaTerminal
from port.toolkits.ansi.console import Console
from port.toolkits.assets import Assets
from port.toolkits.launch import Launch
from tests.support.drop_files import PASSWORD, drop_file
from tests.support.far_end import FarEnd

OPENING = "nre"
"""A new battle, as RUS, against the easy opponent. After it Enter takes whatever is offered."""
WON = "Press a key for the Hall of Fame"


def press(stepper, keys):
    for event in KeyDecoder("utf-8").feed(keys.encode()):
        stepper.post(event)


@pytest.fixture(scope="module")
def wins(tmp_path_factory):
    """Three games that Enter alone wins, best first: the seed, the keys up to the result, and the score."""
    folder, found = tmp_path_factory.mktemp("rehearsals"), {}
    for seed in range(40):
        program = GruntFestProgram(Console(ansi=False), HallOfFame(folder / f"rehearsal-{seed}.json"), seed)
        with closing(Stepper(program.run())) as stepper:
            press(stepper, keys := OPENING)
            while not program.game.is_over:
                press(stepper, "\r")
                keys += "\r"
        if program.game.winner == 1:
            found[program.game.score] = seed, f"{keys}\r", program.game.score
        if len(found) == 3:
            return [found[score] for score in sorted(found, reverse=True)]
    return pytest.fail("too few wins")


def door(tmp_path, seed, changes=(), node=1, wire="pipes"):
    path = drop_file(tmp_path / f"node{node}", "DOOR.SYS", changes)
    arguments = "--dropfile", path, "--seed", seed, "--hall", tmp_path / "hall.json", "--idle", 3600
    return FarEnd("door", *arguments, wire=wire, encoding="cp437")


def play_beside_the_amiga(far, program):
    """Give both the same keys, to the end of a game and out, and compare them at every prompt."""
    amiga = AmigaTerminal(program)
    screens = []
    with closing(Runner(amiga, print)) as runner:

        def both(keys):
            press(runner, keys)
            if runner.deadline is not None and runner.deadline - runner.now < 5:
                press(runner, "z")  # which means nothing, and so only skips an animation
                keys += "z"
            far.send(keys)
            expected = amiga.emulator.page.seen()
            far.until(lambda: far.cells() == expected)
            screens.append(str(amiga.emulator.page))

        for keys in ("", "v", "\x1b[C", "q", *OPENING):
            both(keys)
        while "Your orders" not in screens[-1]:
            both("Zoë\r" if "Type your name" in screens[-1] else "\r")
        both("f")
        both("\r")
    far.send("q")
    assert far.finish() == 0
    assert program.game.winner == 1
    assert len(set(screens)) > 15
    return screens


def test_a_game_in_a_terminal_looks_as_on_the_amiga(tmp_path, home, wins):
    seed, _, score = wins[0]
    launch = Launch(tmp_path / "amiga", Assets([], [], print), seed)
    program = GruntFestProgram(Console(), HallOfFame(tmp_path / "amiga.json"), seed, launch)
    with FarEnd("play", "grunt-fest", "--terminal", "--seed", seed) as far:
        play_beside_the_amiga(far, program)
        assert far.modes() == far.first_modes
    [entry] = HallOfFame(home / "saves" / "grunt-fest" / "hall-of-fame.json").entries()
    assert (entry.name, entry.score) == ("Zoë", score)


def test_a_game_through_the_door_looks_as_on_the_amiga(tmp_path, wins):
    seed, _, score = wins[1]
    caller = Caller("Tread Head", lambda: 45)
    program = GruntFestProgram(Console(), HallOfFame(tmp_path / "amiga.json"), seed, caller=caller)
    with door(tmp_path, seed, wire="pty") as far:
        screens = play_beside_the_amiga(far, program)
    assert f"Tread Head{score:27}" in screens[-2]
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != "DOOR.SYS"]
    assert PASSWORD.encode() not in far.received + b"".join(path.read_bytes() for path in files)


def test_sixteen_doors_finishing_at_once_leave_the_six_best(tmp_path, wins):
    first_day = datetime.date.today().isoformat()
    games = [wins[int(rank)] for rank in "2202122021220122"]
    with ExitStack() as stack:
        nodes = []
        for n, (seed, keys, _) in enumerate(games):  # in turn, so that no wait includes the others' work
            changes = {20: "NG", 36: f"\x1b[5mNode {n}"}
            nodes.append(far := stack.enter_context(door(tmp_path, seed, changes, node=n)))
            far.send(keys)
            far.until(lambda far=far: WON.encode() in far.received)
        assert HallOfFame(tmp_path / "hall.json").entries() == []
        for n, far in enumerate(nodes):
            far.send("\r\r\rq") if n % 4 else far.process.send_signal(signal.SIGHUP)
        assert [far.finish() for far in nodes] == [0] * 16
    assert all(far.received.isascii() and b"\x1b" not in far.received for far in nodes)
    entries = HallOfFame(tmp_path / "hall.json").entries()
    best = {
        (f"Node {n}", score, "RUS", "easy") for n, (_, _, score) in enumerate(games) if score > wins[2][2]
    }
    assert {(entry.name, entry.score, entry.nation, entry.level) for entry in entries} == best
    assert {entry.date for entry in entries} <= {first_day, datetime.date.today().isoformat()}
    assert [entry.score for entry in entries] == sorted((game[2] for game in games), reverse=True)[:6]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_end_keeps_the_win(tmp_path, wins, ending):
    seed, keys, score = wins[0]
    with door(tmp_path, seed, changes={20: "NG"}) as far:
        far.send(keys)
        far.until(lambda: WON.encode() in far.received)
        far.process.send_signal(ending)
        assert far.finish() == 0
    assert [entry.score for entry in HallOfFame(tmp_path / "hall.json").entries()] == [score]


def test_a_utf8_caller_with_no_time_limit_and_a_board_that_passes_telnet_on(tmp_path):
    path = drop_file(tmp_path, "BBSDEV.DRP", {4: "Señor", 12: "UTF-8"})
    with FarEnd("door", "--dropfile", path, wire="pipes") as far:
        far.send_bytes(b"\xff\xfa\x1f\0q\0\x18\xff\xf0")
        far.until("Your orders")
        far.send("f")
        far.until(lambda: "Your orders" not in far.text and "Señor" in far.text)
        assert far.process.poll() is None
    assert "█".encode() in far.received
    assert b"min left" not in far.received


@pytest.mark.parametrize("last_keys", ["", "\r\rq"])
def test_a_damaged_hall_is_kept_and_only_the_sysop_is_told_where(tmp_path, home, wins, last_keys):
    seed, keys, score = wins[0]
    (tmp_path / "hall.json").write_text("{")
    with door(tmp_path, seed, changes={20: "NG"}) as far:
        far.send(f"f\r{keys}")
        far.until(lambda: WON.encode() in far.received)
        far.send(last_keys) if last_keys else far.hang_up()
        assert far.process.wait(30) == 0
    assert b"out of order" in far.received
    assert b"hall.json" not in far.received
    assert (tmp_path / "hall.json").read_text() == "{"
    assert f"score={score}" in (home / "door.log").read_text()


@pytest.mark.parametrize(
    ("details", "cause"),
    [({"size": (80, 23)}, "is 80 x 23"), ({"wire": "pipes"}, "needs a terminal"), ({"term": "dumb"}, "dumb")],
)
def test_a_terminal_that_will_not_do_is_told_so(details, cause):
    with FarEnd("play", "grunt-fest", "--terminal", **details) as far:
        assert far.finish() == 2
    assert cause.encode() in far.received
    assert b"\x1b" not in far.received


def test_the_terminal_needs_no_window_library(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with FarEnd("play", "grunt-fest", "--terminal") as far:
        far.until("Your orders")
        far.send("q")
        assert far.finish() == 0
    assert b"port.frontend.terminal.local" in far.received
    assert b"pyglet" not in far.received
    assert b"moderngl" not in far.received


def test_flags_that_do_not_go_together(refused):
    assert "--headless" in refused("play", "grunt-fest", "--terminal", "--headless")
    assert "unrecognized arguments: --terminal" in refused("play", "crush", "--terminal")
    assert "modem" in refused("play", "grunt-fest", "--baud", "0")
