"""The menus, and what each item does."""

from chipset.geometry import Rect
from port.engine.exit_match import ExitMatch
from port.games.steel_fortress.description import DESCRIPTION
from port.games.steel_fortress.rules.orders import EndTurn
from port.games.steel_fortress.rules.state import OPEN_SET_UP, SETTING_UP, Phase
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens import words
from port.games.steel_fortress.screens.cards import choose_card
from port.games.steel_fortress.screens.context import MatchContext
from port.games.steel_fortress.screens.help import show_help
from port.games.steel_fortress.screens.narrator import PACES
from port.games.steel_fortress.screens.passwords import bring_out_hidden_armies
from port.games.steel_fortress.screens.players import change_players
from port.games.steel_fortress.screens.standing_orders import leave_standing_orders
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.menus import Menu, MenuItem, is_menu_input, pick
from port.toolkits.intuition.requester import Requester, ask, button_row, centred
from port.toolkits.program import Flow, Input, Timer

_LOSS = "LOSS"


class _DispatchList(ListGadget):
    """A list in which the viewer's losses stand out."""

    def pen_of(self, index: int, look: Look) -> int:
        return p.PINK if self.rows[index][1] else look.shine


class Commands:
    """The menus of a match. Each item, and each of the panel's buttons, is a command with a name."""

    def __init__(self, context: MatchContext) -> None:
        self._context, self._screen, self._narrator = context, context.screen, context.narrator

    def available(self, is_own_turn: bool) -> set[str]:
        """Which of the Turn menu's commands can be used. `is_own_turn` is a person's, past the hand-over."""
        context, view = self._context, self._context.view
        is_playing = is_own_turn and view.phase is Phase.PLAY
        allowed = {
            "cards": is_playing and not view.has_attacked,
            "hidden": view.phase not in SETTING_UP and bool(context.hot_seat.status.people_in_play),
            "end turn": is_playing or (is_own_turn and view.phase is Phase.REGROUP),
            "orders": is_own_turn and view.phase not in SETTING_UP,
            "quick set-up": view.phase in OPEN_SET_UP and not context.wants_quick_set_up,
        }
        return {name for name, able in allowed.items() if able}

    def next_choice(self, timer: Timer | None = None) -> Flow[int | str | None]:
        """Wait for a menu item or a result of `MapScreen.read_input`; "timed out" if the timer ends."""
        desktop = self._context.desktop
        while (event := (yield from desktop.next_input(timer))) is not None:
            if is_menu_input(desktop, event):
                return (yield from self.pick_from_menus(event))
            if (choice := self._screen.read_input(event)) is not None:
                return choice
        return "timed out"

    def pick_from_menus(self, event: Input) -> Flow[str | None]:
        """Follow up an input that reaches for the menus, and return the command that is chosen."""
        return pick(self._context.desktop, self._menus(), event)

    def _menus(self) -> list[Menu[str]]:
        able = self._screen.buttons
        game = [
            MenuItem("Restart...", "restart", "r"),
            MenuItem("Save game...", "save", "s"),
            MenuItem("Load game...", "load", "l"),
            MenuItem("Players...", "players"),
            MenuItem("Results...", "results"),
            MenuItem("Help...", "help", "i"),
            MenuItem("About...", "about"),
            MenuItem("Quit...", "quit", "q"),
        ]
        turn = [
            MenuItem("Play cards...", "cards", "p", "cards" in able),
            MenuItem("Hidden Armies...", "hidden", "h", "hidden" in able),
            MenuItem("Standing orders...", "orders", "o", "orders" in able),
            MenuItem("End Turn", "end turn", "e", "end turn" in able),
            MenuItem("Dispatches...", "dispatches", "d"),
            MenuItem("Quick set-up...", "quick set-up", "u", "quick set-up" in able),
        ]
        paces = [MenuItem(pace, pace, checked=pace == self._narrator.pace) for pace in PACES]
        colours = MenuItem("Colour by owner", "colours", "k", checked=self._screen.colours_by_owner)
        return [Menu("Game", game), Menu("Turn", turn), Menu("Pace", paces), Menu("Map", [colours])]

    def run(self, command: str | None) -> Flow[None]:
        """Carry out a command. Restart, Quit and Load raise ExitMatch."""
        context, screen, narrator = self._context, self._screen, self._narrator
        desktop, seat = context.desktop, context.hot_seat.awaited
        match command:
            case "cards" if seat:
                screen.draw("Click a card to play it, or Done")
                if order := (yield from choose_card(desktop, seat)):
                    seat.submit(order)
            case "orders" if seat:
                screen.draw("Choose how you are defended when not asked, then OK")
                yield from leave_standing_orders(desktop, seat)
            case "end turn" if seat:
                screen.clear_marks()
                seat.submit(EndTurn())
            case "hidden":
                here = context.people_here
                yield from bring_out_hidden_armies(context, here[0] if len(here) == 1 else None)
            case "quick set-up":
                text = (
                    "The computer builds, claims and places for everybody. "
                    "Only the hiding of armies is left to you."
                )
                button = yield from ask(desktop, "QUICK SET-UP", text, ("OK", "CANCEL"))
                context.wants_quick_set_up = button == 0
            case "restart" | "quit":
                question = f"Do you really want to {command}?"
                if not (yield from ask(desktop, command.upper(), question, ("OK", "CANCEL"))):
                    raise ExitMatch(command)
            case "save":
                if path := (yield from context.files.save(context.hot_seat)):
                    narrator.notice = f"Saved as {path.name}"
            case "load":
                yield from context.files.load_in_match()
            case "players":
                yield from change_players(context)
            case "colours":
                screen.colours_by_owner = not screen.colours_by_owner
            case "results":
                yield from context.files.show_results(DESCRIPTION)
            case "help":
                yield from show_help(desktop)
            case "about":
                yield from ask(desktop, "STEEL FORTRESS", words.ABOUT)
            case "dispatches":
                yield from self._show_dispatches()
            case str(pace) if pace in PACES:
                narrator.pace = pace

    def _show_dispatches(self) -> Flow[None]:
        desktop, own = self._screen.desktop, self._context.view.seat
        rows = [
            (f"  {part}" if number else part, _LOSS if own is not None and line.loser == own else "")
            for line in self._narrator.dispatches
            for number, part in enumerate(desktop.look.small.wrap(line.text, 480))
        ]
        area = centred(desktop, 600, 380)
        lines = _DispatchList(Rect(12, 34, 576, 304), rows, len(rows) - 1 if rows else None)
        (done,) = button_row(area, ("OK",))
        with Requester(desktop, "DISPATCHES", area, (lines, done), accept=done, cancel=done) as box:
            box.focus = lines
            yield from box.accepted()
