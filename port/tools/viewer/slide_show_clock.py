"""When the viewer's slide show steps on."""

from port.tools.viewer.module_view import ModuleView
from port.tools.viewer.slide_screen import SlideScreen

_DELAYS = 1, 2, 4, 8, 15, 30, 60
_LONGEST_PASS = 60
"""The most seconds for which a slide show waits for an animation or a sound to end."""


class SlideShowClock:
    """Whether a slide show is running, its delay in seconds, and how long the present file has shown."""

    def __init__(self) -> None:
        self.is_running, self.delay, self.seconds_shown = False, 4, 0.0

    def change_delay(self, steps: int) -> None:
        """Choose a longer delay, or with a negative number a shorter one."""
        self.delay = _DELAYS[min(max(_DELAYS.index(self.delay) + steps, 0), len(_DELAYS) - 1)]

    def seconds_left(self, shown: object) -> float:
        """The time until the next file. An animation or a sound is played once through."""
        length: float = self.delay
        if isinstance(shown, SlideScreen):
            slide = shown.slide
            if slide.animation and not slide.passes:
                length = _LONGEST_PASS
            elif slide.sound:
                length = max(min(slide.sound.seconds, _LONGEST_PASS), length)
        elif isinstance(shown, ModuleView):
            length = max(shown.song.seconds, length)
        return length - self.seconds_shown
