"""A replay as a program: it plays, obeys its controls, and runs a game that is taken over in its place."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import cycle

from chipset.amiga import Screen
from chipset.display import ProgramScreen
from port import games
from port.engine import takeover
from port.errors import InputError
from port.files import unused_name, write_file
from port.folders import user_folder
from port.formats.gif import GifWriter
from port.toolkits.audio.stream import Stream
from port.toolkits.launch import Launch
from port.toolkits.program import Flow, KeyDown, MouseDown, MouseMove, MouseUp, Program, Timer, Typed
from port.toolkits.spectator import CaptionedInTitle, Scrollable
from port.tools.replay import captions
from port.tools.replay.controls import KEYS, Command, ReplayControls
from port.tools.replay.export import add_frames
from port.tools.replay.seekable import SeekableRecording

_SPEEDS = 0.25, 0.5, 1, 2, 4, 8, 16, 64
_ANIMATED_UP_TO = 4
_ORDER_SECONDS, _SHORTEST_WAIT = 0.4, 0.05
"""Seconds from one order to the next, usually and at the least. At high speeds several go by at once."""
_HINT_SECONDS, _NOTICE_SECONDS, _INPUT_POLL_SECONDS = 2.0, 2.5, 0.001
_LONGEST_PASSWORD = 100
_INDEXING_PAUSE, _ORDERS_INDEXED_AT_ONCE = 0.02, 10


def _without_a_first_character(flow: Flow[None]) -> Flow[None]:
    """Run a flow, but drop the character of the key that started it, which it would take for a command."""
    with closing(flow), suppress(StopIteration):
        timer = next(flow)
        if isinstance(event := (yield timer), Typed):
            event = yield timer
        while True:
            event = yield flow.send(event)


class Replay:
    """The program that plays a recording."""

    def __init__(self, recording: SeekableRecording, launch: Launch) -> None:
        self.recording, self._launch = recording, launch
        self._spectator = games.spectator_of(recording.rules.name, launch)
        self._controls = ReplayControls()
        self.playing, self.speed, self.caption = True, 1.0, ""
        self.taken_over: Program | None = None

    @property
    def title(self) -> str:
        if self.taken_over:
            return self.taken_over.title
        title, spectator = f"Replay of {games.DESCRIPTIONS[self.recording.rules.name].title}", self._spectator
        return f"{title}: {spectator.title_text}" if isinstance(spectator, CaptionedInTitle) else title

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        own = self._spectator.view_keys if isinstance(self._spectator, Scrollable) else ()
        return self.taken_over.keys if self.taken_over else KEYS + own

    @property
    def sound(self) -> Stream | None:
        return (self.taken_over or self._spectator).sound

    @property
    def screen(self) -> ProgramScreen:
        return (self.taken_over or self._spectator).screen

    def run(self) -> Flow[None]:
        """Play or wait until a command comes, and obey it.

        Each flow here returns the command that cut it short.
        """
        command: Command | None = None
        while command != "leave":
            if command is not None:
                command = yield from self._obey(command)
            elif self.playing and not self.recording.at_end:
                command = yield from self._play()
            else:
                self.playing = False
                command = yield from self._wait_while_paused()

    def _show(self, caption: str) -> None:
        self.caption = caption
        self.recording.show(self._spectator, caption)

    def _wait(self, timer: Timer | None) -> Flow[Command | None]:
        while (event := (yield timer)) is not None:
            screen = self.screen
            if isinstance(event, MouseMove | MouseDown | MouseUp) and isinstance(screen, Screen):
                screen.place_sprite((event.x, event.y))
            if isinstance(self._spectator, Scrollable) and self._spectator.move_view(event):
                continue
            if (command := self._controls.read(event, screen.viewport.width)) is not None:
                return command
        return None

    def _notice(self, caption: str, seconds: float = _NOTICE_SECONDS) -> Flow[Command | None]:
        self._show(caption)
        return (yield from self._wait(Timer(seconds)))

    def _diverged(self) -> Flow[Command | None]:
        cut_off = self.recording.at_end and self.recording.position < self.recording.length
        return (yield from self._notice(captions.CUT_OFF if cut_off else captions.DIVERGES))

    def _hints(self, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (captions.LOCKED, *usual) if self.recording.secrecy.is_locked else usual

    def _play(self) -> Flow[Command | None]:
        hints = self._hints(captions.PLAYING)
        hint = hints[self.recording.position // max(round(8 * self.speed), 8) % len(hints)]
        self._show(captions.where(self.recording, f"x{self.speed:g}", hint))
        self.recording.build_index(_ORDERS_INDEXED_AT_ONCE)
        orders = max(round(_SHORTEST_WAIT * self.speed / _ORDER_SECONDS), 1)
        command = yield from self._wait(Timer(orders * _ORDER_SECONDS / self.speed, animation=True))
        return (yield from self._advance(orders)) if command is None else command

    def _advance(self, orders: int) -> Flow[Command | None]:
        for _ in range(orders):
            if self.recording.at_end:
                break
            step = self.recording.step(animated=self.speed <= _ANIMATED_UP_TO)
            if step.order is None:
                return (yield from self._diverged())
            if self.speed <= _ANIMATED_UP_TO:
                with closing(self.recording.tell(self._spectator)) as animation:
                    for timer in animation:
                        seconds = timer.seconds / self.speed if timer else 0
                        if (command := (yield from self._wait(Timer(seconds, animation=True)))) is not None:
                            return command
        return None

    def _wait_while_paused(self) -> Flow[Command]:
        """Wait for a command while paused, and spend the time on making later seeks quick."""
        hints = cycle(self._hints(captions.ENDED if self.recording.at_end else captions.PAUSED))
        speed = "" if self.speed == 1 else f"x{self.speed:g}"
        state = "end" if self.recording.at_end else speed
        while True:
            self._show(captions.where(self.recording, state, next(hints)))
            left = _HINT_SECONDS
            while left > 0:
                seconds = _INDEXING_PAUSE if self.recording.build_index(_ORDERS_INDEXED_AT_ONCE) else left
                if (command := (yield from self._wait(Timer(seconds)))) is not None:
                    return command
                left -= seconds

    def _obey(self, command: Command) -> Flow[Command | None]:
        recording = self.recording
        match command:
            case float():
                return (yield from self._seek(round(command * recording.length)))
            case "pause":
                self.playing = not self.playing
                if self.playing and recording.at_end:
                    recording.seek_position(0)
            case "step":
                self.playing = False
                self._show(captions.where(recording))
                return (yield from self._advance(1))
            case "back":
                self.playing = False
                return (yield from self._seek(recording.position - 1, recording.back))
            case "previous turn":
                return (yield from self._seek(recording.position - 1, recording.previous_turn))
            case "password":
                self.playing = False
                return (yield from self._unlock())
            case "next turn":
                if not recording.next_turn():
                    return (yield from self._diverged())
            case "faster" | "slower":
                index = _SPEEDS.index(self.speed) + (1 if command == "faster" else -1)
                self.speed = _SPEEDS[min(max(index, 0), len(_SPEEDS) - 1)]
            case "take over":
                self.playing = False
                return (yield from self._offer_takeover())
            case "gif":
                self.playing = False
                return (yield from self._make_gif())
        return None

    def _seek(self, position: int, move: Callable[[], None] | None = None) -> Flow[Command | None]:
        """Go to a position, or make a move that needs it. Any command stops a long seek."""
        shown = None
        for share in self.recording.prepare(position):
            if shown != (shown := int(50 * share)):
                self._show(f"{2 * shown}%  {captions.SEEKING}")
            if (command := (yield from self._wait(Timer(_INPUT_POLL_SECONDS)))) is not None:
                return None if command == "leave" else command
        if move:
            move()
        else:
            self.recording.seek_position(position)
        return None

    def _ask_password(self, prompt: str) -> Flow[list[int] | None]:
        """Take a password. Returns the seats that it opens, or None for Esc."""
        text, is_typing = "", False
        while True:
            self._show(f"{prompt} {'*' * min(len(text), captions.WIDTH - len(prompt) - 2)}_")
            match (yield None):
                case KeyDown("enter" | "select"):
                    return self.recording.secrecy.unlock(text)
                case KeyDown("escape") | MouseDown():
                    return None
                case KeyDown(name):
                    text, is_typing = text[:-1] if name == "backspace" else text, True
                case Typed(character) if is_typing:  # the first is that of the key which led here
                    text = (text + character)[:_LONGEST_PASSWORD]

    def _unlock(self) -> Flow[Command | None]:
        secrecy = self.recording.secrecy
        if not secrecy.is_locked:
            return (yield from self._notice(captions.NOTHING_LOCKED))
        if not secrecy.passwords:
            return (yield from self._notice(captions.PASSWORDS_ELSEWHERE))
        if (seats := (yield from self._ask_password("Password:"))) is None:
            return None
        return (yield from self._notice(f"Player {seats[0] + 1} is unlocked" if seats else captions.WRONG))

    def _make_gif(self) -> Flow[Command | None]:
        """Write a GIF among the screenshots.

        A second spectator draws the frames, so that they have no pointer.
        """
        recording, gif, launch = self.recording, GifWriter(), self._launch
        bookmark, offscreen = recording.bookmark, games.spectator_of(recording.rules.name, launch)
        recording.seek_position(0)
        still, shown, stopped = recording.rules.load(recording.game.save()), None, False
        for _ in add_frames(gif, recording, offscreen, lambda screen: screen.frame(), launch.warn):
            if shown != (shown := 20 * recording.position // max(recording.length, 1)):
                self.caption = f"{5 * shown}%  {captions.MAKING_GIF}"
                recording.show(self._spectator, self.caption, still)
            if stopped := (yield from self._wait(Timer(_INPUT_POLL_SECONDS))) == "leave":
                break
        recording.seek(bookmark)
        if stopped:
            return None
        path = unused_name(user_folder("screenshots", time.strftime("%Y%m%d-%H%M%S.gif")))
        try:
            write_file(path, gif.finish())
        except InputError as error:
            return (yield from self._fail("no GIF was written", error))
        return (yield from self._notice(f"screenshots/{path.name}", 3 * _NOTICE_SECONDS))

    def _fail(self, what: str, error: InputError) -> Flow[Command | None]:
        self._launch.warn(f"{what}: {error}")
        return (yield from self._notice(f"Failed: {str(error).rpartition(': ')[2]}"[: captions.WIDTH]))

    def _offer_takeover(self) -> Flow[Command | None]:
        """Ask whether to take over the game here, and if so run it until it is left."""
        game = self.recording.game
        if not (seats := takeover.seats_on_offer(game)):
            return (yield from self._notice(captions.OVER))
        is_swap = not game.human_seats
        self._show(
            captions.TWO_SEATS if seats[1:] else captions.COMPUTERS_SEAT if is_swap else captions.ONE_SEAT
        )
        answer = yield from self._wait(None)
        if answer not in ("yes", "pause", "other"):
            return None
        seat, secrecy = seats[-1 if answer == "other" else 0], self.recording.secrecy
        if secrecy.lacks_passwords:
            return (yield from self._notice(captions.PASSWORDS_ELSEWHERE))
        while not secrecy.may_take(seat):
            prompt = f"Password of player {seat + 1}:" if seat in secrecy.passwords else "Each password:"
            if (opened := (yield from self._ask_password(prompt))) is None:
                return None
            if not opened:
                return (yield from self._notice(captions.WRONG))
        try:
            loaded = takeover.take_over(game, seat, secrecy.passwords)
            program = games.program_of(game.name, replace(self._launch, game=loaded))
        except InputError as error:
            return (yield from self._fail("the game was not taken over", error))
        self.taken_over = program
        yield from _without_a_first_character(program.run())
        self.taken_over, self._controls = None, ReplayControls()
        return None
