"""What the two displays have in common."""

from typing import TypeAlias

from chipset.amiga import Screen
from chipset.fuzeplus import Lcd

AnyScreen: TypeAlias = Screen | Lcd
"""Each has a `viewport` in its raster, a `frame()`, and `contents()` that change with its picture."""
