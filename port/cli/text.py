"""Draw a line in an Amiga font, white on black."""

import argparse
from pathlib import Path

from port.cli.options import positive
from port.errors import InputError, about


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("font", type=Path, metavar="FONT", help="a NAME.font file, or one of its size files")
    parser.add_argument("string", metavar="STRING")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png")
    parser.add_argument(
        "--size", type=positive, metavar="N", help="the height in rows (default: the largest)"
    )


def run(options: argparse.Namespace) -> None:
    from port.files import is_same_file, write_file
    from port.formats.media import open_font
    from port.formats.places import locate
    from port.formats.png import write_png
    from port.tools.specimens import line_picture

    place = locate(options.font)
    family = open_font(place)
    heights = sorted({font.height for font in family.sizes.values()})
    with about(place):
        if options.size not in (None, *heights):
            raise InputError(f"it has no size {options.size}, only {', '.join(map(str, heights))}")
        if is_same_file(options.output, place.outer_file):
            raise InputError("the output would overwrite it")
        picture = line_picture(family.nearest(options.size or heights[-1]), options.string)
    write_file(options.output, write_png(picture))
