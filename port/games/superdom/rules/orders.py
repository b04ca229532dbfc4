"""What a side can do. Places are numbers from `board.place_at`."""

from typing import TypeAlias

from port.engine import contract
from port.engine.contract import AnyController, Order
from port.games.superdom.rules.board import Thing


class Buy(Order, frozen=True):
    thing: Thing
    place: int
    amount: int = 1
    """Only men come in other numbers. Buying none does nothing."""


class Invest(Order, frozen=True):
    amount: int


class Withdraw(Order, frozen=True):
    amount: int


class Move(Order, frozen=True):
    thing: Thing
    source: int
    target: int
    amount: int = 1
    """Only men move in other numbers. Moving none still spends a move."""


class BuyMove(Order, frozen=True):
    pass


class Launch(Order, frozen=True):
    source: int
    target: int


class Attack(Order, frozen=True):
    """The last attack also finishes the side's war."""

    place: int


class Finish(Order, frozen=True):
    """Ends the side's part of the phase."""


class PlayOriginal(Order, frozen=True):
    """The original computer's whole part of the phase, and its only order."""


class ChangeController(contract.ChangeController, frozen=True):
    """As in every game, but a recording of it may name the expert."""

    controller: AnyController  # type: ignore[assignment]


AnyOrder: TypeAlias = (
    Buy | Invest | Withdraw | Move | BuyMove | Launch | Attack | Finish | PlayOriginal | ChangeController
)
