"""Small phrases that several parts of the modern screen share."""

from collections.abc import Sequence

from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.views import View
from port.wording import counted

_STANCES = {"waiting": "Waiting", "sentry": "Sentry", "boarding": "Prepared to load"}
_TASKS = {
    "go": "On its way",
    "explore": "Exploring",
    "patrol": "On patrol",
    "return": "Returning",
    "rest": "Resting",
    "board": "Going aboard",
}


def group_name(units: Sequence[Unit]) -> str:
    """A group in words, such as "3 units and 1 city"."""
    cities = sum(unit.is_city for unit in units)
    counts = (len(units) - cities, "unit"), (cities, "city")
    return " and ".join(counted(*each) for each in counts if each[0])


def idle_summary(idle: Sequence[Unit]) -> str:
    return f"{group_name(idle)} {'has' if len(idle) == 1 else 'have'} no orders"


def activity_of(view: View, unit: Unit) -> str:
    """What an own unit is doing, or whose an enemy is."""
    if unit.owner != view.seat:
        return view.names[unit.owner]
    if unit.work:
        return f"Making a {unit.work}"
    if unit.standing and unit.standing.task in _TASKS:
        return _TASKS[unit.standing.task]
    if unit.carrier is not None:
        return "Aboard"
    if unit.goal is not None:
        return _TASKS["go"]
    return _STANCES.get(unit.stance, "Concealed" if unit.levelled else "Ready")
