"""The competition's home screen: its tables, what comes next, and the way there."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from chipset.geometry import Rect
from port.games.crush.league.results import CompetitionView
from port.games.crush.screens.league import colours, history, tables
from port.games.crush.screens.menus import style as s
from port.games.crush.screens.menus.page import MenuPage
from port.games.crush.screens.menus.widgets import ClickZone
from port.games.crush.screens.pens import BLACK, WHITE
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Button, Cycle, Toggle
from port.toolkits.intuition.text import own_typeface, system_typeface
from port.toolkits.program import Flow
from port.wording import counted

_HEAD, _BODY = Rect(4, 2, 632, 34), Rect(4, 42, 632, 248)
_NEXT, _FOOT = Rect(4, 296, 632, 64), Rect(4, 366, 632, 34)
_TABS = {
    "Standings": tables.standings,
    "Fixtures": tables.fixtures,
    "Leaders": tables.leaders,
    "Champions": tables.champions,
    "Records": history.records,
    "News": history.news,
}
KEYS = (
    ("S, F, L, C, E, N", "Standings, fixtures, leaders, champions, records, news"),
    ("G", "Turn the table's page"),
    ("P, R", "Play your game; resume it"),
    ("W, R, A", "Computers' games: watch, resolve, resolve all"),
    ("O, I", "The office; leave it to the assistant"),
    ("B, click a name", "A club's roster and form"),
    ("Y, X", "The trophy; the next season"),
    ("V, T", "Save as; the title"),
)
_HOTKEYS = {
    "Resolve all": "a",
    "Next season": "x",
    "Trophy": "y",
    "Save as": "v",
    "Resume": "r",
    "Clubs": "b",
    "Records": "e",
}


def what_next(competition: CompetitionView) -> tuple[str, list[str]]:
    """Advice on what comes next, and the labels of the buttons that do it; the likeliest last."""
    if competition.next_fixture is None:
        return "The title is decided. Next season begins again with the same teams.", [
            "Trophy",
            "Next season",
        ]
    if competition.why_not_play:
        return competition.why_not_play, []
    turn, venue = competition.turn_in_progress, competition.venue(competition.next_fixture)
    where = f" in {venue[1].name}" if venue else ""
    if not competition.needs_a_person:
        now = f"Paused in turn {turn}." if turn else f"Computers meet{where}."
        until = "up to yours" if competition.human_clubs else "to the end"
        return f"{now} Watch, or Resolve one or all {until}.", ["Watch", "Resolve", "Resolve all"]
    if turn:
        return f"Your game is in turn {turn}. Resume it.", ["Resume"]
    return f"You play next{where}. Get ready in the Office, then Play.", ["Play"]


def _how_it_is_won(competition: CompetitionView) -> str:
    options = competition.options
    if options.form == "series":
        wins = counted(options.wins, "win")
        return f"The first to {wins} takes the series." if options.wins else "The series has no end."
    if competition.groups():
        return "Two wins decide; after three games, the first win."
    return "The top three of each division reach the play-offs."


def club_in_mind(competition: CompetitionView) -> int | None:
    """The person's club that plays soonest, if there is any."""
    coming = (club for each in competition.fixtures if not each.played for club in each.clubs)
    return next(
        (club for club in (*coming, *competition.human_clubs) if club in competition.human_clubs), None
    )


def _attention(competition: CompetitionView, club: int) -> tuple[str, int]:
    name = competition.clubs[club].name
    if club not in competition.needs:
        return f"The assistant runs the office of {name}.", s.SHINE
    if not (needs := competition.needs[club]):
        return f"{name} are in good order.", s.SHINE
    return f"{name if competition.human_clubs[1:] else 'To do'}: {', '.join(needs)}.", WHITE


@dataclass(eq=False)
class _PlaceZone(ClickZone):
    """A part of the page that remembers where it was clicked."""

    place: tuple[int, int] = 0, 0

    def drag(self, x: int, y: int) -> bool:
        self.place = x, y
        return False


class HubScreen:
    """Shows a competition's tables under six tabs, and the buttons that lead on."""

    def __init__(self, desktop: Desktop, competition: CompetitionView) -> None:
        self._desktop, self._competition = desktop, competition
        self.tabs, x = list[Toggle](), 168
        for label in _TABS:
            area = Rect(x, 9, system_typeface().width(label) + 16, 19)
            self.tabs.append(Toggle(area, label, not self.tabs, hotkey=_HOTKEYS.get(label, label[0].lower())))
            x = area.right + 2
        self.pager = Cycle(Rect(436, 48, 192, 18), [""], hotkey="g")
        self.buttons: dict[str, Button] = {}
        self._pages = tables.TablePages({})
        self._advice = ""
        self.assistant = Toggle(Rect(540, 337, 84, 15), "Assistant", hotkey="i")
        self._tables, self._clubs = _PlaceZone(Rect(12, 69, 616, 266)), dict[Rect, int]()
        self.club = 0
        """The club that "Clubs" or "Assistant" was last pressed for."""

    def _open(self, tab: Toggle) -> None:
        for each in self.tabs:
            each.on = each is tab
        self._pages = _TABS[tab.label](self._competition)
        self.pager.labels, self.pager.index = list(self._pages.tables), self._pages.first
        self.pager.enabled = len(self.pager.labels) > 1

    def refresh(self, competition: CompetitionView) -> None:
        """Take a newer view of the competition, and keep to the same tab."""
        self._competition = competition
        self._advice = what_next(self._competition)[0]
        self._open(next(tab for tab in self.tabs if tab.on))

    def _page(self) -> MenuPage:
        buttons = list(self.buttons.values())
        club = club_in_mind(self._competition)
        self.assistant.on = club not in self._competition.needs
        gadgets = [
            *self.tabs,
            self.pager,
            *([] if club is None else [self.assistant]),
            *buttons,
            self._tables,
        ]
        return MenuPage(self._desktop, gadgets, buttons[-1], buttons[0], self._draw)

    @contextmanager
    def behind(self) -> Iterator[MenuPage]:
        """Keep the hub on the screen while a requester is open over it."""
        with self._page() as page:
            page.focus = None
            page.draw()
            yield page

    def run(self, competition: CompetitionView) -> Flow[str]:
        """Returns the label of the button pressed, or "Quit". A click on a club's name is "Clubs"."""
        self._desktop.screen.set_palette(colours.palette())
        onward = what_next(competition)[1]
        left = ["Title", "Save as", "Clubs", *(["Office"] if competition.human_clubs else [])]
        areas = [Rect(14 + 68 * index, 371, 64, 24) for index in range(len(left))]
        areas += [Rect(632 - 114 * index, 371, 108, 24) for index in range(len(onward), 0, -1)]
        self.buttons = {
            label: Button(area, label, hotkey=_HOTKEYS.get(label, label[0].lower()))
            for label, area in zip(left + onward, areas, strict=True)
        }
        self.refresh(competition)
        self.club = club_in_mind(competition) or 0
        with self._page() as page:
            while not isinstance(activated := (yield from page.wait()), Button):
                if activated is self.assistant:
                    return self.assistant.label
                if isinstance(activated, Toggle):
                    self._open(activated)
                elif activated is self._tables:
                    page.focus = self.buttons[(left + onward)[-1]]
                    for club in (
                        club for area, club in self._clubs.items() if area.contains(*self._tables.place)
                    ):
                        self.club = club
                        return "Clubs"
        return activated.label

    def _draw(self, canvas: Canvas) -> None:
        competition = self._competition
        for x in (60, 320, 578):
            for area in (_HEAD, _BODY, _NEXT):
                s.pipe(canvas, x, area.bottom, 6, upright=True)
        for area in (_HEAD, _BODY, _NEXT, _FOOT):
            s.panel(canvas, area)
        s.window(canvas, Rect(12, 7, 152, 24))
        title = f"{competition.options.form.capitalize()}, season {competition.season}"
        s.heading(canvas, Rect(14, 9, 148, 20), title, s.AMBER, "centre")
        s.write(canvas, Rect(16, 49, 416, 16), _how_it_is_won(competition), BLACK)
        self._clubs = tables.draw(
            canvas, Rect(12, 69, 616, 215), list(self._pages.tables.values())[self.pager.index]
        )
        s.window(canvas, _NEXT.inset(8, 5))
        s.heading(canvas, Rect(17, 304, 146, 20), competition.stage_name)
        fixture = competition.next_fixture
        jerseys = competition.jerseys(fixture) if fixture else None
        for place, index in enumerate(fixture.clubs if fixture else competition.champions[-1:]):
            club, x = competition.clubs[index], 166 + 152 * place
            colour = colours.PENS[jerseys[place] if jerseys else club.colour]
            colours.draw_badge(canvas, x + 2, 304, competition.character_of(index).badge, colour)
            self._clubs[Rect(x, 304, 150, 20)] = index
            pen = WHITE if club.controller == "human" else s.SHINE
            s.heading(canvas, Rect(x + 26, 304, 124, 20), club.name, pen)
        s.write(canvas, Rect(17, 325, 608, 13), self._advice, s.RED if competition.why_not_play else s.AMBER)
        if (own := club_in_mind(competition)) is not None:
            text, pen = _attention(competition, own)
            face = system_typeface() if system_typeface().width(text) <= 520 else own_typeface("narrow/7")
            canvas.text(Rect(17, 339, 520, 13), text, face, pen)
