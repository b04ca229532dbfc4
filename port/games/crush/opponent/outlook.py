"""What it is worth to each player to end the turn on each tile. Worth is in tiles of progress."""

from collections.abc import Callable
from typing import TypeAlias

from port.games.crush.opponent.reach import plain_check
from port.games.crush.opponent.temper import Temper
from port.games.crush.rules.arena import SIDE
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import Player

Worth: TypeAlias = Callable[[int], float]
KEEPING_THE_BALL, _AN_ASSIST = 16, 3
_CARRIERS_TILE = 2.0
"""A tile that the ball gains counts for more than one that anybody else does."""


def pace(pitch: Pitch, player: Player) -> int:
    """The AP that he will have next turn."""
    if player.status == "stunned" and not player.coming_round:
        return 0
    return pitch.attribute(player, "AP") - (
        pitch.cost(player, "get up") if player.status != "standing" else 0
    )


class Outlook:
    def __init__(self, pitch: Pitch, team: int, temper: Temper) -> None:
        self._pitch, self._team, self._temper = pitch, team, temper
        state = pitch.state
        self.carrier = None if state.carrier is None else pitch.players[state.carrier]
        self.way = [] if pitch.ball is None else self._way_to_goal(pitch.ball)
        """The ball's shortest, from where it is."""
        self._pads = self._share_out_pads()

    def walk(self, tile: int) -> list[int]:
        return self._pitch.layout.steps_to([tile])

    def _way_to_goal(self, tile: int) -> list[int]:
        layout, way = self._pitch.layout, [tile]
        steps = layout.steps_to(self._pitch.live_goal)
        while lower := [near for near in layout.neighbours[way[-1]] if steps[near] < steps[way[-1]]]:
            way.append(min(lower, key=lambda near: (layout.tiles[near] in "TW", steps[near])))
        return way

    def _share_out_pads(self) -> dict[int, int]:
        """One player to a pad, those soonest there first. A pad that an opponent is nearer is less wanted."""
        pitch, shares = self._pitch, dict[int, int]()
        players = [each for each in pitch.occupants.values() if each.status != "stunned"]
        pairs = []
        for pad in pitch.state.untried_pads:
            steps = self.walk(pad)
            rival = min((steps[tile_of(each)] for each in players if each.team != self._team), default=99)
            for each in players:
                if each.team == self._team and not pitch.refuses(each, pad):
                    own = steps[tile_of(each)]
                    late = max(own - each.ap // 10, 0)
                    pairs.append((own + 2 * late + 8 * (late > 0 and rival <= 5), each.index, pad))
        for _, index, pad in sorted(pairs):
            if index not in shares and pad not in shares.values():
                shares[index] = pad
        return shares

    def of(self, player: Player) -> Worth:
        pitch, carrier = self._pitch, self.carrier
        if carrier is player:
            return self.with_the_ball(player)
        if pitch.ball is None:
            pads = pitch.state.untried_pads
            steps = pitch.layout.steps_to([self._pads[player.index]] if player.index in self._pads else pads)
            return lambda tile: -steps[tile] * (1 if player.index in self._pads else 0.5)
        if carrier is None:
            steps = self.walk(pitch.ball)
            return lambda tile: -steps[tile]
        if carrier.team == self._team:
            return self._escorting(player, carrier)
        return self._ambushing(player, carrier) if self._temper.gangs_up else self._hunting(player, carrier)

    def with_the_ball(self, player: Player) -> Worth:
        """Progress, and the chance of still having the ball when the others have had their turns."""
        pitch = self._pitch
        steps, stride = pitch.layout.steps_to(pitch.live_goal), pitch.attribute(player, "AP") // 10
        hunters, thorough = list[tuple[list[int], int, int, float]](), self._temper.gangs_up
        for each in pitch.within(tile_of(player), 16):
            if each.team != self._team:
                fells = plain_check(pitch, each, player, False)[0]
                hunters.append(
                    (self.walk(tile_of(each)), pace(pitch, each), pitch.cost(each, "check"), fells)
                )
        for index, team in enumerate(pitch.state.teams):
            if thorough and team.deck and index != self._team:
                entrant, nodes = pitch.players[team.deck[0]], pitch.layout.nodes
                fells, ap = (
                    plain_check(pitch, entrant, player, False)[0] / len(nodes),
                    pitch.attribute(entrant, "AP"),
                )
                hunters += [(self.walk(node), ap, pitch.cost(entrant, "check"), fells) for node in nodes]

        def worth(tile: int) -> float:
            kept = 1.0
            for walk, ap, cost, fells in hunters:
                if (blows := (ap - 10 * (walk[tile] - 1)) // cost) > 0:
                    kept *= 1 - self._temper.wariness * (1 - (1 - fells) ** min(blows, 1.7))
            safety = KEEPING_THE_BALL * (1 + thorough) * kept * (1 + (steps[tile] <= stride))
            return safety - _CARRIERS_TILE * steps[tile]

        return worth

    def _meeting(self, player: Player, carrier: Player) -> int:
        """The first place on the ball's way that he can be at in time."""
        pitch, mine = self._pitch, self.walk(tile_of(player))
        stride, theirs = (max(pitch.attribute(each, "AP") // 10, 1) for each in (player, carrier))
        way = self.way[: 1 + round(self._temper.foresight * (len(self.way) - 1))]
        way = way[:-1] if len(way) == len(self.way) > 1 else way
        in_time = (
            tile
            for index, tile in enumerate(way)
            if mine[tile] <= player.ap // 10 + stride * (index // theirs) + 1
        )
        return next(in_time, way[-1])

    def _hunting(self, player: Player, carrier: Player) -> Worth:
        """Get between him and the goal, and stand in his way."""
        steps, way = self.walk(self._meeting(player, carrier)), set(self.way)
        to_goal = self._pitch.layout.steps_to(self._pitch.live_goal)
        ahead = to_goal[tile_of(carrier)]
        return lambda tile: 0.8 * (tile in way) + 1.2 * (to_goal[tile] < ahead) - steps[tile]

    def _ambushing(self, player: Player, carrier: Player) -> Worth:
        """Be within a tackle of the places where he will end his turns. If there are none, bar his way."""
        pitch = self._pitch
        stride, theirs = (max(pitch.attribute(each, "AP") // 10, 1) for each in (player, carrier))
        halts = [self.walk(tile) for tile in self.way[theirs:-1:theirs]]
        chasing, beside = self._hunting(player, carrier), pitch.layout.neighbours[tile_of(carrier)]

        def worth(tile: int) -> float:
            escapes = 1.0
            for turns, steps in enumerate(halts, 1):
                spare = turns * stride - 1 - steps[tile]
                escapes *= 1 - 0.6 * min(max(0.6 + spare / 6, 0), 1)
            return 22 * (1 - escapes) + (0.25 if halts else 1) * chasing(tile) + _AN_ASSIST * (tile in beside)

        return worth

    def assists(self, tile: int) -> bool:
        """Whether a player should get to a tile before anybody tackles."""
        carrier = self.carrier
        hunted = carrier is not None and carrier.team != self._team and self._temper.gangs_up
        return hunted and carrier in self._pitch.standing_beside(tile)

    def _escorting(self, player: Player, carrier: Player) -> Worth:
        """Keep at his side, ahead of him and towards the nearest opponent, or else wait further on."""
        pitch, here = self._pitch, tile_of(carrier)
        meeting = self._meeting(player, carrier)
        steps, to_goal = self.walk(meeting), pitch.layout.steps_to(pitch.live_goal)
        threats = [tile_of(each) for each in pitch.within(here, 9) if each.team != self._team]
        danger = self.walk(min(threats, key=self.walk(here).__getitem__)) if threats else [0] * SIDE**2
        way = set(self.way[1:4])
        return lambda tile: -steps[tile] - 0.3 * to_goal[tile] - 0.4 * danger[tile] - 1.0 * (tile in way)
