"""What the guided first game says to do next. It goes by the position, so it copes with any mishap."""

from collections.abc import Sequence
from typing import NamedTuple

from port.games.crush.rules.arena import UNREACHABLE, distance
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import Player


class Advice(NamedTuple):
    """One step of the lesson, and any tile to point at."""

    heading: str
    text: str
    tile: int | None = None


def _too_tired(action: str) -> Advice:
    return Advice("END THE TURN", f"He has too few AP for a {action}. Press E, and they come back.")


def _checking(pitch: Pitch, player: Player, dummy: Player) -> Advice:
    if dummy in pitch.standing_beside(tile_of(player)):
        if player.ap < pitch.cost(player, "check"):
            return _too_tired("check")
        text = "Click the robot: the figure is your chance to fell him. Click again to check, for 20 AP."
    else:
        text = "A robot guards the door. Click him to see the way there, and again to go. A step costs 10 AP."
    return Advice("1 of 4: CHECKS", text, dummy.tile)


def _running(pitch: Pitch, player: Player) -> Advice:
    here, on_foot = tile_of(player), pitch.layout.steps_to(pitch.live_goal)
    if on_foot[here] == UNREACHABLE:
        return _jumping(pitch, player, on_foot, "You have the ball! Traps bar the way to the goal.")
    text = "Only the goal opposite the ball's bin stays lit. Carry the ball into it, and you win."
    return Advice("4 of 4: THE GOAL", text, min(pitch.live_goal, key=lambda tile: distance(tile, here)))


def _fetching(pitch: Pitch, player: Player, ball: int) -> Advice:
    on_foot = pitch.layout.steps_to([ball])
    near = [each for each in pitch.squad(0) if each.tile is not None and on_foot[each.tile] < UNREACHABLE]
    if player in near:
        return Advice("A LOOSE BALL", "Step onto the ball to grab it. That takes 20 AP.", ball)
    if not near:
        return _jumping(pitch, player, on_foot, "The ball lies beyond the traps.")
    if able := next((each for each in near if each.status == "standing" and each.ap), None):
        return Advice(
            "YOUR TEAM", f"{able.name} can reach the ball. Click him, or press {able.number}.", able.tile
        )
    return Advice(
        "END THE TURN", f"{near[0].name} is on the ball's side of the traps. Press E, and he can go on."
    )


def _jumping(pitch: Pitch, player: Player, on_foot: Sequence[int], reason: str) -> Advice:
    """The way over the traps, to where `on_foot` counts its steps from."""
    layout, here = pitch.layout, tile_of(player)
    jumps = [
        (start, end)
        for start, ends in layout.hurdles.items()
        for end in ends
        if on_foot[end] < on_foot[start] and not {start, end} & (pitch.occupants.keys() - {here})
    ]
    if not jumps:
        return Advice("3 of 4: JUMPS", "Your own players are in the way of the jump. Move one of them.")
    start, end = min(jumps, key=lambda jump: (distance(jump[0], here), on_foot[jump[1]]))
    if start != here:
        return Advice("3 of 4: JUMPS", f"{reason} Walk up to them.", start)
    if player.ap < pitch.cost(player, "jump"):
        return _too_tired("jump")
    return Advice(
        "3 of 4: JUMPS", "Press J, and click beyond the traps. A jump costs 30 AP, and can fail.", end
    )


def advice_for(pitch: Pitch, player: Player) -> Advice:
    """The next step, with this player selected."""
    state, squad, (dummy,) = pitch.state, pitch.squad(0), pitch.squad(1)
    leader = player if state.carrier is None else pitch.players[state.carrier]
    if leader.status != "standing" or not leader.ap:
        if state.carrier is None and any(each.ap for each in squad):
            return Advice("YOUR TEAM", "He can do no more in this turn. Press N for the next player.")
        return Advice(
            "END THE TURN", "He is out of action points. Press E: they come back, and the fallen get up."
        )
    if leader is not player:
        return Advice(
            "YOUR TEAM", f"{leader.name} has the ball. Click him, or press {leader.number}.", leader.tile
        )
    if state.loose_ball is not None:
        return _fetching(pitch, player, state.loose_ball)
    if state.carrier is not None:
        return _running(pitch, player)
    if dummy.status == "standing" and not any(each.tally.checks_thrown for each in squad):
        return _checking(pitch, player, dummy)
    pad = min(state.untried_pads, key=lambda each: distance(each, tile_of(player)))
    text = "One bin has the ball, and the others give a shock. Step on a lit foot pad to try its bin."
    return Advice("2 of 4: FOOT PADS", text, pad)
