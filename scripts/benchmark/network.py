"""A server's memory with many idle games, and what loopback adds to an order."""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path

from port import games
from port.engine.chance import Chance
from port.engine.host import MatchHost
from port.network import hosted_file
from port.network.guest import seat_on_arrival
from port.network.invitation import Invitation
from port.network.link import Link
from port.network.remote_seat import RemoteSeat
from scripts.benchmark.measure import report

_IDLE_GAMES, _ORDERS = 200, 150


@contextmanager
def _serving(names: list[str]) -> Iterator[tuple[int, list[list[RemoteSeat]]]]:
    """Serve these games from another process. Yields its id, and each game's two guests."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        for name in names:
            hosted_file.create(Path(folder), games.rules_of(name).start(1, ["human"] * 2), (0, 1), None)
        command = (
            sys.executable,
            "-m",
            "port",
            "serve",
            "--folder",
            folder,
            "--listen",
            "127.0.0.1:0",
            "--json",
        )
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(server.kill)
        assert server.stdout

        def arrive(line: str) -> RemoteSeat:
            link = stack.enter_context(closing(Link(Invitation.parse(line))))
            while not (seat := seat_on_arrival(link)):
                link.wait(0.1)
            return seat

        listed = json.loads(server.stdout.readline())["games"]
        yield server.pid, [list(map(arrive, game["invites"])) for game in listed]


def _added_ms(name: str) -> list[float]:
    """For each of a game's first orders: the time until it is confirmed, less that of applying it here."""
    host = MatchHost(games.rules_of(name).start(1, ["human"] * 2), games.opponents_of(name))
    chance, added = Chance(1), list[float]()
    with _serving([name]) as (_, (seats,)):
        while len(added) < _ORDERS:
            host.run()
            if (number := host.awaited_seat) is None:
                break
            seat, order = seats[number], host.game.random_order(chance)
            while seat.updates or seat.link.has_mail or not (seat.is_awaited and seat.is_deciding):
                seat.updates.clear()
                seat.catch_up()
            start = time.perf_counter()
            seat.submit(order)
            while seat.has_unconfirmed:
                seat.link.wait(1)
                seat.catch_up(wants_news=False)
            middle = time.perf_counter()
            host.submit(number, order)
            host.game.view(number)
            added.append(1000 * (2 * middle - start - time.perf_counter()))
    return added


def run() -> None:
    for name in games.NAMES:
        added = _added_ms(name)
        median, high = statistics.median(added), statistics.quantiles(added, n=20)[-1]
        figure = f"{median:.1f} ms; {high:.1f} at the 95th"
        report(f"network: added to an order of {name}", figure, "20 ms", median < 20)
    if sys.platform == "linux":
        with _serving(list(islice(cycle(games.NAMES), _IDLE_GAMES))) as (process, _):
            peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024
        report(
            f"network: {_IDLE_GAMES} idle games with all their guests", f"{peak:.0f} MB", "300 MB", peak < 300
        )
