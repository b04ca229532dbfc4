"""The screens of PowerBattle."""

from port.games.powerbattle.screens.program import PowerBattleProgram

create = PowerBattleProgram
