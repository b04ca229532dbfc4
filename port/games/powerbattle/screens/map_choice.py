"""The requesters that make a map: the generator with its preview, and the size."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from chipset.arrays import Pens
from chipset.geometry import Rect
from port.engine.chance import Chance
from port.games.powerbattle.description import DESCRIPTION
from port.games.powerbattle.file_formats.map_layout import MAX_SIDE, MIN_SIDE
from port.games.powerbattle.maps.generator import LAND_SHARES, STYLES, MapParameters, generate
from port.games.powerbattle.rules.setup import city_count
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import LARGEST_CITY
from port.games.powerbattle.rules.tiles import FIRST_JOINED, LOW_WATER, Tiles
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.small_print import LINE, small_print
from port.games.powerbattle.screens.whole_map import whole_map
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Button, Cycle, Gadget, Slider
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

SEEDS = 10**6
_SIDES = MIN_SIDE, MAX_SIDE
_EXPLANATIONS = {
    "Seed": "The same seed and settings give the same map on every computer.",
    "Style": "On continents or islands you need ships to reach the enemy. On one land mass you can march.",
    "Width": "In hexes. The map wraps round. On a small one the war starts sooner.",
    "Height": "In hexes. The map wraps round. On a small one the war starts sooner.",
    "Land %": "More land has more cities. Straits come first, so many land masses can fall short of this.",
    "Players": "How many capitals, and home lands, the map has.",
}
generated = lru_cache(maxsize=4)(generate)


class MapPreview:
    """The layout of a requester with a map on the left, as large as the screen allows, and a caption."""

    def __init__(self, display: GameDisplay) -> None:
        self._display, (_, _, width, height) = display, display.desktop.rect
        self._extra = min(width - 320, height - 200, 96)
        self.area = centred(display.desktop, 320 + self._extra, 200 + self._extra)
        self._well = Rect(8, TOP - 2, 102 + self._extra, 102 + self._extra)
        self._shown: tuple[object, Pens] | None = None

    def row(self, number: int, of: int, x: int, width: int) -> Rect:
        """A place for a gadget in the 196 columns beside the map."""
        span = min(self._well.height, 128)
        y = self._well.y + (self._well.height - span) // 2 + (span - 15) * number // (of - 1)
        return Rect(self._well.right + 6 + x, y, width, 15)

    def _draw(self, canvas: Canvas, subject: object, picture: Callable[[int], Canvas]) -> None:
        if self._shown is None or self._shown[0] is not subject:
            self._shown = subject, picture(self._well.width - 4).pens
        pens, (x, y) = self._shown[1], self._well.centre
        canvas.draw(x - pens.shape[1] // 2, y - pens.shape[0] // 2, pens, np.ones(pens.shape, bool))

    def draw_nothing(self, canvas: Canvas, caption: str) -> None:
        """Draw the empty box, and a caption of up to four lines under it."""
        self._display.desktop.look.well(canvas, self._well)
        small_print(canvas, Rect(9, self._well.bottom + 3, self.area.width - 18, 4 * LINE), caption)

    def draw(self, canvas: Canvas, tile_map: Tiles, caption: str) -> None:
        """Draw a map with its cities marked, and a caption."""
        self.draw_nothing(canvas, caption)
        self._draw(canvas, tile_map, lambda side: whole_map(self._display.assets, tile_map, side, side))

    def draw_view(self, canvas: Canvas, view: View, caption: str) -> None:
        """Draw what a seat knows of a map, with its units and every city's owner, and a caption."""
        tile_map = view.known.cells.reshape(view.height, view.width)
        cities = [Unit(0, owner, LARGEST_CITY, hex, 1) for hex, owner in view.cities_seen.items()]
        units = *view.units, *view.allies, *view.enemies, *cities
        self.draw_nothing(canvas, caption)
        self._draw(canvas, view, lambda side: whole_map(self._display.assets, tile_map, side, side, units))


def _describe(tile_map: Tiles, explanation: str) -> str:
    land = np.mean(tile_map < FIRST_JOINED + 64 * LOW_WATER)
    return (
        f"This map is {land:.0%} land, with {city_count(tile_map)} cities.\n"
        "The players start at the red ones, with equal shares near.\n"
    ) + explanation


def choose_parameters(
    display: GameDisplay, parameters: MapParameters, ask_players: bool
) -> Flow[MapParameters | None]:
    """Ask for the generator's parameters, showing the map that they give. None if it is cancelled."""
    preview, look, seats = MapPreview(display), display.desktop.look, DESCRIPTION.seat_counts
    rows = 5 + ask_players
    seed = StringGadget(preview.row(0, rows, 60, 66), str(parameters.seed), 6, digits=True)
    another = Button(preview.row(0, rows, 129, 66), "Another", hotkey="a")
    styles = [style.capitalize() for style in STYLES]
    style = Cycle(preview.row(1, rows, 60, 135), styles, STYLES.index(parameters.style))
    width = Slider(preview.row(2, rows, 60, 135), *_SIDES, parameters.width, step=4)
    height = Slider(preview.row(3, rows, 60, 135), *_SIDES, parameters.height, step=4)
    land = Slider(preview.row(4, rows, 60, 135), LAND_SHARES[0], LAND_SHARES[-1], parameters.land)
    players = Slider(preview.row(5, rows, 60, 135), seats[0], seats[-1], parameters.players)
    labelled: dict[str, Gadget] = {"Seed": seed, "Style": style, "Width": width, "Height": height}
    labelled |= {"Land %": land} | ({"Players": players} if ask_players else {})
    accept, cancel = button_row(preview.area, ("OK", "Cancel"))

    def chosen() -> MapParameters:
        sizes = width.value, height.value, land.value
        return MapParameters(int(seed.text or 0), *sizes, STYLES[style.index], players.value)

    def decorate(canvas: Canvas) -> None:
        nonlocal parameters
        # A knob moves freely, and the map follows when let go.
        parameters = parameters if box.is_held else chosen()
        preview.draw(canvas, generated(parameters), _describe(generated(parameters), box.explanation))
        for label, gadget in labelled.items():
            canvas.text(gadget.area.moved(-60, 0)._replace(width=56), label, look.small, look.ink, "right")

    gadgets = [seed, another, *list(labelled.values())[1:], accept, cancel]
    with Requester(
        display.desktop,
        "GENERATE A MAP",
        preview.area,
        gadgets,
        accept=accept,
        cancel=cancel,
        decorate=decorate,
    ) as box:
        box.explanations = {gadget: _EXPLANATIONS[label] for label, gadget in labelled.items()}
        while (gadget := (yield from box.wait())) not in (accept, cancel):
            if gadget is another:
                seed.set(str(Chance(chosen().seed).below(SEEDS)))
    return chosen() if gadget is accept else None


def choose_size(
    desktop: Desktop, title: str, text: str, size: tuple[int, int]
) -> Flow[tuple[int, int] | None]:
    """Ask for a map's width and height. None if it is cancelled."""
    look, area = desktop.look, centred(desktop, 304, TOP + 112)
    sliders = [
        Slider(Rect(72, TOP + 28 + 22 * row, 220, 17), *_SIDES, side, step=4) for row, side in enumerate(size)
    ]
    accept, cancel = button_row(area, ("OK", "Cancel"))

    def decorate(canvas: Canvas) -> None:
        look.paragraph(canvas, Rect(12, TOP, 280, 22), text, look.ink)
        for label, slider in zip(("Width", "Height"), sliders, strict=True):
            canvas.text(slider.area._replace(x=8, width=58), label, look.small, look.ink, "right")

    with Requester(
        desktop, title, area, [*sliders, accept, cancel], accept=accept, cancel=cancel, decorate=decorate
    ) as box:
        box.focus = sliders[0]
        accepted = yield from box.accepted()
    return (sliders[0].value, sliders[1].value) if accepted else None
