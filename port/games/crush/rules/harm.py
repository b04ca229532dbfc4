"""Falls and injuries."""

from port.games.crush.rules import ball
from port.games.crush.rules.events import AbilityActed, Became, Events
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import IN_ARENA, Player, Status

BIN_SHOCK, TRAP_SHOCK, BAD_LANDING = 20, 60, 20
"""The strength of each."""
INJURIES: tuple[tuple[int, Status], ...] = (80, "dead"), (50, "hurt"), (20, "stunned")
"""The least margin for each. Below them all, he is only knocked down."""


def injury_of(margin: int) -> Status:
    return next((status for least, status in INJURIES if margin >= least), "down")


def become(pitch: Pitch, player: Player, status: Status) -> Events:
    """Anything but standing: he loses the ball and the rest of his turn."""
    tile = tile_of(player)
    player.status, player.ap, player.coming_round = status, 0, False
    yield Became(player.index, status, tile)
    yield from ball.drop(pitch, player)
    if status not in IN_ARENA:
        pitch.put(player, None)
    if status == "deck":
        pitch.state.teams[player.team].deck.append(player.index)


def knock_down(pitch: Pitch, player: Player) -> Events:
    if player.status == "standing":
        yield from become(pitch, player, "down")


def injure(pitch: Pitch, victim: Player, strength: int, by: Player | None = None) -> Events:
    """He falls, and the injury roll says how badly."""
    if victim.tile is None or pitch.state.over:
        return
    tile, margin = victim.tile, strength + pitch.d100() - pitch.attribute(victim, "TG") - pitch.d100()
    if (status := injury_of(margin)) == "down":
        yield from knock_down(pitch, victim)
        return
    if status != "stunned":
        for effect in pitch.effects(victim):
            if (changed := effect.fate(pitch, victim, status)) != status:
                status = changed
                yield AbilityActed(victim.index, effect.name)
    yield from become(pitch, victim, status)
    if status in ("hurt", "dead"):
        for effect in pitch.effects(victim):
            yield from effect.on_casualty(pitch, victim, tile)
        if by is not None:
            by.tally.kills += status == "dead"
            by.tally.injuries += status == "hurt"
            for effect in pitch.effects(by) if status == "dead" else ():
                yield from effect.on_kill(pitch, by, victim)
