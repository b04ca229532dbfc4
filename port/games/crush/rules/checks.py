"""Checks, thrown and reactive."""

from port.games.crush.rules import fixtures, harm
from port.games.crush.rules.events import Checked, CheckResult, Events, Moved
from port.games.crush.rules.pitch import Pitch, tile_of
from port.games.crush.rules.state import Player

ASSIST = 10
RESULTS: tuple[tuple[int, CheckResult], ...] = (
    (41, "pushed and falls"),
    (21, "falls"),
    (6, "pushed"),
    (-6, "both fall"),
    (-20, "nothing"),
    (-999, "attacker falls"),
)
"""The least margin for each."""
HARMLESS: dict[CheckResult, CheckResult] = {"both fall": "falls", "attacker falls": "nothing"}
"""What they become in a reaction."""
FELLING: tuple[CheckResult, ...] = "both fall", "falls", "pushed and falls"


def result_of(margin: int, reactive: bool) -> CheckResult:
    result = next(result for least, result in RESULTS if margin >= least)
    return HARMLESS.get(result, result) if reactive else result


def _weight(pitch: Pitch, player: Player, against: Player) -> int:
    """His CH, and an assist from each standing team-mate next to the other."""
    mates = [each for each in pitch.standing_beside(tile_of(against)) if each.team == player.team]
    helpers = sum(each is not player and each is not against for each in mates)
    return pitch.attribute(player, "CH") + ASSIST * helpers


def edge(pitch: Pitch, attacker: Player, defender: Player) -> int:
    """The margin before the dice."""
    return _weight(pitch, attacker, defender) - _weight(pitch, defender, attacker)


def push(pitch: Pitch, player: Player, away_from: int) -> Events:
    """Straight back, unless something is in the way."""
    origin = tile_of(player)
    to = 2 * origin - away_from
    if to in pitch.layout.neighbours[origin] and to not in pitch.occupants:
        pitch.put(player, to)
        yield Moved(player.index, "push", origin, to)
        yield from fixtures.arrive(pitch, player, willingly=False)


def check(pitch: Pitch, attacker: Player, defender: Player, reactive: bool = False) -> Events:
    had_ball, origin = pitch.state.carrier == defender.index, tile_of(attacker)
    attacker.ap -= 0 if reactive else pitch.cost(attacker, "check")
    pitch.face(attacker, tile_of(defender))
    result: CheckResult = "dodged"
    if not pitch.passes(defender, "DA"):
        result = result_of(edge(pitch, attacker, defender) + pitch.d100() - pitch.d100(), reactive)
    attacker.tally.checks_thrown += 1
    attacker.tally.checks_landed += result in (*FELLING, "pushed")
    strengths = pitch.attribute(attacker, "ST"), pitch.attribute(defender, "ST")
    yield Checked(attacker.index, defender.index, result, reactive)
    if result in ("pushed", "pushed and falls"):
        yield from push(pitch, defender, origin)
    if result in FELLING and not pitch.state.over:
        attacker.tally.sacks += had_ball
        yield from harm.injure(pitch, defender, strengths[0], attacker)
    if result in ("both fall", "attacker falls"):
        yield from harm.injure(pitch, attacker, strengths[1], defender)


def react(pitch: Pitch, mover: Player, tile: int) -> Events:
    """Each opponent beside the tile may lash out, for as long as the mover stands on it."""
    for watcher in pitch.standing_beside(tile):
        if pitch.state.over or mover.tile != tile or mover.status != "standing":
            return
        still_there = watcher in pitch.standing_beside(tile)
        if watcher.team != mover.team and still_there and pitch.passes(watcher, "RF"):
            yield from check(pitch, watcher, mover, reactive=True)
