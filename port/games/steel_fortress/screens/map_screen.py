"""The game screen: the map, the panel and the title bar, with what is selected and pointed at."""

from collections.abc import Collection
from dataclasses import replace

import msgspec

from chipset.amiga import Screen
from chipset.geometry import Rect
from port.engine.updates import Update
from port.games.steel_fortress.description import DESCRIPTION
from port.games.steel_fortress.rules.board import EUROPE, Board
from port.games.steel_fortress.rules.events import Captured, Fought
from port.games.steel_fortress.rules.position import connected
from port.games.steel_fortress.rules.state import ARMS_VALUES, Card, Phase
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import game_map, panel
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.asset_readers import DISPLAY_FONT, read_display_font
from port.games.steel_fortress.screens.charts import chart_of
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.text import Typeface
from port.toolkits.keys import ARROWS
from port.toolkits.launch import Launch
from port.toolkits.modes import check_sole_mode
from port.toolkits.program import Input, KeyDown, MouseDown, MouseMove

_MODE = "pal-hires-laced"
_ARMS_KEYS = {"1": 1, "5": 5, "0": 10, "9": panel.ALL}


def show_empty_map(desktop: Desktop, board: Board = EUROPE) -> None:
    desktop.screen.set_palette(p.PALETTE)
    desktop.show(chart_of(board).pens, *p.MAP[:2])
    desktop.show(panel.draw_panel(desktop.look, None, 1, None, ()).pens, *panel.AREA[:2])


def open_desktop(launch: Launch) -> Desktop:
    """The game's one screen, with the original font if the user has it."""
    check_sole_mode("Steel Fortress", _MODE, launch.mode)
    look = Look(p.INK, p.WHITE, p.STEEL, p.SHADE, p.DARK, p.ORANGE)
    names = DESCRIPTION.originals[DISPLAY_FONT]
    if moose := launch.assets.load(DISPLAY_FONT, names, read_display_font, launch.warn):
        look = replace(look, heading=Typeface(moose))
    return Desktop(Screen(_MODE), look, p.PALETTE)


class MapScreen:
    """Draws one view, with whatever is selected, marked or pointed at, and reads clicks and keys on it."""

    def __init__(self, desktop: Desktop, view: View) -> None:
        self.desktop, self.view = desktop, view
        self.held_view: View | None = None
        """An earlier position that is drawn instead, as between a territory's fall and the move into it."""
        self.shows_hideout = self.colours_by_owner = False
        self.arms = ARMS_VALUES[0]
        """The value of the ARMS BOX."""
        self.selected: int | None = None
        """The territory that attacks."""
        self.marked: int | None = None
        """The target of an attack, or where something has just happened."""
        self.pointed: int | None = None
        self.report: Fought | Card | None = None
        """The roll or the card that the panel shows."""
        self.hint = "Menus:\nright button\nor title bar\n\nRules, keys:\nCtrl+I"
        """What the panel shows when it has nothing to report."""
        self.buttons: Collection[str] = ()
        """The commands that are enabled."""
        self._arrow: tuple[tuple[int, int], Rect] | None = None

    @property
    def shown_view(self) -> View:
        return self.held_view or self.view

    def take_update(self, update: Update[View]) -> None:
        """Move on to the view after an order. A territory that has fallen stays empty until that is told."""
        before, self.view = self.view, update.view
        for event in update.events:
            if isinstance(event, Captured):
                armies = tuple(
                    0 if each == event.target else before.armies[each] for each in before.board.all
                )
                self.held_view = msgspec.structs.replace(before, armies=armies)

    def draw(self, title: str, pen: int = p.WHITE) -> None:
        view = self.shown_view
        outlines = {}
        if self.selected is not None and view.phase is Phase.REGROUP:
            outlines = dict.fromkeys(connected(view, self.selected), p.ORANGE)
        elif self.selected is not None and self.marked is None:
            reach = view.board.within_reach(self.selected, view.admiral)
            outlines = {each: p.ORANGE for each in reach if view.owners[each] != view.current}
        for territory, colour in ((self.pointed, p.STEEL), (self.marked, p.ORANGE), (self.selected, p.WHITE)):
            if territory is not None and (colour != p.STEEL or territory not in outlines):
                outlines[territory] = colour
        hideout = view.hideout if self.shows_hideout else None
        self.desktop.show(game_map.draw_map(view, outlines, hideout, self.colours_by_owner).pens, *p.MAP[:2])
        drawn = panel.draw_panel(
            self.desktop.look, view, self.arms, self.report or self.pointed, self.buttons, self.hint
        )
        self.desktop.show(drawn.pens, *panel.AREA[:2])
        self.desktop.set_title(title, pen)

    def set_arrow(self, ends: tuple[int, int] | None) -> None:
        """Draw the arrow of an attack, or remove it. No requester or menu may be open."""
        if self._arrow and self._arrow[0] != ends:
            self.desktop.restore_backdrop(self._arrow[1])
            self._arrow = None
        if ends and not self._arrow:
            self._arrow = ends, game_map.draw_arrow(self.desktop, self.view.board, *ends)

    def clear_marks(self) -> None:
        self.selected = self.marked = self.report = None
        self.set_arrow(None)

    def read_input(self, event: Input | None) -> int | str | None:
        """The territory or panel button chosen, "cancel", or "redraw" if only the screen has changed."""
        board = self.view.board
        match event:
            case MouseMove(x, y) if game_map.territory_at(board, x, y) != self.pointed:
                self.pointed = game_map.territory_at(board, x, y)
                return "redraw"
            case MouseDown(x, y, "left"):
                for value, area in panel.ARMS_BOXES.items():
                    if area.contains(x, y - panel.AREA.y):
                        self.arms = value
                        return "redraw"
                for name, area in panel.BUTTONS.items():
                    if area.contains(x, y - panel.AREA.y):
                        return name if name in self.buttons else None
                self.pointed = game_map.territory_at(board, x, y)
                return "cancel" if self.pointed is None else self.pointed
            case KeyDown(name) if name in _ARMS_KEYS:
                self.arms = _ARMS_KEYS[name]
                return "redraw"
            case KeyDown(name) if name in ARROWS:
                fortress = self.view.players[self.view.current].fortress
                start = game_map.middlemost(board) if fortress is None else fortress
                self.pointed = (
                    start if self.pointed is None else game_map.next_towards(board, self.pointed, name)
                )
                x, y = game_map.centre(board, self.pointed)
                self.desktop.screen.place_sprite((x + 14, y + 6))
                return "redraw"
            case KeyDown("enter" | "space"):
                return "cancel" if self.pointed is None else self.pointed
            case KeyDown("escape"):
                return "cancel"
        return None
