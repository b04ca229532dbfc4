"""What the player whose turn it is can do. Units are named by their numbers."""

from typing import Literal, TypeAlias

from port.engine.contract import ChangeController, Order

Work: TypeAlias = Literal["road", "plain", "field", "bridge", "fortress"]
Stance: TypeAlias = Literal["awake", "waiting", "sentry", "boarding"]
"""`waiting` is the temporary sentry, which lasts this turn. `boarding` is prepared to be loaded."""


class UnitOrder(Order, frozen=True):
    unit: int


class Move(UnitOrder, frozen=True):
    """One step, which is an attack if it meets an enemy of the same battle type or is forced.

    Cargo unloads by moving. To the unit's own hex, it unloads there or, if forced, attacks there.
    """

    to: int
    forced: bool = False


class Fire(UnitOrder, frozen=True):
    at: int


class Level(UnitOrder, frozen=True):
    """Hide or dive, or come out again."""


class Build(UnitOrder, frozen=True):
    work: Work


class Capture(UnitOrder, frozen=True):
    pass


class Load(UnitOrder, frozen=True):
    pass


class SetStance(UnitOrder, frozen=True):
    stance: Stance


class Journey(UnitOrder, frozen=True):
    """Wait out this turn, and note a hex to go on to. Any other order to the unit forgets it."""

    goal: int


class Produce(UnitOrder, frozen=True):
    product: int
    """0 is nothing, so that the city mends."""


class Rename(UnitOrder, frozen=True):
    name: str


class Suicide(UnitOrder, frozen=True):
    pass


class SendMessage(Order, frozen=True):
    to: int
    text: str


class EndTurn(Order, frozen=True):
    pass


AnyOrder: TypeAlias = (
    Move
    | Fire
    | Level
    | Build
    | Capture
    | Load
    | SetStance
    | Journey
    | Produce
    | Rename
    | Suicide
    | SendMessage
    | EndTurn
    | ChangeController
)
