"""A player who has a gamepad and nothing else."""

import math

from port.frontend.gamepad.controls import GamepadControls
from port.frontend.gamepad.screen_keyboard import KEYS
from port.frontend.runner import Runner
from port.toolkits.keys import ARROWS


class GamepadPlayer:
    def __init__(self, program, settings=None):
        self.program, self.runner = program, Runner(program, print, settings=settings)
        self.controls = GamepadControls(self.runner)

    def wait(self, seconds):
        end = self.runner.now + seconds
        while (due := self.controls.deadline) is not None and due <= end:
            self.runner.advance(max(due, self.runner.now))
            self.controls.advance()
        self.runner.advance(end)

    def tap(self, names):
        """Buttons, and directions of the pad."""
        for name in names.split():
            if name in ARROWS:
                self.controls.tilt("dpad", ARROWS[name])
                self.controls.tilt("dpad", (0, 0))
            else:
                self.controls.press(name)
                self.controls.release(name)

    def click(self, x, y):
        """Steer the pointer to within two pixels, easing off near it, and press A."""
        for _ in range(1000):
            across, down = x - self.controls.pointer[0], y - self.controls.pointer[1]
            if (distance := math.hypot(across, down)) <= 2:
                break
            tilt = min(0.5 + distance / 60, 1) / distance
            self.controls.tilt("leftstick", (across * tilt, down * tilt))
            self.wait(0.02)
        self.controls.tilt("leftstick", (0, 0))
        assert distance <= 2
        self.tap("a")

    def type(self, *labels):
        """Open the on-screen keyboard, press these of its keys, and close it."""
        keyboard = self.controls.keyboard
        self.tap("y")
        for label in labels:
            (row,) = (row for row in KEYS if label in [key.label for key in row])
            while keyboard.key not in row:
                self.tap("down")
            while keyboard.key.label != label:
                self.tap("right")
            self.tap("a")
        self.tap("b")
