"""The per-user folders. RASTERFRONT_HOME overrides them all."""

import os
from pathlib import Path

import platformdirs

AUTOSAVE = "autosave.json"
"""In each game's folder of saves."""


def user_folder(*parts: str) -> Path:
    home = os.environ.get("RASTERFRONT_HOME") or platformdirs.user_data_dir("rasterfront", appauthor=False)
    return Path(home, *parts).absolute()
