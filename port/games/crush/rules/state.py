"""The state of a game. Field names are the save format."""

from typing import Annotated, Literal, TypeAlias

import msgspec

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.games.crush.rules.arena import SIDE, Arena
from port.games.crush.rules.species import SpeciesName

SQUAD, TURNS, TIME_OUTS, COLOURS = 9, 20, 3, 8
TEAM_NAME_LENGTH, PLAYER_NAME_LENGTH = 14, 10
CLOCKS = {"Relaxed": 0, "Standard": 15, "Frenzied": 8}
"""Seconds in a turn for each player who can act. 0 is no clock."""
Status: TypeAlias = Literal["deck", "standing", "down", "stunned", "hurt", "dead", "blob"]
IN_ARENA: tuple[Status, ...] = "standing", "down", "stunned"
Tile: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=SIDE * SIDE)]
Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Tally(msgspec.Struct, array_like=True):
    """A player's deeds. With its three sums, these are the side bar's twelve statistics."""

    rushes: Count = 0
    """Turns in which he moved with the ball."""
    tiles_rushed: Count = 0
    goals: Count = 0
    checks_thrown: Count = 0
    checks_landed: Count = 0
    sacks: Count = 0
    kills: Count = 0
    injuries: Count = 0
    pads: Count = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            *map(sum, zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True))
        )


class Player(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    index: Count
    """His place in `State.players`, by which orders and events name him."""
    team: Count
    number: Annotated[int, msgspec.Meta(ge=1, le=99)]
    """On his jersey."""
    name: Annotated[str, msgspec.Meta(max_length=PLAYER_NAME_LENGTH)]
    species: SpeciesName
    status: Status = "deck"
    tile: Tile | None = None
    facing: Annotated[int, msgspec.Meta(ge=0, le=7)] = 4
    """An index into DIRECTIONS. It is only for show."""
    ap: Annotated[int, msgspec.Meta(ge=0, le=200)] = 0
    has_rushed: bool = False
    """This turn; he can then no longer hand off."""
    coming_round: bool = False
    """He is stunned, and this is the turn that he misses."""
    has_played: bool = False
    tally: Tally = msgspec.field(default_factory=Tally)


class Team(msgspec.Struct, forbid_unknown_fields=True):
    name: Annotated[str, msgspec.Meta(max_length=TEAM_NAME_LENGTH)]
    controller: Controller
    colour: Annotated[int, msgspec.Meta(ge=0, lt=COLOURS)]
    deck: list[Count] = []
    """Those who wait to warp in, the next first."""
    time_outs: Annotated[int, msgspec.Meta(ge=0, le=TIME_OUTS)] = TIME_OUTS


class State(msgspec.Struct, forbid_unknown_fields=True):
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


class View(msgspec.Struct, frozen=True):
    seat: int | None
    state: State
    """A copy, without the generator. `Pitch(view.state)` answers questions about it."""
