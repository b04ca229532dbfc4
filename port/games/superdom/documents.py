"""What `info` tells of a Superdom save, and of its side file."""

from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from port.errors import error_context
from port.formats.virtual_paths import VirtualPath
from port.games.superdom.rules import files
from port.games.superdom.rules.board import COMPUTER, HUMAN, mean_strength, strengths
from port.games.superdom.rules.state import RANGES

_SIDES = {"human": HUMAN, "computer": COMPUTER}


def describe(file: VirtualPath) -> dict[str, Any] | None:
    """The facts of a `.ssg`, or None for any other file."""
    if file.kind != "ssg":
        return None
    if file.disk_path is not None and file.read().startswith(b"SSG"):
        loaded = files.read_ssg(file.disk_path)
    else:
        data = file.unwrapped()[0]
        with error_context(file):
            loaded = files.LoadedSsg(files.from_ssg(data))
    state = loaded.game.state
    board, rules = state.board, state.settings.rules
    facts: dict[str, Any] = {"kind": "Superdom save", "game": "superdom", "phase": state.phase.value}
    for name, seat in _SIDES.items():
        inventory = asdict(state.sides[seat])
        del inventory["locked"]
        facts[name] = inventory | {"tiles": sum(tile.owner == seat for tile in board)}
    known = {
        name: value
        for name, value in asdict(state.settings).items()
        if loaded.has_side_file or name in RANGES
    }
    return facts | {
        "settings": known,
        "side_file": loaded.has_side_file,
        "mean_strength": {name: mean_strength(board, seat, rules) for name, seat in _SIDES.items()},
        "strength": {name: strengths(board, seat, rules) for name, seat in _SIDES.items()},
        "warnings": [loaded.warning] if loaded.warning else [],
    }


def _strength_lines(strength: dict[str, list[int]]) -> list[str]:
    lines = []
    for name, tenths in strength.items():
        cells = [f"{value / 10:5.1f}" for value in tenths]
        lines += [name, *(" ".join(cells[at : at + 10]) for at in range(0, 100, 10))]
    return lines


def _side_file(path: Path) -> dict[str, Any]:
    rest = files.read_side_file(path)
    return {"round": rest.year, "seats": [rest.player, rest.difficulty], "rules": rest.rules}


KINDS = {"side-file": _side_file}
LINES = {"strength": _strength_lines}
