"""The per-user folders. RASTERFRONT_HOME overrides them all."""

import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

import platformdirs

AUTOSAVE = "autosave.json"
"""In each game's folder of saves."""
PREVIOUS_AUTOSAVE = "previous-autosave.json"
"""The unfinished game that the latest took the place of."""
COMPETITIONS = "competitions"
"""A folder beside them, in which each competition is its own autosave."""


def user_folder(*parts: str) -> Path:
    home = os.environ.get("RASTERFRONT_HOME") or platformdirs.user_data_dir("rasterfront", appauthor=False)
    return Path(home, *parts).absolute()


def latest_first(paths: Iterable[Path]) -> list[Path]:
    """Those that are files, by when they were written."""
    times = {}
    with suppress(OSError):
        for path in filter(Path.is_file, paths):
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: -times[path])


def autosaves(saves: Path) -> list[Path]:
    """All that Continue could open, given a game's saves; the latest first."""
    return latest_first(chain([saves / AUTOSAVE], (saves / COMPETITIONS).glob("*.json")))
