"""The chance that a carrier keeps the ball until his next turn, given where everybody stands."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from port.games.crush.opponent.tile_bits import Tiles, as_bits, floor_and_traps, grown, spread
from port.games.crush.rules import checks, odds
from port.games.crush.rules.arena import distance
from port.games.crush.rules.pitch import Pitch
from port.games.crush.rules.state import Player

_LONGEST_RUN = 6
"""In steps."""
_PASSES_A_GUARD = 0.86
"""The chance that a reaction does not fell a hunter who steps beside a carrier or an escort."""
_BREAKS_THROUGH, _STEPS_TO_BREAK_THROUGH = 0.3, 2


@cache
def _sack_chance(advantage: int, dodge: float, blows: int) -> float:
    """The chance that one hunter's checks fell the carrier before he falls himself."""
    results = odds.of_results(advantage, dodge, False)
    fells, again = odds.of_falls(results)[0], results["dodged"] + results["nothing"] + results["pushed"] / 2
    return sum(fells * again**blow for blow in range(blows))


def next_turn_ap(pitch: Pitch, player: Player, is_felled: bool = False) -> int:
    """The AP that a player will have in his next turn."""
    if player.status == "stunned" and not player.coming_round:
        return 0
    gets_up = is_felled or player.status not in ("standing", "deck")
    return pitch.attribute(player, "AP") - (pitch.cost(player, "get up") if gets_up else 0)


def standing_mates(pitch: Pitch, player: Player) -> list[Player]:
    return [each for each in pitch.squad(player.team) if each.status == "standing" and each is not player]


class _Hunter(NamedTuple):
    player: Player
    tile: int
    beside: Tiles
    steps: int
    steps_if_felled: int
    check_steps: int
    """What a check costs him, in steps."""
    advantage: int
    likelihood: float
    """The chance that he is there, which is less than 1 for one who has yet to warp in."""


class Threats:
    """The opponents who may go for one carrier before his next turn."""

    def __init__(self, pitch: Pitch, carrier: Player) -> None:
        self._floor, self._traps = floor_and_traps(pitch.state.arena.tiles)
        self._dodge, self._hunters = odds.of_passing(pitch, carrier, "DA"), list[_Hunter]()
        places = [(each, tile, 1.0) for tile, each in pitch.occupants.items() if each.team != carrier.team]
        self._floor &= ~as_bits(tile for _, tile, _ in places)
        for index, team in enumerate(pitch.state.teams):
            if team.deck and index != carrier.team:
                places += [(pitch.players[team.deck[0]], node, 1 / 8) for node in pitch.layout.nodes]
        for player, tile, likelihood in places:
            steps = [next_turn_ap(pitch, player, is_felled) // 10 for is_felled in (False, True)]
            advantage = pitch.attribute(player, "CH") - pitch.attribute(carrier, "CH")
            check = pitch.cost(player, "check") // 10
            self._hunters.append(
                _Hunter(player, tile, grown(1 << tile), steps[0], steps[1], check, advantage, likelihood)
            )
        self._near: dict[int, list[tuple[_Hunter, int]]] = {}

    def _runs(self, ends: Tiles, free: Tiles) -> list[Tiles]:
        return spread(ends, free, self._traps, _LONGEST_RUN)

    def _hunters_near(self, tile: int, ring: Tiles, free: Tiles) -> list[tuple[_Hunter, int]]:
        """The hunters within range of a tile, each with the steps of a run to it through any escorts."""
        near = [each for each in self._hunters if distance(each.tile, tile) <= each.steps + 1]
        runs = self._runs(ring & free, free) if near else []
        return [(each, _first(runs, each.beside) + _STEPS_TO_BREAK_THROUGH) for each in near]

    def keeping(self, tile: int, escorts: Collection[int], felled: Player | None = None) -> float:
        """The chance of keeping the ball on a tile, with escorts on others and perhaps a hunter felled."""
        ring, unguarded = grown(1 << tile), self._floor & ~(1 << tile)
        if tile not in self._near:
            self._near[tile] = self._hunters_near(tile, ring, unguarded)
        if not (hunters := self._near[tile]):
            return 1.0
        free, once, twice = unguarded, 0, 0
        for escort in escorts:
            free &= ~(1 << escort)
            twice |= once & (beside := grown(1 << escort))
            once |= beside
        sides = ring & ~once, ring & once & ~twice, ring & twice
        """The tiles from which he can be checked, by how many escorts are beside them."""
        ways = [(guards, self._runs(side & free, free)) for guards, side in enumerate(sides) if side & free]
        attacks = []
        for hunter, through in hunters:
            steps = hunter.steps_if_felled if hunter.player is felled else hunter.steps
            options = [(guards, steps, 1.0) for guards, side in enumerate(sides) if side >> hunter.tile & 1]
            for guards, runs in ways:
                if (run := _first(runs, hunter.beside)) <= steps:
                    options.append((guards, steps - run, _PASSES_A_GUARD ** (1 + guards)))
            if once and through <= steps:
                options.append((1, steps - through, _BREAKS_THROUGH))
            if options:
                attacks.append((hunter, options))
        return self._survival(attacks)

    def _survival(self, attacks: list[tuple[_Hunter, list[tuple[int, int, float]]]]) -> float:
        """A hunter's option has the escorts beside him there, his steps left, and his chance to arrive."""
        kept, teams = 1.0, [hunter.player.team for hunter, _ in attacks if hunter.likelihood == 1]
        for hunter, options in attacks:
            assists = min(teams.count(hunter.player.team) - (hunter.likelihood == 1), 2)
            advantage = hunter.advantage + checks.ASSIST * assists // 2
            kept *= 1 - hunter.likelihood * max(
                arrives
                * _sack_chance(advantage - checks.ASSIST * guards, self._dodge, left // hunter.check_steps)
                for guards, left, arrives in options
            )
        return kept


def _first(runs: list[Tiles], beside: Tiles) -> int:
    """The steps that take a hunter to the end of some runs, given the tiles beside him."""
    for steps, tiles in enumerate(runs, 1):
        if tiles & beside:
            return steps
    return 99
