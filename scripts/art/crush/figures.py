"""The sheets of players, portraits and effects."""

from collections.abc import Iterator

from port.games.crush.screens.figures import CLEAR, JERSEY
from port.games.crush.screens.pens import FIXED, FLASH, JERSEYS, PULSE_A, PULSE_B
from scripts.art.crush.players import paint_players
from scripts.art.crush.portraits import paint_portraits
from scripts.art.crush.visual_effects import paint_visual_effects
from scripts.art.files import ilbm

_COLOURS = FIXED | {CLEAR: 0x456, JERSEY: JERSEYS["Red"], PULSE_A: 0x4CF, PULSE_B: 0x26F, FLASH: 0xF20}
PALETTE = [_COLOURS.get(pen, 0) for pen in range(16)]


def build() -> Iterator[tuple[str, bytes]]:
    yield "crush/figures.iff", ilbm(paint_players(), PALETTE, CLEAR)
    yield "crush/portraits.iff", ilbm(paint_portraits(), PALETTE, CLEAR)
    yield "crush/effects.iff", ilbm(paint_visual_effects(), PALETTE, CLEAR)
