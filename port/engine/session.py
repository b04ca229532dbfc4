"""The games of one run of a program: where each is autosaved and recorded, and keeping it at any end."""

import os
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from port.engine.autosave import Autosave
from port.engine.computers import OpponentFactory
from port.engine.game import Game
from port.engine.host import MatchHost
from port.engine.hosted_hot_seat import HostedHotSeat
from port.engine.hot_seat import HotSeat
from port.engine.loaded import LoadedGame
from port.engine.recording import Recorder
from port.engine.recording_folder import RecordingFolder
from port.engine.results import ResultKeeper
from port.engine.saves import encode_save, open_save
from port.engine.seat import Decider
from port.engine.storage import MatchStorage
from port.engine.transition import Transition
from port.engine.turn_files import TurnFiles
from port.errors import InputError
from port.files import unused_name
from port.folders import AUTOSAVE, numbered_files
from port.owned_files import OwnedFile

_UNSEEN_SNAPSHOTS = 64 * 1024
"""Snapshot budget in bytes for league games that nobody watches."""


class GameSession:
    """The matches of one run of a game's program: it hosts each, and keeps it however that ends."""

    def __init__(
        self,
        saves: Path | None,
        opponents: OpponentFactory,
        seed: int | None,
        record: Path | None,
        warn: Callable[[str], None],
        bots: Mapping[int, Decider] | None = None,
    ) -> None:
        """With no folder of `saves`, nothing is written. The `bots` have seats in the first match only."""
        self._keeps_files, self.saves = saves is not None, saves or Path()
        self._recordings, self.turn_files = RecordingFolder(self.saves), TurnFiles(self.saves)
        self._bots = bots
        self._opponents, self._record, self._warn = opponents, record, warn
        self._seed, self._begun = secrets.randbits(63) if seed is None else seed, 0

    @property
    def seed(self) -> int:
        """The seed for the next new game."""
        return self._seed + self._begun

    def next_recorder(self, game: Game[Any]) -> Recorder:
        """A recorder for the game that is about to begin, to --record's file or the recordings' folder."""
        self._begun += 1
        if self._record is None:
            return self._recordings.recorder(game)
        file = OwnedFile(self._record, b"")  # an empty file, as mktemp makes, may be used
        if self._begun == 1 and os.path.lexists(self._record) and not file.is_intact:
            self._warn(f"{self._record} is a recording already, so this one is {unused_name(self._record)}")
        return Recorder(game, file)

    def storage_for(self, loaded: LoadedGame[Any]) -> MatchStorage:
        """A game's own autosave and recording. A new game gets its id here."""
        game = loaded.game
        if not loaded.source:
            game.take_own_id()
        if loaded.remote or not self._keeps_files:
            self._begun += 1
            return MatchStorage()
        return MatchStorage(
            Autosave(self.saves, list(self._continued_autosaves(loaded))), self.next_recorder(game)
        )

    def unwatched_recorder(self, game: Game[Any]) -> Recorder:
        """A small recorder for a league game that nobody watches. It never takes --record's file."""
        recorder = self._recordings.recorder(game)
        recorder.snapshot_budget = _UNSEEN_SNAPSHOTS
        return recorder

    @contextmanager
    def hosting(
        self, loaded: LoadedGame[Any], storage: MatchStorage | None = None
    ) -> Iterator[MatchHost[Any]]:
        """Host a game, and keep it however the block ends."""
        bots, self._bots = self._bots, None
        storage = storage or self.storage_for(loaded)
        host = MatchHost(loaded.game, self._opponents, bots=bots, passwords=loaded.passwords, storage=storage)
        try:
            yield host
        finally:
            try:
                host.save_progress()
            except InputError as error:  # the window may be closing, so a failure only warns
                self._warn(str(error))

    @contextmanager
    def playing(
        self,
        loaded: LoadedGame[Any],
        storage: MatchStorage | None = None,
        *,
        may_send: bool = True,
    ) -> Iterator[HotSeat[Any]]:
        """Host a game for the people at this screen, unless a server does."""
        if loaded.remote:
            yield loaded.remote
            return
        with self.hosting(loaded, storage) as host:
            turn_files = self.turn_files if may_send and self._keeps_files else None
            hot_seat = HostedHotSeat(host, loaded, turn_files)
            if self._keeps_files:
                host.follow(partial(self._note_result, ResultKeeper(self.saves, self._warn), hot_seat))
            yield hot_seat

    @staticmethod
    def _note_result(keeper: ResultKeeper, hot_seat: HotSeat[Any], transition: Transition[Any]) -> None:
        if transition.changes_turn:
            keeper.note(transition.game, list(filter(hot_seat.is_local_person, transition.game.human_seats)))

    def _continued_autosaves(self, loaded: LoadedGame[Any]) -> Iterator[bytes]:
        """The contents of any autosave that this game takes the place of, and that may therefore go."""
        game = loaded.game
        if loaded.source:
            yield from (loaded.source, encode_save(game, loaded.passwords))
        if loaded.reply_to:
            for path in numbered_files(self.saves / AUTOSAVE):
                with suppress(InputError):
                    waiting = open_save(path, type(game))
                    if (waiting.game.id, waiting.game.turn) == (game.id, loaded.reply_to):
                        yield waiting.source
