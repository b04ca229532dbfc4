"""The sounds of a game, which live in the screen's chip RAM."""

from chipset.amiga import Amiga
from port.games.crush.description import DESCRIPTION
from port.toolkits.audio.soundtrack import Soundtrack

VOLUMES = {
    "step": 22,
    "jump": 40,
    "check": 64,
    "fall": 56,
    "dodge": 40,
    "shock": 44,
    "warp": 40,
    "blob": 60,
    "injury": 56,
    "death": 60,
    "ball": 44,
    "fumble": 64,
    "whistle": 26,
    "tick": 28,
    "goal": 64,
}
"""Out of Paula's 64. What is heard most often is quietest."""


class Sounds(Soundtrack):
    """CRUSH!'s effects and tunes. A program makes one, for its one machine."""

    def __init__(self, machine: Amiga) -> None:
        super().__init__(machine, DESCRIPTION, VOLUMES)
