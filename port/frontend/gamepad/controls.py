"""Turns a gamepad's sticks and buttons into a program's mouse and keys, on the runner's clock."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from chipset.amiga import Screen
from chipset.arrays import Rgb
from port.frontend.bindings import inputs_for
from port.frontend.gamepad.screen_keyboard import ScreenKeyboard
from port.frontend.runner import Runner
from port.toolkits.gamepad import BUTTONS
from port.toolkits.keys import ARROWS
from port.toolkits.program import KeyUp, MouseButton, MouseDown, MouseMove, MouseUp, Wheel

Tilt = tuple[float, float]
"""A stick's position, across and down, each from -1 to 1."""
_AT_REST: Tilt = 0, 0
_DEAD_ZONE = 0.25
_ARROW_DOWN, _ARROW_UP = 0.6, 0.4
"""The tilts at which a stick presses an arrow and lets it go. The gap keeps a trembling stick steady."""
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.09
_FRAME, _LONGEST_FRAME = 1 / 50, 0.1
_WIDTHS_A_SECOND = 0.15
"""The pointer's top speed in screen widths, for each step of `pointer_speed`."""
_SLOW, _RUN_UP = 0.2, 0.6
"""The pointer starts at this share of its speed, and reaches all of it after so many seconds."""
_CORNER_SECONDS, _NOTICE_SECONDS = 1.0, 8.0
_MOUSE: dict[str, MouseButton] = {"click": "left", "right-click": "right"}
_ON_THE_KEYBOARD = {
    "choose": "types",
    "click": "types",
    "right-click": "erases",
    "shift+tab": "is Shift",
    "ctrl+m": "is Enter",
    "escape": "closes",
}
"""The meanings that change while the keyboard is open, with the words for its hint."""
_IN_THE_NOTICE = {
    "choose": "chooses",
    "escape": "goes back",
    "right-click": "is the right button",
    "keyboard": "opens a keyboard",
    "ctrl+m": "opens the menus",
    "help": "lists the keys",
}


@dataclass
class _Held:
    """What a button or an arrow that is down does when it comes up, and what it repeats meanwhile."""

    release: Callable[[], None] = lambda: None
    repeat: Callable[[], None] | None = None
    due: float = 0


def _arrow_of(tilt: Tilt, held: str | None) -> str | None:
    """The one arrow that a tilt stands for, given the one that it stood for until now."""
    reaches = {name: across * tilt[0] + down * tilt[1] for name, (across, down) in ARROWS.items()}
    if held and reaches[held] > _ARROW_UP:
        return held
    return max(reaches, key=reaches.__getitem__) if max(reaches.values()) > _ARROW_DOWN else None


class GamepadControls:
    """What every gamepad and joystick works together. Call `advance` again by the `deadline`."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self.keyboard = runner, ScreenKeyboard()
        self._held: dict[str, _Held] = {}
        """By the name of the button, or of the stick that works as arrows."""
        self._arrows: dict[str, str] = {}
        self._stick = _AT_REST
        self._stick_is_arrows = self._chooses_by_click = False
        self._place = 0.5, 0.5
        """The pointer, as shares of the screen's width and height, so that it outlasts a change of mode."""
        self.has_pointer = False
        """Whether a stick has moved the pointer since the mouse last did."""
        self._moving_since = self._moved_at = self._left_corner_at = 0.0
        self._notice, self._notice_ends = "", 0.0

    @property
    def notice(self) -> tuple[str, ...]:
        """Lines for the window's banner."""
        return (self._notice,) if self._notice else ()

    @property
    def keyboard_picture(self) -> Rgb | None:
        return self.keyboard.picture(self._hint(_ON_THE_KEYBOARD)) if self.keyboard.is_open else None

    @property
    def pointer(self) -> tuple[int, int]:
        width, height = self._runner.screen.viewport[2:4]
        return min(int(self._place[0] * width), width - 1), min(int(self._place[1] * height), height - 1)

    @property
    def deadline(self) -> float | None:
        times = [held.due for held in self._held.values() if held.repeat]
        if self._is_pointing:
            times.append(self._moved_at + _FRAME)
        if self._notice:
            times.append(self._notice_ends)
        return min(times, default=None)

    @property
    def _can_point(self) -> bool:
        """Whether the stick has the pointer. Only an Amiga's screen has one that we can move."""
        is_free = not (self._stick_is_arrows or self.keyboard.is_open)
        return is_free and isinstance(self._runner.screen, Screen)

    @property
    def _is_pointing(self) -> bool:
        return self._can_point and math.hypot(*self._stick) > _DEAD_ZONE

    def _meaning_of(self, button: str) -> str:
        return self._runner.settings.gamepad.get(button, BUTTONS[button].usual_meaning)

    def _hint(self, words: dict[str, str]) -> str:
        meanings = {BUTTONS[button].label: self._meaning_of(button) for button in BUTTONS}
        return ", ".join(f"{label} {words[each]}" for label, each in meanings.items() if each in words) + "."

    def announce(self, text: str) -> None:
        self._notice, self._notice_ends = text, self._runner.now + _NOTICE_SECONDS

    def greet(self, device: str) -> None:
        self.announce(f"{device} is ready. {self._hint(_IN_THE_NOTICE)}")

    def follow_mouse(self, x: int, y: int) -> None:
        """Note where the mouse has put the pointer, so that a stick goes on from there."""
        width, height = self._runner.screen.viewport[2:4]
        self._put_pointer((x + 0.5) / width, (y + 0.5) / height)
        self.has_pointer = False

    def _put_pointer(self, across: float, down: float) -> None:
        self._place = min(max(across, 0), 1), min(max(down, 0), 1)

    def let_go(self) -> None:
        """Take everything to be at rest, as when a gamepad is unplugged or the window loses the focus."""
        self._stick = _AT_REST
        self._arrows.clear()
        for name in list(self._held):
            self.release(name)

    def press(self, button: str) -> None:
        if button not in BUTTONS or button in self._held:
            return
        meaning, keyboard = self._meaning_of(button), self.keyboard
        if meaning == "keyboard" or (meaning == "escape" and keyboard.is_open):
            self._show_keyboard(not keyboard.is_open)
        elif keyboard.is_open and meaning in _ON_THE_KEYBOARD:
            self._work_keyboard(button, meaning)
        elif meaning == "stick":
            self._stick_is_arrows = not self._stick_is_arrows
            self.announce(f"The stick {'is the arrows' if self._stick_is_arrows else 'moves the pointer'}.")
        elif meaning == "choose" and not (self._chooses_by_click and self._can_point):
            self._hold_key(button, "enter")
        elif meaning == "choose" or meaning in _MOUSE:
            self._hold_mouse(button, _MOUSE.get(meaning, "left"))
        elif meaning not in ("slow", "nothing"):
            self._hold_key(button, meaning)
        self._held.setdefault(button, _Held())

    def release(self, button: str) -> None:
        if held := self._held.pop(button, None):
            held.release()

    def tilt(self, stick: str, tilt: Tilt) -> None:
        """Move the "leftstick", the "rightstick" or the "dpad"."""
        if stick == "leftstick":
            if not self._is_pointing:
                self._moving_since = self._moved_at = self._left_corner_at = self._runner.now
            self._stick = tilt
            tilt = _AT_REST if self._can_point else tilt
        arrow, name = _arrow_of(tilt, self._arrows.get(stick)), f"{stick} arrow"
        if arrow != self._arrows.get(stick):
            self._arrows.pop(stick, None)
            self.release(name)
            if arrow:
                self._arrows[stick] = arrow
                self._hold_arrow(name, arrow, scrolls=stick == "rightstick")

    def advance(self) -> None:
        """Do what has come due by the runner's present time."""
        now = self._runner.now
        if now >= self._notice_ends:
            self._notice = ""
        if self._is_pointing and now >= self._moved_at + _FRAME:
            self._move_pointer(now)
        for held in list(self._held.values()):
            if held.repeat and now >= held.due:
                held.due = now + _NEXT_REPEAT
                held.repeat()

    def _move_pointer(self, now: float) -> None:
        length, viewport = math.hypot(*self._stick), self._runner.screen.viewport
        is_slowed = any(self._meaning_of(button) == "slow" for button in self._held.keys() & BUTTONS)
        run_up = 0 if is_slowed else min((now - self._moving_since) / _RUN_UP, 1)
        push = ((min(length, 1) - _DEAD_ZONE) / (1 - _DEAD_ZONE)) ** 2 * (_SLOW + (1 - _SLOW) * run_up)
        speed = _WIDTHS_A_SECOND * self._runner.settings.pointer_speed * push / length
        step, before = speed * min(now - self._moved_at, _LONGEST_FRAME), self.pointer
        shape = viewport.width * viewport.pixel_aspect / viewport.height
        (x, y), (across, down) = self._place, self._stick
        self._put_pointer(x + across * step, y + down * step * shape)
        self._moved_at, self._chooses_by_click = now, True
        if self.pointer != before or not self.has_pointer:
            self.has_pointer = True
            self._runner.post_unbound(MouseMove(*self.pointer))
        if self._place != (0, 1):
            self._left_corner_at = now
        elif now - self._left_corner_at >= _CORNER_SECONDS:  # for a joystick with no button to spare
            self._show_keyboard(True)

    def _show_keyboard(self, is_open: bool) -> None:
        self.let_go()
        self._notice = ""
        self.keyboard.close()
        self.keyboard.is_open = is_open

    def _work_keyboard(self, button: str, meaning: str) -> None:
        if meaning == "shift+tab":
            self.keyboard.toggle("Shift")
        elif meaning == "right-click":
            self._hold_key(button, "backspace", repeats=True)
        elif meaning == "ctrl+m":
            self.keyboard.close()
            self._hold_key(button, "enter")
        elif key := self.keyboard.press():
            self._hold_key(button, key)

    def _hold(self, name: str, act: Callable[[], None], held: _Held, repeats: bool) -> None:
        held.repeat, held.due = act if repeats else None, self._runner.now + _FIRST_REPEAT
        self._held[name] = held
        act()

    def _hold_arrow(self, name: str, arrow: str, scrolls: bool) -> None:
        if self.keyboard.is_open:
            self._hold(name, partial(self.keyboard.move, *ARROWS[arrow]), _Held(), True)
        elif scrolls and (lines := ARROWS[arrow][1]):
            self._hold(name, partial(self._runner.post_unbound, Wheel(lines)), _Held(), True)
        elif not scrolls:
            self._chooses_by_click = False
            self._hold_key(name, arrow, repeats=True)

    def _hold_key(self, name: str, meaning: str, repeats: bool = False) -> None:
        inputs, post = inputs_for(meaning), self._runner.post_unbound

        def press() -> None:
            for event in inputs:
                post(event)

        self._hold(name, press, _Held(partial(post, KeyUp(inputs[0].name))), repeats)

    def _hold_mouse(self, name: str, button: MouseButton) -> None:
        post = self._runner.post_unbound
        self._held[name] = _Held(lambda: post(MouseUp(*self.pointer, button)))
        post(MouseDown(*self.pointer, button))
