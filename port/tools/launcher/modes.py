"""The requester that lists a game's modes and scenarios."""

from chipset.geometry import Rect
from port.engine.description import GameDescription, GameMode
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.program import Flow


def choose_mode(desktop: Desktop, game: GameDescription) -> Flow[GameMode | None]:
    rows = [(mode.title, "") for mode in game.modes]
    listing = ListGadget(Rect(10, TOP, 420, 12 * len(rows) + 6), rows, 0)
    area = centred(desktop, 440, listing.area.bottom + 74)
    play, cancel = button_row(area, ("Play", "Cancel"))

    def decorate(canvas: Canvas) -> None:
        below = Rect(12, listing.area.bottom + 8, 416, 22)
        desktop.look.paragraph(canvas, below, game.modes[listing.selected or 0].summary, desktop.look.ink)

    title, gadgets = game.title.upper(), (listing, play, cancel)
    with Requester(desktop, title, area, gadgets, accept=play, cancel=cancel, decorate=decorate) as box:
        box.focus = listing
        return game.modes[listing.selected or 0] if (yield from box.accepted()) else None
