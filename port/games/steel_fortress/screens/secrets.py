"""The requesters for passwords and hidden armies."""

from chipset.geometry import Rect
from port.engine.contract import Order
from port.engine.passwords import Password
from port.games.steel_fortress.rules.orders import BringOut
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.table import Table
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Gadget
from port.toolkits.intuition.requester import Requester, button_row, centred
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

_LONGEST_PASSWORD = 40


class _Form(Requester):
    """A few lines of text, labelled string gadgets, and a line for what was wrong."""

    def __init__(
        self,
        table: Table,
        title: str,
        seat: int | None,
        text: str,
        fields: dict[str, bool],
        buttons: tuple[str, ...],
    ) -> None:
        """`fields` maps each label to whether it is a password; any other field is one digit."""
        look = table.desktop.look
        area = centred(table.desktop, 380, 140 + 28 * len(fields))
        self.fields = [
            StringGadget(Rect(150, 78 + 28 * row, 210, 22), limit=_LONGEST_PASSWORD, secret=True)
            if secret
            else StringGadget(Rect(150, 78 + 28 * row, 36, 22), limit=1, digits=True)
            for row, secret in enumerate(fields.values())
        ]
        self.buttons = button_row(area, buttons)
        self.complaint = ""

        def decorate(canvas: Canvas) -> None:
            if seat is not None:
                canvas.draw(14, 44, *art.badge(seat, seat + 1))
            look.paragraph(canvas, Rect(16 if seat is None else 58, 37, 310, 36), text, p.INK)
            for label, field in zip(fields, self.fields, strict=True):
                look.label(canvas, field.area._replace(x=12, width=130), label, align="right")
            look.paragraph(canvas, Rect(10, area.height - 54, 360, 11), self.complaint, p.CRIMSON, "centre")

        gadgets = [*self.fields, *self.buttons]
        cancel = self.buttons[-1] if len(buttons) > 1 else None
        super().__init__(
            table.desktop, title, area, gadgets, accept=self.buttons[0], cancel=cancel, decorate=decorate
        )

    def submitted(self) -> Flow[bool]:
        while (gadget := (yield from self.wait())) not in self.buttons:
            if isinstance(gadget, StringGadget) and gadget.digits and gadget.text:
                self.focus = self.fields[-1]
        return gadget is self.buttons[0]

    def refuse(self, complaint: str, focus: Gadget) -> None:
        self.complaint, self.focus = complaint, focus
        for field in self.fields:
            if field.secret:
                field.set("")


def choose_password(table: Table, seat: int) -> Flow[None]:
    name = table.game.state.players[seat].name
    text = f"{name}, choose a password to guard your turn and your hidden armies. Leave it empty for none."
    with _Form(table, "PASSWORD", seat, text, {"Password": True, "Once more": True}, ("OK",)) as form:
        first, second = form.fields
        while (yield from form.submitted()) and first.text != second.text:
            if second.text:
                form.refuse("The two differ. Type them again.", first)
            else:
                form.focus = second
    if first.text:
        table.match.passwords[seat] = Password.of(first.text)


def check_password(table: Table, seat: int) -> Flow[bool]:
    password = table.match.passwords.get(seat)
    if password is None:
        return True
    text = f"\n{table.game.state.players[seat].name}, enter your password."
    with _Form(table, "PASSWORD", seat, text, {"Password": True}, ("OK", "Cancel")) as form:
        form.gives_way_to_menus = True
        while (yield from form.submitted()):
            if password.matches(form.fields[0].text):
                return True
            form.refuse("That is not your password.", form.fields[0])
    return False


def ask_for_hidden_armies(table: Table, likely_seat: int | None) -> Flow[Order | None]:
    state = table.game.state
    title = f"HIDDEN ARMIES: {state.hidden_force}"
    text = "They number as many as the last Troops play, and come out once, in a territory that you own."
    with _Form(
        table, title, None, text, {"Player number": False, "Password": True}, ("OK", "Cancel")
    ) as form:
        number, typed = form.fields
        if likely_seat in table.humans:
            number.set(str(likely_seat + 1))
            form.focus = typed
        while (yield from form.submitted()):
            seat = int(number.text or 0) - 1
            password = table.match.passwords.get(seat)
            if seat not in table.humans:
                form.refuse("That is not the number of a human player.", number)
            elif password and not password.matches(typed.text):
                form.refuse("That is not the player's password.", typed)
            elif objection := table.game.objection(BringOut(seat)):
                form.refuse(objection, form.buttons[-1])
            else:
                return BringOut(seat)
    return None
