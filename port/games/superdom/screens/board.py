"""The board, and choosing a tile on it."""

from collections.abc import Sequence

from chipset.arrays import Words
from chipset.geometry import Rect
from port.games.superdom.rules.board import HUMAN, Resource, Tile, coordinates, place_at
from port.games.superdom.rules.state import View
from port.games.superdom.screens.asset_readers import ICON_SIZE
from port.toolkits.keys import ARROWS
from port.toolkits.program import Flow, MouseDown, MouseMove
from port.toolkits.rockbox.buttons import CANCEL, Button
from port.toolkits.rockbox.device import Device
from port.toolkits.rockbox.graphics import BLACK, DARK_GREY, LIGHT_GREY, DrawMode
from port.toolkits.rockbox.messages import pause, splash

_TILE_WIDTH, _TILE_HEIGHT = 19, 29
GRID = Rect(5, 5, 10 * _TILE_WIDTH, 10 * _TILE_HEIGHT)
_OFFSETS = {
    Resource.FACTORY: (10, 1),
    Resource.FARM: (1, 1),
    Resource.TANK: (10, 10),
    Resource.MEN: (1, 10),
    Resource.PLANE: (10, 19),
    Resource.NUKE: (1, 19),
}
"""From the tile's corner, in the order of the sheet's rows."""


def _corner(place: int) -> tuple[int, int]:
    x, y = coordinates(place)
    return GRID.x + _TILE_WIDTH * (x - 1), GRID.y + _TILE_HEIGHT * (y - 1)


def _place_under(x: int, y: int) -> int | None:
    if not GRID.contains(x, y):
        return None
    return place_at((x - GRID.x) // _TILE_WIDTH + 1, (y - GRID.y) // _TILE_HEIGHT + 1)


class BoardScreen:
    """Draws the board, and lets a tile be picked. The cursor keeps its place from one use to the next."""

    def __init__(self, device: Device, sheet: Words, cursor: int = 0) -> None:
        self._device, self._sheet, self.cursor = device, sheet, cursor

    def show(self, board: Sequence[Tile], seconds: float) -> Flow[None]:
        """Show the board with no cursor for so many seconds."""
        self.draw(board)
        yield from pause(self._device, seconds)

    def pick(self, view: View, prompt: str, *, looking: bool = False) -> Flow[int | None]:
        """Return the tile that is picked, or None. When only `looking`, a click just moves the cursor."""
        device = self._device
        device.buttons.forget()
        self.draw(view.board)
        bare, shown, pointed = device.display.pixels.copy(), None, None
        while True:
            if shown != (shown := self.cursor):
                device.display.pixels[:] = bare
                self._draw_cursor(view)
                device.display.update()
            match (yield from device.read(f"{prompt}. Esc goes back.")):
                case Button(name, "press" | "repeat") if name in ARROWS:
                    (x, y), (dx, dy) = coordinates(self.cursor), ARROWS[name]
                    self.cursor = place_at((x + dx - 1) % 10 + 1, (y + dy - 1) % 10 + 1)
                case Button("select", "press"):
                    return self.cursor
                case Button(name, "press") if name in ("back", CANCEL):
                    yield from splash(device, "Cancelled")
                    return None
                case MouseMove(x, y) if pointed != (pointed := _place_under(x, y)) and pointed is not None:
                    self.cursor = pointed
                case MouseDown(x, y) if (place := _place_under(x, y)) is not None:
                    self.cursor = place
                    if not looking:
                        device.display.pixels[:] = bare
                        self._draw_cursor(view)
                        return place
                case MouseDown() if looking:
                    return None

    def draw(self, board: Sequence[Tile]) -> None:
        viewport = self._device.cleared()
        for place, tile in enumerate(board):
            x, y = _corner(place)
            viewport.foreground = LIGHT_GREY if tile.owner == HUMAN else DARK_GREY
            viewport.fill(x, y, _TILE_WIDTH, _TILE_HEIGHT)
            left = ICON_SIZE * (tile.owner == HUMAN)
            for row, (thing, (dx, dy)) in enumerate(_OFFSETS.items()):
                if tile.amount(thing):
                    icon = self._sheet[Rect(left, ICON_SIZE * row, ICON_SIZE, ICON_SIZE).slices]
                    viewport.transparent_bitmap(x + dx, y + dy, icon)
        viewport.foreground = BLACK
        for line in range(11):
            viewport.vline(GRID.x + line * _TILE_WIDTH, GRID.y, GRID.bottom)
            viewport.hline(GRID.x, GRID.right, GRID.y + line * _TILE_HEIGHT)

    def _draw_cursor(self, view: View) -> None:
        viewport, side = self._device.viewport(), view.sides[view.current]
        viewport.font = self._device.theme.system
        enemy = "Foe's" if view.controllers[1 - view.current] == "human" else "Comp"
        for y, name, seat, stock in (
            (300, "Your", view.current, f"Cash: {side.cash}"),
            (310, enemy, 1 - view.current, f"Food: {side.food}"),
        ):
            whole, tenths = divmod(view.strength(seat, self.cursor), 10)
            viewport.text(5, y, f"{name} power: {whole}.{tenths}")
            viewport.text(125, y, stock)
        viewport.mode = DrawMode.COMPLEMENT
        viewport.fill(*_corner(self.cursor), _TILE_WIDTH + 1, _TILE_HEIGHT + 1)
