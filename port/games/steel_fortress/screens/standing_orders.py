"""The requester in which a player chooses standing orders."""

import msgspec

from chipset.geometry import Rect
from port.engine.seat import Seat
from port.games.steel_fortress.rules.orders import LeaveOrders, StandingOrders
from port.games.steel_fortress.rules.state import Card
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Cycle
from port.toolkits.intuition.requester import Requester, button_row, centred
from port.toolkits.program import Flow

_COMMANDERS = {
    "fortress": "For my fortress",
    "last army": "For the fortress or a last army",
    "always": "Against any attack",
    "never": "Never",
}
_HIDDEN = {
    "last army": "When one army is left there",
    "always": "When attacked there",
    "never": "Never",
}
_ASKS = {"always": "About any attack", "fortress": "Only about my fortress"}


def leave_standing_orders(desktop: Desktop, seat: Seat[View]) -> Flow[bool]:
    """Let a player change a seat's standing orders. Returns False for Cancel."""
    view, look, number = seat.view(), desktop.look, seat.number
    assert number is not None
    area, now = centred(desktop, 420, 282), view.standing_orders
    commanders, hidden, asks = (
        Cycle(Rect(88, y, 320, 24), list(choices.values()), list(choices).index(chosen), hotkey=hotkey)
        for y, choices, chosen, hotkey in (
            (92, _COMMANDERS, now.commanders, "c"),
            (148, _HIDDEN, now.hidden, "h"),
            (204, _ASKS, now.asks, "a"),
        )
    )
    accept, cancel = button_row(area, ("OK", "Cancel"))

    def decorate(canvas: Canvas) -> None:
        text = "These answer an attack while you are away or not asked. Nobody else is shown them."
        canvas.draw(26, 40, *art.badge(number, number + 1))
        look.paragraph(canvas, Rect(88, 38, 320, 22), text, p.INK)
        art.draw_card(canvas, 12, 68, Card.COMMANDER)
        art.draw_card(canvas, 12, 128, Card.TROOPS)
        look.label(canvas, Rect(88, 70, 320, 18), "Play a Commander")
        look.label(canvas, Rect(88, 126, 320, 18), "Bring out the hidden armies")
        look.label(canvas, Rect(88, 182, 320, 18), "When I am here, ask me")

    title = f"{view.players[number].name}: STANDING ORDERS"
    gadgets = (commanders, hidden, asks, accept, cancel)
    with Requester(desktop, title, area, gadgets, accept=accept, cancel=cancel, decorate=decorate) as box:
        if not (yield from box.accepted()):
            return False
    chosen = {"commanders": list(_COMMANDERS)[commanders.index], "hidden": list(_HIDDEN)[hidden.index]}
    chosen["asks"] = list(_ASKS)[asks.index]
    seat.submit(LeaveOrders(number, msgspec.convert(chosen, StandingOrders)))
    return True
