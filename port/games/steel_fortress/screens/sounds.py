"""The sounds of dice, cards and conquest, and which event makes each."""

from chipset.amiga import Amiga
from port.engine.contract import Event
from port.games.steel_fortress.description import DESCRIPTION
from port.games.steel_fortress.rules import events as e
from port.toolkits.audio.soundtrack import Soundtrack

VOLUMES = {"dice": 40, "card": 44, "capture": 48, "conquest": 64, "alarm": 56}
"""Out of Paula's 64."""
_SOUNDS: dict[type[Event], str] = {
    e.Fought: "dice",
    e.Captured: "capture",
    e.Conquered: "conquest",
    **dict.fromkeys((e.Dealt, e.FortBonusPaid, e.AdmiralSailed, e.AgentStruck, e.TroopsRaised), "card"),
}


class Sounds(Soundtrack):
    """Steel Fortress's effects and tunes."""

    def __init__(self, machine: Amiga) -> None:
        super().__init__(machine, DESCRIPTION, VOLUMES)

    def play_for(self, event: Event) -> None:
        if name := _SOUNDS.get(type(event)):
            self.play(name)
