"""Recordings: a snapshot at the start of each turn, and the orders given in it. See docs/files.md."""

import os
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from port.engine.contract import Event, IllegalOrderError, Order
from port.engine.documents import Document, GameId, decode, label_of, open_document
from port.engine.game import Game
from port.errors import DamagedError, InputError, UnsupportedError, error_context
from port.files import MEGABYTE, read_file
from port.formats.text import json_in
from port.owned_files import OwnedFile

VERSION = 2
SIZE_LIMIT = 64 * MEGABYTE
_SNAPSHOT_BUDGET = 2 * MEGABYTE
"""The default budget in bytes for snapshots. It keeps a long game's file small and quick to write."""
G = TypeVar("G", bound=Game[Any])


class RecordedTurn(msgspec.Struct):
    """A snapshot of the game, and the orders that were given from it. Both are kept as JSON."""

    snapshot: msgspec.Raw
    orders: list[msgspec.Raw]


class Recording(Document):
    """The contents of a recording's file."""

    turns: list[RecordedTurn]
    locked_seats: tuple[int, ...] = ()
    """The seats that have a password, for as long as the game is unfinished. Version 1 does not say."""
    id: GameId | None = None


def check_record_path(path: Path) -> None:
    """Refuse a --record file that holds something else. That is more likely a slip than a base for NAME-2."""
    old = read_file(path, SIZE_LIMIT) if os.path.lexists(path) else b""
    if old and b"rasterfront-recording" not in json_in(old)[:80]:
        raise InputError(f"{path}: is not a recording, so it will not be replaced by one")


class Recorder:
    """Collects a game's orders and snapshots, and writes them to its file."""

    def __init__(self, game: Game[Any], file: OwnedFile, earlier: Sequence[RecordedTurn] = ()) -> None:
        """Any `earlier` turns must lead to the game as it stands."""
        self._game, self.file, self.snapshot_budget = game, file, _SNAPSHOT_BUDGET
        self.turns = list(earlier) or [RecordedTurn(msgspec.Raw(game.save()), [])]
        self._turn = game.turn, game.is_over

    def note(self, order: Order) -> None:
        """Record an order that has just been applied."""
        self.turns[-1].orders.append(msgspec.Raw(msgspec.json.encode(order)))
        if (self._game.turn, self._game.is_over) != self._turn:
            self._turn = self._game.turn, self._game.is_over
            self.turns.append(RecordedTurn(msgspec.Raw(self._game.save()), []))
            while (
                len(self.turns) > 2 and sum(len(turn.snapshot) for turn in self.turns) > self.snapshot_budget
            ):
                self._drop_snapshot()

    def take_back(self, count: int) -> None:
        """Forget the latest orders, which have been undone, and any snapshot that was taken after one."""
        for _ in range(count):
            if not self.turns[-1].orders:
                self.turns.pop()
            self.turns[-1].orders.pop()

    def _drop_snapshot(self) -> None:
        """Join the two neighbours with the fewest orders, so that the orders stay evenly spread."""
        sizes = [len(first.orders) + len(second.orders) for first, second in pairwise(self.turns[:-1])]
        index = sizes.index(min(sizes))
        first, second = self.turns[index : index + 2]
        self.turns[index : index + 2] = [RecordedTurn(first.snapshot, first.orders + second.orders)]

    def write(self, locked_seats: Collection[int] = ()) -> None:
        self.file.write(self.encode(locked_seats))

    def encode(self, locked_seats: Collection[int] = ()) -> bytes:
        game = self._game
        envelope = "rasterfront-recording", VERSION, game.name, game.rules_version
        locked = () if game.is_over else tuple(sorted(locked_seats))
        recording = Recording(*envelope, self.turns, locked, game.id)
        return msgspec.json.encode(recording) + b"\n"


class PlaybackStep(NamedTuple, Generic[G]):
    """One order played back from a recording, with its events and the game after it."""

    game: G
    order: Order | None
    """None where the rules no longer lead to the next snapshot. `game` has then been taken from that."""
    events: list[Event]


def game_named(data: bytes, known: Collection[str]) -> str:
    """The name of the game that a recording is of. Raises InputError unless it is a `known` one."""
    label = label_of(data)
    if label.kind in ("save", "turn", "league"):
        raise InputError("a game to go on with, not a recording; open it with play GAME --load")
    if label.kind != "recording":
        raise InputError("not a Rasterfront recording" if data else "the file is empty")
    if not isinstance(label.game, str):
        raise DamagedError("it names no game")
    if label.game not in known:
        raise UnsupportedError(f"a recording of {label.game[:40]}, which is not one of our games")
    return label.game


def open_recording(data: bytes, rules: type[G], rules_version: int | None = None) -> Recording:
    """Decode a recording of a game. With `rules_version`, one made under later rules is refused."""
    recording = open_document(data, Recording, "recording", VERSION, rules.name, rules_version)
    if not recording.turns:
        raise DamagedError("it has no starting state")
    return recording


def play_back(path: Path, rules: type[G]) -> Iterator[PlaybackStep[G]]:
    """Read a recording, and play its orders one by one."""
    data = read_file(path, SIZE_LIMIT)
    with error_context(path):
        yield from play_turns(open_recording(data, rules).turns, rules)


def play_turns(turns: Sequence[RecordedTurn], rules: type[G]) -> Iterator[PlaybackStep[G]]:
    """Play recorded turns, each from its own snapshot, with a step for each order and each divergence."""
    reached: bytes | None = None
    for turn in turns:
        game = rules.load(bytes(turn.snapshot))
        if reached not in (None, game.save()):
            yield PlaybackStep(game, None, [])
        try:
            for text in turn.orders:
                order = decode(bytes(text), rules.order_type)
                yield PlaybackStep(game, order, game.apply(order))
            reached = game.save()
        except IllegalOrderError:
            reached = b""
    if reached == b"":
        yield PlaybackStep(game, None, [])


def count_orders(path: Path) -> int:
    """How many orders a recording has. It is quick, since no game is loaded or checked."""
    return sum(len(turn.orders) for turn in decode(read_file(path, SIZE_LIMIT), Recording).turns)


def continue_recording(game: Game[Any], path: Path) -> Recorder | None:
    """A recorder that goes on in a file, if that recording ends at this very position."""
    rules = type(game)
    try:
        data = read_file(path, SIZE_LIMIT)
        turns = open_recording(data, rules, rules.rules_version).turns
        reached = rules.load(bytes(turns[-1].snapshot))
        for text in turns[-1].orders:
            reached.apply(decode(bytes(text), rules.order_type))
    except InputError:
        return None
    return Recorder(game, OwnedFile(path, data), turns) if reached.save() == game.save() else None
