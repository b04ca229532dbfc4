"""Choosing among the user's recordings."""

import time
from pathlib import Path

from port.engine.archive import Archive
from port.folders import user_folder
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.file_requester import MOST_ENTRIES, choose_file
from port.toolkits.intuition.forms import choose
from port.toolkits.program import Flow
from port.tools.launcher.shelf import GAMES


def recordings() -> list[tuple[float, str, Path]]:
    """When each was last written, and what to call it; the newest first."""
    found = [
        (each.written, f"{entry.title} {each.title}".strip(), each.path)
        for name, entry in GAMES.items()
        for each in Archive(user_folder("saves", name)).contents()
    ]
    return sorted(found, reverse=True)[:MOST_ENTRIES]


def choose_recording(desktop: Desktop, folder: Path) -> Flow[Path | None]:
    """`folder` is where to look for any other file."""
    found = recordings()
    rows = [(title, time.strftime("%Y-%m-%d %H:%M", time.localtime(when))) for when, title, _ in found]
    note = "" if found else "Games that you play are listed here"
    row = yield from choose(desktop, "REPLAYS", [("Another file...", note), *rows], int(bool(found)), 600)
    if row == 0:
        return (yield from choose_file(desktop, "REPLAY", "Play", folder))
    return None if row is None else found[row - 1][2]
