"""Paints a map over its regions: the sea, the territories as raised tiles, names, lines and scenery."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from chipset.arrays import Mask, Pens
from chipset.geometry import Rect
from port.engine.chance import Chance
from port.games.steel_fortress.rules.board import Board
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.toolkits import paint
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.text import own_typeface

SHAPE = p.MAP.height, p.MAP.width
LEGEND = Rect(4, 4, 155, 48)
"""Its size, and its place when it is in the top left corner."""
ROCK = p.INK, p.WHITE, p.SHADE
Point = tuple[int, int]


@cache
def _letters(text: str) -> Mask:
    plain = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return own_typeface("tiny/5").mask(plain.upper())


def lettering(text: str, x: int, y: int) -> Mask:
    """A line of capitals, centred on x, and kept inside the map."""
    canvas, line = Canvas.blank(*SHAPE[::-1]), _letters(text)
    canvas.draw(min(max(x - line.shape[1] // 2, 3), SHAPE[1] - line.shape[1] - 2), y, 1, line)
    return canvas.pens > 0


def name_under(badge: Point, name: str) -> Mask:
    return lettering(name, badge[0] + 1, badge[1] + 11)


def edges(values: Pens) -> Mask:
    """The pixels that differ from the one above or to the left."""
    found = np.zeros(SHAPE, bool)
    found[1:] |= values[1:] != values[:-1]
    found[:, 1:] |= values[:, 1:] != values[:, :-1]
    return found


def draw_legend(canvas: Canvas, area: Rect, entries: Iterable[tuple[int, str, str]]) -> None:
    """Draw up to eight entries, each a pen, a name and a figure."""
    canvas.fill(area, p.SEA)
    canvas.frame(area, p.INK, 2)
    canvas.frame(area.inset(2, 2), p.STEEL)
    for index, (pen, name, figure) in enumerate(entries):
        x, y = area.x + 7 + 66 * (index // 4), area.y + 6 + 10 * (index % 4)
        room = (39, 54)[index // 4] if figure else 50
        canvas.fill(Rect(x, y, 9, 7), pen)
        canvas.draw(x + 12, y + 1, p.WHITE, _letters(name)[:, :room])
        if figure:
            canvas.draw(x + 13 + room, y + 1, p.ORANGE, _letters(figure))


class MapPainter:
    """One map's picture, as it is built up. Each step keeps clear of what the earlier ones have put down."""

    def __init__(self, board: Board, regions: Pens) -> None:
        self._board, self.regions, self._land = board, regions, regions > 0
        self._zone_pens = p.zone_pens(board)
        self.pens = self._sea()
        self._tiles()
        self.taken = np.zeros(SHAPE, bool)

    def _sea(self) -> Pens:
        land = self._land
        offshore = paint.depth(~land, 16)
        pens = paint.dithered(1.25 - paint.blurred(offshore, 2) / 12, (p.SEA, p.SHALLOWS))
        rows, columns = np.indices(SHAPE)
        # Meridians and parallels of a cone whose tip is far above the top edge.
        angle, radius = np.arctan2(columns - 270, rows + 1100), np.hypot(columns - 270, rows + 1100)
        pens[edges((angle * 19 + 50).astype(np.uint8)) | edges((radius / 72).astype(np.uint8))] = p.SHALLOWS
        pens[(offshore == 1) & ~land] = p.BLUE
        pens[(offshore == 3) & (paint.noise(SHAPE, 2, 7) > 0) & ((rows + columns) % 2 == 0)] = p.BLUE
        pens[~land & (paint.shifted(land, 1, 1) | paint.shifted(land, 2, 2))] = p.INK
        return pens

    def _tiles(self) -> None:
        pens, regions, land = self.pens, self.regions, self._land
        zones = [self._zone_pens[each.zone] for each in self._board.territories]
        colours = np.array([p.SEA, *zones, p.SHADE], np.uint8)[regions]
        pens[land] = colours[land]
        rows, columns = np.indices(SHAPE)
        is_rock = regions > len(zones)
        pens[is_rock & ((rows + columns) % 4 == 0)] = p.DARK
        # Each territory is a raised tile, lit from the north-west.
        chequer = ((rows + columns) % 2 == 0) & land & ~is_rock
        for step, pen, where in (
            (2, p.WHITE, chequer),
            (-4, p.SHADE, chequer & (rows % 2 == 0)),
            (-2, p.SHADE, chequer),
        ):
            moved = regions[np.clip(rows - step, 0, SHAPE[0] - 1), np.clip(columns - step, 0, SHAPE[1] - 1)]
            pens[where & (moved != regions)] = pen
        inner = ~paint.grown(~land)
        frontier = edges(colours) & inner
        pens[land & (edges(regions) | ~inner | frontier | paint.shifted(frontier, -1, -1))] = p.INK

    def write_names(self, badges: Sequence[Point]) -> None:
        for land, (x, y) in zip(self._board.territories, badges, strict=True):
            backing = paint.grown(letters := name_under((x, y), land.name), 2)
            self.pens[backing] = self._zone_pens[land.zone]
            self.pens[paint.grown(backing) & ~backing & ~self._land] = p.INK
            self.pens[letters] = p.INK
            self.taken |= backing | paint.box(SHAPE, x - 18, y - 9, x + 18, y + 9)

    def draw_attack_lines(self, lines: Iterable[tuple[Point, Point]]) -> None:
        rows, columns = np.indices(SHAPE)
        for (x0, y0), (x1, y1) in lines:
            line = paint.stroke(SHAPE, 2, x0, y0, x1, y1)
            ends = paint.ellipse(SHAPE, x0, y0, 2.3) | paint.ellipse(SHAPE, x1, y1, 2.3)
            self.pens[paint.grown(line | ends)] = p.INK
            self.pens[line] = np.where(
                np.hypot(columns[line] - x0, rows[line] - y0) % 8 < 4, p.WHITE, p.ORANGE
            )
            self.pens[ends] = p.WHITE
            self.taken |= paint.grown(line | ends, 2)

    def draw_zones_legend(self, area: Rect) -> None:
        entries = [(pen, zone, f"+{self._board.pay[zone]}") for zone, pen in self._zone_pens.items()]
        if (self.regions > len(self._board.all)).any():
            entries.append((p.SHADE, "Impassable", ""))
        draw_legend(Canvas(self.pens), area, entries)
        self.taken[area.slices] = True

    def draw_compass(self, x: int, y: int) -> None:
        pens = self.pens
        pens[paint.ellipse(SHAPE, x, y, 19.5) & ~paint.ellipse(SHAPE, x, y, 18.4)] = p.BLUE
        pens[paint.ellipse(SHAPE, x, y, 16.5) & ~paint.ellipse(SHAPE, x, y, 15.4)] = p.SHALLOWS
        for ways, length, reach, inks in (
            (((1, 1), (1, -1), (-1, 1), (-1, -1)), 12, 2, (p.STEEL, p.SHADE)),
            (((0, 1), (0, -1), (1, 0), (-1, 0)), 27, 4, (p.WHITE, p.BLUE)),
        ):
            for dx, dy in ways:
                for side, pen in zip((1, -1), inks, strict=True):
                    heel = x + (dx - side * dy) * reach, y + (dy + side * dx) * reach
                    pens[paint.polygon(SHAPE, x, y, x + dx * length, y + dy * length, *heel)] = pen
        pens[paint.ellipse(SHAPE, x, y, 2.3)] = p.ORANGE
        pens[lettering("N", x + 1, y - 35)] = p.WHITE
        self.taken |= paint.ellipse(SHAPE, x, y - 3, 36)

    def put(self, symbol: str, x: int, y: int, inks: tuple[int, ...], room: Mask) -> None:
        """Draw a peak, hill, fir or wave, if all of it falls in `room` and on nothing else."""
        height, width = (picture := art.map_symbol(symbol)).shape
        area = np.s_[y - height // 2 : y + height // 2, x - width // 2 : x + width // 2 + 1]
        if room[area].shape == (height, width) and room[area].all() and not self.taken[area].any():
            paint.stamp(self.pens, x - width // 2, y - height // 2, picture, inks)
            self.taken[area][1:, 1:-1] = True

    def finish(self, forests: Mask, chance: Chance) -> Pens:
        """Scatter firs and waves, and frame the map."""
        woods = forests & (paint.noise(SHAPE, 4, 30) > 0.05) & ~paint.grown(edges(self.regions), 3)
        deep = ~paint.grown(self._land, 13)
        for attempt in range(3000):
            x, y = chance.below(SHAPE[1]), chance.below(SHAPE[0])
            self.put("fir", x, y, (p.SHADE,), woods)
            if attempt < 260:
                self.put("wave", x, y, (p.SHALLOWS,), deep)
        self.pens[~paint.box(SHAPE, 1, 1, SHAPE[1] - 2, SHAPE[0] - 2)] = p.INK
        return self.pens
