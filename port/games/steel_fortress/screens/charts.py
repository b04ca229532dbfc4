"""A map as the screen needs it. Europe's is in data/, and that of a map file is worked out from its cells."""

import csv
from functools import cache, cached_property, lru_cache

import numpy as np

from chipset.arrays import Mask, Pens
from chipset.geometry import Rect
from port.engine.chance import Chance
from port.games.steel_fortress.rules.board import IMPASSABLE, Board
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.map_painter import (
    LEGEND,
    ROCK,
    SHAPE,
    MapPainter,
    Point,
    edges,
    name_under,
)
from port.toolkits import paint

_CELL = 8, 12
_COMPASS_ROOM = 38


class Chart:
    """A map's picture, with where each territory and its badge are."""

    def __init__(self, board: Board, pens: Pens, regions: Pens, badges: list[Point], legend: Rect) -> None:
        self.board, self.pens, self.legend = board, pens, legend
        self.regions = regions
        """For each pixel: 0 for sea, a territory's number plus one, or the next for impassable land."""
        self.badges = badges
        """The middle of each territory's badge."""
        self.outline = cache(self._outline)

    @cached_property
    def coloured_in(self) -> Pens:
        """Like `regions`, but only where the picture has a zone's colour, and behind each name."""
        whose, zone_pens = self.regions.copy(), p.zone_pens(self.board)
        for number, (land, badge) in enumerate(zip(self.board.territories, self.badges, strict=True)):
            whose[paint.grown(name_under(badge, land.name), 2)] = number + 1
        colours = np.array([0, *(zone_pens[land.zone] for land in self.board.territories), 255], np.uint8)
        return np.where(colours[whose] == self.pens, whose, 0).astype(np.uint8)

    def _outline(self, territory: int) -> tuple[int, int, Mask]:
        """A band just inside a territory's border: its corner on the map, and its mask."""
        region = self.regions == territory + 1
        rows, columns = np.flatnonzero(region.any(axis=1)), np.flatnonzero(region.any(axis=0))
        area = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        core = region[area]
        for _ in range(4):
            around = np.pad(core, 1)
            core = core & around[2:, 1:-1] & around[:-2, 1:-1] & around[1:-1, 2:] & around[1:-1, :-2]
        return int(columns[0]), int(rows[0]), region[area] & ~core & (self.pens[area] != p.INK)


def _regions_of(board: Board) -> Pens:
    """The cells, with their corners rounded off and their edges made to wander by less than half a cell."""
    cells = np.array(board.rows)
    cells = np.where(cells == IMPASSABLE, len(board.all), cells) + 1
    blocks = cells.repeat(_CELL[1], axis=0).repeat(_CELL[0], axis=1).astype(np.uint8)
    smooth, most = blocks.copy(), np.zeros(SHAPE)
    for number in np.unique(blocks):
        rows, columns = (np.flatnonzero((blocks == number).any(axis=axis)) for axis in (1, 0))
        area = np.s_[max(rows[0] - 8, 0) : rows[-1] + 9, max(columns[0] - 8, 0) : columns[-1] + 9]
        votes = paint.blurred(blocks[area] == number, 4)
        smooth[area][votes > most[area]] = number
        most[area] = np.maximum(most[area], votes)
    down, across = (
        np.rint(at + 2.6 * paint.noise(SHAPE, seed, 13)).astype(int).clip(0, size - 1)
        for at, seed, size in zip(np.indices(SHAPE), (3, 8), SHAPE, strict=True)
    )
    regions: Pens = smooth[down, across]
    for number in set(np.unique(blocks)) - set(np.unique(regions)):  # one so scattered that it has worn away
        regions[blocks == number] = number
    return regions


def _badge_position(region: Mask) -> Point:
    """Where a badge with its name below lies most wholly on a region; of such places, the most central."""
    sums = np.pad(np.pad(region, ((12, 19), (22, 22))).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    cover = sums[32:, 45:] - sums[:-32, 45:] - sums[32:, :-45] + sums[:-32, :-45]
    rows, columns = np.nonzero(region)
    best = np.argmax(cover[rows, columns] - 2 * np.hypot(rows - rows.mean() + 3, columns - columns.mean()))
    return min(max(int(columns[best]), 20), SHAPE[1] - 20), min(max(int(rows[best]), 24), SHAPE[0] - 20)


def _crossing(regions: Pens, one: int, other: int) -> tuple[Point, Point]:
    """The ends of the shortest line between two territories, a little way in from their edges."""
    shores = []
    for number in (one, other):
        core = ~paint.grown(regions != number + 1, 4)
        shores.append(
            np.argwhere(core & paint.grown(~core) if core.any() else regions == number + 1)[:4000:2]
        )
    gaps = np.square(shores[0][:, None] - shores[1]).sum(axis=2)
    (y0, x0), (y1, x1) = (
        shore[at] for shore, at in zip(shores, divmod(int(gaps.argmin()), len(shores[1])), strict=True)
    )
    return (int(x0), int(y0)), (int(x1), int(y1))


def _painted(board: Board) -> Chart:
    regions, chance = _regions_of(board), Chance(1991)
    painter, is_rock = MapPainter(board, regions), regions > len(board.all)
    is_played_on = (regions > 0) & ~is_rock
    painter.write_names(badges := [_badge_position(regions == each + 1) for each in board.all])
    lines = [
        (one, other) for one in board.all for other in board.territories[one].attack_lines if one < other
    ]
    painter.draw_attack_lines(_crossing(regions, *line) for line in lines)
    spare = SHAPE[1] - LEGEND.width - 8, SHAPE[0] - LEGEND.height - 8
    corners = [LEGEND.moved(x, y) for y in (0, spare[1]) for x in (0, spare[0])]
    legend = min(
        corners, key=lambda area: is_played_on[area.slices].sum() + 9 * painter.taken[area.slices].sum()
    )
    painter.draw_zones_legend(legend)
    framed = np.pad((regions > 0)[1:-1, 1:-1], 1, constant_values=True)
    if len(open_sea := np.argwhere(~paint.grown(framed | painter.taken, _COMPASS_ROOM))):
        painter.draw_compass(int(open_sea[-1][1]), int(open_sea[-1][0]))
    painter.taken |= edges(regions)
    hills = is_played_on & (paint.noise(SHAPE, 6, 44) < -0.62)
    foothills = is_played_on & paint.grown(is_rock, 14)
    for _ in range(5000):
        x, y = chance.below(SHAPE[1]), chance.below(SHAPE[0])
        painter.put("peak", x, y, ROCK, is_rock)
        painter.put("hill", x, y, ROCK, hills if chance.below(2) else foothills)
    return Chart(
        board,
        painter.finish(is_played_on & (paint.noise(SHAPE, 9, 120) > 0), chance),
        regions,
        badges,
        legend,
    )


@lru_cache(maxsize=4)
def chart_of(board: Board) -> Chart:
    if board.rows:
        return _painted(board)
    places = csv.DictReader((art.FOLDER / "places.csv").read_text("utf-8").splitlines())
    badges = {row["name"]: (int(row["x"]), int(row["y"])) for row in places}
    pens, regions = art.picture("map").pens, art.picture("regions").pens
    return Chart(board, pens, regions, [badges[land.name] for land in board.territories], LEGEND)
