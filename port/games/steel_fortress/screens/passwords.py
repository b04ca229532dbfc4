"""The requesters that ask for a password: to choose one, to check one, and to bring out hidden armies."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from port.games.steel_fortress.rules.orders import BringOut
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.context import MatchContext
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import FormField, FormRequester
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Flow

T = TypeVar("T")
PASSWORD = FormField("Password", secret=True)
WRONG_PASSWORD = "That is not your password."


def player_form(
    desktop: Desktop,
    title: str,
    seat: int | None,
    text: str,
    fields: Sequence[FormField],
    labels: Sequence[str],
) -> FormRequester:
    """A form in the game's style, with the badge of the seat that it is for."""
    badge = None if seat is None else art.badge(seat, seat + 1)
    lines = max(len(desktop.look.small.wrap(text, 310)), 3)
    form = FormRequester(
        desktop, title, text, fields, labels, width=380, lines=lines, margin=5, picture=badge
    )
    form.complaint_pen = p.CRIMSON
    return form


def choose_password(context: MatchContext, seat: int) -> Flow[None]:
    """Let the player who has been admitted type a password twice, or go without."""
    name, fields = context.name_of(seat), [PASSWORD, FormField("Once more", secret=True)]
    text = f"{name}, choose a password to guard your turn and your hidden armies. Leave it empty for none."
    with player_form(context.desktop, "PASSWORD", seat, text, fields, ("OK",)) as form:
        first, second = form.fields
        while (yield from form.submitted()) and first.text != second.text:
            if second.text:
                form.refuse("The two differ. Type them again.", first)
            else:
                form.focus = second
    if first.text:
        context.hot_seat.set_password(first.text)


def ask_password(context: MatchContext, seat: int, attempt: Callable[[str], T]) -> Flow[T | None]:
    """Ask for a seat's password until `attempt` accepts it. Return its result, or None for Cancel."""
    if not context.hot_seat.has_password(seat):
        return attempt("")
    text = f"\n{context.name_of(seat)}, enter your password."
    with player_form(context.desktop, "PASSWORD", seat, text, [PASSWORD], ("OK", "Cancel")) as form:
        form.gives_way_to_menus = True
        while (yield from form.submitted()):
            if result := attempt(form.fields[0].text):
                return result
            form.refuse(WRONG_PASSWORD, form.fields[0])
    return None


def check_password(context: MatchContext, seat: int) -> Flow[bool]:
    """Whether a seat has no password, or somebody types it."""
    return bool((yield from ask_password(context, seat, partial(context.hot_seat.is_password, seat))))


def _bring_out_alone(context: MatchContext, title: str, order: BringOut) -> Flow[None]:
    seat = context.hot_seat.viewer
    if refusal := seat.why_refused(order):
        yield from ask(context.desktop, title, refusal)
    elif not (yield from ask(context.desktop, title, "They come out only once. Now?", ("OK", "Cancel"))):
        seat.submit(order)


def bring_out_hidden_armies(context: MatchContext, likely_seat: int | None) -> Flow[None]:
    """Ask for a player's number and password, as the manual does, and bring out that player's armies."""
    hot_seat, title = context.hot_seat, f"HIDDEN ARMIES: {context.view.hidden_force}"
    if context.is_alone and hot_seat.viewer.number is not None:
        yield from _bring_out_alone(context, title, BringOut(hot_seat.viewer.number))
        return
    text = "They number as many as the last Troops play, and come out once, in a territory that you own."
    fields = [FormField("Player number", limit=1, digits=True), PASSWORD]
    with player_form(context.desktop, title, None, text, fields, ("OK", "Cancel")) as form:
        number, typed = form.fields
        if likely_seat is not None:
            number.set(str(likely_seat + 1))
            form.focus = typed
        while (yield from form.submitted()):
            who = int(number.text or 0) - 1
            if who not in hot_seat.status.people_in_play:
                form.refuse("That is not the number of a human player.", number)
            elif not hot_seat.is_local_person(who):
                form.refuse("That player is away, and has standing orders.", number)
            elif not (hot_seat.is_password(who, typed.text) and (seat := hot_seat.unlock(who, typed.text))):
                form.refuse("That is not the player's password.", typed)
            elif refusal := seat.why_refused(BringOut(who)):
                form.refuse(refusal, form.buttons[-1])
            else:
                seat.submit(BringOut(who))
                return
