"""The one way in which anything about a player bends the rules.

The rules know no species. At each point that can be bent, they pass a value through the matching method of
each of the player's effects. An effect overrides only those that it needs.
"""

from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from port.games.crush.rules.events import Events
from port.games.crush.rules.species import Attribute
from port.games.crush.rules.state import Player, Status

if TYPE_CHECKING:
    from port.games.crush.rules.pitch import Pitch

Action: TypeAlias = Literal["step", "jump", "check", "grab", "handoff", "hurl", "get up"]
Knack: TypeAlias = Literal["jumps over players", "keeps AP in a warp"]
EFFECTS: dict[str, "Effect"] = {}
"""By name. A subclass enters itself."""


class Effect:
    name: ClassVar[str]
    summary: ClassVar[str]
    """For the player, in one line."""
    knacks: ClassVar[tuple[Knack, ...]] = ()
    costs: ClassVar[dict[Action, int]] = {}
    """In place of the usual AP."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            EFFECTS[cls.name] = cls()

    def attribute(self, pitch: "Pitch", player: Player, name: Attribute, value: int) -> int:
        return value

    def fate(self, pitch: "Pitch", player: Player, status: Status) -> Status:
        """What becomes of him when he has been hurt or killed."""
        return status

    def on_casualty(self, pitch: "Pitch", player: Player, tile: int) -> Events:
        """He has left the arena from a tile, hurt or dead."""
        return iter(())

    def on_kill(self, pitch: "Pitch", player: Player, victim: Player) -> Events:
        return iter(())
