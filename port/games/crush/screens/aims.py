"""What a player can aim at in each mode, with the marks, the odds and the prompt that go with it."""

from typing import NamedTuple

from port.engine.contract import Order
from port.games.crush.rules import checks, legality, odds
from port.games.crush.rules import orders as o
from port.games.crush.rules.arena import NODE, TRAP
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import Player
from port.games.crush.screens import pens as p
from port.games.crush.screens.scene import Mark, Mode

ASKS: dict[Mode, str] = {
    "check": "Click an opponent under a fist to check him. Esc cancels.",
    "jump": "Click a ticked tile to jump there. Esc cancels.",
    "ball": "Click a team-mate to hand off, or the carrier to hurl. Esc cancels.",
}


class Aim(NamedTuple):
    order: Order
    mark: Mark
    prompt: str


def _per_cent(chance: float) -> str:
    return f"{chance:.0%}"


def _arrival(pitch: Pitch, player: Player, tile: int, ap_left: int) -> str:
    """What awaits him on a tile."""
    state, kind = pitch.state, pitch.layout.tiles[tile]
    if tile == state.loose_ball:
        grab = _per_cent(odds.of_passing(pitch, player, "HD"))
        cost = pitch.cost(player, "grab")
        return f"Grab {grab} for {cost} more." if ap_left >= cost else "No AP to grab: it scatters."
    if tile in state.untried_pads:
        return f"Ball 1 in {len(state.untried_pads)}."
    if state.carrier == player.index and tile in pitch.live_goal:
        return "It scores!"
    return {TRAP: "A trap!", NODE: "He warps."}.get(kind, "")


def _sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _aim(pitch: Pitch, player: Player, order: Order) -> tuple[Mode, Aim] | None:
    match order:
        case o.Check(_, index):
            target = pitch.players[index]
            results, edge = odds.of_check(pitch, player, target), checks.edge(pitch, player, target)
            fells, falls = map(_per_cent, odds.of_falls(results))
            pen = p.GREEN if edge > 0 else p.FLASH if edge < 0 else p.TAN
            text = f"{target.name} falls {fells}, is pushed {_per_cent(results['pushed'])}; you fall {falls}."
            return "check", Aim(order, Mark(tile_of(target), "fist", fells, pen), f"{text} Click to check.")
        case o.Jump(_, to):
            chance, cost = _per_cent(odds.of_passing(pitch, player, "JP")), pitch.cost(player, "jump")
            there = _arrival(pitch, player, to, player.ap - cost)
            text = _sentences(f"{cost} AP, lands {chance}.", there, "Click to jump.")
            return "jump", Aim(order, Mark(to, "tick", chance), text)
        case o.HandOff(_, index):
            target = pitch.players[index]
            text = f"{pitch.cost(player, 'handoff')} AP, caught 95%. Click to hand off to {target.name}."
            return "ball", Aim(order, Mark(tile_of(target), "tick", "95%"), text)
        case o.Hurl():
            text = "Click to hurl the ball away at random. That ends the team's turn."
            return "ball", Aim(order, Mark(tile_of(player), label="HURL"), text)
    return None


def aims(pitch: Pitch, player: Player) -> dict[Mode, dict[int, Aim]]:
    """By mode, and by the tile to click on."""
    found: dict[Mode, dict[int, Aim]] = {mode: {} for mode in ASKS}
    for order in legality.orders_for(pitch, player):
        if aimed := _aim(pitch, player, order):
            found[aimed[0]][aimed[1].mark.tile] = aimed[1]
    return found


def why_not(pitch: Pitch, player: Player, mode: Mode) -> str:
    """For a mode with nothing to aim at."""
    index = player.index
    trial = {"check": o.Check(index, index), "jump": o.Jump(index, 0), "ball": o.Hurl(index)}[mode]
    return legality.objection(pitch, trial) or ""


def steps_left(pitch: Pitch, player: Player) -> int:
    return player.ap // pitch.cost(player, "step")


def path_marks(pitch: Pitch, player: Player, path: list[int]) -> list[Mark]:
    """White as far as he can go, red where an opponent may react, and dark beyond his AP."""
    reach, cost, marks = steps_left(pitch, player), pitch.cost(player, "step"), []
    for steps, tile in enumerate(path, 1):
        watched = any(other.team != player.team for other in pitch.standing_beside(tile))
        pen = p.BROWN if steps > reach else p.FLASH if watched else p.WHITE
        mark = Mark(tile, "dot", f"{steps * cost}" * (steps == min(reach, len(path))), pen)
        if tile == pitch.state.loose_ball:
            can_grab = player.ap >= steps * cost + pitch.cost(player, "grab")
            mark = Mark(tile, label=_per_cent(odds.of_passing(pitch, player, "HD") * can_grab))
        marks.append(mark)
    return marks


def path_prompt(pitch: Pitch, player: Player, path: list[int]) -> str:
    """For a click on its last tile."""
    walk = path[: steps_left(pitch, player)]
    cost, unharried = len(walk) * pitch.cost(player, "step"), 1.0
    for other in (other for tile in walk for other in pitch.standing_beside(tile)):
        unharried *= 1 - odds.of_passing(pitch, other, "RF") * (other.team != player.team)
    return _sentences(
        f"{cost} AP{'' if walk == path else ' goes part of the way'}.",
        f"Reaction {_per_cent(1 - unharried)}." * (unharried < 1),
        _arrival(pitch, player, walk[-1], player.ap - cost),
        "Click again to go.",
    )
