"""What a person's club needs before its next game."""

from collections.abc import Iterator

from port.games.crush.league.office import Office
from port.games.crush.rules.state import SQUAD_SIZE
from port.games.crush.rules.traits import SKILLS

_IDLE_MONEY = 100
"""The thousands that count as idle. No player costs so much, so a coach may keep enough to replace one."""


def needs_of(office: Office) -> Iterator[str]:
    """A few words on each thing that wants attention, the most pressing first."""
    club = office.club
    if (fit := len(club.starters())) < SQUAD_SIZE:
        yield f"only {fit} fit"
    if office.budget_left < 0:
        yield f"{-office.budget_left}K over the budget"
    elif office.budget_left >= _IDLE_MONEY:
        yield f"{office.budget_left}K unspent"
    if able := sum(any(not office.why_not_train(each, skill) for skill in SKILLS) for each in club.members):
        yield f"{able} can train"
    if "Emergency" not in club.docbot:
        yield "a weak Docbot"
