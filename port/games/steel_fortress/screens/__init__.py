"""The screens of Steel Fortress."""

from port.games.steel_fortress.screens.program import SteelFortressProgram
from port.games.steel_fortress.screens.watching import spectator

__all__ = ["create", "spectator"]
create = SteelFortressProgram
