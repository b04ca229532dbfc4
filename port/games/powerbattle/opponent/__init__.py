"""PowerBattle's computer players."""

from port.games.powerbattle.opponent.general import create

__all__ = ["create"]
