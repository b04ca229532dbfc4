"""The launcher's Import. The drawer may be a whole home, so the search shows its count and can be stopped."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from port import games
from port.errors import printable
from port.toolkits.assets import Assets
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import choose
from port.toolkits.intuition.requester import TOP, Requester, centred
from port.toolkits.program import Flow, KeyDown, MouseDown, Timer
from port.tools.launcher.shelf import GAMES
from port.tools.originals import install_all

_FILES_A_STEP = 20


def _search(desktop: Desktop, path: Path, warn: Callable[[Any], None]) -> Flow[Assets | None]:
    found, count = Assets(), 0

    def decorate(canvas: Canvas) -> None:
        text = f"Looked at {count:,} files. A key or a click stops."
        desktop.look.paragraph(canvas, canvas.rect.inset(16, TOP + 6), text, desktop.look.ink, "centre")

    with Requester(desktop, "IMPORT", centred(desktop, 440, 2 * TOP + 26), [], decorate=decorate) as box:
        for count in found.search(path, games.original_names(*games.NAMES), warn):
            if count % _FILES_A_STEP == 0:
                box.draw()
                timer = Timer(0.005)
                while (event := (yield from desktop.next_input(timer))) is not None:
                    if isinstance(event, KeyDown | MouseDown):
                        return None
    return found


def import_from(desktop: Desktop, path: Path, warn: Callable[[Any], None]) -> Flow[None]:
    if found := (yield from _search(desktop, path, warn)):
        *details, outcome = map(printable, install_all(found, path))
        counts = [
            f"{entry.title}: found {count} of its {len(games.ORIGINALS[name])} original files."
            for name, entry in GAMES.items()
            if (count := sum(bool(found.find(*names)) for names in games.ORIGINALS[name].values()))
        ]
        report = [*counts, outcome, "", *details]
        rows = [(part, "") for line in report for part in desktop.look.small.wrap(line, 540)]
        yield from choose(desktop, "IMPORT", rows, width=600)
