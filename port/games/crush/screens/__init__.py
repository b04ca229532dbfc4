"""The screens of CRUSH!."""

from port.games.crush.screens.program import CrushProgram
from port.games.crush.screens.spectating import CrushSpectator

create = CrushProgram
spectator = CrushSpectator
