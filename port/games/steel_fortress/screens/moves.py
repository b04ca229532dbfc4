"""The requester that asks how many armies move, under the house rules."""

from chipset.geometry import Rect
from port.games.steel_fortress.rules.position import is_fortress, most_to_move
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.context import MatchContext
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Slider
from port.toolkits.intuition.requester import Requester, button_row
from port.toolkits.program import Flow

_AREA = Rect(p.MAP.x + 4, p.MAP.bottom - 156, 380, 152)


def ask_how_many(context: MatchContext, title: str, source: int, target: int, least: int) -> Flow[int | None]:
    """Return how many armies are to move, from `least` up, or None if the player wants none to."""

    view, look, most = context.view, context.desktop.look, most_to_move(context.view, source, target)
    slider = Slider(Rect(12, 84, 356, 24), least, most, least if is_fortress(view, source) else most)
    accept, decline = button_row(_AREA, ("OK", "Cancel" if least else "None"))

    def decorate(canvas: Canvas) -> None:
        for x, territory, change in ((12, source, -slider.value), (196, target, slider.value)):
            look.well(canvas, Rect(x, 32, 172, 46))
            canvas.draw(x + 6, 54, *art.badge(view.current, view.armies[territory] + change))
            if is_fortress(view, territory):
                canvas.draw(x + 6, 40, *art.piece(p.castle_cell(view.current)))
            look.label(canvas, Rect(x + 46, 36, 122, 18), view.board.name_of(territory), p.WHITE, "centre")
            figure = f"{'keeps' if territory == source else 'will have'} {view.armies[territory] + change}"
            canvas.text(Rect(x + 46, 58, 122, 12), figure, look.small, p.STEEL, "centre")

    gadgets = slider, accept, decline
    with Requester(
        context.desktop, title, _AREA, gadgets, accept=accept, cancel=decline, decorate=decorate
    ) as box:
        box.focus = slider
        return slider.value if (yield from box.accepted()) else None
