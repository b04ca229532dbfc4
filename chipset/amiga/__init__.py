"""The Amiga's original chip set (OCS). The names here are public; see docs/python-api.md."""

from chipset.amiga.machine import Amiga
from chipset.amiga.modes import MODES
from chipset.amiga.screen import Screen
from chipset.errors import HardwareError

__all__ = ["MODES", "Amiga", "HardwareError", "Screen"]
