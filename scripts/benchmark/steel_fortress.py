"""The strength of Steel Fortress's opponents, and whether their games end."""

from port.engine.contract import Controller
from scripts.benchmark.duels import Duel, play_tables, report_duels
from scripts.benchmark.measure import report

_LEVELS: tuple[Controller, ...] = "easy", "normal", "hard"
_DUELS: tuple[Duel, ...] = (
    ("hard", "random", 0.95),
    ("hard", "easy", 0.70),
    ("hard", "normal", None),
    ("normal", "easy", None),
)


def run() -> None:
    tables = [[level] * count for count in range(2, 7) for level in _LEVELS]
    tables += [[_LEVELS[seat % 3] for seat in range(count)] for count in range(2, 7)]
    report_duels("steel-fortress", _DUELS, 200)
    played = [outcome for outcomes in play_tables("steel-fortress", tables, 5) for outcome in outcomes]
    share = sum(outcome.winner is not None for outcome in played) / len(played)
    report(
        f"2-6 computers finish in 300 rounds, of {len(played)} games", f"{share:.1%}", "95%", share >= 0.95
    )
    report("the longest of those", f"{max(outcome.rounds for outcome in played)} rounds")
