"""Save, Load, Continue, Send and Results, as every game on an Intuition screen has them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from port.engine.description import GameDescription
from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HotSeat
from port.engine.unfinished import Summary, unfinished_games
from port.errors import InputError, printable
from port.folders import unfinished_files
from port.toolkits.intuition.continue_requester import continue_game
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.requester import ask
from port.toolkits.intuition.results_requester import show_results
from port.toolkits.intuition.save_requesters import SaveRequesters
from port.toolkits.program import Flow


class MatchFiles:
    """One program's file requesters. What they load is for the program; a screen only passes it on."""

    def __init__(self, desktop: Callable[[], Desktop], saves: Path, read: Callable[[Path], Any]) -> None:
        """`desktop` gives the one that is on show. `read` opens any file that Load accepts."""
        self._desktop, self._saves, self._read = desktop, saves, read
        self._last_save, self._outbox = saves / "game.json", saves
        self._drawer = saves
        """Where a game was last loaded from, or written to."""

    @property
    def can_continue(self) -> bool:
        return bool(unfinished_files(self._saves))

    def read(self, path: Path) -> Any:
        """Open a file with no requester. The reply to a turn file is later offered the same drawer."""
        loaded = self._read(path)
        self._drawer = path.parent
        if getattr(loaded, "serial", 0):
            self._outbox = path.parent
        return loaded

    def confirm(self, loaded: Any) -> Flow[Any]:
        """Return what was read, or None if it is a stale turn file that the player turns down."""
        if warning := getattr(loaded, "warning", None):
            text = f"{warning}\n\nPlay it all the same?"
            if (yield from ask(self._desktop(), "STALE TURN FILE", text, ("Go on", "Cancel"), default=1)):
                return None
        return loaded

    def load(self) -> Flow[Any]:
        """Ask for a file, and return what it holds or None."""
        requesters = SaveRequesters(self._desktop(), self._drawer / self._last_save.name)
        return (yield from self.confirm((yield from requesters.load(self.read))))

    def load_in_match(self) -> Flow[None]:
        """Ask for a file, and raise ExitMatch with what it holds."""
        if loaded := (yield from self.load()):
            raise ExitMatch(loaded)

    def continue_game(self, title: str, summarise: Callable[[Path], Summary]) -> Flow[Any]:
        """Return the unfinished game that is chosen, or None."""
        listing = partial(unfinished_games, self._saves, summarise)
        return (yield from continue_game(self._desktop(), title, listing, self._read))

    def save(self, hot_seat: HotSeat[Any]) -> Flow[Path | None]:
        """Ask for a save's name, and write it. Returns its path, or None."""
        if path := (yield from SaveRequesters(self._desktop(), self._last_save).save(hot_seat.save)):
            self._last_save, self._drawer = path, path.parent
        return path

    def send(self, hot_seat: HotSeat[Any], name: str) -> Flow[Path | None]:
        """Ask for a turn file's name, suggesting `name`, and write it."""
        if path := (
            yield from SaveRequesters(self._desktop(), self._outbox / name).send(hot_seat.send, name)
        ):
            self._outbox = self._drawer = path.parent
        return path

    def report_failed_autosave(self, error: InputError) -> Flow[None]:
        """Say that the game could not be autosaved."""
        yield from ask(self._desktop(), "NOT SAVED", f"{printable(error)}\n\nThe game goes on.")

    def show_results(self, game: GameDescription) -> Flow[None]:
        return show_results(self._desktop(), game.name, game.title, self._saves)
