"""CRUSH! as a program: the title, the exhibition screen, play, and the briefing."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from chipset.amiga import Screen
from port.engine.chance import Chance
from port.engine.contract import Event
from port.engine.match import Match
from port.engine.saves import Leave, read_save
from port.errors import InputError, printable
from port.files import unused_name
from port.formats.svx import Sound
from port.games.crush import opponent
from port.games.crush.rules.game import Crush
from port.games.crush.rules.setup import TREASURIES, Entry, new_state
from port.games.crush.rules.state import State
from port.games.crush.screens.controls import KEYS
from port.games.crush.screens.menus import style
from port.games.crush.screens.menus.briefing import brief
from port.games.crush.screens.menus.exhibition import Exhibition
from port.games.crush.screens.menus.lineup import Lineup
from port.games.crush.screens.menus.stage import MODE, open_stage
from port.games.crush.screens.menus.title import title
from port.games.crush.screens.play import Play
from port.games.crush.screens.stage import Preferences
from port.toolkits.intuition.requester import ask
from port.toolkits.intuition.save_requesters import SaveRequesters
from port.toolkits.modes import mode_option
from port.toolkits.program import Flow, Launch

Step: TypeAlias = str | State | Crush
"""A screen's name, a game that has yet to kick off, or one in progress."""
_TITLE_KEYS = {"Quick game": "k", "Exhibition": "e", "Continue": "c", "Load game": "l", "Quit": "q"}

_MENU_KEYS = (
    ("Arrows, Tab", "Move between gadgets, or change one"),
    ("Enter or Space", "Work it, as a click does"),
    ("Esc, Ctrl+Q", "Go back, quit"),
    ("1, 2, 3", "Exhibition: select a team"),
    ("B, R", "Buy the species on show, release a player"),
    ("E, L", "He warps in earlier, later"),
    ("M", "Take a ready-made team"),
    ("A, T, C", "Change the arena, treasury, clock"),
    ("S", "Start the game"),
)


def _load(path: Path) -> Crush:
    return read_save(path, Crush)[0]


def _entries(state: State) -> list[Entry]:
    squads = [
        tuple(player.species for player in state.players if player.team == index)
        for index in range(len(state.teams))
    ]
    return [
        Entry(team.name, team.controller, team.colour, squad)
        for team, squad in zip(state.teams, squads, strict=True)
    ]


class CrushProgram:
    title = "CRUSH!"
    keys: tuple[tuple[str, str], ...] = _MENU_KEYS

    def __init__(self, launch: Launch) -> None:
        if launch.mode is not None and mode_option(launch.mode).name != MODE:
            raise InputError(f"--mode: CRUSH! has one screen mode, {MODE}")
        self._launch = launch
        self._first = None if launch.load is None else _load(launch.load)
        self._desktop = open_stage()
        self._autosave = launch.saves / "autosave.json"
        self._files = SaveRequesters(self._desktop, launch.saves / "game.json")
        self._seed = secrets.randbits(63) if launch.seed is None else launch.seed
        self._games_begun, self._preferences = 0, Preferences()
        self.exhibition = Exhibition(self._desktop, Lineup(self._seed))
        self.play: Play | None = None
        """While a game is on the screen."""
        self.game: Crush | None = None
        """The last that was begun."""

    @property
    def screen(self) -> Screen:
        return self.play.screen if self.play else self._desktop.screen

    @property
    def sound(self) -> Sound | None:
        return self.play.sound if self.play else None

    @property
    def _next_seed(self) -> int:
        return self._seed + self._games_begun

    def run(self) -> Flow[None]:
        step: Step = self._first or "title"
        while step != "quit":
            if isinstance(step, Crush):
                step = yield from self._play(step)
            elif isinstance(step, State):
                step = yield from self._play(*Crush.kick_off(step))
            elif step == "exhibition":
                step = yield from self.exhibition.run(self._next_seed)
            else:
                step = yield from self._title()

    def _title(self) -> Flow[Step]:
        can_continue = self._autosave.is_file()
        choices = {label: key for label, key in _TITLE_KEYS.items() if can_continue or label != "Continue"}
        choice = yield from title(self._desktop, choices)
        if choice == "Quick game":
            drawn = Crush.start(self._next_seed, ("human", "normal", "normal")).state
            return new_state(self._next_seed, _entries(drawn), drawn.arena)
        if choice not in ("Continue", "Load game"):
            return choice.lower()
        self._clear()
        if choice == "Load game":
            return (yield from self._files.load(_load)) or "title"
        try:
            return _load(self._autosave)
        except InputError as error:
            yield from ask(self._desktop, "NOT LOADED", printable(error))
            return "title"

    def _clear(self) -> None:
        self._desktop.screen.set_palette(style.palette())
        self._desktop.show(style.backdrop().pens)

    def _play(self, game: Crush, opening: Sequence[Event] = ()) -> Flow[Step]:
        state, record = game.state, self._launch.record
        if record and self._games_begun:
            record = unused_name(record)
        self._games_begun += 1
        entries = _entries(state)  # before the computer is handed anybody's team
        chance = Chance(state.chance.seed).stream(state.chance.position)
        match = Match(game, {}, opponent.create, chance, self._autosave, record)
        self.game, self.play = game, Play(match, self._launch.saves, opening, self._preferences)
        self.keys = KEYS
        outcome: Step | None = None
        try:
            yield from self.play.run()
        except Leave as leave:
            outcome = leave.to[0] if isinstance(leave.to, tuple) else leave.to
        except GeneratorExit:
            match.keep()
            raise
        self.play, self.keys = None, _MENU_KEYS
        self._clear()
        try:
            match.keep()
        except InputError as error:
            yield from ask(self._desktop, "NOT SAVED", printable(error))
        return outcome or (yield from self._debrief(state, entries))

    def _debrief(self, state: State, entries: Sequence[Entry]) -> Flow[Step]:
        choice = yield from brief(self._desktop, state, ("Play again", "Exhibition", "Title"))
        if choice != "Play again":
            return choice.lower()
        try:
            return new_state(
                self._next_seed, entries, state.arena, max(TREASURIES), state.clock, state.last_turn
            )
        except InputError as error:  # a loaded game may hold teams that could not be entered
            yield from ask(self._desktop, "NOT READY", printable(error))
            return "exhibition"
