"""From a scenario to a game, and what can be wrong with where its units stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.errors import InputError
from port.games.powerbattle.rules import cargo, setup, victory
from port.games.powerbattle.rules.rule_sets import MANUAL, RULE_SETS
from port.games.powerbattle.rules.sanity import faults_of_terms
from port.games.powerbattle.rules.setup import NO_CHOICES, TermChoices, team_numbers
from port.games.powerbattle.rules.state import Grid, Player, State
from port.games.powerbattle.rules.tables import CITY_TERRAIN, RuleTables, UnitType
from port.games.powerbattle.rules.terms import NO_HANDICAP, Goal, Terms
from port.games.powerbattle.rules.tiles import TERRAIN_OF, Tiles
from port.games.powerbattle.rules.world import World
from port.games.powerbattle.setups.scenario import MOST_UNITS, Placement, Scenario, kinds_named


def _type(tables: RuleTables, name: str) -> UnitType:
    return tables.units[kinds_named(name)[0]]


def why_not_place(
    unit: Placement, others: Sequence[Placement], tile_map: Tiles, tables: RuleTables
) -> str | None:
    """Why a unit or city cannot begin in its hex, with some `others` there."""
    stats, tile = _type(tables, unit.type), int(tile_map[unit.at[1], unit.at[0]])
    terrain, stack = tables.terrain[TERRAIN_OF[tile]], [each for each in others if not each.is_city]
    if any(other.player != unit.player for other in others):
        return "two players cannot share a hex"
    if unit.is_city:
        if tile not in CITY_TERRAIN or len(stack) < len(others):
            return "a city needs a city hex of its own"
    elif unit.makes:
        return "only a city makes units"
    elif not terrain.allows & stats.movement:
        return f"{stats.name} cannot be on {terrain.name}"
    elif len(stack) < len(others):
        if len(stack) >= MANUAL.units_in_city:
            return f"a city holds {MANUAL.units_in_city} units"
    elif any(_type(tables, other.type).battle == stats.battle for other in stack):
        return f"a hex holds one {stats.battle.name.lower()} unit"
    passengers = [_type(tables, name) for name in unit.cargo]
    if refused := [each.name for each in passengers if not (each.movement & stats.carries and stats.cargo)]:
        return f"{stats.name} cannot carry {refused[0]}"
    if sum(map(cargo.space_needed, passengers)) > stats.cargo:
        return f"{stats.name} has no room for that cargo"
    return None


def terms_of(scenario: Scenario, width: int) -> Terms:
    """A scenario's terms on a map of this width, apart from the cities that win."""
    players = scenario.players
    handicaps = tuple(player.handicap for player in players)
    goals = tuple(
        Goal(
            goal.player - 1,
            goal.kind,
            tuple(dict.fromkeys(y * width + x for x, y in goal.places)),
            tuple(dict.fromkeys(kind for name in goal.types for kind in kinds_named(name))),
            goal.count,
        )
        for goal in scenario.goals
    )
    return Terms(
        team_numbers([player.team for player in players]),
        handicaps if set(handicaps) != {NO_HANDICAP} else (),
        scenario.turn_limit,
        goals=goals,
        has_opening=False,
        passive=tuple(seat for seat, player in enumerate(players) if player.passive),
        title=scenario.title,
        briefing=scenario.briefing,
    )


def _cities_first(scenario: Scenario) -> list[Placement]:
    return sorted(scenario.units, key=lambda unit: not unit.is_city)


def faults(scenario: Scenario, tile_map: Tiles, tables: RuleTables) -> Iterator[str]:
    """Yields what keeps a scenario from being played on a map."""
    stacks: dict[tuple[int, int], list[Placement]] = defaultdict(list)
    counts: Counter[int] = Counter()
    for unit in _cities_first(scenario):
        if refusal := why_not_place(unit, stacks[unit.at], tile_map, tables):
            yield f"at {unit.at[0]},{unit.at[1]}, {refusal}"
        stacks[unit.at].append(unit)
        counts[unit.player] += 1 + len(unit.cargo)
    for number in range(1, len(scenario.players) + 1):
        if not counts[number]:
            yield f"player {number} has no units or cities"
        if counts[number] > MOST_UNITS:
            yield f"player {number} has {counts[number]} units and cities, and the limit is {MOST_UNITS}"
    if scenario.players[0].passive or any(
        each.passive and each.controller == "human" for each in scenario.players
    ):
        yield "neither the first player nor a human can be passive"
    yield from faults_of_terms(terms_of(scenario, tile_map.shape[1]), len(scenario.players), tile_map.size)
    for goal in scenario.goals:
        if goal.kind == "reach" and not goal.places:
            yield f"player {goal.player}'s goal has no place to reach"
        sites = {(x, y) for x, y in goal.places if tile_map[y, x] in CITY_TERRAIN}
        if goal.kind == "hold" and len(sites) < goal.count:
            yield f"player {goal.player}'s goal is to hold {goal.count} of {len(sites)} marked cities"


def _put_on_map(world: World, placed: Placement) -> None:
    hex, seat = placed.at[1] * world.geometry.width + placed.at[0], placed.player - 1
    if placed.is_city:
        unit = setup.found_city(world, seat, hex)
        unit.name = placed.name or unit.name
        unit.product = kinds_named(placed.makes)[0] if placed.makes else 0
    else:
        unit = world.create(seat, kinds_named(placed.type)[0], hex)
    unit.hits, unit.fuel = min(placed.hits or unit.hits, unit.hits), min(placed.fuel or unit.fuel, unit.fuel)
    unit.stance = "sentry" if placed.sentry else "awake"
    for name in placed.cargo:
        world.embark(world.create(seat, kinds_named(name)[0], hex), unit)


def deploy(
    scenario: Scenario,
    seed: int,
    tables: RuleTables,
    controllers: Sequence[Controller] = (),
    choices: TermChoices = NO_CHOICES,
) -> World:
    """A scenario's game, with any `controllers` and `choices` in place of its own. Raises InputError."""
    tile_map, seats = scenario.tile_map, scenario.players
    if controllers and len(controllers) != len(seats):
        raise InputError(f"this scenario is for {len(seats)} players, not {len(controllers)}")
    if controllers:
        seats = tuple(replace(seat, controller=each) for seat, each in zip(seats, controllers, strict=True))
    if fault := next(faults(replace(scenario, players=seats), tile_map, tables), None):
        raise InputError(f"it cannot be played: {fault}")
    cells, (height, width) = tile_map.ravel(), tile_map.shape
    players = [
        Player(
            each.name or f"Player {n}",
            each.controller,
            each.tech,
            Grid(0 * cells),
            Grid(0 * cells),
            next_number=n,
        )
        for n, each in enumerate(seats, 1)
    ]
    factors = scenario.tech_factor, scenario.production_factor
    state = State(Chance(seed), tables, width, height, Grid(cells), players, *factors, turns_left=1)
    state.rules, state.terms = RULE_SETS[scenario.rules], terms_of(scenario, width)
    world = World(state)
    for placed in sorted(scenario.units, key=lambda unit: unit.is_city):
        _put_on_map(world, placed)
    share = scenario.city_share if choices.city_share is None else choices.city_share
    setup.agree_terms(world, choices._replace(city_share=share))
    if met := [goal for goal in state.terms.goals if victory.is_met(state.terms, goal, state.units)]:
        raise InputError(f"it cannot be played: player {met[0].seat + 1}'s goal is met before it begins")
    setup.begin(world, scenario.map_known)
    return world


def why_unplayable(scenario: Scenario, tables: RuleTables) -> str | None:
    """What `deploy` would refuse a scenario with, or None."""
    try:
        deploy(scenario, 0, tables)
    except InputError as error:
        return str(error)
    return None
