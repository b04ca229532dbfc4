"""The panel beside the LCD, which says what the original's screens leave out. It has an LCD of its own."""

from collections.abc import Sequence

from chipset.fuzeplus import HEIGHT, Lcd
from chipset.geometry import Rect
from port.games.superdom.rules import economy
from port.games.superdom.rules.board import COMPUTER, HUMAN, coordinates, mean_strength
from port.games.superdom.rules.state import Phase, View
from port.games.superdom.screens import words
from port.games.superdom.screens.news import News
from port.toolkits.program import PANEL_WIDTH
from port.toolkits.rockbox.device import Theme
from port.toolkits.rockbox.display import Display
from port.toolkits.rockbox.graphics import BLACK, DARK_GREY, LIGHT_GREY, WHITE, DrawMode, Viewport
from port.toolkits.rockbox.messages import wrapped

_PAPER, _BAR, _LABEL, _AMBER, _GREEN, _RED = 0x10A3, 0x2A0E, 0x9D36, 0xFE47, 0x7EEF, 0xFAE9
_LEFT, _LINE, _TILE = 5, 9, 8
_SHADES = {HUMAN: LIGHT_GREY, COMPUTER: DARK_GREY}
_ADVICE = {
    Phase.PRODUCTION: "Buy what you need, then Finish turn.",
    Phase.MOVEMENT: "Move units up, then Finish moving.",
    Phase.WAR: "Attack where you are stronger, or Finish turn.",
    Phase.OVER: "The game is over.",
}
_START = "Choose Play Super Domination. Ctrl+T starts a game for two people, and Ctrl+R shows the rules."


def _tenths(strength: int) -> str:
    return f"{strength / 10:.1f}"


class Panel:
    """Draws the panel, from the top down."""

    def __init__(self, theme: Theme) -> None:
        self._display, self._y = Display("rgb565"), 0
        self._view = Viewport(
            self._display.pixels, Rect(0, 0, PANEL_WIDTH, HEIGHT), theme.system, WHITE, _PAPER
        )

    def _text(self, x: int, text: str, ink: int) -> None:
        self._view.foreground, self._view.mode = ink, DrawMode.FOREGROUND
        self._view.text(x, self._y, text)

    def _fill(self, area: Rect, colour: int) -> None:
        self._view.foreground, self._view.mode = colour, DrawMode.SOLID
        self._view.fill(*area)

    def _row(
        self, label: str, figure: object, ink: int = WHITE, left: int = _LEFT, label_ink: int = _LABEL
    ) -> None:
        assert self._view.font
        self._text(left, label, label_ink)
        self._text(PANEL_WIDTH - _LEFT - self._view.font.measure(str(figure)), str(figure), ink)
        self._y += _LINE

    def _heading(self, text: str, note: str = "") -> None:
        self._fill(Rect(0, self._y + 2, PANEL_WIDTH, 11), _BAR)
        self._y += 4
        self._row(text, note, label_ink=WHITE)
        self._y += 3

    def _lines(self, text: str) -> list[str]:
        assert self._view.font
        return list(wrapped(self._view.font, text, PANEL_WIDTH - 2 * _LEFT))

    def _write(self, lines: Sequence[str], ink: int) -> None:
        for line in lines:
            self._text(_LEFT, line, ink)
            self._y += _LINE

    def _begin(self, heading: str, note: str, advice: str, lines: int) -> None:
        self._view.clear()
        self._y = -2
        self._heading(heading, note)
        self._write([*self._lines(advice), *[""] * lines][:lines], _AMBER)

    def _shown(self) -> Lcd:
        self._display.update()
        return self._display.lcd

    def draw_start(self, results: Sequence[str]) -> Lcd:
        self._begin("Super Domination", "", _START, 4)
        self._heading("Your results")
        for sentence in results:
            self._write(self._lines(sentence), WHITE)
            self._y += 4
        self._y = HEIGHT - 12
        self._text(_LEFT, "Ctrl+Shift+B hides this panel", _LABEL)
        return self._shown()

    def draw_game(self, view: View, seat: int, prompt: str | None, cursor: int, news: News) -> Lcd:
        """Draw a game for the player in a seat. With no `prompt`, the phase's menu is on show."""
        heading = f"Year {view.year}: {view.phase.title()}"
        self._begin(heading, f"{words.SIDES[seat]} side", prompt or _ADVICE[view.phase], 2)
        self._draw_stocks(view, seat)
        self._draw_power(view, seat, cursor, news)
        self._heading("News")
        lines = [line for sentence in news.sentences for line in self._lines(f"- {sentence}")]
        self._write(lines[-((HEIGHT - self._y) // _LINE) :], WHITE)
        return self._shown()

    def _draw_stocks(self, view: View, seat: int) -> None:
        side, allowed = view.sides[seat], view.settings.moves_per_turn
        cash, food = economy.expected_income(side)
        self._heading("Stocks", "now  next year")
        for label, now, gain in (
            ("Cash", side.cash, cash),
            ("Bank", side.bank, economy.expected_interest(side)),
            ("Food", side.food, food),
        ):
            self._row(label, f"{now}{f'+{gain}':>11}")
        is_short = side.men > 0 and side.men >= side.food + food * (view.phase is Phase.WAR)
        remark, colour = (": too much!", _RED) if is_short else ("", WHITE)
        self._row("Upkeep", f"{side.men} food{remark}", colour)
        is_acting = view.current == seat
        moves = {
            Phase.PRODUCTION: allowed,
            Phase.MOVEMENT: side.moves if is_acting or seat < view.current else allowed,
        }.get(view.phase, 0)
        attacks = side.moves if view.phase is Phase.WAR and seat <= view.current else allowed
        self._row(
            "Left", f"{words.counted(moves, 'move', 'moves')}, {words.counted(attacks, 'attack', 'attacks')}"
        )

    def _draw_power(self, view: View, seat: int, cursor: int, news: News) -> None:
        self._heading("Power", "yours  enemy")
        self._draw_map(view, cursor, news)
        top, left, sides = self._y, 2 * _LEFT + 10 * _TILE, (seat, 1 - seat)

        def compare(label: str, own: int, other: int, shown: Sequence[str]) -> None:
            self._row(
                label,
                f"{shown[0]}{shown[1]:>6}",
                _GREEN if own > other else _RED if own < other else WHITE,
                left,
            )

        means = [mean_strength(view.board, each, view.settings.rules) for each in sides]
        land = [sum(tile.owner == each for tile in view.board) for each in sides]
        here = [view.strength(each, cursor) for each in sides]
        compare("Mean", means[0], means[1], list(map(_tenths, means)))
        compare("Land", land[0], land[1], list(map(str, land)))
        self._row("Lead to win", _tenths(view.lead_to_win(seat) + 1), left=left)
        self._y += 6
        is_own = view.board[cursor].owner == seat
        self._row(
            "At {},{}".format(*coordinates(cursor)),
            "YOURS" if is_own else "ENEMY",
            _GREEN if is_own else _RED,
            left,
        )
        compare("Here", here[0], here[1], list(map(_tenths, here)))
        self._y += 6
        for colour, meaning in ((_AMBER, "Changed hands"), (_RED, "The cursor")):
            self._frame(Rect(left, self._y, _TILE - 1, _TILE - 1), colour)
            self._row(meaning, "", left=left + 11)
        self._y = top + 10 * _TILE + 2

    def _frame(self, area: Rect, colour: int) -> None:
        self._view.foreground, self._view.mode = colour, DrawMode.SOLID
        self._view.outline(*area)

    def _draw_map(self, view: View, cursor: int, news: News) -> None:
        self._fill(Rect(_LEFT - 1, self._y - 1, 10 * _TILE + 1, 10 * _TILE + 1), BLACK)
        for place, tile in enumerate(view.board):
            x, y = coordinates(place)
            area = Rect(_LEFT + _TILE * (x - 1), self._y + _TILE * (y - 1), _TILE - 1, _TILE - 1)
            self._fill(area, _SHADES[tile.owner])
            if tile.is_valuable:
                self._fill(area.inset(2, 2), BLACK if tile.owner == HUMAN else WHITE)
            if place in news.changed_hands:
                self._frame(area, _AMBER)
            if place == cursor:
                self._frame(area.inset(-1, -1), _RED)
