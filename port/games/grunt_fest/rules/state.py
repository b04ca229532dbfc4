"""The state of a game, and each seat's view of it. Field names are the save format."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.engine.counters import Counter, cap
from port.games.grunt_fest.rules.tables import FIRERS, MEN, STRENGTH, Card, Kind, Odds, odds

_Seat: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=1)]
Ending: TypeAlias = Literal["destroyed", "deck"]
PRACTICE = "practice"
"""The occasion of a battle whose result counts for nothing."""


class Unit(msgspec.Struct, frozen=True, array_like=True):
    """A vehicle or a squad."""

    number: Annotated[int, msgspec.Meta(ge=1, le=7)]
    """Its position in the platoon, which never changes. A squad keeps its APC's."""
    kind: Kind
    men: Annotated[int, msgspec.Meta(ge=1, le=10)]


class Side(msgspec.Struct, forbid_unknown_fields=True):
    """One nation's platoon, cards and losses."""

    controller: Controller
    platoon: list[Unit]
    hand: list[Card]
    reserve: list[Kind]
    """The rest of its nation's deck of vehicles, drawn from the end."""
    fielded: Annotated[int, msgspec.Meta(ge=1, le=7)] = 5
    """How many units it has had, lost ones included."""
    men_lost: Counter = 0
    units_lost: Counter = 0

    def __post_init__(self) -> None:
        cap(self, "men_lost", "units_lost")


class History(msgspec.Struct, forbid_unknown_fields=True):
    """What has left the battle."""

    shown: list[Card] = []
    """The cards that both sides have seen: those played, and the special events."""
    discards: list[tuple[_Seat, Card]] = []
    squads_lost: list[tuple[_Seat, int]] = []
    """The numbers of the units that were on foot when they were lost."""


class State(msgspec.Struct, forbid_unknown_fields=True):
    """A whole battle, secrets included."""

    chance: Chance
    sides: tuple[Side, Side]
    """USA, then RUS."""
    deck: list[Card]
    """Cards are drawn from its end."""
    first: _Seat
    """The seat that won the toss."""
    current: _Seat
    round: Counter = 1
    drawn: Card | None = None
    """The card just drawn, which is held apart from the hand until a card is played or discarded."""
    ending: Ending | None = None
    history: History | None = None
    """A battle begun under rules 1 keeps none."""
    usable_cards: bool = False
    """The house rule under which a card that the platoon cannot use is changed as it is dealt."""
    occasion: Annotated[str, msgspec.Meta(max_length=40, pattern=r"\A[a-z0-9 -]*\Z")] = ""
    """The daily battle or the step of a campaign that this is, if it is one."""

    def __post_init__(self) -> None:
        cap(self, "round")


class View(msgspec.Struct, frozen=True):
    """What one seat knows: everything but the deck, the reserves and the other hand."""

    seat: int | None
    current: int
    round: int
    platoons: tuple[tuple[Unit, ...], ...]
    hand: tuple[Card, ...]
    drawn: Card | None
    """The card that has just been drawn. Only the seat that drew it is told."""
    cards_left: int
    first: int
    ending: Ending | None
    fielded: tuple[int, ...]
    men_lost: tuple[int, ...]
    units_lost: tuple[int, ...]
    squads_lost: tuple[tuple[int, ...], ...]
    seen: tuple[Card, ...]
    """The cards that this seat knows to have left the game."""
    usable_cards: bool
    occasion: str


def view_of(state: State, seat: int | None) -> View:
    platoons = tuple(tuple(side.platoon) for side in state.sides)
    hand = () if seat is None else tuple(state.sides[seat].hand)
    drawn = state.drawn if seat == state.current else None
    usa, rus = state.sides
    tallies = (usa.fielded, rus.fielded), (usa.men_lost, rus.men_lost), (usa.units_lost, rus.units_lost)
    public = len(state.deck), state.first, state.ending, *tallies
    history = state.history or History()
    squads = tuple(tuple(number for owner, number in history.squads_lost if owner == each) for each in (0, 1))
    seen = *history.shown, *(card for owner, card in history.discards if owner == seat)
    terms = state.usable_cards, state.occasion
    return View(seat, state.current, state.round, platoons, hand, drawn, *public, squads, seen, *terms)


def known_state(view: View, controllers: Sequence[Any]) -> State:
    """A state with nothing in it but what a view shows. Its deck is empty, so it cannot be played on."""
    sides = [
        Side(controller, list(platoon), list(view.hand) if seat == view.seat else [], [])
        for seat, (controller, platoon) in enumerate(zip(controllers, view.platoons, strict=True))
    ]
    for side, units_lost in zip(sides, view.units_lost, strict=True):
        side.units_lost = units_lost
    progress = view.first, view.current, view.round, view.drawn, view.ending
    return State(Chance(0), (sides[0], sides[1]), [], *progress, usable_cards=view.usable_cards)


def strength(platoon: Sequence[Unit]) -> int:
    """A platoon's strength. Half of each unit's is the unit itself, and half goes with its men."""
    return sum(STRENGTH[unit.kind] * (MEN[unit.kind] + unit.men) // (2 * MEN[unit.kind]) for unit in platoon)


def winner(state: State) -> int | None:
    """The seat of the stronger platoon, once the battle has ended. A tie has none."""
    strengths = [strength(side.platoon) for side in state.sides]
    return strengths.index(max(strengths)) if state.ending and len(set(strengths)) > 1 else None


def firer(platoon: Sequence[Unit], card: Card) -> Unit | None:
    """The unit of a platoon that would fire a weapon card, if it has one."""
    return next((unit for kind in FIRERS.get(card, ()) for unit in platoon if unit.kind == kind), None)


def can_use(platoon: Sequence[Unit], card: Card) -> bool:
    return card not in FIRERS or firer(platoon, card) is not None


def made_usable(chance: Chance, platoon: Sequence[Unit], card: Card) -> Card:
    """A card if the platoon can use it, and otherwise any weapon card that it can."""
    return (
        card if can_use(platoon, card) else chance.choice([each for each in FIRERS if can_use(platoon, each)])
    )


def odds_against(platoon: Sequence[Unit], card: Card, target: Unit) -> Odds:
    """The odds of a platoon's attack on a target with a card."""
    by = firer(platoon, card)
    return odds(card, target.kind, by.kind if by else None)
