"""The map on the screen: drawing it, and finding a territory by pointer or by cursor key."""

from collections.abc import Mapping
from math import hypot

import numpy as np

from chipset.amiga import blits
from chipset.geometry import Rect
from port.games.steel_fortress.rules.board import Board
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.charts import chart_of
from port.games.steel_fortress.screens.map_painter import draw_legend
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.keys import ARROWS


def centre(board: Board, territory: int) -> tuple[int, int]:
    """The middle of a territory's badge, on the screen."""
    x, y = chart_of(board).badges[territory]
    return x + p.MAP.x, y + p.MAP.y


def territory_at(board: Board, x: int, y: int) -> int | None:
    if not p.MAP.contains(x, y):
        return None
    for territory in board.all:
        across, down = centre(board, territory)
        if abs(x - across) <= 18 and -9 <= y - down <= 16:
            return territory
    number = int(chart_of(board).regions[y - p.MAP.y, x - p.MAP.x]) - 1
    return number if number in board.all else None


def middlemost(board: Board) -> int:
    """The territory nearest to the middle of the map."""
    return min(board.all, key=lambda each: np.hypot(*np.subtract(centre(board, each), p.MAP.centre)))


def next_towards(board: Board, territory: int, direction: str) -> int:
    """The nearest territory in a direction, counting sideways distance double."""
    (dx, dy), (x, y) = ARROWS[direction], centre(board, territory)

    def distance(other: int) -> float:
        across, down = centre(board, other)[0] - x, centre(board, other)[1] - y
        ahead, aside = across * dx + down * dy, abs(across * dy - down * dx)
        return ahead + 2 * aside if 2 * ahead > aside else 1e6 + (other != territory)

    return min(board.all, key=distance)


def _coloured_by_owner(view: View) -> Canvas:
    chart = chart_of(view.board)
    pens = np.array([0, *(p.STEEL if each is None else p.OWNER_PENS[each] for each in view.owners)], np.uint8)
    canvas = Canvas(np.where(chart.coloured_in, pens.take(chart.coloured_in), chart.pens))
    entries = [
        (p.OWNER_PENS[seat], player.name, str(view.owners.count(seat)))
        for seat, player in enumerate(view.players)
        if not player.defeated
    ]
    draw_legend(canvas, chart.legend, entries)
    return canvas


def draw_map(view: View, outlines: Mapping[int, int], hideout: int | None, by_owner: bool) -> Canvas:
    """The map with its badges and fortresses, a tent at `hideout`, and `outlines` in the pens given."""
    chart = chart_of(view.board)
    canvas = _coloured_by_owner(view) if by_owner else Canvas(chart.pens.copy())
    for territory, pen in outlines.items():
        x, y, band = chart.outline(territory)
        canvas.draw(x, y, p.INK if by_owner and pen == p.WHITE else pen, band)
    for (x, y), owner, armies in zip(chart.badges, view.owners, view.armies, strict=True):
        if owner is not None:
            pens, mask = art.badge(owner, armies)
            canvas.draw(x - 17, y - 7, p.INK, mask)
            canvas.draw(x - 18, y - 8, pens, mask)
    for seat, player in enumerate(view.players):
        if player.fortress is not None:
            x, y = chart.badges[player.fortress]
            canvas.draw(x - 18, y - 22, *art.piece(p.castle_cell(seat)))
    if hideout is not None:
        x, y = chart.badges[hideout]
        canvas.draw(x - 34, y - 4, *art.piece(p.TENT_CELL))
    return canvas


def draw_arrow(desktop: Desktop, board: Board, source: int, target: int) -> Rect:
    """Draw an arrow from one badge to another with the blitter, and return the area that it covers."""
    (x0, y0), (x1, y1) = centre(board, source), centre(board, target)
    length = max(hypot(x1 - x0, y1 - y0), 1)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    clear = min(19 / max(abs(dx), 0.01), 10 / max(abs(dy), 0.01), length / 2 - 6)
    tail, tip = (x0 + dx * clear, y0 + dy * clear), (x1 - dx * clear, y1 - dy * clear)
    barbs = [(tip[0] - 8 * dx - 6 * dy * side, tip[1] - 8 * dy + 6 * dx * side) for side in (1, -1)]
    screen = desktop.screen
    for pen, offsets in (
        (p.INK, ((-1, 0), (2, 1), (1, -1), (0, 2))),
        (p.WHITE, ((0, 0), (1, 0), (0, 1), (1, 1))),
    ):
        for right, down in offsets:
            for x, y in (tail, *barbs):
                ends = (round(x) + right, round(y) + down), (round(tip[0]) + right, round(tip[1]) + down)
                blits.line(screen.machine, screen.bitmap, *ends, pen)
    return Rect(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0)).inset(-14, -14)
