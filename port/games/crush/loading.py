"""What Load and Continue open: a saved game, a league file or a turn file."""

from pathlib import Path

from port.engine.loaded import LoadedGame
from port.engine.saves import document_kind, open_save
from port.engine.turn_files import TurnFiles
from port.engine.unfinished import Summary, summarise_save
from port.files import is_same_file
from port.folders import COMPETITIONS
from port.games.crush.league.files import read_league
from port.games.crush.league.storage import LeagueFile
from port.games.crush.rules.game import Crush


def open_any(path: Path, saves: Path) -> LeagueFile | LoadedGame[Crush]:
    """Open a file as what it says it is. Whatever is among the competitions must be a league file."""
    kind = document_kind(path)
    if kind == "turn":
        return TurnFiles(saves).receive(path, Crush)
    if kind == "league" or is_same_file(path.parent, saves / COMPETITIONS):
        return LeagueFile.open(path, saves)
    return open_save(path, Crush)


def summarise(path: Path) -> Summary:
    """Describe an exhibition game or a competition, for Continue's list."""
    if document_kind(path) != "league":
        return summarise_save(path, Crush)
    competition = read_league(path)
    form, clubs = competition.options.form.capitalize(), competition.human_clubs or [0]
    progress = f"{form}, season {competition.season}, {competition.stage_name}"
    names = ", ".join(competition.clubs[club].name for club in clubs)
    return Summary(progress, names, competition.game() if competition.playing else None)
