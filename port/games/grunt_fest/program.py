"""Grunt Fest as an ANSI program, for the Amiga's terminal, the user's own, or a caller's."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from port.engine.contract import Controller
from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HotSeat
from port.engine.loaded import LoadedGame
from port.engine.results import read_results, results_path
from port.engine.saves import open_save
from port.engine.session import GameSession
from port.engine.unfinished import summarise_save
from port.errors import InputError
from port.folders import unfinished_files
from port.games.grunt_fest import opponent
from port.games.grunt_fest.aftermath import Aftermath
from port.games.grunt_fest.careers import DAILY_LEVEL, Battle, Campaign, daily_seed
from port.games.grunt_fest.hall import FILE_NAME, HallOfFame, LoggedHallOfFame
from port.games.grunt_fest.rules.game import GruntFest
from port.games.grunt_fest.rules.setup import Terms
from port.games.grunt_fest.rules.state import PRACTICE, View
from port.games.grunt_fest.screens import career_screens, help, loading, results, tables, title_screens, words
from port.games.grunt_fest.screens.battle import BattleScreens
from port.games.grunt_fest.screens.text_screen import QuitProgram, TextScreen
from port.games.grunt_fest.service import ServiceRecord, today
from port.toolkits.ansi.console import Console
from port.toolkits.ansi.door_call import Caller, DoorCall
from port.toolkits.launch import Launch
from port.toolkits.program import Flow, Program

_MENU = {
    "p": "Play now",
    "n": "New battle",
    "a": "Campaign",
    "d": "Daily battle",
    "u": "Duel for two",
    "r": "Career",
    "f": "Hall of Fame",
    "v": "Vehicles",
    "h": "Help",
    "q": "Quit",
}


class GruntFestProgram:
    """The title menu, the battles and the Hall of Fame.

    Only a local player with a `launch` has saves and recordings. A caller has a career.
    """

    title = "Grunt Fest"
    keys: tuple[tuple[str, str], ...] = (
        ("Arrows, Tab", "Move between cards, targets or menu lines"),
        ("Enter, Space or a click", "Take the one that is lit; draw a card"),
        ("1 to 7", "Pick a card or a target"),
        ("X", "Discard a card instead of playing one"),
        ("Z", "Discard a dead card at once"),
        ("A", "Draw automatically, or stop that"),
        ("Esc or right click", "Go back"),
        ("L, H, V", "The battle log, the rules and odds, the vehicles"),
        ("S, Q", "Save the battle, leave it"),
        ("Ctrl+Q", "Quit"),
    )

    def __init__(
        self,
        console: Console,
        hall: HallOfFame,
        seed: int | None = None,
        launch: Launch | None = None,
        caller: Caller | None = None,
        door: DoorCall | None = None,
    ) -> None:
        self.console, self._caller = console, caller
        log = door.log if door else lambda error: launch.warn(str(error)) if launch else None
        self._record = ServiceRecord(
            hall, caller.name if caller else None, log, door.bulletins if door else None
        )
        self._launch = launch = None if caller else launch
        self._screen = TextScreen(console, caller)
        self._session = (
            launch.session(opponent.create)
            if launch
            else GameSession(None, opponent.create, seed, None, print)
        )
        self._first = launch.first_game(partial(open_save, rules=GruntFest)) if launch else None
        self._seat = 0
        self._level: Controller = "normal"
        self._usable_cards = bool(launch and "usable-cards" in launch.options)
        self.game: GruntFest | None = None
        """The last battle that was begun."""

    def run(self) -> Flow[None]:
        self._record.publish()
        with suppress(QuitProgram):
            if self._first:
                yield from self._guarded(self._play(self._first))
            elif self._launch and self._launch.first_screen:
                yield from self._guarded(self._run_menu_item(self._launch.first_screen))
            while (
                key := (yield from title_screens.title(self._screen, self._menu(), self._extra_keys()))
            ) != "q":
                yield from self._guarded(self._run_menu_item(key))

    def _menu(self) -> dict[str, str]:
        return {"c": "Continue", **_MENU} if self._launch and unfinished_files(self._launch.saves) else _MENU

    def _saved(self) -> list[Path]:
        return loading.saved_battles(self._launch.saves) if self._launch else []

    def _extra_keys(self) -> dict[str, str]:
        return {"l": "Load a battle"} if self._saved() else {}

    def _guarded(self, flow: Flow[object]) -> Flow[None]:
        """Run a flow, and show any error. A caller is told nothing of the board's files."""
        try:
            yield from flow
        except InputError as error:
            if self._caller:
                self._record.log(error)
            text = "The Hall of Fame is out of order. Please tell the sysop." if self._caller else str(error)
            yield from self._screen.notice("Trouble", text)

    def _run_menu_item(self, key: str) -> Flow[None]:
        if key in ("c", "l"):
            choose = loading.choose_unfinished if key == "c" else loading.choose_save
            if path := (
                yield from choose(self._screen, self._session.saves, partial(summarise_save, rules=GruntFest))
            ):
                yield from self._play(open_save(path, GruntFest))
        elif key == "v":
            yield from help.briefing(self._screen)
        elif key == "h":
            yield from help.rules(self._screen)
        elif key == "f":
            yield from results.hall_of_fame(self._screen, self._record.hall.entries())
        elif key == "r":
            yield from self._show_career()
        elif key == "a":
            yield from self._campaign()
        elif key == "d":
            yield from self._daily_battle()
        elif key == "u":
            yield from self._start(["human", "human"], Terms(self._usable_cards))
        elif key == "p" or (yield from self._choose_battle()):
            controllers = [self._level, self._level]
            controllers[self._seat] = "human"
            yield from self._start(controllers, Terms(self._usable_cards))

    def _choose_battle(self) -> Flow[bool]:
        """Ask for a side, a level and the house rule. Returns False if the player goes back."""
        while (seat := (yield from title_screens.choose_side(self._screen, self._seat))) is not None:
            self._seat = seat
            if chosen := (
                yield from title_screens.choose_level(self._screen, seat, self._level, self._usable_cards)
            ):
                self._level, self._usable_cards = chosen
                return True
        return False

    def _show_career(self) -> Flow[None]:
        screen, record, key = self._screen, self._record, "c"
        pages = {"c": "Career", "o": "Officers"} | ({"r": "Results"} if self._launch else {})
        while key in pages:
            if key == "c":
                career_screens.draw_career(screen, record.career())
            elif key == "o":
                tables.draw_officers(screen, record.roster.read(), record.key)
            else:
                tables.draw_results(screen, read_results(results_path(self._session.saves), GruntFest.name))
            others = [page for page in pages.items() if page[0] != key]
            key = yield from screen.read_page("Press a letter, or any other key for the main menu.", *others)

    def _campaign(self) -> Flow[None]:
        """Brief and fight one battle after another, until the campaign ends or the player leaves."""
        screen, record = self._screen, self._record
        if not record.career().campaign:
            if (seat := (yield from title_screens.choose_side(screen, self._seat))) is None:
                return
            with record.changing_career() as career:
                career.campaign, career.campaigns_begun = Campaign(seat), career.campaigns_begun + 1
        while campaign := (career := record.career()).campaign:
            career_screens.draw_briefing(screen, campaign)
            keys = ("g", "Give up the campaign"), ("escape", "Back")
            key = yield from screen.read_page("Press Enter to fight.", *keys)
            if key == "g" and (yield from screen.read_page("Give it up for good? Press Y or N.")) == "y":
                with record.changing_career() as career:
                    career.campaign = None
            elif key in ("escape", "q") or (
                key in ("enter", "click") and not (yield from self._start(*career.campaign_battle()))
            ):
                return

    def _daily_battle(self) -> Flow[None]:
        """Show the day's table, and fight its battle. Only a player's first try counts, finished or not."""
        screen, record, date = self._screen, self._record, today()
        while True:
            is_first_try = record.career().last_daily != date
            tables.draw_daily(screen, record.roster.read(), date, record.key)
            text = (
                "Everybody gets the same deal, and one try." if is_first_try else "You have had today's try."
            )
            key = yield from screen.read_page(
                f"{text} Press Enter to {'fight' if is_first_try else 'practise'}.", ("escape", "Back")
            )
            if key != "enter":
                return
            with record.changing_career() as career:
                is_first_try, career.last_daily = career.last_daily != date, date
            terms = Terms(occasion=f"daily {date}" if is_first_try else PRACTICE)
            game = GruntFest.start(daily_seed(date), ["human", DAILY_LEVEL], terms)
            if not (yield from self._play(LoadedGame(game, {}))):
                return

    def _start(self, controllers: Sequence[Controller], terms: Terms) -> Flow[bool]:
        return self._play(LoadedGame(GruntFest.start(self._session.seed, controllers, terms), {}))

    def _play(self, loaded: LoadedGame[GruntFest]) -> Flow[bool]:
        """Fight a battle, and any rematches. Returns False if one is left unfinished."""
        while True:
            game = self.game = loaded.game
            controllers, was_over, aftermath = game.controllers, game.is_over, None
            try:
                with self._session.playing(loaded, may_send=False) as hot_seat, suppress(ExitMatch):
                    people = list(filter(hot_seat.is_local_person, game.human_seats))
                    seat = game.state.current if people[1:] else min(people, default=0)
                    try:
                        yield from self._fight(hot_seat, seat, bool(loaded.source))
                    finally:  # a result counts even if the call drops before it is shown
                        if (status := hot_seat.status).is_over:
                            counts = len(people) == len(status.human_seats) == 1 and not (
                                was_over or game.is_practice
                            )
                            seat = status.winner or 0 if people[1:] else seat
                            battle = Battle(game.id, hot_seat.bystander.view(), status, seat)
                            aftermath = Aftermath(self._screen, self._record, battle, counts)
                if not (aftermath and (yield from aftermath.run(offers_rematch=not loaded.remote))):
                    return bool(aftermath)
            finally:
                if aftermath:
                    aftermath.close()
            loaded = LoadedGame(
                GruntFest.start(self._session.seed, controllers, Terms(game.state.usable_cards)), {}
            )

    def _fight(self, hot_seat: HotSeat[View], seat: int, is_resumed: bool) -> Flow[None]:
        battle = BattleScreens(self._screen, hot_seat, seat, self._launch.saves if self._launch else None)
        with suppress(InputError):  # the battle goes on without the career, whose fault is told after it
            battle.draws_automatically = self._record.career().draws_automatically
        view, was_automatic = battle.field.view, battle.draws_automatically
        if is_resumed:
            battle.narrator.note(words.LogLine(f"The battle resumes in round {view.round}."))
        else:
            battle.narrator.note((yield from title_screens.toss(self._screen, view.first, seat)))
        try:
            yield from battle.run()
        finally:
            if battle.draws_automatically != was_automatic:
                with suppress(InputError), self._record.changing_career() as career:
                    career.draws_automatically = battle.draws_automatically


def terminal_program(launch: Launch) -> GruntFestProgram:
    """The game for a local player, on any ANSI screen."""
    return GruntFestProgram(Console(), HallOfFame(launch.saves / FILE_NAME), launch.seed, launch)


def create(launch: Launch) -> Program:
    """The game on the Amiga display, which a terminal or a door has no need to import."""
    from port.toolkits.ansi.amiga import AmigaTerminal

    return AmigaTerminal(terminal_program(launch), launch.options.get("baud"), launch.mode)


def door_program(call: DoorCall) -> GruntFestProgram:
    """The game for a caller on a bulletin board."""
    hall = LoggedHallOfFame(call.scores or call.saves / FILE_NAME, call.log)
    return GruntFestProgram(call.console, hall, call.seed, caller=call.caller, door=call)
