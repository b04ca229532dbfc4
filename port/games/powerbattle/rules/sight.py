"""Who sees what."""

import copy

import numpy as np

from port.games.powerbattle.rules.events import Happening, Kind
from port.games.powerbattle.rules.state import Grid, Unit, View
from port.games.powerbattle.rules.world import World

_STACK_VISIBLE_FROM = 4
_LONGEST_REPORT = 300


def vision(world: World, unit: Unit) -> int:
    stats = world.type(unit)
    return stats.levelled_vision if unit.levelled else stats.vision


def look_from(world: World, unit: Unit) -> None:
    """What a unit sees stays in sight for the rest of its owner's turn."""
    sight = world.state.players[unit.owner].sight.cells
    hexes, distances = world.geometry.disc(unit.hex, vision(world, unit))
    before = sight[hexes]
    sight[hexes] = np.where(before == 0, distances + 1, np.minimum(before, distances + 1))


def remember(world: World, seat: int) -> None:
    """Note the terrain and cities that are in sight."""
    player = world.state.players[seat]
    sight = player.sight.cells
    np.copyto(player.known.cells, world.state.tiles.cells, where=sight > 0)
    seen = {hex: owner for hex, owner in player.cities_seen.items() if not sight[hex]}
    seen |= {unit.hex: unit.owner for unit in world.state.units if unit.is_city and sight[unit.hex]}
    player.cities_seen = dict(sorted(seen.items()))


def look_afresh(world: World, seat: int) -> None:
    world.state.players[seat].sight.cells[:] = 0
    for unit in world.owned(seat):
        if unit.carrier is None:
            look_from(world, unit)
    remember(world, seat)


def sees(world: World, seat: int, unit: Unit) -> bool:
    """It must be within both a watcher's vision and its own visible-from range."""
    if unit.owner == seat:
        return True
    watched_from = int(world.state.players[seat].sight.cells[unit.hex]) - 1
    if watched_from < 0 or unit.carrier is not None:
        return False
    stats = world.type(unit)
    own_range = stats.levelled_visible_from if unit.levelled else stats.visible_from
    return watched_from <= (max(own_range, _STACK_VISIBLE_FROM) if len(world.at(unit.hex)) > 1 else own_range)


def witnesses(world: World, unit: Unit) -> set[int]:
    return {
        seat for seat, player in enumerate(world.state.players) if not player.out and sees(world, seat, unit)
    }


def watchers(world: World, hex: int) -> set[int]:
    return {
        seat for seat, player in enumerate(world.state.players) if not player.out and player.sight.cells[hex]
    }


def tell(
    world: World,
    kind: Kind,
    seats: set[int],
    text: str = "",
    unit: Unit | None = None,
    at: int | None = None,
    origin: int | None = None,
) -> Happening:
    """Make an event, and add it to the report of each witness whose turn it is not."""
    at = unit.hex if unit and at is None else at
    owner, unit_type = (unit.owner, unit.kind) if unit else (0, 0)
    event = Happening(kind, tuple(sorted(seats)), text, at, origin, owner, unit_type)
    for seat in seats - {world.state.current}:
        report = world.state.players[seat].report
        if (
            len(report) >= _LONGEST_REPORT
        ):  # the oldest move makes room, so that no loss or message is dropped for one
            del report[next((index for index, old in enumerate(report) if old.kind == "moved"), 0)]
        report.append(Happening(kind, (seat,), text, at, origin, owner, unit_type))
    return event


def wake_sentries(world: World, intruder: Unit, seats: set[int]) -> None:
    for unit in world.state.units:
        if (
            unit.stance == "sentry"
            and unit.owner in seats
            and unit.owner != intruder.owner
            and world.geometry.distance(unit.hex, intruder.hex) <= vision(world, unit)
        ):
            unit.stance = "awake"


def view_of(world: World, seat: int | None) -> View:
    state = world.state
    public = tuple(player.name for player in state.players), state.current, state.round, state.turns_left
    if seat is None:
        dark = Grid(np.zeros_like(state.tiles.cells))
        return View(None, *public, 0, state.tables, state.width, state.height, dark, dark, {}, (), ())
    player = state.players[seat]
    units = tuple(
        copy.copy(unit)
        if unit.owner == seat
        else Unit(
            unit.number, unit.owner, unit.kind, unit.hex, unit.hits, levelled=unit.levelled, name=unit.name
        )
        for unit in state.units
        if sees(world, seat, unit)
    )
    grids = Grid(player.known.cells.copy()), Grid(player.sight.cells.copy())
    return View(
        seat,
        *public,
        player.tech,
        state.tables,
        state.width,
        state.height,
        *grids,
        dict(player.cities_seen),
        units,
        tuple(player.report),
    )
