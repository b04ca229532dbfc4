"""The set-up choices: fortress, claims and hideout."""

from port.engine.chance import Chance
from port.games.steel_fortress.opponent.temper import Temper
from port.games.steel_fortress.rules import board
from port.games.steel_fortress.rules.state import View, is_fortress, zone_armies


def _best(scores: dict[int, float], temper: Temper, chance: Chance) -> int:
    return max(scores, key=lambda each: scores[each] + (0.5 + 4 * temper.whim) * chance.fraction())


def choose_fortress(view: View, temper: Temper, chance: Chance) -> int:
    scores = {
        each: temper.landlubber * (not board.TERRITORIES[each].coastal) - 0.15 * len(board.NEIGHBOURS[each])
        for zone, members in board.ZONES.items()
        if zone != board.INDEPENDENT and not any(is_fortress(view, member) for member in members)
        for each in members
    }
    return _best(scores, temper, chance)


def choose_claim(view: View, seat: int, temper: Temper, chance: Chance) -> int:
    def score(territory: int) -> float:
        zone = board.TERRITORIES[territory].zone
        owners = [view.owners[each] for each in board.ZONES[zone]]
        others = {owner for owner in owners if owner not in (None, seat)}
        share = owners.count(seat) / len(owners)
        building = zone_armies(zone) * (share + 0.5 * (not others)) * 5 / len(owners)
        spoiling = temper.spoiler / owners.count(None) if len(others) == 1 and not share else 0
        guarding = view.players[seat].fortress in board.NEIGHBOURS[territory]
        return building + spoiling + guarding

    return _best({each: score(each) for each in board.ALL if view.owners[each] is None}, temper, chance)


def choose_hideout(view: View, seat: int, temper: Temper, chance: Chance) -> int:
    """As the manual advises: next to an enemy fortress."""
    scores = {
        each: 3.0
        * sum(is_fortress(view, near) and view.owners[near] != seat for near in board.NEIGHBOURS[each])
        + temper.home_hideout * (view.owners[each] == seat)
        for each in board.ALL
        if not is_fortress(view, each)
    }
    return _best(scores, temper, chance)
