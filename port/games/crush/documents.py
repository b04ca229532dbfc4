"""What `info` tells of league, team and arena files."""

from pathlib import Path
from typing import Any

from port.errors import error_context
from port.formats.text import has_signature
from port.formats.virtual_paths import VirtualPath
from port.games.crush.league.files import read_league, read_team
from port.games.crush.rules import arena_files
from port.games.crush.rules.arena import SOLID, TRAP


def _league(path: Path) -> dict[str, Any]:
    league = read_league(path)
    return {
        "form": league.options.form,
        "season": league.season,
        "teams": [f"{club.name} ({club.controller})" for club in league.clubs],
        "in_a_game": league.playing is not None,
    }


def _team(path: Path) -> dict[str, Any]:
    club = read_team(path)
    return {"name": club.name, "coach": club.controller, "players": len(club.members), "value": club.value}


KINDS = {"league": _league, "team": _team}


def describe(file: VirtualPath) -> dict[str, Any] | None:
    """The facts of an arena, which is a text with its signature near the start."""
    if file.kind != "unknown":
        return None
    data = file.unwrapped()[0][: arena_files.SIZE_LIMIT + 1]
    if not has_signature(data, arena_files.SIGNATURE):
        return None
    with error_context(file):
        arena = arena_files.read_arena(data)
    return {
        "kind": "CRUSH! arena",
        "name": arena.name,
        "tile_set": arena.tile_set,
        "idea": arena.idea,
        "open_tiles": sum(kind not in SOLID for kind in arena.tiles),
        "traps": arena.tiles.count(TRAP),
    }
