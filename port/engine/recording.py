"""Recordings: a snapshot at the start of each turn, and the orders given in it. See docs/files.md."""

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from port.engine.contract import Event, Game, IllegalOrderError, Order
from port.engine.documents import Document, decode, label_of, open_document
from port.errors import DamagedError, InputError, UnsupportedError, about
from port.files import MEGABYTE, read_file, write_file

VERSION = 1
SIZE_LIMIT = 64 * MEGABYTE
_SNAPSHOTS = 2 * MEGABYTE
"""Beyond this, every other snapshot is left out, so that a long game stays small and quick to write."""
G = TypeVar("G", bound=Game[Any])


class Turn(msgspec.Struct):
    snapshot: msgspec.Raw
    orders: list[msgspec.Raw]


class _Recording(Document):
    turns: list[Turn]


def check_replaceable(path: Path) -> None:
    """A recording may replace an older one, but no other file."""
    if (
        os.path.lexists(path)
        and (old := read_file(path, SIZE_LIMIT))
        and b"rasterfront-recording" not in old[:80]
    ):
        raise InputError(f"{path}: is not a recording, so it will not be replaced by one")


class Recorder:
    def __init__(self, game: Game[Any], path: Path, earlier: Sequence[Turn] = ()) -> None:
        """Any `earlier` turns must lead to the game as it stands."""
        self._game, self.path, self.room = game, path, _SNAPSHOTS
        self.turns = list(earlier) or [Turn(msgspec.Raw(game.save()), [])]
        self._turn = game.turn, game.is_over

    def note(self, order: Order) -> None:
        """Call after an order has been applied."""
        self.turns[-1].orders.append(msgspec.Raw(msgspec.json.encode(order)))
        if (self._game.turn, self._game.is_over) != self._turn:
            self._turn = self._game.turn, self._game.is_over
            self.turns.append(Turn(msgspec.Raw(self._game.save()), []))
            if sum(len(turn.snapshot) for turn in self.turns) > self.room:
                self._thin_out()

    def _thin_out(self) -> None:
        *older, latest = self.turns
        pairs = (older[index : index + 2] for index in range(0, len(older), 2))
        self.turns = [
            Turn(pair[0].snapshot, [each for turn in pair for each in turn.orders]) for pair in pairs
        ]
        self.turns.append(latest)

    def write(self) -> None:
        game = self._game
        recording = _Recording("rasterfront-recording", VERSION, game.name, game.rules_version, self.turns)
        write_file(self.path, msgspec.json.encode(recording) + b"\n")


class Step(NamedTuple, Generic[G]):
    game: G
    order: Order | None
    """None where the rules no longer lead to the next snapshot, and `game` has been taken from it."""
    events: list[Event]


def game_named(data: bytes, known: Collection[str]) -> str:
    """Whose recording this is."""
    label = label_of(data)
    if label.noun in ("save", "turn", "league"):
        raise InputError("a game to go on with, not a recording; open it with play GAME --load")
    if label.noun != "recording":
        raise InputError("not a Rasterfront recording" if data else "the file is empty")
    if not isinstance(label.game, str):
        raise DamagedError("it names no game")
    if label.game not in known:
        raise UnsupportedError(f"a recording of {label.game[:40]}, which is not one of our games")
    return label.game


def open_turns(data: bytes, rules: type[G], rules_version: int | None = None) -> list[Turn]:
    """With `rules_version`, a recording made under later rules is refused."""
    turns = open_document(data, _Recording, "recording", VERSION, rules.name, rules_version).turns
    if not turns:
        raise DamagedError("it has no starting state")
    return turns


def play_back(path: Path, rules: type[G]) -> Iterator[Step[G]]:
    data = read_file(path, SIZE_LIMIT)
    with about(path):
        yield from play_turns(open_turns(data, rules), rules)


def play_turns(turns: Sequence[Turn], rules: type[G]) -> Iterator[Step[G]]:
    reached: bytes | None = None
    for turn in turns:
        game = rules.load(bytes(turn.snapshot))
        if reached not in (None, game.save()):
            yield Step(game, None, [])
        try:
            for text in turn.orders:
                order = decode(bytes(text), rules.order_type)
                yield Step(game, order, game.apply(order))
            reached = game.save()
        except IllegalOrderError:
            reached = b""
    if reached == b"":
        yield Step(game, None, [])


def count_orders(path: Path) -> int:
    """Quickly, with no check of the game."""
    return sum(len(turn.orders) for turn in decode(read_file(path, SIZE_LIMIT), _Recording).turns)


def turns_leading_to(game: Game[Any], path: Path) -> list[Turn]:
    """A recording's turns if it ends at this very position, or else none."""
    rules = type(game)
    try:
        turns = open_turns(read_file(path, SIZE_LIMIT), rules, rules.rules_version)
        reached = rules.load(bytes(turns[-1].snapshot))
        for text in turns[-1].orders:
            reached.apply(decode(bytes(text), rules.order_type))
    except InputError:
        return []
    return turns if reached.save() == game.save() else []
