"""The `rasterfront` command."""

import argparse
import atexit
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from port import __version__
from port.console import complain
from port.errors import InputError
from port.streams import OutputClosedError, guarding_streams

_COMMANDS = (
    "launcher",
    "play",
    "replay",
    "serve",
    "join",
    "door",
    "view",
    "info",
    "convert",
    "extract",
    "text",
    "import_",
    "simulate",
    "scene",
    "modes",
    "compare",
    "adf",
)
_MODULES = {module.rstrip("_"): f"port.cli.{module}" for module in _COMMANDS}
"""Each command's module, by the name that a user types."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _commands(arguments: Sequence[str]) -> dict[str, ModuleType]:
    """The commands' modules by name: only that of the first argument if it names one, or else all."""
    if arguments and (name := arguments[0]) in _MODULES:
        return {name: import_module(_MODULES[name])}
    from port import games

    games_own = {
        part: games.part_of(name, part) for name, game in games.DESCRIPTIONS.items() for part in game.commands
    }
    return {name: import_module(module) for name, module in _MODULES.items()} | games_own


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    """The parser. To start sooner, it has the options only of the commands in the arguments."""
    parser = _Parser(
        prog="rasterfront",
        description="Strategy games on a pixel-exact Amiga display. With no command, opens the launcher.",
    )
    parser.add_argument("--version", action="version", version=f"rasterfront {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, module in _commands(arguments).items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        if name in arguments:
            module.configure(command)
    return parser


def _run(arguments: Sequence[str]) -> int:
    try:
        options = _parser(arguments).parse_args(arguments)
        if sys.platform == "win32":
            from port.cli.wildcards import expand_wildcards

            expand_wildcards(options)
        return int(options.run(options) or 0)
    finally:
        if sys.stdout:
            sys.stdout.flush()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. With no arguments given, it is this process's command."""
    if arguments is not None:
        return _status_of(arguments)
    status = _status_of(sys.argv[1:])
    if sys.argv[1:2] == ["convert"] and "multiprocessing" not in sys.modules:
        # It has nothing left to tidy, and taking numpy's modules apart is a twentieth of a short batch.
        atexit.register(os._exit, status)
    return status


def _is_for_the_launcher(arguments: Sequence[str]) -> bool:
    """Whether there is no argument, or only a file. A command outranks a file of its name."""
    if len(arguments) != 1 or not os.path.exists(arguments[0]):  # noqa: PTH110
        return not arguments
    return arguments[0] not in _commands(arguments)


def _report_failure(problem: object, has_no_terminal: bool) -> None:
    complain(problem)
    if has_no_terminal:
        from port.cli import error_window

        error_window.show_error(problem)


def _status_of(arguments: Sequence[str]) -> int:
    has_no_terminal = False
    if _is_for_the_launcher(arguments):
        arguments = ["launcher", *["--"] * len(arguments), *arguments]
        has_no_terminal = getattr(sys, "frozen", False)  # a bundle is started by a double click
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Nothing here multiplies large matrices, and numpy's threads for that are slow to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with guarding_streams():
        try:
            return _run(arguments)
        except InputError as error:
            _report_failure(error, has_no_terminal)
            return 2
        except OutputClosedError:
            return 141
        except KeyboardInterrupt:
            return 130
        except Exception as error:
            from port.cli.crash import CRASHED, report_crash

            _report_failure(report_crash(error, arguments), has_no_terminal)
            return CRASHED
