"""The strength of Grunt Fest's opponents, and whether either nation is favoured."""

from port.engine.contract import Controller
from scripts.benchmark.duels import Duel, play_tables, report_duels
from scripts.benchmark.measure import report

_LEVELS: tuple[Controller, ...] = "random", "easy", "normal", "hard"


def run() -> None:
    report_duels("grunt-fest", [("expert", level, None) for level in _LEVELS], 2000)
    duels: list[Duel] = [("hard", "random", 0.7), ("hard", "easy", None), ("hard", "normal", None)]
    report_duels("grunt-fest", [*duels, ("normal", "easy", None)], 2000)
    for level, outcomes in zip(
        _LEVELS, play_tables("grunt-fest", [[each] * 2 for each in _LEVELS], 1000), strict=True
    ):
        # The seats rotate, so the first of them is the USA in every other game.
        nations = [
            (each.winner + number) % 2 for number, each in enumerate(outcomes) if each.winner is not None
        ]
        shares = nations.count(0) / 1000, nations.count(1) / 1000
        report(
            f"grunt-fest: USA and RUS, both {level}",
            "{:.1%} and {:.1%}".format(*shares),
            "55%",
            max(shares) <= 0.55,
        )
