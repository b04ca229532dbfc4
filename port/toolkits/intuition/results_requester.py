"""The requester that shows a game's wins, losses, streaks and bests."""

from pathlib import Path

from chipset.geometry import Rect
from port.engine.results import read_results, results_path, table_of
from port.errors import InputError, printable
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.requester import TOP, Requester, ask, button_row, centred
from port.toolkits.intuition.text import system_typeface
from port.toolkits.program import Flow


def show_results(desktop: Desktop, game: str, title: str, saves: Path) -> Flow[None]:
    try:
        results = read_results(results_path(saves), game)
    except InputError as error:
        yield from ask(desktop, "RESULTS", printable(error))
        return
    if not results:
        yield from ask(desktop, "RESULTS", f"No game of {title} has been finished yet.")
        return
    lines, look = table_of(results), desktop.look
    pitch = min((desktop.rect.height - TOP - 48) // len(lines), 13)
    area = centred(desktop, 316, TOP + pitch * len(lines) + 48)
    (done,) = button_row(area, ("OK",))

    def decorate(canvas: Canvas) -> None:
        look.well(canvas, Rect(8, TOP, 300, pitch * len(lines) + 8))
        for row, line in enumerate(lines):
            pen = look.accent if not row else look.shine if row < lines.index("") else look.face
            canvas.text(Rect(14, TOP + 4 + pitch * row, 290, pitch), line, system_typeface(), pen)

    with Requester(
        desktop, f"{title}: RESULTS", area, [done], accept=done, cancel=done, decorate=decorate
    ) as box:
        yield from box.accepted()
