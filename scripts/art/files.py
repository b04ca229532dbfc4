"""Pictures as the files that data/ holds."""

from collections.abc import Sequence

from chipset.amiga import MODES
from chipset.arrays import Pens
from chipset.rgb12 import to_rgb
from port.formats.ilbm import write_ilbm
from port.formats.picture import Picture


def ilbm(
    pens: Pens, palette: Sequence[int], transparent: int | None = None, mode: str = "pal-hires-laced"
) -> bytes:
    planes = (len(palette) - 1).bit_length()
    return write_ilbm(Picture(pens, to_rgb(palette), planes, MODES[mode].mode_id, (22, 22), transparent))
