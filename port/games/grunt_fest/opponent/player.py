"""The four levels."""

from collections import Counter
from collections.abc import Generator, Iterable
from functools import cache
from typing import NamedTuple

from port.engine.chance import Chance
from port.engine.contract import Controller, Order
from port.games.grunt_fest.opponent.race import PLAYED, CardOdds, Platoon, Race, Target, outcomes
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.orders import Discard, Draw, Play
from port.games.grunt_fest.rules.state import Unit, View, can_use, firer, strength

_MOVES_DEEPENED, _CLOSE_ENOUGH = 3, 0.015
"""The expert searches a turn further for so many of its best moves, if their chances are this close."""


def card_odds(seen: Iterable[t.Card]) -> CardOdds:
    """The chance of drawing each card, given those known to be elsewhere.

    Each weapon card was chosen by chance when the deck was made, so the five weapons stay equally likely.
    """
    counts = Counter(seen)
    weapons = max(t.WEAPON_CARDS - sum(counts[card] for card in t.FIRERS), 1)
    others = {
        card: max(count - counts[card], 0) for card, count in (t.SUPPORT_CARDS | t.SPECIAL_EVENTS).items()
    }
    total = weapons + sum(others.values())
    return tuple((card, others.get(card, weapons / len(t.FIRERS)) / total) for card in PLAYED)


def _platoon(units: Iterable[Unit]) -> Platoon:
    return tuple(sorted((unit.kind, unit.men) for unit in units))


def _without(cards: tuple[t.Card, ...], card: t.Card) -> tuple[t.Card, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


class _Move(NamedTuple):
    card: t.Card
    target: Target | None
    """None for a discard."""


class _Search:
    """Expectimax over one side's attacks and draws. The enemy's are in the `Race` that judges each end."""

    def __init__(self, ours: tuple[Unit, ...], odds: CardOdds) -> None:
        self._odds, platoon = odds, _platoon(ours)
        self._firers = {
            card: by.kind if (by := firer(ours, card)) else None for card in PLAYED if can_use(ours, card)
        }
        self._race = cache(lambda theirs: Race(platoon, theirs, odds))
        self._results = cache(self._attack)

    def moves(self, cards: tuple[t.Card, ...], theirs: Platoon) -> list[_Move]:
        """Every attack, and the discard of each card that is of no use."""
        targets: list[Target | None] = list(dict.fromkeys(theirs))
        return [
            _Move(card, each)
            for card in sorted(set(cards))
            for each in (targets if card in self._firers else [None])
        ]

    def _attack(self, move: _Move, theirs: Platoon) -> list[tuple[float, Platoon]]:
        if move.target is None:
            return [(1, theirs)]
        others = list(theirs)
        others.remove(move.target)
        left_over = outcomes(move.card, move.target, self._firers[move.card])
        return [(chance, tuple(sorted([*others, left] if left else others))) for chance, left in left_over]

    def worth(self, move: _Move, cards: tuple[t.Card, ...], theirs: Platoon) -> float:
        """The chance of winning after a move."""
        hand = _without(cards, move.card)
        return sum(chance * self._race(left).chance(hand) for chance, left in self._results(move, theirs))

    def _best_targets(self, hand: tuple[t.Card, ...], theirs: Platoon) -> dict[t.Card, _Move]:
        moves = sorted(
            self.moves(PLAYED, theirs), key=lambda move: self.worth(move, (*hand, move.card), theirs)
        )
        return {move.card: move for move in moves}

    def worth_a_turn_on(self, move: _Move, cards: tuple[t.Card, ...], theirs: Platoon) -> float:
        """The chance after a move, each card that may be drawn next, and the best move with that."""
        hand, total = _without(cards, move.card), 0.0
        for chance, left in self._results(move, theirs):
            if not left:
                total += chance
                continue
            aims, then = self._best_targets(hand, left), self._race(left).chance(hand)
            for drawn, odds in self._odds:
                best = max(self.worth(aims[card], (*hand, drawn), left) for card in {*hand, drawn})
                total += chance * odds * (best - then) / 2  # the enemy's turn comes between, and may undo it
            total += chance * then
        return total


class ComputerPlayer:
    """The computer's levels.

    Easy fires any card at anything. Normal takes the most strength that it can off the enemy now.
    Hard plays for the race, and so minds both sides' weapons and the cards that it keeps.
    Expert also counts the cards that it has seen, and searches its next draw and attack.
    """

    def __init__(self, level: Controller, chance: Chance) -> None:
        self._level, self._chance = level, chance

    def decide(self, view: View, /) -> Generator[None, None, Order]:
        yield
        if view.drawn is None:
            return Draw()
        ours, theirs = view.platoons[view.current], view.platoons[1 - view.current]
        cards = *view.hand, view.drawn
        options = [(card, unit) for card in sorted(set(cards)) if can_use(ours, card) for unit in theirs]
        if not options:
            return Discard(max(sorted(set(cards)), key=cards.count))
        if self._level == "easy":
            card, unit = self._chance.choice(options)
        elif self._level == "normal" or view.cards_left < 2:
            card, unit = max(options, key=lambda option: _strength_taken(ours, *option))
        else:
            card, target = self._best_move(view, cards)
            if target is None:
                return Discard(card)
            unit = next(each for each in theirs if (each.kind, each.men) == target)
        return Play(card, unit.number)

    def _best_move(self, view: View, cards: tuple[t.Card, ...]) -> _Move:
        is_expert, theirs = self._level == "expert", _platoon(view.platoons[1 - view.current])
        search = _Search(view.platoons[view.current], card_odds((*view.seen, *cards) if is_expert else ()))
        worths = {move: search.worth(move, cards, theirs) for move in search.moves(cards, theirs)}
        ranked = sorted(worths, key=worths.__getitem__, reverse=True)[: _MOVES_DEEPENED if is_expert else 1]
        close = [move for move in ranked if worths[move] > worths[ranked[0]] - _CLOSE_ENOUGH]
        return (
            max(close, key=lambda move: search.worth_a_turn_on(move, cards, theirs))
            if close[1:]
            else close[0]
        )


def _strength_taken(ours: tuple[Unit, ...], card: t.Card, unit: Unit) -> float:
    by = firer(ours, card)
    left_over = outcomes(card, (unit.kind, unit.men), by.kind if by else None)
    return strength([unit]) - sum(chance * strength([Unit(1, *left)]) for chance, left in left_over if left)
