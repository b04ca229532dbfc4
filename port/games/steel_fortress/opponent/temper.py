"""What sets the three levels apart."""

from typing import NamedTuple

from port.engine.contract import Controller


class Temper(NamedTuple):
    horizon: int
    """How many territories ahead it plans a march."""
    breadth: int
    """How many marches it keeps in mind at each step of that."""
    whim: float
    """How far chance sways its judgement, as a share of a plan's worth."""
    caution: float
    """The garrison that it keeps, as a share of what the worst case calls for."""
    stacks: int
    """Over how many territories it spreads new armies, unless it is thrifty."""
    thrifty: bool = False
    """It posts armies by what each handful adds, and spends cards early so as to be dealt more."""
    nerve: float = 0.8
    """The odds below which it marks down the storming of a fortress."""
    reads_the_game: float = 0
    """How far it grows bolder when behind, and more careful when ahead."""
    landlubber: float = 1.2
    """Its liking for a landlocked fortress. A coastal one can strike back, which proves better."""
    spoiler: float = 8
    """Its liking for a claim that breaks up another's zone."""
    home_hideout: float = 1
    """Its liking for hiding armies where it can surely use them."""


TEMPERS: dict[Controller, Temper] = {
    "easy": Temper(horizon=2, breadth=1, whim=1.0, caution=0.8, stacks=3),
    "normal": Temper(horizon=4, breadth=2, whim=0.4, caution=0.9, stacks=2),
    "hard": Temper(
        horizon=10,
        breadth=3,
        whim=0.0,
        caution=1.14,
        stacks=1,
        thrifty=True,
        nerve=0.53,
        reads_the_game=1,
        landlubber=-2,
        spoiler=13,
        home_hideout=5,
    ),
}
