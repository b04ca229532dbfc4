"""Describe any file that Rasterfront reads."""

import argparse
import json
from pathlib import Path

from port.cli.console import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> None:
    from port.formats.places import locate
    from port.tools.describe import as_lines, describe

    facts = describe(locate(options.path))
    if options.json:
        print(json.dumps(facts, indent=1))
    else:
        say(*as_lines(facts))
