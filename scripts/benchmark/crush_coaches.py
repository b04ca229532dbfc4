"""The strength and speed of CRUSH!'s coaches."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.engine.host import MatchHost
from port.games.crush import opponent
from port.games.crush.league.simulation import simulate_league
from port.games.crush.rules.arena import Arena
from port.games.crush.rules.arena_files import own_arenas
from port.games.crush.rules.game import Crush
from port.tools.simulation import Simulation
from port.workers import usable_cores
from scripts.benchmark.measure import report, report_time

_DUELS: list[tuple[Controller, Controller, int, float]] = [
    ("expert", "hard", 400, 0.6),
    ("hard", "normal", 400, 0.6),
    ("normal", "easy", 200, 0.5),
    ("hard", "easy", 200, 0.65),
    ("hard", "random", 40, 0.95),
]
"""Two levels, the number of decided games, and the share of them that the first should win."""
_GAMES_AN_ARENA = 60


def _slowest_turn_ms(level: Controller) -> float:
    slowest = 0.0
    for seed in range(10):
        game = Crush.start(seed, [level] * 3)
        host = MatchHost(game, opponent.create)
        while not game.is_over:
            turn, start = game.turn, time.perf_counter()
            while game.turn == turn and not game.is_over:
                host.step()
            slowest = max(slowest, time.perf_counter() - start)
    return 1000 * slowest


def run() -> None:
    report_time("crush: hard's slowest turn in ten games", _slowest_turn_ms("hard"), 300)
    report_time("crush: expert's slowest turn in ten games", _slowest_turn_ms("expert"), 1500)
    for one, other, count, least in _DUELS:
        simulation = Simulation("crush", [one, other], 1, Crush.turn_cap)
        outcomes = simulation.outcomes(2 * count, usable_cores())
        winners = list(islice((each.winner for each in outcomes if each.winner is not None), count))
        share = winners.count(0) / len(winners)
        name = f"crush: {one} beats {other}, of {len(winners)} decided"
        report(name, f"{share:.1%}", f"{least:.0%}", share >= least)


def _winning_place(arena: Arena, number: int) -> int | None:
    """The winner's place in the order of play, in one game of three normal coaches."""
    game = Crush.start(Chance(1).stream(number).seed, ["normal"] * 3, arena)
    MatchHost(game, opponent.create).run()
    return None if game.winner is None else game.state.order.index(game.winner)


def arenas() -> None:
    with ProcessPoolExecutor() as pool:
        for arena in own_arenas():
            places = list(pool.map(partial(_winning_place, arena), range(_GAMES_AN_ARENA)))
            wins = [places.count(place) for place in range(3)]
            is_met = sum(wins) >= 0.7 * len(places) and 2 * max(wins) <= len(places)
            figure = f"{sum(wins) / len(places):.0%}; {wins[0]}, {wins[1]}, {wins[2]}"
            report(f"crush: {arena.name}: goals; wins by place", figure, "70%; half", is_met)


def league() -> None:
    start, result = time.perf_counter(), simulate_league(1, ["easy", "normal", "hard"], 5)
    report("crush: five seasons", f"{result['games']} games in {time.perf_counter() - start:.0f} s")
    report("crush: champions", str(len(result["champions"])), "5", len(result["champions"]) == 5)
    totals = sum(result["wins"]), result["goals"], result["games"] - result["draws"]
    report(
        "crush: wins, goals and decided games", "{}, {}, {}".format(*totals), "equal", len(set(totals)) == 1
    )
    report(
        "crush: the smallest side after any game",
        str(result["smallest_side"]),
        "9",
        result["smallest_side"] == 9,
    )
    report(
        "crush: wins of easy, normal and hard",
        ", ".join(str(sum(result["wins"][each::3])) for each in range(3)),
    )
