"""A game from turn to turn."""

from collections.abc import Sequence
from pathlib import Path

from chipset.amiga import Screen
from port.engine.contract import Event
from port.engine.match import Match
from port.formats.svx import Sound
from port.games.crush.rules.game import Crush
from port.games.crush.rules.orders import EndTurn
from port.toolkits.program import Flow, KeyDown, Timer


class Play:
    def __init__(self, match: Match[Crush], saves: Path, opening: Sequence[Event] = ()) -> None:
        self._match, self.screen = match, Screen("ntsc-hires-laced")
        self.sound: Sound | None = None

    def run(self) -> Flow[None]:
        match = self._match
        while (seat := match.game.deciding_seat) is not None:
            if not match.is_human(seat):
                match.apply(match.computers.decide_now())
                yield Timer(0.01)
            elif (yield None) == KeyDown("e"):
                match.apply(EndTurn())
