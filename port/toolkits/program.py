"""How a game or tool meets a front end: it is a generator that waits for an input or for a timer."""

from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol, TypeAlias, TypeVar

from chipset.display import ProgramScreen
from chipset.fuzeplus import Lcd
from port.toolkits.audio.stream import Stream

T = TypeVar("T")
MouseButton: TypeAlias = Literal["left", "right"]


@dataclass(frozen=True)
class KeyDown:
    """A key was pressed, or repeats."""

    name: str
    """A lower-case character, or a word such as `enter` or `up`."""
    amiga: bool = False
    shift: bool = False


@dataclass(frozen=True)
class KeyUp:
    """A key was released."""

    name: str


@dataclass(frozen=True)
class Typed:
    """A character from the keyboard's layout. It follows the KeyDown that made it."""

    character: str


@dataclass(frozen=True)
class MouseMove:
    """The mouse moved to this position, in the screen's own pixels."""

    x: int
    y: int


@dataclass(frozen=True)
class MouseDown:
    """A mouse button was pressed."""

    x: int
    y: int
    button: MouseButton = "left"


@dataclass(frozen=True)
class MouseUp:
    """A mouse button was released."""

    x: int
    y: int
    button: MouseButton = "left"


@dataclass(frozen=True)
class Wheel:
    """The mouse wheel was turned."""

    lines: int
    """How far to scroll. Positive is down."""


@dataclass(frozen=True)
class FocusLost:
    """The window lost the focus. Keys and buttons that are down will not be seen to come up."""


@dataclass(frozen=True)
class Dropped:
    """A file or folder was dropped on the window."""

    path: Path


Input: TypeAlias = Dropped | KeyDown | KeyUp | Typed | MouseMove | MouseDown | MouseUp | Wheel | FocusLost


@dataclass
class Timer:
    """A wait. It starts when it is first yielded, and runs on if it is yielded again after an input."""

    seconds: float
    deadline: float | None = None
    animation: bool = False
    """Whether it paces something that is only for show, so that the user's animation speed applies."""


Flow: TypeAlias = Generator[Timer | None, Input | None, T]
"""Part of a program. It yields a timer or None, and is sent the next input, or None when the timer ends."""


PANEL_WIDTH = 192


def side_panel_of(program: object) -> Lcd | None:
    """The panel that a program has the window show beside its screen: an LCD's first PANEL_WIDTH columns."""
    panel: Lcd | None = getattr(program, "side_panel", None)
    return panel


def banner_of(program: object) -> tuple[str, ...]:
    """The lines that a program has the window lay over its foot."""
    return getattr(program, "banner", ())


class Program(Protocol):
    """A game or tool with a screen, as a front end sees it."""

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        """Its own keys and what they do, for the help screen."""

    @property
    def title(self) -> str: ...

    @property
    def sound(self) -> Stream | None:
        """What is to be heard. The front end listens to whichever stream this is now."""

    @property
    def screen(self) -> ProgramScreen: ...

    def run(self) -> Flow[None]:
        """Run until the user quits. The flow is closed if the window is, so clean up in a `finally`."""


class OuterProgram:
    """A program that runs others in its place. While one is `running`, that one is seen and heard."""

    def __init__(self, title: str, screen: ProgramScreen) -> None:
        self._own_title, self._own_screen = title, screen
        self.running: Program | None = None

    @property
    def title(self) -> str:
        return self.running.title if self.running else self._own_title

    @property
    def sound(self) -> Stream | None:
        return self.running.sound if self.running else None

    @property
    def screen(self) -> ProgramScreen:
        return self.running.screen if self.running else self._own_screen

    @property
    def side_panel(self) -> Lcd | None:
        return side_panel_of(self.running)
