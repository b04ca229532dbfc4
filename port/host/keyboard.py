"""Turns pyglet's key events into the toolkits' inputs."""

import sys

from pyglet.window import key

from port.toolkits.program import KeyDown

_NAMES = {
    key.RETURN: "enter",
    key.NUM_ENTER: "enter",
    key.ESCAPE: "escape",
    key.SPACE: "space",
    key.TAB: "tab",
    0xFE20: "tab",  # X11's symbol for Shift+Tab
    key.BACKSPACE: "backspace",
    key.DELETE: "delete",
    key.UP: "up",
    key.DOWN: "down",
    key.LEFT: "left",
    key.RIGHT: "right",
    key.HOME: "home",
    key.END: "end",
    key.PAGEUP: "pageup",
    key.PAGEDOWN: "pagedown",
    **{getattr(key, f"NUM_{digit}"): str(digit) for digit in range(10)},
    **{getattr(key, f"F{number}"): f"f{number}" for number in range(1, 13)},
}
_PAD = "INSERT END DOWN PAGE_DOWN LEFT BEGIN RIGHT HOME UP PAGE_UP DELETE"
PAD_WITHOUT_NUM_LOCK = {
    getattr(key, f"NUM_{name}"): sign for name, sign in zip(_PAD.split(), "0123456789.", strict=True)
}
"""The pad types its digits whether or not Num Lock is on, as an Amiga's does."""
_OWNED_BY_MACOS = ("h", "m", "q")


def key_name(symbol: int) -> str | None:
    return _NAMES.get(symbol, chr(symbol).lower() if 0x20 < symbol < 0x100 else None)


def key_down(symbol: int, modifiers: int, platform: str = sys.platform) -> KeyDown | None:
    name = key_name(symbol)
    if name is None:
        return None
    shift = bool(modifiers & key.MOD_SHIFT)
    command = platform == "darwin" and bool(modifiers & key.MOD_COMMAND)
    if command and name in _OWNED_BY_MACOS and not (shift and name == "h"):
        return None
    # Windows reports AltGr, which types characters, as Ctrl with Alt.
    control = bool(modifiers & key.MOD_CTRL) and not modifiers & key.MOD_ALT
    return KeyDown(name, control or command, shift)
