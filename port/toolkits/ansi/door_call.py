"""What a game is given when a bulletin board runs it as a door."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from port.toolkits.ansi.console import Console


@dataclass(frozen=True)
class Caller:
    """The person who has called the bulletin board. A caller cannot use files."""

    name: str
    minutes_left: Callable[[], int | None]
    """Gives the time left on the call, or None if the board sets no limit."""


@dataclass(frozen=True)
class DoorCall:
    """One call to a door."""

    console: Console
    caller: Caller | None
    """Who is calling, or None if there is no drop file."""
    saves: Path
    scores: Path | None
    """The table of scores that the board's nodes share, if the sysop has named one."""
    seed: int | None
    log: Callable[[Exception], None]
    """Takes what only the sysop should read."""
    bulletins: Path | None = None
    """The folder in which the sysop wants the game's tables, if any."""
