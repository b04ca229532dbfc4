"""What Load and Continue open: a saved game, a league file or a turn file."""

from pathlib import Path
from typing import TypeAlias

from port.engine.post import Letter, Post
from port.engine.saves import noun_of, read_save
from port.errors import InputError
from port.files import is_same_file
from port.folders import COMPETITIONS
from port.games.crush.league.files import read_league
from port.games.crush.rules.game import Crush
from port.games.crush.screens.league.hub import stage_name
from port.games.crush.screens.league.shelf import Kept

Loaded: TypeAlias = Crush | Kept | Letter[Crush]


def read_any(path: Path, saves: Path) -> Loaded:
    noun = noun_of(path)
    if noun == "turn":
        return Post(saves).receive(path, Crush)
    if noun == "league" or is_same_file(path.parent, saves / COMPETITIONS):
        return Kept(read_league(path), saves, path)
    return read_save(path, Crush)[0]


def describe(path: Path, saves: Path) -> tuple[str, str]:
    """As a row of a list."""
    try:
        found = read_any(path, saves)
    except InputError:
        return path.name, "cannot be read"
    if not isinstance(found, Kept):
        state = (found if isinstance(found, Crush) else found.game).state
        return f"Exhibition: {state.teams[0].name}", f"turn {state.turn}"
    competition = found.competition
    club = min(competition.clubs, key=lambda each: each.controller != "human")
    return f"{path.stem.capitalize()}: {club.name}", f"season {competition.season}, {stage_name(competition)}"
