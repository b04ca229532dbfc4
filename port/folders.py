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


def when_written(paths: Iterable[Path]) -> dict[Path, float]:
    """Of those that are files, the latest first."""
    times = {}
    with suppress(OSError):
        for path in paths:
            with suppress(OSError):
                if path.is_file():
                    times[path] = path.stat().st_mtime
    return dict(sorted(times.items(), key=lambda item: -item[1]))


def latest_first(paths: Iterable[Path]) -> list[Path]:
    return list(when_written(paths))


def autosaves(saves: Path) -> list[Path]:
    """All that Continue could open, given a game's saves; the latest first."""
    return latest_first(chain([saves / AUTOSAVE], (saves / COMPETITIONS).glob("*.json")))
