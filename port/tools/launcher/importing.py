"""The launcher's Import. The drawer may be a whole home, so the search shows its count and can be stopped."""

from collections.abc import Callable
from pathlib import Path

from port import games
from port.errors import InputError
from port.toolkits.assets import Assets
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import show_report
from port.toolkits.intuition.requester import TOP, Requester, centred
from port.toolkits.program import Flow, KeyDown, MouseDown, Timer
from port.tools.originals import install_all

_FILES_A_STEP = 20


def _search(desktop: Desktop, path: Path, warn: Callable[[InputError], None]) -> Flow[Assets | None]:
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


def import_from(desktop: Desktop, path: Path) -> Flow[None]:
    """Search a drawer or archive, install the originals in it, and show the report."""
    unread: list[InputError] = []
    if found := (yield from _search(desktop, path, unread.append)):
        report = install_all(found, path)
        counts = [
            f"{game.title}: installed {report.installed[name]} of its {len(game.originals)} possible files."
            for name, game in games.DESCRIPTIONS.items()
            if name in report.installed
        ]
        faults = [f"Not installed: {fault}" for fault in report.faults]
        lines = [
            *counts,
            report.outcome,
            *faults,
            "",
            *report.details,
            *(f"Not searched: {each}" for each in unread),
        ]
        yield from show_report(desktop, "IMPORT", lines)
