"""The keyboard, the mouse and the camera of someone who follows a page of the manual."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from chipset.arrays import Rgb
from port.frontend.runner import Runner
from port.frontend.script import ScriptPlayer, ScriptStep
from port.toolkits.program import PANEL_WIDTH
from port.toolkits.settings import Settings
from port.tools.launcher.program import Launcher

P = TypeVar("P")

_LEAST_WIDTH = 640
"""A narrower frame is pictured at twice its size."""


class Reader:
    """Works the launcher, and the game that it starts, on a virtual clock."""

    def __init__(self, seed: int) -> None:
        self.launcher = Launcher(Settings(), print, seed)
        self.pictures: dict[str, Rgb] = {}
        """The frames that have been taken, by their subjects."""
        self._runner = Runner(self.launcher, print)
        self._player = ScriptPlayer(self._runner)

    def start(self, key: str, kind: type[P]) -> P:
        """Press a game's number in the launcher, and return the program that starts."""
        self.press(key)
        assert isinstance(self.launcher.running, kind)
        return self.launcher.running

    def press(self, *keys: str) -> None:
        for key in keys:
            self._player.play(ScriptStep(0, "key", key))

    def point(self, x: int, y: int) -> None:
        self._player.play(ScriptStep(0, "move", f"{x} {y}"))

    def click(self, x: int, y: int) -> None:
        self._player.play(ScriptStep(0, "click", f"{x} {y}"))

    def wait(self, seconds: float) -> None:
        self._player.play(ScriptStep(0, "wait", str(seconds)))

    def take_picture(self, subject: str) -> None:
        """Keep the exact frame, with any side panel beside it as in the window."""
        frame = self._runner.screen.frame()
        if panel := self._runner.side_panel:
            frame = np.hstack([frame, panel.frame()[:, :PANEL_WIDTH]])
        scale = 2 if frame.shape[1] < _LEAST_WIDTH else 1
        self.pictures[subject] = frame.repeat(scale, axis=0).repeat(scale, axis=1)

    def close(self) -> None:
        self._runner.close()


def tries(count: int, aim: str) -> Iterator[int]:
    """Count the passes of a loop that must be left before they run out, so that a lost walk cannot hang."""
    yield from range(count)
    raise RuntimeError(f"{count} tries were not enough to {aim}")
