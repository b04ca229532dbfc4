"""Convert pictures, animations, sounds and fonts, at their stored size."""

import argparse
import gc
from pathlib import Path

from port.cli.console import complain, say, warn
from port.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", type=Path, nargs="+", metavar="IN", help="files, folders, archives or disks"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="a folder, for several inputs"
    )
    parser.add_argument(
        "--to",
        choices=("png", "ppm", "bmp", "ilbm", "gif", "wav"),
        help="default: by OUT's extension, or by what each input is",
    )
    parser.add_argument("--mode", help="fit the picture to this screen mode, such as pal-lores")


def run(options: argparse.Namespace) -> int:
    gc.disable()  # the imports make many objects and no garbage, and a short batch is mostly imports
    from port.tools.convert import Converter

    gc.freeze()
    gc.enable()

    converter = Converter(options.inputs, options.output, options.to, options.mode)
    jobs, failures = converter.jobs, len(converter.problems)
    for problem in converter.problems:
        complain(problem)
    for number, job in enumerate(jobs, 1):
        try:
            written, warnings = converter.convert(job)
        except InputError as error:
            complain(error)
            failures += 1
            continue
        for warning in warnings:
            warn(f"{job.source}: {warning}")
        if converter.is_batch:
            say(f"[{number}/{len(jobs)}] {written}")
    if converter.is_batch:
        done = len(jobs) + len(converter.problems) - failures
        say(f"{done} converted, {failures} failed, {converter.passed_over} of other kinds passed over")
    return 2 * bool(failures)
