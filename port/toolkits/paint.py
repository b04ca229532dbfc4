"""A paint box for pictures that are worked out: shapes, noise, outlines and ordered dithering."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from chipset.arrays import Mask, Pens
from port.engine.chance import Chance

Field: TypeAlias = NDArray[np.float64]
Shape: TypeAlias = tuple[int, ...]
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def _drawn(shape: Shape, method: str, *arguments: object, **options: object) -> Mask:
    image = Image.new("L", (shape[1], shape[0]))
    getattr(ImageDraw.Draw(image), method)(*arguments, fill=1, **options)
    return np.asarray(image) > 0


def polygon(shape: Shape, *points: float) -> Mask:
    """A filled polygon, from its corners as x, y, x, y and so on."""
    return _drawn(shape, "polygon", points)


def stroke(shape: Shape, width: int, *points: float) -> Mask:
    return _drawn(shape, "line", points, width=width)


def box(shape: Shape, left: float, top: float, right: float, bottom: float) -> Mask:
    """A filled rectangle, with all four edges included."""
    return _drawn(shape, "rectangle", (left, top, right, bottom))


def ellipse(shape: Shape, x: float, y: float, across: float, down: float | None = None) -> Mask:
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    inside: Mask = ((columns - x) / across) ** 2 + ((rows - y) / (down or across)) ** 2 <= 1
    return inside


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """A mask moved by whole pixels, with its edge drawn out to fill the gap."""
    rows = np.clip(np.arange(mask.shape[0]) - dy, 0, mask.shape[0] - 1)
    return mask[rows][:, np.clip(np.arange(mask.shape[1]) - dx, 0, mask.shape[1] - 1)]


def grown(mask: Mask, steps: int = 1) -> Mask:
    """A mask spread a pixel at a time, sideways and diagonally in turn so that corners come out round."""
    for step in range(steps):
        wide = mask | shifted(mask, 1, 0) | shifted(mask, -1, 0)
        tall = wide if step % 2 else mask
        mask = wide | shifted(tall, 0, 1) | shifted(tall, 0, -1)
    return mask


def depth(mask: Mask, most: int) -> Field:
    """How many pixels each lies inside the mask, up to `most`."""
    total = np.zeros(mask.shape)
    for steps in range(most):
        total += ~grown(~mask, steps)
    return total


def blurred(field: Field | Mask, radius: int) -> Field:
    result = field.astype(float)
    for axis in (0, 1, 0, 1):
        places = np.arange(result.shape[axis])
        result = np.mean(
            [result.take(places + step, axis, mode="clip") for step in range(-radius, radius + 1)], 0
        )
    return result


def noise(shape: Shape, seed: int, across: float, down: float | None = None, octaves: int = 3) -> Field:
    """Smooth noise from about -1 to 1, with features of the given size."""
    chance, total = Chance(seed), np.zeros(shape)
    for octave in range(octaves):
        columns, rows = (
            int(size * 2**octave / cell) + 2
            for size, cell in zip(shape[::-1], (across, down or across), strict=True)
        )
        grid = np.array([2 * chance.fraction() - 1 for _ in range(rows * columns)], np.float32)
        smooth = Image.fromarray(grid.reshape(rows, columns)).resize(
            (shape[1], shape[0]), Image.Resampling.BICUBIC
        )
        total += np.asarray(smooth) / 2**octave
    return total


def threshold(shape: Shape) -> Field:
    """The 4 x 4 Bayer matrix, tiled over a shape."""
    return np.tile(_BAYER, (shape[0] // 4 + 1, shape[1] // 4 + 1))[: shape[0], : shape[1]]


def dithered(level: Field, ramp: Sequence[int], softness: float = 1) -> Pens:
    """Pens for levels that index the ramp. Less softness narrows the dithered seam between two pens."""
    steps = np.floor(level + 0.5 + (threshold(level.shape) - 0.5) * softness).astype(int)
    pens: Pens = np.array(ramp, np.uint8)[steps.clip(0, len(ramp) - 1)]
    return pens


def stamp(pens: Pens, x: int, y: int, picture: Pens, inks: Sequence[int]) -> None:
    """Draw a sheet's picture, with its values 1, 2 and so on in the given pens."""
    target = pens[y : y + picture.shape[0], x : x + picture.shape[1]]
    picture = picture[: target.shape[0], : target.shape[1]]
    np.copyto(target, np.array([0, *inks], np.uint8)[picture], where=picture > 0)
