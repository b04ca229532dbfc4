"""Play that nobody at the screen controls: a replay, or the story in a turn file."""

from collections.abc import Sequence
from pathlib import Path

from port.engine.chance import Chance
from port.engine.contract import Event, Order
from port.engine.match import Match
from port.games.steel_fortress import opponent
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.rules.state import View
from port.games.steel_fortress.screens.narrator import Narrator
from port.games.steel_fortress.screens.table import Table, open_desktop, show_empty_table
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.program import Flow, Launch


class _PublicTable(Table):
    """Shows what everybody may see. Its match is never played or kept."""

    @property
    def view(self) -> View:
        return self.game.view(None)

    def awaits(self, seat: int) -> bool:
        return False


class Onlooker:
    sound = None

    def __init__(self, desktop: Desktop, hint: str = "") -> None:
        self.screen = desktop.screen
        blank = SteelFortress.start(0, ("human", "human"))
        self._table = _PublicTable(desktop, Match(blank, {}, opponent.create, Chance(0), Path(), None))
        self._before = self._table.view
        self.narrator = Narrator(self._table)
        self.narrator.hint = hint
        show_empty_table(desktop)

    def show(self, game: SteelFortress, caption: str) -> None:
        table = self._table
        table.game, table.falling = game, None
        self._before = table.view
        table.clear_marks()
        table.draw(caption)

    def tell(self, game: SteelFortress, order: Order, events: Sequence[Event]) -> Flow[None]:
        table = self._table
        table.game = game
        table.note_captures(self._before, events)
        self._before = table.view
        yield from self.narrator.tell(events, by_computer=True)


def spectator(launch: Launch) -> Onlooker:
    return Onlooker(open_desktop(launch))
