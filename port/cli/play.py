"""Play a game."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from port import games
from port.cli.options import add_assets, add_front_end_options, add_game_parsers, given_options
from port.console import say, warn
from port.engine.description import GameDescription, Option
from port.errors import InputError, error_context

if TYPE_CHECKING:
    from port.toolkits.launch import Launch

_TERMINAL = Option("terminal", "play in this terminal, with no window")
_WINDOW_OPTIONS = ("headless", "script", "renderer", "mode")


def _own_options(game: GameDescription) -> tuple[Option, ...]:
    return (_TERMINAL, *game.play_options) if game.runs_in_terminal else game.play_options


def _add_common(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same cards and dice")
    parser.add_argument("--load", type=Path, metavar="FILE", help="go on with a saved game")
    parser.add_argument("--seats", help="start at once with these: human, levels, or bots as FILE.py:CLASS")
    add_assets(parser)
    parser.add_argument("--mode", help="the screen mode, such as pal-hires-laced")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a recording of the game")
    add_front_end_options(parser)
    parser.add_argument("--audio", type=Path, metavar="OUT.wav", help="with --headless, write what is heard")


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_parsers(parser, _add_common, _own_options)
    parser.set_defaults(assets=[])


def run(options: argparse.Namespace) -> int:
    from port.engine.recording import check_record_path
    from port.frontend.launch import run_program
    from port.tools.originals import launch_of, summary

    own = given_options(options, _own_options(games.DESCRIPTIONS[options.game]))
    if "terminal" in own and (of_window := [name for name in _WINDOW_OPTIONS if getattr(options, name)]):
        raise InputError(f"--{of_window[0]} is for the Amiga display, and does not go with --terminal")
    if options.audio and not options.headless:
        raise InputError("--audio goes with --headless and --script")
    if options.audio and options.audio.suffix.lower() != ".wav":
        raise InputError(f"{options.audio}: --audio writes a WAV file, so its name must end in .wav")
    if options.record:
        check_record_path(options.record)
    fields = {name: getattr(options, name) for name in ("seed", "load", "mode", "record")}
    launch = launch_of(options.game, warn, options.assets, options=own, **fields)
    if options.seats:
        launch = _with_seats(options.game, launch, options.seats)
    if "terminal" in own:
        return _play_in_terminal(options.game, launch)
    program = games.program_of(options.game, launch)
    if options.assets:
        say(*summary(options.game, launch.assets, launch.edits))
    run_program(
        program, options.headless, options.script, options.renderer, "frame" in own, audio=options.audio
    )
    return 0


def _with_seats(name: str, launch: "Launch", text: str) -> "Launch":
    """Start a game with these seats, or hand them out in the one that is loaded."""
    from port.engine.takeover import reseat
    from port.engine.turn_files import TurnFiles
    from port.tools.seat_specs import bots_for, check_seat_count, controllers_for, split_seats

    rules, specs = games.rules_of(name), split_seats(text)
    loaded = None if launch.load is None else TurnFiles(launch.saves).open(launch.load, rules)
    with error_context("--seats"):
        controllers = controllers_for(rules, specs, allow_human=True)
        check_seat_count(rules, len(specs))
        if loaded:
            reseat(loaded, controllers)
    if loaded is None:
        from port.engine.loaded import LoadedGame

        seed = launch.session(games.opponents_of(name)).seed
        loaded = LoadedGame(rules.factory_for(launch.options)(seed, controllers), {})
    return replace(launch, game=loaded, bots=bots_for(rules, specs, threaded=True))


def _play_in_terminal(name: str, launch: "Launch") -> int:
    from port.frontend.terminal.local import run_in_terminal

    # A warning would spoil the screen, and be lost with it.
    warnings: list[str] = []
    try:
        program = games.part_of(name, "program").terminal_program(replace(launch, warn=warnings.append))
        return run_in_terminal(program, launch.options.get("baud"))
    finally:
        for warning in dict.fromkeys(warnings):
            warn(warning)
