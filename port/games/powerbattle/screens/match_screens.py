"""A match from turn to turn: which screen shows each thing that the turn loop asks for."""

from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HandOver, HotSeat
from port.engine.seat import Seat
from port.engine.updates import Update
from port.errors import InputError
from port.games.powerbattle.rules.orders import EndTurn, Resign
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens import title_screens, waiting
from port.games.powerbattle.screens.animation import replay_report
from port.games.powerbattle.screens.briefing import show_briefing
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.file_commands import FileCommands
from port.games.powerbattle.screens.hand_over import hand_over
from port.games.powerbattle.screens.map_viewport import MapViewport
from port.games.powerbattle.screens.original import workbench
from port.games.powerbattle.screens.original.turn_screen import OriginalTurnScreen
from port.games.powerbattle.screens.seat_screen import SeatScreen
from port.games.powerbattle.screens.turn_screen import TurnScreen
from port.toolkits.intuition.match_files import MatchFiles
from port.toolkits.intuition.requester import ask
from port.toolkits.match_loop import THINK_PAUSE, await_host, who_moves
from port.toolkits.program import Flow

_STEPS_BETWEEN_PAUSES = 16
_WATCH_SECONDS = 0.4
"""How long each turn stays on the screen when only computers play."""


class BattleScreens:
    """PowerBattle's `MatchScreens`. Others' moves are not shown as they are made, but later as a report."""

    def __init__(self, display: GameDisplay, hot_seat: HotSeat[View], files: MatchFiles) -> None:
        self._display, self._hot_seat, self._files = display, hot_seat, files
        self.file_commands = FileCommands(display, files, hot_seat)
        self._turn_screen = self._new_turn_screen()
        self._names, self._status = hot_seat.bystander.view().names, hot_seat.status
        self._is_turn_shown = False
        """Whether the present turn has been opened: with its report, or with the computer's backdrop."""

    def _new_turn_screen(self) -> SeatScreen:
        kind = OriginalTurnScreen if self._display.is_original else TurnScreen
        return kind(
            self._display, self._hot_seat.bystander.view(), self.file_commands, self._show_waiting_updates
        )

    @property
    def turn_screen(self) -> SeatScreen:
        """The modern screen or the original. One that has just been chosen takes over from the other."""
        if isinstance(self._turn_screen, OriginalTurnScreen) != self._display.is_original:
            old, self._turn_screen = self._turn_screen, self._new_turn_screen()
            self._turn_screen.take_over(old)
        return self._turn_screen

    @property
    def steps_between_pauses(self) -> int:
        """No steps until a computer's turn has been shown, so that even the shortest one is."""
        return _STEPS_BETWEEN_PAUSES if self._is_turn_shown else 0

    def _begin_turn(self) -> Flow[None]:
        """Give a person any briefing and their report, once in a turn, before their journeys go on."""
        if not self._is_turn_shown:
            self._is_turn_shown = True
            view = self._hot_seat.viewer.view()
            if view.terms.briefing and not view.turns:
                yield from self._brief(view)
            yield from self.turn_screen.begin_turn(view, self._hot_seat.last_events)

    def _brief(self, view: View) -> Flow[None]:
        self.turn_screen.show_view(view)
        if isinstance(viewport := self.turn_screen.viewport, MapViewport):
            viewport.centre_if_whole()
            viewport.draw()
            viewport.announce("", "Ctrl+I shows the briefing again.")
        yield from show_briefing(self._display.open_for_requesters(), view)

    def _show_waiting_updates(self) -> Flow[None]:
        yield from await_host(self._hot_seat.viewer)
        while update := self._hot_seat.next_update():
            yield from self.show_update(update)

    def show_update(self, update: Update[View]) -> Flow[None]:
        before, self._status = self._status, update.status
        if update.sender is None or not self._hot_seat.is_local_person(update.sender):
            for loser in sorted(set(before.people_in_play) - set(update.status.people_in_play)):
                yield from self._tell_defeat(loser, update)
            if update.status.is_over and self.turn_screen.shown_seat in update.status.people_in_play:
                yield from self._show_last_moves(update.view)
        elif isinstance(update.order, Resign):
            yield from self._offer_to_watch(update.sender, update)
        elif not isinstance(update.order, EndTurn):
            yield from self._begin_turn()
            yield from self.turn_screen.show_update(update)
        if update.status.turn != before.turn:
            self._is_turn_shown = False

    def hand_over(self, stop: HandOver) -> Flow[None]:
        self.turn_screen.shown_seat = None
        return hand_over(self._display, self._hot_seat, stop, self.file_commands)

    def decide(self, seat: Seat[View]) -> Flow[None]:
        yield from self._begin_turn()
        yield from self.turn_screen.take_command(seat)

    def pause(self) -> Flow[None]:
        seconds, (number, mover) = THINK_PAUSE, self._status.turn
        if not self._is_turn_shown:
            self._is_turn_shown = True
            self._show_backdrop(f"{who_moves(self._status)} is moving")
            if not self._status.people_in_play:
                seconds += _WATCH_SECONDS
        text = f"{self._names[mover]}, turn {number}. Esc pauses."
        is_hidden = self.turn_screen.shown_seat is None
        waiting.show_progress(self._display, text, self._hot_seat.progress, is_hidden)
        screen = self._display.screen
        command = yield from waiting.wait_for_command(self._display, seconds)
        if command == "screen":
            self._display.switch_screen()
        elif command:
            yield from self.file_commands.run(command)
        if self._display.screen is not screen:
            self._show_backdrop(f"{who_moves(self._status)} is moving")

    def report_failed_autosave(self, error: InputError) -> Flow[None]:
        self._show_backdrop(f"Round {self._status.round}")
        return self._files.report_failed_autosave(error)

    def _show_backdrop(self, caption: str) -> None:
        """Draw the map of the seat that may be shown now; with none, only the mover's name and a caption."""
        viewer, mover = self._hot_seat.viewer, self._status.mover
        if viewer.number is not None:
            self.turn_screen.show_view(viewer.view())
            return
        self.turn_screen.shown_seat = None
        if self._display.is_original:
            workbench.show_page(self._display, workbench.Page({}, f"{self._names[mover]}\n{caption}"))
        else:
            backdrop = title_screens.darkness(self._display)
            title_screens.show_banner(self._display, backdrop, self._names[mover], caption, mover)

    def _tell_defeat(self, seat: int, update: Update[View]) -> Flow[None]:
        """Tell a person that a computer has knocked them out, after their last report if their map shows."""
        if self.turn_screen.shown_seat == seat:
            yield from replay_report(self.turn_screen.viewport, update.view.report)
        self._is_turn_shown = False  # the viewer is about to change
        if update.status.is_over or update.status.people_in_play:
            desktop = self._display.open_for_requesters()
            yield from ask(desktop, "DEFEAT", f"{self._names[seat]} has lost everything.")
        yield from self._offer_to_watch(seat, update)

    def _show_last_moves(self, view: View) -> Flow[None]:
        """Show a person what they saw of the turn in which a computer ended the game."""
        if view.seat == self.turn_screen.shown_seat:
            self.turn_screen.show_view(view)
            yield from replay_report(self.turn_screen.viewport, view.report)

    def _offer_to_watch(self, seat: int, update: Update[View]) -> Flow[None]:
        """Ask the last person to leave a game whether to watch the rest of it."""
        if not (update.status.is_over or update.status.people_in_play):
            text = f"{self._names[seat]} is out. The computers fight on."
            if (yield from ask(self._display.open_for_requesters(), "DEFEAT", text, ("Watch", "Leave"))):
                raise ExitMatch("title")
