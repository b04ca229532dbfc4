"""Where new armies go: the fortress gets what it needs, and the rest go where they do most."""

from collections.abc import Generator
from functools import cache

from port.games.steel_fortress.opponent.survey import VICTORY, Survey, hidden_at
from port.games.steel_fortress.opponent.temper import Temper
from port.games.steel_fortress.rules import board
from port.games.steel_fortress.rules.state import MOST_ARMIES, Card, Phase, reinforcements

_HANDFUL = 7
"""A thrifty player weighs up each this many armies separately."""


def share_out(survey: Survey, temper: Temper) -> Generator[None, None, dict[int, int]]:
    view = survey.view
    armies, left = list(view.armies), view.to_place
    admiral, agents = view.admiral or Card.ADMIRAL in view.hand, view.hand.count(Card.AGENT)
    field = [each for each in survey.own if each != survey.fortress and survey.can_march(each)]

    @cache
    def worth(territory: int, stack: int) -> float:
        plan = survey.best_plan(
            territory, min(stack + hidden_at(view, territory), MOST_ARMIES), admiral, agents
        )
        return max(plan.worth, 0) if plan else 0

    def appeal(territory: int, more: int) -> float:
        if territory not in field:
            return -1000 + (territory == survey.fortress)
        near = board.NEIGHBOURS[territory]
        place = (
            3 * any(view.owners[each] != survey.seat for each in near)
            + 2 * board.TERRITORIES[territory].coastal
        )
        siege = 4 * any(each in survey.fortresses for each in near)
        gain = worth(territory, armies[territory] + more) - temper.thrifty * worth(
            territory, armies[territory]
        )
        return gain + place + siege + armies[territory] / 4

    # Whoever attacks next is paid before anyone can strike back.
    strikes_next = view.phase is Phase.BONUS or (
        temper.thrifty and view.phase is Phase.MUSTER and survey.seat == 0
    )
    shortage = (
        survey.garrison_wanted - armies[survey.fortress] - strikes_next * reinforcements(view, survey.seat)
    )
    last_blow = view.phase is Phase.BONUS and len(survey.rivals) == 1
    if last_blow and any(worth(each, armies[each] + left) > 0.6 * VICTORY for each in field):
        shortage = 0
    postings = {survey.fortress: min(max(shortage, 0), left)}
    armies[survey.fortress] += postings[survey.fortress]
    left -= postings[survey.fortress]
    if survey.siege_train:
        site = survey.siege_train[-1]
        postings[site] = min(left if left < 2 * _HANDFUL else left * 2 // 3, MOST_ARMIES - armies[site])
        armies[site] += postings[site]
        left -= postings[site]
    share = max(_HANDFUL, left // 4) if temper.thrifty else -(-left // temper.stacks)
    while left and (spaces := [each for each in survey.own if armies[each] < MOST_ARMIES]):
        appeals = {}
        for territory in [each for each in spaces if temper.thrifty or each not in postings] or spaces:
            appeals[territory] = appeal(territory, min(share, left))
            if len(appeals) % 4 == 0:
                yield
        best = max(appeals, key=appeals.__getitem__)
        more = min(share, left, MOST_ARMIES - armies[best])
        postings[best] = postings.get(best, 0) + more
        armies[best] += more
        left -= more
    return postings
