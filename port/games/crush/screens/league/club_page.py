"""A club as its rivals know it: its character, home, form and roster. A person picks his home and badge."""

from collections.abc import Callable

from chipset.geometry import Rect
from port.games.crush.league import schedule
from port.games.crush.league.characters import BADGES
from port.games.crush.league.club import Member
from port.games.crush.league.results import CompetitionView
from port.games.crush.rules.arena_files import own_arenas
from port.games.crush.rules.state import Style
from port.games.crush.screens.league.colours import draw_badge
from port.games.crush.screens.menus import style as s
from port.games.crush.screens.menus import widgets as w
from port.games.crush.screens.menus.page import MenuPage
from port.games.crush.screens.pens import BLACK, GREEN, STEEL, TEAMS, WHITE
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Button, Cycle, Gadget
from port.toolkits.program import Flow, KeyDown
from port.wording import counted

KEYS = (("P, N", "The previous or next club"), ("H, B", "Your own club: its home arena, its badge"))
_HEAD, _HOME, _ROSTER = Rect(4, 2, 420, 150), Rect(432, 2, 204, 182), Rect(4, 158, 420, 202)
_FORM, _FOOT = Rect(432, 190, 204, 170), Rect(4, 366, 632, 34)
_STYLES: dict[Style, str] = {
    "balanced": "They run and they fight, as the game asks.",
    "running": "They go for the ball and the goal, and leave the brawling to others.",
    "brawling": "They would sooner break a player than chase the ball.",
    "guarding": "They keep their carrier safe, and take their time.",
}
_ROSTER_ROWS, _GAMES_SHOWN = 12, 8


def _roster_row(member: Member, is_starter: bool) -> list[tuple[str, int]]:
    state = (
        (f"Out {member.games_out}", s.RED)
        if member.games_out
        else ("Plays", GREEN)
        if is_starter
        else ("Bench", STEEL)
    )
    figures = member.experience, len(member.skills)
    words = [(member.name, WHITE), (member.species, s.SHINE), (member.rank.name, s.SHINE)]
    return [*words, *((str(each), s.SHINE) for each in figures), state]


def _draw_head(canvas: Canvas, competition: CompetitionView, index: int) -> None:
    club, character = competition.clubs[index], competition.character_of(index)
    (record,) = schedule.standings([index], competition.fixtures)
    s.window(canvas, _HEAD.inset(7, 7))
    draw_badge(canvas, 22, 28, character.badge, TEAMS[0], 5)
    s.heading(canvas, Rect(124, 16, 288, 20), club.name, TEAMS[0])
    if club.controller == "human":
        lines = ["Coached by a person."]
    else:
        favoured = " and ".join(character.favoured)
        lines = [f"Coach: {club.controller}. {_STYLES[character.style]}"]
        lines += [f"They favour the {favoured}."] if favoured else []
    s.look().paragraph(canvas, Rect(124, 42, 288, 56), " ".join(lines), s.SHINE)
    season = f"Won {record.wins}, drawn {record.draws}, lost {record.losses}"
    titles = counted(competition.champions.count(index), "title")
    s.write(canvas, Rect(124, 104, 288, 12), f"{season}; {titles}.", WHITE)
    s.write(canvas, Rect(124, 118, 288, 12), f"Worth {club.value}K, without any equipment.", s.SHINE)


def _draw_form(canvas: Canvas, competition: CompetitionView, index: int) -> None:
    played = [each for each in competition.fixtures if each.played and index in each.clubs]
    rows = [
        [
            (each.stage.removesuffix(" play-off"), s.SHINE),
            ("Won", GREEN)
            if each.winner == index
            else ("Drew", s.SHINE)
            if each.winner is None
            else ("Lost", s.RED),
            (str(each.tallies[each.clubs.index(index)].tiles_rushed), s.SHINE),
        ]
        for each in played[-_GAMES_SHOWN:]
    ]
    columns = w.Column("Form", 80, "left"), w.Column("", 40, "left"), w.Column("Rushed", 54)
    w.table(
        canvas, _FORM.inset(7, 7), columns, rows or [[("No game yet", STEEL), ("", STEEL), ("", STEEL)]], 16
    )


def _draw(canvas: Canvas, competition: CompetitionView, index: int, home: Cycle) -> None:
    club = competition.clubs[index]
    for x, y, length in ((60, 152, 6), (364, 152, 6), (534, 184, 6), (60, 360, 6), (534, 360, 6)):
        s.pipe(canvas, x, y, length, upright=True)
    for area in (_HEAD, _HOME, _ROSTER, _FORM, _FOOT):
        s.panel(canvas, area)
    _draw_head(canvas, competition, index)
    _draw_form(canvas, competition, index)
    if not competition.options.rules.has_home_arenas:
        s.window(canvas, _HOME.inset(7, 7))
        s.look().paragraph(
            canvas,
            _HOME.inset(16, 60),
            "In this competition, the arena of each game is drawn by lot.",
            s.SHINE,
            "centre",
        )
    else:
        w.draw_arena(canvas, Rect(440, 33, 188, 144), own_arenas()[home.index])
        if not home.enabled:
            s.write(canvas, home.area, f"Home: {own_arenas()[home.index].name}", BLACK, "centre")
    starters = club.starters()
    members = [*starters, *(each for each in club.members if each not in starters)]
    title = "Roster" if len(members) <= _ROSTER_ROWS else f"{_ROSTER_ROWS} of {len(members)}"
    columns = [w.Column(title, 96, "left"), w.Column("Species", 76, "left"), w.Column("Rank", 68, "left")]
    columns += [w.Column("Exp.", 42), w.Column("Skills", 54), w.Column("", 52)]
    rows = [_roster_row(each, each in starters) for each in members[:_ROSTER_ROWS]]
    w.table(canvas, _ROSTER.inset(7, 7), columns, rows, 14)


def _show_one(
    desktop: Desktop, view: Callable[[], CompetitionView], index: int, choose: Callable[[int, str, int], None]
) -> Flow[int]:
    """Returns 1 or -1 for another club, or 0 to leave."""
    competition, names = view(), [each.name for each in own_arenas()]
    club, character = competition.clubs[index], competition.character_of(index)
    desktop.screen.set_palette(s.palette([club.colour]))
    is_own = club.controller == "human"
    home = Cycle(Rect(440, 9, 188, 20), names, names.index(character.home), hotkey="h")
    home.enabled = is_own and competition.options.rules.has_home_arenas
    badge = Cycle(Rect(104, 373, 150, 20), [f"Badge: {each}" for each in BADGES], character.badge, hotkey="b")
    back = Button(Rect(14, 371, 80, 24), "Back")
    steps: dict[Gadget, int] = {
        Button(Rect(404, 371, 108, 24), "Previous", hotkey="p"): -1,
        Button(Rect(518, 371, 108, 24), "Next", hotkey="n"): 1,
    }
    gadgets = [back, *steps, *([badge] if is_own else []), *([home] if home.enabled else [])]
    with MenuPage(
        desktop, gadgets, back, back, lambda canvas: _draw(canvas, competition, index, home)
    ) as page:
        while (activated := (yield from page.wait())) in (home, badge):
            choose(index, names[home.index], badge.index)
            competition = view()
    if activated is page.quit:
        desktop.put_back(KeyDown("q", amiga=True))
    return steps.get(activated, 0)


def show_clubs(
    desktop: Desktop, view: Callable[[], CompetitionView], index: int, choose: Callable[[int, str, int], None]
) -> Flow[None]:
    """Show a club, and any others in turn. `choose` is told a person's club with its new home and badge."""
    while step := (yield from _show_one(desktop, view, index, choose)):
        index = (index + step) % len(view().clubs)
