"""The winner's score."""

from port.engine.updates import Status
from port.games.grunt_fest.rules.state import View, strength

_TENTHS: dict[str, int] = {"human": 10, "random": 5, "easy": 10, "normal": 15, "hard": 20, "expert": 25}
"""What a score is multiplied by, for the opponent that it was won against."""


def score_parts(view: View, status: Status) -> dict[str, int]:
    """What makes up the winner's score, each with its label. There is nothing for a tie."""
    if (seat := status.winner) is None:
        return {}
    parts = {
        "Enemy units destroyed": 100 * view.units_lost[1 - seat],
        "Strength remaining": 10 * strength(view.platoons[seat]),
        "Cards left in the deck": 10 * view.cards_left,
    }
    tenths = _TENTHS[status.controllers[1 - seat]]
    return parts | {"Opponent's level": sum(parts.values()) * (tenths - 10) // 10}
