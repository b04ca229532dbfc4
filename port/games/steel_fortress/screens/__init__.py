"""The screens of Steel Fortress."""

from port.games.steel_fortress.screens.program import SteelFortressProgram

create = SteelFortressProgram
