"""The rules of Superdom."""

from port.games.superdom.rules.game import Superdom

GAME = Superdom
