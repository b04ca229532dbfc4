"""A recording in which one can seek forwards and backwards."""

import zlib
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from port import games
from port.engine.contract import IllegalOrderError, Order
from port.engine.documents import decode
from port.engine.game import Game
from port.engine.recording import SIZE_LIMIT, PlaybackStep, game_named, open_recording
from port.engine.secrecy import Secrecy
from port.engine.transition import play_order
from port.engine.updates import Update
from port.engine.viewer import choose_viewer
from port.errors import DamagedError, error_context
from port.files import MEGABYTE, read_file
from port.folders import user_folder
from port.toolkits.program import Flow
from port.toolkits.spectator import Spectator

_MIN_SPACING = 25
"""The fewest orders between two checkpoints. A recording's own snapshots may be thousands apart."""
_QUICK_SEEK = 1500
"""A seek that must play more orders than this shows its progress."""
_CHECKPOINT_BUDGET = 128 * MEGABYTE
"""The budget in bytes for all the checkpoints, before they are compressed."""


class Bookmark(NamedTuple):
    """A position in a recording."""

    segment: int
    orders: int
    """How many of that segment's orders have been applied."""


class Segment:
    """The orders from one snapshot to the next, with checkpoints and turn starts found by playing them."""

    def __init__(
        self, load: Callable[[bytes], Game[Any]], snapshot: bytes, orders: list[Order], spacing: int
    ) -> None:
        self.snapshot, self.orders = snapshot, orders
        self.turn_starts = [0]
        self._load, self._spacing = load, spacing
        self._checkpoints: list[bytes] = []
        self.reached, self._indexing = 0, self._play()

    def _play(self) -> Iterator[None]:
        game = self._load(self.snapshot)
        for order in self.orders:
            turn = game.turn
            try:
                game.apply(order)
            except IllegalOrderError:
                return
            self.reached += 1
            if self.reached % self._spacing == 0:
                self._checkpoints.append(zlib.compress(game.save(), 1))
            if game.turn != turn and self.reached < len(self.orders):
                self.turn_starts.append(self.reached)
            yield

    def build_index(self) -> bool:
        """Play one more order to index it, and return whether there was one."""
        return next(self._indexing, False) is None

    def reach(self, wanted: int) -> int:
        """Index up to `wanted` orders, and return how many of them the rules allow."""
        while self.reached < wanted and self.build_index():
            pass
        return min(wanted, self.reached)

    def game_at(self, orders: int) -> Game[Any]:
        """A new game with so many orders applied. They must have been indexed."""
        checkpoint = orders // self._spacing
        game = self._load(zlib.decompress(self._checkpoints[checkpoint - 1]) if checkpoint else self.snapshot)
        for order in self.orders[checkpoint * self._spacing : orders]:
            game.apply(order)
        return game


class SeekableRecording:
    """A recording and a position in it. All is checked on opening, but nothing is played until needed."""

    def __init__(self, path: Path, saves: Path | None = None) -> None:
        """`saves` is where the game's own files are, if not in the per-user folder."""
        data = read_file(path, SIZE_LIMIT)
        with error_context(path):
            self.rules = rules = games.rules_of(game_named(data, games.NAMES))
            recording = open_recording(data, rules, rules.rules_version)
            turns = recording.turns
            if len({len(rules.load(bytes(turn.snapshot)).controllers) for turn in turns}) > 1:
                raise DamagedError("its turns are not all of one game")
            orders = [[decode(bytes(text), rules.order_type) for text in turn.orders] for turn in turns]
        *self._firsts, self.length = accumulate(map(len, orders), initial=0)
        spacing = max(_MIN_SPACING, self.length * len(turns[-1].snapshot) // _CHECKPOINT_BUDGET)

        def load(snapshot: bytes) -> Game[Any]:
            game = rules.load(snapshot)
            game.id = recording.id
            return game

        self._segments = [
            Segment(load, bytes(turn.snapshot), each, spacing)
            for turn, each in zip(turns, orders, strict=True)
        ]
        self._unindexed = list(self._segments)
        self.bookmark, self._stopped = Bookmark(0, 0), False
        self.game = self._segments[0].game_at(0)
        self.viewer: int | None = None
        """The seat whose view was last shown."""
        self._update: Update[Any] | None = None
        saves = saves or user_folder("saves", rules.name)
        is_finished = self._segments[-1].game_at(0).is_over
        self.secrecy = Secrecy(saves, self.game, is_finished, recording.locked_seats)

    def show(self, spectator: Spectator, caption: str, game: Game[Any] | None = None) -> None:
        """Have the present position drawn, or another one, with no secrets but those that may be shown."""
        game, open_seats = game or self.game, self.secrecy.open_seats(self.game)
        self.viewer = choose_viewer(game, open_seats, self.viewer)
        spectator.show(game.view(self.viewer), game.status, caption)

    def tell(self, spectator: Spectator) -> Flow[None]:
        """Have the step that was just taken animated, as far as the viewer saw it."""
        if self._update:
            yield from spectator.tell(self._update)

    @property
    def position(self) -> int:
        """How many orders have been played, out of `length`."""
        return self._firsts[self.bookmark.segment] + self.bookmark.orders

    @property
    def at_end(self) -> bool:
        last = len(self._segments) - 1
        return self._stopped or self.bookmark == (last, len(self._segments[last].orders))

    def build_index(self, orders: int) -> bool:
        """Index a few more orders for seeking, from the last segment back. Returns False when all is done."""
        for _ in range(orders):
            if self._unindexed and not self._unindexed[-1].build_index():
                self._unindexed.pop()
        return bool(self._unindexed)

    def step(self, animated: bool = False) -> PlaybackStep[Any]:
        """Play the next order. With `animated`, its update is kept for `tell`.

        Where the recording diverges, the step has no order, and the game goes on from the next snapshot, if
        any.
        """
        index, done = self.bookmark
        orders = self._segments[index].orders
        if done < len(orders) and self.game.why_illegal(orders[done]) is None:
            transition = play_order(self.game, orders[done], [self.viewer] if animated else ())
            self._update = transition.news_for(self.viewer) if animated else None
            events = list(transition.events)
            self.bookmark = Bookmark(index, done + 1)
            self._cross_segment_end()
            return PlaybackStep(self.game, orders[done], events)
        if index + 1 < len(self._segments):
            self.seek(Bookmark(index + 1, 0))
        else:
            self._stopped = True
        return PlaybackStep(self.game, None, [])

    def _cross_segment_end(self) -> None:
        """At a segment's end, move to the start of the next, unless the recording diverges there."""
        index, done = self.bookmark
        if done < len(self._segments[index].orders) or index + 1 == len(self._segments):
            return
        if self._segments[index + 1].game_at(0).save() == self.game.save():
            self.bookmark = Bookmark(index + 1, 0)

    def seek(self, bookmark: Bookmark) -> None:
        segment = self._segments[bookmark.segment]
        self.bookmark = bookmark._replace(orders=segment.reach(bookmark.orders))
        self.game, self._stopped = segment.game_at(self.bookmark.orders), False
        self._cross_segment_end()

    def bookmark_at(self, position: int) -> Bookmark:
        index = max(index for index, first in enumerate(self._firsts) if first <= max(position, 0))
        return Bookmark(index, max(position - self._firsts[index], 0))

    def seek_position(self, position: int) -> None:
        self.seek(self.bookmark_at(position))

    def prepare(self, position: int) -> Iterator[float]:
        """Play the orders that a long seek needs, a few at a time, and yield the share that is done."""
        index, wanted = self.bookmark_at(position)
        segment = self._segments[index]
        start = segment.reached
        if wanted - start > _QUICK_SEEK:
            for goal in range(start, wanted, _MIN_SPACING):
                if segment.reach(goal) < goal:
                    return
                yield (goal - start) / (wanted - start)

    def _segment_before(self) -> int | None:
        """The index of the segment that holds the last order before this position."""
        index, done = self.bookmark
        earlier = (each for each in range(index - 1, -1, -1) if self._segments[each].orders)
        return index if done else next(earlier, None)

    def back(self) -> None:
        """Go back by one order."""
        if (index := self._segment_before()) is not None:
            done = self.bookmark.orders or len(self._segments[index].orders)
            self.seek(Bookmark(index, done - 1))

    def previous_turn(self) -> None:
        """Go to the start of this turn, or from there to the start of the one before."""
        if (index := self._segment_before()) is not None:
            segment = self._segments[index]
            done = self.bookmark.orders or len(segment.orders)
            segment.reach(done)
            self.seek(Bookmark(index, max(start for start in segment.turn_starts if start < done)))

    def next_turn(self) -> bool:
        """Play on to the next turn. Returns False if the recording diverged on the way."""
        turn = self.game.turn
        while not self.at_end and self.game.turn == turn:
            if self.step().order is None:
                return False
        return True
