"""The screens of CRUSH!."""

from port.games.crush.screens.program import CrushProgram

create = CrushProgram
