"""What has happened, a line for each thing: one battle or one deployment is one line."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from port.engine.contract import Event
from port.games.steel_fortress.rules import events as e
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import words

_MAX_LINES = 500


class Dispatch(NamedTuple):
    """One line of the log."""

    text: str
    loser: int | None
    """Who lost a territory, a fortress or part of a garrison by it, if anybody did."""


def _loser(event: Event) -> int | None:
    if isinstance(event, e.Captured):
        return event.loser
    return event.victim if isinstance(event, e.AgentStruck | e.Conquered) else None


class Dispatches:
    """The latest lines of the log that the Dispatches command shows."""

    def __init__(self) -> None:
        self._lines: deque[Dispatch] = deque(maxlen=_MAX_LINES)
        self._placed: e.Placed | None = None
        self._rolls: list[e.Fought] = []
        """The placing or the rolls that the last line sums up, while more may be added to it."""

    def __iter__(self) -> Iterator[Dispatch]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, view: View, event: Event) -> None:
        placed, rolls, self._placed, self._rolls = self._placed, self._rolls, None, []
        if isinstance(event, e.Placed):
            if placed and (placed.seat, placed.territory) == (event.seat, event.territory):
                event = e.Placed(event.seat, event.territory, placed.armies + event.armies)
                self._lines.pop()
            self._placed = event
        elif isinstance(event, e.Fought):
            if rolls and (rolls[0].source, rolls[0].target) == (event.source, event.target):
                self._rolls = rolls
                self._lines.pop()
            self._rolls.append(event)
        if text := words.battle(view, self._rolls) if self._rolls else words.describe(view, event):
            self._lines.append(Dispatch(text, _loser(event)))
