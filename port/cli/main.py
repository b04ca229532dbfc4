"""The `rasterfront` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from port.cli import play, scene, simulate
from port.errors import InputError, printable

_COMMANDS = (play, simulate, scene)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="rasterfront",
        description="Strategy games on a pixel-exact Amiga display. With no command, plays Steel Fortress.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in _COMMANDS:
        command = commands.add_parser(module.__name__.rpartition(".")[2].rstrip("_"), help=module.__doc__)
        command.description = module.__doc__
        command.set_defaults(run=module.run)
        module.configure(command)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = _parser().parse_args(arguments or ["play", "steel-fortress"])
        status = int(options.run(options) or 0)
        sys.stdout.flush()
    except InputError as error:
        print(f"rasterfront: {printable(error)}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status
