"""A battle judged as a race: how much work each platoon is to destroy, and how fast the other does it.

Work is counted in attacks with well-chosen cards.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp, log, sqrt
from typing import NamedTuple, TypeAlias

from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.combat import squad_of
from port.games.grunt_fest.rules.state import Unit

Target: TypeAlias = tuple[t.Kind, int]
"""A unit's kind and men."""
Platoon: TypeAlias = tuple[Target, ...]
"""In sorted order, so that equal platoons are equal."""
CardOdds: TypeAlias = tuple[tuple[t.Card, float], ...]
"""The chance that the next card drawn is each of those that can be played."""
PLAYED: tuple[t.Card, ...] = (*t.FIRERS, *t.SUPPORT_CARDS)
_LOSS_OF_A_FIRER = 0.3
"""The chance that any one unit is gone before a card that needs it is played."""


@cache
def outcomes(
    card: t.Card, target: Target, firer: t.Kind | None = None
) -> tuple[tuple[float, Target | None], ...]:
    """The chance of each thing that an attack may leave of a unit."""
    (kind, men), odds = target, t.odds(card, target[0], firer)
    gone, survives = odds.finishes(men) / 100, t.SQUAD_SURVIVES / 100 * (kind == "APC")
    found: list[tuple[float, Target | None]] = [
        (gone * (1 - survives), None),
        (gone * survives, ("INF", squad_of(Unit(1, kind, men)).men)),
        (1 - (odds.destroys + odds.wounds) / 100, target),
    ]
    found += [
        (odds.wounds / 100 / odds.most_men, (kind, men - lost))
        for lost in range(1, min(odds.most_men, men - 1) + 1)
    ]
    return tuple(each for each in found if each[0])


@cache
def _work(target: Target | None, cards: tuple[t.Card, ...]) -> float:
    """The attacks that it takes to be rid of a unit, with the better half of some weapon cards."""
    if target is None:
        return 0
    efforts = []
    for card in cards:
        changes = [(chance, left) for chance, left in outcomes(card, target) if left != target]
        rest = sum(chance * _work(left, cards) for chance, left in changes)
        efforts.append((1 + rest) / sum(chance for chance, _ in changes))
    best = sorted(efforts)[: (len(efforts) + 1) // 2]
    return sum(best) / len(best)


@cache
def _effect(card: t.Card, target: Target, cards: tuple[t.Card, ...]) -> float:
    """The work that one attack is expected to do."""
    return _work(target, cards) - sum(chance * _work(left, cards) for chance, left in outcomes(card, target))


@lru_cache(maxsize=1024)
def _reliability(kinds: tuple[t.Kind, ...]) -> dict[t.Card, float]:
    """For each card that a platoon can use, the chance that it still can when the time comes."""
    firers = {card: sum(kind in t.FIRERS[card] for kind in kinds) for card in t.FIRERS}
    weapons = {card: 1 - _LOSS_OF_A_FIRER**count for card, count in firers.items() if count}
    return weapons | dict.fromkeys(t.SUPPORT_CARDS, 1.0)


class _Task(NamedTuple):
    """What one platoon has to do to another."""

    work: float
    effects: Mapping[t.Card, float]
    """The work that each usable card will do, on the best target that there is or will be."""


@lru_cache(maxsize=8192)
def _task(kinds: tuple[t.Kind, ...], enemy: Platoon) -> _Task:
    reliability = _reliability(kinds)
    cards = tuple(card for card in reliability if card in t.FIRERS)
    carriers = sum(kind == "APC" for kind, _ in enemy)
    squad, is_coming = ("INF", t.MEN["INF"]), 1 - 0.5**carriers
    effects = {}
    for card, chance in reliability.items():
        now = max(_effect(card, each, cards) for each in enemy)
        effects[card] = chance * (now + is_coming * max(_effect(card, squad, cards) - now, 0))
    return _Task(sum(_work(each, cards) for each in enemy), effects)


class Race:
    """The chances of one side in a position, with the other about to draw.

    The weights are a logistic regression on the positions of 5,000 battles between computers.
    """

    def __init__(self, ours: Platoon, theirs: Platoon, odds: CardOdds) -> None:
        self._is_won = not theirs
        if self._is_won:
            return
        own = _task(tuple(kind for kind, _ in ours), theirs)
        other = _task(tuple(kind for kind, _ in theirs), ours)
        pace, their_pace = (
            sum(chance * task.effects.get(card, 0) for card, chance in odds) for task in (own, other)
        )
        self._effects, self._work, self._pace = own.effects, own.work, pace
        self._scale, paces = sqrt(own.work + other.work), log(pace / their_pace)
        self._lead = self._scale * (0.466 * log(other.work / own.work) + 0.964 * paces) - 1.461 * paces
        self._lead -= 1.149 / self._scale

    def chance(self, hand: tuple[t.Card, ...]) -> float:
        """The chance of winning with these cards in the hand. They count most where good draws are rare."""
        if self._is_won:
            return 1
        effects = sorted((self._effects.get(card, 0) for card in hand), reverse=True)
        stock = sum(effect * min(max(self._work - index, 0.15), 1) for index, effect in enumerate(effects))
        cards = (0.379 / self._pace - 0.304) * stock / self._scale + 0.922 * effects[0] / self._work
        return 1 / (1 + exp(-self._lead - cards))
