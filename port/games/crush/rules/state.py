"""The state of a game. Field names are the save format."""

from enum import IntEnum
from typing import Annotated, Literal, TypeAlias

import msgspec

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.engine.counters import MOST, Counter, cap
from port.games.crush.rules.arena import ARENA_SIZE, Arena
from port.games.crush.rules.log_entries import MAX_LOG_ENTRIES, LogEntry
from port.games.crush.rules.rule_sets import FIRST_RULES, RuleSet
from port.games.crush.rules.species import Attribute, SpeciesName

SQUAD_SIZE, TURNS, TIME_OUTS, COLOUR_COUNT = 9, 20, 3, 8
TEAM_NAME_LENGTH, PLAYER_NAME_LENGTH = 14, 10
CLOCKS = {"Relaxed": 0, "Standard": 15, "Frenzied": 8}
"""Seconds in a turn for each player who can act. 0 is no clock."""
PlayerStatus: TypeAlias = Literal[
    "deck", "standing", "down", "stunned", "hurt", "dead", "blob", "ejected", "sick", "absent", "unseen"
]
"""The last four come only in a league, and `unseen` only in another coach's view of a cloaked player."""
IN_ARENA: tuple[PlayerStatus, ...] = "standing", "down", "stunned"
DocbotFunction: TypeAlias = Literal["Emergency", "Surgery", "Recovery", "Therapy"]
Enhancements: TypeAlias = Annotated[list[DocbotFunction], msgspec.Meta(max_length=4)]
Style: TypeAlias = Literal["balanced", "running", "brawling", "guarding"]
"""What a computer's team leans to: the ball, casualties, or the safety of its carrier."""
Outcome: TypeAlias = Literal["injured", "eased", "revived", "dead"]
Tile: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=ARENA_SIZE * ARENA_SIZE)]
Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Wound(IntEnum):
    """What an injury roll does, step by step."""

    NONE = 0
    STUN = 1
    TRIVIAL = 2
    MINOR = 3
    """From here on he misses games; from the next, he loses attributes too."""
    SERIOUS = 4
    SEVERE = 5
    CRIPPLING = 6
    FATAL = 7
    MANGLED = 8
    DISMEMBERED = 9
    PULPED = 10


class Tally(msgspec.Struct, array_like=True):
    """A player's counts in a game. With three derived from them, they are the twelve statistics."""

    rushes: Counter = 0
    """His rushing attempts, as the rule set counts them."""
    tiles_rushed: Counter = 0
    goals: Counter = 0
    checks_thrown: Counter = 0
    checks_landed: Counter = 0
    sacks: Counter = 0
    kills: Counter = 0
    injuries: Counter = 0
    pads: Counter = 0

    def __post_init__(self) -> None:
        if sum(msgspec.structs.astuple(self)) > MOST:  # a quick test, as every view makes dozens of these
            cap(self, *self.__struct_fields__)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            *map(sum, zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True))
        )


class Career(msgspec.Struct, forbid_unknown_fields=True):
    """What the side bar shows of a league player, as it stood before this game."""

    rank: Annotated[str, msgspec.Meta(max_length=12)]
    experience: Counter
    value: Counter
    seasons: Counter
    injuries: Counter
    season: Tally
    total: Tally


class Prognosis(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the Docbot has made of a wound."""

    outcome: Outcome
    games_out: Annotated[int, msgspec.Meta(ge=0, le=6)] = 0
    losses: dict[Attribute, Annotated[int, msgspec.Meta(ge=0, le=20)]] = {}
    """What he loses for good."""


class Player(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One player, in the arena or out of it."""

    index: Count
    """His place in `State.players`, by which orders and events name him."""
    team: Count
    number: Annotated[int, msgspec.Meta(ge=1, le=99)]
    """On his jersey."""
    name: Annotated[str, msgspec.Meta(max_length=PLAYER_NAME_LENGTH)]
    species: SpeciesName
    status: PlayerStatus = "deck"
    tile: Tile | None = None
    facing: Annotated[int, msgspec.Meta(ge=0, le=7)] = 4
    """An index into DIRECTIONS. It is only for show."""
    ap: Annotated[int, msgspec.Meta(ge=0, le=200)] = 0
    has_rushed: bool = False
    """Whether he has rushed in this turn, after which he cannot hand off."""
    coming_round: bool = False
    """He is stunned, and this is the turn that he misses."""
    has_played: bool = False
    tally: Tally = msgspec.field(default_factory=Tally)
    traits: Annotated[tuple[str, ...], msgspec.Meta(max_length=64)] = ()
    """His skills, items and quirks. This and the rest are for a league, which reads them afterwards."""
    spent: Annotated[tuple[str, ...], msgspec.Meta(max_length=64)] = ()
    """The effects that work only once, and have been used."""
    changes: dict[Attribute, Annotated[int, msgspec.Meta(ge=-99, le=99)]] = {}
    """Lasting losses and gains."""
    wound: Wound = Wound.NONE
    """The worst of this game that will outlast it."""
    arrives: Count = 0
    """The turn before which he cannot enter."""
    exposed: bool = False
    """He is cloaked, but has been bumped into this turn."""
    career: Career | None = None
    prognosis: Prognosis | None = None


class Team(msgspec.Struct, forbid_unknown_fields=True):
    """One team. Its players are in `State.players`."""

    name: Annotated[str, msgspec.Meta(max_length=TEAM_NAME_LENGTH)]
    controller: Controller
    colour: Annotated[int, msgspec.Meta(ge=0, lt=COLOUR_COUNT)]
    deck: list[Count] = []
    """The players who wait to warp in, the next first."""
    time_outs: Annotated[int, msgspec.Meta(ge=0, le=TIME_OUTS)] = TIME_OUTS
    style: Style = "balanced"
    docbot: Enhancements = []


class State(msgspec.Struct, forbid_unknown_fields=True):
    """A whole game."""

    chance: Chance
    arena: Arena
    teams: list[Team]
    players: list[Player]
    order: list[Count]
    """The teams, as they take their turns."""
    untried_pads: list[Tile]
    """No bin holds the ball until it is found: each trial is one chance in the number left."""
    clock: Annotated[int, msgspec.Meta(ge=0, le=60)] = 0
    last_turn: Annotated[int, msgspec.Meta(ge=1, le=99)] = TURNS
    turn: Count = 1
    current: Count = 0
    clock_stopped: bool = False
    live_goal: Annotated[int, msgspec.Meta(ge=0, le=3)] | None = None
    """A `corner`, once the ball is found."""
    carrier: Count | None = None
    loose_ball: Tile | None = None
    over: bool = False
    winner: Count | None = None
    league: bool = False
    is_tutorial: bool = False
    """Whether the screen guides the player, and the computer's team stands still."""
    rules: RuleSet = FIRST_RULES
    log: Annotated[list[LogEntry], msgspec.Meta(max_length=MAX_LOG_ENTRIES)] | None = None
    """All that has happened. A game that release 0.1 began has none."""


class View(msgspec.Struct, frozen=True):
    """What one seat knows of a game. With no seat, it is a bystander's."""

    seat: int | None
    state: State
    """A copy, without the generator or what is hidden from the seat. `Pitch(state)` can be asked."""
