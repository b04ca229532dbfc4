"""Everywhere that a player can get to this turn, each by the safest way for the AP that it leaves."""

from collections import defaultdict
from typing import NamedTuple

from port.engine.contract import Order
from port.games.crush.rules import checks, movement, odds
from port.games.crush.rules.arena import TRAP
from port.games.crush.rules.orders import Jump, Step
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import Player


class Destination(NamedTuple):
    """A tile that a player can reach, with the AP left there and the way that leads to it."""

    tile: int
    ap: int
    chance: float
    """The chance that he gets there on his feet."""
    last: "Destination | None" = None
    jumped: bool = False

    def orders(self, player: int) -> list[Order]:
        """The steps and jumps that lead here."""
        return (
            [*self.last.orders(player), (Jump if self.jumped else Step)(player, self.tile)]
            if self.last
            else []
        )


def unassisted_check_odds(
    pitch: Pitch, attacker: Player, defender: Player, reactive: bool
) -> tuple[float, float]:
    """The chances that the defender falls and that the attacker does, wherever they are."""
    advantage = pitch.attribute(attacker, "CH") - pitch.attribute(defender, "CH")
    return odds.of_falls(odds.of_results(advantage, odds.of_passing(pitch, defender, "DA"), reactive))


def destinations(pitch: Pitch, player: Player, risk_awareness: float) -> list[Destination]:
    """Everywhere that a player can get to, beginning with where he stands."""
    layout, start = pitch.layout, Destination(tile_of(player), player.ap, 1.0)
    safety = [1.0] * len(layout.tiles)
    for other in pitch.within(start.tile, player.ap // 10 + 2):
        if other.team != player.team and other.status == "standing":
            risk = (
                risk_awareness
                * checks.reaction_chance(pitch, other, player)
                / 100
                * unassisted_check_odds(pitch, other, player, True)[0]
            )
            for near in layout.neighbours[tile_of(other)]:
                safety[near] *= 1 - risk
    step = pitch.cost(player, "step")
    jump = pitch.cost(player, "jump")
    lands = odds.of_passing(pitch, player, "JP")
    by_ap: dict[int, dict[int, Destination]] = defaultdict(dict, {player.ap: {start.tile: start}})
    found: list[Destination] = []
    best = [0.0] * len(layout.tiles)
    shunned = {tile for tile in (*layout.pads, *layout.nodes, *layout.traps) if pitch.refuses(player, tile)}
    shunned.update(() if pitch.has_flag(player, "is never shocked") else layout.traps)

    def offer(last: Destination, tile: int, cost: int, chance: float, jumped: bool) -> None:
        if chance > best[tile] and tile not in shunned:
            rival = by_ap[last.ap - cost].get(tile)
            if rival is None or chance > rival.chance:
                by_ap[last.ap - cost][tile] = Destination(tile, last.ap - cost, chance, last, jumped)

    while by_ap:
        for destination in by_ap.pop(max(by_ap)).values():
            if destination.chance <= best[destination.tile]:
                continue
            best[destination.tile] = destination.chance
            found.append(destination)
            if destination.ap < step or (
                destination is not start
                and layout.tiles[destination.tile] != TRAP
                and movement.ends_a_walk(pitch, destination.tile)
            ):
                continue
            hindered = False
            for near in layout.neighbours[destination.tile]:
                hindered |= near in pitch.occupants or layout.tiles[near] == TRAP
                if near not in pitch.occupants:
                    offer(destination, near, step, destination.chance * safety[near], False)
            for to in (
                movement.jump_targets(pitch, player, destination.tile)
                if hindered and destination.ap >= jump
                else ()
            ):
                offer(destination, to, jump, destination.chance * lands * safety[to], True)
    return found
