"""Grunt Fest under the game contract. Seat 0 is the USA, and seat 1 Russia."""

from collections.abc import Iterator, Sequence
from typing import Self

from port.engine.contract import ChangeController, Controller, Event, Game, Order
from port.engine.documents import checked, decode
from port.errors import InputError
from port.games.grunt_fest.rules import combat
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.events import Discarded, Drew, Ended
from port.games.grunt_fest.rules.orders import AnyOrder, Discard, Draw, Play
from port.games.grunt_fest.rules.setup import new_state
from port.games.grunt_fest.rules.state import State, View, can_use, firer, strength

_TENTHS: dict[Controller, int] = {"human": 10, "random": 5, "easy": 10, "normal": 15, "hard": 20}
"""What a score is multiplied by, for the opponent that it was won against."""


def _faults(state: State) -> Iterator[str]:
    held = [*state.sides[0].hand, *state.sides[1].hand, *filter(None, [state.drawn])]
    if any(len(side.hand) != t.HAND for side in state.sides) or set(held) & set(t.SPECIAL_EVENTS):
        yield "a hand is impossible"
    if len(state.deck) > 104 or not (state.deck or state.drawn or state.ending):
        yield "the deck is impossible"
    for side in state.sides:
        numbers, coming = [unit.number for unit in side.platoon], state.deck.count("Reinforcement")
        if len(set(numbers)) < len(numbers) or max(numbers, default=0) > side.fielded:
            yield "a platoon is not numbered properly"
        if any(unit.men > t.MEN[unit.kind] for unit in side.platoon) or "INF" in side.reserve:
            yield "a unit is impossible"
        if side.fielded + coming > t.MOST_VEHICLES or len(side.reserve) < coming:
            yield "there are too many reinforcements"
    if sum(not side.platoon for side in state.sides) != (state.ending == "destroyed"):
        yield "its ending does not fit the platoons"


class GruntFest(Game[View]):
    name = "grunt-fest"
    rules_version = 1
    seat_counts = range(2, 3)
    order_type = AnyOrder
    turn_cap = 60

    def __init__(self, state: State) -> None:
        self.state: State = state

    @classmethod
    def start(cls, seed: int, controllers: Sequence[Controller]) -> Self:
        if len(controllers) != 2:
            raise InputError(f"Grunt Fest is for 2 players, not {len(controllers)}")
        return cls(new_state(seed, controllers))

    @classmethod
    def load(cls, saved: bytes) -> Self:
        return cls(checked(decode(saved, State), _faults))

    @property
    def controllers(self) -> list[Controller]:
        return [side.controller for side in self.state.sides]

    @property
    def deciding_seat(self) -> int | None:
        return None if self.state.ending else self.state.current

    @property
    def turn(self) -> tuple[int, int]:
        return self.state.round, self.state.current

    @property
    def winner(self) -> int | None:
        """The stronger at the end. A tie has none."""
        strengths = [strength(side.platoon) for side in self.state.sides]
        return strengths.index(max(strengths)) if self.state.ending and len(set(strengths)) > 1 else None

    def score_parts(self) -> dict[str, int]:
        """What makes up the winner's score, each with its label. There is nothing for a tie."""
        if (seat := self.winner) is None:
            return {}
        ours, theirs = self.state.sides[seat], self.state.sides[1 - seat]
        parts = {
            "Enemy units destroyed": 100 * theirs.units_lost,
            "Strength remaining": 10 * strength(ours.platoon),
            "Cards left in the deck": 10 * len(self.state.deck),
        }
        return parts | {"Opponent's level": sum(parts.values()) * (_TENTHS[theirs.controller] - 10) // 10}

    @property
    def score(self) -> int:
        return sum(self.score_parts().values())

    def legal_orders(self) -> list[Order]:
        state = self.state
        if state.drawn is None:
            return [] if state.ending else [Draw()]
        ours, theirs = state.sides[state.current], state.sides[1 - state.current]
        cards = sorted({*ours.hand, state.drawn})
        plays = [
            Play(card, unit.number)
            for card in cards
            if can_use(ours.platoon, card)
            for unit in theirs.platoon
        ]
        return [*plays, *map(Discard, cards)]

    def objection(self, order: Order) -> str | None:
        state, ours = self.state, self.state.sides[self.state.current]
        match order:
            case _ if state.ending:
                return "The game is over."
            case ChangeController(seat, controller):
                return (
                    None if seat in (0, 1) and controller in _TENTHS else "There is no such side or player."
                )
            case Draw():
                return "Play or discard a card first." if state.drawn else None
            case Play() | Discard() if state.drawn is None:
                return "Draw a card first."
            case Play(card) | Discard(card) if card not in (*ours.hand, state.drawn):
                return "You do not hold that card."
            case Play(card) if not can_use(ours.platoon, card):
                return f"That card needs {' or '.join(t.FIRERS[card])} in your platoon."
        return None if order in self.legal_orders() else "The enemy has no such unit."

    def _carry_out(self, order: Order) -> Iterator[Event]:
        state, seat = self.state, self.state.current
        ours, theirs = state.sides[seat], state.sides[1 - seat]
        match order:
            case ChangeController(changed, controller):
                state.sides[changed].controller = controller
                return
            case Draw():
                yield Drew(seat, card := state.deck.pop())
                if card not in t.SPECIAL_EVENTS:
                    state.drawn = card
                    return
                yield from combat.special_event(state, card)
            case Play(card, number):
                self._give_up(card)
                target = next(unit for unit in theirs.platoon if unit.number == number)
                yield combat.strike(state, 1 - seat, target, card, firer(ours.platoon, card))
            case Discard(card):
                self._give_up(card)
                yield Discarded(seat, card)
        state.ending = (
            "destroyed" if not (ours.platoon and theirs.platoon) else None if state.deck else "deck"
        )
        if state.ending:
            yield Ended(state.ending, self.winner)
        else:
            state.current, state.round = 1 - seat, state.round + (seat != state.first)

    def _give_up(self, card: t.Card) -> None:
        """The card that was drawn takes its place in the hand."""
        state, hand = self.state, self.state.sides[self.state.current].hand
        if state.drawn is not None and state.drawn != card:
            hand[hand.index(card)] = state.drawn
        state.drawn = None

    def view(self, seat: int | None) -> View:
        state, platoons = self.state, tuple(tuple(side.platoon) for side in self.state.sides)
        hand = () if seat is None else tuple(state.sides[seat].hand)
        drawn = state.drawn if seat == state.current else None
        return View(seat, state.current, state.round, platoons, hand, drawn, len(state.deck))
