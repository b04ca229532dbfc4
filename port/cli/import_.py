"""Find original game files in a folder, archive or disk, and install them for this user."""

import argparse
from pathlib import Path

from port.cli.console import say, warn


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH")


def run(options: argparse.Namespace) -> None:
    from port.tools.originals import import_all

    say(*import_all(options.path, warn))
