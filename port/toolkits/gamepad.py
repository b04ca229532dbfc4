"""A gamepad's buttons, and what each can be bound to. See docs/gamepads.md."""

from typing import NamedTuple


class GamepadButton(NamedTuple):
    """A button's label, and the meaning that it has until the user binds another."""

    label: str
    usual_meaning: str


BUTTONS = {
    "a": GamepadButton("A", "choose"),
    "b": GamepadButton("B", "escape"),
    "x": GamepadButton("X", "right-click"),
    "y": GamepadButton("Y", "keyboard"),
    "leftshoulder": GamepadButton("Left shoulder", "shift+tab"),
    "rightshoulder": GamepadButton("Right shoulder", "tab"),
    "lefttrigger": GamepadButton("Left trigger", "slow"),
    "righttrigger": GamepadButton("Right trigger", "space"),
    "back": GamepadButton("Back", "help"),
    "start": GamepadButton("Start", "ctrl+m"),
    "leftstick": GamepadButton("Left stick, pressed", "stick"),
    "rightstick": GamepadButton("Right stick, pressed", "enter"),
}
"""By pyglet's names for them. A joystick's numbered buttons stand for these, in this order."""
GAMEPAD_ACTIONS = {
    "choose": "Click; after the arrows, Enter",
    "click": "The left mouse button",
    "right-click": "The right mouse button",
    "keyboard": "The on-screen keyboard",
    "slow": "Hold for a slow pointer",
    "stick": "Stick as arrows, or as pointer",
    "nothing": "Nothing",
}
"""What a button can mean, besides a key or one of the window's actions."""
