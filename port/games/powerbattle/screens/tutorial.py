"""The tutorial's advice. It is worked out afresh from the turn, so it fits whatever the player has done."""

from collections.abc import Callable
from typing import NamedTuple

from port.games.powerbattle.rules import orders, production
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.screens.model.human_turn import HumanTurn
from port.wording import counted


class Advice(NamedTuple):
    """The next thing to do."""

    text: str
    hex: int | None = None
    """The hex that an arrow points at."""
    on_original: str = ""
    """The words for the original screen, which has other controls and no arrow, if they differ."""


def _end_turn(reason: str) -> Advice:
    return Advice(f"{reason} Press * or Ctrl+E to end the turn.")


def _choose(turn: HumanTurn, unit: Unit) -> Advice | None:
    """The advice to make a unit the active one, unless it is."""
    name = unit.name or f"the {turn.world.type(unit).name}"
    if turn.aiming or turn.forcing or turn.marked:
        return Advice("Press Esc to call that off.", on_original="Press a to call off the forced attack.")
    if turn.active is unit:
        return None
    if unit.carrier is not None or len(turn.world.at(unit.hex)) > 1:
        text = f"until {name} is the unit in the panel."
        return Advice(f"Press n {text}", on_original=f"Press }} {text}")
    return Advice(f"Click {name} to choose it.", unit.hex, f"Right-click {name} to choose it.")


def _send(turn: HumanTurn, unit: Unit, hex: int, where: str, why: str = "") -> Advice:
    """The advice that brings a unit to a hex."""
    name = turn.world.type(unit).name
    if unit.goal == hex or (unit.standing and unit.standing.target == hex):
        return _end_turn(f"The {name} is out of moves, and will go on by itself.")
    if (unit.goal is not None or unit.standing) and not turn.can_move(unit):
        text = f"The {name} is on its way elsewhere. Press"
        return _choose(turn, unit) or Advice(
            f"{text} W to call that off.", None, f"{text} . to call that off."
        )
    is_next_to_it = hex in turn.world.geometry.neighbours[unit.hex]
    if not turn.can_move(unit) or (is_next_to_it and not turn.allows(orders.Move(unit.number, hex))):
        return _end_turn(f"The {name} has too few moves left.")
    button = "Right-click" if any(each.owner == turn.seat for each in turn.world.at(hex)) else "Click"
    text = f"{where} to send the {name} there. {why}".strip()
    return _choose(turn, unit) or Advice(f"{button} {text}", hex, f"Left-click {text}")


def _own(turn: HumanTurn, is_wanted: Callable[[Unit], object] = bool) -> Unit | None:
    return next((unit for unit in turn.view.units if not unit.is_city and is_wanted(unit)), None)


def _city(turn: HumanTurn) -> Unit | None:
    return next((unit for unit in turn.view.units if unit.is_city), None)


def _flag(turn: HumanTurn) -> int | None:
    return next((hex for goal in turn.view.terms.goals for hex in goal.hexes), None)


def _moving(turn: HumanTurn) -> Advice | None:
    if (tank := _own(turn)) is None or (flag := _flag(turn)) is None:
        return None
    return _send(turn, tank, flag, "the fortress in the east", "The number keys 1 to 6 move it a step.")


def _capturing(turn: HumanTurn) -> Advice | None:
    if (troop := _own(turn)) is None or (flag := _flag(turn)) is None:
        return None
    if troop.hex != flag:
        return _send(turn, troop, flag, "the free city")
    text = "to capture the city that it stands on."
    return _choose(turn, troop) or Advice(f"Press s {text}", on_original=f"Press / {text}")


def _production(turn: HumanTurn) -> Advice | None:
    wanted = next((kind for goal in turn.view.terms.goals for kind in goal.types), None)
    if (city := _city(turn)) is None or wanted is None:
        return None
    name = turn.view.tables.units[wanted].name
    if city.product == wanted:
        left = production.turns_to_make(turn.world, city, wanted)
        return _end_turn(f"The {name} needs {counted(left, 'more turn')}.")
    text = f"Press Enter, or click {city.name} again, and choose {name} from the list."
    return _choose(turn, city) or Advice(text, None, f"Press - until {city.name} makes a {name}.")


def _fire(turn: HumanTurn) -> Advice | None:
    world, targets = turn.world, [unit for unit in turn.view.enemies if not unit.is_city]
    gun = _own(turn, lambda unit: world.type(unit).reach)
    troop = _own(turn, lambda unit: not world.type(unit).reach)
    for target in targets:
        if gun and turn.allows(orders.Fire(gun.number, target.hex)):
            left = world.type(gun).shots - gun.shots_fired
            text = f"the {world.type(target).name} to fire. Shots left in this turn: {left}."
            return _choose(turn, gun) or Advice(f"Click {text}", target.hex, f"Right-click {text}")
    if (fighter := troop or gun) is None:
        return None
    if targets:
        target = min(targets, key=lambda unit: world.geometry.distance(unit.hex, fighter.hex))
        return _send(
            turn, fighter, target.hex, f"the {world.type(target).name}", "A step onto an enemy attacks it."
        )
    return _send(
        turn,
        fighter,
        _LOOKOUT[1] * turn.view.width + _LOOKOUT[0],
        "the road's middle",
        "The gun needs someone to see for it.",
    )


def _carriers(turn: HumanTurn) -> Advice | None:
    world, flag, port = turn.world, _flag(turn), _city(turn)
    ship = _own(turn, lambda unit: world.type(unit).cargo)
    troop = _own(turn, lambda unit: not world.type(unit).cargo)
    if not (ship and troop and port) or flag is None:
        return None
    geometry = world.geometry
    if troop.carrier is not None:
        beaches = [hex for hex in geometry.neighbours[ship.hex] if geometry.distance(hex, flag) <= 1]
        if beach := next((hex for hex in beaches if turn.allows(orders.Move(troop.number, hex))), None):
            text = "the beach, and the Infantry steps ashore."
            return _choose(turn, troop) or Advice(f"Click {text}", beach, f"Left-click {text}")
        if beaches:
            return _end_turn("The Infantry cannot unload yet.")
        return _send(turn, ship, flag - 2, "the water before the fortress")
    if geometry.distance(troop.hex, flag) < geometry.distance(troop.hex, port.hex):
        return _send(turn, troop, flag, "the fortress")
    if ship.hex != port.hex:
        return _send(turn, ship, port.hex, port.name, "It loads only in a city.")
    if geometry.distance(troop.hex, ship.hex) > 1:
        return _send(turn, troop, port.hex, port.name)
    if troop.stance != "boarding":
        return _choose(turn, troop) or Advice("Press 9 to prepare the Infantry to be loaded.")
    if not turn.allows(orders.Load(ship.number)):
        return _end_turn("The Transport has done enough loading.")
    return _choose(turn, ship) or Advice("Press l (for load) to take the Infantry aboard.")


def _fuel(turn: HumanTurn) -> Advice | None:
    plane, stop, flag = _own(turn), _city(turn), _flag(turn)
    if not (plane and stop) or flag is None:
        return None
    far, near = (turn.world.geometry.distance(plane.hex, hex) for hex in (flag, stop.hex))
    if plane.fuel >= far:
        return _send(turn, plane, flag, "Farport, in the east,", f"It has {plane.fuel} fuel for {far} hexes.")
    if not near:
        return _end_turn(f"It has {plane.fuel} fuel, and needs {far}. A turn in a city refuels it.")
    if plane.fuel >= near:
        return _send(turn, plane, stop.hex, stop.name, f"With {plane.fuel} fuel it cannot reach Farport.")
    return None


_LESSONS = _moving, _capturing, _production, _fire, _carriers, _fuel
_LOOKOUT = 9, 5
"""The column and row from which both targets of the lesson on fire are seen."""
_HOPELESS = Advice("This lesson can no longer be won. Press Ctrl+I and resign, to try it again.")


def advice_for(turn: HumanTurn) -> Advice | None:
    """What the player should do next; None outside the tutorial."""
    if not 0 < (lesson := turn.view.terms.lesson) <= len(_LESSONS):
        return None
    return _LESSONS[lesson - 1](turn) or _HOPELESS
