"""CRUSH! as a program. It starts, loads and hosts the games, and leads from each screen to the next."""

from functools import partial
from typing import TypeAlias

from chipset.amiga import Screen
from port.engine.contract import Controller
from port.engine.exit_match import ExitMatch
from port.engine.loaded import LoadedGame
from port.engine.storage import MatchStorage
from port.errors import InputError, printable
from port.games.crush import opponent
from port.games.crush.league.competition import Competition
from port.games.crush.league.storage import LeagueFile, merge_turn_file
from port.games.crush.league_session import LeagueSession
from port.games.crush.loading import open_any, summarise
from port.games.crush.rules.arena_files import find_arena
from port.games.crush.rules.game import Crush
from port.games.crush.rules.setup import MatchSetUp, new_state, rematch_set_up
from port.games.crush.rules.sight import final_state
from port.games.crush.rules.state import TURNS
from port.games.crush.rules.tutorial import tutorial_state
from port.games.crush.screens.art import MODE
from port.games.crush.screens.controls import KEYS
from port.games.crush.screens.display import Preferences
from port.games.crush.screens.league.new_competition import NewCompetitionScreen
from port.games.crush.screens.match import MatchScreen
from port.games.crush.screens.menus import style
from port.games.crush.screens.menus.briefing import show_briefing
from port.games.crush.screens.menus.choices import ExhibitionChoices
from port.games.crush.screens.menus.exhibition import ExhibitionScreen
from port.games.crush.screens.menus.page import open_menu_desktop
from port.games.crush.screens.menus.title import show_title
from port.games.crush.screens.sounds import Sounds
from port.toolkits.audio.soundtrack import Tune
from port.toolkits.audio.stream import Stream
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.match_files import MatchFiles
from port.toolkits.intuition.requester import ask
from port.toolkits.launch import Launch
from port.toolkits.modes import check_sole_mode
from port.toolkits.program import Flow

NextScreen: TypeAlias = str | LoadedGame[Crush] | LeagueFile
"""A screen's name, "quit", or a game or a competition to go on with."""
_QUICK_COACHES: tuple[Controller, ...] = "human", "normal", "normal"
_TITLE_KEYS = {
    "Quick game": "k",
    "Tutorial": "t",
    "Exhibition": "e",
    "League play": "p",
    "Continue": "c",
    "Load game": "l",
    "Results": "r",
    "Quit": "q",
}

_GADGET_KEYS = (
    ("Arrows, Tab", "Move between gadgets, or change one"),
    ("Enter or Space", "Work it, as a click does"),
    ("Esc, Ctrl+Q", "Go back, quit"),
    ("Underlined letter", "Work that button"),
)
_MENU_KEYS = (
    ("1, 2, 3", "Exhibition: select a team"),
    ("B, R", "Buy the species on show, release a player"),
    ("E, L", "He warps in earlier, later"),
    ("M", "Take a ready-made team"),
    ("A, T, C, U", "Change the arena, treasury, clock, turns"),
    ("F", "Exhibition: load an arena file"),
    ("1 to 4", "The briefing's pages"),
    ("S", "Start the game"),
    ("F, W, B", "League play: change the form, wins, budget"),
)


class CrushProgram:
    """The title, the exhibition screen, competitions, matches and their briefings."""

    title = "CRUSH!"

    def __init__(self, launch: Launch) -> None:
        check_sole_mode(self.title, MODE, launch.mode)
        self._saves, self._session = launch.saves, launch.session(opponent.create)
        self._files = MatchFiles(self._desktop_on_show, launch.saves, partial(open_any, saves=launch.saves))
        self._first = launch.first_game(self._files.read)
        self._menus, self._preferences = open_menu_desktop(), Preferences()
        self._sounds = Sounds(self._menus.screen.machine)
        self._sounds.load_tunes(launch)
        self._competitions_started = 0
        options = launch.options
        self._first_screen = "tutorial" if "tutorial" in options else launch.first_screen or "title"
        arena = find_arena(options["arena"]) if "arena" in options else None
        turns = options.get("turns", TURNS)
        self._start_game = partial(Crush.start, arena=arena, turns=turns)
        choices = ExhibitionChoices(self._session.seed, arena, turns)
        self.exhibition = ExhibitionScreen(self._menus, choices, launch.edits)
        self.new_competition = NewCompetitionScreen(self._menus, launch.saves / "teams")
        self.league: LeagueSession[NextScreen] | None = None
        """The competition that is open, if one is."""
        self.match_screen: MatchScreen | None = None
        """The game screen, while it is on show."""
        self.game: Crush | None = None
        """The last game that was put on the game screen, for tests and scripts."""

    def _desktop_on_show(self) -> Desktop:
        return self.match_screen.display.desktop if self.match_screen else self._menus

    @property
    def screen(self) -> Screen:
        return self._desktop_on_show().screen

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        if self.match_screen:
            return KEYS
        return _GADGET_KEYS + (self.league.keys if self.league else _MENU_KEYS)

    @property
    def sound(self) -> Stream | None:
        return self._sounds

    @property
    def _next_seed(self) -> int:
        return self._session.seed + self._competitions_started

    def run(self) -> Flow[None]:
        self._clear_menus()
        step: NextScreen = (yield from self._files.confirm(self._first)) or self._first_screen
        while step != "quit":
            if isinstance(step, LoadedGame):
                file = merge_turn_file(step.game, self._saves) if step.serial else None
                step = yield from self._compete(file, step) if file else self._play_exhibition(step)
            elif isinstance(step, LeagueFile):
                step = yield from self._compete(step)
            elif step == "quick game":
                step = LoadedGame(self._start_game(self._next_seed, _QUICK_COACHES), {})
            elif step == "tutorial":
                step = LoadedGame(Crush.kick_off(tutorial_state(self._next_seed)), {})
            elif step == "league play":
                step = yield from self._start_competition()
            elif step == "exhibition":
                chosen = yield from self.exhibition.run()
                step = chosen if isinstance(chosen, str) else self._kick_off(chosen)
            else:
                step = yield from self._title()

    def _title(self) -> Flow[NextScreen]:
        self._play_tune("title")
        choices = dict(_TITLE_KEYS)
        if not self._files.can_continue:
            del choices["Continue"]
        choice = yield from show_title(self._menus, choices)
        if choice not in ("Continue", "Load game", "Results"):
            return choice.lower()
        self._clear_menus()
        if choice == "Results":
            yield from self._files.show_results(Crush.description)
            return "title"
        if choice == "Load game":
            return (yield from self._files.load()) or "title"
        return (yield from self._files.continue_game(self.title, summarise)) or "title"

    def _play_tune(self, tune: Tune) -> None:
        self._sounds.play_tune(tune if self._preferences.sound else None)

    def _clear_menus(self) -> None:
        self._menus.screen.set_palette(style.palette())
        self._menus.show(style.backdrop().pens)

    def _kick_off(self, set_up: MatchSetUp) -> LoadedGame[Crush]:
        return LoadedGame(Crush.kick_off(new_state(self._next_seed, set_up)), {})

    def _start_competition(self) -> Flow[NextScreen]:
        chosen = yield from self.new_competition.run(self._next_seed)
        if isinstance(chosen, str):
            return chosen
        file = LeagueFile(Competition.start(self._next_seed, chosen), self._saves)
        self._competitions_started += 1
        file.try_to_write()
        return file

    def _compete(self, file: LeagueFile, arrived: LoadedGame[Crush] | None = None) -> Flow[NextScreen]:
        """Run a competition, beginning with its game if that has `arrived` in a turn file."""
        self._clear_menus()
        self.league = LeagueSession(self._menus, file, self._session, self._play)
        next_screen = yield from self.league.run(arrived)
        self.league = None
        return next_screen

    def _play_exhibition(self, loaded: LoadedGame[Crush]) -> Flow[NextScreen]:
        state = loaded.game.state
        rematch = rematch_set_up(state)  # before any team is handed to the computer
        if elsewhere := (yield from self._play(loaded)):
            return elsewhere
        if state.is_tutorial:
            return (yield from self._after_tutorial(has_won=state.winner == 0))
        labels = ("Title",) if loaded.remote else ("Play again", "Exhibition", "Title")
        choice = yield from show_briefing(self._menus, final_state(loaded.game.state), labels)
        if choice != "Play again":
            return choice.lower()
        try:
            return self._kick_off(rematch)
        except InputError as error:  # a loaded game may hold teams that could not be entered
            yield from ask(self._menus, "NOT READY", printable(error))
            return "exhibition"

    def _after_tutorial(self, has_won: bool) -> Flow[NextScreen]:
        text = "That is the game." if has_won else "The dice were unkind, or time ran out."
        text += " In a real one, two rival teams hunt for the ball too. R shows the rules, and L the log."
        choice = yield from ask(self._menus, "TUTORIAL", text, ("Quick game", "Again", "Title"))
        return ("quick game", "tutorial", "title")[choice]

    def _play(
        self, loaded: LoadedGame[Crush], storage: MatchStorage | None = None
    ) -> Flow[NextScreen | None]:
        """Host a game on the game screen. Returns where to go, if it is left before its end."""
        self.game = loaded.game
        self._sounds.play_tune(None)
        elsewhere: NextScreen | None = None
        try:
            with self._session.playing(loaded, storage) as hot_seat:
                self.match_screen = MatchScreen(hot_seat, self._files, self._preferences, self._sounds)
                yield from self.match_screen.run()
                self._play_tune("defeat" if hot_seat.has_lost else "victory")
        except ExitMatch as leaving:
            elsewhere = leaving.destination
        self.match_screen = None
        self._sounds.stop_effect()
        self._menus.reopen()
        self._clear_menus()
        return elsewhere


create = CrushProgram
__all__ = ["create", "summarise"]
