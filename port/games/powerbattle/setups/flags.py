"""The new game that the flags of `play` and `simulate` ask for."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any, TypeAlias

from msgspec.structs import replace

from port.engine.contract import Controller
from port.engine.seating import check_seats
from port.errors import InputError, error_context
from port.games.powerbattle.description import DESCRIPTION
from port.games.powerbattle.file_formats.map_layout import check_size, open_map
from port.games.powerbattle.maps.generator import MapParameters, generate
from port.games.powerbattle.rules.default_map import own_map
from port.games.powerbattle.rules.rule_sets import RULE_SETS
from port.games.powerbattle.rules.setup import TermChoices, on_map
from port.games.powerbattle.rules.tables import RuleTables, own_tables
from port.games.powerbattle.rules.world import World
from port.games.powerbattle.setups.deployment import deploy
from port.games.powerbattle.setups.library import find_scenario, tables_for
from port.games.powerbattle.setups.quick_battle import quick_battle

WorldMaker: TypeAlias = Callable[[int, Sequence[Controller]], World]
"""Takes a seed and the controllers. A scenario has its own controllers, so it may be given none."""
SOURCES = "quick", "scenario", "tutorial", "size", "map"
"""The flags that each choose a map."""
TERMS = "teams", "handicap", "turn-limit", "city-share"


def seats_meant(options: Mapping[str, Any]) -> int:
    """How many seats --teams or --handicap has a value for, or else two."""
    return len(options.get("teams") or options.get("handicap") or (0, 0))


def term_choices(options: Mapping[str, Any]) -> TermChoices:
    """What --teams, --handicap, --turn-limit and --city-share ask for."""
    return TermChoices(*map(options.get, TERMS))


def check_one_source(options: Mapping[str, Any]) -> None:
    """Raise InputError if two flags each choose a map."""
    if "size" in options and "map" in options:
        raise InputError("--size is for generated maps, so it cannot go with --map")
    for one, other in combinations([name for name in SOURCES if name in options], 2):
        raise InputError(f"--{one} has its own map, so it cannot go with --{other}")


def world_maker(options: Mapping[str, Any], tables: RuleTables | None = None) -> WorldMaker:
    """A function that begins the game of some flags. A quick battle or a user's scenario has any `tables`."""
    check_one_source(options)
    choices, rules, tables = term_choices(options), options.get("rules", "program"), tables or own_tables()
    if "tutorial" in options:
        raise InputError("--tutorial has its own seats, so it cannot go with --seats")
    if "size" in options:
        with error_context("--size"):
            check_size(*options["size"])
    tile_map = open_map(options["map"])[0] if "map" in options else own_map()
    scenario = find_scenario(options["scenario"]) if "scenario" in options else None

    def make(seed: int, controllers: Sequence[Controller]) -> World:
        if scenario:
            with error_context(options["scenario"]):
                chosen = replace(scenario, rules=options.get("rules", scenario.rules))
                return deploy(chosen, seed, tables_for(scenario, tables), controllers, choices)
        check_seats(DESCRIPTION.title, DESCRIPTION.seat_counts, len(controllers))
        if "quick" in options:
            return deploy(
                quick_battle(seed, controllers, rules, choices.teams or ()), seed, tables, choices=choices
            )
        size = options.get("size")
        tiles = (
            generate(MapParameters(seed, size[0], size[1], players=len(controllers))) if size else tile_map
        )
        return on_map(seed, controllers, tiles, RULE_SETS[rules], choices)

    return make
