"""Options that several commands share."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from port.engine.description import GameDescription, Option


def add_game_parsers(
    parser: argparse.ArgumentParser,
    add_common: Callable[[argparse.ArgumentParser], None],
    own_options: "Callable[[GameDescription], Sequence[Option]]",
    required: bool = True,
) -> None:
    """Give each game a parser with its own options. The common ones may also come before its name."""
    from port import games  # late, as the commands for files need no game

    add_common(parser)
    parser.epilog = f"`{parser.prog} GAME --help` lists a game's own options too."
    choices = parser.add_subparsers(dest="game", metavar="GAME", required=required)
    for name, game in games.DESCRIPTIONS.items():
        own = choices.add_parser(name, help=game.blurb, argument_default=argparse.SUPPRESS)
        add_common(own)
        for option in own_options(game):
            flag = f"--{option.name}"
            if option.parse or option.choices:
                parse = option.parse or str
                own.add_argument(
                    flag, type=parse, choices=option.choices, metavar=option.metavar, help=option.help
                )
            else:
                own.add_argument(flag, action="store_true", help=option.help)


def given_options(options: argparse.Namespace, own: "Sequence[Option]") -> dict[str, Any]:
    """The values of those of a game's own options that were given, by name."""
    given = vars(options)
    return {each.name: given[key] for each in own if (key := each.name.replace("-", "_")) in given}


def add_assets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--assets",
        type=Path,
        action="append",
        metavar="PATH",
        help="use the original files found here",
    )


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace an output file that has other contents")


def add_renderer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--renderer",
        choices=("gl", "software"),
        help="the shader or numpy; their frames are identical (default: gl in a window, else software)",
    )


def add_front_end_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that choose how a program is run: --renderer, --headless and --script."""
    add_renderer(parser)
    parser.add_argument("--headless", action="store_true", help="open no window, and use a virtual clock")
    parser.add_argument("--script", type=Path, metavar="FILE", help="the input script for --headless")
