"""Choosing among the user's recordings."""

import time
from contextlib import suppress
from pathlib import Path

from port.engine.sitting import recordings_folder
from port.folders import user_folder
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.file_requester import MOST_ENTRIES, choose_file
from port.toolkits.intuition.forms import choose
from port.toolkits.program import Flow
from port.tools.launcher.shelf import GAMES


def recordings() -> list[tuple[float, str, Path]]:
    """When each was last written, and its game's title; the newest first."""
    found = []
    for name, entry in GAMES.items():
        for path in recordings_folder(user_folder("saves", name)).glob("*.json"):
            with suppress(OSError):
                found.append((path.stat().st_mtime, entry.title, path))
    return sorted(found, reverse=True)[:MOST_ENTRIES]


def choose_recording(desktop: Desktop, folder: Path) -> Flow[Path | None]:
    """`folder` is where to look for any other file."""
    found = recordings()
    rows = [(title, time.strftime("%Y-%m-%d %H:%M", time.localtime(when))) for when, title, _ in found]
    note = "" if found else "Games that you play are listed here"
    row = yield from choose(desktop, "REPLAYS", [("Another file...", note), *rows], int(bool(found)), 400)
    if row == 0:
        return (yield from choose_file(desktop, "REPLAY", "Play", folder))
    return None if row is None else found[row - 1][2]
