"""The one loop that shows a match on any game's screens."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from port.engine.hot_seat import HandOver, HotSeat
from port.engine.seat import Seat
from port.engine.updates import Status, Update
from port.errors import InputError
from port.toolkits.program import Flow, Timer

View = TypeVar("View")
THINK_PAUSE = 0.001
"""Seconds between two slices of a computer's work, in which the window draws and takes input."""
_STEPS_IN_A_REQUESTER = 16
HOST_PAUSE = 0.004
"""Seconds between two looks for a distant host's answer. Input is held back for the screens meanwhile."""


class MatchScreens(Protocol[View]):
    """A game's screens for a match. Any of these may raise ExitMatch."""

    @property
    def steps_between_pauses(self) -> int:
        """How many of the host's steps take about a hundredth of a second."""

    def show_update(self, update: Update[View]) -> Flow[None]:
        """Animate what the viewer saw of an order."""

    def hand_over(self, stop: HandOver) -> Flow[None]:
        """Hide all secrets, and have the next player admitted. It is called again if that was not done."""

    def decide(self, seat: Seat[View]) -> Flow[None]:
        """Take a person's input. Return after giving an order, or whenever the game may have changed."""

    def pause(self) -> Flow[None]:
        """Show that a computer is at work, wait for THINK_PAUSE, and see to any input."""

    def report_failed_autosave(self, error: InputError) -> Flow[None]:
        """Tell the player that the game could not be autosaved."""


class HostTimer(Timer):
    """A wait for a distant host. No input is sent in its place."""


def await_host(seat: Seat[Any]) -> Flow[str | None]:
    """Wait until the outcome of a seat's orders is known. Returns a distant host's refusal, if any."""
    while seat.awaits_host:
        yield HostTimer(HOST_PAUSE)
    return seat.take_refusal()


def play_match(hot_seat: HotSeat[View], screens: MatchScreens[View]) -> Flow[None]:
    """Show a match until it is over, and its last update has been shown."""
    steps = 0
    while True:
        while update := hot_seat.next_update():
            yield from screens.show_update(update)
        hot_seat.update_viewer()
        if hot_seat.status.is_over:
            return
        if error := hot_seat.autosave():
            yield from screens.report_failed_autosave(error)
            continue
        if stop := hot_seat.hand_over:
            yield from screens.hand_over(stop)
            continue
        awaits_host = hot_seat.viewer.awaits_host
        seat = None if awaits_host else hot_seat.awaited
        if hot_seat.has_updates:  # a remote seat takes in messages when it is asked either question
            continue
        if awaits_host:
            yield HostTimer(HOST_PAUSE)
        elif seat:
            steps = 0
            yield from screens.decide(seat)
        elif steps >= screens.steps_between_pauses and hot_seat.is_computers_move:
            steps = 0
            yield from screens.pause()
        else:
            steps += max(hot_seat.advance(max(screens.steps_between_pauses - steps, 1)), 1)


def collect_updates(hot_seat: HotSeat[Any], pause: Callable[[], Flow[object]]) -> Flow[list[Update[Any]]]:
    """Let the other seats answer an order, and return the updates. It is for a requester that stays open.

    If `pause` returns True, as when the player reaches for the menus, the rest is left to `play_match`.
    """
    updates = []
    while True:
        yield from await_host(hot_seat.viewer)
        while update := hot_seat.next_update():
            updates.append(update)
        if hot_seat.hand_over or not (steps := hot_seat.advance(_STEPS_IN_A_REQUESTER)):
            return updates
        if steps == _STEPS_IN_A_REQUESTER and (yield from pause()):
            return updates


def who_moves(status: Status) -> str:
    """What to call whoever is being waited for, at the start of a sentence."""
    return "The other player" if status.deciding_seat in status.human_seats else "The computer"
