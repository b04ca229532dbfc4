"""Steel Fortress as a program: the title, the choice of game, play, and the victory."""

from port.engine.saves import Leave
from port.engine.sitting import Sitting
from port.errors import InputError, printable
from port.games.steel_fortress import opponent
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.screens import covers
from port.games.steel_fortress.screens.commands import Loaded, load
from port.games.steel_fortress.screens.play import Play
from port.games.steel_fortress.screens.seating import Seating, choose_seating
from port.games.steel_fortress.screens.table import Table, open_desktop, show_empty_table
from port.toolkits.intuition.requester import ask
from port.toolkits.intuition.save_requesters import SaveRequesters
from port.toolkits.program import Flow, Launch


class SteelFortressProgram:
    title = "Steel Fortress"
    sound = None
    keys: tuple[tuple[str, str], ...] = (
        ("Arrows", "Point at a territory"),
        ("Enter or Space", "Choose it, as a click does"),
        ("Esc", "Call off the choice of attacker"),
        ("1, 5, 0", "Set the ARMS BOX to 1, 5 or 10"),
        ("Space or a click", "Skip the computer's moves, or halt an attack"),
        ("Ctrl+P", "Play cards"),
        ("Ctrl+H", "Hidden armies, in anyone's turn"),
        ("Ctrl+E", "End the turn"),
        ("Ctrl+D", "Dispatches: what has happened"),
        ("Ctrl+S, Ctrl+L", "Save, load"),
        ("Ctrl+R, Ctrl+Q", "Restart, quit"),
        ("A, M, G, C, H", "In battle: attack, mode, General, Commander, hidden"),
    )

    def __init__(self, launch: Launch) -> None:
        self._desktop = open_desktop(launch)
        self.screen = self._desktop.screen
        self.play: Play | None = None
        self._first = None if launch.load is None else load(launch.load)
        self._sitting = Sitting(launch.saves, opponent.create, launch.seed, launch.record, launch.warn)
        self._files = SaveRequesters(self._desktop, launch.saves / "game.json")
        self._seating = Seating()

    def run(self) -> Flow[None]:
        step: str | Loaded = self._first or "title"
        while step != "quit":
            if step == "title":
                step = yield from self._title()
            elif isinstance(step, str):
                step = yield from self._new_game()
            else:
                step = yield from self._play(step)

    def _title(self) -> Flow[str | Loaded]:
        choice = yield from covers.title(self._desktop, self._sitting.autosave.is_file())
        if choice != "Continue":
            return "restart" if choice == "BEGIN" else "quit"
        try:
            return load(self._sitting.autosave)
        except InputError as error:
            yield from ask(self._desktop, "NOT LOADED", printable(error))
            return "title"

    def _new_game(self) -> Flow[str | Loaded]:
        show_empty_table(self._desktop)
        self._desktop.set_title("Steel Fortress: how many players?")
        choice = yield from choose_seating(self._desktop, self._seating)
        if choice == "load":
            return (yield from self._files.load(load)) or "restart"
        if isinstance(choice, str):
            return "title"
        self._seating = count, names, controllers = choice
        return SteelFortress.start(self._sitting.seed, controllers[:count], names), {}

    def _play(self, loaded: Loaded) -> Flow[str | Loaded]:
        game, passwords = loaded
        match = self._sitting.begin(game, passwords)
        show_empty_table(self._desktop)
        table = Table(self._desktop, match)
        table.draw(self.title)
        self.play = Play(table, self._files)
        outcome = None
        try:
            with self._sitting.keeping(match):
                yield from self.play.run()
        except Leave as leave:
            outcome = leave.to
        if outcome is None:
            outcome = (
                "quit" if (yield from covers.victory(self._desktop, game.view(None))) == "Quit" else "restart"
            )
        return outcome
