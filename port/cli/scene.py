"""Run register writes on chip RAM: a display scene gives a PNG, a blitter scene the 512 KB of RAM."""

import argparse
from pathlib import Path

from port.cli.options import add_renderer
from port.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", type=Path, metavar="FILE.json")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    add_renderer(parser)


def run(options: argparse.Namespace) -> None:
    from chipset.amiga import HardwareError
    from port.files import write_file
    from port.formats.png import write_rgb_png
    from port.formats.scene import run_scene
    from port.host.renderers import offscreen_renderer

    scene, machine = run_scene(options.scene)
    if options.output.resolve() in (options.scene.resolve(), (options.scene.parent / scene.ram).resolve()):
        raise InputError(f"{options.output}: is one of the scene's own files")
    if scene.blits is not None:
        write_file(options.output, machine.ram.bytes.tobytes())
        return
    try:
        scan = machine.scan()
    except HardwareError as error:
        raise InputError(f"{options.scene}: {error}") from error
    write_file(options.output, write_rgb_png(offscreen_renderer(options.renderer)(scan)))
