"""Where competitions are kept. Each has a file of its own, so that a new one replaces nothing."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from port.engine.documents import checked
from port.engine.game import Game
from port.engine.passwords import Password
from port.engine.recording import Recorder
from port.engine.storage import MatchStorage
from port.errors import InputError
from port.files import is_same_file
from port.folders import COMPETITIONS, unfinished_files
from port.games.crush.league.competition import Competition
from port.games.crush.league.files import encode_league, open_league, write_league
from port.games.crush.rules.game import Crush
from port.owned_files import OwnedFile


class LeagueFile:
    """A competition and the file in which it goes on."""

    def __init__(self, competition: Competition, saves: Path, source: OwnedFile | None = None) -> None:
        """A competition from another folder goes on in a new file, and the original stays as it is."""
        self.competition, folder = competition, saves / COMPETITIONS
        own = source if source and is_same_file(source.path.parent, folder) else None
        self._file = own or OwnedFile(folder / f"{competition.options.form}.json")
        self.failure: InputError | None = None
        """Why the last `try_to_write` failed, if it did."""

    @classmethod
    def open(cls, path: Path, saves: Path) -> Self:
        competition, contents = open_league(path)
        return cls(competition, saves, OwnedFile(path, contents))

    @property
    def path(self) -> Path:
        """The file's path. It changes if another window has played on in that file, so that both are kept."""
        return self._file.path

    def write(self) -> None:
        """Write the competition, or raise InputError."""
        self._file.write(encode_league(self.competition))

    def try_to_write(self) -> None:
        """Write the competition, and leave any error in `failure` for the hub to tell."""
        try:
            self.write()
            self.failure = None
        except InputError as error:
            self.failure = error


class LeagueStorage(MatchStorage):
    """Keeps a match that is part of a competition. Its saves and its autosave are league files."""

    def __init__(self, file: LeagueFile, recorder: Recorder) -> None:
        super().__init__(recorder=recorder)
        self._file = file

    def save(self, path: Path, game: Game[Any], passwords: dict[int, Password]) -> None:
        write_league(path, self._file.competition)

    def autosave(self, game: Game[Any], passwords: dict[int, Password], played_at: float) -> None:
        """Write the competition's own file, which stays when the game is over."""
        self._file.write()


def merge_turn_file(game: Crush, saves: Path) -> LeagueFile | None:
    """The competition that a game was sent out from, if it is kept here, with the game as it now is."""
    if not game.state.league:
        return None
    for path in unfinished_files(saves):
        with suppress(InputError):
            file = LeagueFile.open(path, saves)
            competition = file.competition
            if competition.playing and competition.game().id == game.id:
                competition.playing = game.state
                checked(competition, Competition.faults)
                return file
    return None
