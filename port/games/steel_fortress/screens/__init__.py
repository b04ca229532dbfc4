"""The screens of Steel Fortress."""

from port.games.steel_fortress.screens.onlooker import spectator
from port.games.steel_fortress.screens.program import SteelFortressProgram

__all__ = ["create", "spectator"]
create = SteelFortressProgram
