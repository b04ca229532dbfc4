"""Input scripts: one step a line, checked in full and then played on a virtual clock."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from chipset.arrays import Rgb
from chipset.display import AnyScreen
from port.errors import InputError, about
from port.files import MEGABYTE, read_file, write_file
from port.formats.png import write_rgb_png
from port.host.renderers import screen_renderer
from port.host.runner import Runner
from port.toolkits.program import Button, Dropped, Input, KeyDown, KeyUp, MouseDown, MouseMove, MouseUp, Typed

SIZE_LIMIT = 4 * MEGABYTE
LONGEST_WAIT = 3600
_NAMED_KEYS = {
    *("enter", "escape", "space", "tab", "backspace", "delete", "up", "down", "left", "right"),
    *("home", "end", "pageup", "pagedown"),
    *("select", "back", "play", "bottom-left", "bottom-right", "power"),
    *(f"f{number}" for number in range(1, 13)),
}
_ALIASES = {"esc": "escape", "return": "enter", "del": "delete", " ": "space"}
_BUTTONS: dict[str, Button] = {"mouse-left": "left", "mouse-right": "right"}
_MODIFIERS = {"amiga": "amiga", "ctrl": "amiga", "shift": "shift"}


class Step(NamedTuple):
    line: int
    verb: str
    argument: str


def read_script(path: Path) -> list[Step]:
    data = read_file(path, SIZE_LIMIT)
    with about(path):
        try:
            text = data.decode(
                "utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
            )
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
        steps = []
        for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
            verb, argument = [*line.strip().split(maxsplit=1), "", ""][:2]
            if verb and not verb.startswith("#"):
                verb = verb.lower()
                steps.append(
                    Step(number, verb, argument if verb == "type" else re.sub(r"\s+#.*", "", argument))
                )
        checker = _Hands()
        for step in steps:
            with about(f"line {step.line}"):
                checker.inputs(step)
        return steps


def _seconds(argument: str) -> float:
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", argument) or float(argument) > LONGEST_WAIT:
        raise InputError(f"wait takes seconds from 0 to {LONGEST_WAIT}, not {argument[:40]!r}")
    return float(argument)


@dataclass
class _Hands:
    """Turns steps into the inputs that a window would make, minding the mouse and the modifiers held."""

    x: int = 0
    y: int = 0
    held: frozenset[str] = frozenset()

    def inputs(self, step: Step) -> list[Input]:
        _, verb, argument = step
        match verb:
            case "key":
                return self._press(argument) + self._release(argument)
            case "press":
                return self._press(argument)
            case "release":
                return self._release(argument)
            case "type" if argument.isprintable():
                return [event for key in argument for event in self._press(key) + self._release(key)]
            case "move" | "click":
                return self._mouse(verb, argument)
            case "drop" if argument.isprintable() and argument:
                return [Dropped(Path(argument))]
            case "wait":
                _seconds(argument)
            case "shot":
                if not argument or not argument.isprintable():
                    raise InputError("shot needs a file name")
            case "type":
                raise InputError("type takes text with no control codes")
            case _:
                raise InputError(
                    f"{verb[:40]!r} is not key, type, click, move, press, release, drop, wait or shot"
                )
        return []

    def _mouse(self, verb: str, argument: str) -> list[Input]:
        found = re.fullmatch(r"([0-9]{1,5})\s+([0-9]{1,5})(?:\s+(left|right))?", argument.lower())
        if not found or (verb == "move" and found[3]):
            raise InputError(f"expected `{verb} X Y{' [right]' * (verb == 'click')}`, not {argument[:40]!r}")
        self.x, self.y = int(found[1]), int(found[2])
        button = f"mouse-{found[3] or 'left'}"
        return [
            MouseMove(self.x, self.y),
            *(self._press(button) + self._release(button) if verb == "click" else ()),
        ]

    def _key(self, argument: str) -> tuple[KeyDown, str]:
        """The key, and the character that it types."""
        *prefixes, name = re.split(r"\+(?=.)", argument)
        modifiers = {_MODIFIERS.get(prefix.lower()) for prefix in prefixes} | self.held
        key = _ALIASES.get(name.lower(), name.lower())
        if None in modifiers or not (len(name) == 1 or key in _NAMED_KEYS):
            raise InputError(f"there is no key {argument[:40]!r}")
        character = " " if key == "space" else name * (len(name) == 1)
        if "shift" in modifiers:
            character = character.upper()[:1]
        shift = "shift" in modifiers or (name.isupper() and len(name) == 1 and "amiga" not in modifiers)
        return KeyDown(key, "amiga" in modifiers, shift), character

    def _press(self, argument: str) -> list[Input]:
        if argument.lower() in _BUTTONS:
            return [MouseDown(self.x, self.y, _BUTTONS[argument.lower()])]
        if argument.lower() in _MODIFIERS:
            self.held |= {_MODIFIERS[argument.lower()]}
            return []
        key, character = self._key(argument)
        return [key, Typed(character)] if character and not key.amiga else [key]

    def _release(self, argument: str) -> list[Input]:
        if argument.lower() in _BUTTONS:
            return [MouseUp(self.x, self.y, _BUTTONS[argument.lower()])]
        if argument.lower() in _MODIFIERS:
            self.held -= {_MODIFIERS[argument.lower()]}
            return []
        return [KeyUp(self._key(argument)[0].name)]


class ScriptPlayer:
    def __init__(self, runner: Runner, render: Callable[[AnyScreen], Rgb] | None = None) -> None:
        self._runner, self._render = runner, render or screen_renderer(None)
        self._hands = _Hands()

    def play(self, step: Step) -> None:
        runner = self._runner
        with about(f"line {step.line}"):
            for event in self._hands.inputs(step):
                width, height = runner.screen.viewport[2:4]
                if isinstance(event, MouseMove) and (event.x >= width or event.y >= height):
                    raise InputError(f"{event.x} {event.y} is outside the {width} x {height} screen")
                runner.post(event)
            if step.verb == "wait":
                runner.advance(runner.now + _seconds(step.argument))
            elif step.verb == "shot":
                write_file(Path(step.argument), write_rgb_png(self._render(runner.screen)), durable=False)
