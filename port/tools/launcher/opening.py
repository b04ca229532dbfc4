"""Finds the game or tool that opens a file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from port import games
from port.engine.documents import label_of
from port.errors import InputError, error_context
from port.formats.virtual_paths import locate
from port.toolkits.program import Program
from port.tools.originals import launch_of
from port.tools.replay.program import Replay
from port.tools.replay.seekable import SeekableRecording
from port.tools.viewer.program import Viewer

_PLAYED_ON = "save", "turn", "league"


def _game_of(path: Path) -> tuple[str | None, bool]:
    """The game that a file is a save, turn file, league or recording of, and whether it is a recording."""
    file = locate(path)
    kind = None if file.is_folder else file.kind
    if kind == "json":
        data = file.unwrapped()[0]
        with error_context(path):
            label = label_of(data)
        if label.kind in (*_PLAYED_ON, "recording"):
            if (game := str(label.game)) not in games.NAMES:
                raise InputError(f"{path}: not a {label.kind} of one of our games")
            return game, label.kind == "recording"
    return next((name for name, each in games.DESCRIPTIONS.items() if kind in each.save_kinds), None), False


def belongs_to_a_game(path: Path) -> bool:
    """Whether a file is a save, turn file, league or recording."""
    with suppress(InputError):
        return _game_of(path)[0] is not None
    return False


def program_for(path: Path, warn: Callable[[str], None], seed: int | None) -> Program:
    """A game for its save, turn file or league, a replay for a recording, and the viewer for the rest."""
    game, is_recording = _game_of(path)
    if game is None:
        return Viewer(path, warn)
    if is_recording:
        return Replay(SeekableRecording(path), launch_of(game, warn, seed=seed))
    return games.program_of(game, launch_of(game, warn, seed=seed, load=path))
