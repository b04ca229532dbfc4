"""The ATTACK / DEFENSE requester, for a player who attacks and for one whom the computer attacks."""

from dataclasses import dataclass
from typing import Literal

from chipset.geometry import Rect
from port.engine.contract import Event, Order
from port.games.steel_fortress.rules import board, dice, standing
from port.games.steel_fortress.rules.events import Fought
from port.games.steel_fortress.rules.orders import Attack, Defend
from port.games.steel_fortress.rules.state import Card, Phase, is_fortress, most_attackers, most_defenders
from port.games.steel_fortress.screens import art, atlas
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.narrator import Narrator
from port.games.steel_fortress.screens.secrets import ask_for_hidden_armies
from port.games.steel_fortress.screens.table import Table
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Button, Cycle, Gadget, Slider, Toggle
from port.toolkits.intuition.requester import Requester, button_row
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

_WIDTH, _HEIGHT = 380, 226
_ROLL_SECONDS = 0.14


@dataclass
class Habits:
    """What the requester remembers from one attack to the next."""

    continuous: bool = False
    until: int = 1


def _clear_of(*territories: int) -> Rect:
    """The corner of the map that is farthest from hiding the battle."""
    corners = [
        Rect(x, y, _WIDTH, _HEIGHT)
        for y in (p.MAP.bottom - _HEIGHT - 4, p.MAP.y + 4)
        for x in (p.MAP.x + 4, p.MAP.right - _WIDTH - 4)
    ]

    def clearance(area: Rect) -> int:
        points = map(atlas.centre, territories)
        return min(max(area.x - x, x - area.right, area.y - y, y - area.bottom) for x, y in points)

    return max(corners, key=clearance)


class _Battle(Requester):
    """Both sides' armies, sliders and cards. Only a side whose player is here has them enabled."""

    advice: str

    def __init__(self, table: Table, narrator: Narrator, source: int, target: int, own: list[Gadget]) -> None:
        self.table, self.narrator, self.source, self.target = table, narrator, source, target
        state = table.game.state
        self.attackers = Slider(Rect(12, 92, 172, 24), 1, 3, 3)
        self.defenders = Slider(Rect(196, 92, 172, 24), 1, 2, 2)
        self.general = Toggle(Rect(12, 121, 172, 24), "General", hotkey="g")
        self.commander = Toggle(Rect(196, 121, 172, 24), "Commander", hotkey="c")
        attacker, defender = state.owners[source], state.owners[target]
        assert attacker is not None
        assert defender is not None
        self.attacker, self.defender = attacker, defender
        self.fight: Fought | None = None
        self._title_bar = ""
        buttons = [gadget for gadget in own if isinstance(gadget, Button)]
        gadgets = [self.attackers, self.defenders, self.general, self.commander, *own]
        super().__init__(
            table.desktop,
            "ATTACK / DEFENSE",
            _clear_of(source, target),
            gadgets,
            accept=buttons[0],
            cancel=buttons[-1],
            decorate=self._draw_sides,
        )
        self.focus = buttons[0]
        table.selected, table.marked = source, target

    def refresh(self) -> None:
        state = self.table.game.state
        self.attackers.set_range(1, max(most_attackers(state, self.source, self.target), 1))
        self.defenders.set_range(1, most_defenders(state, self.target))
        sides = (
            (self.attacker, self.attackers, self.general, Card.GENERAL),
            (self.defender, self.defenders, self.commander, Card.COMMANDER),
        )
        for seat, slider, toggle, card in sides:
            slider.enabled = self.table.is_here(seat) and not (seat == self.attacker and state.attack)
            toggle.enabled = slider.enabled and card in state.players[seat].hand
            toggle.on &= toggle.enabled
        if state.attack:
            self.attackers.value, self.general.on = state.attack.armies, state.attack.general
        names = [state.players[seat].name for seat in (self.attacker, self.defender)]
        odds = dice.attacker_odds(
            self.attackers.value, self.defenders.value, self.general.on, self.commander.on
        )
        self._title_bar = f"{names[0]} attacks {names[1]}, {odds:.0%} to win a roll: {self.advice}"
        self.table.draw(
            self.narrator.notice or self._title_bar, p.ORANGE if self.narrator.notice else p.WHITE
        )

    def defence(self) -> Defend:
        order = Defend(self.defenders.value, self.commander.on)
        self.commander.on = False
        return order

    def bring_out(self, likely_seat: int) -> Flow[None]:
        if order := (yield from ask_for_hidden_armies(self.table, likely_seat)):
            yield from self.narrator.tell(self.table.apply(order), by_computer=False)

    def _draw_sides(self, canvas: Canvas) -> None:
        look, state, fight = self.table.desktop.look, self.table.shown, self.fight
        for x, seat, territory in ((12, self.attacker, self.source), (196, self.defender, self.target)):
            attacking = seat == self.attacker
            look.well(canvas, Rect(x, 32, 172, 56))
            armies = state.armies[territory]
            canvas.draw(x + 6, 62, *art.badge(seat, armies))
            if is_fortress(state, territory):
                canvas.draw(x + 6, 48, *art.piece(p.castle_cell(seat)))
            look.label(
                canvas, Rect(x + 46, 36, 122, 18), board.TERRITORIES[territory].name, p.WHITE, "centre"
            )
            if fight:
                thrown = fight.attack_dice if attacking else fight.defence_dice
                art.draw_dice(canvas, x + 60, 60, thrown, attacking, attacking == fight.attacker_won)
                if fight.general if attacking else fight.commander:
                    look.label(canvas, Rect(x + 134, 60, 30, 21), "+1", p.ORANGE)
            else:
                role = "attacks with" if attacking else "defends with"
                canvas.text(Rect(x + 46, 60, 122, 21), role, look.small, p.STEEL, "centre")
        self._draw_foot(canvas)

    def _draw_foot(self, canvas: Canvas) -> None:
        """Whatever belongs to the gadgets of the one who is asked."""


class Assault(_Battle):
    advice = "press ATTACK"

    def __init__(self, table: Table, narrator: Narrator, source: int, target: int, habits: Habits) -> None:
        self._habits = habits
        if habits.until >= table.game.state.armies[source]:
            habits.until = 1
        self._mode = Cycle(
            Rect(12, 153, 172, 24), ("Manual", "Continuous"), int(habits.continuous), hotkey="m"
        )
        self._until = StringGadget(Rect(262, 153, 40, 24), str(habits.until), limit=2, digits=True)
        self._go, self._hidden, self._stop = button_row(
            Rect(0, 0, _WIDTH, _HEIGHT), ("ATTACK", "Hidden...", "CANCEL")
        )
        self._go.hotkey, self._hidden.hotkey = "a", "h"
        super().__init__(
            table, narrator, source, target, [self._mode, self._until, self._go, self._hidden, self._stop]
        )

    def _draw_foot(self, canvas: Canvas) -> None:
        look, pen = self.table.desktop.look, p.INK if self._until.enabled else p.SHADE
        look.label(canvas, Rect(196, 153, 60, 24), "until", pen, "right")
        look.label(canvas, Rect(308, 153, 60, 24), "left", pen)

    def _may_go_on(self) -> bool:
        least = self._habits.until if self._habits.continuous else 1
        return self.table.game.state.armies[self.source] > least

    def run(self) -> Flow[list[Event]]:
        """Returns the events of the last roll if it took the territory, for they need the map uncovered."""
        while True:
            self._habits.continuous = self._until.enabled = bool(self._mode.index)
            self._habits.until = max(int(self._until.text or 1), 1)
            self._go.enabled = self._may_go_on()
            if self.table.game.state.armies[self.source] < 2:
                self.focus = self._stop
            self.refresh()
            if not self._go.enabled:
                self.table.draw("No more to spare: lower the number left, or CANCEL", p.ORANGE)
            gadget = yield from self.wait()
            if gadget is self._stop:
                return []
            if gadget is self._hidden:
                yield from self.bring_out(self.attacker)
            elif gadget is self._go and (capture := (yield from self._attack())):
                return capture

    def _answer(self) -> Order:
        table = self.table
        if not table.match.is_human(self.defender):
            return table.match.computers.decide_now()
        return self.defence() if table.is_here(self.defender) else standing.answer(table.game.state)

    def _attack(self) -> Flow[list[Event]]:
        desktop, state = self.table.desktop, self.table.game.state
        while True:
            events = self.table.apply(Attack(self.source, self.target, self.attackers.value, self.general.on))
            self.general.on = False
            while state.phase is Phase.DEFEND:
                events += self.table.apply(self._answer())
            rolled = next(index for index, event in enumerate(events) if isinstance(event, Fought))
            self.fight = next(event for event in events if isinstance(event, Fought))
            yield from self.narrator.tell(events[: rolled + 1], by_computer=False)
            if capture := events[rolled + 1 :]:
                self.table.draw(self._title_bar)
                self.draw()
                yield from desktop.pause(4 * _ROLL_SECONDS)
                return capture
            if not (self._habits.continuous and self._may_go_on()):
                return []
            self.refresh()
            self.draw()
            if (yield from desktop.pause(_ROLL_SECONDS)):
                yield from desktop.next_input()  # that key or click only calls a halt
                return []


class Defence(_Battle):
    advice = "press DEFEND"

    def __init__(self, table: Table, narrator: Narrator, attack: Attack) -> None:
        labels = "DEFEND", "Hidden...", "All turn", "Fight on"
        self._buttons = button_row(Rect(0, 0, _WIDTH, _HEIGHT), labels, hotkeys=True)
        super().__init__(table, narrator, attack.source, attack.target, [*self._buttons])
        # Space, which skips the computer's moves, must not answer for the player; nor must Escape.
        self.focus, self.cancel = None, Button(Rect(0, 0, 0, 0), "")
        self.gives_way_to_menus = True

    def _draw_foot(self, canvas: Canvas) -> None:
        text = (
            "DEFEND meets one roll. Fight on asks no more in this battle. "
            "All turn asks again only if your fortress is attacked."
        )
        self.table.desktop.look.paragraph(canvas, Rect(12, 151, 356, 33), text, p.INK)

    def run(self) -> Flow[tuple[Defend, Literal["roll", "battle", "turn"]] | None]:
        """The defence, and for how long the player is not to be asked again; None to reach the menus."""
        once, hidden, all_turn, fight_on = self._buttons
        while True:
            self.refresh()
            gadget = yield from self.wait()
            if gadget is self.cancel:
                return None
            if gadget is hidden:
                yield from self.bring_out(self.defender)
            elif gadget in (once, all_turn, fight_on):
                return (
                    self.defence(),
                    "roll" if gadget is once else "turn" if gadget is all_turn else "battle",
                )
