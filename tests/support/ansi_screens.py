"""A second opinion on what ANSI bytes draw."""

import pyte

from port.toolkits.ansi import Cell, Page

_COLOURS = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]


class PyteTerminal:
    def __init__(self, encoding="cp437"):
        self.encoding = encoding
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.screen)

    def feed(self, data):
        self._stream.feed(data.decode(self.encoding))

    @property
    def cursor(self):
        return self.screen.cursor.x, self.screen.cursor.y

    @property
    def page(self):
        page = Page()
        page.rows = [[_cell(self.screen.buffer[y][x]) for x in range(80)] for y in range(24)]
        return page


def _cell(char):
    ink = 7 if char.fg == "default" else _COLOURS.index(char.fg)
    return Cell(char.data, ink + 8 * char.bold, 0 if char.bg == "default" else _COLOURS.index(char.bg))
