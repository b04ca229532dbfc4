"""Play a game."""

import argparse
from pathlib import Path
from typing import Any

from port import games
from port.cli.console import say, warn
from port.cli.options import add_hosting
from port.errors import InputError

_GAME_OPTIONS: dict[str, tuple[tuple[str, ...], dict[str, Any]]] = {
    "lcd": (
        ("superdom",),
        {"choices": ("4bit", "rgb565", "grey"), "help": "the LCD's depth (default: 4bit)"},
    ),
    "frame": (
        ("superdom",),
        {"action": "store_const", "const": True, "help": "draw the player round the screen"},
    ),
    "rules": (("superdom",), {"choices": ("program", "manual"), "help": "whose rules (default: program)"}),
    "opponent": (
        ("superdom",),
        {"choices": ("easy", "normal", "hard", "expert"), "help": "the computer's level"},
    ),
}
"""The flags that only some games have, and which."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=games.NAMES)
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same cards and dice")
    parser.add_argument("--load", type=Path, metavar="FILE", help="go on with a saved game")
    parser.add_argument(
        "--assets",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="use the original files found here",
    )
    parser.add_argument("--mode", help="the screen mode, such as pal-hires-laced")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a recording of the game")
    for name, (games_with_it, details) in _GAME_OPTIONS.items():
        parser.add_argument(f"--{name}", **details).help = f"{', '.join(games_with_it)}: {details['help']}"
    add_hosting(parser)


def run(options: argparse.Namespace) -> None:
    from port.engine.recording import check_replaceable
    from port.host.folders import user_folder
    from port.host.launch import run_program
    from port.toolkits.assets import Assets
    from port.toolkits.program import Launch
    from port.tools.originals import summary

    own = {name: value for name in _GAME_OPTIONS if (value := getattr(options, name)) is not None}
    if foreign := [name for name in own if options.game not in _GAME_OPTIONS[name][0]]:
        raise InputError(f"--{foreign[0]}: {options.game} has no such option")
    if options.record:
        check_replaceable(options.record)
    imported = user_folder("assets", options.game)
    paths = [*options.assets, *[imported] * imported.is_dir()]
    assets = Assets(paths, games.original_names(options.game), warn)
    saves = user_folder("saves", options.game)
    launch = Launch(saves, assets, options.seed, options.load, options.mode, options.record, warn, own)
    program = games.program_of(options.game, launch)
    if options.assets:
        say(*summary(options.game, assets, launch.edits))
    run_program(program, options.headless, options.script, options.renderer, "frame" in own)
