"""Play that nobody at the screen controls: a replay, or the recap in a turn file."""

from collections.abc import Sequence

from port.engine.updates import Status, Update
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens.map_screen import MapScreen, open_desktop, show_empty_map
from port.games.steel_fortress.screens.narrator import Narrator
from port.games.steel_fortress.screens.sounds import Sounds
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.launch import Launch
from port.toolkits.match_loop import THINK_PAUSE
from port.toolkits.program import Flow

_RECAP_TITLE_SECONDS = 0.8


def _onlookers_narrator(desktop: Desktop, view: View, sounds: Sounds) -> Narrator:
    """A narrator with a map screen of its own, which offers no commands and marks no hideout."""
    narrator = Narrator(MapScreen(desktop, view), sounds)
    narrator.screen.hint, narrator.announces_every_turn = "", True
    return narrator


class SteelFortressSpectator:
    """Shows a recorded game as a bystander saw it."""

    def __init__(self, launch: Launch) -> None:
        self._desktop = open_desktop(launch)
        self.screen = self._desktop.screen
        self.sound = Sounds(self.screen.machine)
        self._narrator: Narrator | None = None
        show_empty_map(self._desktop)

    def show(self, view: View, status: Status, caption: str) -> None:
        if self._narrator:
            self._narrator.screen.clear_marks()
        self._narrator = _onlookers_narrator(self._desktop, view, self.sound)
        self._narrator.hint = ""
        winner = "" if status.winner is None else f"{view.players[status.winner].name} has won.  "
        self._narrator.screen.draw(winner + caption)

    def tell(self, update: Update[View]) -> Flow[None]:
        assert self._narrator
        self._narrator.screen.take_update(update)
        yield from self._narrator.tell(update.events, is_watched=True)


def show_recap(desktop: Desktop, recap: Sequence[Update[View]], of_match: Narrator) -> Flow[None]:
    """Show what a player missed at the match's pace, and add it to the match's dispatches, skipped or not."""
    narrator = _onlookers_narrator(desktop, recap[0].before or recap[0].view, of_match.sounds)
    narrator.pace, narrator.dispatches, narrator.reports_set_up = of_match.pace, of_match.dispatches, True
    narrator.screen.draw("Since your last turn..." + narrator.hint)

    def wait(seconds: float) -> Flow[None]:
        if not narrator.skipping and (yield from desktop.pause(seconds)):
            narrator.skipping = True
            yield from desktop.next_input()  # that key or click only skips

    yield from wait(_RECAP_TITLE_SECONDS)
    for update in recap:
        narrator.screen.take_update(update)
        yield from narrator.tell(update.events, is_watched=True)
        yield from wait(THINK_PAUSE)
    narrator.screen.clear_marks()


spectator = SteelFortressSpectator
