"""The rules of a game of CRUSH!, with no display."""

from port.games.crush.rules.game import Crush

GAME = Crush
