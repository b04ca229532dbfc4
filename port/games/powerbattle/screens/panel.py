"""The panel beside the map, and the message line under it."""

from collections.abc import Sequence
from typing import NamedTuple

from chipset.geometry import Rect
from port.games.powerbattle.rules.state import Unit, View
from port.games.powerbattle.rules.tiles import TERRAIN_OF
from port.games.powerbattle.screens import sheets as p
from port.games.powerbattle.screens.icons import Icon, overlay_of, stamp_of, unit_icon
from port.games.powerbattle.screens.map_view import MapView
from port.games.powerbattle.screens.stage import Stage
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.text import own_typeface

_LINE, _BLOCK, _BUTTON = 7, 64, 13
_NOTICE_LINES = 4
GAME_BUTTONS = (  # each with its command for the left and the right mouse button
    *(("previous active", "previous unit"), ("next active", "next unit")),
    *(("move 5", "scroll left"), ("move 0", "scroll up"), ("move 1", "scroll right")),
    *(("capture", "rename"), ("zoom", "grid"), ("overview", "menu")),
    *(("level", "other unit"), ("load", "prepare")),
    *(("move 4", "scroll left"), ("move 3", "scroll down"), ("move 2", "scroll right")),
    *(("road", "plain"), ("sentry", "wait"), ("end turn", "end turn")),
)
OVERVIEW_BUTTONS = tuple(
    (name, name)
    for name in (
        *("", "scroll up", "", "", "filter 0", "filter 1", "filter 2", "filter 3"),
        *("scroll left", "scroll down", "scroll right", "", "units", "production", "zoom", "cancel"),
    )
)


class Spot(NamedTuple):
    """A part of the panel that can be clicked."""

    area: Rect
    left: str
    right: str


def _tenths(value: int) -> str:
    """In three characters at most."""
    return str(value / 10 if value < 100 else round(value / 10))


def show_message(stage: Stage, text: str, pen: int = p.WHITE) -> None:
    area, face = stage.message, own_typeface("narrow/7")
    canvas = Canvas.blank(area.width, area.height, p.BLACK)
    for row, line in enumerate(face.wrap(text, area.width - 2)[:2]):
        canvas.text(Rect(2, 1 + _LINE * row, area.width, _LINE), line, face, pen)
    stage.desktop.show(canvas.pens, area.x, area.y)


def show_notice(stage: Stage, text: str) -> None:
    """Over the foot of the map, so that the prompt stays. Drawing the map takes it away."""
    area, face = stage.map, own_typeface("narrow/7")
    if lines := face.wrap(text, area.width - 4)[:_NOTICE_LINES] if text else []:
        canvas = Canvas.blank(area.width, _LINE * len(lines) + 3, p.NAVY)
        canvas.fill(canvas.rect._replace(height=1), p.DEEP)
        for row, line in enumerate(lines):
            canvas.text(Rect(2, 2 + _LINE * row, area.width, _LINE), line, face, p.SAND)
        stage.desktop.show(canvas.pens, area.x, area.bottom - canvas.rect.height)


class Panel:
    """Drawn from the top down, one part after another."""

    def __init__(self, map_view: MapView) -> None:
        self._map, self._stage, self._view = map_view, map_view.stage, map_view.view
        self._area = self._stage.panel
        self._canvas = Canvas.blank(self._area.width, self._area.height, p.NAVY)
        self._canvas.bevel(self._canvas.rect, p.DEEP, p.BLACK)
        self._y = 2
        self.spots: list[Spot] = []

    @property
    def room(self) -> int:
        """The rows left above the buttons."""
        return self._area.height - 2 - self._y - 27 * self._stage.preferences.buttons

    def _text(self, column: int, dy: int, text: str, pen: int) -> None:
        area = Rect(2 + 5 * column, self._y + dy, self._area.width - 2 - 5 * column, _LINE)
        self._canvas.text(area, text, own_typeface("narrow/7"), pen)

    def _spot(self, area: Rect, left: str, right: str | None = None) -> None:
        self.spots.append(Spot(area.moved(self._area.x, 0), left, right or left))

    def _icon(self, x: int, icon: Icon) -> None:
        self._canvas.draw(x, self._y, *overlay_of(self._stage.kit, p.SLOT))
        self._canvas.draw(x, self._y, *stamp_of(self._stage.kit, icon))

    def _rule(self, height: int) -> None:
        self._y += height
        self._canvas.fill(Rect(1, self._y - 1, self._area.width - 2, 1), p.DEEP)
        self._y += 1

    def heading(self, text: str, menu: bool = True) -> None:
        self._text(0, 0, text[: 17 if menu else 21], p.WHITE)
        if menu:
            self._canvas.fill(Rect(self._area.width - 23, 1, 22, _LINE + 1), p.DEEP)
            self._text(17, 0, "Menu", p.SAND)
            self._spot(Rect(self._area.width - 24, 0, 24, 10), "menu")
        self._rule(_LINE + 1)

    def hex(self, hex: int, origin: int | None) -> None:
        tile = int(self._view.known.cells[hex])
        terrain = self._view.tables.terrain[TERRAIN_OF[tile]]
        self._canvas.draw(2, self._y, self._stage.kit.hexes[p.tile_cell(tile).slices], p.HEXAGON)
        self._text(3, 0, terrain.name if tile else "Unexplored", p.SAND)
        if origin is not None:
            self._text(15, 0, f"Dis{self._map.geometry.distance(origin, hex):3}", p.SKY)
        if tile:
            self._text(3, _LINE, "MC   DB    Thr", p.LIGHT_GREY)
            figures = f"{terrain.move_cost:2}", _tenths(terrain.defence_bonus), str(terrain.threat)
            self._text(5, _LINE, "{:5}{:7}{}".format(*figures), p.SKY)
        self._rule(2 * _LINE + 1)

    def unit(self, unit: Unit, doing: str, pen: int, command: str) -> None:
        """Of another player's unit only the hit points and the table's figures are known."""
        view = self._view
        stats, own = view.tables.units[unit.kind], unit.owner == view.seat
        self._icon(2, unit_icon(view.tables, unit))
        self._text(3, -1, unit.name or stats.name, pen)
        self._text(3, 6, doing, p.SKY)

        def gauge(now: int, most: int) -> str:
            return "-" if not most else f"{now if own else '?'}/{most}"

        reach = stats.levelled_reach if unit.levelled else stats.reach
        left = {
            "HP": f"{unit.hits}/{stats.hits}",
            "MP": gauge(unit.moves, stats.moves),
            "FU": gauge(unit.fuel, stats.fuel),
            "RG": f"{reach}{' ' * (reach < 100)}x{stats.shots - unit.shots_fired}" if reach else "-",
            "XP": str(unit.experience / 10) if own else "?",
            "AM": gauge(unit.ammunition, stats.ammunition),
            "VR": str(stats.levelled_vision if unit.levelled else stats.vision),
        }
        right = {
            name: f"{a}/{d}"
            for name, a, d in zip(("Air", "Gnd", "Sea", "Sub"), stats.attack, stats.defence, strict=True)
        }
        right |= {
            "TDf": gauge(unit.threat_defence, stats.threat_defence),
            "LGM": str(stats.light_ground_modifier / 10),
        }
        right["C/R"] = f"{_tenths(stats.city_attack)}/{_tenths(stats.ranged_modifier)}"
        for row, ((label, value), (other, figure)) in enumerate(
            zip(left.items(), right.items(), strict=True)
        ):
            self._text(0, 13 + _LINE * row, f"{label:10}{other}", p.LIGHT_GREY)
            self._text(3, 13 + _LINE * row, f"{value:11}{figure}", p.SKY)
        self._spot(Rect(0, self._y, self._area.width, _BLOCK), command)
        self._rule(_BLOCK - 1)

    def slots(self, units: Sequence[Unit], rows: int) -> None:
        """The other units of a hex, and cargo, which stands on blue."""
        top = self._y
        for index, unit in enumerate(units[: 7 * rows]):
            x, self._y = 4 + 15 * (index % 7), top + 13 * (index // 7)
            self._canvas.draw(
                x, self._y, *overlay_of(self._stage.kit, p.SLOT if unit.carrier is None else p.BLUE_SLOT)
            )
            self._canvas.draw(x, self._y, *stamp_of(self._stage.kit, unit_icon(self._view.tables, unit)))
            self._spot(Rect(x, self._y, 15, 13), f"select {unit.number}")
        self._y = top
        self._rule(13 * rows)

    def tally(self, icon: Icon, text: str) -> None:
        if self.room > 13:
            self._icon(2, icon)
            self._text(3, 3, text, p.SKY)
            self._y += 13

    def note(self, text: str, pen: int, command: str = "") -> None:
        self._text(0, 0, text, pen)
        self._spot(Rect(0, self._y, self._area.width, _LINE), command)
        self._y += _LINE + 1

    def paragraph(self, text: str, pen: int, rows: int) -> None:
        """It takes its rows however short it is, so that what is below keeps still."""
        for row, line in enumerate(own_typeface("narrow/7").wrap(text, self._area.width - 4)[:rows]):
            self._text(0, _LINE * row, line, pen)
        self._y += _LINE * rows + 1

    def finish(self, overview: bool = False) -> list[Spot]:
        """Add the buttons and as much minimap as there is room for, and show it."""
        room = self.room
        if self._stage.preferences.buttons:
            area = p.buttons_cell(overview)._replace(x=4, y=self._area.height - 28)
            self._canvas.pens[area.slices] = self._stage.kit.misc[p.buttons_cell(overview).slices]
            for index, commands in enumerate(OVERVIEW_BUTTONS if overview else GAME_BUTTONS):
                self._spot(
                    Rect(area.x + _BUTTON * (index % 8), area.y + _BUTTON * (index // 8), _BUTTON, _BUTTON),
                    *commands,
                )
        if room >= 24:
            small = self._map.minimap(self._area.width - 4, room - 1)
            area = small.rect.moved(
                (self._area.width - small.rect.width) // 2, self._y + room - 1 - small.rect.height
            )
            self._canvas.pens[area.slices] = small.pens
            self._spot(area, "minimap")
        self._stage.desktop.show(self._canvas.pens, self._area.x, 0)
        return self.spots


def doing(view: View, unit: Unit) -> str:
    if unit.owner != view.seat:
        return view.names[unit.owner]
    if unit.work:
        return f"Making a {unit.work}"
    states = {"waiting": "Waiting", "sentry": "Sentry", "boarding": "Prepared to load"}
    return (
        "Aboard"
        if unit.carrier is not None
        else states.get(unit.stance, "Concealed" if unit.levelled else "Ready")
    )
