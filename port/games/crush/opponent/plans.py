"""The best that one player can do with his AP."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from port.engine.chance import Chance
from port.engine.contract import Order
from port.games.crush.opponent.difficulty import Difficulty
from port.games.crush.opponent.evaluation import KEEPING_THE_BALL, PositionEvaluator, TileValue
from port.games.crush.opponent.reach import Destination, destinations
from port.games.crush.rules import ball, legality, movement, odds
from port.games.crush.rules.arena import NODE
from port.games.crush.rules.orders import Check, HandOff
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.species import species
from port.games.crush.rules.state import Player

_GOAL, _BALL, _BIN, _LOITERING_ON_A_NODE = 300, 45, 9, 3
_CASUALTIES_UNDONE = {"Uncommon Valor": 0.25, "Regeneration": 0.25}
"""The share of casualties that an ability undoes."""


class Plan(NamedTuple):
    """One player's orders, and how much better they are than standing still."""

    gain: float
    orders: list[Order]
    urgent: bool
    """It does something on arrival, so goes before the plans that only take up a place."""
    assists: bool = False
    end: Destination | None = None
    """Where its walk ends, if it has one."""


class Planner:
    """Finds a player's best plan, among all the tiles that he can reach and the checks from each."""

    def __init__(
        self, pitch: Pitch, evaluator: PositionEvaluator, difficulty: Difficulty, chance: Chance
    ) -> None:
        self._pitch, self._evaluator, self._difficulty, self._chance = pitch, evaluator, difficulty, chance
        self._stakes = evaluator.stakes

    def _cost_of_fall(self, victim: Player, strength: int) -> float:
        """What a fall costs his team: the AP to get up, the turn that a stun takes, and the risk of worse."""
        pitch = self._pitch
        injury = odds.of_injury(strength, pitch.attribute(victim, "TG"))
        lost = (injury["hurt"] + injury["dead"]) * (
            1 - _CASUALTIES_UNDONE.get(species(victim.species).ability, 0)
        )
        return 0.05 * pitch.cost(victim, "get up") + 4 * injury["stunned"] + self._stakes.casualty * lost

    def _knockdown_value(self, attacker: Player, target: Player) -> float:
        """What felling an opponent is worth: more, the nearer he is to the ball and its way."""
        pitch, evaluator, tile = self._pitch, self._evaluator, tile_of(target)
        strength = pitch.attribute(attacker, "ST")
        value = self._cost_of_fall(target, strength) * evaluator.leaning.casualties
        injury = odds.of_injury(strength, pitch.attribute(target, "TG"))
        friends = sum(each.team == attacker.team for each in pitch.within(tile, 1))
        if species(target.species).ability == "Deathreek":
            value -= self._stakes.reek * friends * (injury["hurt"] + injury["dead"])
        if species(attacker.species).ability == "Bloodlust":
            value += 8 * injury["dead"] * (1.5 - friends)
        if target is evaluator.carrier:
            return value + self._stakes.sack * (1 + 8 / (len(evaluator.route) + 1)) * evaluator.recovering(
                attacker
            )
        return value + evaluator.felling(target, attacker.team)

    def _checks(self, player: Player, destination: Destination, fall: float) -> Iterator[tuple[float, Order]]:
        """Each check that a player could throw from a destination, after its expected gain."""
        pitch, home = self._pitch, player.tile
        blows = destination.ap // pitch.cost(player, "check")
        for target in pitch.standing_beside(destination.tile) if blows else ():
            if target.team != player.team:
                pitch.put(player, destination.tile)
                theirs, ours = odds.of_falls(odds.of_check(pitch, player, target))
                pitch.put(player, home)
                tries = 1 + (blows > 1) * (1 - theirs) * (1 - ours) * 0.8
                yield (
                    tries * (theirs * self._knockdown_value(player, target) - ours * fall),
                    Check(player.index, target.index),
                )

    def _arrival(self, player: Player, destination: Destination, tile_value: TileValue) -> tuple[float, bool]:
        """What ending a walk at a destination is worth, and whether something happens there."""
        pitch, state, tile = self._pitch, self._pitch.state, destination.tile
        if player is self._evaluator.carrier and tile in pitch.live_goal:
            return _GOAL, True
        if tile == state.loose_ball:
            holds = odds.of_passing(pitch, player, "HD") * (destination.ap >= pitch.cost(player, "grab"))
            return holds * (_BALL + destination.ap / 10) - 8 * (1 - holds), True
        if pitch.layout.tiles[tile] == NODE:
            if destination.last is None:
                return tile_value(tile) - _LOITERING_ON_A_NODE, False
            onward = destination.ap / 10 * pitch.has_flag(player, "keeps AP in a warp")
            onward += self._stakes.carriers_warp if player is self._evaluator.carrier else -2
            return fmean(tile_value(node) for node in pitch.layout.nodes if node != tile) + onward, False
        if destination.last and tile in state.untried_pads:
            return _BIN + _BALL * pitch.modified(player, "finds", 1) / len(
                state.untried_pads
            ) + destination.ap / 50, True
        return tile_value(tile), False

    def _walk(self, player: Player, tile_value: TileValue) -> tuple[float, Plan]:
        """A player's best plan without a handoff, after its whole value."""
        pitch, carrying = self._pitch, player is self._evaluator.carrier
        here = tile_value(tile_of(player))
        fall = self._stakes.own_fall * self._cost_of_fall(player, 50) + self._stakes.fumble * carrying
        reachable = destinations(pitch, player, self._difficulty.risk_awareness)
        staying = self._arrival(player, reachable[0], tile_value)[0]
        best, most = (reachable[0], list[Order](), False), staying
        for destination in reachable[1:] + reachable[:1]:
            value, urgent = self._arrival(player, destination, tile_value)
            options: list[tuple[float, list[Order], bool]] = [(value, [], urgent)] if destination.last else []
            if destination.last is None or not movement.ends_a_walk(pitch, destination.tile):
                onward = 0.05 * max(destination.ap - 20, 0)
                options += [
                    (value + gain + onward, [check], True)
                    for gain, check in self._checks(player, destination, fall)
                    if gain > 0
                ]
            for value, ending, urgent in options:
                mean = destination.chance * value + (1 - destination.chance) * (
                    (here + min(value, here + 6)) / 2 - fall
                )
                if (
                    mean + self._difficulty.noise > most
                    and (mean := mean + self._difficulty.noise * self._chance.fraction()) > most
                ):
                    best, most = (destination, ending, urgent), mean
        destination, ending, urgent = best
        return most, Plan(
            most - staying,
            destination.orders(player.index) + ending,
            urgent,
            not urgent and self._evaluator.assists(destination.tile),
            destination,
        )

    def best(self, player: Player) -> Plan:
        """A player's best plan. For the carrier that may be a handoff."""
        value, plan = self._walk(player, self._evaluator.tile_values(player))
        if player is self._evaluator.carrier:
            for mate in self._pitch.standing_beside(tile_of(player)):
                order = HandOff(player.index, mate.index)
                if (
                    legality.why_illegal(self._pitch, order) is None
                    and (passed := self._after_handoff(mate)) > value + 1
                ):
                    value, plan = passed, Plan(plan.gain + passed - value, [order], plan.urgent)
        return plan

    def _after_handoff(self, mate: Player) -> float:
        evaluator, carrier = self._evaluator, self._evaluator.carrier
        evaluator.carrier = mate
        value = self._walk(mate, evaluator.with_the_ball(mate))[0]
        evaluator.carrier = carrier
        return value - ball.HANDOFF_FAILS / 100 * (3 * KEEPING_THE_BALL + max(value, 0))
