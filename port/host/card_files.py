"""Writes a test card to a file."""

from pathlib import Path

import numpy as np

from chipset import rgb565
from chipset.amiga import Screen
from chipset.display import AnyScreen
from port.errors import InputError
from port.files import write_file
from port.formats.ilbm import write_ilbm
from port.formats.picture import Picture
from port.formats.png import write_rgb_png
from port.host.renderers import screen_renderer
from port.host.screenshot import screen_as_picture


def _picture(card: AnyScreen) -> Picture:
    if isinstance(card, Screen):
        return screen_as_picture(card)
    palette = rgb565.to_rgb(card.palette)
    if card.bits == 16:
        return Picture(card.frame(), palette[:0], 24, colouring="rgb")
    return Picture(card.read().astype(np.uint8), palette, card.bits)


def write_card(card: AnyScreen, path: Path, renderer: str | None) -> None:
    if path.suffix.lower() == ".png":
        write_file(path, write_rgb_png(screen_renderer(renderer)(card)))
    elif path.suffix.lower() in (".iff", ".ilbm", ".lbm"):
        write_file(path, write_ilbm(_picture(card)))
    else:
        raise InputError(f"{path}: a test card is written as .png, or as .iff, .ilbm or .lbm")
