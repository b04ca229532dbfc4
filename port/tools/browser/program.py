"""The page of thumbnails as part of a program: its keys and mouse, and its way through folders."""

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, TypeAlias

from port.errors import InputError
from port.formats.reading import Reading
from port.formats.virtual_paths import VirtualPath
from port.toolkits.keys import ARROWS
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
from port.tools.browser import page
from port.tools.browser.background import Background
from port.tools.browser.export import Export
from port.tools.browser.export_requester import ExportChoices, ask_how_to_export, edited
from port.tools.browser.listing import Listing
from port.tools.browser.page import Grid, Page, Question
from port.tools.browser.walk import Found
from port.wording import counted

Wish: TypeAlias = Literal["open", "show", "slide show", "quit"] | Dropped
"""Why the page is left. `open` is for the chosen file, and `show` for the first picture from there on."""
_FIRST_TILES_SECONDS = 0.25
"""How long a new page waits for its tiles before it shows without them."""
_STEP_SECONDS, _STEP_PAUSE, _PAUSE_AFTER_INPUT = 0.03, 0.003, 0.05
"""A step waits for the background, but not while inputs are coming, since they would queue behind it."""
_PIXELS_A_LINE = 25
_COMMANDS = {
    "enter": "open",
    "space": "show",
    "backspace": "up",
    "escape": "back",
    "q": "quit",
    "s": "slide show",
    "a": "flat",
    "e": "export",
    "x": "export all",
}
_SIGNS = {"+": "+", "=": "+", "-": "-", "/": "filter"}
"""Commands by the character typed, as keyboards have these in different places."""


def folder_above(folder: VirtualPath) -> tuple[VirtualPath, str] | None:
    """What a folder or archive lies in, and its name there. None at the top of the file system."""
    if folder.disk_path is None:
        return folder.parent, folder.name
    path = Path(os.path.abspath(folder.disk_path))  # noqa: PTH100 - Path.absolute keeps ".."
    return None if path.parent == path else (VirtualPath(path.parent.name, None, path.parent), path.name)


class Browser:
    """Shows a folder, archive or disk as thumbnails, until the user wants a file shown."""

    keys: tuple[tuple[str, str], ...] = (
        ("Arrows, click", "Choose; Page Up, Page Down, Home and End too"),
        ("Enter, second click", "Open a folder, archive, disk or file"),
        ("Space", "Show the first picture from here on"),
        ("Backspace, right click", "Go up"),
        ("/ or Ctrl+F", "Filter by name or kind: ham, icon, *.iff"),
        ("A", "All below: every picture in every folder and archive"),
        ("+ and -", "Larger and smaller thumbnails"),
        ("S", "A slide show"),
        ("E, X", "Export what is chosen; export all"),
        ("Esc", "Stop an export, clear the filter, go back or quit"),
        ("Q", "Quit"),
    )

    def __init__(
        self,
        folder: VirtualPath,
        report: Callable[[str], None],
        exports: ExportChoices,
        reading: Reading | None = None,
        chosen: str = "",
    ) -> None:
        self._report, self._exports, self._reading = report, exports, reading
        self._page, self._background, self._zoom = Page(), Background(), 1
        self.screen = self._page.screen
        self._news, self._is_filtering = "", False
        self._export: Export | None = None
        self._awaited: Listing | None = None
        """The listing that must be complete before the export can begin."""
        self._knob_grip: int | None = None
        self._listings = [self._listing_of(folder, chosen)]
        """The page on show, last, and those that it was reached through."""
        self._reveal_cursor()

    @property
    def listing(self) -> Listing:
        return self._listings[-1]

    @property
    def _grid(self) -> Grid:
        return Grid(page.COLUMNS[self._zoom], len(self.listing.shown))

    def tell(self, news: object) -> None:
        self._news = str(news)
        self._report(self._news)

    def _listing_of(self, folder: VirtualPath, chosen: str = "") -> Listing:
        listing = Listing(folder, self._reading, self.tell)
        for damage in () if folder.is_folder else folder.archive.damage:
            self.tell(f"{folder}: {damage}")
        listing.cursor = next((at for at, each in enumerate(listing.shown) if each.file.name == chosen), 0)
        return listing

    def choose(self, number: int) -> None:
        self.listing.cursor = max(min(number, len(self.listing.shown) - 1), 0)
        self._reveal_cursor()

    def _reveal_cursor(self) -> None:
        place = self._grid.place(self.listing.cursor)
        self._scroll_to(min(max(self.listing.scroll, place.bottom - page.GRID.height), place.y))

    def _scroll_to(self, scroll: int) -> None:
        self.listing.scroll = min(max(scroll, 0), self._grid.most_scroll)

    def _work(self, seconds: float, is_enough: Callable[[], bool] = lambda: False) -> None:
        """Give out jobs and take in their results, for up to so long."""
        end, listing, background = time.monotonic() + seconds, self.listing, self._background
        if listing.look_at(self._grid.visible(listing.scroll), self._grid.box):
            self._withdraw_jobs()
        self._start_jobs()
        while background.is_busy and not is_enough():
            background.collect(max(end - time.monotonic(), 0))
            self._start_jobs()
            if time.monotonic() >= end:
                break
        listing.refilter()
        self._scroll_to(listing.scroll)
        listing.look_at(self._grid.visible(listing.scroll), self._grid.box)
        self._start_jobs()

    def _withdraw_jobs(self) -> None:
        self._background.withdraw()
        for listing in filter(None, (self.listing, self._awaited)):
            listing.start_over()

    def _start_jobs(self) -> None:
        if self._awaited and self._awaited.is_complete:
            self._awaited = None
        if self._awaited:
            self._awaited.load(self._background)
        elif (export := self._export) and not self._background.is_doing(export):
            self._background.start(export, export.step, lambda more: self._after_export_step(export, more))
        self.listing.load(self._background)

    def _after_export_step(self, export: Export, has_more: bool) -> None:
        while export.remarks:
            self._report(export.remarks.pop(0))
        if export is self._export and not has_more:
            self._export = None
            self.tell(export.summary)

    def _show_page(self) -> None:
        """Give the tiles of a page that has just come on show a moment to load."""
        self._withdraw_jobs()
        self._work(_FIRST_TILES_SECONDS, lambda: self.listing.has_visible_tiles)

    def _draw(self) -> None:
        listing, news = self.listing, self._news
        count = counted(total := len(listing.entries), "item")
        if listing.filter:
            count = f"{len(listing.shown):,} of {count}"
        if not listing.is_complete:
            count += ", searching" if listing.is_searching else f", {100 * listing.loaded // total}% read"
        if self._export:
            news = f"Exporting: {counted(self._export.written, 'file')} so far. Esc stops."
        self._page.draw(listing, self._grid, self._is_filtering, count, news)

    def run(self) -> Flow[Wish]:
        """Run the page until it is left."""
        self._show_page()
        self._draw()
        timer, had_input = Timer(_STEP_PAUSE), False
        while True:
            if not self._background.is_busy:
                self._background.rest()
            event = yield timer if self._background.is_busy else None
            if event is None:
                self._work(0 if had_input else _STEP_SECONDS)
                timer, had_input = Timer(_PAUSE_AFTER_INPUT if had_input else _STEP_PAUSE), False
                self._draw()
                continue
            had_input = True
            if isinstance(event, Dropped):
                return event
            if (command := self._handle(event)) is None:
                continue
            try:
                if wish := (yield from self._obey(command)):
                    self._background.rest()
                    return wish
            except InputError as error:
                self.tell(error)
            if not self._background.is_busy:
                timer = Timer(_STEP_PAUSE)
            self._work(0)
            self._draw()

    def close(self) -> None:
        self._stop_export()
        self._background.rest()

    def _handle(self, event: Input) -> str | None:
        """Act on an input. Returns a command, "" if the page only needs drawing, or None if it does not."""
        match event:
            case Wheel(lines):
                self._scroll_to(self.listing.scroll + _PIXELS_A_LINE * lines)
            case MouseDown(x, y, button):
                self._news, self._is_filtering = "", False
                return "up" if button == "right" else self._click(x, y)
            case MouseMove(_, y) if self._knob_grip is not None:
                travel = page.SCROLL_BAR.height - self._grid.knob(0).height
                self._scroll_to(
                    (y - self._knob_grip - page.SCROLL_BAR.y) * self._grid.most_scroll // max(travel, 1)
                )
            case MouseUp() | FocusLost():
                self._knob_grip = None
                return None
            case KeyDown() | Typed() if self._is_filtering:
                self._type_filter(event)
            case KeyDown(name, amiga):
                self._news = ""
                self._move(name)
                return {"f": "filter", "q": "quit"}.get(name, "") if amiga else _COMMANDS.get(name, "")
            case Typed(character):
                return _SIGNS.get(character)
            case _:
                return None
        return ""

    def _move(self, key: str) -> None:
        grid = self._grid
        screenful = grid.columns * grid.rows_a_screen
        steps = {name: across + down * grid.columns for name, (across, down) in ARROWS.items()}
        steps |= {"pageup": -screenful, "pagedown": screenful, "home": -grid.tiles, "end": grid.tiles}
        if key in steps and not (key == "up" and self.listing.cursor < grid.columns):
            self.choose(self.listing.cursor + steps[key])

    def _click(self, x: int, y: int) -> str:
        listing, grid = self.listing, self._grid
        if page.SCROLL_BAR.inset(-4, 0).contains(x, y):
            if (knob := grid.knob(listing.scroll)).y <= y < knob.bottom:
                self._knob_grip = y - knob.y
            else:
                self._scroll_to(listing.scroll + page.GRID.height * (1 if y > knob.y else -1))
        elif (number := grid.at(x, y, listing.scroll)) is not None:
            if number == listing.cursor:
                return "open"
            listing.cursor = number  # it is not scrolled into view, or a double click would miss it
        return next((name for name, (area, _) in page.BUTTONS.items() if area.contains(x, y)), "")

    def _type_filter(self, event: KeyDown | Typed) -> None:
        text = edited(self.listing.filter, event)
        if isinstance(event, KeyDown):
            text = "" if event.name == "escape" else text
            self._is_filtering = event.name not in ("enter", "escape", "tab", "up", "down")
        if text != self.listing.filter:
            self.listing.set_filter(text)
            self._reveal_cursor()

    def _obey(self, command: str) -> Flow[Wish | None]:
        listing, chosen = self.listing, self.listing.chosen
        match command:
            case "open" if chosen:
                if not (folder := chosen.file.twin()).holds_files:
                    return "open"
                self._enter(self._listing_of(folder))
            case "show" | "slide show" if chosen:
                return command
            case "back" if self._export:
                self._stop_export()
            case "back" if listing.filter:
                listing.set_filter("")
                self._reveal_cursor()
            case "flat" if not listing.is_flat:
                self._enter(Listing(listing.folder, self._reading, self.tell, flat=True))
            case "back" | "up" | "flat" if len(self._listings) > 1:
                self._listings.pop()
                self._reveal_cursor()
                self._show_page()
            case "back" | "quit":
                return "quit"
            case "up" if above := folder_above(listing.folder):
                self._listings = [self._listing_of(*above)]
                self._reveal_cursor()
                self._show_page()
            case "filter":
                self._is_filtering = True
            case "+" | "-":
                self._zoom = min(max(self._zoom + (1 if command == "+" else -1), 0), len(page.COLUMNS) - 1)
                self._reveal_cursor()
                self._show_page()
            case "export" if chosen and not self._export:
                yield from self._ask_to_export([Found(chosen.file, chosen.names[-1:])], chosen.file.name)
            case "export all" if (chosen or not listing.is_complete) and not self._export:
                is_settled = not listing.is_searching and (not listing.filter or listing.is_complete)
                what = counted(len(listing.shown), "item") if is_settled else "all, once the list is complete"
                yield from self._ask_to_export(listing.matching(), what, None if is_settled else listing)
        return None

    def _enter(self, listing: Listing) -> None:
        self.listing.drop_thumbnails()
        self._listings.append(listing)
        self._show_page()

    def _ask_to_export(self, files: Iterable[Found], what: str, awaited: Listing | None = None) -> Flow[None]:
        def draw(question: Question) -> None:
            self._draw()
            self._page.draw_question(question)

        if chosen := (yield from ask_how_to_export(what, self._exports, draw)):
            self._export, self._awaited = Export(files, chosen.folder, chosen.form, self._reading), awaited
            self._exports.folder, self._exports.form = chosen.folder, chosen.form
            self._work(_FIRST_TILES_SECONDS, lambda: self._export is None)

    def _stop_export(self) -> None:
        if export := self._export:
            self._export = self._awaited = None
            self.tell(f"Stopped. {export.summary}")
