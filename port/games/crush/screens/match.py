"""The screen of a match. `play_match` calls its `show_update`, `hand_over`, `pause` and `decide`."""

import math
from collections import deque

from port.engine.contract import Order
from port.engine.hot_seat import HandOver, HotSeat
from port.engine.seat import Seat
from port.engine.updates import Update
from port.errors import InputError
from port.games.crush.rules.orders import Step
from port.games.crush.rules.pitch import Pitch
from port.games.crush.rules.state import View
from port.games.crush.screens.controls import MENU_COMMANDS, Command
from port.games.crush.screens.display import GameDisplay, Preferences
from port.games.crush.screens.game_menu import GameMenu
from port.games.crush.screens.hand_over import HandOverScreen
from port.games.crush.screens.human_turn import HumanTurn
from port.games.crush.screens.narrator import Narrator, split_at_turn_start, view_before
from port.games.crush.screens.scene import tile_centre
from port.games.crush.screens.sounds import Sounds
from port.games.crush.screens.words import result_box
from port.toolkits.intuition.match_files import MatchFiles
from port.toolkits.intuition.requester import ask
from port.toolkits.match_loop import THINK_PAUSE, play_match
from port.toolkits.program import Flow

_TICKING_SECONDS = 5
"""The clock ticks aloud for this many seconds before a turn runs out."""
_RESULT_SECONDS = 5


class MatchScreen:
    """Shows one match, from its first view to its result.

    Animations start from `Update.before`.
    """

    steps_between_pauses = 1
    """Input is read after every order of a computer's, so a key that cut an animation short acts at once."""

    def __init__(
        self, hot_seat: HotSeat[View], files: MatchFiles, preferences: Preferences, sounds: Sounds
    ) -> None:
        self._hot_seat, self._files = hot_seat, files
        hot_seat.ask_for_views_before()
        self.display = display = GameDisplay(Pitch(hot_seat.bystander.view().state), preferences, sounds)
        self._scene, self._narrator = display.scene, Narrator(display)
        self._menu = GameMenu(display, hot_seat, files)
        self._hand_over_screen = HandOverScreen(display, hot_seat, files, self._menu)
        self._human_turn: HumanTurn | None = None
        self._queued_orders: deque[Order] = deque()
        """The order that a person last gave, and the steps that are to follow it."""

    def run(self) -> Flow[None]:
        """Returns when the result has been shown. Raises ExitMatch if the match is left before that."""
        hot_seat, display, narrator = self._hot_seat, self.display, self._narrator
        display.wants_hand_overs |= hot_seat.is_by_file
        hot_seat.wants_hand_overs = display.wants_hand_overs
        hot_seat.update_viewer()
        earlier = hot_seat.view_before_recap
        narrator.cut_to(
            earlier if earlier and narrator.has_same_arena_and_players(earlier) else hot_seat.viewer.view()
        )
        display.look_at_action()
        if hot_seat.has_recap and not hot_seat.hand_over:
            yield from self._catch_up()
        yield from play_match(hot_seat, self)
        yield from self._show_result()
        yield from self._hand_over_screen.offer_result()

    def _catch_up(self) -> Flow[None]:
        """Tell any recap, and then show the viewer's team as it is now."""
        yield from self._narrator.tell_recap(self._hot_seat.take_recap())
        self._narrator.cut_to(self._hot_seat.viewer.view())
        self.display.look_at_action()

    def _follow_viewer(self) -> None:
        """Show the match from the current viewer's seat, if the scene still shows it from another."""
        if self._scene.seat != self._hot_seat.viewer.number:
            self._narrator.cut_to(self._hot_seat.viewer.view())

    def show_update(self, update: Update[View]) -> Flow[None]:
        """Animate an update. If the turn passes in it, the new turn's events are shown to the new viewer."""
        hot_seat, narrator = self._hot_seat, self._narrator
        if update.before is None or update.before.seat != self._scene.seat:
            narrator.cut_to(view_before(update))
        if update.sender is not None and not hot_seat.is_local_person(update.sender):
            self._human_turn = None
            narrator.prepare_for_watching()
        old_turn_events, new_turn_events = split_at_turn_start(update.events)
        yield from narrator.play(old_turn_events)
        if not new_turn_events:
            narrator.finish(update.view)
            return
        self._human_turn = None
        self._queued_orders.clear()
        hot_seat.update_viewer()
        if hot_seat.viewer.number != self._scene.seat:
            update = hot_seat.last_update or update
            yield from narrator.skip_to_turn_start(update)
        if not hot_seat.hand_over:  # or else `hand_over` opens the turn, when its coach has come
            yield from self._open_turn(update)

    def _open_turn(self, update: Update[View]) -> Flow[None]:
        """Animate the events with which an update begins the next turn."""
        if self._hot_seat.is_local_person(update.status.mover):
            self._narrator.prepare_for_person()
        else:
            self._narrator.prepare_for_watching()
        yield from self._narrator.play(split_at_turn_start(update.events)[1])
        self._narrator.finish(update.view)

    def hand_over(self, stop: HandOver) -> Flow[None]:
        """Wait for the next coach and any password, then show how his turn opened or what he missed."""
        self._follow_viewer()
        self._narrator.prepare_for_watching()
        yield from self._hand_over_screen.run(stop)
        update = self._hot_seat.last_update
        if update and split_at_turn_start(update.events)[1]:
            yield from self._narrator.skip_to_turn_start(update)
            yield from self._open_turn(update)
        else:
            yield from self._catch_up()

    def pause(self) -> Flow[None]:
        """Read input for a moment while a computer plays."""
        scene, narrator, mover = self._scene, self._narrator, self._hot_seat.status.mover
        if self._hot_seat.is_local_person(mover):  # his turn is about to begin, and any key is meant for that
            return
        self._follow_viewer()
        narrator.prepare_for_watching()
        prompt = f"{scene.pitch.state.teams[mover].name} to play. {narrator.advice} Esc for options."
        if scene.prompt != prompt:
            scene.prompt, scene.seconds = prompt, None
            self.display.draw()
        command = yield from self.display.next_command(THINK_PAUSE)
        if command and command.name in MENU_COMMANDS:
            yield from self._menu.obey(command.name)
        elif command:
            narrator.interrupt_watching(command)

    def report_failed_autosave(self, error: InputError) -> Flow[None]:
        self._follow_viewer()
        self.display.controls.forget_held_inputs()  # the requester will consume their releases
        self.display.draw()
        yield from self._files.report_failed_autosave(error)

    def decide(self, seat: Seat[View]) -> Flow[None]:
        """Submit a person's next order: the next step of a walk, or else one that is chosen now."""
        self._follow_viewer()
        if not self._advance_queue(seat):
            self._queued_orders = deque((yield from self._choose_orders(seat)))
            self._narrator.prepare_for_person()
            self._scene.prompt = "Any key skips ahead."
        if self._queued_orders:
            seat.submit(self._queued_orders[0])

    def _advance_queue(self, seat: Seat[View]) -> bool:
        """Drop the order that was last given, and return whether it was a step that another can follow."""
        last = self._queued_orders.popleft() if self._queued_orders else None
        has_arrived = isinstance(last, Step) and self._scene.pitch.players[last.player].tile == last.to
        return has_arrived and bool(self._queued_orders) and seat.why_refused(self._queued_orders[0]) is None

    def _choose_orders(self, seat: Seat[View]) -> Flow[list[Order]]:
        """A person's next order, or the steps of a walk. There are none if time is up or a coach changes."""
        self._narrator.prepare_for_person()
        if turn := self._human_turn:
            turn.resume()
        else:
            turn = self._human_turn = HumanTurn(self.display)
        status = seat.status
        while seat.status == status:
            turn.update_scene()
            if (command := (yield from self._command_in_time(seat))) is None:
                break
            if not command.name.startswith("point"):
                turn.put_away_summary()
            if command.name in MENU_COMMANDS and not (
                command.name == "escape" and turn.has_something_to_cancel
            ):
                yield from self._menu.obey(command.name)
            elif command.name == "end" and not (yield from self._confirm_ending(turn)):
                continue
            elif orders := turn.obey(command):
                return orders
        return []

    def _confirm_ending(self, turn: HumanTurn) -> Flow[bool]:
        """Ask, if anyone who could step off a warp node would be left on it. Going back selects him."""
        if not (players := turn.left_on_nodes):
            return True
        self.display.controls.forget_held_inputs()
        names = " and ".join(player.name for player in players)
        where = "are still on warp nodes" if players[1:] else "is still on a warp node"
        risk = "Whoever stands on one is bounced by the next to warp there, and may become a blob."
        buttons = "End turn", "Go back"
        goes_back = yield from ask(self.display.desktop, "END THE TURN?", f"{names} {where}. {risk}", buttons)
        if goes_back:
            turn.select(players[0])
        return not goes_back

    def _command_in_time(self, seat: Seat[View]) -> Flow[Command | None]:
        """The next command, or None if the turn's time runs out first. The clock runs nowhere but here."""
        display, scene, left = self.display, self._scene, seat.seconds_left
        scene.seconds = None if left is None else math.ceil(left)
        display.draw()
        while left != 0:
            before = display.now
            command = yield from display.next_command()
            if command and (command.name, command.number) != ("point", scene.cursor):
                return command  # anything but pointing at the tile that is already under the cursor
            if left is not None:  # `display.now` advances only when there was no command
                status = seat.status
                self._hot_seat.spend(display.now - before)
                left = seat.seconds_left if seat.status == status else 0
                self._show_clock(math.ceil(left or 0))
        return None

    def _show_clock(self, seconds: int) -> None:
        if seconds != self._scene.seconds:
            self._scene.seconds = seconds
            self.display.draw()
            if seconds <= _TICKING_SECONDS:
                self.display.play_sound("tick")

    def _show_result(self) -> Flow[None]:
        display, scene = self.display, self._scene
        self._follow_viewer()
        self._narrator.prepare_for_watching()
        state, scene.box = scene.pitch.state, result_box(scene.pitch)
        if state.winner is not None and scene.pitch.ball is not None:
            scene.selected = state.carrier
            display.camera.follow(tile_centre(scene.pitch.ball))
        scene.prompt = "The game is over. Click, or press Enter, to go on."
        display.play_sound("whistle" if state.winner is None else "goal")
        display.draw()
        end = display.now + _RESULT_SECONDS
        while display.now < end:
            command = yield from display.next_command()
            if command and command.name in ("act", "click", "escape"):
                display.desktop.swallow_character()
                return
