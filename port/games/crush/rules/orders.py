"""What the coach whose turn it is can do. Players are named by their index."""

from typing import TypeAlias

from port.engine.contract import ChangeController, Order


class PlayerOrder(Order, frozen=True):
    player: int


class Step(PlayerOrder, frozen=True):
    """One tile. Whatever is there acts by itself: the ball is grabbed, a pad tried, a node warps."""

    to: int


class Jump(PlayerOrder, frozen=True):
    """Over one tile, in a straight line."""

    to: int


class Check(PlayerOrder, frozen=True):
    target: int


class HandOff(PlayerOrder, frozen=True):
    target: int


class Hurl(PlayerOrder, frozen=True):
    pass


class EndTurn(Order, frozen=True):
    pass


class TimeUp(Order, frozen=True):
    """The clock has run out, which ends the turn."""


class CallTimeOut(Order, frozen=True):
    """Stop the clock for the rest of this turn."""


AnyOrder: TypeAlias = Step | Jump | Check | HandOff | Hurl | EndTurn | TimeUp | CallTimeOut | ChangeController
