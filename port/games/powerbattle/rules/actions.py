"""What each legal order does."""

from collections.abc import Iterator

from port.engine.contract import ChangeController, Order
from port.games.powerbattle.rules import (
    cargo,
    combat,
    construction,
    losses,
    movement,
    orders,
    setup,
    sight,
    turns,
    victory,
)
from port.games.powerbattle.rules.events import BattleEvent
from port.games.powerbattle.rules.reports import report_event
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.world import World

CAPTURED_HITS = 8


def carry_out(world: World, order: Order) -> Iterator[BattleEvent]:
    """Apply an order that has been checked, knock out any player who has nothing left, and judge the game."""
    state = world.state
    match order:
        case ChangeController(seat, controller):
            state.players[seat].controller = controller
        case orders.EndTurn():
            yield from turns.end_turn(world)
        case orders.Resign():
            yield from turns.resign(world)
        case orders.SendMessage(to, text):
            yield report_event(world, "message", {to}, f"{state.players[state.current].name}: {text}")
        case orders.UnitOrder(number):
            yield from obey_unit_order(world, world.units[number], order)
            for seat in state.terms.teammates(state.current):
                sight.update_known_map(world, seat)
    yield from turns.eliminate(world)
    victory.judge(world)
    while state.players[state.current].out and not victory.is_over(world):
        yield from turns.end_turn(world)
        yield from turns.eliminate(world)
        victory.judge(world)


def obey_unit_order(world: World, unit: Unit, order: orders.UnitOrder) -> Iterator[BattleEvent]:
    unit.goal, unit.route = None, "searched"
    if unit.standing and not (unit.is_city or order in _keeping_standing_orders(unit.number)):
        unit.standing = None
    match order:
        case orders.Assign():
            _assign(unit, order)
        case orders.Journey(_, goal, route):
            unit.goal, unit.route, unit.stance = goal, route, "waiting"
        case orders.Move():
            yield from movement.move(world, unit, order)
        case orders.Fire(_, at):
            yield from combat.strike(world, unit, at)
        case orders.Load():
            yield from cargo.load(world, unit)
        case orders.Level():
            unit.levelled = not unit.levelled
            if unit.levelled:
                unit.moves = min(unit.moves, world.type(unit).levelled_moves)
            sight.extend_sight(world, unit)
        case orders.Build(_, work):
            unit.work, unit.progress = work, 0
            yield from construction.finish_if_due(world, unit)
        case orders.Capture():
            yield _capture(world, unit)
        case orders.SetStance(_, stance):
            unit.stance = stance
        case orders.Produce(_, product):
            unit.product, unit.production = product, "running"
        case orders.Rename(_, name):
            _rename(world, unit, name.strip())
        case orders.Suicide():
            yield from losses.destroy(world, unit, "is disbanded")


def _keeping_standing_orders(number: int) -> tuple[Order, ...]:
    return orders.Load(number), orders.SetStance(number, "waiting")


def _assign(unit: Unit, order: orders.Assign) -> None:
    origin = unit.hex if order.origin is None and order.task == "patrol" else order.origin
    unit.standing = orders.StandingOrder(order.task, order.target, origin)
    if order.task == "rally":
        unit.standing = None if order.target is None else unit.standing
    else:
        unit.stance = "boarding" if order.task == "board" else "awake" if order.task == "hover" else "waiting"


def _capture(world: World, unit: Unit) -> BattleEvent:
    if world.rules.captor_becomes_city:
        city = unit
        world.turn_into(city, setup.city_type(world, unit.hex))
        city.name, city.home, city.hits = setup.city_name(unit.hex), "", max(world.type(city).hits, 1)
        city.moves = city.fuel = city.threat_defence = city.progress = 0
        city.stance, city.work, city.levelled = "awake", None, False
    else:
        world.remove(unit)
        city = setup.found_city(world, unit.owner, unit.hex)
    city.hits = min(city.hits, CAPTURED_HITS)
    losses.restore_ghosts(world, city.owner, city.hex)
    sight.extend_sight(world, city)
    text = f"{world.state.players[city.owner].name} captures {city.name}"
    return report_event(world, "captured", sight.witnesses(world, city), text, city)


def _rename(world: World, city: Unit, name: str) -> None:
    """Rename a city, and the home of its units unless they could be a namesake's."""
    own, old, city.name = world.owned(city.owner), city.name, name
    if old and not any(unit.name == old for unit in own):
        for unit in own:
            unit.home = name if unit.home == old else unit.home
