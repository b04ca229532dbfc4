"""The lobby: who has come, the chat, and for the host the invitations and the seats."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from chipset.geometry import Rect
from port import games
from port.engine.contract import Controller
from port.errors import InputError, printable
from port.network import protocol as m
from port.network.invitation import Invitation
from port.network.link import Link
from port.toolkits.clipboard import CLIPBOARD
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.forms import choose
from port.toolkits.intuition.gadgets import Button, Gadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow
from port.tools.launcher import pens as s
from port.tools.launcher.page import open_desktop

POLL_SECONDS = 0.1
_ROW, _WIDTH, _HEIGHT = 28, 620, 492


class HostControls(NamedTuple):
    """What only the player who hosts can do."""

    invitations: Callable[[], dict[int, Invitation]]
    give_seat: Callable[[int, Controller], None]


def chat_line(line: m.Chat) -> str:
    return f"{printable(line.name)}: {printable(line.text)}"


def has_everybody(lobby: m.Lobby) -> bool:
    return all(place.is_connected for place in lobby.places if place.controller == "human")


def _standing(place: m.LobbySeat, is_own: bool) -> str:
    if place.controller != "human":
        return f"computer, {place.controller}" + (" (watching)" if place.is_connected else "")
    return "you" if is_own else "has come" if place.is_connected else "is not here"


class LobbyScreen:
    """Shows a link's lobby on a machine of its own, so the game's chip RAM is not disturbed."""

    def __init__(self, link: Link, controls: HostControls | None) -> None:
        self.desktop, self._link, self._controls = open_desktop(planes=3), link, controls
        self.screen = self.desktop.screen
        self._area = centred(self.desktop, _WIDTH, _HEIGHT)
        self._say = StringGadget(Rect(60, _HEIGHT - 92, _WIDTH - 74, 22), limit=m.MAX_CHAT)
        self._notice = ""

    def wait_for(self, has_arrived: Callable[[], bool]) -> Flow[bool]:
        """Say that the host is being called. Returns False if the player cancels."""
        area, text = centred(self.desktop, 400, 110), f"Calling {self._link.address}..."
        (cancel,) = button_row(area, ("Cancel",))

        def decorate(canvas: Canvas) -> None:
            self.desktop.look.paragraph(canvas, Rect(16, TOP + 8, 368, 22), text, s.INK, "centre")

        if has_arrived():
            return True
        with Requester(self.desktop, "JOIN", area, [cancel], cancel=cancel, decorate=decorate) as box:
            return (yield from box.wait_unless(lambda _: has_arrived(), POLL_SECONDS)) is None

    def run(self, game: str, own_seat: int, begins_by_itself: bool) -> Flow[bool]:
        """Returns True to play, and False to leave. It may return by itself once everybody has come."""
        link, title = self._link, f"LOBBY: {games.DESCRIPTIONS[game].title.upper()}"
        play, leave = button_row(self._area, ("Play", "Leave"))
        send, actions = Button(Rect(0, 0, 0, 0), ""), self._seat_buttons(own_seat)
        gadgets = [*actions, self._say, play, leave]

        def state() -> object:
            return link.lobby, link.chat, link.trouble, link.failure

        def has_changed(shown: object, _event: object) -> bool:
            return state() != shown

        def decorate(canvas: Canvas) -> None:
            self._draw(canvas, own_seat)

        with Requester(
            self.desktop, title, self._area, gadgets, accept=send, cancel=play, decorate=decorate
        ) as box:
            while not (
                link.failure or (begins_by_itself and has_everybody(link.lobby) and not self._say.text)
            ):
                gadget = yield from box.wait_unless(partial(has_changed, state()), POLL_SECONDS)
                if gadget in (play, leave):
                    return gadget is play
                if gadget is send and not link.trouble:
                    link.send(m.Say(self._say.text))
                    self._say.set("")
                elif gadget in actions:
                    yield from self._act(game, *actions[gadget])
        return True

    def _seat_buttons(self, own_seat: int) -> dict[Gadget, tuple[str, int]]:
        buttons: dict[Gadget, tuple[str, int]] = {}
        for seat in range(len(self._link.lobby.places)) if self._controls else ():
            y = TOP + 6 + _ROW * seat
            if seat != own_seat:
                buttons[Button(Rect(376, y, 140, 24), "Copy invitation")] = "copy", seat
            buttons[Button(Rect(522, y, 84, 24), "Seat...")] = "seat", seat
        return buttons

    def _act(self, game: str, action: str, seat: int) -> Flow[None]:
        assert self._controls
        if action == "seat":
            controllers: tuple[Any, ...] = "human", *games.DESCRIPTIONS[game].levels
            rows = [("A person", "by invitation"), *((level, "computer") for level in controllers[1:])]
            if (row := (yield from choose(self.desktop, f"WHO PLAYS SEAT {seat + 1}?", rows))) is not None:
                try:
                    self._controls.give_seat(seat, controllers[row])
                except InputError as error:
                    self._notice = printable(error)
        elif invitation := self._controls.invitations().get(seat):
            CLIPBOARD.copy(str(invitation))
            self._notice = f"Copied. Send it to player {seat + 1} alone: {invitation}"
        else:
            self._notice = "That is a computer's seat. Give it to a person first."

    def _draw(self, canvas: Canvas, own_seat: int) -> None:
        look, link = self.desktop.look, self._link
        for seat, place in enumerate(link.lobby.places):
            y, is_filled = TOP + 6 + _ROW * seat, place.is_connected or place.controller != "human"
            look.well(canvas, lamp := Rect(16, y + 5, 14, 14))
            canvas.fill(lamp.inset(2, 2), s.ORANGE if is_filled else s.INK)
            look.label(canvas, Rect(40, y, 160, 24), printable(place.name))
            canvas.text(Rect(204, y, 170, 24), _standing(place, seat == own_seat), look.small, s.INK)
        top = TOP + 12 + _ROW * min(len(link.lobby.places), 8)
        look.well(canvas, well := Rect(14, top, _WIDTH - 28, self._say.area.y - 6 - top))
        rows = [row for line in link.chat for row in look.small.wrap(chat_line(line), well.width - 12)]
        for number, row in enumerate(rows[-((well.height - 8) // 11) :]):
            canvas.text(Rect(20, top + 4 + 11 * number, well.width - 12, 11), row, look.small, s.WHITE)
        look.label(canvas, self._say.area._replace(x=14, width=40), "Say")
        advice = "Play begins when all have come, or when you press Play. F2 is chat, and F3 this lobby."
        trouble = link.trouble and f"Connection lost ({link.trouble}). Trying again..."
        foot = Rect(14, self._say.area.bottom + 6, _WIDTH - 28, 22)
        look.paragraph(canvas, foot, trouble or self._notice or advice, s.INK, "centre")
