"""Where a picture lies on a screen, in the middle at first."""

from chipset.geometry import Rect
from port.formats.picture import Picture


class Pan:
    def __init__(self, screen: Rect, picture: Picture) -> None:
        self._screen = screen
        self._spare = screen.width - picture.width, screen.height - picture.height
        self.x, self.y = max(self._spare[0] // 2, 0), max(self._spare[1] // 2, 0)
        """Where the picture's first pixel lies on the screen."""

    @property
    def is_too_wide(self) -> bool:
        return self._spare[0] < 0

    def scroll(self, dx: int, dy: int) -> tuple[int, int]:
        """Only along a side that is longer than the screen's, and up to its edge. Returns how it moved."""
        x, y, (across, down) = self.x, self.y, self._spare
        if across < 0:
            self.x = min(max(x - dx, across), 0)
        if down < 0:
            self.y = min(max(y - dy, down), 0)
        return self.x - x, self.y - y

    def showing(self, picture: Picture) -> tuple[Rect, Rect]:
        """What shows of a picture: on the screen, and in the picture."""
        area = Rect(self.x, self.y, picture.width, picture.height).overlap(self._screen)
        return area, area.moved(-self.x, -self.y)
