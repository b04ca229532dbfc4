"""Rebuilds data/. Name some of the builders to run only those."""

import sys
from collections.abc import Iterator

from port.files import write_file
from port.resources import DATA
from scripts.art import fonts, grunt_fest, launcher, player, powerbattle, steel_fortress, superdom
from scripts.art.crush import bar, figures, office, scenery, title
from scripts.art.files import ilbm
from scripts.art.music import score
from scripts.art.sheets import read_sheet
from scripts.art.steel_fortress import sounds


def pointer() -> Iterator[tuple[str, bytes]]:
    yield (
        "pointer.iff",
        ilbm(read_sheet("pointer.txt")["pointer"], (0x888, 0x000, 0xE42, 0xFED), transparent=0),
    )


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
    "pointer": pointer,
    "europe": steel_fortress.build_map,
    "fortress_pieces": steel_fortress.build_pieces,
    "fortress_pictures": steel_fortress.build_pictures,
    "fortress_sounds": sounds.build,
    "music": score.build,
    "powerbattle": powerbattle.build,
    "powerbattle_title": powerbattle.build_title,
}

if __name__ == "__main__":
    for builder in sys.argv[1:] or BUILDERS:
        for name, content in BUILDERS[builder]():
            write_file(DATA / name, content)
            print(name)
