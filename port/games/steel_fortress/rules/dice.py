"""One roll: a die an army, the highest of each side compared, and a tie to the defender."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import product

from port.engine.chance import Chance


def roll(chance: Chance, armies: int) -> tuple[int, ...]:
    """Throw a die for each army, and return them highest first."""
    return tuple(sorted((1 + chance.below(6) for _ in range(armies)), reverse=True))


def attacker_wins(attack: int, defence: int, general: bool, commander: bool) -> bool:
    return attack + general > defence + commander


def wins_second_pair(attack: Sequence[int], defence: Sequence[int], two_pairs: bool) -> bool | None:
    """Whether the attacker's second-best die wins, or None if there is no second pair."""
    return attack[1] > defence[1] if two_pairs and min(len(attack), len(defence)) > 1 else None


@cache
def roll_odds(
    attackers: int, defenders: int, two_pairs: bool, general: bool = False, commander: bool = False
) -> Mapping[tuple[int, int], float]:
    """The chance of each outcome of a roll: the defenders killed, and the attackers lost."""
    throws = [
        Counter(tuple(sorted(dice, reverse=True)[:2]) for dice in product(range(1, 7), repeat=count))
        for count in (attackers, defenders)
    ]
    ways: Counter[tuple[int, int]] = Counter()
    for (attack, one), (defence, other) in product(throws[0].items(), throws[1].items()):
        first = attacker_wins(attack[0], defence[0], general, commander)
        wins = first, wins_second_pair(attack, defence, two_pairs)
        ways[wins.count(True), wins.count(False)] += one * other
    return {outcome: count / 6 ** (attackers + defenders) for outcome, count in ways.items()}


@lru_cache(maxsize=32)
def capture_odds(most_dice: int, two_pairs: bool, least_left: int = 1) -> list[list[float]]:
    """The chance of taking a territory, by the armies on the attacking one and then those on it, up to 99.

    The defender throws all the dice that it may, and the attacker stops when `least_left` remain.
    """
    table = [[1.0] + [0.0] * 99 for _ in range(100)]
    for armies, defenders in product(range(least_left + 1, 100), range(1, 100)):
        outcomes = roll_odds(min(most_dice, armies - 1), min(2, defenders), two_pairs)
        table[armies][defenders] = sum(
            chance * table[armies - lost][defenders - killed] for (killed, lost), chance in outcomes.items()
        )
    return table
