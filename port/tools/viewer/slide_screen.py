"""A slide on the screen that suits it, with the keys that change how it is shown."""

from dataclasses import dataclass

from chipset.amiga import Amiga
from port.errors import printable
from port.toolkits.audio.stream import SoundStream
from port.tools.viewer.amiga_view import AmigaView
from port.tools.viewer.exact_view import ExactView
from port.tools.viewer.lcd_view import LcdView
from port.tools.viewer.slide import Slide

_SCROLLS = {"left": (-32, 0), "right": (32, 0), "up": (0, -32), "down": (0, 32)}
_ZOOMS = 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16
_COLOURINGS = {"ehb": "half-brite", "dual": "dual playfield", "ham6": "HAM", "ham8": "HAM8", "rgb": "RGB"}


@dataclass
class Choices:
    """What the user has asked for, which holds from one file to the next."""

    overlay: bool = False
    notes_hidden: bool = False
    on_hardware: bool = False
    """Whether to show what OCS or the LCD would make of a picture that it cannot show exactly."""
    shows_clear: bool | None = None
    """Whether clear pixels show chequers. None leaves it to each file's kind."""


class SlideScreen:
    """Keeps a slide on the hardware while that is exact or is asked for, and otherwise on the framebuffer."""

    def __init__(self, slide: Slide, choices: Choices, machine: Amiga, whole: bool = False) -> None:
        self.slide, self._choices, self._machine = slide, choices, machine
        self._zoom: float | None = None if whole and not choices.on_hardware else 1
        """None for as large as shows all of it, up to 1."""
        self._plane: int | None = None
        self.view = self._new_view()

    def _new_view(self) -> AmigaView | LcdView | ExactView:
        slide, choices = self.slide, self._choices
        if self._zoom in (1, None) and (choices.on_hardware or not slide.lack):
            view = (
                LcdView(slide.size)
                if slide.on_lcd
                else AmigaView(slide.mode, slide.size, slide.planes, self._machine)
            )
            if slide.source.line_palettes is not None:
                view.draw(slide.picture(view.pan.part, None), (), with_palette=False)
                self._note_late_rows(view.late_rows)
            if (choices.on_hardware or not slide.lack) and (self._zoom or view.pan.shows_all):
                return view
        return ExactView(slide, self._zoom)

    def _note_late_rows(self, count: int) -> None:
        if count and not self.slide.lack:
            self.slide.lack = f"time for the copper to change the colours of {count} rows"

    def _change_view(self) -> None:
        centre = self.view.pan.centre
        self.view = self._new_view()
        self.view.pan.centre_on(*centre)

    @property
    def zoom(self) -> float:
        return self.view.zoom if isinstance(self.view, ExactView) else 1

    @property
    def notes(self) -> list[str]:
        """Why the picture on the screen is not exact, and the file's first warnings."""
        is_reduced = self.slide.lack and not isinstance(self.view, ExactView)
        notes = [f"Reduced: our display has no {self.slide.lack}. O shows it exactly."] if is_reduced else []
        return notes + [f"Warning: {warning}" for warning in self.slide.warnings[:3]]

    def _facts(self) -> list[str]:
        slide, source = self.slide, self.slide.source
        if isinstance(self.view, LcdView):
            return [f"Fuze+ LCD, RGB565, {source.width} x {source.height}"]
        facts = [
            f"{source.width} x {source.height}",
            "1 plane" if source.planes == 1 else f"{source.planes} planes",
        ]
        if source.colouring != "indexed":
            facts.append(_COLOURINGS[source.colouring])
        if source.line_palettes is not None:
            facts.append("line palettes")
        if source.cycles:
            facts.append(f"{len(source.cycles)} cycling")
        if slide.animation:
            facts.append(f"frame {slide.frame_number}")
        screen = f"framebuffer at {self.zoom:.0%}" if isinstance(self.view, ExactView) else slide.mode.name
        camg = "no CAMG" if source.camg is None else f"CAMG ${source.camg:08X}"
        return [f"{screen}, {camg}", ", ".join(facts)]

    def draw(self, news: str = "") -> None:
        """Draw the slide as it is now, with any news in its band of text."""
        slide, choices, plane = self.slide, self._choices, self._plane
        text = [printable(slide.name), *self._facts()] if choices.overlay else []
        if plane is not None:
            text += [f"Plane {plane + 1} of {slide.source.planes}"]
        elif choices.overlay or not choices.notes_hidden:
            text += self.notes
        text += [news] if news else []
        with_palette = choices.overlay and plane is None
        if isinstance(self.view, ExactView):
            self.view.draw(plane, text, with_palette)
            return
        if choices.on_hardware or not slide.lack:
            self.view.draw(slide.picture(self.view.pan.part, plane), text, with_palette)
            # The band takes some of the copper's time.
            self._note_late_rows(0 if text else self.view.late_rows)
        if slide.lack and not choices.on_hardware:  # a later frame, or the part scrolled to, needs more
            self._change_view()
            self.draw(news)

    def scroll(self, dx: int, dy: int) -> None:
        """Scroll by so many pixels of a screen up to 1,279 wide, and by more on a wider one."""
        scale = max(self.view.screen.viewport.width // 640, 1)
        self.view.scroll(dx * scale, dy * scale)

    def _set_zoom(self, zoom: float | None) -> None:
        self._zoom, self._choices.on_hardware = zoom, False
        self._change_view()

    def key(self, name: str) -> None:
        slide, choices = self.slide, self._choices
        if name in _SCROLLS:
            self.scroll(*_SCROLLS[name])
        elif name in tuple("p012345678") and not slide.on_lcd:
            plane = int(name) - 1 if name != "p" else 0 if self._plane is None else self._plane + 1
            self._plane = plane if 0 <= plane < slide.source.planes else None
        elif name == "tab":
            slide.cycling = not slide.cycling
        elif name == "enter":
            slide.playing = not slide.playing
            slide.stream = SoundStream(slide.sound) if slide.sound else None
        elif name == "o":
            self._zoom, choices.on_hardware = 1, not choices.on_hardware
            self._change_view()
        elif name == "c":
            slide.toggle_clear()
            choices.shows_clear = slide.shows_clear
            self._change_view()
        elif name == "+":
            self._set_zoom(next((zoom for zoom in _ZOOMS if zoom > self.zoom), _ZOOMS[-1]))
        elif name == "-" and (self.zoom > 1 or not self.view.pan.shows_all):
            smaller = max((zoom for zoom in _ZOOMS if zoom < self.zoom), default=0)
            self._set_zoom(smaller if smaller > ExactView(slide, None).zoom else None)
        elif name == "f":
            self._set_zoom(None if self._zoom else 1)
