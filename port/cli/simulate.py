"""Play games between computers, with no display."""

import argparse
import json
import statistics
import sys
from typing import Any

from port import games
from port.cli.options import positive
from port.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=games.NAMES)
    parser.add_argument("--seats", help="random, easy, normal or hard, with commas between")
    parser.add_argument("--games", type=positive, default=10, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--max-turns", type=positive, metavar="N", help="rounds after which a game is a draw")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> None:
    from port.engine.simulation import simulate

    rules = games.rules_of(options.game)
    levels = rules.levels
    seats: list[Any] = [seat.strip().lower() for seat in (options.seats or f"{levels[-1]},random").split(",")]
    if unknown := [seat for seat in seats if seat not in levels]:
        raise InputError(f"--seats: {unknown[0]!r} is not one of {', '.join(levels)}")
    if len(seats) not in rules.seat_counts:
        least, most = rules.seat_counts[0], rules.seat_counts[-1]
        raise InputError(f"--seats: {options.game} has {least} to {most} seats, not {len(seats)}")
    cap = options.max_turns or rules.turn_cap
    outcomes = []
    for outcome in simulate(rules, games.opponents_of(options.game), seats, options.games, options.seed, cap):
        outcomes.append(outcome)
        if sys.stderr.isatty() and not options.json:
            print(f"{len(outcomes)} of {options.games}", end="\r", file=sys.stderr)
    winners = [outcome.winner for outcome in outcomes]
    wins, draws = [winners.count(seat) for seat in range(len(seats))], winners.count(None)
    rounds = statistics.median(outcome.rounds for outcome in outcomes)
    if options.json:
        print(
            json.dumps(
                {
                    "games": options.games,
                    "seats": seats,
                    "wins": wins,
                    "draws": draws,
                    "median_rounds": rounds,
                }
            )
        )
        return
    print(f"{options.games} games of {options.game}, a median of {rounds:g} rounds each")
    for name, count in [*zip(seats, wins, strict=True), ("draws", draws)]:
        print(f"  {name:8}{count:6}{count / options.games:8.1%}")
