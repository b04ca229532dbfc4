"""The screen on which a competition is set up: its form, its teams, the budget and the clock."""

import copy
from pathlib import Path
from typing import NamedTuple

from chipset.geometry import Rect
from port.engine.chance import Chance
from port.errors import InputError, printable
from port.games.crush.description import TURN_CHOICES
from port.games.crush.league import manager
from port.games.crush.league.characters import CLUB_NAMES
from port.games.crush.league.club import Club
from port.games.crush.league.files import read_team
from port.games.crush.league.office import Office
from port.games.crush.league.results import (
    CLUB_COUNTS,
    SERIES_WINS,
    CompetitionForm,
    CompetitionOptions,
    CompetitionSetUp,
)
from port.games.crush.league.schedule import DIVISION_NAMES
from port.games.crush.rules.setup import READY_MADE, squad_price
from port.games.crush.rules.state import CLOCKS, COLOUR_COUNT, TEAM_NAME_LENGTH
from port.games.crush.screens.league import colours
from port.games.crush.screens.menus import style as s
from port.games.crush.screens.menus.exhibition import CLOCK_LABELS, COACHES, TURN_LABELS
from port.games.crush.screens.menus.page import MenuPage
from port.games.crush.screens.pens import BLACK, JERSEYS
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import choose
from port.toolkits.intuition.gadgets import Button, Cycle, Gadget
from port.toolkits.intuition.requester import ask
from port.toolkits.intuition.save_requesters import SaveRequesters
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow
from port.wording import counted

_BUDGETS = 600, 900, 1200, 1500, 2000
_HEAD, _FOOT, _TOP, _PITCH = Rect(4, 2, 632, 38), Rect(4, 366, 632, 34), 66, 22


class _FormLayout(NamedTuple):
    form: CompetitionForm
    groups: tuple[str, ...]
    summary: str


_FORMS = (
    _FormLayout("league", DIVISION_NAMES, "Ten games each in three divisions, then play-offs."),
    _FormLayout("series", ("Series",), ""),
    _FormLayout(
        "tournament", ("Group A", "Group B", "Group C"), "Three groups and a final, each to two wins."
    ),
)


class TeamRow:
    """The gadgets of one team: its name, colour, coach and players."""

    def __init__(self, index: int) -> None:
        y, self._index = _TOP + _PITCH * index, index
        self.name = StringGadget(Rect(128, y, 136, 19), CLUB_NAMES[index], TEAM_NAME_LENGTH)
        self.colour = Cycle(Rect(268, y, 80, 19), list(JERSEYS), index % COLOUR_COUNT)
        self.coach = Cycle(Rect(352, y, 108, 19), list(COACHES.values()), 2 if index else 0)
        self.players = Button(Rect(464, y, 160, 19), "")
        self.gadgets: list[Gadget] = [self.name, self.colour, self.coach, self.players]
        self.chosen: Club | str | None = None
        """A saved team, a ready-made one's name, "" for nobody, or None for what suits the coach."""

    @property
    def _is_human(self) -> bool:
        return list(COACHES)[self.coach.index] == "human"

    @property
    def _squad(self) -> Club | str:
        usual = list(READY_MADE)[self._index % len(READY_MADE)] if self._is_human else ""
        return usual if self.chosen is None else self.chosen

    @property
    def label(self) -> str:
        if isinstance(squad := self._squad, Club):
            return f"Saved, {squad.value}K"
        if squad:
            return "Ready-made"
        return "To be drafted" if self._is_human else "Drafts its own"

    def club(self, budget: int, names: Chance) -> Club:
        """The club as it is chosen. Raises InputError if it has no name."""
        if not (name := self.name.text.strip()) or not name.isprintable():
            raise InputError(f"Team {self._index + 1} needs a name.")
        club = Club(name, list(COACHES)[self.coach.index], self.colour.index)
        if isinstance(squad := copy.deepcopy(self._squad), Club):
            club.members, club.line_up, club.docbot = squad.members, squad.line_up, squad.docbot
            club.character = squad.character
        elif squad:
            for kind in READY_MADE[squad]:
                Office(club, budget, names).draft(kind)
            manager.provide(Office(club, budget, names), names)
        return club


class NewCompetitionScreen:
    """Lets the player choose a competition's form, options and teams."""

    def __init__(self, desktop: Desktop, teams: Path) -> None:
        self._desktop, self._teams = desktop, SaveRequesters(desktop, teams / "team.json", "TEAM")
        self.rows = [TeamRow(index) for index in range(len(CLUB_NAMES))]
        self.form = Cycle(Rect(14, 8, 156, 26), [each.form.capitalize() for each in _FORMS], hotkey="f")
        wins = [f"First to {counted(each, 'win')}" if each else "No limit of wins" for each in SERIES_WINS]
        self.wins = Cycle(Rect(180, 8, 220, 26), wins, 1, hotkey="w")
        self.count = Cycle(Rect(406, 8, 220, 26), [f"{each} teams" for each in CLUB_COUNTS["series"]], 1)
        self.back = Button(Rect(14, 371, 60, 24), "Title")
        self.budget = Cycle(Rect(80, 373, 132, 19), [f"Budget {each}K" for each in _BUDGETS], 1, hotkey="b")
        self.clock = Cycle(Rect(218, 373, 196, 19), CLOCK_LABELS, hotkey="c")
        self.turns = Cycle(Rect(420, 373, 90, 19), TURN_LABELS, hotkey="u")
        self.start = Button(Rect(514, 371, 112, 24), "Start", hotkey="s")

    @property
    def _form_layout(self) -> _FormLayout:
        return _FORMS[self.form.index]

    @property
    def _rows_in_use(self) -> list[TeamRow]:
        counts = CLUB_COUNTS[self._form_layout.form]
        return self.rows[: counts[self.count.index % len(counts)]]

    def run(self, seed: int) -> Flow[CompetitionSetUp | str]:
        """Returns the set-up, or else "title" or "quit". The seed names ready-made teams' players."""
        self._desktop.screen.set_palette(colours.palette())
        activated: Gadget = self.start
        while True:
            gadgets: list[Gadget] = [
                self.form,
                *([] if self._form_layout.summary else [self.wins, self.count]),
            ]
            gadgets += [gadget for team_row in self._rows_in_use for gadget in team_row.gadgets]
            gadgets += [self.back, self.budget, self.clock, self.turns, self.start]
            with MenuPage(self._desktop, gadgets, activated, self.back, self._draw) as page:
                while (activated := (yield from page.wait())) not in (self.form, self.count):
                    if activated in (self.back, page.quit):
                        return "title" if activated is self.back else "quit"
                    if activated is self.start:
                        try:
                            return self._set_up(seed)
                        except InputError as error:
                            yield from ask(self._desktop, "NOT READY", printable(error))
                    for team_row in self.rows:
                        if activated is team_row.players:
                            yield from self._choose_players(team_row)

    def _set_up(self, seed: int) -> CompetitionSetUp:
        budget, names = _BUDGETS[self.budget.index], Chance(seed).stream(1000)
        clock = [*CLOCKS.values()][self.clock.index]
        options = CompetitionOptions(
            self._form_layout.form,
            budget,
            clock,
            TURN_CHOICES[self.turns.index],
            SERIES_WINS[self.wins.index],
        )
        set_up = CompetitionSetUp(options, [row.club(budget, names) for row in self._rows_in_use])
        set_up.check()
        return set_up

    def _choose_players(self, team_row: TeamRow) -> Flow[None]:
        rows = [("Load a saved team...", ""), ("Nobody yet: the coach drafts", "")]
        rows += [(f"Ready-made: {name}", f"{squad_price(squad)}K") for name, squad in READY_MADE.items()]
        row = yield from choose(self._desktop, "PLAYERS", rows)
        if row:
            team_row.chosen = ("", *READY_MADE)[row - 1]
        elif row == 0 and (club := (yield from self._teams.load(read_team))):
            team_row.chosen, team_row.colour.index = club, club.colour
            team_row.name.set(club.name)

    @property
    def hint(self) -> str:
        for team_row in self._rows_in_use:
            if isinstance(team_row.chosen, Club) and team_row.chosen.value > _BUDGETS[self.budget.index]:
                return f"{team_row.name.text} are over the budget. Raise it, or their coach must cut back."
        return "Start now, or change any team. The button under Players loads a saved one."

    def _draw(self, canvas: Canvas) -> None:
        entered, kind = self._rows_in_use, self._form_layout
        body = Rect(4, 46, 632, 50 + _PITCH * len(entered))
        for x in (60, 578):
            s.pipe(canvas, x, _HEAD.bottom, 6, upright=True)
            s.pipe(canvas, x, body.bottom, _FOOT.y - body.bottom, upright=True)
        for area in (_HEAD, body, _FOOT):
            s.panel(canvas, area)
        if kind.summary:
            s.window(canvas, Rect(180, 10, 446, 22))
            s.write(canvas, Rect(184, 10, 438, 22), kind.summary, s.SHINE, "centre")
        for title, gadget in zip(("Team", "Colour", "Coach", "Players"), entered[0].gadgets, strict=True):
            s.write(canvas, gadget.area._replace(y=_TOP - 15, height=12), title, BLACK, "centre")
        height = _PITCH * len(entered) // len(kind.groups)
        for index, group in enumerate(kind.groups):
            area = Rect(14, _TOP + height * index, 110, height - 3)
            s.window(canvas, area)
            s.write(canvas, area._replace(x=18, width=80), group, s.AMBER, "centre")
        for team_row in entered:
            team_row.players.label = team_row.label
            colours.draw_shirt(canvas, 104, team_row.name.area.y + 5, team_row.colour.index)
        line = Rect(14, body.bottom - 27, 610, 19)
        s.window(canvas, line)
        s.write(canvas, line.inset(6, 0), self.hint, s.AMBER)
