"""Checks a loaded state, as far as the rules and screens rely on it."""

from collections.abc import Iterator

from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.state import State, View


def faults(state: State) -> Iterator[str]:
    """Yields each thing that is wrong with a state."""
    held = [*state.sides[0].hand, *state.sides[1].hand, *filter(None, [state.drawn])]
    if any(len(side.hand) != t.HAND for side in state.sides) or set(held) & set(t.SPECIAL_EVENTS):
        yield "a hand is impossible"
    if len(state.deck) > 104 or not (state.deck or state.drawn or state.ending):
        yield "the deck is impossible"
    if (past := state.history) and max(len(past.shown) + len(past.discards), len(past.squads_lost)) > 104:
        yield "more cards have been used than the deck had"
    for side in state.sides:
        numbers, coming = [unit.number for unit in side.platoon], state.deck.count("Reinforcement")
        if len(set(numbers)) < len(numbers) or max(numbers, default=0) > side.fielded:
            yield "a platoon is not numbered properly"
        if any(unit.men > t.MEN[unit.kind] for unit in side.platoon) or "INF" in side.reserve:
            yield "a unit is impossible"
        if side.fielded + coming > t.MAX_VEHICLES or len(side.reserve) < coming:
            yield "there are too many reinforcements"
    if sum(not side.platoon for side in state.sides) != (state.ending == "destroyed"):
        yield "its ending does not fit the platoons"


def view_faults(view: View) -> Iterator[str]:
    """Yields each thing that is wrong with a seat's view."""
    if len(view.hand) != t.HAND or {*view.hand, view.drawn} & set(t.SPECIAL_EVENTS):
        yield "a hand is impossible"
    for unit in (unit for platoon in view.platoons for unit in platoon):
        if unit.men > t.MEN[unit.kind] or unit.number > t.MAX_VEHICLES:
            yield "a unit is impossible"
