"""Make a disk that boots an Amiga into a picture, a slide show, a scene, a save state or a test card."""

import argparse
from pathlib import Path

from port.arguments import whole_number
from port.cli.fitting import add_fitting_options, fitting_in
from port.cli.options import add_force
from port.console import say, warn
from port.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a picture, a folder or archive of them, a scene, a save state, or a mode's name or ModeID",
    )
    parser.add_argument(
        "--all-modes", action="store_true", help="every OCS test card, stepped by the mouse buttons"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.adf")
    parser.add_argument(
        "--seconds",
        type=whole_number(1, 1200),
        default=0,
        metavar="N",
        help="step on after so long (default: only at a click)",
    )
    add_force(parser)
    add_fitting_options(parser)


def run(options: argparse.Namespace) -> None:
    if bool(options.sources) == options.all_modes:
        raise InputError("give either SOURCE or --all-modes (see rasterfront adf --help)")
    from port.outputs import Outputs
    from port.tools.boot_disk.writing import write_card_disk, write_slide_disk

    output, outputs, seconds = options.output, Outputs(options.force), options.seconds
    if options.all_modes:
        say(*write_card_disk(output, outputs, seconds))
    else:
        say(*write_slide_disk(options.sources, output, outputs, warn, fitting_in(options), seconds))
