"""The launcher's first page."""

from dataclasses import dataclass

import numpy as np

from chipset.arrays import Pens
from chipset.geometry import Rect
from port import games
from port.engine.description import GameDescription
from port.folders import unfinished_files, user_folder
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import BAR_HEIGHT, Desktop
from port.toolkits.intuition.gadgets import Button, Gadget
from port.toolkits.intuition.look import Look
from port.toolkits.program import Flow, KeyDown
from port.tools.launcher import pens as s
from port.tools.launcher.art import own_art
from port.tools.launcher.page import Page, backdrop, load_colours

_GAMES, _TOOLS = Rect(4, 22, 632, 381), Rect(4, 405, 632, 105)
_PITCH, _ROWS, _TOOL_PITCH = 71, 5, 62


def _draw_plate(canvas: Canvas, plate: Rect, icon: Pens, pressed: bool, edge: int) -> None:
    canvas.fill(plate, s.ORANGE if pressed else s.GREY)
    canvas.bevel(plate, *((s.INK, s.WHITE) if pressed else (s.WHITE, s.INK)), edge)
    canvas.draw(plate.centre[0] - s.ICON[0] // 2, plate.centre[1] - s.ICON[1] // 2, icon, icon != s.GREY)


@dataclass(eq=False)
class _GameIcon(Button):
    icon: Pens
    picture: Pens

    def draw(self, canvas: Canvas, look: Look, focused: bool, pressed: bool) -> None:
        _draw_plate(canvas, plate := self.area._replace(width=s.ICON[0] + 10), self.icon, pressed, 2)
        canvas.pens[(frame := Rect(plate.right + 4, plate.y, *s.PICTURE)).slices] = self.picture
        canvas.frame(frame, s.INK)


@dataclass(eq=False)
class _ToolIcon(Button):
    icon: Pens

    def draw(self, canvas: Canvas, look: Look, focused: bool, pressed: bool) -> None:
        """The label is under the icon, a word to a line."""
        _draw_plate(canvas, self.area, self.icon, pressed, 1)
        for row, word in enumerate(self.label.split()):
            line = Rect(self.area.x - 10, self.area.bottom + 3 + 12 * row, self.area.width + 20, 11)
            left = canvas.text(line, word, look.small, s.INK, "centre")
            if row == 0:
                at = left + look.small.width(word[: word.lower().find(self.hotkey)])
                canvas.fill(Rect(at, line.y + 10, look.small.width(self.hotkey) - 1, 1), s.INK)


def _top(row: int) -> int:
    return _GAMES.y + BAR_HEIGHT + 5 + _PITCH * row


class Workbench:
    """A window of games above a window of tools."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop, sheet = desktop, own_art("tools")
        assert sheet
        self._tool_icons = dict(zip(s.TOOLS, np.hsplit(sheet.pens, len(s.TOOLS)), strict=True))
        self._turn_to(0)
        self.news = ""
        """A message for the title bar, from a program that has ended by itself."""
        self._chosen: tuple[str, str] | None = None
        self._on_show: dict[Gadget, tuple[str, str]] = {}

    def _turn_to(self, first_row: int) -> None:
        """Turn to the page that begins with this game."""
        self._first_row = first_row
        self._games = list(games.DESCRIPTIONS.values())[first_row : first_row + _ROWS]
        self._pictures = [own_art(game.name) for game in self._games]

    def _game_icon(self, game: GameDescription, row: int) -> _GameIcon:
        """A game's icon and picture. One with no art gets the icon of a disk, beside an empty frame."""
        area = Rect(12, _top(row), s.ICON[0] + 14 + s.PICTURE[0], s.PICTURE[1])
        icon, picture = own_art(f"{game.name}-icon"), self._pictures[row]
        return _GameIcon(
            area,
            game.title,
            icon.pens if icon else self._tool_icons["Boot disk"],
            picture.pens if picture else np.full(s.PICTURE[::-1], s.BLUE, np.uint8),
            hotkey=str(row + 1),
        )

    def _backdrop(self) -> Canvas:
        hint = (
            f"{self.news} Click a game." if self.news else "Click a game, or drop a file. F1 lists the keys."
        )
        look = self._desktop.look
        canvas = backdrop(self._desktop, hint, {"Games": _GAMES, "Tools": _TOOLS}, right=566)
        for row, entry in enumerate(self._games):
            x, y = 310, _top(row)
            look.label(canvas, Rect(x, y + 2, 144, 18), f"{row + 1}  {entry.title}")
            canvas.text(Rect(x, y + 28, 226, 12), entry.blurb, look.small, s.INK)
            label = f"Matches {entry.matches}" if entry.matches else "A reconstruction"
            tag = Rect(x, y + 47, look.small.width(label) + 10, 16)
            canvas.fill(tag, s.ORANGE if entry.matches else s.SHADE)
            canvas.text(tag, label, look.small, s.INK if entry.matches else s.WHITE, "centre")
        return canvas

    def choose(self) -> Flow[tuple[str, str]]:
        """Wait for a choice. Returns the label of a game's button and the game, or a tool's label and ""."""
        while (choice := (yield from self._choose_on_page()))[0] == "More":
            following = self._first_row + _ROWS
            self._turn_to(following if following < len(games.NAMES) else 0)
        return choice

    def _choices(self) -> dict[Gadget, tuple[str, str]]:
        choices: dict[Gadget, tuple[str, str]] = {}
        for row, game in enumerate(self._games):
            name, y = game.name, _top(row)
            choices[self._game_icon(game, row)] = "Play", name
            for button in (
                Button(Rect(456, y, 86, 22), "Play"),
                Button(Rect(542, y, 86, 22), "Modes", enabled=bool(game.modes)),
                Button(Rect(542, y + 22, 86, 22), "Continue"),
                Button(Rect(542, y + 44, 86, 22), "Results"),
            ):
                choices[button] = button.label, name
        if len(games.NAMES) > _ROWS:
            choices[Button(Rect(542, _GAMES.y, 86, BAR_HEIGHT), "More", hotkey="m")] = "More", ""
        for column, (label, key) in enumerate(s.TOOLS.items()):
            area = Rect(11 + _TOOL_PITCH * column, _TOOLS.y + BAR_HEIGHT + 3, s.ICON[0] + 2, s.ICON[1] + 4)
            choices[_ToolIcon(area, label, self._tool_icons[label], hotkey=key)] = label, ""
        return choices | {Button(Rect(576, 0, 64, BAR_HEIGHT), "Quit", hotkey="q"): ("Quit", "")}

    def look_for_unfinished_games(self) -> None:
        """Enable Continue for the games that have one."""
        for gadget, (label, game) in self._on_show.items():
            if label == "Continue":
                gadget.enabled = bool(unfinished_files(user_folder("saves", game)))

    def _choose_on_page(self) -> Flow[tuple[str, str]]:
        choices = self._on_show = self._choices()
        self.look_for_unfinished_games()
        gadgets = list(choices)
        load_colours(
            self._desktop.screen, {_top(row): each for row, each in enumerate(self._pictures) if each}
        )
        with Page(self._desktop, gadgets, self._backdrop()) as page:
            page.focus = next(
                (each for each in gadgets if choices[each] == self._chosen and each.enabled), gadgets[0]
            )
            page.shortcuts[KeyDown("q", amiga=True)] = gadgets[-1]
            self._chosen = choices[(yield from page.wait())]
        return self._chosen
