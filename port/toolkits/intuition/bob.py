"""Blitter objects: pictures that move over the backdrop."""

from chipset.amiga import blits
from chipset.amiga.bitmap import Bitmap
from chipset.arrays import Mask, Pens
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.program import Flow

_FRAME = 1 / 50


def slide(
    desktop: Desktop, pens: Pens, mask: Mask, start: tuple[int, int], end: tuple[int, int], seconds: float
) -> Flow[None]:
    """Move a picture's centre from one point to another. A key or button ends it early."""
    screen = desktop.screen
    height, width = pens.shape
    image = Bitmap(screen.machine.ram, width, height, screen.bitmap.depth)
    shape = Bitmap(screen.machine.ram, width, height, 1)
    image.write(0, 0, pens)
    shape.write(0, 0, mask.view("u1"))
    steps = round(seconds / _FRAME)
    try:
        for step in range(steps):
            x, y = (
                min(max(a + (b - a) * step // steps - size // 2, 0), limit - size)
                for a, b, size, limit in zip(start, end, (width, height), desktop.rect[2:], strict=True)
            )
            layer = desktop.layers.open(image.rect.moved(x, y))
            try:
                blits.stamp(screen.machine, image, shape, screen.bitmap, x, y)
                if (yield from desktop.pause(_FRAME)):
                    return
            finally:
                desktop.layers.close(layer)
    finally:
        image.free()
        shape.free()
