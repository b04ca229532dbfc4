"""The file of careers and daily tables, which lies beside the Hall of Fame and shares its lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from port.engine.counters import Counter
from port.engine.documents import open_document
from port.errors import UnsupportedError, error_context
from port.files import MEGABYTE, read_file
from port.games.grunt_fest.careers import Battle, Career, credit
from port.games.grunt_fest.hall import UNSIGNED, HallOfFame
from port.shared_files import prepare_shared_file, write_shared_text

_VERSION, _SIZE_LIMIT, _DAYS_KEPT = 1, 8 * MEGABYTE, 7
LOCAL_PLAYER = ""
"""The key of the player who is not a caller."""


class DailyEntry(msgspec.Struct, frozen=True):
    """One player's try at a day's battle."""

    player: str
    """The key of a career."""
    points: Counter
    is_won: bool


class Roster(msgspec.Struct, kw_only=True):
    """Every career, by its caller's name in lower case, and the latest days' tables, by date."""

    format: str = "rasterfront-careers"
    version: int = _VERSION
    game: str = "grunt-fest"
    careers: dict[str, Career] = {}
    daily: dict[str, list[DailyEntry]] = {}

    def career_of(self, name: str) -> Career:
        """The career of a caller or of LOCAL_PLAYER, which begins here if there is none."""
        return self.careers.setdefault(name.casefold(), Career(name))

    def name_of(self, player: str) -> str:
        return self.careers.get(player, Career()).name or UNSIGNED

    def enter(self, name: str, battle: Battle) -> list[str]:
        """Enter a battle in a player's career and in any daily table, and return the news."""
        news, (kind, _, date) = credit(self.career_of(name), battle), battle.view.occasion.partition(" ")
        if kind == "daily" and all(each.player != name.casefold() for each in self.daily.get(date, ())):
            table = self.daily.setdefault(date, [])
            place = sum(each.points >= battle.points for each in table)
            table.insert(place, DailyEntry(name.casefold(), battle.points, battle.is_won))
            self.daily = dict(sorted(self.daily.items())[-_DAYS_KEPT:])
            news.append(f"You take place {place + 1} of {len(table)} in the day's table.")
        return news


def read_roster(path: Path) -> Roster:
    """The roster in a file. It takes no lock, and so makes no file."""
    data = read_file(path, _SIZE_LIMIT)
    with error_context(path):
        return open_document(data, Roster, "careers", _VERSION, "grunt-fest")


class RosterFile:
    """One Hall of Fame's roster. A file that is damaged or newer raises InputError, and is left alone."""

    def __init__(self, hall: HallOfFame) -> None:
        self._hall, self.path = hall, hall.path.with_name(f"{hall.path.stem}-careers.json")

    def read(self) -> Roster:
        if not os.path.lexists(self.path):
            return Roster()
        with self._hall.locked():
            return read_roster(self.path)

    @contextmanager
    def changing(self) -> Iterator[Roster]:
        """Yield the roster under the lock, and then write it."""
        with self._hall.locked():
            yield (roster := read_roster(self.path) if os.path.lexists(self.path) else Roster())
            if len(data := msgspec.json.encode(roster) + b"\n") > _SIZE_LIMIT:
                raise UnsupportedError(
                    f"{self.path}: it would be over the limit of {_SIZE_LIMIT // MEGABYTE} MB"
                )
            prepare_shared_file(self.path)
            write_shared_text(self.path, data)
