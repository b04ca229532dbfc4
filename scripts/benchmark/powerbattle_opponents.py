"""The strength of PowerBattle's opponents, and whether they are right to resign.

The games are those of `simulate powerbattle --size 48x48 --seed 1`, but are played out: nobody resigns.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from typing import NamedTuple

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.engine.host import MatchHost
from port.games.powerbattle.opponent import ComputerPlayer
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.rule_sets import RULE_SETS
from scripts.benchmark.measure import report

_DUELS: list[tuple[str, Controller, Controller, int, float]] = [
    ("program", "expert", "hard", 60, 0.65),
    ("program", "hard", "normal", 40, 0.5),
    ("program", "normal", "easy", 40, 0.5),
    ("program", "hard", "easy", 40, 0.75),
    ("program", "hard", "random", 10, 0.9),
    ("manual", "expert", "hard", 40, 0.5),
    ("manual", "hard", "normal", 40, 0.5),
    ("manual", "normal", "easy", 40, 0.5),
    ("manual", "hard", "easy", 40, 0.75),
]
"""The rules, two levels, the number of games, and the share of them that the first level should win."""


class Outcome(NamedTuple):
    """How a game went. A level is 0 or 1, by its place in the duel."""

    winner: int | None
    turns: int
    resigner: int | None
    """The level that would have resigned first."""
    resigned_in: int


def play(rules: str, levels: tuple[Controller, Controller], number: int) -> Outcome:
    """Play out the game with this number. The levels take turns to go first."""
    first, players = number % 2, dict[Controller, ComputerPlayer]()
    seats = [*levels[first:], *levels[:first]]
    game = PowerBattle.generated(Chance(1).stream(number).seed, seats, 48, 48, RULE_SETS[rules])
    host = MatchHost(
        game, lambda level, chance: players.setdefault(level, ComputerPlayer(level, chance, False))
    )
    resigner, resigned_in = None, 0
    while game.turn[0] <= game.turn_cap and host.step():
        for level, player in players.items() if resigner is None else ():
            if player.is_hopeless:
                resigner, resigned_in = levels.index(level), game.turn[0]
    winner = None if game.winner is None else (game.winner + first) % 2
    return Outcome(winner, min(game.turn[0], game.turn_cap), resigner, resigned_in)


def run() -> None:
    resigned: list[Outcome] = []
    for rules, one, other, count, least in _DUELS:
        with ProcessPoolExecutor() as pool:
            outcomes = list(pool.map(partial(play, rules, (one, other)), range(count)))
        winners = [outcome.winner for outcome in outcomes]
        share, turns = winners.count(0) / count, median(outcome.turns for outcome in outcomes)
        figure = f"{share:.1%}, {winners.count(None)} drawn, {turns:.0f} turns"
        report(
            f"PowerBattle, {rules}: {one} beats {other}, of {count}", figure, f"{least:.0%}", share >= least
        )
        resigned += [outcome for outcome in outcomes if outcome.resigner is not None]
    won, drawn = (
        sum(each.winner == each.resigner for each in resigned),
        sum(each.winner is None for each in resigned),
    )
    report(
        f"PowerBattle: of {len(resigned)} who would resign", f"{won} won, {drawn} drew", "none wins", not won
    )
    saved = median(each.turns - each.resigned_in for each in resigned)
    report("PowerBattle: turns that resigning saves", f"{saved:.0f}")
