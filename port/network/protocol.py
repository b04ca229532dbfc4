"""The messages between a guest and the server, and their limits. See docs/network-protocol.md."""

import logging
from enum import IntEnum
from typing import Annotated, TypeAlias

import msgspec

from port import __version__
from port.engine.contract import Controller
from port.engine.documents import GameId
from port.engine.updates import Status
from port.errors import InputError
from port.files import MEGABYTE

VERSION = 1
MAX_FROM_GUEST, MAX_FROM_SERVER = 16 * 1024, 64 * MEGABYTE
"""The largest message each way, in bytes once it is unpacked."""
MAX_NAME, MAX_CHAT, CHAT_LINES = 20, 200, 50
HELLO_SECONDS, PING_SECONDS, PING_TIMEOUT = 10, 5, 15
QUIET = logging.Logger("websockets", logging.CRITICAL + 1)
"""A logger that drops everything. The library's own would hold whole messages, and so secrets."""

_Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME)]
_Line = Annotated[str, msgspec.Meta(max_length=MAX_CHAT)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
_Seconds = Annotated[float, msgspec.Meta(ge=0, le=86400)]


class Close(IntEnum):
    """Why the server has ended a connection. A guest tries again unless it was refused."""

    REFUSED = 4000
    TRY_AGAIN = 4001


class Message(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """One WebSocket message, as a JSON object whose `type` is its class's name."""


class Versions(msgspec.Struct, frozen=True):
    """The fields that the first message each way has in every version."""

    protocol: int
    release: Annotated[str, msgspec.Meta(max_length=20)]

    def check(self, sender: str, reader: str) -> None:
        """Raise InputError unless they are ours. Views change between releases, so those must match too."""
        if (self.protocol, self.release) != (VERSION, __version__):
            raise InputError(
                f"{sender} has Rasterfront {self.release} (protocol {self.protocol}), "
                f"and {reader} has {__version__} (protocol {VERSION})"
            )


class Hello(Message, frozen=True):
    """A guest's first message."""

    protocol: int
    release: str
    secret: Annotated[str, msgspec.Meta(max_length=64)]
    name: _Name = ""


class Request(Message, frozen=True):
    """Something that changes the game. Its number rises, so that the server can tell a repeat."""

    number: _Count
    turn: tuple[int, int]
    """The turn for which it is meant."""


class Submit(Request, frozen=True):
    """Gives an order. With `checkpoint`, undo can return to the position before it."""

    order: msgspec.Raw
    checkpoint: bool = False


class Undo(Request, frozen=True):
    """Returns to the last checkpoint."""


class StandIn(Request, frozen=True):
    """Has a computer give the seat's next order."""


class Spend(Message, frozen=True):
    """Reports time that the player has spent thinking, in a game with a clock."""

    turn: tuple[int, int]
    seconds: _Seconds


class Say(Message, frozen=True):
    """Sends a line of chat."""

    text: _Line


class Received(Message, frozen=True):
    """Says that the guest has kept the finished game's recording."""


class Chat(Message, frozen=True):
    """A line of chat, with its speaker's name."""

    name: _Name
    text: _Line


class LobbySeat(msgspec.Struct, frozen=True):
    """One seat, as the lobby shows it."""

    name: _Name
    controller: Controller
    is_invited: bool
    is_connected: bool


class Lobby(Message, frozen=True):
    """Who has each seat, and who has come."""

    places: Annotated[tuple[LobbySeat, ...], msgspec.Meta(max_length=16)]


class Welcome(Message, frozen=True):
    """The server's first message: the game as the guest's seat knows it now."""

    protocol: int
    release: str
    game: Annotated[str, msgspec.Meta(max_length=40)]
    id: GameId
    seat: _Count
    answered: _Count
    """The number of the seat's last request that has been answered."""
    status: Status
    view: msgspec.Raw
    last_events: msgspec.Raw
    """What the seat saw of the order that began this turn."""
    lobby: Lobby
    chat: Annotated[tuple[Chat, ...], msgspec.Meta(max_length=CHAT_LINES)]
    recording: str | None = None
    """The recording's JSON, once the game is over."""


class News(Message, frozen=True):
    """One update. The one that ends the game brings the recording."""

    update: msgspec.Raw
    recording: str | None = None


class Answer(Message, frozen=True):
    """Confirms or refuses a request. It follows the update that the request made."""

    number: _Count
    refusal: Annotated[str, msgspec.Meta(max_length=500)] | None = None


class Awaited(Message, frozen=True):
    """Says that the game waits for this seat. That holds until the next `News` that passes the decision."""

    seconds_left: _Seconds | None


FromGuest: TypeAlias = Submit | Undo | StandIn | Spend | Say | Received
FromServer: TypeAlias = Welcome | News | Answer | Awaited | Lobby | Chat


def plain_line(text: str, limit: int) -> str:
    """A name or a line of chat with no control codes, cut to its limit."""
    return "".join(each if each.isprintable() else " " for each in text).strip()[:limit]
