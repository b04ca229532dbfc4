"""What each legal order does."""

from collections.abc import Iterator

from port.engine.contract import ChangeController, Order
from port.games.powerbattle.rules import combat, movement, setup, sight, turns, works
from port.games.powerbattle.rules import orders as o
from port.games.powerbattle.rules.events import Happening
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.world import World

_CAPTURED_HITS = 8


def carry_out(world: World, order: Order) -> Iterator[Happening]:
    state = world.state
    match order:
        case ChangeController(seat, controller):
            state.players[seat].controller = controller
        case o.EndTurn():
            yield from turns.end_turn(world)
        case o.SendMessage(to, text):
            yield sight.tell(world, "message", {to}, f"{state.players[state.current].name}: {text}")
        case o.UnitOrder(number):
            yield from _unit_order(world, world.units[number], order)
            sight.remember(world, state.current)
    yield from turns.eliminate(world)
    while state.players[state.current].out and len(turns.living(world)) > 1:
        yield from turns.end_turn(world)
        yield from turns.eliminate(world)


def _unit_order(world: World, unit: Unit, order: o.UnitOrder) -> Iterator[Happening]:
    unit.goal = None
    match order:
        case o.Journey(_, goal):
            unit.goal, unit.stance = goal, "waiting"
        case o.Move():
            yield from movement.move(world, unit, order)
        case o.Fire(_, at):
            yield from combat.strike(world, unit, at)
        case o.Load():
            yield from movement.load(world, unit)
        case o.Level():
            unit.levelled = not unit.levelled
            if unit.levelled:
                unit.moves = min(unit.moves, world.type(unit).levelled_moves)
            sight.look_from(world, unit)
        case o.Build(_, work):
            unit.work, unit.progress = work, 0
            yield from works.carry_on(world, unit)
        case o.Capture():
            world.remove(unit)
            city = setup.found_city(world, unit.owner, unit.hex)
            city.hits = min(city.hits, _CAPTURED_HITS)
            sight.look_from(world, city)
            text = f"{world.state.players[city.owner].name} captures {city.name}"
            yield sight.tell(world, "captured", sight.witnesses(world, city), text, city)
        case o.SetStance(_, stance):
            unit.stance = stance
        case o.Produce(_, product):
            unit.product = product
        case o.Rename(_, name):
            unit.name = name.strip()
        case o.Suicide():
            yield from combat.destroy(world, unit, "is disbanded")
