"""A person's own turn: the prompt, and what a click on a territory means in each phase."""

from port.engine.contract import Order
from port.engine.seat import Seat
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.state import ARMS_VALUES, MAX_ARMIES, Phase
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import panel, words
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.battle import AttackDefaults, AttackRequester
from port.games.steel_fortress.screens.cards import PLAYABLE
from port.games.steel_fortress.screens.commands import Commands
from port.games.steel_fortress.screens.context import MatchContext
from port.games.steel_fortress.screens.moves import ask_how_many
from port.games.steel_fortress.screens.passwords import choose_password
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Flow, Timer

_NOTICE_SECONDS = 3
"""How long a notice keeps the prompt out of the title bar."""


class HumanTurn:
    """Takes the input of whichever person's turn it is, and gives the orders that it means."""

    def __init__(self, context: MatchContext, commands: Commands) -> None:
        self._context, self._commands = context, commands
        self._screen, self._narrator = context.screen, context.narrator
        self._attack_defaults = AttackDefaults()
        self._timed_notice = "", Timer(_NOTICE_SECONDS)
        self._cards_offered_in: tuple[int, int] | None = None
        self._offered_a_password: set[int] = set()

    def take_input(self, seat: Seat[View]) -> Flow[None]:
        """Wait for one click, key or menu item, and obey it."""
        screen, narrator, view = self._screen, self._narrator, self._context.view
        if view.phase is Phase.HIDE:
            yield from self._offer_password(view.current)
        screen.buttons = self._commands.available(is_own_turn=True)
        notice = narrator.notice or ""
        screen.draw(notice or words.prompt(view, screen.selected), p.ORANGE if notice else p.WHITE)
        if view.advance:
            armies = yield from ask_how_many(self._context, "HOW MANY MORE MOVE IN?", *view.advance, least=0)
            self._give(seat, o.Advance(armies or 0))
            screen.selected = view.advance[1] if view.armies[view.advance[1]] + (armies or 0) > 1 else None
            return
        if self._cards_offered_in != (view.round, view.current) and "cards" in screen.buttons:
            self._cards_offered_in = view.round, view.current
            if any(card in view.hand for card in PLAYABLE):
                yield from self._commands.run("cards")
                return
        if notice != self._timed_notice[0]:
            self._timed_notice = notice, Timer(_NOTICE_SECONDS)
        choice = yield from self._commands.next_choice(self._timed_notice[1] if notice else None)
        screen.report = None
        match choice:
            case int(territory):
                narrator.notice = None
                yield from self._choose_territory(seat, territory)
            case "timed out":
                narrator.notice = None
            case "cancel":
                screen.selected = narrator.notice = None
            case str(command):
                yield from self._commands.run(command)

    def _offer_password(self, seat: int) -> Flow[None]:
        context = self._context
        if context.is_alone or seat in self._offered_a_password or context.hot_seat.has_password(seat):
            return
        self._offered_a_password.add(seat)
        self._screen.draw(f"{context.name_of(seat)}: choose a password. Everyone else, look away")
        yield from choose_password(context, seat)

    def _give(self, seat: Seat[View], order: Order) -> bool:
        """Give an order, or put its refusal in the title bar. Returns whether it was given."""
        self._narrator.notice = refusal = seat.why_refused(order)
        if refusal is None:
            seat.submit(order)
        return refusal is None

    def _choose_territory(self, seat: Seat[View], territory: int) -> Flow[None]:
        match self._context.view.phase:
            case Phase.FORTRESS:
                self._give(seat, o.BuildFortress(territory))
            case Phase.CLAIM:
                self._give(seat, o.Claim(territory))
            case Phase.HIDE:
                yield from self._hide(seat, territory)
            case Phase.PLAY:
                yield from self._select_or_attack(seat, territory)
            case Phase.REGROUP:
                yield from self._select_or_regroup(seat, territory)
            case _:
                yield from self._deploy(seat, territory)

    def _hide(self, seat: Seat[View], territory: int) -> Flow[None]:
        """Hide the armies, and leave nothing on the screen that points at them."""
        context = self._context
        if self._give(seat, o.Hide(territory)) and not context.is_alone:
            self._screen.pointed = None
            context.desktop.screen.place_sprite(None)
            if len(context.people_here) > 1:
                self._screen.draw("Your armies are hidden")
                yield from ask(
                    context.desktop, "HIDDEN", "Move the mouse away from the spot, then hand over."
                )

    def _deploy(self, seat: Seat[View], territory: int) -> Flow[None]:
        view, desktop, arms = self._context.view, self._context.desktop, self._screen.arms
        is_own = view.owners[territory] == view.current
        room = min(view.to_place, MAX_ARMIES - view.armies[territory])
        if is_own and arms == panel.ALL and room:
            for value in reversed(ARMS_VALUES):
                while room >= value and self._give(seat, o.Deploy(territory, value)):
                    room -= value
        elif is_own and arms > view.to_place:
            text = f"You have only {view.to_place} left to place.\nSet the ARMS BOX lower."
            yield from ask(desktop, "DEPLOY ERROR", text)
        elif is_own and view.armies[territory] + max(arms, 1) > MAX_ARMIES:
            text = (
                f"A territory holds {MAX_ARMIES} armies at most.\n\nCANCEL places them elsewhere.\n"
                f"OK gives up the {view.to_place} that you have left."
            )
            if not (yield from ask(desktop, "DEPLOY ERROR", text, ("OK", "CANCEL"), default=1)):
                self._give(seat, o.GiveUpArmies())
        else:
            self._give(seat, o.Deploy(territory, arms))

    def _select_or_regroup(self, seat: Seat[View], territory: int) -> Flow[None]:
        screen, view, source = self._screen, self._context.view, self._screen.selected
        if source is None and (view.owners[territory] != view.current or view.armies[territory] < 2):
            self._narrator.notice = "First click a territory of yours that has armies to spare."
        elif source is None or source == territory:
            screen.selected = territory if source is None else None
        elif refusal := seat.why_refused(o.Regroup(source, territory, 1)):
            self._narrator.notice = refusal
        elif armies := (yield from ask_how_many(self._context, "REGROUP", source, territory, least=1)):
            screen.clear_marks()
            self._give(seat, o.Regroup(source, territory, armies))

    def _select_or_attack(self, seat: Seat[View], territory: int) -> Flow[None]:
        screen, narrator, view = self._screen, self._narrator, self._context.view
        source, name = screen.selected, view.board.name_of(territory)
        if view.owners[territory] == view.current:
            screen.selected = territory if territory != source and view.armies[territory] > 1 else None
            if view.armies[territory] < 2:
                narrator.notice = f"{name} needs two armies to attack."
        elif source is None:
            narrator.notice = f"{name} is not yours. First click the territory that attacks."
        elif refusal := seat.why_refused(o.Attack(source, territory, 1)):
            narrator.notice = refusal
        else:
            with AttackRequester(self._context, seat, source, territory, self._attack_defaults) as requester:
                capture = yield from requester.run()
            yield from narrator.tell(capture, is_watched=False)
            screen.clear_marks()
            stack = territory if capture else source
            screen.selected = stack if screen.view.armies[stack] > 1 else None
