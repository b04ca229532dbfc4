"""What it is worth to each player to end the turn on each tile. Values are in tiles of progress."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from port.games.crush.opponent.difficulty import Difficulty
from port.games.crush.opponent.reach import unassisted_check_odds
from port.games.crush.opponent.threats import next_turn_ap
from port.games.crush.opponent.travel import travel_in
from port.games.crush.rules.arena import ARENA_SIZE
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import Player, Style

TileValue: TypeAlias = Callable[[int], float]
KEEPING_THE_BALL = 16
_PATIENCE, _RETREAT = 0.5, 6
"""The share of his caution that a carrier keeps after a turn with no gain, and what a tile given up costs."""


class Stakes(NamedTuple):
    """What a coach reckons that each thing in a check or a warp is worth."""

    casualty: float = 14
    own_fall: float = 1
    """How much more it minds a fall of its own than it likes one of the other team's."""
    fumble: float = 2 * KEEPING_THE_BALL
    sack: float = 45
    reek: float = 3
    """The fall of one team-mate in a Slith's reek."""
    carriers_warp: float = -2
    """A carrier's warp, beside the mean of where it may take him."""


class Leaning(NamedTuple):
    """How much a team's style makes it care for each thing, beside a balanced one."""

    progress: float = 1
    safety: float = 1
    casualties: float = 1


LEANINGS: dict[Style, Leaning] = {
    "balanced": Leaning(),
    "running": Leaning(progress=1.3, casualties=0.7),
    "brawling": Leaning(casualties=2.2),
    "guarding": Leaning(safety=1.4),
}


class PositionEvaluator:
    """Values the tiles for one team's players, by where the ball and the others are."""

    stakes = Stakes()
    _carriers_tile = 2.0
    """A tile that the ball gains counts for more than one that anybody else does."""
    _chasing, _assist = 0.25, 3.0
    """To one who lies in wait, the worth of a step towards the carrier's way, and of a place beside him."""

    def __init__(self, pitch: Pitch, difficulty: Difficulty, stalls: int, carrier_has_moved: bool) -> None:
        """Evaluate for the team in play, which has held the ball for `stalls` turns with no gain."""
        state = pitch.state
        self._pitch, self._team, self._difficulty = pitch, state.current, difficulty
        self._stalls, self._carrier_has_moved = stalls, carrier_has_moved
        self.leaning = LEANINGS[state.teams[state.current].style]
        self.carrier = None if state.carrier is None else pitch.players[state.carrier]
        self.travel = travel_in(state.arena.tiles)
        self.route = [] if pitch.ball is None else self.travel.route(pitch.ball, pitch.live_goal)
        """The tiles of the shortest way from the ball to the live goal."""
        self._pads = self._share_out_pads()

    def steps_to_tile(self, tile: int) -> list[float]:
        """For every tile, the way from there to this one."""
        return self.travel.to([tile])

    def _share_out_pads(self) -> dict[int, int]:
        """A pad for each player, the soonest there first. One nearer an opponent is less wanted."""
        pitch, shares = self._pitch, dict[int, int]()
        players = [each for each in pitch.occupants.values() if each.status != "stunned"]
        pairs = []
        for pad in pitch.state.untried_pads:
            steps = self.steps_to_tile(pad)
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

    def tile_values(self, player: Player) -> TileValue:
        """The value of each tile to a player, by his role: carrier, searcher, escort or hunter."""
        pitch, carrier = self._pitch, self.carrier
        if carrier is player:
            return self.with_the_ball(player)
        if pitch.ball is None:
            pads = pitch.state.untried_pads
            steps = self.travel.to([self._pads[player.index]] if player.index in self._pads else pads)
            return lambda tile: -steps[tile] * (1 if player.index in self._pads else 0.5)
        if carrier is None:
            steps = self.steps_to_tile(pitch.ball)
            return lambda tile: -steps[tile]
        if carrier.team == self._team:
            return self._escorting(player, carrier)
        return (
            self._ambushing(player, carrier)
            if self._difficulty.uses_teamwork
            else self._hunting(player, carrier)
        )

    def with_the_ball(self, player: Player) -> TileValue:
        """Values for a carrier: progress, and the chance of keeping the ball until his next turn."""
        pitch = self._pitch
        hunters, thorough = list[tuple[list[int], int, int, float]](), self._difficulty.uses_teamwork
        for each in pitch.within(tile_of(player), 16):
            if each.team != self._team:
                fells = unassisted_check_odds(pitch, each, player, False)[0]
                hunters.append(
                    (
                        self.travel.on_foot([tile_of(each)]),
                        next_turn_ap(pitch, each),
                        pitch.cost(each, "check"),
                        fells,
                    )
                )
        for index, team in enumerate(pitch.state.teams):
            if thorough and team.deck and index != self._team:
                entrant, nodes = pitch.players[team.deck[0]], pitch.layout.nodes
                fells = unassisted_check_odds(pitch, entrant, player, False)[0] / len(nodes)
                ap = pitch.attribute(entrant, "AP")
                hunters += [
                    (self.travel.on_foot([node]), ap, pitch.cost(entrant, "check"), fells) for node in nodes
                ]

        def tile_value(tile: int) -> float:
            kept = 1.0
            for walk, ap, cost, fells in hunters:
                if (blows := (ap - 10 * (walk[tile] - 1)) // cost) > 0:
                    kept *= 1 - self._difficulty.risk_awareness * (1 - (1 - fells) ** min(blows, 1.7))
            return self._carrying(player, tile, kept)

        return tile_value

    @cached_property
    def _to_goal(self) -> Sequence[float]:
        pitch, carrier = self._pitch, self.carrier
        if carrier and pitch.has_flag(carrier, "refuses warp nodes"):
            return self.travel.on_foot(pitch.live_goal)
        return self.travel.to(pitch.live_goal)

    def _safety(self, carrier: Player, tile: int) -> float:
        """What it is worth to keep the ball on a tile. It is less when he has stalled, or time is short."""
        state, stride = self._pitch.state, self._pitch.attribute(carrier, "AP") // 10
        is_late = self._to_goal[tile] > stride * (state.last_turn - state.turn)
        caution = self.leaning.safety * _PATIENCE ** (self._stalls + is_late)
        return self._worth_of_the_ball(self._to_goal[tile]) * caution * (1 + (self._to_goal[tile] <= stride))

    def _worth_of_the_ball(self, left: float) -> float:
        """What the ball is worth with so many tiles left to the goal."""
        return KEEPING_THE_BALL * self._difficulty.caution

    def _carrying(self, carrier: Player, tile: int, kept: float) -> float:
        """The value of a carrier's ending his turn on a tile, where he keeps the ball with a chance."""
        left = self._to_goal[tile]
        retreat = (
            0 if tile in self._pitch.layout.nodes else max(left - self._to_goal[tile_of(carrier)] - 1, 0)
        )
        return (
            self._safety(carrier, tile) * kept
            - self._carriers_tile * self.leaning.progress * left
            - _RETREAT * retreat
        )

    def recovering(self, tackler: Player) -> float:
        """How much a sack by one player is worth, beside the usual, for who is left to pick up the ball."""
        return 1

    def felling(self, target: Player, team: int) -> float:
        """A team's gain from felling an opponent who has no ball: more, the nearer he is to its way."""
        tile = tile_of(target)
        if not self.route:
            return 3 * (self.travel.to(self._pitch.state.untried_pads)[tile] <= 6)
        away = min(self.steps_to_tile(tile)[each] for each in self.route[:8])
        ours = self.carrier is None or self.carrier.team == team
        return (14 if ours else 4) / (1 + away / 3) * (away < 8)

    def _meeting_tile(self, player: Player, carrier: Player) -> int:
        """The first tile on the ball's route that a player can reach before the carrier does."""
        pitch, mine = self._pitch, self.steps_to_tile(tile_of(player))
        stride, theirs = (max(pitch.attribute(each, "AP") // 10, 1) for each in (player, carrier))
        route = self.route[: 1 + round(self._difficulty.lookahead * (len(self.route) - 1))]
        route = route[:-1] if len(route) == len(self.route) > 1 else route
        in_time = (
            tile
            for index, tile in enumerate(route)
            if mine[tile] <= player.ap // 10 + stride * (index // theirs) + 1
        )
        return next(in_time, route[-1])

    def _hunting(self, player: Player, carrier: Player) -> TileValue:
        """Values for a player who gets between the carrier and the goal."""
        steps, route = self.steps_to_tile(self._meeting_tile(player, carrier)), set(self.route)
        to_goal = self.travel.to(self._pitch.live_goal)
        ahead = to_goal[tile_of(carrier)]
        return lambda tile: 0.8 * (tile in route) + 1.2 * (to_goal[tile] < ahead) - steps[tile]

    def _ambushing(self, player: Player, carrier: Player) -> TileValue:
        """Values for a player who waits within a tackle of where the carrier will end his turns."""
        pitch = self._pitch
        stride, theirs = (max(pitch.attribute(each, "AP") // 10, 1) for each in (player, carrier))
        turn_ends = [self.steps_to_tile(tile) for tile in self.route[theirs:-1:theirs]]
        chasing, beside = self._hunting(player, carrier), pitch.layout.neighbours[tile_of(carrier)]

        def tile_value(tile: int) -> float:
            escapes = 1.0
            for turns, steps in enumerate(turn_ends, 1):
                spare = turns * stride - 1 - steps[tile]
                escapes *= 1 - 0.6 * min(max(0.6 + spare / 6, 0), 1)
            return (
                22 * (1 - escapes)
                + self._chasing * (1 if turn_ends else 4) * chasing(tile)
                + self._assist * (tile in beside)
            )

        return tile_value

    def assists(self, tile: int) -> bool:
        """Whether a player should get to a tile before anybody tackles."""
        carrier = self.carrier
        hunted = carrier is not None and carrier.team != self._team and self._difficulty.uses_teamwork
        return hunted and carrier in self._pitch.standing_beside(tile)

    def _escorting(self, player: Player, carrier: Player) -> TileValue:
        """Values for a player who keeps ahead of his own carrier, towards the nearest opponent."""
        pitch, here = self._pitch, tile_of(carrier)
        meeting = self._meeting_tile(player, carrier)
        steps, to_goal = self.steps_to_tile(meeting), self.travel.to(pitch.live_goal)
        threats = [tile_of(each) for each in pitch.within(here, 9) if each.team != self._team]
        danger = (
            self.steps_to_tile(min(threats, key=self.steps_to_tile(here).__getitem__))
            if threats
            else [0.0] * ARENA_SIZE**2
        )
        route = set(self.route[1:4])
        return lambda tile: -steps[tile] - 0.3 * to_goal[tile] - 0.4 * danger[tile] - 1.0 * (tile in route)
