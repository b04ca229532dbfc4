"""The expert's judgement of a position, which rests on its search of the coming round."""

from functools import cached_property

from port.games.steel_fortress.opponent.evaluation import Evaluation
from port.games.steel_fortress.opponent.outlook import Outlook, Sides, sides_in
from port.games.steel_fortress.opponent.routes import Route

_A_SURE_WIN = 300
"""In armies."""


class SearchingEvaluation(Evaluation):
    """Storms a fortress if that improves its chance of winning, and fights the leader before the others."""

    @cached_property
    def _sides(self) -> Sides:
        return sides_in(self.view, self.seat)

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(self.view.rules.two_pairs)

    @cached_property
    def _chance_if_it_waits(self) -> float:
        return self._outlook.after_passing(self._sides, len(self._sides) - 1).get(self.seat, 0)

    @cached_property
    def _storms(self) -> dict[tuple[int, float], float]:
        """The chances of winning that have been searched, by a storm's victim and odds."""
        return {}

    def _storm_worth(self, route: Route, victim: int, odds: float, spent: float) -> float:
        at_sight = super()._storm_worth(route, victim, odds, spent)
        if len(self.rivals) == 1 or odds < 0.3:
            return at_sight
        if (key := (victim, round(odds, 1))) not in self._storms:
            self._storms[key] = self._outlook.after_storm(self._sides, victim, odds).get(self.seat, 0)
        return at_sight / 2 + _A_SURE_WIN * (self._storms[key] - self._chance_if_it_waits)

    def _enmity(self, owner: int | None) -> float:
        rivals = self._sides[1:]
        strength = next(each.strength for each in rivals if each.seat == owner)
        return (strength * len(rivals) / sum(each.strength for each in rivals)) ** 2

    def best_victim(self, garrisons: dict[int, int]) -> int:
        """The rival whose conquest would cost least, after the field armies that it would bring."""
        field = {each.seat: each.field for each in self._sides}
        return min(
            garrisons, key=lambda rival: self._fortress_kill_cost * garrisons[rival] - 0.5 * field[rival]
        )
