"""Models a head and shoulders from solids."""

import numpy as np

from chipset.arrays import Mask
from port.games.crush.screens.figures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH
from port.toolkits.paint import ellipse, grown, noise, polygon, shifted, stroke
from scripts.art.crush.solids import CHALK, CLOTH, ENAMEL, INK, METAL, Material, Point, SolidModel, curve

_MIDDLE = (PORTRAIT_WIDTH - 1) / 2


def _sides(one_sided: bool) -> tuple[int, ...]:
    return (1,) if one_sided else (-1, 1)


class Bust(SolidModel):
    """A symmetrical model: whatever is put on one side appears on the other, unless it is `one_sided`."""

    def __init__(self) -> None:
        super().__init__((PORTRAIT_HEIGHT, PORTRAIT_WIDTH), (_MIDDLE, 0), np.eye(3), blend=2.2)

    def lump(self, material: Material, at: Point, size: float | Point, turn: float = 0) -> None:
        """Add a pair of balls, or one if it is on the middle line."""
        for side in _sides(at[0] == 0):
            self.ball(material, (side * at[0], *at[1:]), size, side * turn)

    def tube(self, material: Material, *joints: Point) -> None:
        """Add a pair of limbs, or one if it runs along the middle line."""
        for side in _sides(not any(x for x, *_ in joints)):
            self.limb(material, *((side * x, *rest) for x, *rest in joints))

    def panel(self, material: Material, z: float, *corners: Point, bevel: int = 3) -> None:
        """One piece across the middle, from the corners of its right half."""
        self.plate(material, z, *corners, *((-x, y) for x, y in reversed(corners)), bevel=bevel)

    def fins(self, material: Material, z: float, *corners: Point, bevel: int = 2) -> None:
        """Add a pair of flat plates, from the corners of the right one."""
        for side in -1, 1:
            self.plate(material, z, *((side * x, y) for x, y in corners), bevel=bevel)

    def _placed(self, points: tuple[Point, ...], smooth: bool) -> list[float]:
        path = curve(points, 3) if smooth else np.array(points)
        return list(np.floor(path + np.array([_MIDDLE + 0.5, 0.5])).ravel())

    def line(self, material: Material, *points: Point, width: int = 1, one_sided: bool = False) -> None:
        """Paint a smooth stroke through the points."""
        mask = stroke(self.shape, width, *self._placed(points, smooth=True))
        self.paint_over(material, mask if one_sided else mask | mask[:, ::-1])

    def patch(
        self, material: Material, *points: Point, smooth: bool = False, one_sided: bool = False
    ) -> Mask:
        """Paint a polygon with a black edge, and return its mask."""
        mask = polygon(self.shape, *self._placed(points, smooth))
        mask = mask if one_sided else mask | mask[:, ::-1]
        self.paint_over(INK, grown(mask))
        self.paint_over(material, mask)
        return mask

    def oval(self, x: float, y: float, across: float, down: float | None = None) -> Mask:
        """The mask of a pair of ellipses."""
        mask = ellipse(self.shape, _MIDDLE + x, y, across, down)
        return mask | mask[:, ::-1]

    def pupils(self, eyes: Mask, x: float, y: float, across: float, down: float) -> None:
        """Paint pupils with a glint towards the light, and the shadow of the upper lid."""
        self.paint_over(INK, eyes & (self.oval(x, y, across, down) | ~shifted(eyes, 0, 1)))
        self.paint_over(
            CHALK, eyes & shifted(self.oval(x, y, 1.2), -max(round(across / 2), 1), -round(down / 2.5))
        )

    def fang(self, x: float, y: float, wide: float, long: float) -> None:
        self.patch(CHALK, (x - wide, y), (x + wide, y), (x, y + long))

    def roughen(self, material: Material, amount: float, across: float, down: float | None = None) -> None:
        """Add noise to the light on one material."""
        self.relief += amount * noise(self.shape, 7, across, down, octaves=1) * self.where(material)

    def scale(self, mask: Mask, size: int, amount: float = 0.45) -> None:
        """Emboss rows of overlapping scales."""
        across = (self.columns + self.rows // size % 2 * (size - 1)) % (2 * size - 2) - (size - 1)
        rim = np.hypot(across, self.rows % size)
        self.relief -= amount * (mask & (abs(rim - size + 0.8) < 0.55))

    def shoulders(self, x: float, y: float, size: float) -> None:
        """Add a jersey under two pads, each of two riveted plates."""
        self.lump(CLOTH, (0, y + 18, -10), (x + 6, 28, 22))
        self.lump(ENAMEL, (x + 5, y + 11, -2), (size, size * 0.75, size * 0.7), 30)
        self.lump(ENAMEL, (x, y, 4), (size, size * 0.62, size * 0.8), 22)
        rim = [
            (x + size * a, y + size * b, 4 + size * c, 1.6)
            for a, b, c in ((-0.9, 0, 0.4), (-0.3, 0.42, 0.68), (0.45, 0.62, 0.5), (0.95, 0.42, 0.2))
        ]
        self.tube(METAL, *rim)
