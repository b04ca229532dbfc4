"""What sets the levels apart. None of it is a bonus: all play by a person's rules and fog."""

from typing import NamedTuple

from port.engine.contract import Controller


class Difficulty(NamedTuple):
    """The figures by which one level plays."""

    idle_chance: float
    """The chance that a unit which is safe where it is gets no orders in a turn."""
    build_randomness: float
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
    dear_settlers: float
    """The same for types that take long to make. If it is the lower figure, their price counts too."""
    aircraft_memory: int | None = None
    """In place of `memory` for an aircraft, which is soon far from where it was seen."""
    captor_price: float = 0.3
    """The turns that it will wait for a cheaper unit to capture a city, for each of production time saved."""
    attacks_counted: int = 3
    """The most attacks in a turn that it credits a type with, when it chooses what to build."""
    variety: float = 5.0
    """How much less it wants a type for each share of its army that is of that type already."""
    shuns_contested_cities: bool = False
    """Whether it holds back from a capture that known enemies could undo in their next turn."""
    reads_report: bool = False
    """Whether it learns from its combat report of enemies that struck and are out of sight again."""
    forecasts: bool = False
    """Whether it judges a fight by the forecast, and a target by its wounds and by the enemies near it."""
    reconsiders_products: bool = False
    """Whether it chooses a city's product again just before it is finished, as no progress is lost."""
    plans_invasions: bool = False
    """Whether it builds for the whole war, gathers its force, and keeps its best units for fighting."""
    builds_works: bool = False
    """Whether it builds roads and bridges."""


DIFFICULTIES: dict[Controller, Difficulty] = {
    "easy": Difficulty(
        idle_chance=0.35,
        build_randomness=2.0,
        caution=0.5,
        retreat=0.2,
        memory=2,
        wave=2,
        settlers=0.5,
        dear_settlers=0.5,
    ),
    "normal": Difficulty(
        idle_chance=0.12,
        build_randomness=0.8,
        caution=0.8,
        retreat=0.35,
        memory=6,
        wave=3,
        settlers=0.8,
        dear_settlers=0.8,
    ),
    "hard": Difficulty(
        idle_chance=0.0,
        build_randomness=0.15,
        caution=1.0,
        retreat=0.45,
        memory=12,
        wave=4,
        settlers=1.3,
        dear_settlers=0.7,
        shuns_contested_cities=True,
        reads_report=True,
    ),
    "expert": Difficulty(
        idle_chance=0.0,
        build_randomness=0.1,
        caution=1.0,
        retreat=0.45,
        memory=12,
        wave=4,
        settlers=2.0,
        dear_settlers=0.45,
        aircraft_memory=3,
        captor_price=0.5,
        attacks_counted=6,
        variety=2.0,
        shuns_contested_cities=True,
        reads_report=True,
        forecasts=True,
        reconsiders_products=True,
        plans_invasions=True,
        builds_works=True,
    ),
}
