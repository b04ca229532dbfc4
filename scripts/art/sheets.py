"""Reads the text sheets in sources/.

A sheet is a description, then blocks parted by blank lines. A block is a row of names with a
picture under each, in which `.` is 0, `#` is 1, and a hexadecimal digit is itself.
"""

from pathlib import Path

import numpy as np

from chipset.arrays import Pens

SOURCES = Path(__file__).parent / "sources"


def read_sheet(name: str) -> dict[str, Pens]:
    pictures = {}
    for block in (SOURCES / name).read_text("utf-8").strip().split("\n\n")[1:]:
        for label, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            digits = [row.replace(".", "0").replace("#", "1") for row in rows]
            pictures[label] = np.array([[int(digit, 16) for digit in row] for row in digits], np.uint8)
    return pictures
