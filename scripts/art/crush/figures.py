"""The sheets of players, portraits and effects."""

from collections.abc import Iterator

import numpy as np

from port.games.crush.screens.figures import CLEAR, JERSEY
from port.games.crush.screens.pens import FIXED, FLASH, JERSEYS, PULSE_A, PULSE_B
from scripts.art.crush.effects import paint_effects
from scripts.art.paint import ellipse, ilbm

_COLOURS = FIXED | {CLEAR: 0x456, JERSEY: JERSEYS["Red"], PULSE_A: 0x4CF, PULSE_B: 0x26F, FLASH: 0xF20}
PALETTE = [_COLOURS.get(pen, 0) for pen in range(16)]


def build() -> Iterator[tuple[str, bytes]]:
    disc = np.where(ellipse((30, 36), 18, 15, 11), JERSEY, CLEAR).astype(np.uint8)
    yield "crush/figures.iff", ilbm(np.tile(disc, (40, 8)), PALETTE, CLEAR)
    yield "crush/portraits.iff", ilbm(np.full((112, 832), JERSEY, np.uint8), PALETTE, CLEAR)
    yield "crush/effects.iff", ilbm(paint_effects(), PALETTE, CLEAR)
