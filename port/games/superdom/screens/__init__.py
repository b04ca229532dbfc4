"""The screens of Superdom."""

from port.games.superdom.screens.program import SuperdomProgram
from port.games.superdom.screens.watching import SuperdomSpectator

create = SuperdomProgram
spectator = SuperdomSpectator
