"""Compares a frame with an emulator's screenshot of it."""

from port.tools.compare.comparison import Comparison, compare

__all__ = ["Comparison", "compare"]
