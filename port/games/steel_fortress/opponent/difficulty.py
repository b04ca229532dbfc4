"""What sets the levels and the temperaments apart."""

from typing import NamedTuple

from port.engine.contract import Controller
from port.games.steel_fortress.rules.state import Temperament


class Difficulty(NamedTuple):
    """The settings of one computer player."""

    depth: int
    """How many territories ahead it plans a march."""
    beam_width: int
    """How many marches it keeps in mind at each step of that."""
    noise: float
    """How far chance sways its judgement, as a share of a plan's worth."""
    garrison_share: float
    """The garrison that it keeps, as a share of what the worst case calls for."""
    stacks: int
    """Over how many territories it spreads new armies, unless it is efficient."""
    is_efficient: bool = False
    """Whether it places each batch of armies where it adds most, and spends cards to be dealt more."""
    least_storm_odds: float = 0.8
    """The odds below which it marks down the storming of a fortress."""
    lead_weight: float = 0
    """How far it grows bolder when behind, and more careful when ahead."""
    landlocked_bonus: float = 1.2
    """Its liking for a landlocked fortress. A coastal one can strike back, which proves better."""
    spoiling_bonus: float = 8
    """Its liking for a claim that breaks up another's zone."""
    own_hideout_bonus: float = 1
    """Its liking for hiding armies where it can surely use them."""
    sally_fear: float = 0.8
    """With several rivals, the share of each one's garrison that it fears may march out."""
    minds_third_parties: bool = False
    """Whether, among several rivals, it builds inland, keeps clear of Agents and storms only at good odds."""
    kill_worth: float = 1.4
    """What it thinks that an enemy army destroyed is worth, in its own."""
    turns_of_income: float = 2.5
    """For how long it expects a zone to pay."""
    shield_bonus: float = 0
    """Its liking for keeping its siege stacks beside its own fortress, where they are in a stormer's way."""
    searches: bool = False
    """Whether it searches the coming round's conquests, its own and its rivals', and watches the leader."""


_HARD = Difficulty(
    depth=10,
    beam_width=3,
    noise=0.0,
    garrison_share=1.14,
    stacks=1,
    is_efficient=True,
    least_storm_odds=0.53,
    lead_weight=1,
    landlocked_bonus=-2,
    spoiling_bonus=13,
    own_hideout_bonus=5,
    sally_fear=0.4,
    minds_third_parties=True,
)
DIFFICULTIES: dict[Controller, Difficulty] = {
    "easy": Difficulty(depth=2, beam_width=1, noise=1.0, garrison_share=0.8, stacks=3),
    "normal": Difficulty(depth=4, beam_width=2, noise=0.4, garrison_share=0.9, stacks=2),
    "hard": _HARD,
    "expert": _HARD._replace(
        searches=True, shield_bonus=20, sally_fear=0.3, kill_worth=0.4, turns_of_income=1.8
    ),
}
_EXPERT_IN_A_DUEL = _HARD._replace(
    searches=True,
    garrison_share=0.85,
    lead_weight=1.5,
    least_storm_odds=0.4,
    kill_worth=1.5,
    turns_of_income=2.3,
)
"""A duel is won in the field, so it keeps a thinner garrison, the more so when it is behind."""


def difficulty_of(level: Controller, players: int, temperament: Temperament) -> Difficulty:
    """The settings of a computer at a table of so many players."""
    return _leaning(
        _EXPERT_IN_A_DUEL if (level, players) == ("expert", 2) else DIFFICULTIES[level], temperament
    )


def _leaning(level: Difficulty, temperament: Temperament) -> Difficulty:
    """A level's settings, leaning one way."""
    match temperament:
        case "bold":
            return level._replace(
                least_storm_odds=level.least_storm_odds - 0.1, garrison_share=level.garrison_share - 0.04
            )
        case "wary":
            return level._replace(
                least_storm_odds=level.least_storm_odds + 0.1, garrison_share=level.garrison_share + 0.08
            )
        case "grasping":
            return level._replace(turns_of_income=1.3 * level.turns_of_income)
        case "warlike":
            return level._replace(
                kill_worth=1.15 * level.kill_worth, spoiling_bonus=1.3 * level.spoiling_bonus
            )
        case "seafaring":
            return level._replace(landlocked_bonus=-4, depth=level.depth + 1)
    return level
