"""The launcher as a program: it runs another in its place, and comes back when that one quits."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from chipset.display import ProgramScreen
from chipset.fuzeplus import Lcd
from port import games
from port.errors import InputError, printable
from port.folders import unfinished_files, user_folder
from port.resources import DATA
from port.toolkits.audio.stream import Stream
from port.toolkits.intuition.file_requester import choose_file
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Dropped, Flow, Program, banner_of, side_panel_of
from port.toolkits.settings import Settings
from port.tools.launcher import preferences
from port.tools.launcher.workbench import Workbench

_KEYS = (
    ("1 to 5", "Play a game. Quitting it comes back here."),
    ("H, J", "Host a game for friends on other machines, or join one"),
    ("R, V, T, I, S", "Replays, the viewer, test cards, import, settings"),
    ("Drop a file", "Open a save, recording, picture, disk or module"),
    ("Q", "Quit"),
)
_OPEN = "open", ""


class Launcher:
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
        self._settings, self._warn, self._seed = settings, warn, seed
        self._bench, self._folder = Workbench(), Path.home()
        self._to_open = first
        """A file that has been given or dropped, and is yet to be opened."""
        self.running: Program | None = None

    @property
    def title(self) -> str:
        return self.running.title if self.running else "Rasterfront"

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        return self.running.keys if self.running else _KEYS

    @property
    def sound(self) -> Stream | None:
        return self.running.sound if self.running else None

    @property
    def screen(self) -> ProgramScreen:
        return self.running.screen if self.running else self._bench.screen

    @property
    def side_panel(self) -> Lcd | None:
        return side_panel_of(self.running)

    @property
    def banner(self) -> tuple[str, ...]:
        return banner_of(self.running)

    def run(self) -> Flow[None]:
        desktop = self._bench.desktop
        if self._settings.faults:
            yield from ask(
                desktop, "SETTINGS", f"{printable(self._settings.faults[0])}\n\nThe usual value is used."
            )
        while True:
            begun = [name for name in games.DESCRIPTIONS if unfinished_files(user_folder("saves", name))]
            action, name = (
                _OPEN if self._to_open else (yield from self._until_dropped(self._bench.choose(begun)))
            )
            if name == "Quit":
                return
            try:
                if path := self._to_open:
                    from port.tools.launcher.opening import program_for

                    self._to_open = None
                    self.running = program_for(path, self._warn, self._seed)
                elif name in ("Host", "Join"):
                    yield from self._play_live(name)
                elif action == "tool":
                    self.running = yield from self._tool(name)
                elif action == "results":
                    from port.toolkits.intuition.results_requester import show_results

                    yield from show_results(
                        desktop, name, games.DESCRIPTIONS[name].title, user_folder("saves", name)
                    )
                elif action == "continue":
                    self.running = yield from self._continue(name)
                else:
                    self.running = self._game(name, None)
                if self.running:
                    yield from self.running.run()
                self._bench.news = getattr(self.running, "farewell", "")
                self.running = None
            except InputError as error:
                self.running = None
                yield from ask(desktop, "RASTERFRONT", printable(error))

    def _until_dropped(self, choosing: Flow[tuple[str, str]]) -> Flow[tuple[str, str]]:
        """Wait for a choice, or give that up for a dropped file."""
        with closing(choosing):
            try:
                timer = next(choosing)
                while not isinstance(event := (yield timer), Dropped):
                    timer = choosing.send(event)
            except StopIteration as chosen:
                choice: tuple[str, str] = chosen.value
                return choice
        self._to_open = event.path
        return _OPEN

    def _play_live(self, name: str) -> Flow[None]:
        from port.tools.network_play.entrances import host, join

        desktop, warn = self._bench.desktop, self._warn
        with ExitStack() as sockets:
            entrance = (
                host(desktop, sockets, warn, self._seed) if name == "Host" else join(desktop, sockets, warn)
            )
            if program := (yield from entrance):
                self.running = program
                yield from program.run()
                self.running = None

    def _game(self, name: str, load: Path | None) -> Program:
        from port.tools.originals import launch_of

        return games.program_of(name, launch_of(name, self._warn, seed=self._seed, load=load))

    def _continue(self, name: str) -> Flow[Program | None]:
        from port.engine.unfinished import unfinished_games
        from port.toolkits.intuition.continue_requester import continue_game

        listing = partial(unfinished_games, user_folder("saves", name), games.summariser_of(name))
        title = games.DESCRIPTIONS[name].title
        return (yield from continue_game(self._bench.desktop, title, listing, partial(self._game, name)))

    def _pick(self, title: str, verb: str) -> Flow[Path | None]:
        path = yield from choose_file(self._bench.desktop, title, verb, self._folder, or_drawer=True)
        self._folder = self._folder if path is None else path if path.is_dir() else path.parent
        return path

    def _replay(self) -> Flow[Program | None]:
        from port.tools.originals import launch_of
        from port.tools.replay.chooser import choose_recording
        from port.tools.replay.program import Replay
        from port.tools.replay.seekable import SeekableRecording

        if (path := (yield from choose_recording(self._bench.desktop, self._folder))) is None:
            return None
        recording = SeekableRecording(path)
        return Replay(recording, launch_of(recording.rules.name, self._warn, seed=self._seed))

    def _viewer(self) -> Flow[Program | None]:
        from port.tools.viewer.program import Viewer

        text = "Show a picture, font, drawer or archive of yours, or some of our art?"
        match (yield from ask(self._bench.desktop, "VIEWER", text, ("Yours", "Our art", "Cancel"))):
            case 0 if path := (yield from self._pick("VIEW", "View")):
                return Viewer(path, self._warn)
            case 1:
                return Viewer(DATA / next(iter(games.NAMES)), self._warn)
        return None

    def _tool(self, name: str) -> Flow[Program | None]:
        desktop = self._bench.desktop
        if name == "Settings":
            yield from preferences.edit(desktop, self._settings)
        elif name == "Replays":
            return (yield from self._replay())
        elif name == "Test cards":
            from port.tools.cards.program import CardShow

            return CardShow("pal-lores")
        elif name == "Viewer":
            return (yield from self._viewer())
        elif name == "Import" and (
            path := (yield from self._pick("ORIGINALS: A DRAWER OR ARCHIVE", "Import"))
        ):
            from port.tools.launcher.importing import import_from

            yield from import_from(desktop, path)
        return None
