"""The rules of Steel Fortress."""

from port.games.steel_fortress.rules.game import SteelFortress

GAME = SteelFortress
