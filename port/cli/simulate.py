"""Play games between computers, with no display."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

from port import games
from port.cli.options import positive
from port.errors import InputError


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a width and a height, such as 48x48")
    return int(found[1]), int(found[2])


_GAME_OPTIONS: dict[str, dict[str, Any]] = {
    "size": {"type": _size, "metavar": "WxH", "help": "powerbattle: generate a map for each game"},
    "map": {"type": Path, "metavar": "FILE", "help": "powerbattle: play on this map"},
    "rules": {"choices": ("program", "manual"), "help": "superdom: whose rules to play"},
    "league": {"action": "store_const", "const": True, "help": "crush: play a league of twelve teams"},
    "seasons": {"type": positive, "metavar": "N", "help": "crush: the league's seasons (default: 1)"},
    "rounds": {
        "type": int,
        "choices": range(1, 11),
        "metavar": "N",
        "help": "crush: games a season (default: 10)",
    },
}
"""The flags that only some games have. A game names its own in `Game.options`."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=games.NAMES)
    parser.add_argument(
        "--seats", help="random, easy, normal, hard or (superdom) expert, with commas between"
    )
    parser.add_argument("--games", type=positive, default=10, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--max-turns", type=positive, metavar="N", help="rounds after which a game is a draw")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    for name, details in _GAME_OPTIONS.items():
        parser.add_argument(f"--{name}", **details)


def _run_league(options: argparse.Namespace, seats: list[Any]) -> None:
    from port.games.crush.league.simulation import simulate_league
    from port.games.crush.rules.state import TURNS

    turns = min(options.max_turns or TURNS, 99)
    result = simulate_league(options.seed, seats, options.seasons or 1, turns, options.rounds or 10)
    if options.json:
        print(json.dumps(result))
        return
    print(f"{result['games']} games, {result['draws']} drawn")
    for season, champion in enumerate(result["champions"], 1):
        print(f"Season {season}: {champion}")
    for team, seat, wins in zip(result["teams"], result["seats"], result["wins"], strict=True):
        print(f"  {team:16}{seat:8}{wins:6} won")


def run(options: argparse.Namespace) -> None:
    from port.engine.simulation import simulate

    rules = games.rules_of(options.game)
    own = {name: value for name in _GAME_OPTIONS if (value := getattr(options, name)) is not None}
    if foreign := [name for name in own if name not in rules.options]:
        raise InputError(f"--{foreign[0]}: {options.game} has no such option")
    levels = rules.levels
    usual = "normal" if options.league else f"{levels[-1]},random"
    seats: list[Any] = [seat.strip().lower() for seat in (options.seats or usual).split(",")]
    if unknown := [seat for seat in seats if seat not in levels]:
        raise InputError(f"--seats: {unknown[0]!r} is not one of {', '.join(levels)}")
    if options.league:
        _run_league(options, seats)
        return
    if options.seasons or options.rounds:
        raise InputError("--seasons and --rounds go with --league")
    if len(seats) not in rules.seat_counts:
        least, most = rules.seat_counts[0], rules.seat_counts[-1]
        allowed = least if least == most else f"{least} to {most}"
        raise InputError(f"--seats: {options.game} has {allowed} seats, not {len(seats)}")
    cap = options.max_turns or rules.turn_cap
    outcomes, opponents = [], games.opponents_of(options.game)
    for outcome in simulate(rules, opponents, seats, options.games, options.seed, cap, own):
        outcomes.append(outcome)
        if sys.stderr.isatty() and not options.json:
            print(f"{len(outcomes)} of {options.games}", end="\r", file=sys.stderr)
    winners = [outcome.winner for outcome in outcomes]
    wins, draws = [winners.count(seat) for seat in range(len(seats))], winners.count(None)
    from statistics import median

    rounds = median(outcome.rounds for outcome in outcomes)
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
