"""The on-screen keyboard. The window lays it over the picture, so it is not part of any screen."""

from functools import lru_cache
from typing import NamedTuple

from chipset.arrays import Rgb
from chipset.geometry import Rect
from chipset.rgb12 import to_rgb
from port.frontend.banner import WIDTH
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.look import Look

_PALETTE = 0x124, 0x001, 0xFFE, 0xAAB, 0x667, 0x8CF, 0xFA3
_INK, _SHINE, _FACE, _SHADE, _LOCKED, _ACCENT = range(1, 7)
_UNIT, _PITCH, _TOP = 8, 21, 5
_ROWS = (
    "Esc:6 1! 2@ 3# 4$ 5% 6^ 7& 8* 9( 0) -_ =+ Erase:8 F1:4 F2:4 F3:4 F4:4",
    "Tab:8 qQ wW eE rR tT yY uU iI oO pP [{ ]} \\|:6 F5:4 F6:4 F7:4 F8:4",
    "Ctrl:9 aA sS dD fF gG hH jJ kK lL ;: '\" Enter:9 F9:4 F10:4 F11:4 F12:4",
    "Shift:11 zZ xX cC vV bB nN mM ,< .> /? `~ Del:7 PgUp:8 PgDn:8",
    "Close:9 Flip:8 Space:29 Left:8 Right:8 Up:8 Down:8",
)
"""Each key's two characters or its label, and after a colon its width in units, if that is not 4."""
_NAMES = {"Erase": "backspace", "PgUp": "pageup", "PgDn": "pagedown"}
_MODIFIERS = "Ctrl", "Shift"


class Key(NamedTuple):
    """One key of the keyboard."""

    area: Rect
    label: str
    shifted: str
    """The character that it types with Shift, if it types one."""


def _row_of_keys(row: int, layout: str) -> list[Key]:
    keys, x = [], _UNIT
    for entry in layout.split():
        label, colon, units = entry.rpartition(":")
        label, width = (label, int(units)) if colon and units.isdigit() else (entry, 4)
        is_word = len(label) > 2 or label[0].isupper()
        area = Rect(x, _TOP + _PITCH * row, _UNIT * width - 1, _PITCH - 1)
        keys.append(Key(area, label, "") if is_word else Key(area, *label))
        x += _UNIT * width
    return keys


KEYS = [_row_of_keys(row, layout) for row, layout in enumerate(_ROWS)]


class ScreenKeyboard:
    """A keyboard with a cursor. Shift and Ctrl stay down until the next key."""

    def __init__(self) -> None:
        self.is_open = self.is_at_top = False
        self._row, self._x = 1, KEYS[1][1].area.centre[0]
        """The cursor. It keeps its place across while it goes up and down over keys of other widths."""
        self._modifiers = frozenset[str]()

    @property
    def key(self) -> Key:
        return next(key for key in KEYS[self._row] if key.area.right >= self._x)

    def move(self, across: int, down: int) -> None:
        self._row = (self._row + down) % len(KEYS)
        if across:
            row = KEYS[self._row]
            self._x = row[(row.index(self.key) + across) % len(row)].area.centre[0]

    def toggle(self, modifier: str) -> None:
        self._modifiers ^= {modifier}

    def close(self) -> None:
        self.is_open, self._modifiers = False, frozenset()

    def press(self) -> str | None:
        """Press the key at the cursor. Returns its name for `parse_key`, unless it works the keyboard."""
        key, held = self.key, self._modifiers
        if key.label in _MODIFIERS:
            self.toggle(key.label)
        elif key.label == "Close":
            self.close()
        elif key.label == "Flip":
            self.is_at_top = not self.is_at_top
        else:
            self._modifiers = frozenset()
            name = key.shifted if key.shifted and "Shift" in held else _NAMES.get(key.label, key.label)
            return "+".join([*sorted(held), name])
        return None

    def picture(self, hint: str) -> Rgb:
        return _picture(self.key, self._modifiers, hint)


@lru_cache(1)
def _picture(cursor: Key, held: frozenset[str], hint: str) -> Rgb:
    look, foot = Look(_INK, _SHINE, _FACE, _SHADE, 0, _ACCENT), _TOP + _PITCH * len(KEYS)
    canvas = Canvas.blank(WIDTH, foot + 16)
    canvas.frame(canvas.rect, _ACCENT)
    for key in (key for row in KEYS for key in row):
        pen = _ACCENT if key == cursor else _LOCKED if key.label in held else _FACE if key.shifted else _SHADE
        look.plate(canvas, key.area, pen, key.label in held)
        label = key.shifted if key.shifted and "Shift" in held else key.label
        face = look.heading if key.shifted else look.small
        canvas.text(key.area, label, face, _SHINE if pen == _SHADE else _INK, "centre")
    canvas.text(Rect(_UNIT, foot + 1, WIDTH - 2 * _UNIT, 11), hint, look.small, _SHINE, "centre")
    return to_rgb(_PALETTE)[canvas.pens]
