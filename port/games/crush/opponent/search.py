"""The expert's search of a turn with the ball: where the carrier stops, and how the others then guard him."""

from functools import cache, cached_property

from port.games.crush.opponent.evaluation import TileValue
from port.games.crush.opponent.positioning import ExpertEvaluator
from port.games.crush.opponent.reach import Destination, destinations
from port.games.crush.opponent.threats import Threats, standing_mates
from port.games.crush.rules import movement, odds
from port.games.crush.rules.arena import distance
from port.games.crush.rules.pitch import tile_of
from port.games.crush.rules.state import Player

_STOPS_SEARCHED, _GUARDING_RANGE, _SAFE_ENOUGH = 8, 2, 0.97
_STOPS_AFTER_A_HANDOFF = 3
"""Fewer are searched for each team-mate who might be given the ball, as there may be eight of those."""
_A_FUMBLE = 70
_A_STEP_FROM_THE_STOP = 0.3


class SearchingEvaluator(ExpertEvaluator):
    """Values a carrier's tiles by the best guard that could be put round him there."""

    @cached_property
    def _reach(self) -> dict[int, list[Destination]]:
        """Where each of the team can end a walk, by his index."""
        pitch = self._pitch
        return {
            each.index: [
                place
                for place in destinations(pitch, each, 1.0)
                if place.last is None or not movement.ends_a_walk(pitch, place.tile)
            ]
            for each in pitch.squad(self._team)
            if each.status == "standing"
        }

    def _best_guard(self, carrier: Player, threats: Threats, stop: int) -> float:
        """The chance of keeping the ball at a stop, when each team-mate in turn takes his best place."""
        mates = sorted(
            standing_mates(self._pitch, carrier),
            key=lambda each: each.ap - 10 * distance(tile_of(each), stop),
        )
        posts = {each.index: tile_of(each) for each in mates}
        kept = threats.keeping(stop, posts.values())
        for mate in mates:
            best, before = posts[mate.index], kept
            for place in self._reach[mate.index] if kept < _SAFE_ENOUGH else ():
                if 0 < distance(place.tile, stop) <= _GUARDING_RANGE and place.tile not in posts.values():
                    guarded = threats.keeping(stop, (posts | {mate.index: place.tile}).values())
                    if (mean := before + place.chance * (guarded - before)) > kept:
                        best, kept = place.tile, mean
            posts[mate.index] = best
        return kept

    def with_the_ball(self, player: Player) -> TileValue:
        threats = Threats(self._pitch, player)
        posts = [tile_of(each) for each in standing_mates(self._pitch, player)]
        searched: dict[int, float] = {}
        unguarded = cache(lambda tile: threats.keeping(tile, posts))

        @cache
        def tile_value(tile: int) -> float:
            kept = searched[tile] if tile in searched else unguarded(tile)
            return self._carrying(player, tile, kept)

        def promise(place: Destination) -> float:
            hoped = self._carrying(player, place.tile, (1 + unguarded(place.tile)) / 2)
            return hoped - _A_FUMBLE * (1 - place.chance)

        stops = _STOPS_SEARCHED if player.index == self._pitch.state.carrier else _STOPS_AFTER_A_HANDOFF
        for place in sorted(self._reach[player.index], key=promise)[-stops:]:
            searched[place.tile] = self._best_guard(player, threats, place.tile)
        return tile_value

    @cached_property
    def _carriers_values(self) -> TileValue:
        assert self.carrier
        return self.with_the_ball(self.carrier)

    @cached_property
    def _stop(self) -> int:
        """Where the carrier will end this turn."""
        assert self.carrier
        if self._carrier_has_moved:
            return tile_of(self.carrier)
        places = self._reach[self.carrier.index]
        return max(
            places, key=lambda each: self._carriers_values(each.tile) - _A_FUMBLE * (1 - each.chance)
        ).tile

    @cached_property
    def _threats(self) -> Threats:
        assert self.carrier
        return Threats(self._pitch, self.carrier)

    def tile_values(self, player: Player) -> TileValue:
        return self._carriers_values if player is self.carrier else super().tile_values(player)

    def _escorting(self, player: Player, carrier: Player) -> TileValue:
        stop, ahead = self._stop, super()._escorting(player, carrier)
        posts = [tile_of(each) for each in standing_mates(self._pitch, carrier) if each is not player]
        alone, steps = self._threats.keeping(stop, posts), self.steps_to_tile(stop)

        def tile_value(tile: int) -> float:
            is_near = alone < _SAFE_ENOUGH and 0 < distance(tile, stop) <= _GUARDING_RANGE + 2
            kept = self._threats.keeping(stop, [*posts, tile]) if is_near else alone
            return (
                ahead(tile)
                - _A_STEP_FROM_THE_STOP * steps[tile]
                + self._safety(carrier, stop) * (kept - alone)
            )

        return tile_value

    def recovering(self, tackler: Player) -> float:
        pitch, missed = self._pitch, 1.0
        assert self.carrier
        steps = self.travel.on_foot([tile_of(self.carrier)])
        for mate in standing_mates(self._pitch, tackler):
            if mate.ap >= 10 * max(steps[tile_of(mate)], 2) + pitch.cost(mate, "grab"):
                missed *= 1 - odds.of_passing(pitch, mate, "HD")
        return 2 - 1.2 * missed

    def felling(self, target: Player, team: int) -> float:
        carrier = self.carrier
        if carrier is None or carrier.team != team:
            return super().felling(target, team)
        stop, posts = self._stop, [tile_of(each) for each in standing_mates(self._pitch, carrier)]
        gain = self._threats.keeping(stop, posts, target) - self._threats.keeping(stop, posts)
        return self._safety(carrier, stop) * gain
