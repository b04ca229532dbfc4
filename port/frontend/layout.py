"""Where the screen, the player drawn round it and a side panel lie in the window's picture."""

from typing import NamedTuple

from chipset.display import ProgramScreen
from chipset.fuzeplus import HEIGHT
from chipset.geometry import RasterViewport, Rect
from port.frontend import casing
from port.toolkits.program import PANEL_WIDTH

_GAP = 4


class Layout(NamedTuple):
    """All that the window shows. The parts are placed in the pixels of the `outline`."""

    outline: RasterViewport
    screen: Rect
    player: Rect | None
    panel: Rect | None

    def placed(self, part: Rect, whole: Rect) -> Rect:
        """Where a part is in the window, given where the whole outline is."""
        left, right = (x * whole.width // self.outline.width for x in (part.x, part.right))
        top, bottom = (y * whole.height // self.outline.height for y in (part.y, part.bottom))
        return Rect(whole.x + left, whole.y + top, right - left, bottom - top)


def layout_of(screen: ProgramScreen, is_cased: bool, has_panel: bool) -> Layout:
    outline = casing.OUTLINE if is_cased else screen.viewport
    whole = Rect(0, 0, outline.width, outline.height)
    inner, panel = casing.SCREEN if is_cased else whole, None
    if has_panel:
        panel = Rect(outline.width + _GAP, inner.y, PANEL_WIDTH, HEIGHT)
        outline = outline._replace(width=panel.right)
    return Layout(outline, inner, whole if is_cased else None, panel)
