"""A game that is ready to be played, with what its file brought."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from port.engine.contract import Event
from port.engine.game import Game
from port.engine.passwords import Password
from port.engine.updates import Update

if TYPE_CHECKING:
    from port.engine.hot_seat import HotSeat

G = TypeVar("G", bound=Game[Any])


class LoadedGame(NamedTuple, Generic[G]):
    """A game from a save or a turn file. A new game is one with no source."""

    game: G
    passwords: dict[int, Password]
    serial: int = 0
    """The turn file's number; 0 for a game that came in none."""
    warning: str | None = None
    """Why the turn file is stale, if it is."""
    source: bytes = b""
    """The bytes of the file that it was read from."""
    reply_to: tuple[int, int] | None = None
    """The turn at which this game was last sent from here, if the turn file answers that."""
    recap: Sequence[Update[Any]] = ()
    """What the seat that is now to play saw since its last turn. Of a finished game, its last turn."""
    last_events: Sequence[Event] = ()
    """What that seat saw of the last order before its turn."""
    remote: "HotSeat[Any] | None" = None
    """The guest's place, if a server hosts the game. `game` is then only what the guest knows."""
