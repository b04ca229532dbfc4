"""The rules of Grunt Fest, with no display."""

from port.games.grunt_fest.rules.game import GruntFest

GAME = GruntFest
