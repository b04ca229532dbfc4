"""The palettes that the colour registers hold in the course of a field."""

import numpy as np

from chipset.amiga import registers as reg
from chipset.amiga.beam import CYCLES_PER_LINE, FIRST_H, RASTER_WIDTH, Standard
from chipset.amiga.copper import Write
from chipset.amiga.registers import Registers
from chipset.arrays import Ints, Words

LORES_COLUMNS = RASTER_WIDTH // 2


def palette_table(standard: Standard, registers: Registers, writes: list[Write]) -> tuple[Words, Ints]:
    """Every palette that shows, and which one each lores pixel of the raster uses.

    The second array has a single column unless a colour changes within a visible line.
    """
    current = [registers[reg.COLOR00 + 2 * pen] & 0xFFF for pen in range(32)]
    palettes, starts = [current], [0]
    for write in writes:
        pen = (write.register - reg.COLOR00) // 2
        if not 0 <= pen < 32:
            continue
        # A write shows from h = 2 * cycle - 4, and the raster's right edge runs into the next line.
        position = 2 * ((write.line - standard.first_line) * CYCLES_PER_LINE + write.cycle) - 4 - FIRST_H
        row, x = divmod(position, 2 * CYCLES_PER_LINE)
        start = row * LORES_COLUMNS + min(x, LORES_COLUMNS)
        if start > starts[-1]:
            current = current.copy()
            palettes.append(current)
            starts.append(start)
        current[pen] = write.value & 0xFFF
    columns = LORES_COLUMNS if any(start % LORES_COLUMNS for start in starts) else 1
    pixels = np.arange(standard.rows)[:, None] * LORES_COLUMNS + np.arange(columns)
    return np.array(palettes, np.uint16), np.searchsorted(starts, pixels, "right").astype(np.int32) - 1
