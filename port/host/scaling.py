"""Where the exact frame goes in a window, and the way back from a window pixel."""

from math import floor

from chipset.geometry import Rect, Viewport

_TOLERANCE = 1.2
"""How far whole-number scales may be from the pixel's true shape. It lets NTSC's 44:52 be square."""
_LCD_TWICE = 640
"""The height at which the launcher's window shows the Fuze+ at a scale of two."""


def whole_scales(viewport: Viewport, width: int, height: int) -> tuple[int, int] | None:
    """The largest pair of scales near the pixel's shape that fits; failing that, any that fits."""
    fitting = []
    for down in range(height // viewport.height, 0, -1):
        ideal = down * viewport.pixel_aspect
        across = min(max(round(ideal), 1), width // viewport.width)
        if across:
            error = max(across / ideal, ideal / across)
            fitting.append((max(error, _TOLERANCE), -down, across))
    if not fitting:
        return None
    _, down, across = min(fitting)
    return across, -down


def placement(viewport: Viewport, width: int, height: int, true_aspect: bool = False) -> Rect:
    """The frame's place, centred. A window too small for one pixel each gets a shrunken frame."""
    scales = whole_scales(viewport, width, height)
    if scales and not true_aspect:
        size = viewport.width * scales[0], viewport.height * scales[1]
    else:
        shape = viewport.width * viewport.pixel_aspect / viewport.height
        size = min(width, round(height * shape)), min(height, round(width / shape))
        least = (viewport.width, viewport.height) if scales else (1, 1)
        size = max(size[0], least[0]), max(size[1], least[1])
    return Rect((width - size[0]) // 2, (height - size[1]) // 2, *size)


def screen_pixel(viewport: Viewport, place: Rect, x: float, y: float) -> tuple[int, int]:
    """The screen pixel under a window position from the top left. The margins count as the edge."""
    column = (floor(x) - place.x) * viewport.width // place.width
    row = (floor(y) - place.y) * viewport.height // place.height
    return min(max(column, 0), viewport.width - 1), min(max(row, 0), viewport.height - 1)


def opening_size(
    viewport: Viewport, desktop_width: int, desktop_height: int, scale: int = 0
) -> tuple[int, int]:
    """A window size: the frame as large as the desktop or the scale allows, and room for every other mode."""
    room = desktop_width - 40, desktop_height - 80
    if scale:
        room = min(room[0], 736 * scale), min(room[1], 576 * scale)
    place = placement(viewport, *room)
    least = _LCD_TWICE if room[1] >= _LCD_TWICE else 576
    return min(max(place.width, 736), desktop_width), min(max(place.height, least), desktop_height)
