"""Play games between computers, with no display."""

import argparse
import json
import sys
from typing import Any

from port import games
from port.arguments import positive, whole_number
from port.cli.options import add_game_parsers, given_options
from port.console import say
from port.errors import error_context


def _add_common(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seats", help="levels, or bots as FILE.py:CLASS, with commas between")
    parser.add_argument("--games", type=positive, metavar="N", help="default: 10")
    parser.add_argument("--seed", type=int, metavar="N", help="default: 1")
    parser.add_argument("--max-turns", type=positive, metavar="N", help="rounds after which a game is a draw")
    parser.add_argument("--jobs", type=whole_number(1, 61), metavar="N", help="processes to use (default: 1)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_parsers(parser, _add_common, lambda game: game.simulate_options)
    parser.set_defaults(games=10, seed=1, jobs=1)


def run(options: argparse.Namespace) -> None:
    from port.tools.seat_specs import split_seats

    own = given_options(options, games.DESCRIPTIONS[options.game].simulate_options)
    seats = split_seats(options.seats) if options.seats else None
    special = games.optional_part_of(options.game, "simulation")
    report = special and special.run(own, seats, options.seed, options.max_turns)
    facts, lines = report or _simulate(options, own, seats)
    if options.json:
        print(json.dumps(facts))
    else:
        say(*lines)


def _simulate(
    options: argparse.Namespace, own: dict[str, Any], seats: list[str] | None
) -> tuple[dict[str, Any], list[str]]:
    """Play the games, and return the result as JSON fields and as lines of text."""
    from contextlib import redirect_stdout
    from statistics import median

    from tqdm import tqdm

    from port.tools.seat_specs import check_seat_count, controllers_for
    from port.tools.simulation import Simulation, wilson_interval

    rules, count = games.rules_of(options.game), options.games
    seats = seats or [rules.description.simulated_level, "random"]
    with error_context("--seats"):
        controllers_for(rules, seats, allow_human=False)
        check_seat_count(rules, len(seats))
    simulation = Simulation(options.game, seats, options.seed, options.max_turns or rules.turn_cap, own)
    with redirect_stdout(sys.stderr):  # what a bot prints must not spoil the JSON
        playing = simulation.outcomes(count, options.jobs)
        outcomes = list(tqdm(playing, total=count, unit=" games", disable=None, delay=1, leave=False))
    winners = [seat for outcome in outcomes for seat in (outcome.winner, *outcome.allies)]
    tallies = [winners.count(seat) for seat in (*range(len(seats)), None)]
    intervals = [[round(end, 4) for end in wilson_interval(tally, count)] for tally in tallies]
    rounds = median(outcome.rounds for outcome in outcomes)
    facts = {
        "games": count,
        "seats": seats,
        "wins": tallies[:-1],
        "draws": tallies[-1],
        "median_rounds": rounds,
        "first_player_wins": sum(outcome.first_player_won for outcome in outcomes),
    }
    facts |= {"win_intervals": intervals[:-1], "draw_interval": intervals[-1]}
    lines = [f"{count} games of {options.game}, a median of {rounds:g} rounds each"]
    width = max(8, *map(len, seats))
    for name, tally, (low, high) in zip([*seats, "draws"], tallies, intervals, strict=True):
        lines.append(f"  {name:{width}}{tally:6}{tally / count:8.1%}   95% interval {low:.1%} to {high:.1%}")
    return facts, lines
