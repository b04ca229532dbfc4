"""What the launcher and `serve` both need to begin hosting a game."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from port.engine.game import Game
from port.engine.loaded import LoadedGame
from port.engine.takeover import reseat
from port.errors import InputError
from port.folders import user_folder
from port.network.invitation import Address

REMOTE = "remote"


def usual_folder() -> Path:
    return user_folder("hosted")


def controllers_of(rules: type[Game[Any]], seats: Sequence[str]) -> list[str]:
    """What the game stores for seats that are "remote" or a level. Raises InputError."""
    for seat in seats:
        if seat not in (REMOTE, *rules.levels):
            raise InputError(f"{seat!r} is not one of {', '.join((REMOTE, *rules.levels))}")
    if REMOTE not in seats:
        raise InputError("no seat is remote, so there is nobody to serve")
    return ["human" if seat == REMOTE else seat for seat in seats]


def ready_to_host(loaded: LoadedGame[Any], controllers: Sequence[str] | None) -> Game[Any]:
    """A saved game, with any new controllers. Raises InputError if it cannot be hosted."""
    game: Game[Any] = loaded.game
    if loaded.passwords:
        raise InputError("the saved game has passwords, and an invitation would get round them")
    if game.is_over:
        raise InputError("the saved game is over")
    reseat(loaded, controllers or game.controllers)
    if not game.human_seats:
        raise InputError("the saved game has no seat for a person")
    return game


def address_for_guests(bound: Address) -> Address:
    """The address to put in invitations. For a server on every interface, it has the machine's name."""
    with suppress(ValueError):
        if ip_address(bound.host).is_unspecified:
            return bound._replace(host=socket.gethostname())
    return bound
