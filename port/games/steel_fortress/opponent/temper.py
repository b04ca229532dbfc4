"""What sets the three levels apart."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Temper:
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


TEMPERS = {
    "easy": Temper(horizon=2, breadth=1, whim=1.0, caution=0.8, stacks=3),
    "normal": Temper(horizon=4, breadth=2, whim=0.4, caution=0.9, stacks=2),
    "hard": Temper(horizon=10, breadth=3, whim=0.0, caution=1.0, stacks=1, thrifty=True),
}
