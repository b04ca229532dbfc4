"""A team as it lasts from game to game. Field names are the format of league and team files."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple, TypeAlias

import msgspec

from port.engine.contract import Controller
from port.engine.counters import Counter, cap
from port.games.crush.league.characters import Character
from port.games.crush.rules.arena_files import own_arenas
from port.games.crush.rules.docbot import DOCBOT, per_cent_of
from port.games.crush.rules.modifiers import Modifier, Quantity, apply_modifiers, modifiers_of
from port.games.crush.rules.species import Attribute, SpeciesName, species
from port.games.crush.rules.state import (
    COLOUR_COUNT,
    PLAYER_NAME_LENGTH,
    SQUAD_SIZE,
    TEAM_NAME_LENGTH,
    DocbotFunction,
    Enhancements,
    Tally,
)
from port.games.crush.rules.traits import ITEMS, SKILLS, TRAITS

ROSTER_SIZE = 35
CRIPPLING_LOSS = 10
"""What each injury that costs attributes takes off a player's value, in thousands."""


class Rank(NamedTuple):
    """A rank, and the total experience from which a player holds it."""

    name: str
    experience: int
    premium: int
    """What it adds to a player's cost."""


RANKS = (
    Rank("Rookie", 0, 0),
    Rank("Regular", 60, 0),
    Rank("Veteran", 200, 20),
    Rank("Champion", 400, 40),
    Rank("Captain", 600, 60),
    Rank("Hero", 900, 90),
    Rank("Legend", 1200, 120),
    Rank("Avatar", 1600, 160),
)
_Traits: TypeAlias = Annotated[tuple[str, ...], msgspec.Meta(max_length=64)]


class Member(msgspec.Struct, forbid_unknown_fields=True):
    """A player on a club's roster."""

    number: Annotated[int, msgspec.Meta(ge=1, le=ROSTER_SIZE)]
    """On his jersey, and what the line-up knows him by."""
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=PLAYER_NAME_LENGTH)]
    species: SpeciesName
    experience: Counter = 0
    """All the experience that he has ever earned, spent or not."""
    traits: _Traits = ()
    """His skills, items and quirks."""
    unspent: Counter = 0
    spent: _Traits = ()
    """The skills that work once a season, and have."""
    changes: dict[Attribute, Annotated[int, msgspec.Meta(ge=-99, le=99)]] = {}
    games_out: Annotated[int, msgspec.Meta(ge=0, le=6)] = 0
    injuries: Counter = 0
    seasons: Counter = 0
    games: Counter = 0
    season: Tally = msgspec.field(default_factory=Tally)
    career: Tally = msgspec.field(default_factory=Tally)
    cripplings: Counter = 0
    """The injuries that have lowered his value."""

    def __post_init__(self) -> None:
        cap(self, "experience", "unspent", "injuries", "seasons", "games", "cripplings")

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return modifiers_of(self.species, self.traits)

    def modified(self, name: Quantity, usual: int) -> int:
        """A quantity for this player, given its usual value."""
        return apply_modifiers(self.modifiers, name, usual)

    def reset_for_season(self) -> None:
        """Make the player fit, and clear his season's figures and the skills that he has used up."""
        self.season, self.spent, self.games_out = Tally(), (), 0

    @property
    def rank(self) -> Rank:
        return max((rank for rank in RANKS if rank.experience <= self.experience), key=RANKS.index)

    @property
    def items(self) -> list[str]:
        return [name for name in self.traits if name in ITEMS]

    @property
    def skills(self) -> list[str]:
        return [name for name in self.traits if name in SKILLS]

    @property
    def value(self) -> int:
        """What the player counts against the budget, in thousands, with his equipment."""
        price = species(self.species).cost + self.rank.premium - CRIPPLING_LOSS * self.cripplings
        own = self.modified("value", max(price, 0))
        return own + sum(ITEMS[name].price for name in self.items)


class Club(msgspec.Struct, forbid_unknown_fields=True):
    """A team in a competition, with its roster, line-up and Docbot."""

    name: Annotated[str, msgspec.Meta(min_length=1, max_length=TEAM_NAME_LENGTH)]
    controller: Controller
    colour: Annotated[int, msgspec.Meta(ge=0, lt=COLOUR_COUNT)]
    members: Annotated[list[Member], msgspec.Meta(max_length=ROSTER_SIZE)] = []
    line_up: Annotated[list[int], msgspec.Meta(max_length=SQUAD_SIZE)] = []
    """Jersey numbers, in the order of warping in."""
    docbot: Enhancements = []
    character: Character | None = None
    """A competition gives it one, if it has none."""
    has_assistant: bool = False
    """Whether a person leaves the office to the computer."""

    @property
    def value(self) -> int:
        return sum(member.value for member in self.members) + sum(DOCBOT[each].price for each in self.docbot)

    def member(self, number: int) -> Member:
        """The player with a jersey number."""
        return next(member for member in self.members if member.number == number)

    def treatment_per_cent(self, function: DocbotFunction) -> int:
        """The chance that one of the Docbot's functions has in this club."""
        return per_cent_of(function, self.docbot)

    def starters(self) -> list[Member]:
        """Who would play now: the line-up, with the most valuable on the bench for any who are out."""
        bench = [each for each in self.members if not each.games_out and each.number not in self.line_up]
        bench.sort(key=lambda each: -each.value)
        chosen = [self.member(number) for number in self.line_up]
        side = [each if not each.games_out else bench.pop(0) if bench else None for each in chosen]
        return [*filter(None, side), *bench][:SQUAD_SIZE]

    def faults(self) -> Iterator[str]:
        """Yield what is impossible in a club that has been read from a file."""
        numbers = [member.number for member in self.members]
        if not all(each.isprintable() for each in (self.name, *(member.name for member in self.members))):
            yield "a name has a control code in it"
        if len(set(numbers)) < len(numbers) or len(set(self.line_up) & set(numbers)) < len(self.line_up):
            yield f"the numbers or the line-up of {self.name} are impossible"
        if self.character and self.character.home not in [each.name for each in own_arenas()]:
            yield f"the home arena of {self.name} does not exist"
        for member in self.members:
            if len(TRAITS.keys() & member.traits) < len(member.traits) or set(member.spent) - TRAITS.keys():
                yield f"{member.name} has a skill, an item or a quirk twice, or one that does not exist"
            elif len({ITEMS[name].slot for name in member.items}) < len(member.items):
                yield f"{member.name} has two items of one kind"
