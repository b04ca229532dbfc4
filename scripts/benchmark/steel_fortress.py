"""The strength of Steel Fortress's opponents, whether their games end, and the balanced start."""

from port.engine.contract import Controller
from port.games.steel_fortress.rules.game import SteelFortress
from port.tools.simulation import Outcome, Simulation
from port.workers import usable_cores
from scripts.benchmark.duels import Duel, play_tables, report_duels
from scripts.benchmark.measure import report

_LEVELS: tuple[Controller, ...] = "easy", "normal", "hard", "expert"
_DUELS: tuple[Duel, ...] = (
    ("expert", "hard", 0.60),
    ("hard", "random", 0.95),
    ("hard", "easy", 0.70),
    ("hard", "normal", None),
    ("normal", "easy", None),
)
_TABLES: tuple[tuple[Controller, Controller, int, float], ...] = (
    ("expert", "normal", 200, 0.4),
    ("hard", "normal", 200, 0.3),
    ("hard", "easy", 100, 0.33),
)
"""A level, that of its three rivals, the number of games, and the share that it should win."""


def _play(seats: list[Controller], count: int, **options: bool) -> list[Outcome]:
    simulation = Simulation("steel-fortress", seats, 1, SteelFortress.turn_cap, options)
    return list(simulation.outcomes(count, usable_cores()))


def run() -> None:
    report_duels("steel-fortress", _DUELS, 200)
    tables = [
        [_LEVELS[(first + seat) % 4] for seat in range(count)] for count in range(2, 7) for first in (0, 2)
    ]
    house_rules = {"map": "meridia", "two-pairs": True, "choose-advance": True, "regroup": True}
    results = play_tables("steel-fortress", tables, 3) + play_tables("steel-fortress", tables, 3, house_rules)
    played = [outcome for outcomes in results for outcome in outcomes]
    share = sum(outcome.winner is not None for outcome in played) / len(played)
    report(
        f"2-6 computers finish in 300 rounds, of {len(played)} games", f"{share:.1%}", "95%", share >= 0.95
    )
    report("the longest of those", f"{max(outcome.rounds for outcome in played)} rounds")


def full_table() -> None:
    for level, rivals, count, least in _TABLES:
        share = [each.winner for each in _play([level, rivals, rivals, rivals], count)].count(0) / count
        name = f"steel-fortress: {level} beats three {rivals}s, of {count}"
        report(name, f"{share:.1%}", f"{least:.0%}", share >= least)


def balanced_start() -> None:
    share = sum(each.first_player_won for each in _play(["hard"] * 2, 400, balanced=True)) / 400
    report(
        "steel-fortress: balanced, the first of two, of 400", f"{share:.1%}", "42-58%", 0.42 <= share <= 0.58
    )
    outcomes = enumerate(_play(["hard"] * 4, 300, balanced=True))
    places = [(each.winner - number) % 4 for number, each in outcomes if each.winner is not None]
    shares = [places.count(place) / 300 for place in range(4)]
    figure = ", ".join(f"{each:.1%}" for each in shares)
    report("steel-fortress: balanced, each of four, of 300", figure, "33%", max(shares) <= 0.33)
