"""Where new armies go: the fortress gets what it needs, and the rest go where they do most."""

from collections.abc import Generator
from functools import cache

from port.games.steel_fortress.opponent.difficulty import Difficulty
from port.games.steel_fortress.opponent.evaluation import VICTORY, Evaluation, hidden_armies_at
from port.games.steel_fortress.rules.position import (
    reinforcements,
)
from port.games.steel_fortress.rules.state import MAX_ARMIES, Card, Phase

_BATCH = 7
"""An efficient player chooses a territory for this many armies at a time, or more."""


def plan_placement(evaluation: Evaluation, difficulty: Difficulty) -> Generator[None, None, dict[int, int]]:
    """Return how many armies each territory is to get, yielding before each march that it plans."""
    view = evaluation.view
    armies, left = list(view.armies), view.to_place
    admiral, agents = view.admiral or Card.ADMIRAL in view.hand, view.hand.count(Card.AGENT)
    mobile = [each for each in evaluation.own if each != evaluation.fortress and evaluation.can_march(each)]

    @cache
    def worth(territory: int, stack: int) -> float:
        plan = evaluation.best_plan(
            territory, min(stack + hidden_armies_at(view, territory), MAX_ARMIES), admiral, agents
        )
        return max(plan.worth, 0) if plan else 0

    def score(territory: int, more: int) -> float:
        if territory not in mobile:
            return -1000 + (territory == evaluation.fortress)
        near = view.board.neighbours[territory]
        frontage = (
            3 * any(view.owners[each] != evaluation.seat for each in near)
            + 2 * view.board.territories[territory].coastal
        )
        siege = 4 * any(each in evaluation.fortresses for each in near)
        gain = worth(territory, armies[territory] + more) - difficulty.is_efficient * worth(
            territory, armies[territory]
        )
        return gain + frontage + siege + armies[territory] / 4

    # Whoever attacks next is paid before anyone can strike back.
    strikes_next = view.phase is Phase.BONUS or (
        difficulty.is_efficient
        and view.phase is Phase.MUSTER
        and (evaluation.seat == 0 or view.rules.balanced)
    )
    shortage = (
        evaluation.garrison_wanted
        - armies[evaluation.fortress]
        - strikes_next * reinforcements(view, evaluation.seat)
    )
    last_blow = view.phase is Phase.BONUS and len(evaluation.rivals) == 1
    for each in mobile if last_blow else ():
        yield
        if worth(each, armies[each] + left) > 0.6 * VICTORY:
            shortage = 0
            break
    placement = {evaluation.fortress: min(max(shortage, 0), left)}
    armies[evaluation.fortress] += placement[evaluation.fortress]
    left -= placement[evaluation.fortress]
    if evaluation.siege_stacks:
        site = evaluation.siege_stacks[-1]
        placement[site] = min(left if left < 2 * _BATCH else left * 2 // 3, MAX_ARMIES - armies[site])
        armies[site] += placement[site]
        left -= placement[site]
    share = max(_BATCH, left // 4) if difficulty.is_efficient else -(-left // difficulty.stacks)
    while left and (spaces := [each for each in evaluation.own if armies[each] < MAX_ARMIES]):
        scores = {}
        for territory in [
            each for each in spaces if difficulty.is_efficient or each not in placement
        ] or spaces:
            if territory in mobile:
                yield
            scores[territory] = score(territory, min(share, left))
        best = max(scores, key=scores.__getitem__)
        more = min(share, left, MAX_ARMIES - armies[best])
        placement[best] = placement.get(best, 0) + more
        armies[best] += more
        left -= more
    return placement
