"""A match from its first move to its last, as the match loop asks for it to be shown."""

from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HandOver, HotSeat
from port.engine.seat import Seat
from port.engine.updates import Update
from port.errors import InputError
from port.games.steel_fortress.rules.events import Conquered, TurnBegan
from port.games.steel_fortress.rules.orders import Defend
from port.games.steel_fortress.rules.state import OPEN_SET_UP, Phase
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import title_screens
from port.games.steel_fortress.screens.commands import Commands
from port.games.steel_fortress.screens.context import MatchContext
from port.games.steel_fortress.screens.hand_over import admit_player, hold_back_recap
from port.games.steel_fortress.screens.human_defence import HumanDefence
from port.games.steel_fortress.screens.human_turn import HumanTurn
from port.games.steel_fortress.screens.map_screen import show_empty_map
from port.games.steel_fortress.screens.narrator import SKIP_HINT
from port.games.steel_fortress.screens.sounds import Sounds
from port.games.steel_fortress.screens.watching import show_recap
from port.toolkits.intuition import menus
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.match_files import MatchFiles
from port.toolkits.match_loop import THINK_PAUSE, play_match
from port.toolkits.program import Flow, KeyDown, MouseDown, Timer

_OUT_HINT = "  [You are out: Ctrl+R]"


def _begins_viewers_turn(before: View, update: Update[View]) -> bool:
    """Hiding counts as a turn of its own, even straight after the same player's placing."""
    view = update.view
    begins_hiding = before.phase in OPEN_SET_UP and view.phase is Phase.HIDE
    return view.seat == view.current and (
        begins_hiding or TurnBegan(view.current, view.round) in update.events
    )


class FortressScreens:
    """Steel Fortress's `MatchScreens`. They show the computers' moves, and pass people's turns on."""

    steps_between_pauses = 6

    def __init__(self, desktop: Desktop, hot_seat: HotSeat[View], files: MatchFiles, sounds: Sounds) -> None:
        self.context = context = MatchContext(desktop, hot_seat, files, sounds)
        self._hot_seat, self._screen, self._narrator = hot_seat, context.screen, context.narrator
        self._commands = Commands(context)
        self._turn, self._defence = HumanTurn(context, self._commands), HumanDefence(context)
        self._is_showing_a_move = False
        """Whether the screen is as a computer's move left it, and may stay so while the next is decided."""

    def run(self) -> Flow[None]:
        """Returns when the game is won. Raises ExitMatch if the player leaves it."""
        show_empty_map(self.context.desktop, self.context.view.board)
        self._screen.draw("Steel Fortress")
        yield from play_match(self._hot_seat, self)
        self.context.catch_up()
        yield from self._show_recap()

    def show_update(self, update: Update[View]) -> Flow[None]:
        narrator, before, sender = self._narrator, self.context.view, update.sender
        self.context.take_update(update)
        self._prepare_to_watch()
        is_by_hand = sender is None or (
            self._hot_seat.is_local_person(sender) and not isinstance(update.order, Defend)
        )
        is_animated = not (is_by_hand or narrator.skipping)
        self._is_showing_a_move = is_animated and (self._is_showing_a_move or bool(update.events))
        yield from narrator.tell(update.events, is_watched=not is_by_hand)
        if _begins_viewers_turn(before, update) and not self.context.is_alone:
            self._hot_seat.dismiss()
        if self._everyone_is_out and not update.status.is_over:
            yield from self._show_any_defeat(update)
        if before.current != update.view.current and not update.status.people_in_play:
            narrator.skipping = False
        if is_animated:
            yield from self._take_watchers_input()

    def _show_any_defeat(self, update: Update[View]) -> Flow[None]:
        """If this order has put the last person out, offer to watch the rest. Leaving raises ExitMatch."""
        desktop, view = self.context.desktop, update.view
        for event in update.events:
            if isinstance(event, Conquered) and event.victim in self._own_seats:
                self._screen.clear_marks()
                labels = "Watch", "New game", "Quit"
                self._narrator.sounds.play_tune("defeat")
                if (choice := (yield from title_screens.defeat(desktop, view, event, labels))) != "Watch":
                    raise ExitMatch("quit" if choice == "Quit" else "restart")
                show_empty_map(desktop, view.board)
                self._narrator.skipping = self._is_showing_a_move = False

    def hand_over(self, stop: HandOver) -> Flow[None]:
        context, screen = self.context, self._screen
        context.catch_up()
        if (yield from self._leave_to_quick_set_up()):
            return
        screen.selected = None
        screen.buttons = self._commands.available(is_own_turn=False)
        hold_back_recap(context)
        is_admitted = yield from admit_player(context, stop)
        screen.held_view = None
        if not is_admitted:
            choice: int | str | None = "redraw"
            while choice == "redraw":
                screen.draw(f"{context.name_of(stop.seat)}: click the map or press Enter to go on")
                choice = yield from self._commands.next_choice()
            if isinstance(choice, str):
                yield from self._commands.run(choice)

    def decide(self, seat: Seat[View]) -> Flow[None]:
        self.context.catch_up()
        if attack := self.context.view.attack:
            self._prepare_to_watch()
            if not (yield from self._defence.answer(seat, attack)):
                yield from self._take_watchers_input(may_skip=False)
        elif not (yield from self._leave_to_quick_set_up()):
            yield from self._show_recap()
            yield from self._turn.take_input(seat)

    def pause(self) -> Flow[None]:
        context = self.context
        if not self._is_showing_a_move:
            context.catch_up()
            self._prepare_to_watch()
            self._screen.clear_marks()
            hint = _OUT_HINT if self._everyone_is_out else ""
            self._screen.draw(f"{context.name_of(context.view.current)} is moving...{hint}")
            self._is_showing_a_move = True
        yield from self._take_watchers_input()

    def report_failed_autosave(self, error: InputError) -> Flow[None]:
        return self.context.files.report_failed_autosave(error)

    @property
    def _own_seats(self) -> set[int]:
        """The seats of the people whom this screen plays for."""
        return self._hot_seat.present if self._hot_seat.is_remote else set(self._hot_seat.status.human_seats)

    @property
    def _everyone_is_out(self) -> bool:
        return bool(self._own_seats) and self._own_seats <= set(self._hot_seat.status.seats_out)

    def _prepare_to_watch(self) -> None:
        self._narrator.hint = _OUT_HINT if self._everyone_is_out else SKIP_HINT
        self._screen.buttons = self._commands.available(is_own_turn=False)

    def _leave_to_quick_set_up(self) -> Flow[bool]:
        """Stop watching, as a person's move is due; but in a quick set-up have the computer make it."""
        context = self.context
        is_quick = context.wants_quick_set_up and context.view.phase in OPEN_SET_UP
        self._narrator.skipping, self._is_showing_a_move = is_quick, False
        if is_quick:
            self._hot_seat.stand_in()
            yield from self.pause()
        elif self._screen.marked is not None:
            self._screen.clear_marks()
        return is_quick

    def _show_recap(self) -> Flow[None]:
        if recap := self._hot_seat.take_recap():
            yield from show_recap(self.context.desktop, recap, self._narrator)

    def _take_watchers_input(self, may_skip: bool = True) -> Flow[None]:
        """See to what has been pressed in another's turn: the menus, Hidden, or any other key to skip."""
        desktop = self.context.desktop
        event = yield from desktop.next_input(Timer(THINK_PAUSE))
        if event is None or self._hot_seat.status.is_over:
            return
        if menus.is_menu_input(desktop, event):
            yield from self._commands.run((yield from self._commands.pick_from_menus(event)))
        elif self._screen.read_input(event) == "hidden":
            yield from self._commands.run("hidden")
        elif may_skip and isinstance(event, KeyDown | MouseDown):
            self._narrator.skipping = True
