"""What every screen shares: the prompt, its keys, the caller's name and time, and waiting for a key."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Sequence

from chipset.geometry import Rect
from port.toolkits.ansi import page as p
from port.toolkits.ansi.console import Console
from port.toolkits.ansi.door_call import Caller
from port.toolkits.program import Flow, Input, KeyDown, MouseDown, MouseMove, Timer, Typed, Wheel

PROMPT_ROW, KEYS_ROW = 22, 23
_CALLER = Rect(55, KEYS_ROW, 24, 1)
_CLOCK_SECONDS = 10
_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}
_NAMED = {*_STEPS, "enter", "escape", "backspace", "delete", "pageup", "pagedown"}
_HOVER = "over "


class QuitProgram(Exception):  # noqa: N818 - it is no error
    """Raised by Ctrl+Q, on any screen."""


def _ascii(character: str) -> str:
    if "─" <= character <= "■":
        return " "
    letter = unicodedata.normalize("NFKD", character)[0]
    return letter if letter.isascii() else "?"


def plain_lines(page: p.Page) -> list[str]:
    """The words of a page in ASCII, down to the prompt, with no two blank lines together."""
    text = "\n".join("".join(map(_ascii, row)).rstrip() for row in page.lines()[:PROMPT_ROW])
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n").split("\n")


class TextScreen:
    """The 80 x 24 page with its heading and prompt, and the reading of keys and clicks on it.

    A key is a character, or a name such as `enter`. A click on a hotspot counts as that hotspot's key.
    For a caller without ANSI nothing is drawn, and the `say` methods print plain lines instead.
    """

    def __init__(self, console: Console, caller: Caller | None) -> None:
        self.console, self.caller, self.page = console, caller, console.page
        self._hotspots: list[tuple[Rect, str]] = []
        self._typed_ahead: str | None = None
        """The key that cut an animation short. It answers the next prompt, so timing changes no game."""

    def begin(self, heading: str = "", note: str = "") -> None:
        """Clear the page for a new screen, and draw its heading if it has one."""
        self.page.clear()
        self._hotspots.clear()
        self.console.cursor = None
        if heading:
            self.page.fill(Rect(0, 0, p.COLUMNS, 1), paper=p.GREEN)
            self.page.text(0, 0, "█▓▒░", p.BLACK)
            self.page.text(76, 0, "░▒▓█", p.BLACK)
            self.page.text(self.page.text(5, 0, "GRUNT FEST", p.YELLOW) + 3, 0, heading, p.WHITE)
            self.page.text(75 - len(note), 0, note, p.WHITE)

    def draw_art(self, x: int, y: int, picture: p.Page) -> None:
        """Paste a picture, unless the caller has no ANSI."""
        if self.console.ansi:
            self.page.paste(x, y, picture)

    def draw_rule(self, y: int, label: str = "", ink: int = p.LIGHT_GREEN) -> None:
        """Draw a line across the page, with a label on it."""
        self.page.text(0, y, "─" * p.COLUMNS, p.DARK_GREY, p.BLACK)
        if label:
            self.page.text(2, y, f" {label} ", ink)

    def add_hotspot(self, area: Rect, key: str) -> None:
        """Make a click in an area count as a key. Later hotspots lie over earlier ones."""
        self._hotspots.append((area, key))

    def draw_menu_item(self, area: Rect, key: str, label: str, chosen: bool) -> None:
        """Draw one line of a menu, which can be clicked."""
        self.page.fill(area, paper=p.GREEN if chosen else p.BLACK)
        self.page.text(area.x + 1, area.y, "[ ]", p.BLACK if chosen else p.DARK_GREY)
        self.page.text(area.x + 2, area.y, key.upper(), p.YELLOW)
        self.page.text(area.x + 5, area.y, label, p.WHITE if chosen else p.GREY)
        self.add_hotspot(area, key)

    def prompt(self, text: str, *keys: tuple[str, str], ink: int = p.WHITE) -> None:
        """Write what to do now, and under it the other keys that work, each with its label."""
        self.page.fill(Rect(0, PROMPT_ROW, p.COLUMNS, 2))
        self.page.fill(Rect(0, PROMPT_ROW, p.COLUMNS, 1), paper=p.BLUE)
        self.page.text(self.page.text(1, PROMPT_ROW, "» ", p.LIGHT_CYAN), PROMPT_ROW, text, ink)
        self._hotspots = [spot for spot in self._hotspots if spot[0].y != KEYS_ROW]
        x = 1
        for key, label in keys:
            start, name = x, "Esc" if key == "escape" else key.title()
            x = self.page.text(self.page.text(x, KEYS_ROW, name, p.YELLOW) + 1, KEYS_ROW, label, p.CYAN) + 2
            self.add_hotspot(Rect(start, KEYS_ROW, x - start - 1, 1), key)

    def show(self) -> None:
        """Send the page to the terminal, with a caller's name and time left."""
        if self.caller:
            minutes = self.caller.minutes_left()
            time = "" if minutes is None else f" {minutes} min left"
            name = p.clean(self.caller.name)[: max(_CALLER.width - len(time), 0)]
            self.page.fill(_CALLER)
            x = self.page.text(_CALLER.x + _CALLER.width - len(name + time), KEYS_ROW, name, p.GREY)
            self.page.text(x, KEYS_ROW, time, p.LIGHT_GREEN)
        self.console.show()

    def say(self, text: str = "", end: str = "\n") -> None:
        """Print plain text to a caller without ANSI. Anybody else gets nothing."""
        if not self.console.ansi:
            text = "".join(map(_ascii, p.clean(text)))
            self.console.say(textwrap.fill(text, p.COLUMNS - 1) if len(text) >= p.COLUMNS else text, end)

    def say_page(self) -> None:
        """Print the words of the page, down to the prompt, to a caller without ANSI."""
        for line in ("", *plain_lines(self.page), ""):
            self.say(line)

    def read_page(self, prompt: str, *keys: tuple[str, str]) -> Flow[str]:
        """Put a prompt under the page that has been drawn, and return the next key."""
        self.prompt(prompt, *keys)
        self.say_page()
        return (yield from self.any_key())

    def say_prompt(self) -> None:
        """Print the prompt and its keys to a caller without ANSI."""
        prompt, keys = self.page.lines()[PROMPT_ROW:]
        self.say(prompt[3:].rstrip())
        others = keys[: _CALLER.x].strip().replace("  ", ", ")
        minutes = self.caller.minutes_left() if self.caller else None
        time = "" if minutes is None else f"[{minutes} min left] "
        self.say(f"{f'({others}) ' if others else ''}{time}> ", end="")

    def _key_of(self, event: Input | None) -> str | None:
        match event:
            case KeyDown("q", amiga=True):
                raise QuitProgram
            case KeyDown(name, amiga=False) if name in _NAMED:
                return name
            case Typed(character) if character.isprintable():
                return character
            case Wheel(lines) if lines:
                return "down" if lines > 0 else "up"
            case MouseDown(button="right"):
                return "escape"
            case MouseDown(x, y) | MouseMove(x, y):
                under = (key for area, key in reversed(self._hotspots) if area.contains(x, y))
                key = next(under, "click")
                return _HOVER + key if isinstance(event, MouseMove) else key
        return None

    def pause(self, seconds: float) -> Flow[None]:
        """Show one frame of an animation. After a key, frames are skipped until the next prompt."""
        if self._typed_ahead is None and self.console.ansi:
            yield from self.wait(Timer(seconds, animation=True))

    def wait(self, timer: Timer) -> Flow[None]:
        """Show the page until the timer runs out, or until a key, which then answers the next prompt."""
        self.show()
        while (event := (yield timer)) is not None:
            if (key := self._key_of(event)) and not key.startswith(_HOVER):
                self._typed_ahead = "click" if isinstance(event, MouseDown | Wheel) else key
                return

    def forget_typed_ahead(self) -> None:
        self._typed_ahead = None

    def raw_key(self) -> Flow[str]:
        """Show the page, and return the next key in its own case, or the hotspot that the mouse is over."""
        key, self._typed_ahead = self._typed_ahead, None
        while key is None:
            self.show()
            clock = Timer(_CLOCK_SECONDS) if self.caller and self.console.ansi else None
            while key is None and (event := (yield clock)) is not None:
                key = self._key_of(event)
        return key

    def any_key(self) -> Flow[str]:
        """Wait for a key, and return it in lower case. A click that skipped an animation is not one."""
        self._typed_ahead = None if self._typed_ahead == "click" else self._typed_ahead
        self.say_prompt()
        while (key := (yield from self.raw_key())).startswith(_HOVER):
            pass
        self.say()
        return key.lower()

    def choose(
        self, options: Sequence[str], others: Sequence[str], draw: Callable[[str], None], first: str = ""
    ) -> Flow[str]:
        """Return one of the `options`, which the arrows and the mouse go through, or one of the `others`."""
        cursor = first or options[0]
        draw(cursor)
        self.say_prompt()
        while True:
            key, was = (yield from self.raw_key()).lower(), cursor
            key = cursor if key in ("enter", " ") else "escape" if key == "backspace" else key
            if key in options or key in others:
                self.say(key.upper() if len(key) == 1 else "")
                return key
            if key in _STEPS and self.console.ansi:
                cursor = options[(options.index(cursor) + _STEPS[key]) % len(options)]
            elif key.startswith(_HOVER) and key.removeprefix(_HOVER) in options:
                cursor = key.removeprefix(_HOVER)
            if cursor != was:
                draw(cursor)

    def notice(self, heading: str, text: str, ink: int = p.LIGHT_RED) -> Flow[None]:
        """Show a message on a screen of its own, and wait for a key."""
        self.begin(heading)
        lines = textwrap.wrap(p.clean(text), 68, max_lines=14)
        top = 10 - len(lines) // 2
        self.page.box(Rect(3, top - 2, 74, len(lines) + 4), ink, frame=p.DOUBLE)
        for y, line in enumerate(lines, top):
            self.page.centre(y, line, p.WHITE)
        self.prompt("Press a key to go on.")
        self.say_page()
        self._typed_ahead = None
        yield from self.any_key()
