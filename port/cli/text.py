"""Draw a line in an Amiga or Rockbox font, white on black."""

import argparse
from pathlib import Path

from port.arguments import positive
from port.cli.options import add_force
from port.errors import InputError, error_context


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "font", type=Path, metavar="FONT", help="a NAME.font file, one of its size files, or an RB12 .fnt"
    )
    parser.add_argument("string", metavar="STRING")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png")
    parser.add_argument(
        "--size", type=positive, metavar="N", help="the height in rows (default: the largest)"
    )
    add_force(parser)


def run(options: argparse.Namespace) -> None:
    from port.formats.font import Family
    from port.formats.media import heights_of, open_medium, real_files_of
    from port.formats.png import write_png
    from port.formats.rb12 import Rb12Font
    from port.formats.virtual_paths import locate
    from port.outputs import Outputs
    from port.tools import rockbox_specimens, specimens

    source = locate(options.font)
    content = open_medium(source).content
    with error_context(source):
        if not isinstance(content, Family | Rb12Font):
            raise InputError("not an Amiga font or a Rockbox font")
        heights = heights_of(content)
        if options.size not in (None, *heights):
            raise InputError(f"it has no size {options.size}, only {', '.join(map(str, heights))}")
        if isinstance(content, Family):
            picture = specimens.line_picture(content.nearest(options.size or heights[-1]), options.string)
        else:
            picture = rockbox_specimens.line_picture(content, options.string)
    Outputs(options.force, real_files_of(source)).write(options.output, write_png(picture))
