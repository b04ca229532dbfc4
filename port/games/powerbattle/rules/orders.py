"""What the player whose turn it is can do. Units are named by their numbers."""

from typing import Literal, TypeAlias

import msgspec

from port.engine.contract import ChangeController, Order

Work: TypeAlias = Literal["road", "plain", "field", "bridge", "fortress"]
Stance: TypeAlias = Literal["awake", "waiting", "sentry", "boarding"]
"""`waiting` is the temporary sentry, which lasts this turn. `boarding` is prepared to be loaded."""
Route: TypeAlias = Literal["searched", "one-way", "direct", "paving"]
"""How a journey finds its way. `direct` is the program's Move To, which takes the neighbour nearest the goal.

`paving` is its Build R. To, which also leaves a road. Only `searched` halts at the point of no return.
"""
Task: TypeAlias = Literal["go", "explore", "patrol", "return", "rest", "board", "hover", "rally"]
"""What a standing order is for. See `standing_orders`."""


class StandingOrder(msgspec.Struct, frozen=True, array_like=True):
    """What a unit or city goes on doing from turn to turn. The fields are those of `Assign`."""

    task: Task
    target: int | None = None
    origin: int | None = None


class UnitOrder(Order, frozen=True):
    """An order to one of the player's own units or cities."""

    unit: int


class Move(UnitOrder, frozen=True):
    """One step, which is an attack if it meets an enemy.

    Where players share hexes, an enemy of another battle type is attacked only if the step is forced. Where
    an attack ignores terrain, a forced step tries forbidden terrain for an enemy that is not seen.
    Cargo unloads by moving. To the unit's own hex, it unloads there or, if forced, attacks there.
    """

    to: int
    forced: bool = False


class Fire(UnitOrder, frozen=True):
    """Strike at a hex from a distance."""

    at: int


class Level(UnitOrder, frozen=True):
    """Hide or dive, or come out again."""


class Build(UnitOrder, frozen=True):
    """Begin to change the terrain of the unit's hex."""

    work: Work


class Capture(UnitOrder, frozen=True):
    """Take the free city that the unit stands on, which uses the unit up."""


class Load(UnitOrder, frozen=True):
    """Have a carrier take aboard the prepared units in and beside its hex."""


class SetStance(UnitOrder, frozen=True):
    """Wake a unit, have it wait or stand sentry, or prepare it to be loaded."""

    stance: Stance


class Journey(UnitOrder, frozen=True):
    """Wait out this turn, and go on to a hex in the next. Any other order to the unit cancels that."""

    goal: int
    route: Route = "searched"


class Assign(UnitOrder, frozen=True):
    """Give a standing order, which is obeyed as each of the player's turns begins.

    Any other order to a unit, but to load or to wait, cancels it. A city keeps its rally point.
    """

    task: Task
    target: int | None = None
    """The hex to go, patrol or rally to, or the number of the carrier to board. None ends a rally."""
    origin: int | None = None
    """The other end of a patrol. If it is not given, that is where the unit stands."""


class Produce(UnitOrder, frozen=True):
    """Choose what a city makes."""

    product: int
    """0 is nothing, so that the city mends."""


class Rename(UnitOrder, frozen=True):
    """Give a city another name."""

    name: str


class Suicide(UnitOrder, frozen=True):
    """Disband a unit, with its cargo."""


class SendMessage(Order, frozen=True):
    """Put a line of text in another player's report."""

    to: int
    text: str


class Resign(Order, frozen=True):
    """Give up. If the others go on fighting, the player's units are disbanded and its cities become free."""


class EndTurn(Order, frozen=True):
    """End the turn. In the first two rounds the same player has several in a row."""


AnyOrder: TypeAlias = (
    Move
    | Fire
    | Level
    | Build
    | Capture
    | Load
    | SetStance
    | Journey
    | Assign
    | Produce
    | Rename
    | Suicide
    | SendMessage
    | Resign
    | EndTurn
    | ChangeController
)
