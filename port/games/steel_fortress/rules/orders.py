"""What a player can do. An order that names no seat comes from the seat that must decide."""

from typing import Literal, TypeAlias

import msgspec

from port.engine.contract import ChangeController, Order


class BuildFortress(Order, frozen=True):
    territory: int


class Claim(Order, frozen=True):
    territory: int


class Deploy(Order, frozen=True):
    territory: int
    armies: int


class GiveUpArmies(Order, frozen=True):
    """OK on the DEPLOY ERROR for the limit of 99: the armies still to be placed are lost."""


class Hide(Order, frozen=True):
    territory: int


class BringOut(Order, frozen=True):
    """Hidden armies may come out at any time in play, so this order names its seat."""

    seat: int


class PlayAdmiral(Order, frozen=True):
    pass


class PlayAgent(Order, frozen=True):
    victim: int


class PlayTroops(Order, frozen=True):
    pass


class Attack(Order, frozen=True):
    source: int
    target: int
    armies: int
    general: bool = False


class Defend(Order, frozen=True):
    """Asked for after every Attack, so that being asked gives away nothing."""

    armies: int
    commander: bool = False


class StandingOrders(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """When a defender who is away spends a Commander, and brings out the hidden armies."""

    commanders: Literal["never", "fortress", "last army", "always"] = "fortress"
    hidden: Literal["never", "last army", "always"] = "last army"


class LeaveOrders(Order, frozen=True):
    """Legal at any time, and secret. It only informs `standing.answer`, so no computer gives it."""

    seat: int
    orders: StandingOrders


class EndTurn(Order, frozen=True):
    pass


AnyOrder: TypeAlias = (
    BuildFortress
    | Claim
    | Deploy
    | GiveUpArmies
    | Hide
    | BringOut
    | PlayAdmiral
    | PlayAgent
    | PlayTroops
    | Attack
    | Defend
    | LeaveOrders
    | EndTurn
    | ChangeController
)
