"""The strength of a game's opponents: pairs of them play, as in `simulate` with seed 1."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, TypeAlias

from port import games
from port.engine.contract import Controller
from port.tools.simulation import Outcome, Simulation
from scripts.benchmark.measure import report

Duel: TypeAlias = tuple[Controller, Controller, float | None]
"""Two seats, and the share of the games that the first should win."""


def _play(
    game: str, count: int, options: Mapping[str, Any] | None, seats: Sequence[Controller]
) -> list[Outcome]:
    return list(Simulation(game, seats, 1, games.rules_of(game).turn_cap, options or {}).outcomes(count))


def play_tables(
    game: str, tables: Sequence[Sequence[Controller]], count: int, options: Mapping[str, Any] | None = None
) -> list[list[Outcome]]:
    """So many games for each list of seats, on every core."""
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(_play, game, count, options), tables))


def report_duels(
    game: str, duels: Sequence[Duel], count: int, options: Mapping[str, Any] | None = None
) -> None:
    results = play_tables(game, [duel[:2] for duel in duels], count, options)
    for (one, other, least), outcomes in zip(duels, results, strict=True):
        winners = [outcome.winner for outcome in outcomes]
        share, target = winners.count(0) / count, f"{least:.0%}" if least else ""
        figure = f"{share:.1%}, {winners.count(None)} drawn"
        report(f"{game}: {one} beats {other}, of {count}", figure, target, share >= (least or 0))
