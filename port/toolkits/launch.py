"""What a game's program is started with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:  # they bring in every reader, which the launcher does not wait for
    from port.engine.computers import OpponentFactory
    from port.engine.loaded import LoadedGame
    from port.engine.seat import Decider
    from port.engine.session import GameSession
    from port.toolkits.assets import Assets
    from port.toolkits.program import Program

T = TypeVar("T")


@dataclass(frozen=True)
class Launch:
    """What the command line or the launcher gives a game."""

    saves: Path
    assets: "Assets"
    seed: int | None = None
    load: Path | None = None
    mode: str | None = None
    record: Path | None = None
    warn: Callable[[str], None] = print
    options: Mapping[str, Any] = field(default_factory=dict)
    """The values of the game's own flags that were given, by their names without the dashes."""
    first_screen: str | None = None
    """A choice of the game's title screen, to be taken at once."""
    game: "LoadedGame[Any] | None" = None
    """A game to play at once, in place of a file to `load`."""
    bots: "Mapping[int, Decider]" = field(default_factory=dict)
    """The seats of that first game that a user's bots have."""
    open_replay: "Callable[[Path, Launch], Program] | None" = None
    """Makes the program that shows a recording, for a game that offers its replay."""

    def session(self, opponents: "OpponentFactory") -> "GameSession":
        from port.engine.session import GameSession

        return GameSession(self.saves, opponents, self.seed, self.record, self.warn, self.bots)

    def first_game(self, read: Callable[[Path], T]) -> "T | LoadedGame[Any] | None":
        """The game to begin with in place of the title, if there is one."""
        return self.game or (None if self.load is None else read(self.load))

    @property
    def edits(self) -> Path:
        return edits_folder(self.saves)


def edits_folder(saves: Path) -> Path:
    """Where the maps, tables and pictures that a user has edited are kept, given the game's saves."""
    return saves.with_name(f"{saves.name}-edits")
