"""PowerBattle's computer players."""

from port.games.powerbattle.opponent.general import General

create = General
