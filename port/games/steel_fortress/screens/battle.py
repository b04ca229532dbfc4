"""The ATTACK / DEFENSE requester, for a player who attacks and for one whom the computer attacks."""

from dataclasses import dataclass
from typing import Literal

from chipset.geometry import Rect
from port.engine.contract import Event
from port.engine.seat import Seat
from port.games.steel_fortress.rules import dice
from port.games.steel_fortress.rules.events import Fought
from port.games.steel_fortress.rules.orders import Attack, Defend
from port.games.steel_fortress.rules.position import (
    is_fortress,
    most_attackers,
    most_defenders,
    most_dice,
)
from port.games.steel_fortress.rules.state import Card
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import art, words
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.context import MatchContext
from port.games.steel_fortress.screens.passwords import bring_out_hidden_armies
from port.games.steel_fortress.screens.standing_orders import leave_standing_orders
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Button, Cycle, Gadget, Slider, Toggle
from port.toolkits.intuition.menus import is_menu_input
from port.toolkits.intuition.requester import Requester, button_row
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.match_loop import THINK_PAUSE, collect_updates
from port.toolkits.program import Flow, KeyDown, MouseDown, Timer

_AREA = Rect(p.MAP.x + 4, p.MAP.bottom - 280, 380, 276)
_ROLL_SECONDS = 0.14


@dataclass
class AttackDefaults:
    """What the requester remembers from one attack to the next."""

    continuous: bool = False
    until: int = 1


def capture_chance(view: View, attack: Attack, defence: Defend, least_left: int = 1) -> float:
    """The chance of a capture after this roll and those that follow, in which both throw all they may."""
    two_pairs = view.rules.two_pairs
    armies = view.armies[attack.source]
    defenders = view.armies[attack.target]
    later = dice.capture_odds(most_dice(view, attack.target), two_pairs, least_left)
    first = dice.roll_odds(attack.armies, defence.armies, two_pairs, attack.general, defence.commander)
    if armies <= least_left:
        return 0
    return sum(chance * later[armies - lost][defenders - killed] for (killed, lost), chance in first.items())


def may_hold_commander(view: View, seat: int) -> bool:
    """Whether a player holds a Commander, if the view is that player's; otherwise whether any card at all."""
    return Card.COMMANDER in view.hand if seat == view.seat else view.players[seat].cards > 0


class _BattleRequester(Requester):
    """Both sides' armies, sliders and cards. Only a side whose player is here has them enabled."""

    advice: str
    heading = "ATTACK / DEFENSE"
    least_left = 1
    """The armies at which the attacker will stop, as far as is known."""

    def __init__(self, context: MatchContext, source: int, target: int, own: list[Gadget]) -> None:
        """`own` are the gadgets of the player who is asked. Enter is the first button, Esc the last."""
        self.context, self.source, self.target = context, source, target
        self.screen, self.narrator = context.screen, context.narrator
        view = context.view
        self.attackers = Slider(Rect(12, 92, 172, 24), 1, 3, 3)
        self.defenders = Slider(Rect(196, 92, 172, 24), 1, 2, 2)
        self.general = Toggle(Rect(12, 121, 172, 24), "General", hotkey="g")
        self.commander = Toggle(Rect(196, 121, 172, 24), "Commander", hotkey="c")
        attacker, defender = view.owners[source], view.owners[target]
        assert attacker is not None
        assert defender is not None
        self.attacker, self.defender = attacker, defender
        self.fight: Fought | None = None
        self._title_bar = ""
        self.chance = 0.0
        """The attacker's chance of taking the territory."""
        buttons = [gadget for gadget in own if isinstance(gadget, Button)]
        gadgets = [self.attackers, self.defenders, self.general, self.commander, *own]
        super().__init__(
            context.desktop,
            self.heading,
            _AREA,
            gadgets,
            accept=buttons[0],
            cancel=buttons[-1],
            decorate=self._draw_sides,
        )
        self.focus = buttons[0]
        self.screen.selected, self.screen.marked = source, target

    def refresh(self) -> None:
        """Bring the gadgets, the map and the title bar up to date."""
        view, is_local_person = self.context.view, self.context.hot_seat.is_local_person
        self.attackers.set_range(1, max(most_attackers(view, self.source, self.target), 1))
        self.defenders.set_range(1, most_defenders(view, self.target))
        self.attackers.enabled, self.defenders.enabled = view.attack is None, is_local_person(self.defender)
        self.general.enabled = self.attackers.enabled and Card.GENERAL in view.hand
        self.commander.enabled = self.defenders.enabled and may_hold_commander(view, self.defender)
        for toggle in (self.general, self.commander):
            toggle.on &= toggle.enabled
        if view.attack:
            self.attackers.value, self.general.on = view.attack.armies, view.attack.general
        names = [view.players[seat].name for seat in (self.attacker, self.defender)]
        attack = Attack(self.source, self.target, self.attackers.value, self.general.on)
        self.chance = capture_chance(
            view, attack, Defend(self.defenders.value, self.commander.on), self.least_left
        )
        self._title_bar = f"{names[0]} attacks {names[1]}: {self.advice}"
        self.screen.draw(
            self.narrator.notice or self._title_bar, p.ORANGE if self.narrator.notice else p.WHITE
        )

    def defend(self, seat: Seat[View]) -> bool:
        """Give the defence that the gadgets show. Returns False if its Commander is not in the hand."""
        order, self.commander.on = Defend(self.defenders.value, self.commander.on), False
        if seat.why_refused(order):
            return False
        seat.submit(order)
        return True

    def report_no_commander(self) -> None:
        self.narrator.notice = f"{self.context.name_of(self.defender)} holds no Commander card."

    def bring_out(self, likely_seat: int) -> Flow[None]:
        yield from bring_out_hidden_armies(self.context, likely_seat)
        yield from self.context.tell_own_orders()

    def _draw_sides(self, canvas: Canvas) -> None:
        look, view, fight = self.context.desktop.look, self.screen.shown_view, self.fight
        for x, seat, territory in ((12, self.attacker, self.source), (196, self.defender, self.target)):
            attacking = seat == self.attacker
            look.well(canvas, Rect(x, 32, 172, 56))
            armies = view.armies[territory]
            canvas.draw(x + 6, 62, *art.badge(seat, armies))
            if is_fortress(view, territory):
                canvas.draw(x + 6, 48, *art.piece(p.castle_cell(seat)))
            look.label(canvas, Rect(x + 46, 36, 122, 18), view.board.name_of(territory), p.WHITE, "centre")
            if fight:
                thrown = fight.attack_dice if attacking else fight.defence_dice
                art.draw_dice(canvas, x + 60, 60, thrown, attacking, fight.wins_of(attacking))
                if fight.general if attacking else fight.commander:
                    look.label(canvas, Rect(x + 134, 60, 30, 21), "+1", p.ORANGE)
            else:
                role = "attacks with" if attacking else "defends with"
                canvas.text(Rect(x + 46, 60, 122, 21), role, look.small, p.STEEL, "centre")
        self._draw_foot(canvas)

    def _draw_chance(self, canvas: Canvas, chance: float, verb: str) -> None:
        """Draw the chance of the player who is asked, as a bar with words on it."""
        look, bar = self.context.desktop.look, Rect(12, 151, 356, 24)
        look.well(canvas, bar)
        canvas.fill(bar.inset(2, 2)._replace(width=round((bar.width - 4) * chance)), p.SHALLOWS)
        text = f"{words.per_cent(chance)} to {verb} {self.context.view.board.name_of(self.target)}"
        look.label(canvas, bar, text, p.WHITE, "centre")

    def _draw_foot(self, canvas: Canvas) -> None:
        """Draw the text that goes with the gadgets of the player who is asked."""


class AttackRequester(_BattleRequester):
    """Fights one battle for a person who attacks. It stays open while the defender answers each roll."""

    advice = "press ATTACK"

    def __init__(
        self, context: MatchContext, seat: Seat[View], source: int, target: int, defaults: AttackDefaults
    ) -> None:
        self._seat, self._defaults = seat, defaults
        self._is_halted = False
        """Whether a key or a click has called a halt while the defender was thinking."""
        if defaults.until >= context.view.armies[source]:
            defaults.until = 1
        self._mode = Cycle(
            Rect(12, 181, 172, 24), ("Manual", "Continuous"), int(defaults.continuous), hotkey="m"
        )
        self._until = StringGadget(Rect(262, 181, 40, 24), str(defaults.until), limit=2, digits=True)
        self._go, self._hidden, self._stop = button_row(_AREA, ("ATTACK", "Hidden...", "CANCEL"))
        self._go.hotkey, self._hidden.hotkey = "a", "h"
        super().__init__(
            context, source, target, [self._mode, self._until, self._go, self._hidden, self._stop]
        )

    def _draw_foot(self, canvas: Canvas) -> None:
        look, pen = self.screen.desktop.look, p.INK if self._until.enabled else p.SHADE
        look.label(canvas, Rect(196, 181, 60, 24), "until", pen, "right")
        look.label(canvas, Rect(308, 181, 60, 24), "left", pen)
        self._draw_chance(canvas, 1 if self.screen.held_view else self.chance, "take")
        view, source = self.screen.shown_view, self.screen.view.board.name_of(self.source)
        text, pen = f"If you win, all but one of the armies in {source} move in.", p.INK
        if view.rules.choose_advance:
            text = "If you win, those that rolled move in, and you choose how many follow."
        elif is_fortress(view, self.source):
            text, pen = "WARNING: if you win, all but ONE army march out of your FORTRESS.", p.CRIMSON
        look.paragraph(canvas, Rect(12, 212, 356, 22), text, pen, "centre")

    def _may_go_on(self) -> bool:
        self.least_left = self._defaults.until if self._defaults.continuous else 1
        return self.context.view.armies[self.source] > self.least_left

    def run(self) -> Flow[list[Event]]:
        """Return the events of a capture, which are told once the requester has closed, or else none.

        It also closes, with the last roll unanswered, if the player reaches for the menus meanwhile.
        """
        while True:
            self._defaults.continuous = self._until.enabled = bool(self._mode.index)
            self._defaults.until = max(int(self._until.text or 1), 1)
            self._go.enabled = self._may_go_on()
            if self.context.view.armies[self.source] < 2:
                self.focus = self._stop
            self.refresh()
            if not self._go.enabled:
                self.screen.draw("No more to spare: lower the number left, or CANCEL", p.ORANGE)
            gadget = yield from self.wait()
            if gadget is self._stop:
                return []
            if gadget is self._hidden:
                yield from self.bring_out(self.attacker)
            elif gadget is self._go:
                capture = yield from self._attack()
                if capture or self.context.view.attack:
                    return capture

    def _attack(self) -> Flow[list[Event]]:
        """Roll once, or until a continuous attack stops. Returns the events of a capture."""
        desktop, self._is_halted = self.context.desktop, False
        while True:
            if capture := (yield from self._roll()):
                self.screen.draw(self._title_bar)
                self.draw()
                yield from desktop.pause(4 * _ROLL_SECONDS)
                return capture
            if self._is_halted or not (self._defaults.continuous and self._may_go_on()):
                return []
            self.refresh()
            self.draw()
            if (yield from desktop.pause(_ROLL_SECONDS)):
                yield from desktop.next_input()  # that key or click only calls a halt
                return []

    def _roll(self) -> Flow[list[Event]]:
        """Attack, and have the defender answer. Returns the events that follow the throw of the dice."""
        self._seat.submit(Attack(self.source, self.target, self.attackers.value, self.general.on))
        self.general.on, lacks_commander = False, False
        events = yield from self._await_answer()
        if self.context.view.attack and (defender := self.context.hot_seat.awaited):
            if lacks_commander := not self.defend(defender):
                self.defend(defender)
            events += yield from self._await_answer()
        told = len(events)
        for index, event in enumerate(events):
            if isinstance(event, Fought):
                self.fight, told = event, index + 1
        yield from self.narrator.tell(events[:told], is_watched=False)
        if lacks_commander:
            self.report_no_commander()
        return events[told:]

    def _await_answer(self) -> Flow[list[Event]]:
        events: list[Event] = []
        for update in (yield from collect_updates(self.context.hot_seat, self._let_defender_think)):
            self.context.take_update(update)
            events += update.events
        return events

    def _let_defender_think(self) -> Flow[bool]:
        """Returns whether the player has reached for the menus, and so waits no longer."""
        desktop = self.context.desktop
        desktop.set_title(f"{self.context.name_of(self.defender)} is thinking...")
        event = yield from desktop.next_input(Timer(THINK_PAUSE))
        self._is_halted |= isinstance(event, KeyDown | MouseDown)
        if event and is_menu_input(desktop, event):
            desktop.put_back(event)
            return True
        return False


class DefenceRequester(_BattleRequester):
    """Asks a person how to meet one roll of the computer's attack."""

    advice = "press DEFEND"

    def __init__(self, context: MatchContext, seat: Seat[View], attack: Attack) -> None:
        self._seat, self._is_alarm = seat, is_fortress(context.view, attack.target)
        if self._is_alarm:
            self.heading = "ALARM: YOUR FORTRESS IS ATTACKED"
        labels = "DEFEND", "Hidden...", "All turn", "Fight on"
        self._buttons = button_row(_AREA, labels, hotkeys=True)
        self._always = Button(
            Rect(264, 212, 104, 24), "Orders...", enabled=context.view.seat == seat.number, hotkey="o"
        )
        super().__init__(context, attack.source, attack.target, [*self._buttons, self._always])
        # Space, which skips the computer's moves, must not answer for the player; nor must Escape.
        self.focus, self.cancel = None, Button(Rect(0, 0, 0, 0), "")
        self.gives_way_to_menus = True

    def _draw_foot(self, canvas: Canvas) -> None:
        self._draw_chance(canvas, 1 - self.chance, "hold")
        look = self.screen.desktop.look
        text = "DEFEND meets one roll, Fight on this battle, and All turn all the lesser ones too."
        look.paragraph(canvas, Rect(12, 181, 356, 33), text, p.INK)
        look.paragraph(
            canvas, Rect(12, 213, 248, 22), "Standing orders can answer lesser attacks for you.", p.INK
        )
        if self._is_alarm:
            canvas.frame(canvas.rect, p.CRIMSON, 4)

    def run(self) -> Flow[Literal["roll", "battle", "turn"] | None]:
        """Give the defence, and return for how long the player is not to be asked; None for the menus."""
        once, hidden, all_turn, fight_on = self._buttons
        while True:
            self.refresh()
            gadget = yield from self.wait()
            if gadget is self.cancel:
                return None
            if gadget is hidden:
                yield from self.bring_out(self.defender)
            elif gadget is self._always:
                yield from leave_standing_orders(self.context.desktop, self._seat)
                yield from self.context.tell_own_orders()
            elif gadget in (once, all_turn, fight_on):
                if self.defend(self._seat):
                    return "roll" if gadget is once else "turn" if gadget is all_turn else "battle"
                self.report_no_commander()
