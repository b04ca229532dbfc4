"""The file of a hosted game: a line with all of it as a turn began, and a line for each order since."""

import os
import secrets
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from port import games
from port.engine.documents import Document, GameId, decode, label_of, open_document
from port.engine.game import Game
from port.engine.recording import SIZE_LIMIT, RecordedTurn, Recorder
from port.errors import DamagedError, InputError, error_context
from port.files import read_file, write_file
from port.network.invitation import SECRET_BYTES
from port.network.protocol import CHAT_LINES, MAX_NAME, Chat
from port.owned_files import OwnedFile

VERSION = 1
SUFFIX = ".hosted"
_NO_ORDER = msgspec.Raw()


class Invitee(msgspec.Struct):
    """What the server remembers of a remote seat."""

    secret: Annotated[str, msgspec.Meta(pattern=rf"\A[0-9a-f]{{{2 * SECRET_BYTES}}}\Z")]
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME)] = ""
    answered: int = 0
    has_recording: bool = False


class Header(Document):
    """The file's first line."""

    id: GameId
    invitees: dict[int, Invitee]
    is_over: bool
    seconds_left: float | None
    chat: Annotated[list[Chat], msgspec.Meta(max_length=CHAT_LINES)]
    turns: list[RecordedTurn]
    own_seat: int | None = None
    """The seat of the player who hosts it from the launcher."""

    @property
    def is_finished(self) -> bool:
        """Whether the game is over, and all its guests have their recordings."""
        return self.is_over and all(each.has_recording for each in self.invitees.values())


class Entry(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Any later line: the clock, and any order, with its request's seat and number if a guest sent it."""

    seconds_left: float | None
    order: msgspec.Raw = _NO_ORDER
    request: tuple[int, int] | None = None


class Restored(NamedTuple):
    """A hosted game as its file left it."""

    header: Header
    game: Game[Any]
    recorder: Recorder


def _recorder(path: Path, game: Game[Any], turns: Sequence[RecordedTurn] = ()) -> Recorder:
    return Recorder(game, OwnedFile(path.with_suffix(".json")), turns)


def new_invitee() -> Invitee:
    return Invitee(secrets.token_hex(SECRET_BYTES))


def create(folder: Path, game: Game[Any], remote_seats: Collection[int], own_seat: int | None) -> Path:
    """Write a game's file, with a new secret for each remote seat. Its name tells nothing of the game."""
    game.id = secrets.token_hex(8)
    path, invitees = folder / f"{game.id}{SUFFIX}", {seat: new_invitee() for seat in remote_seats}
    envelope = "rasterfront-hosted", VERSION, game.name, game.rules_version
    turns = _recorder(path, game).turns
    rewrite(
        path, Header(*envelope, game.id, invitees, game.is_over, game.turn_seconds(), [], turns, own_seat)
    )
    return path


def rewrite(path: Path, header: Header) -> None:
    write_file(path, msgspec.json.encode(header) + b"\n", private=True)


def append(path: Path, entries: Sequence[Entry]) -> None:
    """Add orders, and wait until they are on the disk."""
    with error_context(path), path.open("r+b") as stream:
        stream.seek(0, os.SEEK_END)
        stream.write(msgspec.json.Encoder().encode_lines(entries))
        stream.flush()
        os.fsync(stream.fileno())


def _lines(path: Path) -> tuple[Header, list[bytes]]:
    """The header and the later lines. A last one with no end was cut short, and was never confirmed."""
    first, *later = read_file(path, SIZE_LIMIT).split(b"\n")
    with error_context(path):
        if not isinstance(name := label_of(first).game, str) or name not in games.NAMES:
            raise InputError("not a hosted game of Rasterfront")
        header = open_document(first, Header, "hosted", VERSION, name, games.rules_of(name).rules_version)
    return header, later[:-1]


def read_header(path: Path) -> Header:
    return _lines(path)[0]


def restore(path: Path) -> Restored:
    """Read a file, and play its orders. Raises InputError."""
    header, lines = _lines(path)
    rules = games.rules_of(header.game)
    with error_context(path):
        if not header.turns:
            raise DamagedError("it has no starting state")
        game = rules.load(bytes(header.turns[-1].snapshot))
        game.id = header.id
        if not set(game.human_seats) <= header.invitees.keys() <= set(range(len(game.controllers))):
            raise DamagedError("its invitations do not match its seats")
        for text in header.turns[-1].orders:
            game.apply(decode(bytes(text), rules.order_type))
        recorder = _recorder(path, game, header.turns)
        for entry in (decode(line, Entry) for line in lines):
            if entry.order:
                game.apply(order := decode(bytes(entry.order), rules.order_type))
                recorder.note(order)
            header.seconds_left = entry.seconds_left
            if entry.request and (invitee := header.invitees.get(entry.request[0])):
                invitee.answered = entry.request[1]
    header.turns = recorder.turns
    return Restored(header, game, recorder)
