"""Which orders are legal, and why the others are not, in words for the coach."""

from collections.abc import Iterator
from typing import get_args

from port.engine.contract import ChangeController, Controller, Order
from port.games.crush.rules import movement
from port.games.crush.rules import orders as o
from port.games.crush.rules.modifiers import Action
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import Player

ACTIONS: dict[type[Order], Action] = {
    o.Step: "step",
    o.Jump: "jump",
    o.Check: "check",
    o.HandOff: "handoff",
    o.Hurl: "hurl",
}


def why_illegal(pitch: Pitch, order: Order) -> str | None:
    """Why an order is illegal, or None."""
    state = pitch.state
    if state.over:
        return "The game is over."
    match order:
        case ChangeController(seat, controller):
            known = seat in range(len(state.teams)) and controller in get_args(Controller)
            return None if known else "There is no such team or coach."
        case o.EndTurn():
            return None
        case o.TimeUp() | o.CallTimeOut() if not state.clock or state.clock_stopped:
            return "The clock is not running."
        case o.TimeUp():
            return None
        case o.CallTimeOut():
            return None if state.teams[state.current].time_outs else "You have no time-outs left."
        case o.PlayerOrder(index) if index in range(len(state.players)) and type(order) in ACTIONS:
            if state.players[index].team == state.current:
                return _why_player_cannot(pitch, state.players[index], order)
    return "That is not one of your players."


def _why_player_cannot(pitch: Pitch, player: Player, order: o.PlayerOrder) -> str | None:
    if player.status != "standing":
        return f"{player.name} is not on his feet in the arena."
    if isinstance(order, o.HandOff | o.Hurl) and pitch.state.carrier != player.index:
        return f"{player.name} does not have the ball."
    action, tile = ACTIONS[type(order)], tile_of(player)
    if player.ap < (cost := pitch.cost(player, action)):
        return f"A {action} takes {cost} AP, and {player.name} has {player.ap}."
    beside = {each.index: each for each in pitch.standing_beside(tile)}
    match order:
        case o.Step(_, to) if to not in pitch.layout.neighbours[tile] or to in pitch.occupants:
            return "He cannot step there."
        case o.Step(_, to) if pitch.refuses(player, to):
            return f"{player.name} refuses to set foot there."
        case o.Jump(_, to) if to not in movement.jump_targets(pitch, player, tile):
            return "He cannot jump there."
        case o.Check(_, target) if target not in beside or beside[target].team == player.team:
            return "Only a standing opponent next to him can be checked."
        case o.HandOff() if player.has_rushed:
            return "He has moved with the ball, so cannot hand off this turn."
        case o.HandOff(_, target) if target not in beside or beside[target].team != player.team:
            return "Only a standing team-mate next to him can take the ball."
    return None


def orders_for(pitch: Pitch, player: Player) -> list[Order]:
    """All that one player may do now."""

    def candidates(tile: int) -> Iterator[Order]:
        yield from (o.Step(player.index, to) for to in pitch.layout.neighbours[tile])
        yield from (o.Jump(player.index, to) for to in movement.jump_targets(pitch, player, tile))
        for other in pitch.standing_beside(tile):
            yield (o.HandOff if other.team == player.team else o.Check)(player.index, other.index)
        yield o.Hurl(player.index)

    if player.tile is None or not player.ap:
        return []
    return [order for order in candidates(player.tile) if why_illegal(pitch, order) is None]


def legal_orders(pitch: Pitch) -> list[Order]:
    """All that the coach in play may do, leaving out time-outs."""
    squad = pitch.squad(pitch.state.current)
    return [o.EndTurn(), *(order for player in squad for order in orders_for(pitch, player))]
