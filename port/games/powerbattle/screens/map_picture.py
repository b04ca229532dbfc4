"""The whole map as one picture at one zoom. Only the hexes that change are drawn again."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from chipset.arrays import Mask, Pens
from chipset.geometry import Rect
from port.games.powerbattle.file_formats.map_layout import TILES
from port.games.powerbattle.rules.hexes import Geometry
from port.games.powerbattle.rules.tiles import TERRAIN_OF, Tiles
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.assets import GameAssets
from port.games.powerbattle.screens.decals import decal_image
from port.games.powerbattle.screens.icons import MaskedImage, fog_mask, icon_image, overlay_image, player_pens
from port.games.powerbattle.screens.model.badges import Decal
from port.games.powerbattle.screens.model.map_contents import Icon
from port.games.powerbattle.screens.preferences import GRIDS, GridStyle

Decals: TypeAlias = Mapping[int, tuple[Decal, ...]]
"""By hex. Only a picture with full-sized hexes can have any."""
_NO_DECALS: Decals = {}
ZOOMS = (sheets.HEIGHT, 6, 4, 2)
"""A hex's height at each. At all but the first it is a square."""


class MapPicture:
    """The whole map as pens, with hexes of one size."""

    def __init__(self, assets: GameAssets, geometry: Geometry, size: int) -> None:
        self._assets, self.size = assets, size
        full = size == sheets.HEIGHT
        self._hex_mask = sheets.HEXAGON if full else np.ones((size, size), bool)
        self.step = sheets.STEP if full else size
        self.width, self.height = geometry.width * self.step, geometry.height * size
        self.pens = np.zeros((self.height, self.width), np.uint8)
        rows, columns = np.nonzero(self._hex_mask)
        self._xs, self._ys = geometry.xs * self.step, geometry.ys * size + (1 - geometry.xs % 2) * (size // 2)
        self._pixels = (self._ys[:, None] + rows) % self.height * self.width + (
            self._xs[:, None] + columns
        ) % self.width
        self._hex_at = np.zeros(self.pens.size, np.int16)
        self._hex_at[self._pixels] = np.arange(geometry.count)[:, None]
        self._tiles = np.stack([self._tile(tile)[self._hex_mask] for tile in range(TILES)])
        if full:
            fogs = np.stack([fog_mask(assets, phase)[self._hex_mask] for phase in (0, 1)])
            self._dimming = fogs[geometry.xs % 2]
        else:
            self._dimming = (sum(divmod(self._pixels, self.width)) % 2 == 0) & (size > 1)
        """For each hex, the pixels that turn black when it is out of sight."""
        self._drawn = np.full(geometry.count, -1)
        self._icons: Mapping[int, Icon] = {}
        self._decals: Decals = {}

    def _tile(self, tile: int) -> Pens:
        sheet, size = self._assets.hexes, self.size
        if size <= 2:
            return sheet[sheets.small_tile_cell(TERRAIN_OF[tile], size).slices]
        cell = sheet[sheets.tile_cell(tile).slices]
        return (
            cell
            if size == sheets.HEIGHT
            else cell[np.ix_(*(np.linspace(*span, size).round().astype(int) for span in ((1, 10), (2, 11))))]
        )

    def image_of(self, icon: Icon) -> MaskedImage:
        """An icon at this picture's size."""
        if self.size == sheets.HEIGHT:
            return icon_image(self._assets, icon)
        _, outline, body = player_pens(icon.owners[0])
        edge, middle = (colours.BLACK, body) if icon.owners[0] < 4 else (outline, colours.BLACK)
        pens = np.full(
            self._hex_mask.shape, edge if self.size > 2 or middle == colours.BLACK else middle, np.uint8
        )
        inside = slice(0, 2) if self.size == 3 else slice(1, max(self.size - 1, 2))
        pens[inside, inside] = middle
        return pens, self._hex_mask

    def update(
        self,
        tiles: Tiles,
        dim: Mask,
        icons: Mapping[int, Icon],
        grid: GridStyle = "none",
        decals: Decals = _NO_DECALS,
    ) -> None:
        """Draw the hexes that have changed. Tile 0 is unexplored, and `dim` hexes are out of sight."""
        looks = tiles + TILES * (dim + 2 * GRIDS.index(grid))
        changed = looks != self._drawn
        changed[[hex for hex, _ in icons.items() ^ self._icons.items()]] = True
        changed[[hex for hex, _ in decals.items() ^ self._decals.items()]] = True
        self._drawn, self._icons, self._decals = looks, icons, decals
        hexes = np.flatnonzero(changed)
        cells = self._tiles[tiles[hexes]]
        if grid != "none" and self.size == sheets.HEIGHT:
            lines, mask = overlay_image(self._assets, GRIDS.index(grid) - 1)
            np.copyto(cells, lines[self._hex_mask], where=mask[self._hex_mask])
        cells[self._dimming[hexes] & dim[hexes, None]] = colours.BLACK
        images = [(hex, self.image_of(icon)) for hex, icon in icons.items() if changed[hex]]
        images += [(hex, decal_image(each)) for hex, some in decals.items() if changed[hex] for each in some]
        for hex, (pens, mask) in images:
            np.copyto(cells[np.searchsorted(hexes, hex)], pens[self._hex_mask], where=mask[self._hex_mask])
        self.pens.ravel()[self._pixels[hexes]] = cells

    def window(self, x: int, y: int, width: int, height: int) -> Pens:
        """A copy of the part with its corner at (x, y), wrapping both ways."""
        rows = self.pens.take(np.arange(y, y + height), axis=0, mode="wrap")
        x %= self.width
        return np.hstack(
            [
                rows[:, x : x + width],
                *(rows[:, :left] for left in range(x + width - self.width, 0, -self.width)),
            ]
        )

    def centre(self, hex: int) -> tuple[int, int]:
        """The pixel in the middle of a hex."""
        return int(self._xs[hex]) + self._hex_mask.shape[1] // 2, int(self._ys[hex]) + self.size // 2

    def hexes_under(self, area: Rect) -> NDArray[np.int16]:
        """The hex of each pixel of a part of the picture, wrapping both ways."""
        rows = np.arange(area.y, area.bottom) % self.height
        columns = np.arange(area.x, area.right) % self.width
        return np.asarray(self._hex_at[rows[:, None] * self.width + columns])

    def hex_at(self, x: int, y: int) -> int:
        return int(self._hex_at[y % self.height * self.width + x % self.width])
