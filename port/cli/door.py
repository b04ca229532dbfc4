"""Run a game as a BBS door, on standard input and output."""

import argparse
import math
import os
from pathlib import Path
from typing import TYPE_CHECKING

from port import games
from port.arguments import positive
from port.console import complain
from port.errors import InputError

if TYPE_CHECKING:
    from port.formats.drop_files import DropFile


def configure(parser: argparse.ArgumentParser) -> None:
    doors = [name for name, game in games.DESCRIPTIONS.items() if game.runs_in_terminal]
    parser.add_argument("game", nargs="?", choices=doors, default=doors[0], help="default: %(default)s")
    parser.add_argument(
        "--dropfile",
        type=Path,
        default=os.environ.get("BBSDEV_DRP") or None,
        metavar="FILE",
        help="DOOR.SYS, DOOR32.SYS, DORINFO1.DEF, CHAIN.TXT or BBSDEV.DRP, or its folder",
    )
    parser.add_argument(
        "--idle",
        type=positive,
        default=300,
        metavar="SECONDS",
        help="end after so long with no key (default: 300)",
    )
    parser.add_argument("--hall", type=Path, metavar="FILE", help="the Hall of Fame that the nodes share")
    parser.add_argument(
        "--bulletins", type=Path, metavar="FOLDER", help="write the tables there, as ANSI and text"
    )
    parser.add_argument("--plain", action="store_true", help="send no ANSI, whatever the drop file says")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same cards and dice")


def run(options: argparse.Namespace) -> int:
    """Serve one call. The caller may see standard error, so paths and tracebacks go only to the log."""
    from port.formats.drop_files import read_drop_file
    from port.frontend.terminal.door_log import LOG_NAME, log

    try:
        call = read_drop_file(options.dropfile) if options.dropfile else None
    except InputError as error:
        log(error)
        # The name that leads the line may differ from the one given, but is no shorter.
        cause = str(error)[len(str(options.dropfile)) :].partition(": ")[2]
        raise InputError(f"drop file: {cause}") from None
    try:
        _serve(options, call)
    except Exception as error:
        log(error, with_traceback=True)
        complain(f"the door has failed; the sysop will find why in {LOG_NAME}")
        return 1
    return 0


def _serve(options: argparse.Namespace, call: "DropFile | None") -> None:
    from port.folders import user_folder
    from port.frontend.terminal.door import TimeAllowance, run_door
    from port.frontend.terminal.door_log import log
    from port.toolkits.ansi.console import Console
    from port.toolkits.ansi.door_call import Caller, DoorCall

    console = Console(ansi=not options.plain and (call is None or call.ansi))
    allowance = TimeAllowance(math.inf if call is None or call.seconds_left is None else call.seconds_left)
    caller = Caller(call.name, allowance.minutes_left) if call else None
    saves = user_folder("saves", options.game)
    program = games.part_of(options.game, "program").door_program(
        DoorCall(console, caller, saves, options.hall, options.seed, log, options.bulletins)
    )
    run_door(program, allowance, options.idle, call.encoding if call else "cp437")
