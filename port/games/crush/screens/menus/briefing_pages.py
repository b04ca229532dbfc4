"""What the briefing's four pages hold: an overview, rushing, checking and carnage."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from port.games.crush.rules.state import Player, State
from port.games.crush.rules.tallies import STATISTIC_NAMES, rating, statistics, total

PAGES = {
    "Overview": ("PA", "GL"),
    "Rushing": ("RS", "RT", "RA"),
    "Checking": ("CT", "CL", "CA", "SK"),
    "Carnage": ("CF", "KF", "IF"),
}
"""The codes of the statistics on each."""
_RANKED_BY = {"Rushing": "RT", "Checking": "CL", "Carnage": "CF"}


class TeamFigures(NamedTuple):
    """One row of a page: a figure for each team."""

    name: str
    figures: Sequence[float]
    code: str = ""


def format_statistic(code: str, value: float) -> str:
    return f"{value:.1f}" if code == "RA" else f"{value:.0f}%" if code in ("CA", "%") else f"{value:.0f}"


def _possession(state: State) -> tuple[Counter[int], Counter[int]]:
    """For each team, the turns of anybody's that ended with the ball in its hands, and its fumbles."""
    held, fumbles, holder = Counter[int](), Counter[int](), None
    for entry in state.log or ():
        if entry.kind == "ball":
            holder = state.players[entry.subject].team
        elif holder is not None and entry.kind in ("turn", "goal"):
            held[holder] += 1
        elif holder is not None and entry.kind == "loose":
            fumbles[holder] += entry.detail != "hurl"
            holder = None
    return held, fumbles


def team_figures(state: State, page: str) -> list[TeamFigures]:
    teams = range(len(state.teams))
    squads = [[player for player in state.players if player.team == team] for team in teams]
    totals = [statistics(total(player.tally for player in squad)) for squad in squads]
    rows = [TeamFigures(STATISTIC_NAMES[code], [each[code] for each in totals], code) for code in PAGES[page]]

    def counted(name: str, status: str) -> TeamFigures:
        return TeamFigures(name, [sum(each.status == status for each in squad) for squad in squads])

    held, fumbles = _possession(state)
    control = TeamFigures("Ball control", [100 * held[team] / max(held.total(), 1) for team in teams], "%")
    from_log = (
        [] if state.log is None else [control, TeamFigures("Fumbles", [fumbles[team] for team in teams])]
    )
    if page == "Overview":
        return [*rows, *from_log, counted("Ejections", "ejected"), counted("Mutations", "blob")]
    if page == "Carnage":
        return [*rows, counted("Players hurt", "hurt"), counted("Players killed", "dead")]
    return rows + from_log if page == "Rushing" else rows


def leaders(state: State, page: str) -> list[Player]:
    """The players who have done anything of a page's kind, the best first. The overview goes by rating."""

    def merit(player: Player) -> tuple[float, ...]:
        figures = statistics(player.tally)
        return (
            (figures[_RANKED_BY[page]], rating(state, player))
            if page in _RANKED_BY
            else (rating(state, player),)
        )

    active = (
        each
        for each in state.players
        if any(statistics(each.tally)[code] for code in PAGES[page]) or page not in _RANKED_BY
    )
    return sorted(active, key=merit, reverse=True)


def milestones(state: State) -> str:
    """A sentence on the turns of the find and of the goal."""
    turn, found = 1, "The ball was never found." if state.live_goal is None else ""
    for entry in state.log or ():
        turn = entry.numbers[0] if entry.kind == "turn" else turn
        if (entry.kind, entry.detail) == ("ball", "bin"):
            found = f"Found in turn {turn}, by {state.players[entry.subject].name}."
    if state.winner is None or state.carrier is None:
        return found
    return f"{found} Goal in turn {state.turn}, by {state.players[state.carrier].name}.".lstrip()
