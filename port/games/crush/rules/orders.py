"""What the coach whose turn it is can do. Players are named by their index."""

from typing import TypeAlias

from port.engine.contract import ChangeController, Order


class PlayerOrder(Order, frozen=True):
    """An order to one player."""

    player: int


class Step(PlayerOrder, frozen=True):
    """Move one tile. Whatever is there acts by itself: the ball is grabbed, a pad tried, a node warps."""

    to: int


class Jump(PlayerOrder, frozen=True):
    """Jump over one tile, in a straight line."""

    to: int


class Check(PlayerOrder, frozen=True):
    """Check a standing opponent on a neighbouring tile."""

    target: int


class HandOff(PlayerOrder, frozen=True):
    """Give the ball to a standing team-mate on a neighbouring tile."""

    target: int


class Hurl(PlayerOrder, frozen=True):
    """Throw the ball away at random, which ends the team's turn."""


class EndTurn(Order, frozen=True):
    """End the team's turn."""


class TimeUp(Order, frozen=True):
    """End the turn because its clock has run out. Only the host gives it."""


class CallTimeOut(Order, frozen=True):
    """Stop the clock for the rest of this turn."""


AnyOrder: TypeAlias = Step | Jump | Check | HandOff | Hurl | EndTurn | TimeUp | CallTimeOut | ChangeController
