"""What can be done at any pause in a match: the options, the help, saving, loading and leaving."""

from port.engine.contract import Controller
from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HotSeat
from port.errors import printable
from port.games.crush.rules.state import View
from port.games.crush.screens import options
from port.games.crush.screens.display import GameDisplay
from port.games.crush.screens.help import show_help
from port.games.crush.screens.log_view import show_log
from port.toolkits.intuition.match_files import MatchFiles
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Flow


class GameMenu:
    """Obeys the MENU_COMMANDS of one match."""

    def __init__(self, display: GameDisplay, hot_seat: HotSeat[View], files: MatchFiles) -> None:
        self._display, self._hot_seat, self._files = display, hot_seat, files
        self._last_levels: dict[int, Controller] = {}
        """For each team that was taken from a computer, the level that A.I. Control gives it back to."""

    def obey(self, command: str) -> Flow[None]:
        """Raises ExitMatch if the player leaves, or loads another game."""
        display, scene = self._display, self._display.scene
        display.controls.forget_held_inputs()
        scene.prompt, scene.hint = "The game is paused. Esc goes back to it.", ""
        display.draw()
        if command in ("options", "escape"):
            command = yield from self._choose_options()
        match command:
            case "help":
                yield from show_help(display.desktop)
            case "log":
                if (tile := (yield from show_log(display.desktop, scene.pitch))) is not None:
                    display.camera.shows_all, scene.cursor = False, tile
                    display.look_at(tile)
            case "save":
                if path := (yield from self._files.save(self._hot_seat)):
                    scene.hint = f"Saved as {printable(path.name)}."
            case "load":
                yield from self._files.load_in_match()
            case "exit":
                text = "The game is kept. Continue, on the title screen, takes it up again."
                choice = yield from ask(display.desktop, "EXIT GAME", text, ("Title", "Quit", "Cancel"))
                if choice < 2:
                    raise ExitMatch(("title", "quit")[choice])

    def _choose_options(self) -> Flow[str]:
        """Apply what is chosen in the options, and return the command of the button that closed them."""
        display, state = self._display, self._display.scene.pitch.state
        command, controllers = yield from options.choose(
            display, self._last_levels.get(state.current, "normal")
        )
        self._hot_seat.wants_hand_overs = display.wants_hand_overs
        for seat, (team, controller) in enumerate(zip(state.teams, controllers, strict=True)):
            if controller != team.controller:
                if team.controller != "human":
                    self._last_levels[seat] = team.controller
                self._hot_seat.change_controller(seat, controller)
        return command
