"""What the cards do."""

from collections.abc import Iterator

from port.engine.contract import Event
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.events import Reinforced, Struck
from port.games.grunt_fest.rules.state import State, Unit


def squad_of(carrier: Unit) -> Unit:
    """The squad that gets out of a destroyed APC: seven in ten of the men that it had."""
    return Unit(carrier.number, "INF", max(carrier.men * t.MEN["INF"] // t.MEN["APC"], 1))


def strike(state: State, seat: int, unit: Unit, card: t.Card, firer: Unit | None = None) -> Struck:
    """Attack one of a seat's units with a card, and apply the result."""
    side = state.sides[seat]
    odds = t.odds(card, unit.kind, firer.kind if firer else None)
    roll = state.chance.below(100)
    men = unit.men
    if roll < odds.destroys:
        men = 0
    elif roll < odds.destroys + odds.wounds:
        men = max(men - 1 - state.chance.below(odds.most_men), 0)
    after = Unit(unit.number, unit.kind, men) if men else None
    if not men and unit.kind == "APC" and state.chance.below(100) < t.SQUAD_SURVIVES:
        after = squad_of(unit)
    index = side.platoon.index(unit)
    side.platoon[index : index + 1] = [after] if after else []
    side.men_lost += unit.men - (after.men if after else 0)
    side.units_lost += not men
    if not men and unit.kind == "INF" and state.history:
        state.history.squads_lost.append((seat, unit.number))
    return Struck(seat, card, firer, unit, after, not men)


def special_event(state: State, card: t.Card) -> Iterator[Event]:
    """Carry out a minefield, friendly fire or a reinforcement for the side that has drawn it."""
    seat, side = state.current, state.sides[state.current]
    if card == "Reinforcement":
        side.fielded += 1
        side.platoon.append(Unit(side.fielded, kind := side.reserve.pop(), t.MEN[kind]))
        yield Reinforced(seat, side.platoon[-1])
    else:
        for unit in list(side.platoon) if card == "Minefield" else [state.chance.choice(side.platoon)]:
            yield strike(state, seat, unit, card)
