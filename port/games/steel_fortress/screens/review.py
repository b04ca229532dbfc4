"""The look back at a game: its final map, and a graph of each player's armies."""

from itertools import pairwise

from chipset.geometry import Rect
from port.games.steel_fortress.rules.position import total_armies
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.map_screen import MapScreen
from port.toolkits import paint
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.requester import Requester, button_row
from port.toolkits.program import Flow

_WITH_GRAPH, _BUTTONS_ONLY = Rect(p.MAP.x + 4, 268, 512, 240), Rect(p.MAP.x + 4, 438, 512, 70)


def _draw_graph(canvas: Canvas, look: Look, view: View) -> None:
    """Draw each player's armies, round by round, with their badges for a key."""
    totals = [*view.totals, tuple(total_armies(view, seat) for seat in range(len(view.players)))]
    first_round = view.round + 2 - len(totals)
    plot = Rect(40, 10, canvas.rect.width - 168, canvas.rect.height - 30)
    step = next(each for each in (10, 25, 50, 100, 250, 500, 1500) if 5 * each >= max(map(max, totals)))
    for line in range(6):
        y = plot.bottom - plot.height * line // 5
        canvas.fill(Rect(plot.x, y, plot.width + 1, 1), p.SHADE)
        canvas.text(Rect(2, y - 5, 34, 11), str(step * line), look.small, p.STEEL, "right")
    foot = Rect(plot.x, plot.bottom + 4, plot.width, 11)
    canvas.text(foot, f"Round {min(first_round, view.round)}", look.small, p.STEEL)
    canvas.text(foot, f"Round {view.round}", look.small, p.STEEL, "right")
    for seat, player in enumerate(view.players):
        points = [
            (
                plot.x + plot.width * index // max(len(totals) - 1, 1),
                plot.bottom - plot.height * each[seat] // (5 * step),
            )
            for index, each in enumerate(totals)
            if index == 0 or totals[index - 1][seat]
        ]
        for start, end in pairwise(points):
            canvas.pens[paint.stroke(canvas.pens.shape, 2, *start, *end)] = p.OWNER_PENS[seat]
        y = plot.y + 24 * seat
        canvas.draw(plot.right + 10, y, *art.badge(seat, seat + 1))
        canvas.text(Rect(plot.right + 52, y, 74, 17), player.name, look.small, p.OWNER_PENS[seat])


def show_review(screen: MapScreen, title: str) -> Flow[str]:
    """Show the map and the graph, and return "Rematch", "New game" or "Back"."""
    desktop, shows_graph = screen.desktop, True
    screen.clear_marks()
    screen.buttons, screen.hint = (), ""
    screen.draw(title)
    graph = Canvas.blank(488, 166)
    desktop.look.well(graph, graph.rect)
    _draw_graph(graph, desktop.look, screen.view)

    def decorate(canvas: Canvas) -> None:
        if shows_graph:
            canvas.pens[graph.rect.moved(12, 32).slices] = graph.pens

    while True:
        area = _WITH_GRAPH if shows_graph else _BUTTONS_ONLY
        buttons = button_row(
            area, ("Map" if shows_graph else "Graph", "Rematch", "New game", "Back"), hotkeys=True
        )
        heading = "ARMIES, ROUND BY ROUND" if shows_graph else "THE FINAL MAP"
        with Requester(
            desktop, heading, area, buttons, accept=buttons[0], cancel=buttons[-1], decorate=decorate
        ) as box:
            if (button := (yield from box.pressed())) is not buttons[0]:
                return button.label
        shows_graph = not shows_graph
