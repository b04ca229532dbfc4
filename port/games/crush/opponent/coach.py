"""A computer coach. Checks and grabs come first, then the carrier runs, then the rest take places."""

from collections.abc import Generator
from math import inf

from port.engine.chance import Chance
from port.engine.contract import Controller, Order
from port.games.crush.opponent.difficulty import DIFFICULTIES
from port.games.crush.opponent.evaluation import PositionEvaluator
from port.games.crush.opponent.hurling import hurling_pays
from port.games.crush.opponent.plans import Plan, Planner
from port.games.crush.opponent.search import SearchingEvaluator
from port.games.crush.opponent.travel import travel_in
from port.games.crush.rules import legality
from port.games.crush.rules.orders import Check, EndTurn, Hurl, Jump, PlayerOrder, Step
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import View

_GAIN_OF_A_SURE_GOAL = 270
_LEAST_GAIN = 2
"""A carrier who comes no nearer to the goal than this in a turn has stalled."""


def _situation(pitch: Pitch, mover: int) -> object:
    """All that stays as it was if one player walks and nothing happens to him."""
    others = [(each.tile, each.status) for each in pitch.players if each.index != mover]
    return others, pitch.players[mover].status, pitch.state.carrier, pitch.state.loose_ball


class ComputerCoach:
    """One level's coach. It plans one player's move at a time, and gives it order by order."""

    def __init__(self, level: Controller, chance: Chance) -> None:
        self._difficulty, self._chance = DIFFICULTIES[level], chance
        self._turn: tuple[int, int] | None = None
        self._orders: list[Order] = []
        self._expected: tuple[int, int | None, object] | None = None
        """Who was last moved, and his tile and the situation if nothing befell him."""
        self._hurler: int | None = None
        self._nearest, self._stalls = inf, 0
        """How near the goal the ball has been while this team has held it, and the turns since it gained."""

    def decide(self, view: View, /) -> Generator[None, None, Order]:
        """Return the next order, yielding after the planning of each player."""
        pitch, state = Pitch(view.state), view.state
        if state.is_tutorial:
            return EndTurn()
        if self._turn != (state.turn, state.current):
            self._turn, self._orders, self._expected = (state.turn, state.current), [], None
            self._plans: dict[int, Plan] = {}
            self._placed: set[int] = set()
            self._hurler = None
            self._note_progress(pitch)
            squad = pitch.squad(state.current)
            self._overlooked = {
                each.index for each in squad if self._chance.fraction() < self._difficulty.idle_chance
            }
        if self._expected:
            mover, tile, situation = self._expected
            if pitch.players[mover].tile != tile or _situation(pitch, mover) != situation:
                self._orders, self._plans, self._hurler = [], {}, None
                self._placed.clear()
        if not self._orders or legality.why_illegal(pitch, self._orders[0]):
            self._orders = yield from self._next_plan(pitch)
        order = self._orders.pop(0)
        if isinstance(order, PlayerOrder):
            tile = order.to if isinstance(order, Step | Jump) else pitch.players[order.player].tile
            self._expected = order.player, tile, _situation(pitch, order.player)
        return order

    def _note_progress(self, pitch: Pitch) -> None:
        state = pitch.state
        if state.carrier is None or pitch.players[state.carrier].team != state.current:
            self._nearest, self._stalls = inf, 0
            return
        left = travel_in(state.arena.tiles).to(pitch.live_goal)[tile_of(pitch.players[state.carrier])]
        self._stalls = 0 if left <= self._nearest - _LEAST_GAIN else self._stalls + 1
        self._nearest = min(self._nearest, left)

    def _would_hurl(self, pitch: Pitch, index: int, plan: Plan) -> bool:
        if (
            index != pitch.state.carrier
            or plan.urgent
            or not plan.end
            or legality.why_illegal(pitch, Hurl(index))
        ):
            return False
        return hurling_pays(pitch, pitch.players[index], plan.end.tile, plan.end.chance)

    def _joining_the_pack(self, pitch: Pitch, plan: Plan) -> list[Order]:
        """The walk of a tackler who should be beside the carrier before another's check, if there is one."""

        def tackles(each: Plan) -> bool:
            last = each.orders[-1] if each.orders else None
            return isinstance(last, Check) and last.target == pitch.state.carrier

        pack = [each for each in self._plans.values() if tackles(each)] if tackles(plan) else []
        walkers = [each for each in (plan, *pack) if each.orders[1:]] if pack else []
        return walkers[0].orders[:-1] if walkers else []

    def _next_plan(self, pitch: Pitch) -> Generator[None, None, list[Order]]:
        """The next player's orders. Plans are kept over quiet walks, but remade just before use."""
        state, difficulty = pitch.state, self._difficulty
        kind = SearchingEvaluator if difficulty.searches else PositionEvaluator
        evaluator = kind(pitch, difficulty, self._stalls, state.carrier in self._placed)
        planner = Planner(pitch, evaluator, difficulty, self._chance)
        fresh = set()

        def rank(index: int) -> tuple[bool, bool, bool, bool, float]:
            plan, carrying = self._plans[index], index == state.carrier
            return (
                plan.gain > _GAIN_OF_A_SURE_GOAL,
                plan.assists,
                plan.urgent and not carrying,
                carrying,
                plan.gain,
            )

        while able := [
            each.index
            for each in pitch.squad(state.current)
            if each.status == "standing" and each.ap and each.index not in self._placed
        ]:
            for index in able:
                if index not in self._plans:
                    self._plans[index] = planner.best(pitch.players[index])
                    fresh.add(index)
                    yield
            plan = self._plans.pop(index := max(able, key=rank))
            if index not in fresh:
                continue
            if not plan.urgent:
                self._placed.add(index)
            if self._would_hurl(pitch, index, plan):
                self._hurler = index  # a hurl ends the turn, so the others go first
                continue
            if difficulty.searches and (walk := self._joining_the_pack(pitch, plan)):
                self._plans.clear()
                return walk
            if plan.orders and (plan.urgent or index == state.carrier or index not in self._overlooked):
                return plan.orders
        return [EndTurn() if self._hurler is None else Hurl(self._hurler)]
