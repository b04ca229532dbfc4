"""Every cell of the sheets by name, for the guide and for saying where a fault is."""

from functools import cache
from typing import NamedTuple

from chipset.geometry import Rect
from port.games.powerbattle.rules.tables import CITY_TERRAIN, RuleTables
from port.games.powerbattle.rules.tiles import FIRST_JOINED
from port.games.powerbattle.screens import sheets
from port.games.powerbattle.screens.panel import GAME_BUTTONS, OVERVIEW_BUTTONS

FULL_SIZES = {"Hex": (320, 1020), "Unit": (320, 283), "Misc": (320, 283)}
PLAYERS = "white", "yellow", "blue", "red"
_JOINING = "Road", "Peak", "Forest", "Mountain", "Low water", "Medium water", "Deep water"
_OVERLAYS = "dotted grid", "solid grid", "panel slot", "selection", "cargo slot"
_WAYS = "N", "NE", "SE", "S", "SW", "NW"
_FILTERS = "air", "ground", "sea", "sub"


class SheetCell(NamedTuple):
    """One picture's place on a sheet, and its name."""

    area: Rect
    label: str


class SheetPart(NamedTuple):
    """The cells of one kind, and how the guide shows them."""

    sheet: str
    title: str
    note: str
    cells: list[SheetCell]
    columns: int
    """How many cells the guide puts in a row."""
    zoom: int = 4
    hexagonal: bool = False
    """Whether what lies outside the hexagon is cut off."""
    see_through: bool = False
    """Whether pen 0 is transparent."""


def _icons(tables: RuleTables) -> list[SheetCell]:
    labels = {kind: stats.name for kind, stats in enumerate(tables.units)} | {0: "keep empty"}
    labels |= {sheets.LEVELLED_ICONS + number: f"hidden, LUI {number}" for number in range(7)}
    labels |= {sheets.UNEXPLORED: "unexplored", sheets.RANGE_MARK: "range mark", sheets.BRACKETS: "brackets"}
    labels |= {sheets.OUT_OF_SIGHT: "fog, odd x", sheets.OUT_OF_SIGHT + 1: "fog, even x"}
    stacks = "surface+sub", "air+sub", "air+surface", "all 3 levels"
    labels |= {sheets.STACKS + index: name for index, name in enumerate(stacks)}
    labels |= {
        sheets.BRIGHT_CITIES + index: f"lit city {terrain}" for index, terrain in enumerate(CITY_TERRAIN)
    }
    return [SheetCell(sheets.icon_cell(icon), f"{icon} {labels.get(icon, 'spare')}") for icon in range(70)]


def _buttons(overview: bool) -> list[SheetCell]:
    cells = []
    for index, (command, _) in enumerate(OVERVIEW_BUTTONS if overview else GAME_BUTTONS):
        verb, _, number = command.partition(" ")
        if verb in ("move", "filter"):
            command = f"{verb} {(_WAYS if verb == 'move' else _FILTERS)[int(number)]}"
        area = Rect(13 * (index % 8), sheets.buttons_cell(overview).y + 13 * (index // 8), 13, 13)
        cells.append(SheetCell(area, command.removesuffix(" active") or "blank"))
    return cells


def _small_tiles(size: int) -> SheetCell:
    return SheetCell(
        sheets.small_tile_cell(0, size)._replace(width=5 * size, height=11 * size), f"{size} x {size} each"
    )


@cache
def parts(tables: RuleTables) -> list[SheetPart]:
    """All the parts of the three sheets, in the guide's order."""
    base = [
        SheetCell(sheets.tile_cell(row), f"{row} {terrain.name}")
        for row, terrain in enumerate(tables.terrain)
    ]
    overlays = [SheetCell(sheets.overlay_cell(index), name) for index, name in enumerate(_OVERLAYS)]
    frames = [
        SheetCell(sheets.explosion_cell(frame), f"frame {frame + 1}")
        for frame in range(sheets.EXPLOSION_FRAMES)
    ]
    shared = [
        SheetCell(sheets.shared_cell(index), "+".join(PLAYERS[seat][0].upper() for seat in seats))
        for index, seats in enumerate(sheets.SHARED)
    ]
    joining = [
        SheetPart(
            "Hex",
            f"{name}, joining",
            "A tile's number adds up the sides that it joins: N 1, NE 2, SE 4, S 8, SW 16, NW 32.",
            [SheetCell(sheets.tile_cell(FIRST_JOINED + 64 * group + mask), str(mask)) for mask in range(64)],
            16,
            3,
            hexagonal=True,
        )
        for group, name in enumerate(_JOINING)
    ]
    clear, icons = "Pen 0 is transparent.", "Pen 0 is transparent; 1 is the shade, 2 the outline, 3 the body."
    small = "Last come the 55 base terrains, five to a row, for the minimap and the smallest zoom."
    extras = [
        SheetCell(
            Rect(sheets.WIDTH * index, 672, sheets.WIDTH, sheets.HEIGHT),
            f"brush size {index}" if index else "border",
        )
        for index in range(5)
    ]
    return [
        SheetPart("Unit", "Icons", icons, _icons(tables), 7, see_through=True),
        SheetPart(
            "Misc", "Shared hexes", f"White, yellow, blue and red. {clear}", shared, 11, see_through=True
        ),
        SheetPart("Misc", "Game buttons", "", _buttons(False), 8),
        SheetPart("Misc", "Overview buttons", "", _buttons(True), 8),
        SheetPart(
            "Hex", "Base terrain", "Only the hexagon shows, and pen 0 is a colour.", base, 10, hexagonal=True
        ),
        SheetPart("Hex", "Overlays", clear, overlays, 10, see_through=True),
        SheetPart("Hex", "Explosion", clear, frames, 7, 3, see_through=True),
        SheetPart("Hex", "Brushes, small maps", small, [*extras, _small_tiles(1), _small_tiles(2)], 10),
        *joining,
    ]


def cell_at(tables: RuleTables, sheet: str, x: int, y: int) -> str:
    """Where a pixel of a sheet is, in words for a painter."""
    names = (
        f'in the cell "{cell.label}" of "{part.title}"'
        for part in parts(tables)
        for cell in part.cells
        if part.sheet == sheet and cell.area.contains(x, y)
    )
    return next(names, "outside the cells")
