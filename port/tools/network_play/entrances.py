"""Hosting and joining from the launcher: each gives a program, and keeps its sockets open meanwhile."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from port import games
from port.engine.contract import Controller
from port.errors import InputError, printable
from port.folders import when_written
from port.network import hosted_file
from port.network.background import BackgroundServer
from port.network.hosting import address_for_guests, usual_folder
from port.network.invitation import DEFAULT_PORT, Address, Invitation
from port.network.link import Link
from port.network.server import Server
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import FormField, FormRequester, choose
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Flow
from port.tools.network_play.guest_program import GuestProgram
from port.tools.network_play.joining import ask_for_invitation
from port.tools.network_play.lobby import HostControls
from port.tools.network_play.set_up import HostSetUp, NewGame
from port.tools.originals import launch_of

_LOOPBACK, _EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
_REACH = (
    "Your friends' machines can join only if this one listens on its network. Anybody there can then "
    "reach its port, but nobody gets a seat without an invitation.\n\nListen on the network?"
)


def _guest(
    stack: ExitStack,
    invitation: Invitation,
    name: str,
    warn: Callable[[str], None],
    controls: HostControls | None = None,
) -> GuestProgram:
    link = stack.enter_context(closing(Link(invitation, name)))
    return GuestProgram(link, lambda game: launch_of(game, warn), controls)


def join(desktop: Desktop, stack: ExitStack, warn: Callable[[str], None]) -> Flow[GuestProgram | None]:
    answer = yield from ask_for_invitation(desktop)
    return answer and _guest(stack, *answer, warn)


def host(
    desktop: Desktop, stack: ExitStack, warn: Callable[[str], None], seed: int | None
) -> Flow[GuestProgram | None]:
    chosen: NewGame | Path | str | None = yield from HostSetUp(desktop, seed).run()
    if chosen == "Resume":
        chosen = yield from _choose_unfinished(desktop)
    if not isinstance(chosen, NewGame | Path) or not (reach := (yield from _ask_for_reach(desktop))):
        return None
    listening, public, name = reach
    background = stack.enter_context(closing(BackgroundServer(usual_folder(), listening, warn)))
    public = public._replace(port=background.address.port)

    def begin(server: Server) -> tuple[Path, Invitation]:
        path = (
            chosen
            if isinstance(chosen, Path)
            else server.add(chosen.game, chosen.game.human_seats, chosen.own_seat)
        )
        seat = server.headers[path].own_seat
        assert seat is not None
        return path, server.invitations(path, public._replace(host=_LOOPBACK))[seat]

    path, own = background.call(begin)

    def give_seat(seat: int, controller: Controller) -> None:
        def give(server: Server) -> None:
            with server.room(path) as room:
                room.give_seat(seat, controller)

        background.call(give)

    controls = HostControls(
        lambda: background.call(lambda server: server.invitations(path, public)), give_seat
    )
    return _guest(stack, own, name, warn, controls)


def _choose_unfinished(desktop: Desktop) -> Flow[Path | None]:
    rows: dict[Path, tuple[str, str]] = {}
    for path, written in when_written(usual_folder().glob(f"*{hosted_file.SUFFIX}")).items():
        with suppress(InputError):
            header = hosted_file.read_header(path)
            if header.own_seat is not None and not header.is_finished:
                names = ", ".join(each.name or f"Player {seat + 1}" for seat, each in header.invitees.items())
                when = time.strftime("%Y-%m-%d", time.localtime(written))
                rows[path] = f"{games.DESCRIPTIONS[header.game].title}: {printable(names)}", when
    if not rows:
        raise InputError("You have no unfinished game to host again.")
    row = yield from choose(desktop, "RESUME HOSTING", list(rows.values()), width=520)
    return None if row is None else list(rows)[row]


def _ask_for_reach(desktop: Desktop) -> Flow[tuple[Address, Address, str] | None]:
    """Returns where to listen, the address for the invitations, and the player's name."""
    answer = yield from ask(desktop, "WHO CAN JOIN?", _REACH, ("Listen", "This machine", "Cancel"), default=1)
    if answer == 2:
        return None
    interface = (_EVERY_INTERFACE, _LOOPBACK)[answer]
    usual = address_for_guests(Address(interface, DEFAULT_PORT))
    text = "The address goes into the invitations. Keep its port the same when you resume a game."
    fields = FormField("Your name", limit=20), FormField("Address", str(usual), 200)
    with FormRequester(desktop, "HOST A GAME", text, fields, width=380) as form:
        while (yield from form.submitted()):
            try:
                public = Address.parse(form.fields[1].text)
                return public._replace(host=interface), public, form.fields[0].text
            except InputError:
                form.refuse(f"An address is like 192.168.1.20:{DEFAULT_PORT}.", form.fields[1])
    return None
