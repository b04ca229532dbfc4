"""The launcher's screen."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from chipset.amiga import Screen
from chipset.arrays import Pens
from chipset.geometry import Rect
from chipset.rgb12 import from_rgb
from port import games
from port.engine.description import GameDescription
from port.formats.ilbm import read_ilbm
from port.formats.picture import Picture
from port.resources import DATA
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Button, Gadget
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.requester import Requester
from port.toolkits.program import Flow, KeyDown
from port.tools.launcher import pens as s

_GAMES, _TOOLS = Rect(4, 23, 632, 388), Rect(4, 414, 632, 95)
_BAR, _PITCH, _ROWS = 20, 73, 5
_ART = DATA / "launcher"


def _art(name: str) -> Picture | None:
    path = _ART / f"{name}.iff"
    return read_ilbm(path.read_bytes()) if path.exists() else None


@dataclass(eq=False)
class _Icon(Button):
    pens: Pens
    picture: Pens | None = None

    def draw(self, canvas: Canvas, look: Look, focused: bool, pressed: bool) -> None:
        (width, height), (x, y) = s.ICON, self.area[:2]
        plate = Rect(x, y, width + 10, self.area.height)
        if self.picture is None:
            plate = Rect(self.area.centre[0] - width // 2 - 5, y, width + 10, height + 6)
            left = canvas.text(
                Rect(x, plate.bottom, self.area.width, 12), self.label, look.small, s.INK, "centre"
            )
            at = left + look.small.width(self.label[: self.label.lower().find(self.hotkey)])
            canvas.fill(Rect(at, plate.bottom + 10, look.small.width(self.hotkey) - 1, 2), s.INK)
        else:
            canvas.pens[Rect(plate.right + 4, y, *s.PICTURE).slices] = self.picture
            canvas.frame(Rect(plate.right + 4, y, *s.PICTURE), s.INK)
        canvas.fill(plate, s.ORANGE if pressed else s.GREY)
        canvas.bevel(plate, *((s.INK, s.WHITE) if pressed else (s.WHITE, s.INK)), 2)
        canvas.draw(plate.x + 5, plate.centre[1] - height // 2, self.pens, self.pens != s.GREY)


class Workbench:
    """The launcher's screen: a window of games above a window of tools."""

    def __init__(self) -> None:
        self.screen, look = Screen("pal-hires-laced"), Look(s.INK, s.WHITE, s.GREY, s.SHADE, s.BLUE, s.ORANGE)
        self.desktop = Desktop(self.screen, look, s.PALETTE)
        sheet = read_ilbm((_ART / "tools.iff").read_bytes()).pens
        self._tool_icons = dict(zip(s.TOOLS, np.hsplit(sheet, len(s.TOOLS)), strict=True))
        self._turn_to(0)
        self.news = ""
        """A message for the title bar, from a program that has ended by itself."""
        self._chosen: tuple[str, str] | None = None

    def _turn_to(self, first_row: int) -> None:
        """Turn to the page that begins with this game, and have the copper load its pictures' colours."""
        self._first_row = first_row
        self._games = list(games.DESCRIPTIONS.values())[first_row : first_row + _ROWS]
        self._pictures = {game.name: _art(game.name) for game in self._games}
        changes: dict[int, dict[int, int]] = {}
        for row, picture in enumerate(self._pictures.values()):
            colours = from_rgb(picture.palette).tolist() if picture else []
            for pen, colour in list(enumerate(colours))[len(s.PALETTE) :]:
                for field in range(2):
                    changes.setdefault(self._top(row) - 4 + 2 * (pen > 10) + field, {})[pen] = colour
        self.screen.set_row_colours(changes)

    def _game_icon(self, game: GameDescription, row: int) -> _Icon:
        """A game's icon and picture. One with no art gets the icon of a disk, beside an empty frame."""
        area = Rect(12, self._top(row), s.ICON[0] + 14 + s.PICTURE[0], s.PICTURE[1])
        icon, picture = _art(f"{game.name}-icon"), self._pictures[game.name]
        return _Icon(
            area,
            game.title,
            icon.pens if icon else self._tool_icons["Import"],
            picture.pens if picture else np.full(s.PICTURE[::-1], s.BLUE, np.uint8),
            hotkey=str(row + 1),
        )

    @staticmethod
    def _top(row: int) -> int:
        return _GAMES.y + _BAR + 5 + _PITCH * row

    def _window(self, canvas: Canvas, area: Rect, title: str) -> None:
        canvas.fill(area, s.GREY)
        canvas.bevel(area, s.WHITE, s.INK, 2)
        bar = area._replace(height=_BAR)
        canvas.fill(bar, s.BLUE)
        canvas.bevel(bar, s.WHITE, s.INK, 2)
        left = self.desktop.look.label(canvas, bar.inset(10, 1), title, s.WHITE)
        start = left + self.desktop.look.heading.width(title) + 10
        for y in (6, 12):
            canvas.fill(Rect(start, bar.y + y, bar.right - start - 10, 2), s.GREY)

    def _backdrop(self) -> Canvas:
        canvas, look = Canvas.blank(*self.desktop.rect[2:], s.BLUE), self.desktop.look
        canvas.fill(bar := canvas.rect._replace(height=_BAR), s.WHITE)
        canvas.fill(Rect(0, _BAR - 2, bar.width, 2), s.INK)
        look.label(canvas, bar.inset(8, 1), "Rasterfront")
        hint = (
            f"{self.news} Click a game." if self.news else "Click a game, or press 1 to 5. F1 lists the keys."
        )
        canvas.text(bar.inset(8, 1), hint, look.small, s.INK, "right")
        self._window(canvas, _GAMES, "Games")
        self._window(canvas, _TOOLS, "Tools")
        for row, entry in enumerate(self._games):
            x, y = 310, self._top(row)
            look.label(canvas, Rect(x, y + 2, 220, 18), f"{row + 1}  {entry.title}")
            canvas.text(Rect(x, y + 24, 226, 12), entry.blurb, look.small, s.INK)
            label = f"Matches {entry.matches}" if entry.matches else "A reconstruction"
            tag = Rect(x, y + 43, look.small.width(label) + 10, 16)
            canvas.fill(tag, s.ORANGE if entry.matches else s.SHADE)
            canvas.text(tag, label, look.small, s.INK if entry.matches else s.WHITE, "centre")
        return canvas

    def choose(self, autosaved: Collection[str]) -> Flow[tuple[str, str]]:
        """Wait for a choice. Returns "play", "continue" or "results" and a game, or "tool" and its label."""
        while (choice := (yield from self._choose_on_page(autosaved)))[0] == "page":
            following = self._first_row + _ROWS
            self._turn_to(following if following < len(games.NAMES) else 0)
        return choice

    def _choose_on_page(self, autosaved: Collection[str]) -> Flow[tuple[str, str]]:
        choices: dict[Gadget, tuple[str, str]] = {}
        for row, game in enumerate(self._games):
            name, y, icon = game.name, self._top(row), self._game_icon(game, row)
            choices[icon] = choices[Button(Rect(542, y, 86, 22), "Play")] = "play", name
            choices[Button(Rect(542, y + 22, 86, 22), "Continue", enabled=name in autosaved)] = (
                "continue",
                name,
            )
            choices[Button(Rect(542, y + 44, 86, 22), "Results")] = "results", name
        if len(games.NAMES) > _ROWS:
            choices[Button(Rect(542, _GAMES.y, 86, _BAR), "More", hotkey="m")] = "page", ""
        for column, label in enumerate(s.TOOLS):
            area = Rect(10 + 77 * column, _TOOLS.y + _BAR + 4, 80, s.ICON[1] + 19)
            choices[_Icon(area, label, self._tool_icons[label], hotkey=label[0].lower())] = "tool", label
        gadgets, backdrop = list(choices), self._backdrop()
        with Requester(self.desktop, "", self.desktop.rect, gadgets, backdrop=backdrop.pens) as box:
            box.focus = next(
                (each for each in gadgets if choices[each] == self._chosen and each.enabled), gadgets[0]
            )
            box.shortcuts[KeyDown("q", amiga=True)] = gadgets[-1]
            self._chosen = choices[(yield from box.wait())]
        for gadget in gadgets:  # they stay on show behind any requester
            gadget.draw(backdrop, self.desktop.look, False, False)
        self.desktop.show(backdrop.pens)
        return self._chosen
