"""A scenario: a map with players, units and goals. Its field names are the file format."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec.structs import replace

from port.engine.contract import Controller
from port.engine.documents import checked, open_document
from port.errors import DamagedError, error_context
from port.files import MEGABYTE, read_file
from port.games.powerbattle.file_formats.map_layout import MAX_SIDE, TILES
from port.games.powerbattle.file_formats.map_text import read_rows, write_rows
from port.games.powerbattle.rules import terms
from port.games.powerbattle.rules.rule_sets import RuleSetName
from port.games.powerbattle.rules.state import NAME_LENGTH
from port.games.powerbattle.rules.tables import BUILDABLE, LARGEST_CITY, SMALLEST_CITY, own_tables
from port.games.powerbattle.rules.tiles import Tiles

VERSION, CITY, MOST_UNITS, MOST_CARGO, HIGHEST_TECH = 1, "City", 240, 40, 66
"""MOST_UNITS is for each player, with its cities and cargo."""
SIZE_LIMIT = 2 * MEGABYTE
_ENVELOPE = {"format": "rasterfront-scenario", "version": VERSION, "game": "powerbattle"}
_Coordinate: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SIDE)]
Place: TypeAlias = tuple[_Coordinate, _Coordinate]
"""A column and a row, from 0."""
_PlayerNumber: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=terms.MOST_SEATS)]
_Name: TypeAlias = Annotated[str, msgspec.Meta(max_length=NAME_LENGTH)]
_Factor: TypeAlias = Annotated[int, msgspec.Meta(ge=5, le=20)]
_Tile: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=TILES)]


class _Part(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A part of the file. It leaves out what is usual, and a misspelt field is refused."""


class ScenarioPlayer(_Part, frozen=True):
    """One seat of a scenario."""

    name: _Name
    controller: Controller
    team: Annotated[int, msgspec.Meta(ge=0, le=terms.MOST_SEATS)] = 0
    """0 is no team."""
    tech: Annotated[int, msgspec.Meta(ge=0, le=HIGHEST_TECH)] = 45
    handicap: terms.Handicap = terms.NO_HANDICAP
    passive: bool = False


class Placement(_Part, frozen=True):
    """A unit or an owned city, as the game begins."""

    player: _PlayerNumber
    type: str
    """The name of a row in our unit table, or City."""
    at: Place
    name: _Name = ""
    makes: str = ""
    hits: Annotated[int, msgspec.Meta(ge=1, le=255)] | None = None
    fuel: Annotated[int, msgspec.Meta(ge=1, le=255)] | None = None
    """Like `hits`, it is full unless it is given."""
    cargo: Annotated[tuple[str, ...], msgspec.Meta(max_length=MOST_CARGO)] = ()
    sentry: bool = False

    @property
    def is_city(self) -> bool:
        return self.type.lower() == CITY.lower()


class ScenarioGoal(_Part, frozen=True):
    """A `terms.Goal` as a scenario has it."""

    player: _PlayerNumber
    kind: terms.GoalKind
    places: Annotated[tuple[Place, ...], msgspec.Meta(max_length=terms.MOST_GOAL_HEXES)] = ()
    types: Annotated[tuple[str, ...], msgspec.Meta(max_length=len(BUILDABLE) + 1)] = ()
    count: Annotated[int, msgspec.Meta(ge=1, le=255)] = 1


class Scenario(_Part, frozen=True, kw_only=True):
    """All that decides a game with its armies in place, apart from the dice and the tables."""

    format: str = ""
    version: int = 0
    game: str = ""
    title: Annotated[str, msgspec.Meta(max_length=terms.TITLE_LENGTH)] = ""
    briefing: Annotated[str, msgspec.Meta(max_length=terms.BRIEFING_LENGTH)] = ""
    rules: RuleSetName = "program"
    turn_limit: Annotated[int, msgspec.Meta(ge=0, le=terms.LONGEST_GAME)] = 0
    city_share: Annotated[int, msgspec.Meta(ge=0, le=100)] = 0
    tech_factor: _Factor = 10
    production_factor: _Factor = 10
    map_known: bool = True
    players: Annotated[tuple[ScenarioPlayer, ...], msgspec.Meta(min_length=2, max_length=terms.MOST_SEATS)]
    goals: Annotated[tuple[ScenarioGoal, ...], msgspec.Meta(max_length=terms.MOST_GOALS)] = ()
    map: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_SIDE)] = ()
    exact_tiles: Annotated[
        tuple[tuple[_Coordinate, _Coordinate, _Tile], ...], msgspec.Meta(max_length=MAX_SIDE**2)
    ] = ()
    units: Annotated[tuple[Placement, ...], msgspec.Meta(max_length=MOST_UNITS * terms.MOST_SEATS)] = ()

    @property
    def tile_map(self) -> Tiles:
        return read_rows(self.map, self.exact_tiles)

    def with_map(self, tile_map: Tiles) -> "Scenario":
        rows, exact = write_rows(tile_map)
        return replace(self, map=rows, exact_tiles=exact)


def type_name(kind: int) -> str:
    """What a scenario calls a row of the unit table, whatever an edited table does."""
    return CITY if kind >= LARGEST_CITY else own_tables().units[kind].name


@cache
def _kinds_by_name() -> dict[str, tuple[int, ...]]:
    units = {type_name(kind).lower(): (kind,) for kind in BUILDABLE}
    return {**units, CITY.lower(): tuple(range(LARGEST_CITY, SMALLEST_CITY + 1))}


def kinds_named(name: str) -> tuple[int, ...]:
    """The row of the unit table that a name stands for or, for City, the four."""
    if name.lower() not in _kinds_by_name():
        raise DamagedError(f"{name[:20]!r} is no type of unit")
    return _kinds_by_name()[name.lower()]


def _faults_of_form(scenario: Scenario) -> Iterator[str]:
    """What keeps a scenario even from the editor. `deployment.faults` has what keeps it from being played."""
    height, width = scenario.tile_map.shape
    for unit in scenario.units:
        if any(kinds_named(name)[0] >= LARGEST_CITY for name in (*unit.cargo, unit.makes) if name):
            yield "a city can be neither made nor carried"
        if "" in unit.cargo:
            yield "a unit of cargo has no type"
    for name in (
        *(unit.type for unit in scenario.units),
        *(n for goal in scenario.goals for n in goal.types),
    ):
        kinds_named(name)
    for x, y in (
        *(unit.at for unit in scenario.units),
        *(at for goal in scenario.goals for at in goal.places),
    ):
        if x >= width or y >= height:
            yield f"{x},{y} is off its map of {width} x {height}"
    for number in (*(unit.player for unit in scenario.units), *(goal.player for goal in scenario.goals)):
        if number > len(scenario.players):
            yield f"it names player {number}, and has only {len(scenario.players)}"
    names = (each.name for group in (scenario.players, scenario.units) for each in group)
    for text in (scenario.title, scenario.briefing.replace("\n", " "), *names):
        for character in filter(lambda each: not each.isprintable(), text):
            yield f"{text[:24]!r} has the character U+{ord(character):04X}, which cannot be shown"


def read_scenario(data: bytes) -> Scenario:
    """The scenario in a file's bytes. Raises InputError if they hold none."""
    scenario = checked(open_document(data, Scenario, "scenario", VERSION, "powerbattle"), _faults_of_form)
    return replace(scenario, format="", version=0, game="")


def open_scenario(path: Path) -> Scenario:
    data = read_file(path, SIZE_LIMIT)
    with error_context(path):
        return read_scenario(data)


def write_scenario(scenario: Scenario) -> bytes:
    """A scenario as JSON, with a line for each player, goal, row and unit."""
    lines = []
    for key, value in (_ENVELOPE | msgspec.to_builtins(scenario)).items():
        if isinstance(value, list | tuple):
            items = ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value)
            lines.append(f'  "{key}": [\n{items}\n  ]')
        else:
            lines.append(f'  "{key}": {json.dumps(value, ensure_ascii=False)}')
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()
