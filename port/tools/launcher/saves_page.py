"""The launcher's page of unfinished games and saves."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from chipset.geometry import Rect
from port import games
from port.engine.unfinished import Summary
from port.errors import InputError, printable
from port.formats.picture import Picture
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import BAR_HEIGHT, Desktop
from port.toolkits.intuition.gadgets import Button, Gadget
from port.toolkits.program import Flow, KeyDown, Wheel
from port.tools.launcher import pens as s
from port.tools.launcher.filing import ask_to_delete, ask_to_rename
from port.tools.launcher.page import Page, backdrop, load_colours
from port.tools.launcher.saved_games import SavedGame, saved_games
from port.tools.launcher.thumbnails import SIZE, thumbnail

_WINDOW = Rect(4, 22, 632, 488)
_ROWS, _PITCH = 4, 107
_BREATHER = 0.02
"""Seconds for input between two thumbnails, as a game's first one has to load its screens."""


class _Preview(NamedTuple):
    progress: str
    players: str
    picture: Picture


def _preview_of(saved: SavedGame) -> _Preview:
    try:
        summary = games.summariser_of(saved.game)(saved.path)
    except InputError:
        summary = Summary("Unreadable", "Open it to see why.")
    return _Preview(printable(summary.progress), printable(summary.players), thumbnail(saved.game, summary))


def _top(row: int) -> int:
    return _WINDOW.y + BAR_HEIGHT + 6 + _PITCH * row


def _name_and_date(saved: SavedGame) -> tuple[str, str]:
    name = "Unfinished" if saved.is_autosave else f'"{printable(saved.name)}"'
    return name, time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.written))


class SavesPage:
    """Lists one game's saves, or every game's, four at a time with their thumbnails."""

    def __init__(self, desktop: Desktop, game: str | None) -> None:
        self._desktop, self._names = desktop, [game] if game else list(games.NAMES)
        self._title = f"{games.DESCRIPTIONS[game].title}: saves" if game else "Saves"
        self._saves, self._first = saved_games(self._names), 0
        self._previews: dict[SavedGame, _Preview] = {}

    @property
    def _shown(self) -> list[SavedGame]:
        return self._saves[self._first : self._first + _ROWS]

    def run(self, pick: Callable[[], Flow[Path | None]]) -> Flow[Path | None]:
        """Returns the file to open, or None. `pick` asks for one that is not listed."""
        choice = "Open", 0
        while True:
            action, row = choice = yield from self._choose(choice)
            if action == "Back":
                return None
            if action == "Open":
                return self._shown[row].path
            if action == "Another file":
                if path := (yield from pick()):
                    return path
            elif action in ("Newer", "Older"):
                self._first += _ROWS if action == "Older" else -_ROWS
            else:
                yield from self._change(action, self._shown[row])

    def _change(self, action: str, saved: SavedGame) -> Flow[None]:
        if action == "Rename":
            yield from ask_to_rename(self._desktop, saved.name, saved.rename)
        else:
            subject = f"{games.DESCRIPTIONS[saved.game].title}: {', '.join(_name_and_date(saved))}"
            yield from ask_to_delete(self._desktop, subject, saved.delete)
        self._saves = saved_games(self._names)
        self._first = min(self._first, max(len(self._saves) - 1, 0) // _ROWS * _ROWS)

    def _choices(self) -> dict[Gadget, tuple[str, int]]:
        choices: dict[Gadget, tuple[str, int]] = {}
        for row in range(len(self._shown)):
            for number, label in enumerate(("Open", "Rename", "Delete")):
                key = "" if number else str(row + 1)
                choices[Button(Rect(532, _top(row) + 10 + 28 * number, 94, 24), label, hotkey=key)] = (
                    label,
                    row,
                )
        foot = (
            ("Newer", 12, 94, self._first > 0),
            ("Older", 110, 94, self._first + _ROWS < len(self._saves)),
            ("Another file", 400, 128, True),
            ("Back", 532, 94, True),
        )
        for label, x, width, enabled in foot:
            area = Rect(x, _WINDOW.bottom - 32, width, 24)
            choices[Button(area, label, enabled=enabled, hotkey=label[0].lower())] = label, 0
        return choices

    def _choose(self, last: tuple[str, int]) -> Flow[tuple[str, int]]:
        """Wait for a button, and make the page's thumbnails meanwhile."""
        choices, canvas = self._choices(), self._picture()
        *_, newer, older, _, back = gadgets = list(choices)
        with Page(self._desktop, gadgets, canvas, cancel=back) as page:
            usable = [each for each in gadgets if each.enabled]
            page.focus = next((each for each in usable if choices[each] == last), usable[0])
            for button, key, way in ((newer, "pageup", -1), (older, "pagedown", 1)):
                if button.enabled:
                    page.shortcuts |= dict.fromkeys([KeyDown(key), Wheel(way), Wheel(3 * way)], button)
            for saved in self._shown:
                if saved not in self._previews:
                    if gadget := (yield from page.wait_unless(lambda event: event is None, _BREATHER)):
                        return choices[gadget]
                    self._previews[saved] = _preview_of(saved)
                    canvas.pens[:] = self._picture().pens
            return choices[(yield from page.wait())]

    def _picture(self) -> Canvas:
        """The page without its buttons. The copper is given the thumbnails' colours."""
        look, shown, total = self._desktop.look, self._shown, len(self._saves)
        hint = "Games save themselves as you play."
        canvas, pictures = backdrop(self._desktop, hint, {self._title: _WINDOW}), {}
        for row, saved in enumerate(shown):
            top, preview = _top(row), self._previews.get(saved)
            canvas.fill(frame := Rect(12, top, *SIZE), s.BLUE)
            if preview:
                pictures[top], canvas.pens[frame.slices] = preview.picture, preview.picture.pens
                look.paragraph(
                    canvas, Rect(152, top + 52, 370, 44), f"{preview.progress}\n{preview.players}", s.INK
                )
            canvas.bevel(frame.inset(-1, -1), s.INK, s.WHITE)
            look.label(
                canvas, Rect(152, top + 6, 370, 18), f"{row + 1}  {games.DESCRIPTIONS[saved.game].title}"
            )
            name, date = _name_and_date(saved)
            canvas.text(Rect(152, top + 32, 232, 12), name, look.small, s.BLUE)
            canvas.text(Rect(388, top + 32, 134, 12), date, look.small, s.BLUE, "right")
            canvas.bevel(Rect(152, top + SIZE[1] + 2, 474, 2), s.SHADE, s.WHITE)
        count = f"{self._first + 1} to {self._first + len(shown)} of {total}" if shown else ""
        canvas.text(Rect(208, _WINDOW.bottom - 32, 188, 24), count, look.small, s.INK, "centre")
        if not shown:
            look.label(canvas, _WINDOW, "Games that you leave unfinished are listed here.", align="centre")
        load_colours(self._desktop.screen, pictures)
        return canvas
