"""A game that is only watched: the board, with each side's holdings beside it and a caption below."""

from collections.abc import Sequence

from port.engine.updates import Status, Update
from port.games.superdom.rules import events as e
from port.games.superdom.rules.board import COMPUTER, HUMAN, Tile
from port.games.superdom.rules.state import View
from port.games.superdom.screens import words
from port.games.superdom.screens.art import load_art
from port.games.superdom.screens.board import GRID, BoardScreen
from port.games.superdom.screens.narrator import narrate
from port.toolkits.launch import Launch
from port.toolkits.program import Flow
from port.toolkits.rockbox.device import WIDTH, Device
from port.toolkits.rockbox.display import Display
from port.toolkits.rockbox.graphics import BLACK, DARK_GREY, LIGHT_GREY, WHITE, DrawMode
from port.toolkits.rockbox.messages import draw_message, wrapped

_LINES = 300, 310


def _abbreviated(figure: int) -> str:
    """A number in at most six characters."""
    if abs(figure) < 10**5:
        return str(figure)
    return f"{figure // 1000}k" if abs(figure) < 10**7 else f"{figure // 10**6}M"


def _you(view: View) -> int | None:
    """The side from which a game is told, or None if two people played it."""
    return None if view.controllers == ("human", "human") else int(view.controllers[COMPUTER] == "human")


class _WatchedBoard(BoardScreen):
    """The board, with a caption below it and the holdings of its `view` beside it."""

    caption = ""
    view: View

    def draw(self, board: Sequence[Tile]) -> None:
        super().draw(board)
        viewport = self._device.viewport()
        viewport.font = self._device.theme.system
        for y, text in zip(_LINES, wrapped(viewport.font, self.caption, WIDTH - GRID.x), strict=False):
            viewport.text(GRID.x, y, text)
        self._draw_holdings(self.view, board)

    def _draw_holdings(self, view: View, board: Sequence[Tile]) -> None:
        """Draw the year and each side's holdings, in the margin beside the board."""
        viewport = self._device.viewport()
        viewport.font = self._device.theme.system
        x, width = GRID.right + 3, WIDTH - GRID.right - 4
        viewport.text(x, GRID.y, "Year")
        viewport.text(x, GRID.y + 10, str(view.year))
        for seat, name, top, paper, ink in (
            (HUMAN, "You" if _you(view) == HUMAN else "Light", 35, LIGHT_GREY, BLACK),
            (COMPUTER, "Comp" if _you(view) == HUMAN else "Dark", 170, DARK_GREY, WHITE),
        ):
            self._device.viewport(paper).fill(x, top, width, 126)
            viewport.foreground, viewport.mode, side = ink, DrawMode.FOREGROUND, view.sides[seat]
            viewport.text(x + 2, top + 3, name)
            viewport.hline(x + 2, x + width - 3, top + 13)
            land = sum(tile.owner == seat for tile in board)
            figures = {"Land": land, "Cash": side.cash, "Bank": side.bank, "Food": side.food, "Men": side.men}
            for row, (label, figure) in enumerate(figures.items()):
                text = _abbreviated(figure)
                viewport.text(x + 2, top + 18 + 21 * row, label)
                viewport.text(x + width - 1 - viewport.font.measure(text), top + 27 + 21 * row, text)


class SuperdomSpectator:
    """Shows a recorded game on the Fuze+'s screen."""

    sound = None

    def __init__(self, launch: Launch) -> None:
        theme, sheet = load_art(launch.assets, launch.warn)
        self._device = Device(Display(launch.options.get("lcd", "4bit")), theme)
        self._board = _WatchedBoard(self._device, sheet)
        self.screen = self._device.display.lcd

    def show(self, view: View, status: Status, caption: str) -> None:
        self._board.caption, self._board.view = caption, view
        self._board.draw(view.board)
        if status.winner is not None:
            draw_message(self._device, words.ending(status.winner, _you(view)))
        self._device.display.update()

    def tell(self, update: Update[View]) -> Flow[None]:
        self._board.view = update.view
        for event in update.events:
            # A player needs no telling of their own moves.
            if isinstance(event, e.Moved) and _you(update.view) in (event.side, None):
                yield from self._board.show(event.board, 1)
            else:
                yield from narrate(self._device, self._board, [event], _you(update.view))
        self.show(update.view, update.status, self._board.caption)


spectator = SuperdomSpectator
