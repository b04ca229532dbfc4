"""A person's defence against the computer: when to ask, and what to do when there is nothing to ask."""

from port.engine.seat import Seat
from port.games.steel_fortress.rules.orders import Attack, Defend
from port.games.steel_fortress.rules.position import is_fortress, most_defenders
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.battle import DefenceRequester, may_hold_commander
from port.games.steel_fortress.screens.context import MatchContext
from port.toolkits.program import Flow, Timer


def _may_have_a_choice(view: View, defender: int, target: int) -> bool:
    """Whether a defender could use a Commander or hidden armies, as far as the view on the screen tells.

    Where others are watching, to ask only those who really could would give their secrets away.
    """
    if view.seat == defender:
        may_hide_there = view.hideout == target
    else:
        may_hide_there = view.players[defender].has_hidden_armies
    return may_hold_commander(view, defender) or (may_hide_there and view.hidden_force > 0)


class HumanDefence:
    """Answers attacks on the people at this screen, and remembers who has asked not to be consulted."""

    def __init__(self, context: MatchContext) -> None:
        self._context = context
        self._waived: set[tuple[int, ...]] = set()
        """The turns and battles for which a defender has pressed All turn or Fight on."""
        self._alarms: set[tuple[int, ...]] = set()
        """The battles in which a defender has answered at least once."""
        self._last_alarm: tuple[int, ...] = ()

    def _sound_the_alarm(self, attack: Attack) -> Flow[None]:
        """Flash the sea red. Keys that were meant to skip the computer's moves are dropped meanwhile."""
        screen, desktop = self._context.screen, self._context.desktop
        screen.selected, screen.marked = attack.source, attack.target
        screen.draw(
            f"ALARM: the fortress in {screen.view.board.name_of(attack.target)} is under attack!", p.ORANGE
        )
        self._context.narrator.sounds.play("alarm")
        for colour in (0x812, p.PALETTE[p.SEA]) * 2:
            desktop.screen.set_palette([colour], p.SEA)
            timer = Timer(0.2, animation=True)
            while (yield from desktop.next_input(timer)) is not None:
                pass

    def answer(self, seat: Seat[View], attack: Attack) -> Flow[bool]:
        """Defend against one roll. Returns False if the player reaches for the menus instead."""
        view, defender = self._context.view, seat.number
        assert defender is not None
        turn = view.round, view.current, defender
        battle = *turn, attack.source, attack.target
        is_alarm = is_fortress(view, attack.target)
        is_waived = battle in self._waived or (turn in self._waived and not is_alarm)
        has_a_choice = _may_have_a_choice(view, defender, attack.target)
        if is_waived or not (has_a_choice or (is_alarm and battle not in self._alarms)):
            seat.submit(Defend(most_defenders(view, attack.target)))
            return True
        if is_alarm and battle != self._last_alarm:
            self._context.narrator.skipping, self._last_alarm = False, battle
            yield from self._sound_the_alarm(attack)
        self._context.screen.set_arrow(None)
        with DefenceRequester(self._context, seat, attack) as requester:
            span = yield from requester.run()
        if span:
            self._alarms.add(battle)
            self._waived.update({"roll": (), "battle": (battle,), "turn": (battle, turn)}[span])
        return span is not None
