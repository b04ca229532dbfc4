"""What a player can do. An order that names no seat comes from the seat that must decide."""

from typing import Literal, TypeAlias

import msgspec

from port.engine.contract import ChangeController, Order


class BuildFortress(Order, frozen=True):
    """Take a territory for the fortress, as the first step of the set-up."""

    territory: int


class Claim(Order, frozen=True):
    """Take an unoccupied territory with one army."""

    territory: int


class Deploy(Order, frozen=True):
    """Put 1, 5 or 10 of the armies that are to be placed on one territory."""

    territory: int
    armies: int


class GiveUpArmies(Order, frozen=True):
    """Lose the armies that are still to be placed, as OK does on the DEPLOY ERROR for the limit of 99."""


class Hide(Order, frozen=True):
    """Choose, in secret, the territory of the hidden armies."""

    territory: int


class BringOut(Order, frozen=True):
    """Bring out the hidden armies. It may be given in anyone's turn, so it names its seat."""

    seat: int


class PlayAdmiral(Order, frozen=True):
    """Play an Admiral, to attack by sea for the rest of the turn."""


class PlayAgent(Order, frozen=True):
    """Play an Agent against another player's fortress."""

    victim: int


class PlayTroops(Order, frozen=True):
    """Play all the Troops cards in the hand."""


class Attack(Order, frozen=True):
    """Declare one roll, with a die for each of `armies`. It is thrown when the defender answers."""

    source: int
    target: int
    armies: int
    general: bool = False


class Defend(Order, frozen=True):
    """Answer an Attack. It is asked for every time, so that being asked gives away nothing."""

    armies: int
    commander: bool = False


class Advance(Order, frozen=True):
    """Under that house rule, send so many more armies after those that have taken a territory."""

    armies: int


class Regroup(Order, frozen=True):
    """Under that house rule, move armies between two connected territories. EndTurn declines to."""

    source: int
    target: int
    armies: int


class StandingOrders(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """When a defender who is not asked spends a Commander, and brings out the hidden armies."""

    commanders: Literal["never", "fortress", "last army", "always"] = "fortress"
    hidden: Literal["never", "last army", "always"] = "last army"
    asks: Literal["always", "fortress"] = "always"
    """Which attacks a defender who is present wants to answer in person."""


class LeaveOrders(Order, frozen=True):
    """Set a seat's standing orders. It is secret and legal at any time, but `legal_orders` leaves it out."""

    seat: int
    orders: StandingOrders


class EndTurn(Order, frozen=True):
    """Stop attacking, and receive reinforcements to place."""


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
    | Advance
    | Regroup
    | LeaveOrders
    | EndTurn
    | ChangeController
)
