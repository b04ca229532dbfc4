"""Steel Fortress as a program: the title, the choice of game, play, and the ending."""

from functools import partial
from pathlib import Path
from typing import TypeAlias

from port.engine.exit_match import ExitMatch
from port.engine.loaded import LoadedGame
from port.engine.unfinished import summarise_save
from port.games.steel_fortress import opponent
from port.games.steel_fortress.description import DESCRIPTION
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.rules.setup import Terms, rematch_state
from port.games.steel_fortress.screens import title_screens
from port.games.steel_fortress.screens.context import MatchContext
from port.games.steel_fortress.screens.help import KEYS, show_help
from port.games.steel_fortress.screens.map_screen import open_desktop, show_empty_map
from port.games.steel_fortress.screens.match import FortressScreens
from port.games.steel_fortress.screens.new_game import NewGameRequester, NewGameSetup
from port.games.steel_fortress.screens.review import show_review
from port.games.steel_fortress.screens.sending import write_turn_file
from port.games.steel_fortress.screens.sounds import Sounds
from port.toolkits.intuition.match_files import MatchFiles
from port.toolkits.launch import Launch
from port.toolkits.program import Flow

_Next: TypeAlias = str | LoadedGame[SteelFortress]
"""What comes next: "title", "restart" or "quit", or a game to play."""


class SteelFortressProgram:
    """Starts, loads and hosts each game, and shows the screens that come before and after it."""

    title = "Steel Fortress"
    keys: tuple[tuple[str, str], ...] = KEYS

    def __init__(self, launch: Launch) -> None:
        self._desktop = open_desktop(launch)
        self.screen = self._desktop.screen
        self.sound = Sounds(self.screen.machine)
        self.sound.load_tunes(launch)
        self.game: SteelFortress | None = None
        """The last game that was begun."""
        self.screens: FortressScreens | None = None
        self._session = launch.session(opponent.create)
        read = partial(self._session.turn_files.open, rules=SteelFortress)
        self._files = MatchFiles(lambda: self._desktop, launch.saves, read)
        self._first = launch.first_game(self._files.read)
        self._first_screen = launch.first_screen or "title"
        self._setup, self._edits = NewGameSetup(Terms.of_options(launch.options)), launch.edits

    def run(self) -> Flow[None]:
        if self._first and self._first.warning:
            self._clear_map("Steel Fortress: go on with this turn file, or cancel")
        step: _Next = (yield from self._files.confirm(self._first)) or self._first_screen
        while step != "quit":
            if step == "title":
                step = yield from self._title()
            elif isinstance(step, str):
                step = yield from self._new_game()
            else:
                step = yield from self._play(step)

    def _clear_map(self, prompt: str) -> None:
        show_empty_map(self._desktop)
        self._desktop.set_title(prompt)

    def _title(self) -> Flow[_Next]:
        self.sound.play_tune("title")
        match (yield from title_screens.title(self._desktop, self._files.can_continue)):
            case "BEGIN":
                return "restart"
            case "Quit":
                return "quit"
            case "Load":
                self._clear_map("Steel Fortress: choose a saved game or a turn file")
                return (yield from self._files.load()) or "title"
            case "Continue":
                self._clear_map("Steel Fortress: choose the game to go on with")
                summarise = partial(summarise_save, rules=SteelFortress)
                return (yield from self._files.continue_game(self.title, summarise)) or "title"
            case "Results":
                self._clear_map("Steel Fortress: your results")
                yield from self._files.show_results(DESCRIPTION)
                return "title"
            case _:
                self._clear_map("Steel Fortress: choose a page, or Done")
                yield from show_help(self._desktop)
                return "title"

    def _new_game(self) -> Flow[_Next]:
        self._clear_map("Steel Fortress: how many players?")
        seed, drawer = self._session.seed, self._edits if self._edits.is_dir() else Path.home()
        with NewGameRequester(self._desktop, self._setup, seed, drawer) as requester:
            choice = yield from requester.run()
        if choice == "load":
            return (yield from self._files.load()) or "restart"
        if isinstance(choice, str):
            return "title"
        self._setup, controllers = choice, choice.controllers[: choice.players]
        return LoadedGame(SteelFortress.start(seed, controllers, choice.names_for(seed), choice.terms), {})

    def _play(self, loaded: LoadedGame[SteelFortress]) -> Flow[_Next]:
        self.game = loaded.game
        self.sound.play_tune(None)
        try:
            with self._session.playing(loaded) as hot_seat:
                self.screens = FortressScreens(self._desktop, hot_seat, self._files, self.sound)
                yield from self.screens.run()
        except ExitMatch as leave:
            outcome: _Next = leave.destination
            return outcome
        return (yield from self._ending(self.screens.context))

    def _ending(self, context: MatchContext) -> Flow[_Next]:
        view, hot_seat = context.view, context.hot_seat
        offered = {
            "Final map": True,
            "Rematch": not hot_seat.is_remote,
            "New game": True,
            "Send": hot_seat.is_by_file,
            "Quit": True,
        }
        labels = [label for label, is_offered in offered.items() if is_offered]
        self.sound.play_tune("defeat" if hot_seat.has_lost else "victory")
        while True:
            if hot_seat.has_lost:
                button = yield from title_screens.defeat(self._desktop, view, None, labels)
            else:
                button = yield from title_screens.victory(self._desktop, view, labels)
            show_empty_map(self._desktop, view.board)
            if button == "Final map":
                button = yield from show_review(context.screen, f"{context.name_of(view.current)} has won")
            if button == "Send":
                context.screen.draw("Name the turn file that shows the others the result")
                yield from write_turn_file(context)
            elif button == "Rematch":
                return LoadedGame(SteelFortress(rematch_state(self._session.seed, view)), {})
            elif button != "Back":
                return "quit" if button == "Quit" else "restart"


create = SteelFortressProgram
