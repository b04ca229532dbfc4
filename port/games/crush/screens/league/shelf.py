"""Where competitions are kept. Each has a file of its own, so that a new one replaces nothing."""

from contextlib import suppress
from pathlib import Path

from port.engine.documents import checked
from port.engine.match import Match, computers_chance
from port.engine.recording import Recorder
from port.errors import InputError
from port.files import is_same_file, unused_name
from port.folders import COMPETITIONS, autosaves
from port.games.crush import opponent
from port.games.crush.league.competition import Competition
from port.games.crush.league.files import read_league, write_league
from port.games.crush.rules.game import Crush


class Kept:
    """A competition and its file."""

    def __init__(self, competition: Competition, saves: Path, source: Path | None = None) -> None:
        """One that was loaded from another folder goes on in a new file, and the original stays as it is."""
        self.competition, folder = competition, saves / COMPETITIONS
        own = source if source and is_same_file(source.parent, folder) else None
        self.path = own or unused_name(folder / f"{competition.terms.form}.json")
        self.failure: InputError | None = None
        """Why the last `keep` did not write."""

    def write(self) -> None:
        write_league(self.path, self.competition)

    def keep(self) -> None:
        try:
            self.write()
            self.failure = None
        except InputError as error:
            self.failure = error


class LeagueMatch(Match[Crush]):
    """Its saves and its autosave are league files."""

    def __init__(self, game: Crush, kept: Kept, recorder: Recorder) -> None:
        super().__init__(game, {}, opponent.create, computers_chance(game), kept.path, recorder)
        self._competition = kept.competition

    def save(self, path: Path) -> None:
        write_league(path, self._competition)

    def _keep_autosave(self) -> None:
        """The competition goes on when the game is over."""
        self.save(self._autosave)


def take_in(game: Crush, saves: Path) -> Kept | None:
    """The competition that a game was sent out from, if it is kept here, with the game as it now is."""
    for path in autosaves(saves) if game.state.league else ():
        with suppress(InputError):
            competition = read_league(path)
            if competition.playing and Crush(competition.playing).fingerprint == game.fingerprint:
                competition.playing = game.state
                return Kept(checked(competition, Competition.faults), saves, path)
    return None
