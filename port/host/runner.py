"""The one loop's core: feeds a program its input and timers, on a clock that the caller supplies."""

import time
from collections.abc import Callable

from chipset.display import AnyScreen
from port.errors import InputError
from port.formats.svx import Sound
from port.host.folders import user_folder
from port.host.help_screen import HelpScreen
from port.host.screenshot import save_screenshot
from port.toolkits.program import FocusLost, Input, KeyDown, Program, Timer, Typed

_FUNCTION_KEYS = {"f1": "h", "f11": "f", "f12": "s"}


class _Task:
    def __init__(self, program: Program, now: float) -> None:
        self.program = program
        self.flow = program.run()
        self.timer: Timer | None = None
        self.finished = False
        self.send(None, now)

    def send(self, event: Input | None, now: float) -> None:
        try:
            self.timer = self.flow.send(event)
        except StopIteration:
            self.timer, self.finished = None, True
        if self.timer and self.timer.deadline is None:
            self.timer.deadline = now + self.timer.seconds


class Runner:
    """The window and input scripts both go through `post` and `advance`."""

    def __init__(self, program: Program, report: Callable[[str], None], now: float = 0) -> None:
        self.now = now
        self.full_screen = self.true_aspect = self.casing = False
        self.report = report
        self._tasks = [_Task(program, now)]
        self._host_took_key = False

    @property
    def title(self) -> str:
        return self._tasks[0].program.title

    @property
    def sound(self) -> Sound | None:
        return self._tasks[0].program.sound

    @property
    def finished(self) -> bool:
        return self._tasks[0].finished

    @property
    def screen(self) -> AnyScreen:
        return self._tasks[-1].program.screen

    @property
    def deadline(self) -> float | None:
        timer = self._tasks[-1].timer
        return timer.deadline if timer else None

    def advance(self, now: float) -> None:
        """Run every timer that is due by `now`, each at its own time."""
        while (deadline := self.deadline) is not None and deadline <= now:
            self.now = max(self.now, deadline)
            self._send(None)
        self.now = now

    def post(self, event: Input) -> None:
        if isinstance(event, KeyDown):
            self._host_took_key = self._host_key(event)
        if not (self.finished or (self._host_took_key and isinstance(event, KeyDown | Typed))):
            self._send(event)

    def close(self) -> None:
        for task in reversed(self._tasks):
            task.flow.close()

    def _send(self, event: Input | None) -> None:
        self._tasks[-1].send(event, self.now)
        if len(self._tasks) > 1 and self._tasks[-1].finished:
            self._tasks.pop()
            self._host_took_key = True

    def _host_key(self, key: KeyDown) -> bool:
        match key.name if key.amiga and key.shift else _FUNCTION_KEYS.get(key.name):
            case "h" if len(self._tasks) == 1:
                self._send(FocusLost())
                self._tasks.append(_Task(HelpScreen(self._tasks[0].program), self.now))
            case "f":
                self.full_screen = not self.full_screen
            case "a":
                self.true_aspect = not self.true_aspect
            case "p":
                self.casing = not self.casing
            case "s":
                try:
                    path, native = save_screenshot(
                        self.screen, user_folder("screenshots"), time.strftime("%Y%m%d-%H%M%S")
                    )
                    self.report(f"Saved {path} and its {native.suffix}")
                except InputError as error:
                    self.report(f"No screenshot: {error}")
            case _:
                return False
        return True
