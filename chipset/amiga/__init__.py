"""The Amiga's original chip set (OCS). The names here are public; see docs/python-api.md."""

from chipset.amiga.errors import HardwareError
from chipset.amiga.machine import Amiga
from chipset.amiga.modes import MODES
from chipset.amiga.screen import Screen

__all__ = ["MODES", "Amiga", "HardwareError", "Screen"]
