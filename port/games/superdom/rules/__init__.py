"""The rules of Superdom.

`board` has tiles and strength, `state` the settings and the position, `game` the class that plays them,
`orders` and `events` what goes in and comes out, `legality` the refusals, and `files` the saves.
"""

from port.games.superdom.rules.game import Superdom

GAME = Superdom
