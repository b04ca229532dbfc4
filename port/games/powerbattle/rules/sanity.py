"""Checks a loaded state, as far as the rules and screens rely on it."""

from collections.abc import Iterator

from msgspec import UNSET

from port.games.powerbattle.file_formats.map_layout import TILES, is_map_size
from port.games.powerbattle.rules.orders import StandingOrder
from port.games.powerbattle.rules.state import NUMBER_STEP, State
from port.games.powerbattle.rules.tables import CITY_TERRAIN, SMALLEST_CITY
from port.games.powerbattle.rules.terms import Terms
from port.games.powerbattle.rules.views import View


def _has_numbers_in_order(state: State) -> bool:
    """Whether no unit that is yet to be made can get a number that is in use."""
    series = [player.next_number for player in state.players if player.next_number is not UNSET]
    if not series:
        return all(unit.number < state.next_number for unit in state.units)
    return [number % NUMBER_STEP for number in series] == list(range(1, len(state.players) + 1)) and all(
        unit.number < series[unit.owner] and unit.number % NUMBER_STEP == unit.owner + 1
        for unit in state.units
    )


def faults_of_terms(terms: Terms, seats: int, hexes: int) -> Iterator[str]:
    """Yields what is wrong with the terms for a game of so many seats and hexes."""
    for name, values in (("teams", terms.teams), ("handicaps", terms.handicaps)):
        if len(values) not in (0, seats):
            yield f"it has {len(values)} {name} for {seats} players"
    if len(set(terms.teams)) == 1:
        yield "all its players are in one team"
    if any(seat >= seats for seat in (*terms.passive, *(goal.seat for goal in terms.goals))):
        yield "its terms name a player who does not exist"
    if any(terms.is_enemy(terms.passive[0], seat) for seat in terms.passive):
        yield "its passive players are not all in one team"
    for goal in terms.goals:
        if max(goal.hexes, default=0) >= hexes:
            yield "a goal is off the map"
        if goal.kind == "survive" and not terms.turn_limit:
            yield "a goal is to survive, but there is no turn limit"


def _has_sound_history(state: State) -> bool:
    """The starting position is checked only when a rematch is made of it."""
    if (history := state.history) is None:
        return True
    rows = [row for each in history.censuses for row in (each.cities, each.units, each.strength, each.losses)]
    return bool(rows) and all(len(row) == len(state.players) for row in (history.tech, history.losses, *rows))


def is_sound(standing: StandingOrder, hexes: int) -> bool:
    """Whether a standing order names what its task needs, and nothing that is off the map."""
    if standing.task in ("go", "patrol", "board") and standing.target is None:
        return False
    places = standing.origin, None if standing.task == "board" else standing.target
    return all(place is None or place in range(hexes) for place in places)


def faults(state: State) -> Iterator[str]:
    """Yields what is wrong. Only the first is reliable, as each check assumes those before it."""
    players, hexes = state.players, range(state.width * state.height)
    if not is_map_size(state.width, state.height):
        yield f"its map is {state.width} x {state.height}"
    if not 2 <= len(players) <= 8 or state.current >= len(players):
        yield "it has too few or too many players, or it is nobody's turn"
    yield from faults_of_terms(state.terms, len(players), len(hexes))
    if (verdict := state.verdict) and (
        max(verdict.winners, default=0) >= len(players)
        or verdict.goal not in (state.terms.goals if verdict.reason == "goal" else (None,))
    ):
        yield "its ending does not fit its players or goals"
    if not _has_sound_history(state):
        yield "its history does not fit its players"
    for grid in (state.tiles, *(each for player in players for each in (player.known, player.sight))):
        if len(grid.cells) != len(hexes) or grid.cells.max() >= TILES:
            yield "a map has the wrong size, or a tile that does not exist"
    units = {unit.number: unit for unit in state.units}
    if len(units) != len(state.units) or min(units, default=0) < 0 or len(units) > 16 * state.rules.max_units:
        yield "its units are not numbered properly"
    for unit in state.units:
        if max(unit.hex, unit.goal or 0, unit.loaded_at or 0) not in hexes or unit.owner >= len(players):
            yield f"unit {unit.number} is off the map or has no owner"
        if unit.hits < 1 and not (unit.kind == SMALLEST_CITY and state.rules.smallest_city_stands):
            yield f"unit {unit.number} has no hit points"
        if (standing := unit.standing) and not (
            is_sound(standing, len(hexes))
            and unit.is_city == (standing.task == "rally" and standing.target is not None)
        ):
            yield f"unit {unit.number} has an impossible standing order"
        if unit.ghost and (unit.is_city or not state.rules.leaves_ghosts):
            yield f"unit {unit.number} cannot be a ghost"
        if unit.is_city and state.tiles.cells[unit.hex] not in CITY_TERRAIN:
            yield f"city {unit.number} is not on a city hex"
        if unit.carrier is not None:
            carrier = units.get(unit.carrier)
            if not carrier or (carrier.hex, carrier.owner, carrier.carrier) != (unit.hex, unit.owner, None):
                yield f"unit {unit.number} is not with its carrier"
    if not _has_numbers_in_order(state):
        yield "its units are not numbered properly"
    owners = {unit.owner for unit in state.units}
    if any(player.out == (seat in owners) for seat, player in enumerate(players)):
        yield "the players who are out do not fit the units"
    is_at_war = not state.verdict and len({state.terms.team_of(owner) for owner in owners}) > 1
    if is_at_war and (players[state.current].out or state.current in state.terms.passive):
        yield "it is the turn of a player who is out"
    for player in players:
        places = [
            *player.cities_seen,
            *(at for event in player.report for at in (event.at, event.origin) if at),
        ]
        if any(at not in hexes for at in places) or any(
            n not in range(len(players)) for n in player.cities_seen.values()
        ):
            yield "a player remembers a place that is off the map"


def view_faults(view: View) -> Iterator[str]:
    """Yields what is wrong with a seat's view. Only the first is reliable."""
    hexes, seats, ending = range(view.width * view.height), range(len(view.names)), view.ending
    if not is_map_size(view.width, view.height):
        yield f"its map is {view.width} x {view.height}"
    yield from faults_of_terms(view.terms, len(seats), len(hexes))
    for grid in (view.known, view.sight, *([ending.tiles] if ending else [])):
        if len(grid.cells) != len(hexes) or grid.cells.max() >= TILES:
            yield "a map has the wrong size, or a tile that does not exist"
    for unit in (*view.units, *view.enemies, *view.allies, *(ending.units if ending else ())):
        if max(unit.hex, unit.goal or 0) not in hexes or unit.owner not in seats:
            yield f"unit {unit.number} is off the map or has no owner"
    places = *view.cities_seen, *(at for event in view.report for at in (event.at, event.origin) if at)
    if any(at not in hexes for at in places) or any(each not in seats for each in view.cities_seen.values()):
        yield "it remembers a place that is off the map"
