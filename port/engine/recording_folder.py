"""The folder in which games are recorded when --record is not given."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from port.engine.game import Game
from port.engine.recording import Recorder, continue_recording
from port.errors import InputError, error_context
from port.files import is_same_file, slug, unused_name
from port.folders import when_written
from port.owned_files import OwnedFile


class RecordingFile(NamedTuple):
    """One recording in the folder, and when it was last written."""

    written: float
    path: Path

    @property
    def title(self) -> str:
        """Who played, or the title that the user has given it, from the file's name."""
        return " ".join(self.path.stem.split("_")[1:])

    def rename(self, title: str) -> None:
        """Change its title, or raise InputError. The id stays, so that its game can go on in it."""
        if not (words := slug(title, "_")):
            raise InputError("A name needs a letter or a digit.")
        renamed = self.path.with_stem(f"{self.path.stem.partition('_')[0]}_{words}")
        with error_context(self.path):
            self.path.rename(renamed if is_same_file(renamed, self.path) else unused_name(renamed))

    def delete(self) -> None:
        with error_context(self.path):
            self.path.unlink(missing_ok=True)


class RecordingFolder:
    """One game's recordings.

    A file's name is the starting time, the start of the game's id, and who played.
    """

    def __init__(self, saves: Path) -> None:
        self.folder = saves.parent / f"{saves.name}-recordings"

    def contents(self, pattern: str = "*") -> list[RecordingFile]:
        """The recordings whose names match a pattern, the newest first."""
        times = when_written(self.folder.glob(f"{pattern}.json"))
        return sorted((RecordingFile(written, path) for path, written in times.items()), reverse=True)

    def recorder(self, game: Game[Any]) -> Recorder:
        """A recorder that goes on in the game's last recording if that ends here, or else in a new file."""
        for _, path in self.contents_of(game)[:1]:
            if recorder := continue_recording(game, path):
                return recorder
        return Recorder(game, OwnedFile(self.new_path(game)))

    def contents_of(self, game: Game[Any]) -> list[RecordingFile]:
        return self.contents(f"*-{game.id[:6]}*")

    def new_path(self, game: Game[Any]) -> Path:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{game.id[:6]}_{slug(' v '.join(game.sides), '_')}"
        return self.folder / f"{name}.json"
