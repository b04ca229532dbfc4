"""A lieutenant's career: points, rank, medals, a campaign and the daily battle."""

import hashlib
from collections.abc import Callable
from typing import Annotated, NamedTuple

import msgspec

from port.engine.contract import Controller
from port.engine.counters import Counter, cap
from port.engine.updates import Status
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.score import score_parts
from port.games.grunt_fest.rules.setup import Terms
from port.games.grunt_fest.rules.state import Unit, View, strength

RANKS = {
    "2nd Lieutenant": 0,
    "1st Lieutenant": 3000,
    "Captain": 9000,
    "Major": 20000,
    "Lt. Colonel": 40000,
    "Colonel": 70000,
    "Brigadier": 120000,
    "General": 200000,
}
"""Each with the points that it takes."""
DAILY_LEVEL: Controller = "hard"
_POINTS_FOR_A_KILL, _REPLACEMENTS, _BATTLES_REMEMBERED = 100, 2, 30


class Stage(NamedTuple):
    """One battle of a campaign."""

    name: str
    level: Controller
    enemies: int
    orders: str


CAMPAIGN = (
    Stage("The border post", "easy", 3, "A patrol holds the crossing, and does not expect you."),
    Stage("The river line", "normal", 3, "Their rearguard has dug in at the only ford."),
    Stage("The rail yard", "hard", 4, "Veterans guard the fuel that their division needs."),
    Stage("The airfield", "expert", 5, "Their best officer waits, with a whole platoon."),
)


class Campaign(msgspec.Struct, forbid_unknown_fields=True):
    """A campaign in progress."""

    seat: Annotated[int, msgspec.Meta(ge=0, le=1)]
    stage: Annotated[int, msgspec.Meta(ge=0, lt=len(CAMPAIGN))] = 0
    survivors: Annotated[list[Unit], msgspec.Meta(max_length=t.PLATOON)] = []

    def __post_init__(self) -> None:
        if any(unit.men > t.MEN[unit.kind] for unit in self.survivors):
            raise ValueError("a survivor has more men than its kind holds")

    @property
    def replacements(self) -> int:
        return min(_REPLACEMENTS, t.PLATOON - len(self.survivors)) if self.stage else t.PLATOON


class Career(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """All that one player has done."""

    name: Annotated[str, msgspec.Meta(max_length=30)] = ""
    points: Counter = 0
    won: Counter = 0
    lost: Counter = 0
    tied: Counter = 0
    streak: Counter = 0
    kills: Counter = 0
    medals: list[str] = []
    campaign: Campaign | None = None
    campaigns_begun: Counter = 0
    last_daily: str = ""
    """The date of the last daily battle that was begun."""
    battles: list[str] = []
    """The ids of the latest battles, so that none counts twice."""
    draws_automatically: bool = False

    def __post_init__(self) -> None:
        cap(self, "points", "won", "lost", "tied", "streak", "kills", "campaigns_begun")

    @property
    def rank(self) -> str:
        return [rank for rank, points in RANKS.items() if self.points >= points][-1]

    @property
    def campaign_occasion(self) -> str | None:
        """What marks a battle as this campaign's next."""
        return f"campaign {self.campaigns_begun} {self.campaign.stage}" if self.campaign else None

    def campaign_battle(self) -> tuple[list[Controller], Terms]:
        """The controllers and terms of the campaign's next battle."""
        assert self.campaign
        campaign, stage = self.campaign, CAMPAIGN[self.campaign.stage]
        order = slice(None, None, -1 if campaign.seat else 1)
        controllers: list[Controller] = ["human", stage.level]
        veterans = [campaign.survivors, []][order]
        sizes = [len(campaign.survivors) + campaign.replacements, stage.enemies][order]
        terms = Terms(False, self.campaign_occasion or "", (veterans[0], veterans[1]), (sizes[0], sizes[1]))
        return controllers[order], terms


class Battle(NamedTuple):
    """A battle that has ended, from one seat."""

    id: str
    view: View
    status: Status
    seat: int

    @property
    def is_won(self) -> bool:
        return self.status.winner == self.seat

    @property
    def points(self) -> int:
        """The score for a win. Any other battle earns something for each unit destroyed."""
        score = sum(score_parts(self.view, self.status).values())
        return score if self.is_won else _POINTS_FOR_A_KILL * self.view.units_lost[1 - self.seat]

    @property
    def survivors(self) -> tuple[Unit, ...]:
        return self.view.platoons[self.seat]


class Medal(NamedTuple):
    """What a medal is for, in words, and whether a win has earned it."""

    citation: str
    is_earned: Callable[[Career, Battle], bool]


_LAST_STAGE = f" {len(CAMPAIGN) - 1}"
MEDALS = {
    "Combat Badge": Medal("Win a battle", lambda career, battle: True),
    "Iron Shield": Medal("Win and lose no unit", lambda _, battle: not battle.view.units_lost[battle.seat]),
    "Lightning Bar": Medal("Win within 8 rounds", lambda _, battle: battle.view.round <= 8),
    "Last Stand": Medal("Win with one unit left", lambda _, battle: len(battle.survivors) == 1),
    "Grunt's Cross": Medal(
        "Win with only infantry", lambda _, battle: all(unit.kind == "INF" for unit in battle.survivors)
    ),
    "Giant Killer": Medal("Beat the expert", lambda _, battle: "expert" in battle.status.controllers),
    "Triple Chevron": Medal("Win three in a row", lambda career, _: career.streak >= 3),
    "Dawn Patrol": Medal("Win a daily battle", lambda _, battle: battle.view.occasion.startswith("daily")),
    "Campaign Star": Medal(
        "Win a campaign",
        lambda _, battle: (
            battle.view.occasion.startswith("campaign") and battle.view.occasion.endswith(_LAST_STAGE)
        ),
    ),
    "Centurion": Medal("Win, with 100 kills in all", lambda career, _: career.kills >= 100),
}


def daily_seed(date: str) -> int:
    """The seed that gives everybody the same deal on a date."""
    return int.from_bytes(hashlib.sha256(f"grunt-fest {date}".encode()).digest()[:7])


def _rested(unit: Unit) -> Unit:
    """A survivor with half of its lost men back."""
    return Unit(unit.number, unit.kind, (unit.men + t.MEN[unit.kind] + 1) // 2)


def _go_on_with_campaign(career: Career, battle: Battle) -> str:
    assert career.campaign
    campaign, place = career.campaign, CAMPAIGN[career.campaign.stage].name
    if not battle.is_won or campaign.stage + 1 == len(CAMPAIGN):
        career.campaign = None
        return (
            f"{place} is yours, and the campaign is won!"
            if battle.is_won
            else f"The campaign ends at {place.lower()}."
        )
    campaign.stage += 1
    campaign.survivors = sorted(map(_rested, battle.survivors), key=lambda unit: -strength([unit]))[
        : t.PLATOON
    ]
    return f"{place} is yours. Next: {CAMPAIGN[campaign.stage].name.lower()}."


def credit(career: Career, battle: Battle) -> list[str]:
    """Add a battle to a career, unless it is there already, and return the news."""
    if battle.id in career.battles:
        return []
    career.battles = [*career.battles, battle.id][-_BATTLES_REMEMBERED:]
    rank, is_tie = career.rank, battle.status.winner is None
    career.points += battle.points
    career.kills += battle.view.units_lost[1 - battle.seat]
    career.won, career.tied = career.won + battle.is_won, career.tied + is_tie
    career.lost += not (battle.is_won or is_tie)
    career.streak = career.streak + 1 if battle.is_won else 0
    news = [f"You earn {battle.points} points, and have {career.points}."]
    if career.rank != rank:
        news.append(f"You are promoted to {career.rank}!")
    for name, medal in MEDALS.items():
        if battle.is_won and name not in career.medals and medal.is_earned(career, battle):
            career.medals.append(name)
            news.append(f"You are awarded the {name}.")
    if battle.view.occasion == career.campaign_occasion:
        news.append(_go_on_with_campaign(career, battle))
    return news
