"""One player's dealings with the shared files: the career, the Hall of Fame and the bulletins."""

import datetime
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from port.errors import InputError
from port.games.grunt_fest.bulletins import write_bulletins
from port.games.grunt_fest.careers import Battle, Career
from port.games.grunt_fest.hall import UNSIGNED, HallEntry, HallOfFame
from port.games.grunt_fest.roster import LOCAL_PLAYER, RosterFile
from port.games.grunt_fest.rules import tables as t


def today() -> str:
    return datetime.date.today().isoformat()


class ServiceRecord:
    """One player's career and place in the tables. Its methods raise InputError if a file cannot be used."""

    def __init__(
        self,
        hall: HallOfFame,
        caller: str | None,
        log: Callable[[Exception], None],
        bulletins: Path | None = None,
    ) -> None:
        """`log` takes the failures that the player is not told of in full."""
        self.hall, self.roster, self.log = hall, RosterFile(hall), log
        self._name, self._bulletins = caller or LOCAL_PLAYER, bulletins
        self.key = self._name.casefold()

    def career(self) -> Career:
        return self.roster.read().career_of(self._name)

    @contextmanager
    def changing_career(self) -> Iterator[Career]:
        with self.roster.changing() as roster:
            yield roster.career_of(self._name)

    def enter_battle(self, battle: Battle) -> list[str]:
        """Enter a battle in the career, and return the news. There is none if it was entered before."""
        with self.roster.changing() as roster:
            return roster.enter(self._name, battle)

    def enter_in_hall(self, battle: Battle, name: str) -> int | None:
        """Enter a win, and return its rank. The local player's career takes the name too."""
        level = battle.status.controllers[1 - battle.seat]
        rank = self.hall.add(HallEntry(name, battle.points, t.NATIONS[battle.seat], level, today()))
        if rank and self._name == LOCAL_PLAYER and name != UNSIGNED:
            with self.changing_career() as career:
                career.name = name
        return rank

    def publish(self) -> None:
        """Write the board's bulletins, if it wants any. A failure is only logged."""
        try:
            if self._bulletins:
                write_bulletins(self._bulletins, HallOfFame(self.hall.path), today())
        except InputError as error:
            self.log(error)
