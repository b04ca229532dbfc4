"""The strength of Steel Fortress's opponents, and whether their games end."""

from concurrent.futures import ProcessPoolExecutor

from port.engine.contract import Controller
from port.engine.simulation import Outcome, simulate
from port.games.steel_fortress import opponent
from port.games.steel_fortress.rules.game import SteelFortress
from scripts.benchmark.measure import report

_LEVELS: tuple[Controller, ...] = "easy", "normal", "hard"
_DUELS: tuple[tuple[Controller, Controller, float | None], ...] = (
    ("hard", "random", 0.95),
    ("hard", "easy", 0.70),
    ("hard", "normal", None),
    ("normal", "easy", None),
)


def _games(seats: list[Controller], games: int) -> list[Outcome]:
    return list(simulate(SteelFortress, opponent.create, seats, games, seed=1, turn_cap=300))


def run() -> None:
    tables = [[level] * count for count in range(2, 7) for level in _LEVELS]
    tables += [[_LEVELS[seat % 3] for seat in range(count)] for count in range(2, 7)]
    with ProcessPoolExecutor() as pool:
        duels = pool.map(_games, [[one, other] for one, other, _ in _DUELS], [200] * len(_DUELS))
        for (one, other, least), outcomes in zip(_DUELS, duels, strict=True):
            share = sum(outcome.winner == 0 for outcome in outcomes) / len(outcomes)
            report(
                f"{one} beats {other}, of 200 games",
                f"{share:.1%}",
                f"{least:.0%}" if least else "",
                share >= (least or 0),
            )
        played = [outcome for outcomes in pool.map(_games, tables, [5] * len(tables)) for outcome in outcomes]
    share = sum(outcome.winner is not None for outcome in played) / len(played)
    report(
        f"2-6 computers finish in 300 rounds, of {len(played)} games", f"{share:.1%}", "95%", share >= 0.95
    )
    report("the longest of those", f"{max(outcome.rounds for outcome in played)} rounds")
