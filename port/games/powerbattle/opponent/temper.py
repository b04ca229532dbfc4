"""What sets the three levels apart. None of it is a bonus: all play by a person's rules and fog."""

from typing import NamedTuple

from port.engine.contract import Controller


class Temper(NamedTuple):
    dawdling: float
    """The chance that a unit which is safe where it is gets no orders in a turn."""
    whim: float
    """How far chance sways the choice of what to build."""
    caution: float
    """What its own losses weigh against the enemy's."""
    retreat: float
    """The share of its hit points below which a unit goes home for repairs."""
    memory: int
    """Turns for which an enemy that is out of sight is still sought."""
    wave: int
    """Troops that a ship gathers before it sails against a defended shore."""
    settlers: float
    """Units built to explore and settle, for each that is needed."""
    mends_cities: bool


TEMPERS: dict[Controller, Temper] = {
    "easy": Temper(0.35, 2.0, 0.5, 0.2, 2, 2, 0.5, False),
    "normal": Temper(0.12, 0.8, 0.8, 0.35, 6, 3, 0.8, True),
    "hard": Temper(0.0, 0.15, 1.0, 0.45, 12, 4, 1.0, True),
}
