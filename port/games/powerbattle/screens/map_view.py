"""The part of the screen that shows the map: a camera on a chart, with marks over it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from chipset.geometry import Rect
from port.games.powerbattle.rules.hexes import geometry
from port.games.powerbattle.rules.state import Unit, View
from port.games.powerbattle.rules.tables import CITY_TERRAIN, LARGEST_CITY
from port.games.powerbattle.screens import sheets as p
from port.games.powerbattle.screens.chart import ZOOMS, Chart
from port.games.powerbattle.screens.icons import Icon, Stamp, stack_icon
from port.games.powerbattle.screens.stage import Stage
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.program import Flow

_GLIDE_FRAMES, _FRAME = 4, 1 / 50


class MapView:
    def __init__(self, stage: Stage, view: View) -> None:
        self.stage, self.geometry = stage, geometry(view.width, view.height)
        self._charts: dict[int, Chart] = {}
        self._up_to_date: set[tuple[int, str]] = set()
        self.zoom = 0
        self.x = self.y = 0
        """The chart's pixel at the middle of the map area."""
        self.marks: Sequence[tuple[int, Stamp]] = ()
        self.set_view(view)

    def set_view(self, view: View) -> None:
        self.view = view
        self.stacks: dict[int, list[Unit]] = defaultdict(list)
        for unit in view.units:
            if unit.carrier is None:
                self.stacks[unit.hex].append(unit)
        remembered = ((hex, int(view.known.cells[hex]), owner) for hex, owner in view.cities_seen.items())
        self._icons = {
            hex: Icon(LARGEST_CITY + tile - CITY_TERRAIN[0], (owner,))
            for hex, tile, owner in remembered
            if tile in CITY_TERRAIN
        }
        self._icons |= {hex: stack_icon(view.tables, units) for hex, units in self.stacks.items()}
        self._instead: dict[int, Icon | None] = {}
        self._up_to_date.clear()

    def show_instead(self, icons: dict[int, Icon | None]) -> None:
        """Put other icons, or none, on some hexes."""
        if icons != self._instead:
            self._instead = icons
            self._up_to_date.clear()

    def forget_charts(self) -> None:
        """For when the sheets have changed."""
        self._charts.clear()
        self._up_to_date.clear()

    def chart_of(self, size: int) -> Chart:
        if size not in self._charts:
            self._charts[size] = Chart(self.stage.kit, self.geometry, size)
        chart, view, grid = self._charts[size], self.view, self.stage.preferences.grid
        if (size, grid) not in self._up_to_date:
            icons = {hex: icon for hex, icon in (self._icons | self._instead).items() if icon}
            chart.update(view.known.cells, view.sight.cells == 0, icons, grid)
            self._up_to_date = {each for each in self._up_to_date if each[0] != size} | {(size, grid)}
        return chart

    @property
    def chart(self) -> Chart:
        return self.chart_of(ZOOMS[self.zoom])

    @property
    def middle(self) -> int:
        return self.chart.hex_at(self.x, self.y)

    def set_zoom(self, zoom: int) -> None:
        middle, self.zoom = self.middle, zoom % len(ZOOMS)
        self.centre_on(middle)

    def show_all(self) -> None:
        """Zoom out until the whole map fits, or as far as can be."""
        shape, area = self.geometry, self.stage.map
        most = min(area.width // shape.width, area.height // shape.height)
        self.set_zoom(next((n for n, size in enumerate(ZOOMS) if n and size <= most), len(ZOOMS) - 1))

    def centre_on(self, hex: int) -> None:
        self.x, self.y = self.chart.centre(hex)

    def _offset(self, hex: int) -> tuple[int, int]:
        """From the middle, by the shortest way round."""
        chart = self.chart
        x, y = chart.centre(hex)
        return (x - self.x + chart.width // 2) % chart.width - chart.width // 2, (
            y - self.y + chart.height // 2
        ) % chart.height - chart.height // 2

    def on_screen(self, hex: int) -> tuple[int, int]:
        (x, y), (dx, dy) = self.stage.map.centre, self._offset(hex)
        return x + dx, y + dy

    def hex_at(self, x: int, y: int) -> int | None:
        area = self.stage.map
        return (
            self.chart.hex_at(self.x + x - area.centre[0], self.y + y - area.centre[1])
            if area.contains(x, y)
            else None
        )

    def draw(self, once: bool = False) -> None:
        """A map smaller than the area repeats, unless it is to show once, with black around it."""
        area = self.stage.map
        canvas = Canvas(
            self.chart.window(self.x - area.width // 2, self.y - area.height // 2, area.width, area.height)
        )
        if once:
            x, y = (area.width - self.chart.width) // 2, (area.height - self.chart.height) // 2
            shown = Rect(x, y, self.chart.width, self.chart.height).overlap(canvas.rect)
            pens = canvas.pens[shown.slices].copy()
            canvas.fill(canvas.rect, p.BLACK)
            canvas.pens[shown.slices] = pens
        for hex, (pens, mask) in self.marks:
            x, y = self.on_screen(hex)
            canvas.draw(x - area.x - mask.shape[1] // 2, y - area.y - mask.shape[0] // 2, pens, mask)
        self.stage.desktop.show(canvas.pens, area.x, area.y)

    def scroll(self, dx: int, dy: int) -> None:
        self.x, self.y = self.x + dx, self.y + dy
        self.stage.desktop.scroll(self.stage.map, -dx, -dy)
        self.draw()

    def glide(self, dx: int, dy: int) -> Flow[None]:
        for frame in range(_GLIDE_FRAMES):
            self.scroll(
                *(step * (frame + 1) // _GLIDE_FRAMES - step * frame // _GLIDE_FRAMES for step in (dx, dy))
            )
            if frame < _GLIDE_FRAMES - 1:
                yield from self.stage.desktop.pause(_FRAME)

    def shows(self, hex: int) -> bool:
        """Clear of the edges."""
        return self.stage.map.inset(24, 24).contains(*self.on_screen(hex))

    def bring_into_view(self, hex: int) -> Flow[None]:
        area, (dx, dy) = self.stage.map, self._offset(hex)
        if abs(dx) > area.width or abs(dy) > area.height:
            self.centre_on(hex)
        elif not self.shows(hex):
            yield from self.glide(dx, dy)

    def minimap(self, width: int, height: int) -> Canvas:
        """A pixel a hex, around the middle of the view, with a frame on what shows."""
        chart, area = self.chart, self.stage.map
        width, height = min(width, self.geometry.width), min(height, self.geometry.height)
        y, x = divmod(self.middle, self.geometry.width)
        canvas = Canvas(self.chart_of(1).window(x - width // 2, y - height // 2, width, height))
        across, down = area.width // chart.step, area.height // chart.size
        canvas.frame(Rect(width // 2 - across // 2, height // 2 - down // 2, across, down), p.LIGHT_GREY)
        return canvas


def dot(pen: int) -> Stamp:
    """A small mark with a black rim, for a step of a path."""
    return np.pad(np.full((2, 2), pen, np.uint8), 1, constant_values=p.BLACK), np.ones((4, 4), bool)
