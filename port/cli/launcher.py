"""Open the launcher, as `rasterfront` with no command does."""

import argparse
from pathlib import Path

from port.cli.options import add_front_end_options
from port.console import warn


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a file to open at once")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same cards and dice")
    add_front_end_options(parser)


def run(options: argparse.Namespace) -> None:
    from port.frontend.launch import run_program, user_settings
    from port.tools.launcher.program import Launcher

    settings = user_settings()
    program = Launcher(settings, warn, options.seed, options.file)
    run_program(program, options.headless, options.script, options.renderer, settings=settings)
