"""The decks and the deal."""

from collections.abc import Sequence
from typing import NamedTuple

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.state import History, Side, State, Unit, made_usable


class Terms(NamedTuple):
    """What sets a battle apart from the manual's."""

    usable_cards: bool = False
    occasion: str = ""
    veterans: tuple[Sequence[Unit], Sequence[Unit]] = (), ()
    """Each side's units from an earlier battle."""
    sizes: tuple[int, int] = t.PLATOON, t.PLATOON
    """How many units each side begins with, its veterans included."""


def new_state(seed: int, controllers: Sequence[Controller], terms: Terms) -> State:
    """Deal a new battle. The special events are shuffled in only when the hands have been dealt."""
    chance = Chance(seed)
    weapons = [chance.choice(list(t.FIRERS)) for _ in range(t.WEAPON_CARDS)]
    deck = chance.shuffled(
        [*weapons, *(card for card, count in t.SUPPORT_CARDS.items() for _ in range(count))]
    )
    sides = []
    for controller, veterans, size in zip(controllers, terms.veterans, terms.sizes, strict=True):
        reserve = chance.shuffled([kind for kind, count in t.VEHICLE_DECK.items() for _ in range(count)])
        platoon = [Unit(number, unit.kind, unit.men) for number, unit in enumerate(veterans, 1)]
        platoon += [Unit(each + 1, kind := reserve.pop(), t.MEN[kind]) for each in range(len(platoon), size)]
        hand = [deck.pop() for _ in range(t.HAND)]
        if terms.usable_cards:
            hand = [made_usable(chance, platoon, card) for card in hand]
        sides.append(Side(controller, platoon, hand, reserve, len(platoon)))
    deck = chance.shuffled([*deck, *(card for card, count in t.SPECIAL_EVENTS.items() for _ in range(count))])
    toss = chance.below(2)
    return State(
        chance,
        (sides[0], sides[1]),
        deck,
        toss,
        toss,
        history=History(),
        usable_cards=terms.usable_cards,
        occasion=terms.occasion,
    )
