"""The screens of PowerBattle."""

from port.games.powerbattle.screens.program import PowerBattleProgram
from port.games.powerbattle.screens.watching import PowerBattleSpectator

create = PowerBattleProgram
spectator = PowerBattleSpectator
