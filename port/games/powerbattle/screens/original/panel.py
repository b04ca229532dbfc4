"""Draws the panel of a game from what stands in its fields."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from port.games.powerbattle.rules import production
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import BattleType, UnitType
from port.games.powerbattle.rules.tiles import TERRAIN_OF
from port.games.powerbattle.rules.world import World
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.assets import GameAssets
from port.games.powerbattle.screens.icons import icon_image, overlay_image
from port.games.powerbattle.screens.model.map_contents import Icon
from port.games.powerbattle.screens.original.layout import LINE, SLOTS_IN_A_ROW, Layout
from port.games.powerbattle.screens.original.lettering import panel_lettering
from port.toolkits.intuition.canvas import Canvas

NAME_WIDTH, SLOTS, CARGO_SLOTS = 11, 2 * SLOTS_IN_A_ROW, 5 * SLOTS_IN_A_ROW
_A, _B, _C, _D = 0, 16, 50, 72
"""The columns of the text, from the panel's left edge."""
_LABEL, _VALUE, _HIGHLIGHT, _HEADING = colours.LIGHT_GREY, colours.SKY, colours.WHITE, colours.SAND
_RIGHT_LABELS = "Air", "Gnd", "Sea", "Sub", "TDf", "LGM", "C/R"


class Product(NamedTuple):
    """A lower block that shows the type that the active city makes."""

    kind: int


class Cargo(NamedTuple):
    """A lower block that lists what the active unit carries."""

    load: int
    icons: Sequence[Icon]


class Pointed(NamedTuple):
    """A lower block that shows what the pointer is on."""

    icon: Icon | None = None
    kind: int = 0
    """The type whose figures are shown, if the hex has a single unit."""


@dataclass
class PanelFields:
    """What stands in the panel. The program redraws only parts of it, so some of this is stale."""

    world: World
    """The world as the player knows it."""
    active: Unit | None = None
    orders: str = ""
    hex_tile: int = 0
    hex_distance: int = 0
    upper_name: str = ""
    lower_name: str = ""
    lower: Product | Cargo | Pointed = field(default_factory=Pointed)
    slots: Sequence[Icon] = ()
    message: str = ""
    message_pen: int = _LABEL

    def draw(self, canvas: Canvas, assets: GameAssets, layout: Layout) -> None:
        _PanelPainter(canvas, assets, layout, self).draw()


def _pair(first: int, second: int, sign: str = "/") -> str:
    return f"{first:2}{sign}{second:2}"


def _active_values(unit: Unit, stats: UnitType) -> list[str]:
    """The left column of the active unit's figures, at its present level."""
    if unit.levelled:
        moves, reach = stats.levelled_moves, stats.levelled_reach
        sight = stats.levelled_vision, stats.levelled_visible_from
    else:
        moves, reach, sight = stats.moves, stats.reach, (stats.vision, stats.visible_from)
    return [
        _pair(unit.hits, stats.hits),
        _pair(unit.moves, moves),
        _pair(unit.fuel, stats.fuel),
        _pair(stats.shots - unit.shots_fired, reach),
        _pair(unit.experience, 10),
        _pair(unit.ammunition, stats.ammunition),
        _pair(*sight),
    ]


def _type_values(stats: UnitType) -> list[str]:
    """The left column of a type's figures."""
    plain = stats.hits, stats.moves, stats.fuel, stats.reach, stats.shots, stats.ammunition
    return [*(f"{value:2}" for value in plain), _pair(stats.vision, stats.visible_from)]


def _combat_values(stats: UnitType, experience: int, threat_defence: str) -> list[str]:
    """The right column of either block."""
    strengths = zip(stats.attack, stats.defence, strict=True)
    return [
        *(_pair(attack * experience // 10, defence * experience // 10, ":") for attack, defence in strengths),
        threat_defence,
        f"   {stats.light_ground_modifier:2}",
        _pair(stats.city_attack, stats.ranged_modifier),
    ]


class _PanelPainter:
    """One drawing of the panel."""

    def __init__(self, canvas: Canvas, assets: GameAssets, layout: Layout, fields: PanelFields) -> None:
        self._canvas, self._assets, self._layout, self._fields = canvas, assets, layout, fields
        self._lettering, self._tables = panel_lettering(assets), fields.world.state.tables
        self._x, self._y = layout.panel[:2]

    def _text(self, column: int, line: int, text: str, pen: int) -> None:
        self._lettering.draw(self._canvas, self._x + column, self._y + LINE * line, text, pen)

    def _slot(self, x: int, y: int, icon: Icon | None) -> None:
        self._canvas.draw(x, y, *overlay_image(self._assets, sheets.SLOT))
        if icon:
            self._canvas.draw(x, y, *icon_image(self._assets, icon))

    def draw(self) -> None:
        fields, layout = self._fields, self._layout
        self._canvas.fill(layout.panel, colours.NAVY)
        self._draw_hex()
        if unit := fields.active:
            kind = 0 if isinstance(fields.lower, Cargo) else fields.lower.kind
            other = self._tables.units[kind] if kind else None
            self._draw_active(unit, other)
            self._draw_lower(unit, other)
        for index in range(SLOTS):
            self._slot(*layout.slot(index)[:2], fields.slots[index] if index < len(fields.slots) else None)
        self._lettering.draw(self._canvas, self._x, layout.message_top, fields.message, fields.message_pen)

    def _draw_hex(self) -> None:
        tile = self._fields.hex_tile
        terrain, picture = self._tables.terrain[TERRAIN_OF[tile]], sheets.tile_cell(tile)
        self._canvas.draw(self._x + 1, self._y + 2, self._assets.hexes[picture.slices], sheets.HEXAGON)
        self._text(_B, 0, f"{terrain.name[:NAME_WIDTH]} {self._fields.hex_distance:2}", _HEADING)
        column = _B
        for label, value in (
            ("M:", terrain.move_cost),
            (" B:", terrain.defence_bonus),
            (" T:", terrain.threat),
        ):
            for text, pen in ((label, _LABEL), (f"{value:2}", _VALUE)):
                self._text(column, 1, text, pen)
                column += self._lettering.width(text)

    def _draw_figures(
        self, first_line: int, labels: str, left: list[str], right: list[str], lit: BattleType | None
    ) -> None:
        for row, texts in enumerate(zip(labels.split(), left, _RIGHT_LABELS, right, strict=True)):
            pens = _LABEL, _VALUE, _LABEL, _HIGHLIGHT if row == lit else _VALUE
            for column, text, pen in zip((_A, _B, _C, _D), texts, pens, strict=True):
                self._text(column, first_line + row, text, pen)

    def _draw_active(self, unit: Unit, other: UnitType | None) -> None:
        stats = self._tables.units[unit.kind]
        self._slot(self._x + 1, self._y + 18, Icon(unit.kind, (unit.owner,)))
        self._text(_B, 2, self._fields.upper_name, _HIGHLIGHT)
        self._text(_B, 3, self._fields.orders, _HIGHLIGHT)
        combat = _combat_values(stats, unit.experience, _pair(unit.threat_defence, stats.threat_defence))
        lit = other.battle if other else None
        self._draw_figures(4, "HP MP FU RG XP AM VR", _active_values(unit, stats), combat, lit)

    def _draw_lower(self, unit: Unit, other: UnitType | None) -> None:
        world, stats = self._fields.world, self._tables.units[unit.kind]
        match self._fields.lower:
            case Cargo(load, icons):
                self._text(_C, 11, "Crg", _LABEL)
                self._text(_D, 11, _pair(load, stats.cargo, ":"), _VALUE)
                for index, icon in enumerate(icons[:CARGO_SLOTS]):
                    self._slot(*self._layout.slot(index, is_cargo=True)[:2], icon)
            case Product(kind):
                self._slot(self._x + 1, self._y + 90, Icon(kind, (unit.owner,)))
                needed = production.production_time(world, unit, kind)
                self._text(_B, 12, f"Time: {unit.progress}/{needed:2}", _HEADING)
            case Pointed(pointed):
                self._slot(self._x + 1, self._y + 90, pointed)
        self._text(_B, 11, self._fields.lower_name, _HEADING)
        if other:
            combat = _combat_values(other, 10, f"   {other.threat_defence:2}")
            self._draw_figures(13, "HP MP FU RG SH AM VR", _type_values(other), combat, stats.battle)
