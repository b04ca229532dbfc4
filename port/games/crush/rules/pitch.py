"""A state with the questions and small changes that the rules are made of."""

from collections import deque
from collections.abc import Callable

from port.games.crush.rules.arena import DIRECTIONS, PLAIN, SIDE, distance, layout_of
from port.games.crush.rules.effects import EFFECTS, Action, Effect, Knack
from port.games.crush.rules.events import Events
from port.games.crush.rules.species import Attribute, species
from port.games.crush.rules.state import Player, State

COSTS: dict[Action, int] = {"step": 10, "jump": 30, "check": 20, "grab": 10, "handoff": 10, "hurl": 20}
"""A grab is paid on top of the step or jump that reaches the ball."""


def percentage(score: int) -> int:
    """The outer 5% of a roll always fail, or always succeed."""
    return min(max(score, 5), 95)


class Pitch:
    def __init__(self, state: State) -> None:
        self.state, self.players, self.layout = state, state.players, layout_of(state.arena.tiles)
        self.occupants = {player.tile: player for player in state.players if player.tile is not None}
        self.sequels: deque[Callable[[], Events]] = deque()
        """What effects have set going, to be played out when the present action has been."""

    def effects(self, player: Player) -> tuple[Effect, ...]:
        return (EFFECTS[species(player.species).ability],)

    def attribute(self, player: Player, name: Attribute) -> int:
        value = species(player.species).attributes[name]
        for effect in self.effects(player):
            value = effect.attribute(self, player, name, value)
        return value

    def cost(self, player: Player, action: Action) -> int:
        """Getting up takes half his AP, rounded down to tens."""
        usual = self.attribute(player, "AP") // 20 * 10 if action == "get up" else COSTS[action]
        return min([usual, *(effect.costs.get(action, usual) for effect in self.effects(player))])

    def has(self, player: Player, knack: Knack) -> bool:
        return any(knack in effect.knacks for effect in self.effects(player))

    def squad(self, team: int) -> list[Player]:
        return [player for player in self.players if player.team == team]

    def standing_beside(self, tile: int) -> list[Player]:
        near = (self.occupants.get(each) for each in self.layout.neighbours[tile])
        return [player for player in near if player and player.status == "standing"]

    def within(self, tile: int, reach: int) -> list[Player]:
        return [each for each in self.players if each.tile is not None and distance(each.tile, tile) <= reach]

    def is_free_for_ball(self, tile: int) -> bool:
        return self.layout.tiles[tile] in PLAIN and tile not in self.occupants

    @property
    def ball(self) -> int | None:
        """Its tile, loose or carried."""
        carrier = self.state.carrier
        return self.state.loose_ball if carrier is None else self.players[carrier].tile

    @property
    def live_goal(self) -> list[int]:
        return [] if self.state.live_goal is None else self.layout.goals[self.state.live_goal]

    def d100(self) -> int:
        return self.state.chance.below(100) + 1

    def passes(self, player: Player, name: Attribute) -> bool:
        return self.d100() <= percentage(self.attribute(player, name))

    def put(self, player: Player, tile: int | None) -> None:
        """Anyone who is on that tile must be moved next."""
        if player.tile is not None and self.occupants.get(player.tile) is player:
            del self.occupants[player.tile]
        player.tile = tile
        if tile is not None:
            self.occupants[tile] = player

    def face(self, player: Player, tile: int) -> None:
        (y, x), (to_y, to_x) = divmod(tile_of(player), SIDE), divmod(tile, SIDE)
        player.facing = DIRECTIONS.index(((to_y > y) - (to_y < y)) * SIDE + (to_x > x) - (to_x < x))


def tile_of(player: Player) -> int:
    """Of one who is known to be in the arena."""
    assert player.tile is not None
    return player.tile
