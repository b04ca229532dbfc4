"""The requesters for playing cards."""

from dataclasses import dataclass

from chipset.geometry import Rect
from port.engine.contract import Order
from port.engine.seat import Seat
from port.games.steel_fortress.rules import orders
from port.games.steel_fortress.rules.state import Card
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Button
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.requester import TOP, Requester, ask, button_row, centred
from port.toolkits.program import Flow

PLAYABLE = {
    Card.AGENT: ("g", "Destroys 4 armies in a fortress"),
    Card.ADMIRAL: ("m", "Attack by sea for this turn"),
    Card.TROOPS: ("t", "3 armies each, all at once"),
}
"""The cards that a player plays before attacking, each with its use, and a key that no defence has."""


@dataclass(eq=False)
class _CardButton(Button):
    count: int = 0

    def draw(self, canvas: Canvas, look: Look, focused: bool, pressed: bool) -> None:
        x, y, width, _ = self.area
        card = Card(self.label)
        look.plate(canvas, self.area, p.ORANGE if pressed else p.WHITE if self.enabled else p.STEEL, pressed)
        picture = art.draw_card(canvas, x + 10, y + 8, card)
        if not self.enabled:
            canvas.ghost(picture, p.STEEL)
        pen = p.INK if self.enabled else p.SHADE
        look.label(canvas, Rect(x + 76, y + 8, 36, 56), f"\xd7{self.count}", pen, "centre")
        left = look.label(canvas, Rect(x + 4, y + 67, width - 8, 18), self.label, pen, "centre")
        self.underline(canvas, look, self.label, left, y + 76)
        look.paragraph(canvas, Rect(x + 6, y + 88, width - 12, 33), PLAYABLE[card][1], pen, "centre")


def choose_card(desktop: Desktop, seat: Seat[View]) -> Flow[Order | None]:
    """Show a seat's hand, and return the order that plays the card which is chosen, if the rules allow it."""
    look, view = desktop.look, seat.view()
    area = centred(desktop, 396, 260)
    cards = [
        _CardButton(
            Rect(12 + 127 * index, TOP + 3, 118, 126),
            card,
            view.hand.count(card),
            enabled=card in view.hand,
            hotkey=hotkey,
        )
        for index, (card, (hotkey, _)) in enumerate(PLAYABLE.items())
    ]
    done = Button(Rect(280, 226, 104, 24), "Done", hotkey="d")

    def decorate(canvas: Canvas) -> None:
        for x, card, use in ((12, Card.GENERAL, "attack"), (202, Card.COMMANDER, "defence")):
            picture, count = art.draw_card(canvas, x, 167, card), view.hand.count(card)
            if not count:
                canvas.ghost(picture, p.STEEL)
            pen = p.INK if count else p.SHADE
            look.label(canvas, Rect(x + 69, 168, 116, 18), f"{card} \xd7{count}", pen)
            look.paragraph(canvas, Rect(x + 69, 188, 112, 33), f"In battle: +1 to one {use}", pen)
        look.paragraph(canvas, Rect(12, 233, 260, 11), "Play cards before you attack.", p.INK)

    title = f"{view.players[view.current].name}: PLAY CARDS"
    with Requester(
        desktop,
        title,
        area,
        [*cards, done],
        accept=done,
        cancel=done,
        decorate=decorate,
        gives_way_to_menus=True,
    ) as box:
        while (gadget := (yield from box.wait())) is not done:
            order: Order = orders.PlayAdmiral() if gadget is cards[1] else orders.PlayTroops()
            if gadget is cards[0]:
                if (victim := (yield from _choose_victim(desktop, view))) is None:
                    continue
                order = orders.PlayAgent(victim)
            if not (refusal := seat.why_refused(order)):
                return order
            yield from ask(desktop, "NOT NOW", refusal)
    return None


def _choose_victim(desktop: Desktop, view: View) -> Flow[int | None]:
    forts = {n: player.fortress for n, player in enumerate(view.players) if player.fortress is not None}
    del forts[view.current]
    area = centred(desktop, 340, TOP + 46 + 30 * len(forts))
    buttons = {
        seat: Button(
            Rect(56, TOP + 4 + 30 * row, 272, 24),
            f"{seat + 1}. {view.players[seat].name}, {view.board.name_of(fortress)}",
            hotkey=str(seat + 1),
        )
        for row, (seat, fortress) in enumerate(forts.items())
    }
    (cancel,) = button_row(area, ("Cancel",))

    def decorate(canvas: Canvas) -> None:
        for seat, button in buttons.items():
            canvas.draw(12, button.area.y + 3, *art.badge(seat, view.armies[forts[seat]]))

    gadgets = [*buttons.values(), cancel]
    title = "AGENT: WHOSE FORTRESS?"
    with Requester(desktop, title, area, gadgets, accept=gadgets[0], cancel=cancel, decorate=decorate) as box:
        gadget = yield from box.wait()
    return next((seat for seat, button in buttons.items() if button is gadget), None)
