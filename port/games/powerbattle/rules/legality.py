"""Which orders are legal, and why the others are not. No answer depends on what the mover cannot see."""

from collections.abc import Iterator
from itertools import islice

from port.engine.chance import Chance
from port.engine.contract import ChangeController, Order
from port.games.powerbattle.rules import (
    cargo,
    combat,
    construction,
    movement,
    orders,
    production,
    sight,
    turns,
    victory,
)
from port.games.powerbattle.rules.events import Refusal
from port.games.powerbattle.rules.sanity import is_sound
from port.games.powerbattle.rules.state import MESSAGE_LENGTH, NAME_LENGTH, Unit
from port.games.powerbattle.rules.tables import BUILDABLE
from port.games.powerbattle.rules.world import World

MIN_RANGE = 2
_MAX_CANDIDATES = 2 * 7 + len(construction.WORKS) + 4
"""The most orders that one unit may have to choose from, not counting its strikes."""


def strike_range(world: World, unit: Unit) -> int:
    """The furthest that a unit can strike as it is now, hidden or not."""
    stats = world.type(unit)
    return stats.levelled_reach if unit.levelled else stats.reach


def can_level(world: World, unit: Unit) -> bool:
    """Whether a unit is of a type that hides or dives where the terrain allows."""
    stats = world.type(unit)
    if world.rules.hiding_needs_ability:
        return bool(stats.can_level)
    return any(terrain.levelling & stats.movement for terrain in world.state.tables.terrain)


def why_illegal(world: World, order: Order) -> str | None:
    """Why the current player may not give an order, in words for the player; None if it may."""
    state = world.state
    if victory.is_over(world):
        return "The game is over."
    match order:
        case ChangeController(seat):
            return None if seat in range(len(state.players)) else "There is no such player."
        case orders.EndTurn() | orders.Resign():
            return None
        case orders.SendMessage(to, text):
            if to == state.current or to not in turns.living(world):
                return "There is no such other player."
            return _why_bad_text(text, MESSAGE_LENGTH)
        case orders.UnitOrder(number) if number in world.units and world.units[number].owner == state.current:
            return _why_not_unit_order(world, world.units[number], order)
    return "You have no such unit."


def _why_bad_text(text: str, longest: int) -> str | None:
    return (
        None
        if text.strip() and text.isprintable() and len(text) <= longest
        else f"Give 1 to {longest} characters."
    )


def _why_not_unit_order(world: World, unit: Unit, order: orders.UnitOrder) -> str | None:
    stats = world.type(unit)
    match order:
        case orders.Move():
            return movement.why_not_move(world, unit, order)
        case orders.Fire(_, at):
            return why_not_fire(world, unit, at)
        case orders.Journey(_, goal) if unit.is_city or goal not in range(world.geometry.count):
            return "It cannot go there."
        case orders.Assign():
            return _why_not_assign(world, unit, order)
        case orders.Load():
            return cargo.why_not_load(world, unit)
        case orders.Build(_, work):
            return construction.why_not_build(world, unit, work)
        case orders.Level():
            if not can_level(world, unit) or unit.carrier is not None:
                return f"{stats.name} cannot hide or dive."
            allowed = unit.levelled or stats.movement & world.terrain(unit.hex).levelling
            return None if allowed else f"It cannot hide or dive in {world.terrain(unit.hex).name}."
        case orders.Capture():
            return _why_not_capture(world, unit)
        case orders.SetStance(_, "boarding") if unit.is_city or unit.carrier is not None:
            return "It cannot be loaded."
        case orders.Produce() | orders.Rename() if not unit.is_city:
            return "Only a city can do that."
        case orders.Produce(_, product) if product and product not in production.products(world, unit):
            return "This city cannot build that."
        case orders.Rename(_, name):
            return _why_bad_text(name, NAME_LENGTH)
    return None


def _why_not_assign(world: World, unit: Unit, order: orders.Assign) -> str | None:
    if unit.is_city != (order.task == "rally"):
        return "A city cannot move." if unit.is_city else "Only a city has a rally point."
    if not is_sound(orders.StandingOrder(order.task, order.target, order.origin), world.geometry.count):
        return "It cannot go there."
    if order.task != "board":
        return None
    carrier = world.units.get(order.target or 0)
    if carrier is None or carrier.owner != unit.owner or not cargo.can_carry(world, carrier, unit):
        return f"That cannot carry a {world.type(unit).name}."
    return "It cannot be loaded." if unit.carrier is not None or world.cargo(unit) else None


def _why_not_capture(world: World, unit: Unit) -> str | None:
    if unit.is_city or not world.type(unit).city_attack or unit.carrier is not None or world.cargo(unit):
        return "It cannot capture a city as it is."
    if world.in_own_city(unit.owner, unit.hex):
        return Refusal("own city", "There is no free city here.")
    if not world.is_city_site(unit.hex) or world.city(unit.hex):
        return "There is no free city here."
    if not world.rules.players_share_hexes and movement.sees_enemy(world, unit.owner, unit.hex):
        return "An enemy stands on this city."
    if world.has_ally_at(unit.owner, unit.hex):
        return "An ally stands on this city."
    return None


def why_not_fire(world: World, unit: Unit, at: int) -> str | None:
    """Why a unit may not strike at a hex."""
    stats, most = world.type(unit), strike_range(world, unit)
    if most < MIN_RANGE or unit.carrier is not None:
        return f"{stats.name} has no strike."
    if refusal := combat.why_not_attack(world):
        return refusal
    if (
        at not in range(world.geometry.count)
        or not MIN_RANGE <= world.geometry.distance(unit.hex, at) <= most
    ):
        return f"Its range is {MIN_RANGE} to {most} hexes."
    if unit.shots_fired >= stats.shots:
        return "No more shots this turn."
    if stats.ammunition and not unit.ammunition:
        return Refusal("ammunition", "It has no ammunition.")
    if world.has_ally_at(unit.owner, at):
        return "Your ally is there."
    return "Your own units are there." if any(each.owner == unit.owner for each in world.at(at)) else None


def _enemy_hexes(world: World) -> list[int]:
    seat = world.state.current
    return sorted(
        {
            unit.hex
            for unit in world.state.units
            if world.is_enemy(seat, unit.owner) and sight.sees(world, seat, unit)
        }
    )


def _candidates(world: World, unit: Unit, enemies: list[int]) -> Iterator[Order]:
    number = unit.number
    if unit.is_city:
        yield from (
            orders.Produce(number, product)
            for product in (0, *production.products(world, unit))
            if product != unit.product
        )
        return
    for hex in (unit.hex, *world.geometry.neighbours[unit.hex]):
        yield orders.Move(number, hex)
        if hex in enemies:
            yield orders.Move(number, hex, forced=True)
    yield from (orders.Fire(number, hex) for hex in enemies if world.type(unit).shots)
    yield from (orders.Build(number, work) for work in construction.WORKS)
    yield from (
        orders.Level(number),
        orders.Capture(number),
        orders.Load(number),
        orders.SetStance(number, "boarding"),
    )


def _is_legal(world: World, candidate: Order) -> bool:
    return isinstance(candidate, orders.Produce) or why_illegal(world, candidate) is None


def legal_orders(world: World) -> list[Order]:
    """Every legal order but free text, giving up, sentries, journeys, and strikes where no enemy is seen."""
    enemies, units = _enemy_hexes(world), world.owned(world.state.current)
    candidates = (order for unit in units for order in _candidates(world, unit, enemies))
    return [orders.EndTurn(), *(order for order in candidates if _is_legal(world, order))]


def random_order(world: World, chance: Chance) -> Order:
    """One of `legal_orders`, drawn evenly without listing them all."""
    enemies, units = _enemy_hexes(world), world.owned(world.state.current)
    places = max(len(BUILDABLE) + 1, _MAX_CANDIDATES + len(enemies))
    while drawn := chance.below(len(units) * places + 1):
        index, place = divmod(drawn - 1, places)
        order = next(islice(_candidates(world, units[index], enemies), place, None), None)
        if order is not None and _is_legal(world, order):
            return order
    return orders.EndTurn()
