"""The set-up choices: fortress, claims and hideout."""

from port.engine.chance import Chance
from port.games.steel_fortress.opponent.difficulty import Difficulty
from port.games.steel_fortress.rules.position import (
    is_fortress,
)
from port.games.steel_fortress.rules.view import View


def _best_with_noise(scores: dict[int, float], difficulty: Difficulty, chance: Chance) -> int:
    """The territory with the best score, once the level's noise has been added to each."""
    return max(scores, key=lambda each: scores[each] + (0.5 + 4 * difficulty.noise) * chance.fraction())


def choose_fortress(view: View, difficulty: Difficulty, chance: Chance) -> int:
    """With several rivals to fear, a careful player builds inland and where few ways lead in."""
    is_besieged = difficulty.minds_third_parties and len(view.players) > 2
    inland, way_in = (5, 0.8) if is_besieged else (difficulty.landlocked_bonus, 0.15)
    scores = {
        each: inland * (not view.board.territories[each].coastal) - way_in * len(view.board.neighbours[each])
        for zone, members in view.board.zones.items()
        if zone not in view.board.independent and not any(is_fortress(view, member) for member in members)
        for each in members
    }
    return _best_with_noise(scores, difficulty, chance)


def choose_claim(view: View, seat: int, difficulty: Difficulty, chance: Chance) -> int:
    def score(territory: int) -> float:
        zone = view.board.territories[territory].zone
        owners = [view.owners[each] for each in view.board.zones[zone]]
        others = {owner for owner in owners if owner not in (None, seat)}
        share = owners.count(seat) / len(owners)
        building = view.board.pay[zone] * (share + 0.5 * (not others)) * 5 / len(owners)
        spoiling = difficulty.spoiling_bonus / owners.count(None) if len(others) == 1 and not share else 0
        guarding = view.players[seat].fortress in view.board.neighbours[territory]
        return building + spoiling + guarding

    return _best_with_noise(
        {each: score(each) for each in view.board.all if view.owners[each] is None}, difficulty, chance
    )


def choose_hideout(view: View, seat: int, difficulty: Difficulty, chance: Chance) -> int:
    """Choose a hideout next to an enemy fortress, as the manual advises."""
    scores = {
        each: 3.0
        * sum(is_fortress(view, near) and view.owners[near] != seat for near in view.board.neighbours[each])
        + difficulty.own_hideout_bonus * (view.owners[each] == seat)
        for each in view.board.all
        if not is_fortress(view, each)
    }
    return _best_with_noise(scores, difficulty, chance)
