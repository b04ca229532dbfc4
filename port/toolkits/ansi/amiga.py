"""A comms program on the Amiga display, with an ANSI program at the other end of its modem."""

from collections import deque
from contextlib import closing
from dataclasses import replace

from port.errors import InputError
from port.toolkits.ansi.console import CORNER, AnsiProgram
from port.toolkits.ansi.emulator import Emulator
from port.toolkits.ansi.monitor import Monitor
from port.toolkits.ansi.page import BLACK, COLUMNS, DARK_GREY, GREY, LIGHT_GREEN, RED, ROWS, Page
from port.toolkits.audio.stream import Stream
from port.toolkits.program import Flow, Input, KeyDown, MouseDown, MouseMove, MouseUp, Timer

SPEEDS = (28800, 14400, 9600, 2400, 1200, 300)
SLOWEST, FASTEST = 110, 115200
_SPEED_KEY = "f2"
_BITS = 10
"""The bits that a byte takes on the line, with its start and stop bits."""
_TICK = 1 / 30


class AmigaTerminal:
    """Runs an ANSI program on the Amiga display, showing only what its bytes tell `emulator`.

    A status line is in the 25th row. At a modem's speed the program stands still, timers and all, until its
    bytes have arrived. A key or a click brings the rest at once, and is then passed on, so typing ahead loses
    nothing.
    """

    def __init__(self, program: AnsiProgram, baud: int | None = None, mode: str | None = None) -> None:
        if baud and not SLOWEST <= baud <= FASTEST:
            raise InputError(f"--baud: a modem runs at {SLOWEST} to {FASTEST}, not {baud}")
        self.program, self.baud = program, baud or None
        self.keys: tuple[tuple[str, str], ...] = (*program.keys, ("F2", "Modem speed"))
        self.emulator = Emulator()
        self._monitor = Monitor(mode)
        self.screen = self._monitor.screen
        self._on_the_line = bytearray()
        self._waiting: deque[Input] = deque()
        self._pointed: Input | None = None

    @property
    def title(self) -> str:
        return self.program.title

    @property
    def sound(self) -> Stream | None:
        return None

    def run(self) -> Flow[None]:
        with closing(self.program.run()) as flow:
            event = None
            while True:
                try:
                    timer = flow.send(event)
                except StopIteration:
                    self.emulator.feed(self.program.console.take())
                    self._draw()
                    return
                self._on_the_line += self.program.console.take()
                seconds = yield from self._receive()
                if timer and timer.deadline is not None:
                    timer.deadline += seconds
                while not self._waiting and (yield from self._listen(timer)):
                    pass
                event = self._waiting.popleft() if self._waiting else None

    def _receive(self) -> Flow[float]:
        """Let the bytes on the line arrive. Returns how long they took."""
        line, seconds = self._on_the_line, 0.0
        while line and self.baud and not self._hurried():
            count = min(max(round(self.baud / _BITS * _TICK), 1), len(line))
            tick = Timer(count * _BITS / self.baud)
            self._draw()
            while (yield from self._listen(tick)) and not self._hurried():
                pass
            self.emulator.feed(bytes(line[:count]))
            del line[:count]
            seconds += tick.seconds
        self.emulator.feed(bytes(line))
        line.clear()
        self._draw()
        return seconds

    def _hurried(self) -> bool:
        return any(isinstance(event, KeyDown | MouseDown) for event in self._waiting)

    def _listen(self, timer: Timer | None) -> Flow[bool]:
        """Take one input, and keep it if it is for the program. False if the timer ran out instead."""
        event = yield from self._monitor.desktop.next_input(timer)
        if isinstance(event, MouseMove | MouseDown | MouseUp):
            x, y = self._monitor.cell_under(event.x, event.y)
            if 0 <= x < COLUMNS and 0 <= y < ROWS:
                self._point(replace(event, x=x, y=y))
            elif y == ROWS and isinstance(event, MouseDown):
                self._change_speed()
        elif isinstance(event, KeyDown) and event.name == _SPEED_KEY:
            self._change_speed()
        elif event is not None:
            self._waiting.append(event)
        return event is not None

    def _point(self, event: MouseMove | MouseDown | MouseUp) -> None:
        """Queue a mouse input. The program hears of a move only to another cell, and only of the latest."""
        if isinstance(event, MouseMove):
            if event == self._pointed:
                return
            if self._waiting and isinstance(self._waiting[-1], MouseMove):
                self._waiting.pop()
        self._pointed = event
        self._waiting.append(event)

    def _change_speed(self) -> None:
        self.baud = next((speed for speed in SPEEDS if not self.baud or speed < self.baud), None)
        self._draw()

    def status_line(self) -> Page:
        line = Page(COLUMNS, 1)
        line.fill(line.rect, paper=GREY)
        speed = f"{self.baud} baud" if self.baud else "Full speed"
        x = line.text(1, 0, "F1", RED)
        x = line.text(x, 0, " Help │ ", BLACK)
        x = line.text(x, 0, "F2", RED)
        line.text(x, 0, f" Modem: {speed:11} │ 8N1 │ ANSI-BBS │ CP437 │ Online", BLACK)
        line.text(COLUMNS - 6, 0, " ■ RD ", LIGHT_GREEN if self._on_the_line else DARK_GREY, BLACK)
        return line

    def _draw(self) -> None:
        cursor = self.emulator.cursor
        rows = [*self.emulator.page.rows, *self.status_line().rows]
        self._monitor.draw(rows, None if cursor == CORNER else cursor)
