"""The list of unfinished games that Continue shows."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from port.engine.autosave import delete_unfinished
from port.engine.game import Game
from port.engine.saves import read_save
from port.errors import InputError, printable
from port.folders import unfinished_files, when_written


class Summary(NamedTuple):
    """How far a saved game has come, and who plays it."""

    progress: str
    players: str
    game: Game[Any] | None = None
    """The position, if the file has one."""
    has_passwords: bool = False


class UnfinishedGame(NamedTuple):
    """One row of the Continue list."""

    saves: Path
    path: Path
    written: float
    progress: str
    players: str

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.written))

    def delete(self) -> None:
        delete_unfinished(self.saves, self.path, self.written)


def summary_of(game: Game[Any], has_passwords: bool = False) -> Summary:
    progress = f"{game.round_word} {game.round}" if game.round else "Set-up"
    return Summary(progress, " v ".join(game.sides), game, has_passwords)


def summarise_save(path: Path, rules: type[Game[Any]]) -> Summary:
    game, passwords = read_save(path, rules)
    return summary_of(game, bool(passwords))


def unfinished_games(saves: Path, summarise: Callable[[Path], Summary]) -> list[UnfinishedGame]:
    return describe_files(saves, unfinished_files(saves), summarise)


def describe_files(
    saves: Path, paths: Iterable[Path], summarise: Callable[[Path], Summary]
) -> list[UnfinishedGame]:
    """Summarise files, the newest first. One that cannot be read is listed too, so opening it can say why."""
    listed = []
    for path, written in when_written(paths).items():
        try:
            summary = summarise(path)
        except InputError:
            summary = Summary("Unreadable", path.name)
        listed.append(
            UnfinishedGame(saves, path, written, printable(summary.progress), printable(summary.players))
        )
    return listed
