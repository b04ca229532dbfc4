"""An 80-column ANSI screen. Only `amiga` and `display` need the Amiga; the rest suits any terminal."""

from port.toolkits.ansi.console import AnsiProgram, Console
from port.toolkits.ansi.emulator import Emulator
from port.toolkits.ansi.page import Cell, Page

__all__ = ["AnsiProgram", "Cell", "Console", "Emulator", "Page"]
