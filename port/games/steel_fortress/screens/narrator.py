"""Shows events on the map screen as they happen, at a pace that can be followed or skipped."""

from collections.abc import Sequence

from port.engine.contract import Event, seen_by
from port.games.steel_fortress.rules import events as e
from port.games.steel_fortress.rules.state import Card
from port.games.steel_fortress.screens import art, game_map, words
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.dispatches import Dispatches
from port.games.steel_fortress.screens.map_screen import MapScreen
from port.games.steel_fortress.screens.sounds import Sounds
from port.toolkits.intuition.bob import slide
from port.toolkits.program import Flow

SKIP_HINT = "  [Space skips]"
PACES = {"Slow": 2.0, "Normal": 1.0, "Fast": 0.3}
_SECONDS: dict[type[Event], float] = {
    e.Placed: 0.25,
    e.Fought: 0.12,
    e.Captured: 0.2,
    e.Marched: 0.3,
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
_NOTICES = (e.FortBonusPaid, e.AgentStruck, e.BroughtOut, e.Conquered)


class Narrator:
    """Animates events, puts them into words in the title bar, and keeps the dispatches."""

    def __init__(self, screen: MapScreen, sounds: Sounds) -> None:
        self.screen, self.sounds = screen, sounds
        self.pace = "Normal"
        self.skipping = False
        self.reports_set_up = False
        """Whether the dispatches also list the set-up."""
        self.announces_every_turn = False
        """If False, a person's turn begins with no pause, as it is about to be played at this screen."""
        self.hint = SKIP_HINT
        self.dispatches = Dispatches()
        self.notice: str | None = None
        """News that stays in the title bar until the player next does something."""

    def tell(self, events: Sequence[Event], is_watched: bool) -> Flow[None]:
        """Report events. Unless `is_watched`, they are the player's own, and only captures are animated."""
        screen = self.screen
        view = screen.view
        self.notice = None
        for event in seen_by(events, None):
            if not (is_watched and self.skipping):
                self.sounds.play_for(event)
            if (text := words.describe(view, event)) is None:
                continue
            if view.round or self.reports_set_up:
                self.dispatches.add(view, event)
            if isinstance(event, _NOTICES):
                self.notice = text
            if is_watched and not (self.skipping or self._begins_a_persons_turn(event)):
                yield from self._show(event, text + self.hint)
            elif not is_watched and isinstance(event, e.Captured | e.Conquered):
                yield from self._show(event, text)
            if isinstance(event, e.Captured):
                screen.held_view = None
            elif isinstance(event, e.FortBonusPaid):
                screen.report = Card.FORT_BONUS

    def _begins_a_persons_turn(self, event: Event) -> bool:
        if self.announces_every_turn or not isinstance(event, e.TurnBegan | e.FortBonusPaid):
            return False
        return self.screen.view.players[event.seat].controller == "human"

    def _show(self, event: Event, text: str) -> Flow[None]:
        screen, pace = self.screen, PACES[self.pace]
        seconds = _SECONDS.get(type(event), _OTHER_SECONDS)
        if isinstance(event, e.Fought):
            if (screen.selected, screen.marked) != (event.source, event.target):
                seconds += 0.4
            screen.selected, screen.marked, screen.report = event.source, event.target, event
            screen.draw(text)
            screen.set_arrow((event.source, event.target))
        elif isinstance(event, e.Captured | e.Marched):
            screen.set_arrow(None)
            screen.draw(text)
            by_sea = (
                isinstance(event, e.Captured)
                and event.target not in screen.view.board.neighbours[event.source]
            )
            token = art.piece(p.SHIP_CELL) if by_sea else art.badge(event.seat, event.armies)
            ends = (
                game_map.centre(screen.view.board, event.source),
                game_map.centre(screen.view.board, event.target),
            )
            yield from slide(screen.desktop, *token, *ends, pace * (0.6 if by_sea else 0.2))
            screen.held_view = None
            screen.draw(text)
        else:
            screen.clear_marks()
            screen.marked, screen.report = getattr(event, "territory", None), _CARDS.get(type(event))
            screen.draw(text, p.ORANGE if isinstance(event, _NOTICES) else p.WHITE)
        yield from screen.desktop.pause(seconds * pace)
