"""After a battle: the result, the winner's name, and the Leaders Hall of Fame."""

from collections.abc import Sequence

from chipset.geometry import Rect
from port.engine.updates import Status
from port.games.grunt_fest.hall import HALL_SIZE, UNSIGNED, HallEntry
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.score import score_parts
from port.games.grunt_fest.rules.state import View, strength
from port.games.grunt_fest.screens import art, words
from port.games.grunt_fest.screens.battlefield import NATION_INKS, NEWS_INKS
from port.games.grunt_fest.screens.text_screen import PROMPT_ROW, TextScreen
from port.toolkits.ansi import page as p
from port.toolkits.program import Flow

_LONGEST_NAME = 20
_ASKING = "You make the Hall of Fame! Type your name, then Enter: "


def draw_result(screen: TextScreen, view: View, status: Status, seat: int) -> None:
    page, winner, parts = screen.page, status.winner, score_parts(view, status)
    verdict = "A TIE" if winner is None else "VICTORY" if winner == seat else "DEFEAT"
    screen.begin(
        f"{verdict} for {t.NATIONS[seat]}" if len(status.human_seats) == 2 else verdict, f"Round {view.round}"
    )
    screen.draw_art(0, 2, art.banner("tie" if winner is None else verdict.lower()))
    if winner is None:
        for nation, x in zip(t.NATIONS, (12, 58), strict=True):
            screen.draw_art(x, 4, art.vehicle(nation, "TNK"))
    ending = words.ending(view, status, seat)
    assert ending
    page.centre(9, ending.text, NEWS_INKS[ending.good])
    page.box(Rect(1, 11, 38, 10), p.GREEN)
    page.text(3, 11, " After action ", p.LIGHT_GREEN)
    for y, label in enumerate(("Units left", "Units lost", "Men left", "Men lost", "Strength"), 15):
        page.text(4, y, label)
    for x, index in ((19, seat), (28, 1 - seat)):
        platoon = view.platoons[index]
        page.text(x, 12, f"{'You' if index == seat else 'Enemy':>8}", p.WHITE)
        page.text(x, 13, f"{t.NATIONS[index]:>8}", NATION_INKS[index])
        men = sum(unit.men for unit in platoon)
        figures = len(platoon), view.units_lost[index], men, view.men_lost[index], strength(platoon)
        for y, figure in enumerate(figures, 15):
            page.text(x, y, f"{figure:8}", p.WHITE)
    area = Rect(41, 11, 38, 10)
    page.box(area, p.GREEN)
    page.text(43, 11, " The enemy's score " if winner == 1 - seat else " Your score ", p.LIGHT_GREEN)
    if winner is None:
        page.centre(15, "A tie earns no points.", area=area)
        return
    for y, (label, points) in enumerate(parts.items(), 13):
        page.text(page.text(44, y, f"{label:26}"), y, f"{points:6}", p.WHITE)
    page.text(44, 17, "─" * 32, p.DARK_GREY)
    page.text(44, 18, f"{'Total':26}{sum(parts.values()):6}", p.YELLOW)


class NamePrompt:
    """Asks for the winner's name. It keeps what has been typed, in case the program ends meanwhile."""

    def __init__(self) -> None:
        self._typed = ""

    @property
    def name(self) -> str:
        return self._typed.strip() or UNSIGNED

    def ask(self, screen: TextScreen) -> Flow[None]:
        self._typed = ""
        screen.say(_ASKING, end="")
        while True:
            screen.prompt(_ASKING, ("enter", "Sign"), ("backspace", "Rub out"))
            x = screen.page.text(3 + len(_ASKING), PROMPT_ROW, self._typed, p.YELLOW)
            screen.console.cursor = x, PROMPT_ROW
            key = yield from screen.raw_key()
            if key in ("enter", "escape"):
                screen.say()
                return
            if key in ("backspace", "delete") and self._typed:
                self._typed = self._typed[:-1]
                screen.say(end="\b \b")
            elif len(key) == 1 and len(self._typed) < _LONGEST_NAME:
                self._typed += p.clean(key)
                screen.say(key, end="")


def draw_hall(screen: TextScreen, entries: Sequence[HallEntry], rank: int | None = None) -> None:
    """Draw the Hall of Fame, with any `rank` that the player has just won lit."""
    page = screen.page
    screen.begin("Leaders Hall of Fame")
    screen.draw_art(0, 1, art.banner("hall"))
    page.box(Rect(1, 7, 78, 15), p.BROWN, frame=p.DOUBLE)
    page.text(4, 8, f"    {'Leader':30}{'Score':>7}   {'Side':6}{'Against':9}Date", p.LIGHT_GREEN)
    page.text(3, 9, "─" * 74, p.DARK_GREY)
    for index in range(HALL_SIZE):
        y = 10 + 2 * index
        if index >= len(entries):
            page.text(4, y, f"{index + 1}.  (vacant)", p.DARK_GREY)
            continue
        entry = entries[index]
        page.fill(Rect(3, y, 74, 1), paper=p.GREEN if index + 1 == rank else p.BLACK)
        page.text(4, y, f"{index + 1}.  {p.clean(entry.name):30.30}", p.WHITE if index else p.YELLOW)
        page.text(38, y, f"{entry.score:7}"[:7], p.YELLOW)
        page.text(
            48,
            y,
            f"{entry.nation:6.5}{entry.level:9.8}{entry.date:.10}",
            p.WHITE if index + 1 == rank else p.GREY,
        )


def hall_of_fame(screen: TextScreen, entries: Sequence[HallEntry], rank: int | None = None) -> Flow[None]:
    draw_hall(screen, entries, rank)
    yield from screen.read_page(f"{f'You take place {rank}. ' if rank else ''}Press a key to go on.")
