"""A new game: its options, its players, and their first cities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.errors import InputError
from port.games.powerbattle.rules import capitals, history, sight, tiles
from port.games.powerbattle.rules.city_sites import place_cities
from port.games.powerbattle.rules.rule_sets import PROGRAM, RuleSet
from port.games.powerbattle.rules.sanity import faults_of_terms
from port.games.powerbattle.rules.state import Grid, Player, State, Unit
from port.games.powerbattle.rules.tables import CITY_TERRAIN, LARGEST_CITY, SETTLER, RuleTables, own_tables
from port.games.powerbattle.rules.terms import MOST_SEATS, NO_HANDICAP
from port.games.powerbattle.rules.world import World

MAX_CITIES = 130
_JOINED_RADIUS = 4
"""Where cities and fields were put down without joining, the tiles this near a starting city are joined."""
_NAME_STARTS = (
    *("Al", "Bran", "Cal", "Dor", "El", "Fen", "Gar", "Hal", "Is", "Kel", "Lor"),
    *("Mar", "Nor", "Os", "Pen", "Ros", "Sel", "Tor", "Ul", "Ves", "Win"),
)
_NAME_ENDS = (
    "by",
    "dale",
    "ford",
    "gate",
    "haven",
    "holm",
    "mere",
    "mouth",
    "stad",
    "ton",
    "vik",
    "wick",
    "burg",
)


class SetupOptions(NamedTuple):
    """The figures that the new-game screen has under Rules."""

    coastal_cities: int = 50
    mainland_cities: int = 50
    least_distance: int = 7
    starting_cities: int = 0
    """0 is the original's default: a player's share of the cities less five, from 1 to 10."""
    tech: int = 33
    tech_factor: int = 10
    production_factor: int = 10


class TermChoices(NamedTuple):
    """What the players choose of a game's terms. None leaves a term as the game would have it."""

    teams: Sequence[int] | None = None
    """For each seat, a team from 1, or 0 for none."""
    handicaps: Sequence[int] | None = None
    turn_limit: int | None = None
    city_share: int | None = None
    """In hundredths of the map's cities, free ones included."""


NO_CHOICES = TermChoices()


def team_numbers(teams: Sequence[int]) -> tuple[int, ...]:
    """Teams as the terms hold them: a seat with 0 gets one of its own, and with no allies there are none."""
    spare = (team for team in range(1, MOST_SEATS + 1) if team not in teams)
    numbers = tuple(team or next(spare) for team in teams)
    return numbers if len(set(numbers)) < len(numbers) else ()


def agree_terms(world: World, choices: TermChoices) -> None:
    """Change the terms of a game whose cities are placed. Raises InputError if they do not fit it."""
    state, terms, (teams, handicaps, turn_limit, city_share) = world.state, world.state.terms, choices
    seats = range(len(state.players))
    for name, values in (("teams", teams), ("handicaps", handicaps)):
        if values is not None and len(values) != len(seats):
            raise InputError(f"{len(seats)} players need {len(seats)} {name}, not {len(values)}.")
    if teams is not None:
        terms = replace(terms, teams=team_numbers(teams))
    if handicaps is not None:
        terms = replace(terms, handicaps=tuple(handicaps) if set(handicaps) != {NO_HANDICAP} else ())
    if turn_limit is not None:
        terms = replace(terms, turn_limit=turn_limit)
    if city_share:
        most_owned = max(sum(not terms.is_enemy(seat, city.owner) for city in world.cities) for seat in seats)
        share = -(-city_count(state.tiles.cells) * city_share // 100)
        terms = replace(terms, cities_to_win=max(share, most_owned + 1))
    if fault := next(faults_of_terms(terms, len(seats), world.geometry.count), None):
        raise InputError(f"This game cannot be played: {fault}.")
    state.terms = terms


def begin(world: World, is_map_known: bool = False) -> None:
    """Let the players of a game that has been laid out look round, and start its history."""
    for seat, player in enumerate(world.state.players):
        if is_map_known:
            player.known.cells[:] = world.state.tiles.cells
            player.cities_seen = {city.hex: city.owner for city in world.cities}
        sight.recompute_sight(world, seat)
    history.begin_history(world, is_map_known)


def usual_names(controllers: Sequence[str]) -> list[str]:
    return [
        f"{'Player' if each == 'human' else 'Computer'} {seat}" for seat, each in enumerate(controllers, 1)
    ]


def city_count(tile_map: tiles.Tiles) -> int:
    return int(np.isin(tile_map, CITY_TERRAIN).sum())


def default_options_for(tile_map: tiles.Tiles) -> SetupOptions:
    """The usual options for a map. One that has cities for a game gets no more."""
    if city_count(tile_map) < 2:
        return SetupOptions()
    return SetupOptions(coastal_cities=0, mainland_cities=0, starting_cities=3)


def city_type(world: World, hex: int) -> int:
    """The row of the unit table for a city on a city hex."""
    return LARGEST_CITY + world.terrain_number(hex) - CITY_TERRAIN[0]


def city_name(hex: int) -> str:
    """The name that a city has until its owner gives it another."""
    return _NAME_STARTS[hex * 11 % len(_NAME_STARTS)] + _NAME_ENDS[hex * 7 // 3 % len(_NAME_ENDS)]


def found_city(world: World, owner: int, hex: int) -> Unit:
    """Give a player a new city on a city hex."""
    city = world.create(owner, city_type(world, hex), hex)
    city.name = city_name(hex)
    return city


class GameSetup(NamedTuple):
    """All that decides a new game, apart from its seed."""

    names: Sequence[str]
    controllers: Sequence[Controller]
    tables: RuleTables
    tile_map: tiles.Tiles
    options: SetupOptions
    rules: RuleSet = PROGRAM
    capital_trials: int = 200
    """Where capitals go by trial. The program tries until a key is pressed."""
    choices: TermChoices = NO_CHOICES


class NewWorld(NamedTuple):
    """A game that has just been set up."""

    world: World
    summary: str
    """A line that says how many cities fitted."""
    placed: list[int]
    """The hexes of the cities that were added to the map, in order."""


def new_world(seed: int, setup: GameSetup) -> tuple[World, str]:
    """A new game's world, and a line that says how many cities fitted. Raises InputError if too few do."""
    return set_up(Chance(seed), setup)[:2]


def set_up(chance: Chance, setup: GameSetup) -> NewWorld:
    """Place the cities and share them out. Cities that are on the map stay."""
    names, controllers, tables, tile_map, options, rules, trials, choices = setup
    cells, (height, width) = tile_map.ravel().copy(), tile_map.shape
    players = [
        Player(name, controller, options.tech, Grid(0 * cells), Grid(0 * cells), next_number=seat + 1)
        for seat, (name, controller) in enumerate(zip(names, controllers, strict=True))
    ]
    factors = options.tech_factor, options.production_factor
    world = World(State(chance, tables, width, height, Grid(cells), players, *factors, rules=rules))
    drawn, marked = city_count(tile_map), np.flatnonzero(cells == CITY_TERRAIN[0]).tolist()
    coastal, mainland = place_cities(
        world, options.coastal_cities, options.mainland_cities, options.least_distance, MAX_CITIES - drawn
    )
    total = drawn + len(coastal) + len(mainland)
    if not (share := total // len(players)):
        raise InputError(f"Only {total} cities fit this map, for {len(players)} players.")
    each = min(options.starting_cities or min(max(share - 5, 1), 10), share)
    if rules.capitals_by_trial and not drawn:
        shares = capitals.share_by_trial(world, coastal + mainland, each, trials)
    else:
        shares = capitals.share_in_turn(world, marked, each, by_land_mass=bool(drawn))
    for seat, hex in shares:
        world.set_terrain(hex, CITY_TERRAIN[0])
        if rules.coastal_cities_first:
            tiles.join(cells, world.geometry, world.geometry.disc(hex, _JOINED_RADIUS)[0])
        world.create(seat, SETTLER, hex, found_city(world, seat, hex).name)
    agree_terms(world, choices)
    begin(world)
    if drawn:
        added = f" and {total - drawn} more fit" if total > drawn else ""
        fitted = f"The map has {drawn} cit{'ies' if drawn > 1 else 'y'}{added}"
    else:
        fitted = f"{len(coastal)} of {options.coastal_cities} coastal and "
        fitted += f"{len(mainland)} of {options.mainland_cities} mainland cities fit the map"
    winning = f", and {cities} win" if (cities := world.state.terms.cities_to_win) else ""
    return NewWorld(world, f"{fitted}. Each player starts with {each}{winning}.", coastal + mainland)


def on_map(
    seed: int,
    controllers: Sequence[Controller],
    tile_map: tiles.Tiles,
    rules: RuleSet = PROGRAM,
    choices: TermChoices = NO_CHOICES,
) -> World:
    """A new game on a given map, with our tables and three cities for each player."""
    names = [f"Player {seat + 1}" for seat in range(len(controllers))]
    options = default_options_for(tile_map)._replace(starting_cities=3)
    return new_world(
        seed, GameSetup(names, controllers, own_tables(), tile_map, options, rules, choices=choices)
    )[0]
