"""What the map tells of the units in a hex, besides their icon."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from port.games.powerbattle.rules.paths import steps_from
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tasks import RESERVE
from port.games.powerbattle.rules.views import View

HEALTH_STEPS = 8


class Decal(NamedTuple):
    """A small drawing within one hex."""

    kind: Literal["health", "fuel", "count", "reach", "range", "marked", "target"]
    value: int = 0
    """The eighths of its hit points, a count of units, or a bit for each edge of an outline."""


def low_on_fuel(view: View) -> set[int]:
    """The numbers of the aircraft that must soon turn for home, and of other units down to a fifth."""
    types, low = view.tables.units, set[int]()
    cities = {unit.hex for unit in view.units if unit.is_city}
    away: dict[int, list[Unit]] = {}
    for unit in view.units:
        if types[unit.kind].fuel and unit.carrier is None and unit.hex not in cities:
            away.setdefault(unit.kind, []).append(unit)
    for kind, units in away.items():
        stats = types[kind]
        if stats.flies:
            decks = (
                each.hex
                for each in view.units
                if types[each.kind].cargo and types[each.kind].carries & stats.movement
            )
            steps = steps_from(view, units[0], [*cities, *(decks if view.rules.ships_load_anywhere else ())])
            low.update(unit.number for unit in units if unit.fuel - steps[unit.hex] < RESERVE)
        low.update(unit.number for unit in units if 5 * unit.fuel <= stats.fuel)
    return low


def _health(hits: int, most: int) -> int:
    """A unit's hit points in eighths. Any damage shows, and so does any life."""
    return HEALTH_STEPS if hits >= most else max(HEALTH_STEPS * hits // max(most, 1), hits > 0)


def badges(view: View, stacks: Mapping[int, Sequence[Unit]]) -> dict[int, tuple[Decal, ...]]:
    """By hex: its city's or its weakest unit's damage, any low fuel, and its garrison or cargo."""
    types, low, found = view.tables.units, low_on_fuel(view), {}
    cargo = Counter(unit.hex for unit in view.units if unit.carrier is not None)
    for hex, units in stacks.items():
        cities = [unit for unit in units if unit.is_city]
        health = min(_health(unit.hits, types[unit.kind].hits) for unit in cities or units)
        decals = [Decal("health", health)] if health < HEALTH_STEPS else []
        if low and any(unit.number in low for unit in units):
            decals.append(Decal("fuel"))
        if count := cargo[hex] + (len(units) - 1 if cities else 0):
            decals.append(Decal("count", count))
        if decals:
            found[hex] = tuple(decals)
    return found
