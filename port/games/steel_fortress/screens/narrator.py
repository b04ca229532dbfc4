"""Shows events on the table as they happen, at a pace that can be followed or skipped."""

from collections.abc import Sequence

from port.engine.contract import Event, seen_by
from port.games.steel_fortress.rules import board
from port.games.steel_fortress.rules import events as e
from port.games.steel_fortress.rules.state import Card
from port.games.steel_fortress.screens import art, atlas, words
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.dispatches import Dispatches
from port.games.steel_fortress.screens.table import Table
from port.toolkits.intuition.bob import slide
from port.toolkits.program import Flow

SKIPPING = "  [Space skips]"
PACES = {"Slow": 2.0, "Normal": 1.0, "Fast": 0.3}
_SECONDS: dict[type[Event], float] = {
    e.Placed: 0.25,
    e.Fought: 0.12,
    e.Captured: 0.2,
    e.Hid: 0.2,
    e.Conquered: 2,
}
_OTHER_SECONDS = 0.7
_CARDS: dict[type[Event], Card] = {
    e.AdmiralSailed: Card.ADMIRAL,
    e.AgentStruck: Card.AGENT,
    e.FortBonusPaid: Card.FORT_BONUS,
    e.TroopsRaised: Card.TROOPS,
}
_KEPT_ON_SHOW = (e.FortBonusPaid, e.AgentStruck, e.BroughtOut, e.Conquered)


class Narrator:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.pace = "Normal"
        self.skipping = False
        self.reports_set_up = False
        self.hint = SKIPPING
        self.dispatches = Dispatches()
        self.notice: str | None = None
        """News that stays in the title bar until the player next does something."""

    def tell(self, events: Sequence[Event], by_computer: bool) -> Flow[None]:
        """A player's own moves are not lingered over."""
        table = self._table
        view = table.view
        self.notice = None
        for event in seen_by(events, None):
            if (text := words.news(view, event)) is None:
                continue
            if view.round or self.reports_set_up:
                self.dispatches.add(view, event)
            if isinstance(event, _KEPT_ON_SHOW):
                self.notice = text
            awaited = isinstance(event, e.TurnBegan | e.FortBonusPaid) and table.awaits(event.seat)
            if by_computer and not (self.skipping or awaited):
                yield from self._show(event, text + self.hint)
            elif not by_computer and isinstance(event, e.Captured | e.Conquered):
                yield from self._show(event, text)
            if isinstance(event, e.Captured):
                table.falling = None
            elif isinstance(event, e.FortBonusPaid):
                table.report = Card.FORT_BONUS

    def _show(self, event: Event, text: str) -> Flow[None]:
        table, pace = self._table, PACES[self.pace]
        seconds = _SECONDS.get(type(event), _OTHER_SECONDS)
        if isinstance(event, e.Fought):
            if (table.selected, table.marked) != (event.source, event.target):
                seconds += 0.4
            table.selected, table.marked, table.report = event.source, event.target, event
            table.draw(text)
            table.set_arrow((event.source, event.target))
        elif isinstance(event, e.Captured):
            table.set_arrow(None)
            table.draw(text)
            by_sea = event.target not in board.NEIGHBOURS[event.source]
            token = art.piece(p.SHIP_CELL) if by_sea else art.badge(event.seat, event.armies)
            ends = atlas.centre(event.source), atlas.centre(event.target)
            yield from slide(table.desktop, *token, *ends, pace * (0.6 if by_sea else 0.2))
            table.falling = None
            table.draw(text)
        else:
            table.clear_marks()
            table.marked, table.report = getattr(event, "territory", None), _CARDS.get(type(event))
            table.draw(text, p.ORANGE if isinstance(event, _KEPT_ON_SHOW) else p.WHITE)
        yield from table.desktop.pause(seconds * pace)
