"""The rules of PowerBattle."""

from port.games.powerbattle.rules.game import PowerBattle

GAME = PowerBattle
