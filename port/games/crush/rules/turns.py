"""The passing of turns, and the draw."""

from port.games.crush.rules import ball, fixtures
from port.games.crush.rules.events import Became, Drawn, Events, TurnBegan
from port.games.crush.rules.pitch import Pitch
from port.games.crush.rules.state import IN_ARENA

_SCURRY = 2
"""The ball is alive, and when loose takes so many steps at the start of each turn."""


def has_players(pitch: Pitch, team: int) -> bool:
    return any(player.status in (*IN_ARENA, "deck") for player in pitch.squad(team))


def seconds_allowed(pitch: Pitch) -> int:
    """For the turn that has just begun; 0 is no limit."""
    able = sum(player.status == "standing" for player in pitch.squad(pitch.state.current))
    return pitch.state.clock * max(able, 1)


def begin_turn(pitch: Pitch) -> Events:
    state = pitch.state
    state.clock_stopped = False
    yield TurnBegan(state.current, state.turn)
    for _ in range(_SCURRY):
        if state.loose_ball is not None:
            yield from ball.bounce(pitch, state.loose_ball, "scurry")
    deck = state.teams[state.current].deck
    if deck:
        entrant = pitch.players[deck.pop(0)]
        entrant.status, entrant.has_played = "standing", True
        yield from fixtures.warp(pitch, entrant, state.chance.choice(pitch.layout.nodes), "entry")
    for player in pitch.squad(state.current):
        player.coming_round = player.status == "stunned"
        if player.status in ("standing", "down"):
            player.ap = pitch.attribute(player, "AP")
        if player.status == "down":
            player.status, player.ap = "standing", player.ap - pitch.cost(player, "get up")
            yield Became(player.index, "standing", player.tile)


def end_turn(pitch: Pitch) -> Events:
    """A team with nobody left is passed over."""
    state = pitch.state
    for player in pitch.players:
        player.ap, player.has_rushed = 0, False
        if player.coming_round:
            player.status, player.coming_round = "down", False
            yield Became(player.index, "down", player.tile)
    position = state.order.index(state.current)
    later = [team for team in state.order[position + 1 :] if has_players(pitch, team)]
    left = [team for team in state.order if has_players(pitch, team)]
    if not left or (not later and state.turn == state.last_turn):
        state.over = True
        yield Drawn("time" if left else "nobody left")
        return
    state.turn, state.current = state.turn + (not later), (later or left)[0]
    yield from begin_turn(pitch)
