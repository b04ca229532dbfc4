"""Rebuilds data/. Name some of the builders to run only those."""

import sys
from collections.abc import Iterator

from port.files import write_file
from port.formats.powerbattle import write_map
from port.formats.svx import write_8svx
from port.games.steel_fortress.screens.pens import PALETTE
from port.resources import DATA
from scripts.art import fonts, grunt_fest, launcher, player, superdom
from scripts.art.crush import bar, figures, office, scenery, title
from scripts.art.paint import ilbm
from scripts.art.powerbattle import icons, sounds, terrain, world
from scripts.art.sheets import read_sheet
from scripts.art.steel_fortress import chart, pieces, regions, tableau

_PAL_LORES = 0x21000


def pointer() -> Iterator[tuple[str, bytes]]:
    yield (
        "pointer.iff",
        ilbm(read_sheet("pointer.txt")["pointer"], (0x888, 0x000, 0xE42, 0xFED), transparent=0),
    )


def europe() -> Iterator[tuple[str, bytes]]:
    shapes = regions.build_regions()
    yield (
        "steel-fortress/regions.iff",
        ilbm(shapes, [0x124, *(number * 0x39B & 0xFFF for number in range(1, 64))]),
    )
    yield "steel-fortress/map.iff", ilbm(chart.paint_chart(shapes), PALETTE)
    rows = [f"{name},{x},{y}\n" for name, (x, y) in chart.PLACES.items()]
    yield "steel-fortress/places.csv", "".join(["name,x,y\n", *rows]).encode()


def fortress_pieces() -> Iterator[tuple[str, bytes]]:
    yield "steel-fortress/pieces.iff", ilbm(pieces.paint_pieces(), PALETTE, transparent=0)


def fortress_pictures() -> Iterator[tuple[str, bytes]]:
    yield "steel-fortress/title.iff", ilbm(tableau.paint_title(), tableau.PALETTE)
    yield "steel-fortress/victory.iff", ilbm(tableau.paint_victory(), tableau.PALETTE)


def powerbattle() -> Iterator[tuple[str, bytes]]:
    yield "powerbattle/Hex.Iff", ilbm(terrain.paint_hex_sheet(), terrain.PALETTE, camg=_PAL_LORES)
    yield "powerbattle/Unit.Iff", ilbm(icons.paint_unit_sheet(), icons.UNIT_PALETTE, camg=_PAL_LORES)
    yield "powerbattle/Misc.Iff", ilbm(icons.paint_misc_sheet(), terrain.PALETTE, camg=_PAL_LORES)
    yield "powerbattle/Default.map", write_map(world.build_map())
    for name, samples in sounds.build_sounds().items():
        yield f"powerbattle/sounds/{name}.8svx", write_8svx(samples, 3547)


BUILDERS = {
    "fonts": fonts.build,
    "launcher": launcher.build,
    "player": player.build,
    "superdom": superdom.build,
    "crush_figures": figures.build,
    "crush_scenery": scenery.build,
    "crush_bar": bar.build,
    "crush_office": office.build,
    "crush_title": title.build,
    "grunt_fest": grunt_fest.build,
} | {each.__name__: each for each in (pointer, europe, fortress_pieces, fortress_pictures, powerbattle)}

if __name__ == "__main__":
    for builder in sys.argv[1:] or BUILDERS:
        for name, content in BUILDERS[builder]():
            write_file(DATA / name, content)
            print(name)
