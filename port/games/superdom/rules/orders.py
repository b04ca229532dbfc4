"""What a side can do. Places are numbers from `board.place_at`."""

from typing import TypeAlias

from port.engine.contract import ChangeController, Order
from port.games.superdom.rules.board import Resource


class Buy(Order, frozen=True):
    """Buy a resource, and put it on a tile."""

    thing: Resource
    place: int
    amount: int = 1
    """Only men come in other numbers. Buying none does nothing."""


class Invest(Order, frozen=True):
    """Pay cash into the bank."""

    amount: int


class Withdraw(Order, frozen=True):
    """Take cash out of the bank."""

    amount: int


class Move(Order, frozen=True):
    """Move men, a tank or a plane from one tile to another."""

    thing: Resource
    source: int
    target: int
    amount: int = 1
    """Only men move in other numbers. Moving none still spends a move."""


class BuyMove(Order, frozen=True):
    """Buy one more move for this year."""


class Launch(Order, frozen=True):
    """Fire the nuke on one tile at another."""

    source: int
    target: int


class Attack(Order, frozen=True):
    """Attack an enemy tile. The last attack also finishes the side's war."""

    place: int


class Finish(Order, frozen=True):
    """End the side's part of the phase."""


class PlayOriginal(Order, frozen=True):
    """The original computer's whole part of the phase, and its only order."""


AnyOrder: TypeAlias = (
    Buy | Invest | Withdraw | Move | BuyMove | Launch | Attack | Finish | PlayOriginal | ChangeController
)
