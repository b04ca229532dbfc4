"""Where the expert wants its players. Values are in tiles of progress.

Both teams score in the same goal. So the ball is worth little far from it, where a player is worth a third
as much, and a carrier gains more by getting past opponents than by getting nearer.
"""

from functools import cached_property
from math import ceil

from port.games.crush.opponent.evaluation import PositionEvaluator, Stakes, TileValue
from port.games.crush.rules.arena import NODE
from port.games.crush.rules.pitch import tile_of
from port.games.crush.rules.state import Player

_BALL_FAR_OUT, _BALL_AT_THE_GOAL, _HALFWAY = 19, 59, 8
"""What keeping the ball is worth, and how far from the goal it is worth midway between the two."""
_A_TURN, _OPPONENT_AHEAD, _OPPONENT_AT_HAND, _OUT_OF_THE_CHASE = 2.4, 3.3, 2.9, 14
_CROWDING, _AT_A_LOOSE_BALL = 1.3, 3.7


def _share(value: float) -> float:
    return min(max(value, 0), 1)


class ExpertEvaluator(PositionEvaluator):
    """Keeps its players fit, spread out, and between the ball and the goal."""

    stakes = Stakes(casualty=23, own_fall=1.6, fumble=25, sack=42, reek=7, carriers_warp=3.7)
    _carriers_tile, _chasing, _assist = 1.55, 0.45, 1.6

    @cached_property
    def _opponents(self) -> list[int]:
        return [tile for tile, each in self._pitch.occupants.items() if each.team != self._team]

    def _worth_of_the_ball(self, left: float) -> float:
        return _BALL_FAR_OUT + (_BALL_AT_THE_GOAL - _BALL_FAR_OUT) * _HALFWAY / (_HALFWAY + left)

    def _carrying(self, carrier: Player, tile: int, kept: float) -> float:
        left, stride = self._to_goal[tile], max(self._pitch.attribute(carrier, "AP") // 10, 1)
        ahead = sum(_share(0.5 + (left - self._to_goal[each]) / 8) for each in self._opponents)
        at_hand = sum(
            _share(1 - self.travel.on_foot([each])[tile] / _OUT_OF_THE_CHASE) for each in self._opponents
        )
        return (
            super()._carrying(carrier, tile, kept)
            - _A_TURN * ceil(left / stride)
            - _OPPONENT_AHEAD * ahead
            - _OPPONENT_AT_HAND * at_hand
        )

    def felling(self, target: Player, team: int) -> float:
        """Once somebody has the ball, a check at another player is thrown only for what it may do to him."""
        return 0 if self.carrier else super().felling(target, team) * (0.46 if self.route else 1)

    def _ambushing(self, player: Player, carrier: Player) -> TileValue:
        waiting, to_goal = super()._ambushing(player, carrier), self.travel.to(self._pitch.live_goal)
        return lambda tile: waiting(tile) - 0.45 * to_goal[tile]

    def _escorting(self, player: Player, carrier: Player) -> TileValue:
        ahead, in_the_way = super()._escorting(player, carrier), set(self.route[1:4])
        return lambda tile: ahead(tile) - 1.3 * (tile in in_the_way)

    def tile_values(self, player: Player) -> TileValue:
        pitch, by_role = self._pitch, super().tile_values(player)
        if pitch.ball is None or player is self.carrier:
            return by_role
        extra = dict[int, float]()
        if self.carrier is None:
            steps = self.steps_to_tile(pitch.ball)
            extra = {tile: _AT_A_LOOSE_BALL for tile, away in enumerate(steps) if away <= 2}
        for mate in pitch.squad(self._team):
            if mate.status == "standing" and mate is not player:
                for tile in pitch.layout.neighbours[tile_of(mate)]:
                    extra[tile] = extra.get(tile, 0) - _CROWDING * (pitch.layout.tiles[tile] != NODE)
        return lambda tile: by_role(tile) + extra.get(tile, 0)
