"""A career on the screen: rank and medals, the news after a battle, and a campaign's briefing."""

from collections.abc import Sequence

from chipset.geometry import Rect
from port.games.grunt_fest.careers import CAMPAIGN, MEDALS, RANKS, Campaign, Career
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.screens import art, words
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.toolkits.ansi import page as p

_RIBBONS = (
    "bbwrwbb",
    "wbbbbbw",
    "ybybyby",
    "rrwrwrr",
    "ggyyygg",
    "mwmmmwm",
    "rygrgyr",
    "ccyrycc",
    "rwbybwr",
    "yrrwrry",
)
"""The stripes of each medal's ribbon."""
_STRIPES = dict(zip("rgybmcw", (p.RED, p.GREEN, p.YELLOW, p.BLUE, p.MAGENTA, p.CYAN, p.WHITE), strict=True))
_BAR = 40


def _draw_rank(screen: TextScreen, career: Career) -> None:
    page = screen.page
    page.box(Rect(1, 2, 78, 6), p.GREEN)
    screen.draw_art(4, 3, art.insignia(list(RANKS).index(career.rank)))
    page.text(page.text(19, 3, career.rank, p.YELLOW) + 1, 3, career.name, p.WHITE)
    record = f"Won {career.won}, lost {career.lost}, tied {career.tied}. Units destroyed: {career.kills}."
    page.text(19, 4, record[:58])
    following = next((rank for rank, points in RANKS.items() if points > career.points), None)
    goal = f" {following} at {RANKS[following]}." if following else ""
    page.text(19, 5, f"{career.points} points.{goal}")
    if following:
        done = _BAR * (career.points - RANKS[career.rank]) // (RANKS[following] - RANKS[career.rank])
        page.text(page.text(19, 6, "█" * done, p.LIGHT_GREEN), 6, "░" * (_BAR - done), p.DARK_GREY)


def draw_career(screen: TextScreen, career: Career) -> None:
    page = screen.page
    screen.begin("Your career")
    _draw_rank(screen, career)
    screen.draw_rule(9, f"Medals: {len(career.medals)} of {len(MEDALS)}", p.BROWN)
    for index, (name, medal) in enumerate(MEDALS.items()):
        x, y, is_held = 3 + 39 * (index // 5), 11 + 2 * (index % 5), name in career.medals
        for column, stripe in enumerate(_RIBBONS[index], x):
            page.put(column, y, "█" if is_held else "░", _STRIPES[stripe] if is_held else p.DARK_GREY)
        if is_held:
            page.text(x + 2, y + 1, "▀█▀", p.YELLOW)
        mark = "" if screen.console.ansi or not is_held else " (held)"
        page.text(x + 9, y, name + mark, p.WHITE if is_held else p.GREY)
        page.text(x + 9, y + 1, medal.citation, p.GREEN if is_held else p.DARK_GREY)


def draw_news(screen: TextScreen, career: Career, news: Sequence[str]) -> None:
    screen.begin("Dispatches")
    _draw_rank(screen, career)
    pitch = 2 if len(news) <= 6 else 1
    for index, line in enumerate(news[:12]):
        screen.page.centre(10 + pitch * index, line, p.YELLOW if index else p.WHITE)


def draw_briefing(screen: TextScreen, campaign: Campaign) -> None:
    """Draw the campaign's road, the next battle's orders, and the platoon that will fight it."""
    page, stage = screen.page, CAMPAIGN[campaign.stage]
    screen.begin("Campaign", f"Battle {campaign.stage + 1} of {len(CAMPAIGN)}")
    page.text(10, 4, "═" * 60, p.BROWN)
    for index, each in enumerate(CAMPAIGN):
        area = Rect(1 + 20 * index, 2, 18, 5)
        ink = p.YELLOW if each is stage else p.GREEN if index < campaign.stage else p.DARK_GREY
        page.box(area, ink, frame=p.DOUBLE if each is stage else p.SINGLE)
        page.centre(3, each.name, p.WHITE if each is stage else p.GREY, area=area)
        page.centre(
            5, "Taken" if index < campaign.stage else f"{each.enemies} units, {each.level}", ink, area=area
        )
    page.centre(8, stage.orders, p.WHITE)
    page.centre(10, "Survivors fight on, with half of their lost men back, and up to two new", p.GREY)
    page.centre(11, "vehicles join them. Anything but a win ends the campaign.", p.GREY)
    screen.draw_rule(13, f"Your platoon: {words.ARMIES[campaign.seat]}")
    for index in range(len(campaign.survivors) + campaign.replacements):
        page.box(
            area := Rect(3 + 15 * index, 15, 14, 5),
            p.CYAN if index < len(campaign.survivors) else p.DARK_GREY,
        )
        if index < len(campaign.survivors):
            unit = campaign.survivors[index]
            screen.draw_art(area.x + 2, 16, art.vehicle(t.NATIONS[campaign.seat], unit.kind))
            page.centre(15, words.model(campaign.seat, unit.kind), p.WHITE, area=area)
            page.centre(19, f" {words.men(unit.men)} ", p.LIGHT_GREEN, area=area)
        else:
            page.centre(17, "To be dealt", p.GREY, area=area)
