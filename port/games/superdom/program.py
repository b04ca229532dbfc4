"""Superdom as a program: the start menu, and one game after another."""

import secrets
from collections.abc import Callable
from functools import cached_property, partial

from msgspec.structs import replace

from chipset.fuzeplus import Lcd
from port.engine.exit_match import ExitMatch
from port.engine.loaded import LoadedGame
from port.engine.results import read_results, results_path, standings
from port.errors import InputError, printable
from port.folders import unfinished_files
from port.games.superdom import opponent
from port.games.superdom.rules.board import HUMAN
from port.games.superdom.rules.game import Superdom
from port.games.superdom.rules.state import GameSettings
from port.games.superdom.saving import GameToPlay, SaveFiles, summarise, with_flags
from port.games.superdom.screens import words
from port.games.superdom.screens.art import load_art
from port.games.superdom.screens.board import BoardScreen
from port.games.superdom.screens.match import MENU_TITLE, SuperdomScreens
from port.games.superdom.screens.panel import Panel
from port.games.superdom.screens.settings import change_settings
from port.toolkits.launch import Launch
from port.toolkits.match_loop import play_match
from port.toolkits.program import Dropped, Flow
from port.toolkits.rockbox.buttons import Action, Button, Shortcut
from port.toolkits.rockbox.device import Device
from port.toolkits.rockbox.display import Display
from port.toolkits.rockbox.lists import ListView, playback_control
from port.toolkits.rockbox.messages import Paragraph, complain, show_text


class SuperdomProgram:
    """Shows the start menu, and starts, loads and hosts each game."""

    sound = None
    keys: tuple[tuple[str, str], ...] = (
        ("Arrows", "Move. In a menu, Right chooses and Left leaves"),
        ("Enter or Space", "Select"),
        ("Esc or right click", "Leave or cancel"),
        ("Backspace, Tab", "The player's Back, and its Play/Pause"),
        ("Page Up, Page Down", "The bottom corners: a page up or down"),
        ("Click, wheel", "Choose a tile, row or key; scroll a list"),
        ("Digits, letters", "Type a number or a name"),
        ("Any key or a click", "Skip a message"),
        ("Ctrl+R", "The rules"),
        ("Ctrl+S", "Save"),
        ("Ctrl+L, or hold Back", "Open a save"),
        ("Ctrl+G", "Continue or delete an unfinished game"),
        ("Ctrl+T", "At the start menu, a game for two people"),
        ("Ctrl+E", "Your results"),
        ("Ctrl+Q", "Quit"),
    )

    def __init__(self, launch: Launch) -> None:
        if launch.mode is not None:
            raise InputError("--mode: Superdom is on the Fuze+'s LCD, whose depth is set by --lcd")
        theme, self._sheet = load_art(launch.assets, launch.warn)
        self._device = Device(Display(launch.options.get("lcd", "4bit")), theme)
        self._device.interrupts = self._interruption
        if launch.seed is not None:  # so that shots repeat too
            self._device.clock = lambda: "12:00"
        self.screen = self._device.display.lcd
        self.settings = with_flags(GameSettings(), launch)
        self.screens: SuperdomScreens | None = None
        self.game: Superdom | None = None
        """The last game that was begun."""
        self._launch, self._is_remote = launch, False
        self._seed = secrets.randbits(32) if launch.seed is None else launch.seed
        self._saves = SaveFiles(self._device, launch, self._seed)
        self._first = (
            GameToPlay(launch.game) if launch.game else launch.load and self._saves.read(launch.load)
        )
        self._session, self._panel = launch.session(opponent.create), Panel(theme)

    @property
    def title(self) -> str:
        return f"Superdom - {self._device.prompt}" if self.screens else "Superdom"

    @property
    def side_panel(self) -> Lcd:
        return self.screens.draw_panel(self._panel) if self.screens else self._panel.draw_start(self._results)

    @cached_property
    def _results(self) -> list[str]:
        try:
            return words.results(standings(read_results(results_path(self._launch.saves), Superdom.name)))
        except InputError as error:
            return [printable(error)]

    @property
    def farewell(self) -> str:
        """The result, for the console. The closing message is easily missed, as the program exits."""
        if self.game is None or (winner := self.game.winner) is None:
            return ""
        you = self.screens.you if self.screens else HUMAN
        outcome = f"{words.SIDES[winner]} won" if you is None else "You won" if winner == you else "You lost"
        return f"{outcome} at Superdom, in year {self.game.round}."

    def run(self) -> Flow[None]:
        loaded = self._new_game(self.settings) if self._launch.first_screen else self._first
        while True:
            try:
                yield from self._play(loaded or (yield from self._start_menu()))
                return
            except ExitMatch as leave:
                if leave.destination == "quit":
                    return
                loaded = leave.destination

    def _interruption(self, action: Action) -> Callable[[], Flow[None]] | None:
        """What a shortcut or a dropped file does on any screen, if anything."""
        match action:
            case Dropped(path):
                return partial(self._saves.open, path)
            case Shortcut("l" | "o") | Button("back", "repeat", "back"):
                return self._saves.open
            case Shortcut("g"):
                return self._saves.continue_game
            case Shortcut("s") if self.screens and self.screens.awaits_a_person:
                return self._save
            case Shortcut("r"):
                return partial(show_text, self._device, words.HELP)
            case Shortcut("e"):
                lines = [Paragraph("Your results", "title"), *map(Paragraph, self._results)]
                return partial(show_text, self._device, lines)
            case Shortcut("t") if not self.screens:
                raise ExitMatch(self._new_game(replace(self.settings, difficulty="human")))
            case Shortcut("q"):
                raise ExitMatch("quit")
        return None

    def _save(self) -> Flow[None]:
        assert self.screens
        assert self.game
        if self._is_remote:
            yield from complain(self._device, "The host keeps this game.")
            return
        yield from self._saves.save(self.game, self.screens.board.cursor)

    def _new_game(self, settings: GameSettings) -> GameToPlay:
        """Two people both begin with what the settings give the human."""
        if is_for_two := settings.difficulty == "human":
            settings = replace(
                settings, computer_farms=settings.human_farms, computer_factories=settings.human_factories
            )
        deal_again = is_for_two or self._launch.seed is None
        return GameToPlay(LoadedGame(Superdom.new(self._seed, settings, deal_again=deal_again), {}))

    def _start_menu(self) -> Flow[GameToPlay]:
        device = self._device
        rows = "Play Super Domination", "Settings", "Help", "Playback Control", "Quit"
        menu, added_level = ListView(device, MENU_TITLE, rows), self.settings.difficulty
        device.note = "Ctrl+G: continue" if unfinished_files(self._launch.saves) else ""
        while True:
            match (yield from menu.choose()):
                case 0:
                    return self._new_game(self.settings)
                case 1:
                    self.settings = yield from change_settings(device, self.settings, added_level)
                case 2:
                    yield from show_text(device, words.HELP)
                case 3:
                    yield from playback_control(device)
                case 4:
                    raise ExitMatch("quit")

    def _play(self, opened: GameToPlay) -> Flow[None]:
        self._device.note, self._is_remote = "", opened.loaded.remote is not None
        self.game, board = opened.loaded.game, BoardScreen(self._device, self._sheet, opened.cursor)
        with self._session.playing(opened.loaded, may_send=False) as hot_seat:
            self.screens = SuperdomScreens(self._device, board, hot_seat, self._save)
            yield from play_match(hot_seat, self.screens)


create = SuperdomProgram
__all__ = ["create", "summarise"]
