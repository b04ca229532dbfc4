"""Shows what has happened, an event at a time, on the battlefield and in the log."""

from port.engine.updates import Update
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.events import Discarded, Drew, Reinforced, Struck
from port.games.grunt_fest.rules.state import View
from port.games.grunt_fest.screens import art, words
from port.games.grunt_fest.screens.battlefield import Battlefield
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.toolkits.ansi import page as p
from port.toolkits.program import Flow


class Narrator:
    """Animates updates on the battlefield, and writes them in its log."""

    def __init__(self, screen: TextScreen, field: Battlefield, seat: int, ink: int = p.GREY) -> None:
        self._screen, self._field, self._seat, self._ink = screen, field, seat, ink
        self.caption = "Stand by, or press a key to skip ahead."

    def note(self, line: words.LogLine | None) -> None:
        """Add a line to the log, if there is one."""
        if line:
            self._field.log.append(line)
            self._screen.say(f"* {line.text}")

    def draw(self, lit: tuple[int, int] | None = None) -> None:
        self._field.draw(lit)
        self._screen.prompt(self.caption, ink=self._ink)

    def tell(self, update: Update[View]) -> Flow[None]:
        events, view = update.events, update.view
        strikes = [event for event in events if isinstance(event, Struck)]
        for event in events:
            if isinstance(event, Struck):
                self._field.view = view
                yield from self._strike(event)
                if event is strikes[-1] and all(_is_harmless_mine(each) for each in strikes):
                    self.note(words.LogLine("The whole platoon gets through unharmed."))
                continue
            self.note(words.report(event, self._seat))
            match event:
                case Drew(seat, card) if card in t.SPECIAL_EVENTS:
                    self.draw()
                    if seat == self._seat:
                        self._field.draw_card(t.HAND + 1, card, lit=True)
                    yield from self._screen.pause(0.9)
                case Reinforced(seat, unit):
                    self._field.set_unit(seat, unit.number, unit)
                    self.draw((seat, unit.number))
                    yield from self._screen.pause(0.7)
                case Discarded():
                    self._field.catch_up(view)
                    self.draw()
                    yield from self._screen.pause(0.4)
        self._field.catch_up(view)

    def _strike(self, event: Struck) -> Flow[None]:
        target = event.seat, event.before.number
        if event.firer:
            self.draw((1 - event.seat, event.firer.number))
            yield from self._screen.pause(0.25)
        pictures = [art.frame("explosion", index) for index in range(3)]
        if not event.destroyed or event.before.kind == "INF":
            pictures = [art.frame("miss" if event.after == event.before else "hit", 0)]
        for picture in pictures:
            self.draw(target)
            self._field.draw_effect(*target, picture)
            yield from self._screen.pause(0.18 if event.destroyed else 0.3)
        self._field.set_unit(*target, event.after)
        if not _is_harmless_mine(event):
            self.note(words.report(event, self._seat))
            self.draw(target)
            yield from self._screen.pause(0.35)


def _is_harmless_mine(event: Struck) -> bool:
    """Whether it is a mine that missed. Those are not worth a line of the log each."""
    return event.card == "Minefield" and event.after == event.before
