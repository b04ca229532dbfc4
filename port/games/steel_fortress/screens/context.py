"""What every screen and requester of a match works with."""

from port.engine.hot_seat import HotSeat
from port.engine.updates import Update
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens.map_screen import MapScreen
from port.games.steel_fortress.screens.narrator import Narrator
from port.games.steel_fortress.screens.sounds import Sounds
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.match_files import MatchFiles
from port.toolkits.match_loop import await_host
from port.toolkits.program import Flow


class MatchContext:
    """A match's seats, map screen, narrator and files. It keeps the screen's view up to date."""

    def __init__(self, desktop: Desktop, hot_seat: HotSeat[View], files: MatchFiles, sounds: Sounds) -> None:
        self.desktop, self.hot_seat, self.files = desktop, hot_seat, files
        self.screen = MapScreen(desktop, hot_seat.viewer.view())
        self.narrator = Narrator(self.screen, sounds)
        self.wants_quick_set_up = False
        """Whether the computer has been asked to do, for everybody, the open part of the set-up."""

    @property
    def view(self) -> View:
        """The view that is on the screen."""
        return self.screen.view

    @property
    def people_here(self) -> list[int]:
        """The seats still in the game whose players are at this screen."""
        return list(filter(self.hot_seat.is_local_person, self.hot_seat.status.people_in_play))

    @property
    def is_alone(self) -> bool:
        """Whether only one person is left who can come to this screen, so that nothing needs guarding."""
        return self.hot_seat.has_one_person

    def name_of(self, seat: int) -> str:
        return self.view.players[seat].name

    def catch_up(self) -> None:
        """Take the present view of whoever may see the screen now."""
        self.screen.view = self.hot_seat.viewer.view()
        self._guard_hideout()

    def take_update(self, update: Update[View]) -> None:
        """Move the screen's view on by one order, without drawing."""
        self.screen.take_update(update)
        self._guard_hideout()

    def _guard_hideout(self) -> None:
        """Others watch the map during a turn, so it marks the hideout only for a player who is alone."""
        self.screen.shows_hideout = self.people_here == [self.view.seat]

    def tell_own_orders(self) -> Flow[None]:
        """For a requester that stays open: report at once what has just been ordered from it."""
        yield from await_host(self.hot_seat.viewer)
        while update := self.hot_seat.next_update():
            self.take_update(update)
            yield from self.narrator.tell(update.events, is_watched=False)
