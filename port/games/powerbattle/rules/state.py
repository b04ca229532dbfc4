"""The state of a game. Its field names, and the order of a unit's fields, are the save format."""

import base64
import zlib
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
import numpy as np

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.engine.counters import MOST, Counter, cap
from port.games.powerbattle.file_formats.map_layout import MAX_SIDE
from port.games.powerbattle.rules.events import ReportEntry
from port.games.powerbattle.rules.orders import Route, Stance, StandingOrder, Work
from port.games.powerbattle.rules.rule_sets import MANUAL, RuleSet
from port.games.powerbattle.rules.tables import LARGEST_CITY, SMALLEST_CITY, RuleTables
from port.games.powerbattle.rules.terms import ORDINARY, Terms, Verdict
from port.games.powerbattle.rules.tiles import Tiles

TURNS_IN_A_ROW = {1: 12, 2: 8}
NUMBER_STEP = 10
"""Player 1's units are numbered 1, 11, 21 and so on, and player 2's 2, 12, 22."""
NAME_LENGTH, MESSAGE_LENGTH = 11, 120
MOST_CENSUSES = 128
_Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=MOST)]
_Factor: TypeAlias = Annotated[int, msgspec.Meta(ge=5, le=20)]
_Name: TypeAlias = Annotated[str, msgspec.Meta(max_length=NAME_LENGTH)]


class Grid:
    """A 16-bit number for every hex. It is saved big-endian, deflated, as base64."""

    def __init__(self, cells: Tiles) -> None:
        self.cells = cells
        self._packed = b"", b""
        """The cells as they were last encoded, and the result. Few maps change between two saves."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and np.array_equal(self.cells, other.cells)

    def encoded(self) -> bytes:
        """The cells as a file holds them."""
        plain = self.cells.astype(">u2").tobytes()
        if plain != self._packed[0]:
            self._packed = plain, zlib.compress(plain, 1)
        return self._packed[1]

    @staticmethod
    def decoded(_kind: type, text: Any) -> "Grid":
        """The grid that `encoded` wrote. Raises ValueError if it is damaged."""
        try:
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(base64.b64decode(text), 2 * MAX_SIDE**2 + 1)
        except zlib.error as error:
            raise ValueError("a map is broken") from error
        if not unpacker.eof:
            raise ValueError("a map is cut short or too large")
        return Grid(np.frombuffer(data, ">u2").astype(np.uint16))


class Unit(msgspec.Struct, array_like=True, gc=False):
    """A unit or a city on the map. Its `kind` is a row of the unit table."""

    number: Annotated[int, msgspec.Meta(ge=-MOST, le=MOST)]
    """Orders name it by this. In a view, an enemy's is negative and lasts only as long as that view."""
    owner: _Count
    kind: Annotated[int, msgspec.Meta(ge=1, le=SMALLEST_CITY)]
    hex: _Count
    hits: Annotated[int, msgspec.Meta(ge=-MOST, le=255)]
    """Above 0, except for a smallest city that still stands."""
    moves: _Count = 0
    fuel: _Count = 0
    ammunition: _Count = 0
    threat_defence: _Count = 0
    experience: Annotated[int, msgspec.Meta(ge=10, le=15)] = 10
    shots_fired: _Count = 0
    loadings_done: _Count = 0
    levelled: bool = False
    """Hidden or dived, which the manual calls being on the second level."""
    stance: Stance = "awake"
    carrier: int | None = None
    work: Work | None = None
    progress: _Count = 0
    """Turns spent on its work, or by a city on production."""
    product: Annotated[int, msgspec.Meta(ge=0, le=27)] = 0
    name: _Name = ""
    goal: _Count | None = None
    """The hex that its journey goes on to next turn."""
    route: Route = "searched"
    """How it goes to its goal."""
    load: _Count = 0
    """The cargo space that is booked for the units aboard it."""
    loaded_at: _Count | None = None
    """The hex that it sees from while it is cargo, if cargo sees."""
    ghost: bool = False
    """A ghost has no icon on any map, its owner's included. Nothing sees, meets or hits it until it moves."""
    home: _Name = ""
    """The name of the city that made it. Games begun under rules version 1 do not keep this."""
    production: Literal["running", "done", "halted"] = "running"
    """Whether a city has made a unit this turn, or has had no room to. Like `home`, not kept in version 1."""
    standing: StandingOrder | None = None

    @classmethod
    def new(cls, number: int, owner: int, kind: int, hex: int, tables: RuleTables) -> "Unit":
        """A unit with full hit points and supplies."""
        stats = tables.units[kind]
        supplies = stats.moves, stats.fuel, stats.ammunition, stats.threat_defence
        return cls(number, owner, kind, hex, max(stats.hits, 1), *supplies)

    @property
    def serial(self) -> int:
        """How many units its owner had before it. It means nothing for an enemy, or under rules version 1."""
        return self.number // NUMBER_STEP

    @property
    def is_city(self) -> bool:
        return self.kind >= LARGEST_CITY


class Player(msgspec.Struct, forbid_unknown_fields=True):
    """One seat: who plays it, and what it knows of the map."""

    name: _Name
    controller: Controller
    tech: Counter
    known: Grid
    """Each tile as it was last seen, or 0."""
    sight: Grid
    """One more than the least distance from which each hex is, or this turn was, watched; or 0."""
    cities_seen: dict[int, int] = {}
    """The owner of each city as it was last seen, by hex."""
    report: list[ReportEntry] = []
    turns: Counter = 0
    out: bool = False
    next_number: _Count | msgspec.UnsetType = msgspec.UNSET
    """For its next unit. Each player has a series of its own, so that no gap tells what others have made."""

    def __post_init__(self) -> None:
        cap(self, "tech", "turns")


class Census(msgspec.Struct, frozen=True, array_like=True):
    """Each seat's figures at the end of a round. Round 0 is the start."""

    round: _Count
    cities: tuple[_Count, ...]
    units: tuple[_Count, ...]
    strength: tuple[_Count, ...]
    """The hit points of its units."""
    losses: tuple[_Count, ...]
    """The units and cities that it has lost so far."""


class History(msgspec.Struct, forbid_unknown_fields=True):
    """How a game began, and how it has gone."""

    tiles: Grid
    units: list[Unit]
    tech: list[_Count]
    is_map_known: bool
    """Whether every player began by knowing the terrain, and whose the cities were."""
    losses: list[_Count]
    censuses: Annotated[list[Census], msgspec.Meta(max_length=MOST_CENSUSES)] = []


class State(msgspec.Struct, forbid_unknown_fields=True):
    """The whole of a game, hidden parts included."""

    chance: Chance
    tables: RuleTables
    width: int
    height: int
    tiles: Grid
    players: list[Player]
    tech_factor: _Factor
    production_factor: _Factor
    units: list[Unit] = []
    """Each player's units, taken in this order, are that player's list."""
    next_number: _Count = 1
    """The one series that all players share in a game begun under rules version 1."""
    current: _Count = 0
    round: Counter = 1
    turns_left: Annotated[int, msgspec.Meta(ge=1, le=12)] = TURNS_IN_A_ROW[1]
    """Of the current player's run, this one included."""
    rules: RuleSet = MANUAL
    terms: Terms = ORDINARY
    verdict: Verdict | None = None
    """Set when the game ends by anything but conquest. Ask `victory.verdict_of`."""
    history: History | None = None
    """Games begun under rules version 1 do not keep one."""

    def __post_init__(self) -> None:
        cap(self, "round")
