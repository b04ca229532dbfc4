"""What each legal order does."""

from collections.abc import Iterator

from port.engine.contract import ChangeController, Event, Order
from port.games.grunt_fest.rules import combat
from port.games.grunt_fest.rules.events import Discarded, Drew, Ended
from port.games.grunt_fest.rules.orders import Discard, Draw, Play
from port.games.grunt_fest.rules.state import History, State, firer, made_usable, winner
from port.games.grunt_fest.rules.tables import SPECIAL_EVENTS, Card


def carry_out(state: State, order: Order) -> Iterator[Event]:
    """Apply an order that has already been checked, and yield its events."""
    seat, history = state.current, state.history or History()
    ours, theirs = state.sides[seat], state.sides[1 - seat]
    match order:
        case ChangeController(changed, controller):
            state.sides[changed].controller = controller
            return
        case Draw():
            card = state.deck.pop()
            if state.usable_cards:
                card = made_usable(state.chance, ours.platoon, card)
            yield Drew(seat, card)
            if card not in SPECIAL_EVENTS:
                state.drawn = card
                return
            history.shown.append(card)
            yield from combat.special_event(state, card)
        case Play(card, number):
            _remove_from_hand(state, card)
            history.shown.append(card)
            target = next(unit for unit in theirs.platoon if unit.number == number)
            yield combat.strike(state, 1 - seat, target, card, firer(ours.platoon, card))
        case Discard(card):
            _remove_from_hand(state, card)
            history.discards.append((seat, card))
            yield Discarded(seat, card)
    state.ending = "destroyed" if not (ours.platoon and theirs.platoon) else None if state.deck else "deck"
    if state.ending:
        yield Ended(state.ending, winner(state))
    else:
        state.current, state.round = 1 - seat, state.round + (seat != state.first)


def _remove_from_hand(state: State, card: Card) -> None:
    """Remove a card that is played or discarded. The card that was drawn takes its place."""
    hand = state.sides[state.current].hand
    if state.drawn is not None and state.drawn != card:
        hand[hand.index(card)] = state.drawn
    state.drawn = None
