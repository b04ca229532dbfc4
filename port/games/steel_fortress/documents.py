"""What `info` tells of a map file."""

from typing import Any

from port.errors import error_context
from port.formats.text import decode_text, has_signature
from port.formats.virtual_paths import VirtualPath
from port.games.steel_fortress.rules import map_files


def describe(file: VirtualPath) -> dict[str, Any] | None:
    """The facts of a map, which is a text with its signature near the start."""
    if file.kind != "unknown" or not has_signature(data := file.unwrapped()[0], map_files.SIGNATURE):
        return None
    with error_context(file):
        board = map_files.board_of(decode_text(data[: 4 * map_files.SIZE_LIMIT]))
    return {
        "kind": "Steel Fortress map",
        "name": board.name,
        "territories": len(board.all),
        "zones": list(board.zones),
        "most_players": board.most_players,
    }
