"""A network game as a program: the lobby, and then the game's own program with chat laid over it."""

from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

from chipset.amiga import Screen
from port import games
from port.engine.results import ResultKeeper
from port.errors import InputError
from port.network.guest import keep_recording, seat_on_arrival
from port.network.link import Link
from port.network.remote_hot_seat import RemoteHotSeat
from port.network.remote_seat import LinkError, OutOfStep, RemoteSeat
from port.toolkits.launch import Launch
from port.toolkits.match_loop import THINK_PAUSE, HostTimer
from port.toolkits.program import (
    Flow,
    FocusLost,
    Input,
    KeyDown,
    MouseMove,
    OuterProgram,
    Timer,
)
from port.tools.network_play.chat_banner import ChatBanner
from port.tools.network_play.lobby import POLL_SECONDS, HostControls, LobbyScreen

_KEYS = (("F2 or Ctrl+Shift+T", "Chat: Enter sends, Esc cancels"), ("F3 or Ctrl+Shift+L", "The lobby"))
_OWN_KEYS: dict[Input, str] = {
    KeyDown("f2"): "chat",
    KeyDown("t", amiga=True, shift=True): "chat",
    KeyDown("f3"): "lobby",
    KeyDown("l", amiga=True, shift=True): "lobby",
}
_MAX_HELD, _IDLE_PAUSE = 64, 0.03


class GuestProgram(OuterProgram):
    """Plays one seat of a hosted game in a window. The player who hosts is a guest too, with `controls`."""

    def __init__(
        self, link: Link, launch_for: Callable[[str], Launch], controls: HostControls | None = None
    ) -> None:
        self._link, self._launch_for = link, launch_for
        self._lobby, self._chat = LobbyScreen(link, controls), ChatBanner(link)
        self.seat: RemoteSeat | None = None
        self._has_kept_result = False
        super().__init__("Rasterfront lobby", self._lobby.screen)

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        return _KEYS + (self.running.keys if self.running else ())

    @property
    def banner(self) -> tuple[str, ...]:
        return self._chat.lines if self.running else ()

    def run(self) -> Flow[None]:
        """Raises InputError if the host refuses the guest, or cannot be reached at first."""
        if not (yield from self._lobby.wait_for(self._has_arrived)):
            return
        seat = self.seat
        assert seat
        if not (seat.status.is_over or (yield from self._lobby.run(seat.rules.name, seat.seat, True))):
            return
        self._chat.follow()
        self._chat.announce(f"You are player {seat.seat + 1}. F2 is chat, and F3 the lobby.")
        launch = self._launch_for(seat.rules.name)
        while True:
            try:
                yield from self._play(seat, launch)
                return
            except OutOfStep:
                seat.updates.clear()
            except LinkError as error:
                raise InputError(error) from error

    def _has_arrived(self) -> bool:
        self.seat = seat_on_arrival(self._link)
        return self.seat is not None

    def _play(self, seat: RemoteSeat, launch: Launch) -> Flow[None]:
        """Step the game's program. Input that comes while it awaits the host is held, and given after."""
        hot_seat, held = RemoteHotSeat(seat), deque[Input]()
        self.running = games.program_of(seat.rules.name, replace(launch, game=hot_seat.loaded))
        with closing(self.running.run()) as flow, suppress(StopIteration):
            timer = next(flow)
            while True:
                self._keep_up(hot_seat, seat, launch)
                if held and not isinstance(timer, HostTimer):
                    timer = flow.send(held.popleft())
                elif (event := (yield self._wait_in_place_of(timer))) is None:
                    timer = timer and flow.send(None)
                elif self._chat.takes(event):
                    pass
                elif _OWN_KEYS.get(event) == "chat":
                    self._chat.open()
                elif _OWN_KEYS.get(event) == "lobby":
                    held.append(FocusLost())
                    if not (yield from self._visit_lobby(seat)):
                        return
                else:
                    self._hold(event, held)

    def _wait_in_place_of(self, timer: Timer | None) -> Timer:
        """The program's timer, but longer if it only polls for a distant player who has sent nothing."""
        if timer and timer.deadline is None and not (timer.animation or self._link.has_mail):
            is_polling = timer.seconds <= THINK_PAUSE or (isinstance(timer, HostTimer) and self._link.trouble)
            timer.seconds = _IDLE_PAUSE if is_polling else timer.seconds
        return timer or Timer(POLL_SECONDS)

    def _hold(self, event: Input, held: deque[Input]) -> None:
        if isinstance(event, MouseMove):
            if isinstance(screen := self.screen, Screen):
                screen.place_sprite((event.x, event.y))
            if held and isinstance(held[-1], MouseMove):
                held.pop()
        if held and (self._link.trouble or len(held) >= _MAX_HELD):  # they would come far too late
            held.clear()
            event = FocusLost()
        held.append(event)

    def _visit_lobby(self, seat: RemoteSeat) -> Flow[bool]:
        program, self.running = self.running, None
        plays_on = yield from self._lobby.run(seat.rules.name, seat.seat, False)
        self.running = program
        return plays_on

    def _keep_up(self, hot_seat: RemoteHotSeat, seat: RemoteSeat, launch: Launch) -> None:
        """See to what has come from the server while the screens were not looking."""
        self._chat.follow()
        if hot_seat.notice:
            self._chat.announce(hot_seat.notice)
            hot_seat.notice = ""
        seat.check_for_interruption()
        if seat.final and not self._has_kept_result:
            self._has_kept_result = True
            ResultKeeper(launch.saves, launch.warn).note(seat.final, [seat.seat] if seat.is_ours else [])
            try:
                keep_recording(seat)
                self._chat.announce("The game's recording is under Replays.")
            except InputError as error:
                self._chat.announce(f"The recording was not kept ({error}). Join again to fetch it.")
