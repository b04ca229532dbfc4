"""The settings and the position. Nothing in it is secret but the generator."""

from copy import copy
from enum import StrEnum

import msgspec

from port.engine.contract import Controller
from port.games.superdom.rules.board import COMPUTER, HUMAN, Resource, RuleSet, Tile, strength
from port.games.superdom.rules.twister import LARGEST, MersenneTwister

ORIGINAL_LEVELS = "easy", "normal", "hard"
"""The original's Easy, Intermediate and Hard."""
RANGES = {
    "computer_farms": range(6),
    "computer_factories": range(6),
    "human_farms": range(6),
    "human_factories": range(6),
    "starting_cash": range(0, 5001, 250),
    "starting_food": range(0, 5001, 250),
    "moves_per_turn": range(1, 6),
}
"""The settings that are numbers, in the order of a `.ssg`."""
_COUNTS = dict(zip(Resource, ("men", "tanks", "planes", "farms", "factories", "nukes"), strict=True))


class GameSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The original's ten settings in menu order, and whose rules apply."""

    computer_farms: int = 1
    computer_factories: int = 1
    human_farms: int = 2
    human_factories: int = 2
    starting_cash: int = 0
    starting_food: int = 0
    difficulty: Controller = "normal"
    """Who has the dark side: one of `ORIGINAL_LEVELS`, "expert", or any other controller."""
    spoilage: bool = False
    persistent_units: bool = False
    moves_per_turn: int = 2
    rules: RuleSet = "program"


class Phase(StrEnum):
    """The three parts of a year, and the end of the game."""

    PRODUCTION = "production"
    MOVEMENT = "movement"
    WAR = "war"
    OVER = "over"


class Side(msgspec.Struct, forbid_unknown_fields=True):
    """One side's inventory. With persistent units, the board can have more units than it counts."""

    cash: int = 0
    food: int = 0
    bank: int = 0
    planes: int = 0
    tanks: int = 0
    men: int = 0
    nukes: int = 0
    factories: int = 0
    farms: int = 0
    moves: int = 0
    """Moves or attacks left."""
    locked: int = 0
    """What was banked this year, under the manual's rules."""

    @property
    def withdrawable(self) -> int:
        return self.bank - self.locked

    def count(self, thing: Resource) -> int:
        return int(getattr(self, _COUNTS[thing]))

    def add(self, thing: Resource, amount: int) -> None:
        """Change the count of a resource, within the bounds of a save. Only edited saves reach them."""
        least = -LARGEST if thing in (Resource.MEN, Resource.TANK, Resource.PLANE) else 0
        most = LARGEST if thing is Resource.MEN else 100
        setattr(self, _COUNTS[thing], max(least, min(most, self.count(thing) + amount)))


class View(msgspec.Struct, forbid_unknown_fields=True):
    """What both sides know: the whole game but its generator."""

    settings: GameSettings
    board: list[Tile]
    sides: tuple[Side, Side]
    """Index with HUMAN or COMPUTER."""
    player: Controller
    """Who has the light side."""
    year: int
    phase: Phase
    current: int
    """The side that must decide; once the game is over, the winner."""

    @property
    def controllers(self) -> tuple[Controller, Controller]:
        return self.player, self.settings.difficulty

    def strength(self, side: int, place: int) -> int:
        """A side's strength at a tile, in tenths."""
        return strength(self.board, side, place, self.settings.rules)

    def lead_to_win(self, side: int) -> int:
        """A side wins when its mean strength is ahead by more than this."""
        return 25 if self.controllers[COMPUTER if side == HUMAN else HUMAN] == "hard" else 15


class State(View):
    """A whole game: the view, and the generator."""

    chance: MersenneTwister
    odd_phase: int | None = None
    """The unknown phase number of the `.ssg` that it came from, until the first order."""

    def view(self) -> View:
        sides = copy(self.sides[HUMAN]), copy(self.sides[COMPUTER])
        return View(self.settings, list(self.board), sides, self.player, self.year, self.phase, self.current)
