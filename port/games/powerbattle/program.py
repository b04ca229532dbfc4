"""PowerBattle as a program: the title, a new game, play, and the ending."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias, cast

from chipset.amiga import Screen
from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HotSeat
from port.engine.loaded import LoadedGame
from port.engine.unfinished import summarise_save
from port.errors import InputError, printable
from port.games.powerbattle import opponent
from port.games.powerbattle.description import DESCRIPTION
from port.games.powerbattle.new_games import NewGames
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens import controls, dialogs, ending, title_screens
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.editors import Editors
from port.games.powerbattle.screens.file_commands import FileCommands
from port.games.powerbattle.screens.help import show_help
from port.games.powerbattle.screens.map_choice import SEEDS
from port.games.powerbattle.screens.match_screens import BattleScreens
from port.games.powerbattle.screens.original import controls as original_controls
from port.games.powerbattle.screens.original.prompts import window_title
from port.games.powerbattle.screens.original.workbench_menus import main_menu
from port.games.powerbattle.setups.library import LESSONS, lessons
from port.toolkits.audio.stream import Stream
from port.toolkits.intuition.match_files import MatchFiles
from port.toolkits.intuition.requester import ask
from port.toolkits.launch import Launch
from port.toolkits.match_loop import play_match
from port.toolkits.program import Flow, Program

_NextScreen: TypeAlias = str | LoadedGame[PowerBattle]
"""Either "title", one of the title's choices, "quit", or a game to play."""
_TITLE = {
    "Quick battle": "b",
    "Tutorial": "t",
    "Scenarios": "a",
    "New game": "n",
    "Continue": "c",
    "Load game": "l",
    "Editors": "e",
    "Screen mode": "s",
    "Results": "r",
    "Help": "h",
    "Quit": "q",
}
"""The title's buttons, and their keys."""


class PowerBattleProgram:
    """Starts, loads and hosts PowerBattle's games, and leads to its editors."""

    def __init__(self, launch: Launch) -> None:
        self._launch, self._session = launch, launch.session(opponent.create)
        self.display = GameDisplay(launch)
        self.display.sounds.load_tunes(launch)
        read = partial(self._session.turn_files.open, rules=PowerBattle)
        self._files = MatchFiles(self.display.open_for_requesters, launch.saves, read)
        self._new_games = NewGames(launch, self._session, self.display)
        self._first = self._new_games.from_flags() or launch.first_game(self._files.read)
        self.replay: Program | None = None
        """The replay that has the window for now, if one was asked for at an ending."""
        self.game: PowerBattle | None = None
        """The last that was begun, for tests and scripts."""
        self.match_screens: BattleScreens | None = None
        self._is_playing = False
        self.editors = Editors(self.display, launch.edits, launch.warn)

    @property
    def title(self) -> str:
        if self.replay:
            return self.replay.title
        display, can_save = self.display, self._is_playing or self.editors.keys is not None
        return window_title(display.prompt, can_save) if display.is_original else DESCRIPTION.title

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        if self.replay:
            return self.replay.keys
        return self.editors.keys or (original_controls.KEYS if self.display.is_original else controls.KEYS)

    @property
    def takes_dropped_files(self) -> bool:
        return self.editors.keys is not None

    @property
    def screen(self) -> Screen:
        return cast(Screen, self.replay.screen) if self.replay else self.display.screen

    @property
    def sound(self) -> Stream | None:
        return self.replay.sound if self.replay else self.display.sounds

    def run(self) -> Flow[None]:
        if self._first and self._first.warning and not self.display.is_original:
            self.display.desktop.show(title_screens.landscape(self.display).pens)
        step: _NextScreen = (
            (yield from self._files.confirm(self._first)) or self._launch.first_screen or "title"
        )
        while step != "quit":
            try:
                step = yield from (self._title(step) if isinstance(step, str) else self._play(step))
            except InputError as error:
                yield from ask(self.display.open_for_requesters(), "POWERBATTLE", printable(error))
                step = "title"

    def _choose_on_title(self) -> Flow[str]:
        if self.display.is_original:
            return main_menu(self.display, self._files.can_continue)
        labels = {
            label: key for label, key in _TITLE.items() if label != "Continue" or self._files.can_continue
        }
        return title_screens.title_menu(self.display, "After Timo Suoranta's game of 1995", labels)

    def _title(self, choice: str) -> Flow[_NextScreen]:
        self.display.sounds.play_tune("title")
        if choice == "title":
            choice = yield from self._choose_on_title()
        elif not self.display.is_original:
            self.display.desktop.show(title_screens.landscape(self.display).pens)
        match choice:
            case "Quick battle":
                return (yield from self._new_games.quick_battle()) or "title"
            case "Tutorial":
                return (yield from self._new_games.tutorial()) or "title"
            case _ if choice == "Scenarios" or choice.startswith("scenario "):
                return (yield from self._new_games.scenario(choice.partition(" ")[2])) or "title"
            case "New game":
                return (yield from self._new_games.custom()) or "title"
            case "Continue":
                summarise = partial(summarise_save, rules=PowerBattle)
                return (yield from self._files.continue_game(DESCRIPTION.title, summarise)) or "title"
            case "Load game":
                return (yield from self._files.load()) or "title"
            case "Editors":
                self.display.sounds.play_tune(None)
                yield from self.editors.run(self._session.seed % SEEDS)
            case "Screen mode":
                if (yield from dialogs.choose_mode(self.display)):
                    self.display.preferences_file.save()
            case "Results":
                yield from self._files.show_results(DESCRIPTION)
            case "Help":
                yield from show_help(self.display.desktop)
            case "Quit":
                return "quit"
        return "title"

    def _play(self, loaded: LoadedGame[PowerBattle]) -> Flow[_NextScreen]:
        self.game, self._is_playing = loaded.game, True
        self.display.sounds.play_tune(None)
        storage = self._session.storage_for(loaded)
        try:
            with self._session.playing(loaded, storage) as hot_seat:
                self.match_screens = BattleScreens(self.display, hot_seat, self._files)
                yield from play_match(hot_seat, self.match_screens)
        except ExitMatch as leaving:
            next_screen: _NextScreen = leaving.destination
            return next_screen
        finally:
            self._is_playing = False
        view = hot_seat.bystander.view()
        if 0 < view.terms.lesson <= len(LESSONS):
            return (yield from self._after_lesson(view))
        recording = storage.recorder.file.path if storage.recorder and self._launch.open_replay else None
        return (yield from self._show_result(loaded, hot_seat, self.match_screens.file_commands, recording))

    def _after_lesson(self, view: View) -> Flow[_NextScreen]:
        """Lead on to the next lesson, to the same one again, or after the last to a quick battle."""
        number, desktop = view.terms.lesson, self.display.open_for_requesters()
        if ending.headline(view, [0]) != "VICTORY":
            title, text, label = "NOT YET", "That did not work out. Nothing is lost by another go.", "Again"
        elif number < len(LESSONS):
            number += 1
            title, text, label = "WELL DONE", f"Next comes {lessons()[number - 1].title}.", "Next"
        else:
            text = (
                "That was the last lesson. In any game, h has the rules and keys. Ready for a quick battle?"
            )
            title, label = "WELL DONE", "Battle"
        if (yield from ask(desktop, title, text, (label, "Title"))):
            return "title"
        if label == "Battle":
            return (yield from self._new_games.quick_battle()) or "title"
        return self._new_games.lesson(number)

    def _show_result(
        self,
        loaded: LoadedGame[PowerBattle],
        hot_seat: HotSeat[View],
        files: FileCommands,
        recording: Path | None,
    ) -> Flow[_NextScreen]:
        """Show the ending. A game by file can be sent once more, so that the others learn how it ended."""
        view, first = hot_seat.bystander.view(), "Send" if hot_seat.is_by_file else "Title"
        headline = ending.headline(
            view, list(hot_seat.present) if hot_seat.is_remote else hot_seat.status.human_seats
        )
        self.display.sounds.play_tune("defeat" if headline == "DEFEAT" else "victory")
        offered = {
            "Send": hot_seat.is_by_file,
            "Replay": recording,
            "Rematch": not hot_seat.is_remote,
            "Title": True,
            "Quit": True,
        }
        labels = [label for label, is_offered in offered.items() if is_offered]
        while True:
            try:
                match (yield from ending.show_ending(self.display, view, headline, labels, first)):
                    case "Send":
                        yield from files.send()
                    case "Replay" if recording:
                        yield from self._show_replay(recording)
                    case "Rematch" if again := (yield from self._new_games.rematch(loaded)):
                        return again
                    case "Title" | "Quit" as choice:
                        return choice.lower()
            except InputError as error:
                yield from ask(self.display.open_for_requesters(), "POWERBATTLE", printable(error))

    def _show_replay(self, recording: Path) -> Flow[None]:
        launch = self._launch
        assert launch.open_replay
        plain = replace(
            launch, load=None, game=None, record=None, options={}, bots={}, mode=self.display.mode
        )
        self.replay = launch.open_replay(recording, plain)
        try:
            yield from self.replay.run()
        finally:
            self.replay = None


create = PowerBattleProgram
