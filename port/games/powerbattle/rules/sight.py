"""Who sees what. Allies share their sight."""

from collections import defaultdict
from itertools import chain

import numpy as np

from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import SETTLER
from port.games.powerbattle.rules.world import World

_STACK_VISIBLE_FROM = 4
_UNWATCHED = 999


def vision(world: World, unit: Unit) -> int:
    """How far a unit sees."""
    stats = world.type(unit)
    return stats.levelled_vision if unit.levelled else stats.vision


def visible_from(world: World, unit: Unit) -> int:
    """From how far a unit can be seen when it is alone; -1 if never."""
    stats = world.type(unit)
    if unit.levelled and unit.kind == SETTLER and not world.rules.hidden_settler_is_seen:
        return -1
    return stats.levelled_visible_from if unit.levelled else stats.visible_from


def extend_sight(world: World, unit: Unit, came_from: int | None = None) -> None:
    """Add what a unit sees to its team's sight, where it stays for the rest of the turn."""
    radius = vision(world, unit)
    hexes, distances = world.geometry.disc(unit.hex, radius)
    if came_from is not None and world.rules.step_looks_at_outer_ring:
        looked_at = (distances == radius) | (distances == 0) | (hexes == came_from)
        hexes, distances = hexes[looked_at], distances[looked_at]
    for seat in world.state.terms.teammates(unit.owner):
        sight = world.state.players[seat].sight.cells
        before = sight[hexes]
        sight[hexes] = np.where(before == 0, distances + 1, np.minimum(before, distances + 1))


def update_known_map(world: World, seat: int) -> None:
    """Copy the terrain and cities that are in a seat's sight into what it remembers."""
    player = world.state.players[seat]
    sight, known, tiles = player.sight.cells, player.known.cells, world.state.tiles.cells
    np.copyto(known, tiles, where=(known != tiles) & (sight > 0))  # a sparse mask is much the quicker
    watched = sight.data
    seen = {hex: owner for hex, owner in player.cities_seen.items() if not watched[hex]}
    seen |= {city.hex: city.owner for city in world.cities if watched[city.hex]}
    player.cities_seen = dict(sorted(seen.items()))


def known_cities(world: World, seat: int) -> dict[int, int]:
    """The owners that a seat knows of, by hex. A city sees itself, so its team's are lost if out of sight."""
    player, team = world.state.players[seat], world.state.terms.teammates(seat)
    watched = player.sight.cells.data
    return {hex: owner for hex, owner in player.cities_seen.items() if watched[hex] or owner not in team}


def recompute_sight(world: World, seat: int, keeps_old: bool = False) -> None:
    """Set a seat's sight to what its team sees from where it stands, and with `keeps_old` what it had."""
    alike = defaultdict(list)
    for unit in chain.from_iterable(map(world.owned, world.state.terms.teammates(seat))):
        if (hex := unit.hex if unit.carrier is None else unit.loaded_at) is not None:
            alike[hex % 2, vision(world, unit)].append([hex])
    sight, nearest = world.state.players[seat].sight.cells, np.full(world.geometry.count, _UNWATCHED)
    if keeps_old:
        nearest[sight > 0] = sight[sight > 0] - 1
    for (parity, radius), centres in alike.items():
        hexes, distances = world.geometry.discs(np.array(centres), parity, radius)
        np.minimum.at(nearest, hexes.ravel(), np.tile(distances, len(centres)))
    sight[:] = np.where(nearest == _UNWATCHED, 0, nearest + 1)
    update_known_map(world, seat)


def sees(world: World, seat: int, unit: Unit) -> bool:
    """Whether a seat sees a unit: within a watcher's vision, and the unit's or a stack's visible range."""
    if unit.owner == seat:
        return True
    watched_from = world.state.players[seat].sight.cells.item(unit.hex) - 1
    if watched_from < 0 or unit.carrier is not None or unit.ghost:
        return False
    return (
        watched_from <= visible_from(world, unit)
        or (watched_from <= _STACK_VISIBLE_FROM and len(world.at(unit.hex)) > 1)
        or not world.is_enemy(seat, unit.owner)
    )


def sees_whole_stack(world: World, seat: int, hex: int) -> bool:
    """Whether a seat sees a unit in a hex, and from so near that no other can be hidden there."""
    is_near = 0 < world.state.players[seat].sight.cells.item(hex) <= _STACK_VISIBLE_FROM + 1
    return bool(is_near) and any(sees(world, seat, unit) for unit in world.at(hex))


def is_watched(world: World, seat: int, hex: int) -> bool:
    """Whether a hex is in a seat's sight. In its own turn, the seat then knows the true terrain."""
    return bool(world.state.players[seat].sight.cells.item(hex))


def witnesses(world: World, unit: Unit) -> set[int]:
    """The seats that see a unit."""
    return {
        seat for seat, player in enumerate(world.state.players) if not player.out and sees(world, seat, unit)
    }


def watchers(world: World, hex: int) -> set[int]:
    """The seats that have a hex in sight."""
    return {
        seat for seat, player in enumerate(world.state.players) if not player.out and player.sight.cells[hex]
    }


def wake_sentries(world: World, intruder: Unit, seats: set[int]) -> None:
    """Wake those sentries of some seats that have an enemy's move within their vision."""
    for unit in world.state.units if seats - {intruder.owner} else ():
        if (
            unit.stance == "sentry"
            and unit.owner in seats
            and world.is_enemy(unit.owner, intruder.owner)
            and world.geometry.distance(unit.hex, intruder.hex) <= vision(world, unit)
        ):
            unit.stance = "awake"
