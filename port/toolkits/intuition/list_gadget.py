"""A scrolling list with one row selected."""

from collections.abc import Sequence
from dataclasses import dataclass

from chipset.geometry import Rect
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Gadget
from port.toolkits.intuition.look import Look

_ROW, _SCROLLER = 12, 16


@dataclass(eq=False)
class ListGadget(Gadget):
    """A list with a scroller."""

    rows: Sequence[tuple[str, str]] = ()
    """Each row's text, and a remark for its right edge."""
    selected: int | None = None

    def __post_init__(self) -> None:
        self._top = 0
        self._scrolling = self._clicked_again = self._dragging = False
        self.opened = False
        """Whether the last report was Enter, or a click on the row already selected."""
        if self.selected is not None:
            self.select(self.selected)

    @property
    def _page(self) -> int:
        return (self.area.height - 6) // _ROW

    def set(self, rows: Sequence[tuple[str, str]]) -> None:
        self.rows, self.selected, self._top = rows, None, 0

    def scroll(self, lines: int) -> None:
        self._top = max(min(self._top + lines, len(self.rows) - self._page), 0)

    def pen_of(self, index: int, look: Look) -> int:
        """The pen of a row that is not selected."""
        return look.shine

    def draw(self, canvas: Canvas, look: Look, focused: bool, pressed: bool) -> None:
        self._dragging &= pressed
        look.well(canvas, self.area)
        x, y, width, height = self.area.inset(3, 3)
        for index, (text, remark) in enumerate(self.rows[self._top : self._top + self._page]):
            row = Rect(x, y + _ROW * index, width - _SCROLLER - 2, _ROW)
            chosen = self._top + index == self.selected
            if chosen:
                canvas.fill(row, look.accent)
            room = row._replace(width=row.width - look.small.width(remark)).inset(3, 0)
            canvas.text(room, text, look.small, look.ink if chosen else self.pen_of(self._top + index, look))
            canvas.text(row, remark, look.small, look.ink if chosen else look.face, "right")
        total = max(len(self.rows), self._page)
        knob = max(height * self._page // total, 10)
        top = y + (height - knob) * self._top // max(total - self._page, 1)
        canvas.fill(Rect(x + width - _SCROLLER, y, _SCROLLER, height), look.ink)
        look.plate(canvas, Rect(x + width - _SCROLLER, top, _SCROLLER, knob))

    def select(self, index: int) -> bool:
        self.opened = False
        if not self.rows:
            return False
        self.selected = min(max(index, 0), len(self.rows) - 1)
        self._top = min(max(self._top, self.selected - self._page + 1), self.selected)
        return True

    def drag(self, x: int, y: int) -> bool:
        index = self._top + (y - self.area.y - 3) // _ROW
        if not self._dragging:
            self._dragging, self._scrolling = True, x >= self.area.right - _SCROLLER - 3
            self._clicked_again = not self._scrolling
        self._clicked_again &= index == self.selected
        if self._scrolling:
            self.scroll((y - self.area.y) * len(self.rows) // self.area.height - self._page // 2 - self._top)
        return not self._scrolling and index < len(self.rows) and self.select(index)

    def activate(self) -> bool:
        self.opened, self._clicked_again = self._clicked_again, False
        return self.opened

    def key(self, name: str) -> bool | None:
        if name == "enter" and self.selected is not None:
            self.opened = True
            return True
        steps = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        steps |= {"home": -len(self.rows), "end": len(self.rows)}
        return (
            self.select((-1 if self.selected is None else self.selected) + steps[name])
            if name in steps
            else None
        )
