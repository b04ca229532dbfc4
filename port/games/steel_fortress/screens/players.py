"""The rows that say who plays, and the requester that changes them in the middle of a game."""

from collections.abc import Sequence
from functools import partial

from chipset.geometry import Rect
from port.engine.contract import Controller
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.context import MatchContext
from port.games.steel_fortress.screens.passwords import check_password
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Cycle
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.requester import Requester, button_row, centred
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

_CONTROLLERS: tuple[Controller, ...] = "human", "easy", "normal", "hard", "expert"
_LONGEST_NAME = 8
_LABELS = ["Human", *(f"Computer, {level}" for level in _CONTROLLERS[1:])]


class PlayerRows:
    """A badge, a name and a choice of controller for each seat."""

    def __init__(
        self, top: int, names: Sequence[str], controllers: Sequence[Controller], temperaments: Sequence[str]
    ) -> None:
        self._temperaments = temperaments
        self.names = [
            StringGadget(Rect(58, top + 29 * seat, 112, 24), name, limit=_LONGEST_NAME)
            for seat, name in enumerate(names)
        ]
        self.kinds = [
            Cycle(
                Rect(178, top + 29 * seat, 190, 24),
                _LABELS,
                _CONTROLLERS.index(kind) if kind in _CONTROLLERS else 1,
            )
            for seat, kind in enumerate(controllers)
        ]
        self.gadgets = [gadget for row in zip(self.names, self.kinds, strict=True) for gadget in row]

    @property
    def controllers(self) -> list[Controller]:
        return [_CONTROLLERS[kind.index] for kind in self.kinds]

    def draw(self, canvas: Canvas, look: Look) -> None:
        """Draw each seat's badge, and each computer's temperament."""
        for seat, kind in enumerate(self.kinds):
            canvas.draw(14, kind.area.y + 3, *art.badge(seat, seat + 1))
            if not kind.enabled:
                canvas.ghost(Rect(14, kind.area.y + 3, 36, 17), p.STEEL)
            elif kind.index:
                canvas.text(Rect(376, kind.area.y, 80, 24), self._temperaments[seat], look.small, p.INK)


def change_players(context: MatchContext) -> Flow[None]:
    """Hand seats to the computer, or take them back. A seat that has a password changes only with it."""
    players = context.view.players
    area = centred(context.desktop, 464, 82 + 29 * len(players))
    rows = PlayerRows(
        38,
        [player.name for player in players],
        context.hot_seat.status.controllers,
        [player.temperament for player in players],
    )
    before = rows.controllers
    for player, name, kind in zip(players, rows.names, rows.kinds, strict=True):
        name.enabled, kind.enabled = False, not player.defeated
    accept, cancel = button_row(area, ("OK", "Cancel"))
    gadgets = [*rows.gadgets, accept, cancel]
    with Requester(
        context.desktop,
        "PLAYERS",
        area,
        gadgets,
        accept=accept,
        cancel=cancel,
        decorate=partial(rows.draw, look=context.desktop.look),
    ) as box:
        if not (yield from box.accepted()):
            return
    for seat, controller in enumerate(rows.controllers):
        if controller != before[seat] and (yield from check_password(context, seat)):
            context.hot_seat.change_controller(seat, controller)
