"""The viewer as a program: the thumbnails, one file on the whole screen, and the ways between them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from chipset.amiga import Amiga
from chipset.display import ProgramScreen
from port.errors import InputError, error_context, printable
from port.folders import user_folder
from port.formats import frozen
from port.formats.images import ImageSet
from port.formats.media import Content, is_raw, open_medium
from port.formats.module import Module
from port.formats.reading import Reading
from port.formats.virtual_paths import VirtualPath, locate
from port.toolkits.audio.stream import Stream
from port.toolkits.program import (
    Dropped,
    Flow,
    FocusLost,
    Input,
    KeyDown,
    MouseDown,
    MouseMove,
    MouseUp,
    Timer,
    Typed,
    Wheel,
)
from port.tools import specimens
from port.tools.browser import other_files
from port.tools.browser.export import Export
from port.tools.browser.export_requester import ExportChoices
from port.tools.browser.program import Browser, Wish
from port.tools.browser.walk import Found, is_viewable
from port.tools.viewer import module_view
from port.tools.viewer.frame_view import FrameView
from port.tools.viewer.module_view import ModuleView
from port.tools.viewer.playlist import Playlist
from port.tools.viewer.slide import Slide
from port.tools.viewer.slide_screen import Choices, SlideScreen
from port.tools.viewer.slide_show_clock import SlideShowClock

_STEPS = {"space": 1, "pagedown": 1, "n": 1, "backspace": -1, "pageup": -1, "b": -1}
_ZOOM_SIGNS = {"+": "+", "=": "+", "-": "-"}
_OPAQUE_KINDS = "picture", "animation", "raw bitplanes"
"""IFF shows the colours that its clear pixels store, as on an Amiga."""
_KEYS = (
    ("Space, Backspace", "The next file, and the one before"),
    ("Full stop, comma", "The file's next image, and the one before"),
    ("Arrows, drag, wheel", "Scroll; left and right step if all of it shows"),
    ("+ and -, F", "Zoom; all of the picture, or its own size"),
    ("O", "What OCS would make of it; exact again"),
    ("C", "Clear pixels as chequers, or as they are stored"),
    ("I", "The overlay: mode, palette and warnings"),
    ("1 to 8, P, 0", "One bitplane alone; the next; all of them"),
    ("Tab", "Colour cycling on or off"),
    ("Enter", "Pause an animation, or play a sound again"),
    ("H", "Hide the notes under the picture"),
    ("S, [ and ]", "A slide show; quicker and slower"),
    ("E", "Export this file"),
    ("T, right click", "The thumbnails"),
    ("Esc; Q", "Back to the thumbnails, or quit; quit"),
    ("Drop a file", "Open it"),
)


class Viewer:
    """The program that shows folders, archives and disks, and the pictures, sounds and fonts in them."""

    takes_dropped_files = True

    def __init__(
        self,
        path: Path,
        report: Callable[[str], None],
        reading: Reading | None = None,
        export_folder: Path | None = None,
    ) -> None:
        self._reading, self._report, self._machine = reading, report, Amiga()
        self._choices, self._exports = Choices(), ExportChoices(export_folder or user_folder("exports"))
        self.browser: Browser | None = None
        self._playlist: Playlist | None = None
        """None until the neighbours of a file that was named alone are wanted."""
        self._shown: SlideScreen | FrameView | ModuleView | None = None
        """None while the thumbnails show."""
        self._grip: tuple[int, int] | None = None
        self._timer: Timer | None = None
        self._images: ImageSet | None = None
        self._is_opaque = True
        self._news, self._slide_show = "", SlideShowClock()
        self._go_to(path)

    @property
    def slide(self) -> Slide:
        assert isinstance(self._shown, SlideScreen)
        return self._shown.slide

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        if isinstance(self._shown, ModuleView):
            return module_view.KEYS
        return _KEYS if self._shown else Browser.keys

    @property
    def sound(self) -> Stream | None:
        if isinstance(self._shown, ModuleView):
            return self._shown.mixer
        return self._shown.slide.stream if isinstance(self._shown, SlideScreen) else None

    @property
    def screen(self) -> ProgramScreen:
        shown = self._shown.view if isinstance(self._shown, SlideScreen) else self._shown or self.browser
        assert shown
        return shown.screen

    @property
    def title(self) -> str:
        if self._shown is None:
            assert self.browser
            folder = self.browser.listing.folder
            return f"{printable(folder.name or folder)} - Rasterfront (F1 for keys)"
        state = f" ({self._playlist.position})" if self._playlist else ""
        if isinstance(self._shown, SlideScreen) and self._shown.zoom != 1:
            state += f" at {self._shown.zoom:.0%}"
        if self._slide_show.is_running:
            state += f", slide show every {self._slide_show.delay} s"
        hint = "F9 to inspect, F1 for keys" if isinstance(self._shown, FrameView) else "F1 for keys"
        return f"{printable(self._name)}{state} - Rasterfront ({hint})"

    def _complain(self, error: InputError) -> None:
        self._report(str(error))

    def _go_to(self, path: Path) -> None:
        """Open a file, or the thumbnails of a folder. If that raises InputError, the screen is as it was."""
        top, before = locate(path), self.browser
        self._playlist, self._slide_show.is_running = None, False
        if not is_raw(top, self._reading) and top.holds_files:
            self.browser, self._shown = Browser(top, self._report, self._exports, self._reading), None
        else:
            self._open(top)
            self.browser = None
        if before:
            before.close()

    def _open(self, file: VirtualPath) -> None:
        if not is_raw(file, self._reading) and file.kind in frozen.KINDS:
            view = FrameView(frozen.open_frozen(file))
            self._file, self._images = file, None
            self._set_view(file.name, view, [f"Warning: {warning}" for warning in view.frozen.warnings])
            return
        medium = open_medium(file, self._reading)
        content, self._is_opaque = medium.content, medium.kind in _OPAQUE_KINDS
        images = content if isinstance(content, ImageSet) and len(content) > 1 else None
        if images is None:
            with error_context(file):
                self._show(file.name, content)
        self._file, self._images = file, images
        if images:
            self._show_image(images, 0)

    def _open_or_show_error(self, file: VirtualPath) -> None:
        try:
            self._open(file.twin())
        except InputError as error:
            self._file, self._images = file, None
            self._show_error(file.name, error)

    def _show_text(self, file: VirtualPath) -> bool:
        """Show a file if it is a text, such as a disk's ReadMe, and return whether it is."""
        with suppress(InputError):
            if not is_viewable(file) and other_files.kind_name(start := other_files.start_of(file)) == "Text":
                self._file, self._images = file, None
                self._show(file.name, specimens.text_sheet(other_files.text_of(start)))
                return True
        return False

    def _show_image(self, images: ImageSet, index: int) -> None:
        self._image_index = index = index % len(images)
        name = f"{self._file.name}: {images.stored[index].label} [{index + 1}/{len(images)}]"
        try:
            with error_context(name):
                picture = images.image(index).picture
                self._show(name, picture if index else replace(picture, warnings=images.warnings))
        except InputError as error:
            self._show_error(name, error)

    def _show_error(self, name: str, error: InputError) -> None:
        self._complain(error)
        self._show(name, specimens.message(printable(name), printable(error)))

    def _show(self, name: str, content: Content) -> None:
        if isinstance(content, Module):
            view = ModuleView(name, content, self._machine)
            self._set_view(name, view, [f"Warning: {warning}" for warning in content.warnings])
            return
        asked = self._choices.shows_clear
        slide = Slide(name, content, not self._is_opaque if asked is None else asked)
        whole = self._slide_show.is_running or (self._playlist is not None and slide.lack is not None)
        screen = SlideScreen(slide, self._choices, self._machine, whole and not slide.sound)
        self._set_view(name, screen, screen.notes)

    def _set_view(self, name: str, shown: SlideScreen | FrameView | ModuleView, notes: list[str]) -> None:
        self._name, self._shown, self._timer, self._slide_show.seconds_shown = name, shown, None, 0.0
        self._draw()
        for note in notes:
            self._report(f"{name}: {note}")

    def _draw(self) -> None:
        if isinstance(view := self._shown, SlideScreen | ModuleView):
            view.draw(self._news)
        elif view:
            overlay = self._choices.overlay
            text = [printable(self._name), view.description] if overlay else []
            if overlay or not self._choices.notes_hidden:
                text += [f"Warning: {warning}" for warning in view.frozen.warnings]
            view.draw([*text, *filter(None, ("F9 inspects this frame." if overlay else "", self._news))])

    def run(self) -> Flow[None]:
        try:
            while (yield from self._show_files() if self._shown else self._browse()):
                pass
        finally:
            if self.browser:
                self.browser.close()

    def _browse(self) -> Flow[bool]:
        """Run the thumbnails until they are left. Returns whether the program goes on."""
        browser = self.browser
        assert browser
        wish = yield from browser.run()
        try:
            if isinstance(wish, Dropped):
                self._go_to(wish.path)
            elif wish != "quit":
                self._leave_thumbnails(browser, wish)
        except InputError as error:
            browser.tell(error)
        return wish != "quit"

    def _leave_thumbnails(self, browser: Browser, wish: Wish) -> None:
        files = [entry.file for entry in browser.listing.shown]
        playlist = Playlist(files, browser.listing.cursor, self._complain, goes_below=True)
        try:
            if wish != "open" and not playlist.settle():
                raise InputError(f"{browser.listing.folder}: no picture, animation, sound or font is in it")
        finally:
            browser.choose(playlist.index)
        self._playlist, self._slide_show.is_running = playlist, wish == "slide show"
        if wish != "open" or not self._show_text(playlist.current.twin()):
            self._open_or_show_error(playlist.current)

    def _show_files(self) -> Flow[bool]:
        """Show files until the thumbnails are wanted. Returns whether the program goes on."""
        while shown := self._shown:
            if self._timer is None and (seconds := self._seconds_to_change()) is not None:
                self._timer = Timer(seconds)
            if isinstance(shown, SlideScreen):
                event = yield from shown.view.next_input(self._timer)
            elif isinstance(shown, ModuleView):
                event = yield from shown.desktop.next_input(self._timer)
            else:
                event = yield self._timer
            if event is None:
                self._advance()
            elif isinstance(event, KeyDown) and (
                event.name == "q" or (event.name == "escape" and not self.browser)
            ):
                return False
            elif not self._handle(event):
                continue
            if self._shown is shown:  # a new one has been drawn already
                self._draw()
        return True

    def _seconds_to_change(self) -> float | None:
        waits = [self._shown.slide.seconds_to_change] if isinstance(self._shown, SlideScreen) else []
        if isinstance(self._shown, ModuleView):
            waits.append(self._shown.seconds_to_change)
        if self._slide_show.is_running:
            waits.append(max(self._slide_show.seconds_left(self._shown), 0.01))
        return min(filter(None, waits), default=None)

    def _advance(self) -> None:
        assert self._timer
        seconds, self._timer = self._timer.seconds, None
        self._slide_show.seconds_shown += seconds
        if isinstance(self._shown, SlideScreen):
            self._shown.slide.advance(seconds)
        elif isinstance(self._shown, ModuleView):
            self._shown.advance(seconds)
        if self._slide_show.is_running and self._slide_show.seconds_left(self._shown) < 1e-6:
            self._step(1)

    def _step(self, direction: int) -> None:
        if self._playlist is None:
            files = [self._file]
            with suppress(InputError):
                beside = self._file.parent.children()
                files = beside if any(file.name == self._file.name for file in beside) else files
            index = [file.name for file in files].index(self._file.name)
            self._playlist = Playlist(files, index, self._complain, goes_below=False)
        try:
            self._playlist.step(direction)
        except InputError as error:
            self._slide_show.seconds_shown = 0
            self._tell(f"{error}. Step again to look further.")
        else:
            self._news = ""
            self._open_or_show_error(self._playlist.current)

    def _to_thumbnails(self) -> None:
        if self.browser is None:
            try:
                folder, name = self._file.parent, self._file.name
                self.browser = Browser(folder, self._report, self._exports, self._reading, name)
            except InputError as error:
                self._tell(str(error))
                return
        elif self._playlist:
            self.browser.choose(self._playlist.index)
        self._shown = self._images = self._playlist = self._grip = None
        self._slide_show.is_running = False

    def _tell(self, news: str) -> None:
        self._news = printable(news)
        self._report(news)

    def _export(self) -> None:
        try:
            file = Found(self._file, (self._file.name,))
            export = Export([file], self._exports.folder, self._exports.form, self._reading)
        except InputError as error:
            self._tell(str(error))
            return
        while export.step():
            pass
        for remark in export.remarks:
            self._report(remark)
        self._tell(export.remarks[-1] if export.failed else export.summary)

    def _handle(self, event: Input) -> bool:
        """Act on an input, and return whether the screen needs drawing."""
        shown = self._shown
        match event:
            case KeyDown(name, False):
                self._news = ""
                self._key(name)
            case MouseDown(button="right"):
                self._to_thumbnails()
            case Dropped(path):
                try:
                    self._go_to(path)
                except InputError as error:
                    self._images = None
                    self._show_error(path.name, error)
            case MouseDown(x, y) if isinstance(shown, ModuleView):
                shown.click(x, y)
            case _ if not isinstance(shown, SlideScreen):
                return False
            case Typed(character) if character in _ZOOM_SIGNS:
                shown.key(_ZOOM_SIGNS[character])
            case Wheel(lines):
                shown.scroll(0, 8 * lines)
            case MouseMove(x, y) if self._grip:
                shown.view.scroll(self._grip[0] - x, self._grip[1] - y)
                self._grip = x, y
            case MouseDown(x, y):
                self._grip = x, y
                return False
            case _:
                self._grip = None if isinstance(event, MouseUp | FocusLost) else self._grip
                return False
        return True

    def _key(self, name: str) -> None:
        shown, choices = self._shown, self._choices
        uses_arrows = (
            shown.view.pan.is_too_wide if isinstance(shown, SlideScreen) else isinstance(shown, ModuleView)
        )
        if name in _STEPS or (name in ("left", "right") and not uses_arrows):
            self._step(_STEPS.get(name, 1 if name == "right" else -1))
        elif name in (".", ",") and self._images:
            self._show_image(self._images, self._image_index + (1 if name == "." else -1))
        elif name in ("t", "escape"):
            self._to_thumbnails()
        elif name == "s":
            self._slide_show.is_running = not self._slide_show.is_running
            self._slide_show.seconds_shown, self._timer = 0, None
        elif name in ("[", "]"):
            self._slide_show.change_delay(1 if name == "]" else -1)
            self._timer = None
        elif name == "e":
            self._export()
        elif name == "i":
            choices.overlay = not choices.overlay
        elif name == "h":
            choices.notes_hidden = not choices.notes_hidden
        elif isinstance(shown, ModuleView):
            shown.key(name)
        elif isinstance(shown, SlideScreen) and name not in _ZOOM_SIGNS:
            shown.key(name)
            for note in shown.notes[:1] if name == "o" and choices.on_hardware else ():
                self._report(f"{self._name}: {note}")
