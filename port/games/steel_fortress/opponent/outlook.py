"""The expert's search of a round's conquests. It leaves the map out, and knows each player by three numbers.

A conqueror gets the victim's field armies at once, so one storm may pay for the next. The search finds those
chains, and the storm that would leave its maker open to another's.
"""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from port.games.steel_fortress.opponent.routes import losses_per_kill, normal_share
from port.games.steel_fortress.rules.position import reinforcements
from port.games.steel_fortress.rules.state import MAX_ARMIES
from port.games.steel_fortress.rules.view import View

_CARDS_A_TURN, _TURNS_OF_PAY, _EDGE = 7, 7, 3.5
"""The armies that cards bring, how many turns' pay counts as strength, and the power of it that wins."""
_EXPOSURE = {True: 0.75, False: 0.4}
"""By whether a fortress is on the coast."""
_ON_THE_WAY, _WORTH_TRYING = 2, 0.3
"""What a storm's march costs beyond what Agents save, and the least odds at which one is searched."""


class Side(NamedTuple):
    """One player who is still in the game."""

    seat: int
    garrison: float
    field: float
    """The armies outside the fortress that can march."""
    pay: float
    exposure: float
    """The chance that the map and the cards allow a storm of its fortress, if the armies do."""

    @property
    def strength(self) -> float:
        return self.garrison + self.field + _TURNS_OF_PAY * (self.pay + _CARDS_A_TURN)


Sides = tuple[Side, ...]
"""In the order of play, from the one whose turn it is."""
Shares = dict[int, float]
"""Each seat's chance of winning."""


def sides_in(view: View, first: int) -> Sides:
    field = [view.hidden_force // 2 * player.has_hidden_armies for player in view.players]
    for territory, (owner, armies) in enumerate(zip(view.owners, view.armies, strict=True)):
        if owner is not None and armies > 3 and territory != view.players[owner].fortress:
            field[owner] += armies - 2
    sides = [
        Side(
            seat,
            view.armies[player.fortress],
            field[seat],
            reinforcements(view, seat),
            _EXPOSURE[view.board.territories[player.fortress].coastal],
        )
        for seat, player in enumerate(view.players)
        if player.fortress is not None
    ]
    return tuple(sorted(sides, key=lambda side: (side.seat - first) % len(view.players)))


def _mixed(odds: float, one: Shares, other: Shares) -> Shares:
    return {seat: odds * one.get(seat, 0) + (1 - odds) * other.get(seat, 0) for seat in one | other}


class Outlook:
    """Searches turns in which each player storms whom it pays to, and then places its pay."""

    def __init__(self, two_pairs: bool) -> None:
        self._cost, self._variance = losses_per_kill(2, 2, two_pairs)

    def _odds(self, armies: float, garrison: float) -> float:
        return normal_share(
            (armies - _ON_THE_WAY - self._cost * garrison) / sqrt(self._variance * garrison + 30)
        )

    def _outcomes(self, sides: Sides, victim: Side, armies: float, odds: float) -> tuple[Sides, Sides]:
        """The sides after the mover's storm with so many armies, if it succeeds and if it fails."""
        mover, spread = sides[0], sqrt(self._variance * victim.garrison)
        left = max(armies - _ON_THE_WAY - self._cost * victim.garrison, 0) + (1 - odds) * spread
        victor = mover._replace(field=left + victim.field, pay=mover.pay + 4 + victim.pay / 2)
        standing = max(victim.garrison - armies / self._cost, 0) + spread / 3
        return (
            (victor, *(each for each in sides[1:] if each is not victim)),
            (
                mover._replace(field=0),
                *(each._replace(garrison=standing) if each is victim else each for each in sides[1:]),
            ),
        )

    def after_storm(self, sides: Sides, victim: int, odds: float) -> Shares:
        """The chances if the mover storms a fortress at known odds, and all then play a turn."""
        side = next(each for each in sides if each.seat == victim)
        won, lost = self._outcomes(sides, side, sides[0].field, odds)
        return _mixed(odds, self._best_play(won, len(won) - 1), self.after_passing(lost, len(lost) - 1))

    def after_passing(self, sides: Sides, turns: int) -> Shares:
        """The chances if the mover storms nobody now, and so many more turns are played."""
        mover, pay = sides[0], sides[0].pay
        if len(sides) > 1:
            threat = (
                max(each.field + each.garrison * (len(sides) == 2) for each in sides[1:]) + 2 * _CARDS_A_TURN
            )
            wanted = min((threat + 2 * sqrt(threat)) / self._cost, MAX_ARMIES)
            kept = min(max(wanted - mover.garrison, 0), pay)
            mover = mover._replace(garrison=mover.garrison + kept, field=mover.field + pay - kept)
        return self.from_next_turn((*sides[1:], mover), turns)

    def from_next_turn(self, sides: Sides, turns: int) -> Shares:
        """The chances as the first of the sides is dealt its cards, with so many turns to search."""
        if not turns or len(sides) == 1:
            weights = {each.seat: each.strength**_EDGE for each in sides}
            return {seat: weight / sum(weights.values()) for seat, weight in weights.items()}
        return self._best_play(
            (sides[0]._replace(field=sides[0].field + _CARDS_A_TURN), *sides[1:]), turns - 1
        )

    def _best_play(self, sides: Sides, turns: int) -> Shares:
        waiting = self.after_passing(sides, turns := min(turns, len(sides) - 1))
        options = (_mixed(victim.exposure, shares, waiting) for victim, shares in self._storms(sides, turns))
        return max((waiting, *options), key=lambda shares: shares.get(sides[0].seat, 0))

    def _storms(self, sides: Sides, turns: int) -> Iterator[tuple[Side, Shares]]:
        mover = sides[0]
        if len(sides) == 2 and (odds := self._odds(mover.field + mover.garrison, sides[1].garrison)) > 0.02:
            yield sides[1], {mover.seat: odds, sides[1].seat: 1 - odds}
        for victim in sorted(sides[1:], key=lambda each: self._cost * each.garrison - each.field)[:2]:
            if (odds := self._odds(mover.field, victim.garrison)) > _WORTH_TRYING:
                won, lost = self._outcomes(sides, victim, mover.field, odds)
                yield (
                    victim,
                    _mixed(odds, self._best_play(won, turns), self.after_passing(lost, min(turns, 1))),
                )
