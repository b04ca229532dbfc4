"""The art, sounds and default map of PowerBattle."""

from collections.abc import Iterator

from port.formats.svx import write_8svx
from port.games.powerbattle.file_formats.map_layout import write_map
from scripts.art.files import ilbm
from scripts.art.powerbattle import help_picture, icons, sounds, terrain, world
from scripts.art.powerbattle.palette import PALETTE
from scripts.art.powerbattle.title.picture import paint_title


def build() -> Iterator[tuple[str, bytes]]:
    """Yield each file's name under data, with its contents."""
    yield "powerbattle/Hex.Iff", ilbm(terrain.paint_hex_sheet(), PALETTE, mode="pal-lores")
    yield "powerbattle/Unit.Iff", ilbm(icons.paint_unit_sheet(), icons.UNIT_PALETTE, mode="pal-lores")
    misc = icons.paint_misc_sheet()
    yield "powerbattle/Misc.Iff", ilbm(misc, PALETTE, mode="pal-lores")
    yield (
        "powerbattle/Help.Iff",
        ilbm(help_picture.paint_help_picture(misc), PALETTE, mode="pal-lores"),
    )
    yield "powerbattle/Default.map", write_map(world.build_map())
    for name, samples in sounds.build_sounds().items():
        yield f"powerbattle/sounds/{name}.8svx", write_8svx(samples, 3547)


def build_title() -> Iterator[tuple[str, bytes]]:
    yield "powerbattle/Title.Iff", ilbm(paint_title(1), PALETTE, mode="pal-lores")
    yield "powerbattle/TitleHires.Iff", ilbm(paint_title(2), PALETTE)
