"""The tables that all players share, and the local player's results."""

from collections.abc import Sequence

from chipset.geometry import Rect
from port.engine.results import Result, table_of
from port.games.grunt_fest.roster import Roster
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.toolkits.ansi import page as p

_ROWS = 15
_VERDICTS = {True: "Victory", False: "Fell short"}


def _draw_table(
    screen: TextScreen, heading: str, rows: Sequence[str], own: int | None, when_empty: str
) -> None:
    """Draw the first rows under a heading. The player's `own` is lit, and takes the last place if it must."""
    page = screen.page
    page.box(Rect(1, 2, 78, _ROWS + 4), p.BROWN, frame=p.DOUBLE)
    page.text(9, 3, heading, p.LIGHT_GREEN)
    page.text(3, 4, "─" * 74, p.DARK_GREY)
    shown = list(range(len(rows))[:_ROWS])
    if own is not None and own >= _ROWS:
        shown[-1] = own
    for y, index in enumerate(shown, 5):
        page.fill(Rect(3, y, 74, 1), paper=p.GREEN if index == own else p.BLACK)
        page.text(3, y, f"{index + 1:4}. {rows[index]}"[:74], p.WHITE if index else p.YELLOW)
    if not rows:
        page.centre(11, when_empty, p.GREY)


def draw_officers(screen: TextScreen, roster: Roster, player: str | None = None) -> None:
    screen.begin("Officers of the line")
    careers = roster.careers
    ranked = sorted((key for key in careers if careers[key].battles), key=lambda key: -careers[key].points)
    rows = [
        f"{p.clean(roster.name_of(key)):23.22}{each.rank:15}{each.points:9}{each.won:6}{each.lost:6}{len(each.medals):8}"
        for key, each in ((key, careers[key]) for key in ranked)
    ]
    heading = f"{'Officer':23}{'Rank':15}{'Points':>9}{'Won':>6}{'Lost':>6}{'Medals':>8}"
    _draw_table(
        screen, heading, rows, ranked.index(player) if player in ranked else None, "Nobody has fought yet."
    )


def draw_daily(screen: TextScreen, roster: Roster, date: str, player: str | None = None) -> None:
    screen.begin("The daily battle", date)
    entries = roster.daily.get(date, [])
    rows = [
        f"{p.clean(roster.name_of(each.player)):38.30}{each.points:9}   {_VERDICTS[each.is_won]}"
        for each in entries
    ]
    own = next((index for index, each in enumerate(entries) if each.player == player), None)
    _draw_table(
        screen, f"{'Officer':38}{'Points':>9}   Result", rows, own, "Nobody has fought today's battle yet."
    )


def draw_results(screen: TextScreen, results: Sequence[Result]) -> None:
    screen.begin("Your results")
    screen.page.box(Rect(18, 3, 44, 17), p.GREEN)
    for y, line in enumerate(table_of(results), 5):
        screen.page.text(22, y, line, p.LIGHT_GREEN if y == 5 else p.WHITE)
