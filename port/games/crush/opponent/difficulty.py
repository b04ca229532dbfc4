"""What sets the levels apart."""

from typing import NamedTuple

from port.engine.contract import Controller


class Difficulty(NamedTuple):
    """How carefully one level plays."""

    noise: float
    """How far chance sways the choice of a plan, in tiles of progress."""
    idle_chance: float
    """The chance that a player with nothing at hand is left where he is for a turn."""
    risk_awareness: float
    """How much of the risk from reactions and the next turn's checks it sees."""
    lookahead: float
    """How far along the carrier's way it looks for a place to cut him off, as a share."""
    uses_teamwork: bool
    """It lies in wait for the carrier, brings up assists first, and minds who may warp in near its own."""
    caution: float = 1
    """How much it cares to keep the ball, beside gaining ground. The expert has its own measure."""
    searches: bool = False
    """It searches the carrier's stops together with his escorts' places, and tackles as a pack."""


DIFFICULTIES: dict[Controller, Difficulty] = {
    "easy": Difficulty(noise=3.5, idle_chance=0.3, risk_awareness=0.2, lookahead=0.3, uses_teamwork=False),
    "normal": Difficulty(noise=1.2, idle_chance=0.1, risk_awareness=0.7, lookahead=0.7, uses_teamwork=False),
    "hard": Difficulty(
        noise=0.05, idle_chance=0.0, risk_awareness=1.0, lookahead=1.0, uses_teamwork=True, caution=2
    ),
    "expert": Difficulty(
        noise=0.05,
        idle_chance=0.0,
        risk_awareness=1.0,
        lookahead=1.0,
        uses_teamwork=True,
        searches=True,
    ),
}
