"""Checks a loaded state, as far as the rules and screens rely on it."""

from collections.abc import Iterator
from typing import get_args

from port.games.crush.rules import arena
from port.games.crush.rules.events import CheckResult
from port.games.crush.rules.log_entries import CheckFigures, LogEntry
from port.games.crush.rules.state import IN_ARENA, SQUAD_SIZE, State
from port.games.crush.rules.traits import TRAITS


def faults(state: State) -> Iterator[str]:
    """Yields what is wrong. Only the first is reliable, as each check assumes those before it."""
    yield from known_faults(state)
    if any(each.status == "unseen" for each in state.players):
        yield "a player is nowhere"


def known_faults(state: State) -> Iterator[str]:
    """Yields what is wrong with a state as a seat may know it, with cloaked players left unseen."""
    yield from arena.faults(state.arena)
    teams, players, layout = range(len(state.teams)), state.players, arena.layout_of(state.arena.tiles)
    if len(teams) not in (2, 3) or sorted(state.order) != list(teams) or state.current not in teams:
        yield "it has too few or too many teams, or it is nobody's turn"
    if not 1 <= state.turn <= state.last_turn or (
        state.winner is not None and not (state.over and state.winner in teams)
    ):
        yield "its turn or its winner is impossible"
    if any(player.index != index or player.team not in teams for index, player in enumerate(players)):
        yield "its players are not numbered properly"
    for number, team in enumerate(state.teams):
        squad = [player for player in players if player.team == number]
        waiting = [player.index for player in squad if player.status == "deck"]
        if not 1 <= len(squad) <= SQUAD_SIZE or sorted(team.deck) != waiting:
            yield f"the squad or the deck of {team.name!r} is impossible"
    if any((player.tile is not None) != (player.status in IN_ARENA) for player in players):
        yield "a player is both in and out of the arena"
    if any(player.coming_round and player.status != "stunned" for player in players):
        yield "a player comes round who is not stunned"
    if any(not {*each.traits, *each.spent} <= TRAITS.keys() for each in players):
        yield "a player has a skill, an item or a quirk that does not exist"
    tiles = [tile for tile in (*(player.tile for player in players), state.loose_ball) if tile is not None]
    if len(set(tiles)) < len(tiles) or any(layout.tiles[tile] in arena.SOLID for tile in tiles):
        yield "something is inside a wall, or on another's tile"
    if len(set(state.untried_pads) & set(layout.pads)) < len(state.untried_pads):
        yield "a pad is not in the arena"
    whereabouts = bool(state.untried_pads), state.carrier is not None, state.loose_ball is not None
    if sum(whereabouts) != 1 or (state.live_goal is None) != whereabouts[0]:
        yield "the ball is not in exactly one place"
    if state.carrier is not None and (
        state.carrier >= len(players) or players[state.carrier].status != "standing"
    ):
        yield "the ball's carrier is not standing"
    if state.is_tutorial and [player.team for player in players if player.team] != [1]:
        yield "a tutorial has just one opponent"
    if not all(_fits(state, entry) for entry in state.log or ()):
        yield "its log has an impossible entry"


def _fits(state: State, entry: LogEntry) -> bool:
    """Whether a log entry names only tiles, teams and players that there are, with all its numbers."""
    subjects, counts = range(len(state.teams if entry.kind == "turn" else state.players)), len(entry.numbers)
    if entry.subject not in subjects or (entry.tile or 0) not in range(arena.ARENA_SIZE**2):
        return False
    if entry.kind == "check":
        is_complete = counts in (2, 2 + len(CheckFigures._fields))
        return is_complete and entry.numbers[0] in subjects and entry.detail in get_args(CheckResult)
    return counts == 1 if entry.kind in ("turn", "docbot") else set(entry.numbers) <= {0, 1, 2, 3}
