"""What sets the three levels apart."""

from typing import NamedTuple

from port.engine.contract import Controller


class Temper(NamedTuple):
    whim: float
    """How far chance sways the choice of a plan, in tiles of progress."""
    oversight: float
    """The chance that a player with nothing at hand is left where he is for a turn."""
    wariness: float
    """How much of the risk from reactions and the next turn's checks it sees."""
    foresight: float
    """How far along the carrier's way it looks for a place to cut him off, as a share."""
    gangs_up: bool
    """It lies in wait for the carrier, brings up assists first, and minds who may warp in near its own."""


TEMPERS: dict[Controller, Temper] = {
    "easy": Temper(whim=3.5, oversight=0.3, wariness=0.2, foresight=0.3, gangs_up=False),
    "normal": Temper(whim=1.2, oversight=0.1, wariness=0.7, foresight=0.7, gangs_up=False),
    "hard": Temper(whim=0.05, oversight=0.0, wariness=1.0, foresight=1.0, gangs_up=True),
}
