"""The settings and the position. Nothing in it is secret but the generator."""

from copy import copy
from enum import StrEnum

import msgspec

from port.engine.contract import AnyController
from port.games.superdom.rules.board import COMPUTER, HUMAN, RuleSet, Thing, Tile, strength
from port.games.superdom.rules.twister import LARGEST, Twister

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
_COUNTS = dict(zip(Thing, ("men", "tanks", "planes", "farms", "factories", "nukes"), strict=True))


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The original's ten in menu order, then whose rules apply. Change with `msgspec.structs.replace`."""

    computer_farms: int = 1
    computer_factories: int = 1
    human_farms: int = 2
    human_factories: int = 2
    starting_cash: int = 0
    starting_food: int = 0
    difficulty: AnyController = "normal"
    """Who has the dark side: one of `ORIGINAL_LEVELS`, "expert", or any other controller."""
    spoilage: bool = False
    persistent_units: bool = False
    moves_per_turn: int = 2
    rules: RuleSet = "program"


class Phase(StrEnum):
    PRODUCTION = "production"
    MOVEMENT = "movement"
    WAR = "war"
    OVER = "over"


class Side(msgspec.Struct, forbid_unknown_fields=True):
    """The inventory. With persistent units its men, tanks and planes can be fewer than the board's."""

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

    def count(self, thing: Thing) -> int:
        return int(getattr(self, _COUNTS[thing]))

    def add(self, thing: Thing, amount: int) -> None:
        """The bounds are those of a save. Only a position composed by hand reaches them."""
        least = -LARGEST if thing in (Thing.MEN, Thing.TANK, Thing.PLANE) else 0
        most = LARGEST if thing is Thing.MEN else 100
        setattr(self, _COUNTS[thing], max(least, min(most, self.count(thing) + amount)))


class View(msgspec.Struct, forbid_unknown_fields=True):
    settings: Settings
    board: list[Tile]
    sides: tuple[Side, Side]
    """Index with HUMAN or COMPUTER."""
    player: AnyController
    """Who has the light side."""
    year: int
    phase: Phase
    current: int
    """The side that must decide; once the game is over, the winner."""

    @property
    def controllers(self) -> tuple[AnyController, AnyController]:
        return self.player, self.settings.difficulty

    def strength(self, side: int, place: int) -> int:
        """In tenths."""
        return strength(self.board, side, place, self.settings.rules)

    def lead_to_win(self, side: int) -> int:
        """A side wins when its mean strength is ahead by more than this."""
        return 25 if self.controllers[COMPUTER if side == HUMAN else HUMAN] == "hard" else 15


class State(View):
    chance: Twister
    odd_phase: int | None = None
    """The unknown phase number of the `.ssg` that it came from, until the first order."""

    def view(self) -> View:
        sides = copy(self.sides[HUMAN]), copy(self.sides[COMPUTER])
        return View(self.settings, list(self.board), sides, self.player, self.year, self.phase, self.current)
