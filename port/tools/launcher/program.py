"""The launcher as a program: it runs another in its place, and comes back when that one quits."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from port import games
from port.errors import InputError, printable
from port.folders import unfinished_files, user_folder
from port.resources import DATA
from port.toolkits.intuition.file_requester import choose_file
from port.toolkits.intuition.requester import ask
from port.toolkits.program import (
    Dropped,
    Flow,
    FocusLost,
    OuterProgram,
    Program,
    Typed,
    banner_of,
)
from port.toolkits.settings import Settings
from port.tools.launcher import preferences
from port.tools.launcher.modes import choose_mode
from port.tools.launcher.page import open_desktop
from port.tools.launcher.workbench import Workbench

_KEYS = (
    ("1 to 5", "Play a game. Quitting it comes back here."),
    ("H, J", "Host a game for friends on other machines, or join one"),
    ("A, R", "Your unfinished games and saves; your replays"),
    ("V, C, T, B", "The viewer; compare; test cards; make a boot disk"),
    ("I, S", "See and import original files; the settings"),
    ("Drop a file", "Open a save, recording, picture, disk or module"),
    ("Q", "Quit"),
)


class Launcher(OuterProgram):
    """The program that offers the games and tools.

    Each is imported when chosen, so that this opens quickly.
    """

    def __init__(
        self,
        settings: Settings,
        warn: Callable[[str], None],
        seed: int | None = None,
        first: Path | None = None,
    ) -> None:
        """`first` is a file to open at once."""
        self._settings, self._warn, self._seed, self._first = settings, warn, seed, first
        self._desktop, self._folder = open_desktop(), Path.home()
        self._bench = Workbench(self._desktop)
        self._is_picking = False
        super().__init__("Rasterfront", self._desktop.screen)

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        return self.running.keys if self.running else _KEYS

    @property
    def banner(self) -> tuple[str, ...]:
        return banner_of(self.running)

    def run(self) -> Flow[None]:
        """Run the launcher. A dropped file opens over whatever is on show, which waits until it is closed."""
        if self._first:
            yield from self._open_dropped(self._first)
        yield from self._watch_for_drops(self._serve(), gives_way=False)

    def _watch_for_drops(self, flow: Flow[None], gives_way: bool) -> Flow[Path | None]:
        """Step a flow, and open each file that it has no use for; or, if it `gives_way`, return the first."""
        with closing(flow), suppress(StopIteration):
            timer, has_come_back = next(flow), False
            while True:
                event = yield timer
                is_stray, has_come_back = has_come_back and isinstance(event, Typed), False
                if is_stray:  # the character of the key that has closed a dropped file
                    continue
                if not isinstance(event, Dropped) or self._is_wanted(event.path):
                    timer = flow.send(event)
                elif gives_way:
                    return event.path
                else:
                    yield from self._open_dropped(event.path)
                    self._bench.look_for_unfinished_games()
                    timer, has_come_back = flow.send(FocusLost()), True
        return None

    def _is_wanted(self, path: Path) -> bool:
        """Whether what is on show is to have a dropped file for itself."""
        from port.tools.launcher.opening import belongs_to_a_game

        if self.running is None:
            return self._is_picking
        return getattr(self.running, "takes_dropped_files", False) and not belongs_to_a_game(path)

    def _open_dropped(self, path: Path | None) -> Flow[None]:
        """Open a file, and then in its place each that is dropped on it."""
        waiting = self.running
        while path:
            self.running = None
            path = yield from self._watch_for_drops(self._telling_errors(self._open(path)), gives_way=True)
        self.running = waiting

    def _telling_errors(self, flow: Flow[None]) -> Flow[None]:
        try:
            yield from flow
        except InputError as error:
            self.running = None
            yield from ask(self._desktop, "RASTERFRONT", printable(error))

    def _serve(self) -> Flow[None]:
        if self._settings.faults:
            text = f"{printable(self._settings.faults[0])}\n\nThe usual value is used."
            yield from ask(self._desktop, "SETTINGS", text)
        while True:
            label, game = yield from self._bench.choose()
            if label == "Quit":
                return
            yield from self._telling_errors(self._for_game(label, game) if game else self._use_tool(label))

    def _run(self, program: Program) -> Flow[None]:
        self.running = program
        yield from program.run()
        self._bench.news, self.running = getattr(program, "farewell", ""), None

    def _open(self, path: Path | None) -> Flow[None]:
        from port.tools.launcher.opening import program_for

        if path:
            yield from self._run(program_for(path, self._warn, self._seed))

    def _play(self, game: str, **fields: Any) -> Flow[None]:
        from port.tools.originals import launch_of

        return self._run(games.program_of(game, launch_of(game, self._warn, seed=self._seed, **fields)))

    def _for_game(self, label: str, game: str) -> Flow[None]:
        description, saves = games.DESCRIPTIONS[game], user_folder("saves", game)
        if label == "Play":
            yield from self._play(game)
        elif label == "Modes":
            if mode := (yield from choose_mode(self._desktop, description)):
                yield from self._play(game, first_screen=mode.first_screen, options=mode.options)
        elif label == "Results":
            from port.toolkits.intuition.results_requester import show_results

            yield from show_results(self._desktop, game, description.title, saves)
        elif len(unfinished := unfinished_files(saves)) == 1:
            yield from self._play(game, load=unfinished[0])
        else:
            yield from self._show_saves(game)

    def _use_tool(self, label: str) -> Flow[None]:
        tools: dict[str, Callable[[], Flow[None]]] = {
            "Host": partial(self._play_live, is_host=True),
            "Join": partial(self._play_live, is_host=False),
            "Saves": self._show_saves,
            "Replays": self._show_replays,
            "Viewer": self._view,
            "Compare": self._compare,
            "Test cards": self._show_test_cards,
            "Originals": self._show_originals,
            "Boot disk": self._make_boot_disk,
            "Settings": partial(preferences.edit, self._desktop, self._settings),
        }
        return tools[label]()

    def _pick(self, title: str, verb: str, or_drawer: bool = False) -> Flow[Path | None]:
        """Ask for a file, starting where the last one was. One that is dropped meanwhile is the answer."""
        self._is_picking = True
        path = yield from choose_file(self._desktop, title, verb, self._folder, or_drawer=or_drawer)
        self._is_picking = False
        self._folder = self._folder if path is None else path if os.path.isdir(path) else path.parent  # noqa: PTH112
        return path

    def _play_live(self, is_host: bool) -> Flow[None]:
        from port.tools.network_play.entrances import host, join

        desktop, warn = self._desktop, self._warn
        with ExitStack() as sockets:
            entrance = host(desktop, sockets, warn, self._seed) if is_host else join(desktop, sockets, warn)
            if program := (yield from entrance):
                yield from self._run(program)

    def _show_saves(self, game: str | None = None) -> Flow[None]:
        from port.tools.launcher.saves_page import SavesPage

        page = SavesPage(self._desktop, game)
        yield from self._open((yield from page.run(partial(self._pick, "A SAVE OR TURN FILE", "Open"))))

    def _show_replays(self) -> Flow[None]:
        from port.tools.launcher.replays import choose_recording

        yield from self._open(
            (yield from choose_recording(self._desktop, partial(self._pick, "REPLAY", "Play")))
        )

    def _view(self) -> Flow[None]:
        from port.tools.viewer.program import Viewer

        text = "Show a picture, module, font, drawer or disk of yours, or some of our art?"
        match (yield from ask(self._desktop, "VIEWER", text, ("Yours", "Our art", "Cancel"))):
            case 0:
                yield from self._open((yield from self._pick("VIEW", "View", or_drawer=True)))
            case 1:
                yield from self._run(Viewer(DATA / next(iter(games.NAMES)), self._warn))

    def _compare(self) -> Flow[None]:
        from port.tools.launcher.comparing import compare

        yield from self._open((yield from compare(self._desktop, self._pick)))

    def _show_test_cards(self) -> Flow[None]:
        from port.tools.cards.program import CardShow

        return self._run(CardShow("pal-lores"))

    def _show_originals(self) -> Flow[None]:
        from port.tools.launcher.importing import import_from
        from port.tools.launcher.originals_page import show_originals

        while (yield from show_originals(self._desktop)):
            if path := (yield from self._pick("ORIGINALS: A DRAWER OR ARCHIVE", "Import", or_drawer=True)):
                yield from import_from(self._desktop, path)

    def _make_boot_disk(self) -> Flow[None]:
        from port.tools.launcher.boot_disks import make_boot_disk

        pick = partial(self._pick, "A PICTURE, DRAWER OR SCENE", "Choose", or_drawer=True)
        return make_boot_disk(self._desktop, pick, self._folder)
