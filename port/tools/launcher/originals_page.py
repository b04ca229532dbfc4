"""The requester that shows which original files are in use, what they change, and where they come from."""

from chipset.geometry import Rect
from port import games
from port.errors import printable
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.program import Flow
from port.tools.originals import files_in_use


def _rows_of(game: str) -> list[tuple[str, str]]:
    return [
        (role[0].upper() + role[1:], printable(file) or "ours") for role, file in files_in_use(game).items()
    ]


def show_originals(desktop: Desktop) -> Flow[bool]:
    """Returns whether the user wants to import some."""
    entries, area = list(games.DESCRIPTIONS.values()), centred(desktop, 600, 420)
    roles = [_rows_of(game.name) for game in entries]
    counts = [
        (game.title, f"{sum(file != 'ours' for _, file in rows)} of {len(rows)} installed" if rows else "")
        for game, rows in zip(entries, roles, strict=True)
    ]
    titles, files = (
        ListGadget(Rect(10, TOP, 580, 66), counts, 0),
        ListGadget(Rect(10, 188, 580, 186), roles[0]),
    )
    wanted, done = button_row(area, ("Import", "Done"), hotkeys=True)

    def decorate(canvas: Canvas) -> None:
        game, look = entries[titles.selected or 0], desktop.look
        look.paragraph(canvas, Rect(12, TOP + 74, 576, 55), game.about_originals, look.ink)
        canvas.text(Rect(16, 174, 400, 12), "What a file can replace", look.small, look.dark)
        canvas.text(Rect(300, 174, 268, 12), "In use", look.small, look.dark, "right")

    gadgets = titles, files, wanted, done
    with Requester(
        desktop, "ORIGINAL FILES", area, gadgets, accept=wanted, cancel=done, decorate=decorate
    ) as box:
        box.focus = titles
        while (gadget := (yield from box.wait())) not in (wanted, done):
            if gadget is titles:
                files.set(roles[titles.selected or 0])
    return gadget is wanted
