"""The screens of Superdom."""

from port.games.superdom.screens.program import SuperdomProgram

create = SuperdomProgram
