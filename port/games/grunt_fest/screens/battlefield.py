"""The battle screen's picture: two platoons, the log and the hand."""

from itertools import zip_longest

from chipset.geometry import Rect
from port.engine.updates import Status
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.state import Unit, View, can_use, strength
from port.games.grunt_fest.screens import art, words
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.toolkits.ansi import page as p

NATION_INKS = p.LIGHT_CYAN, p.LIGHT_RED
NEWS_INKS = {True: p.LIGHT_GREEN, False: p.LIGHT_RED, None: p.GREY}
_OLD_NEWS_INKS = {True: p.GREEN, False: p.BROWN, None: p.DARK_GREY}
_FRAME_INKS = p.CYAN, p.RED
_THEIRS, _LOG, _OURS, _HAND = 1, 7, 12, 18
"""The first row of each part."""
_SIZES = {5: (14, 15), 6: (12, 13), 7: (12, 11)}
"""By the units fielded, a card's width and the step to the next. Seven have to share their edges."""


def _greyed(picture: p.Page) -> p.Page:
    grey = picture.copy()
    grey.rows = [[p.Cell(cell.character, p.DARK_GREY) for cell in row] for row in picture.rows]
    return grey


class Battlefield:
    """The battle as it is drawn. It has its own copy of the platoons, which follows an event at a time."""

    def __init__(self, screen: TextScreen, view: View, status: Status, seat: int) -> None:
        """`seat` is the side that is drawn at the bottom."""
        self._screen, self._page, self._seat = screen, screen.page, seat
        self._enemy_level = status.controllers[1 - seat]
        self.log: list[words.LogLine] = []
        self.lines_read = 0
        """How many of the log's lines the player has already answered."""
        self._squads_lost = [set(each) for each in view.squads_lost]
        self.catch_up(view)

    def catch_up(self, view: View) -> None:
        """Take a new view, and its platoons."""
        self.view = view
        self.platoons = [{unit.number: unit for unit in platoon} for platoon in view.platoons]
        self._fielded = list(view.fielded)

    def set_unit(self, seat: int, number: int, unit: Unit | None) -> None:
        """Add or change one unit, or remove it with None, ahead of the view that will show that."""
        self._fielded[seat] = max(self._fielded[seat], number)
        if unit:
            self.platoons[seat][number] = unit
        elif self.platoons[seat].pop(number).kind == "INF":
            self._squads_lost[seat].add(number)

    @property
    def cards(self) -> dict[str, t.Card]:
        """The player's cards, by their keys. The one that was drawn is the last."""
        held = [*self.view.hand, *filter(None, [self.view.drawn])]
        return {str(number): card for number, card in enumerate(held, 1)}

    def usable(self, card: t.Card) -> bool:
        return can_use(list(self.platoons[self._seat].values()), card)

    @property
    def dead_card(self) -> t.Card | None:
        """The card that is of no use and of which the player holds most, if there is one."""
        dead = [card for card in self.cards.values() if not self.usable(card)]
        return max(dead, key=dead.count, default=None)

    def _heading(self, seat: int) -> str:
        who = "Your platoon" if seat == self._seat else f"Enemy platoon ({self._enemy_level})"
        return f"{who}: {t.NATIONS[seat]}, strength {strength(list(self.platoons[seat].values()))}"

    def area(self, seat: int, number: int) -> Rect:
        """Where a unit's card is drawn."""
        count = self._fielded[seat]
        width, step = _SIZES[max(count, t.PLATOON)]
        left = (p.COLUMNS - step * (count - 1) - width) // 2
        return Rect(left + step * (number - 1), (_OURS if seat == self._seat else _THEIRS) + 1, width, 5)

    def draw(self, lit: tuple[int, int] | None = None, held: str = "") -> None:
        """Draw the whole battle. `lit` is a seat and a unit's number to light, and `held` a card's key."""
        self._screen.begin(f"Round {self.view.round}", f"Cards in the deck: {self.view.cards_left}")
        for seat, y in ((1 - self._seat, _THEIRS), (self._seat, _OURS)):
            self._screen.draw_rule(y, self._heading(seat), NATION_INKS[seat])
            numbers, units = range(1, self._fielded[seat] + 1), self.platoons[seat]
            for number in sorted(numbers, key=lambda each: ((seat, each) == lit, each in units)):
                self._draw_unit(seat, number, (seat, number) == lit)
            if self._fielded[seat] == t.MAX_VEHICLES:
                self._join_edges(seat)
            for number in units:
                area = self.area(seat, number)
                self._page.put(area.x, area.y, str(number), p.WHITE, _FRAME_INKS[seat])
        self._screen.draw_rule(_LOG, "Battle log", p.BROWN)
        for y, index in enumerate(range(len(self.log))[_LOG + 1 - _OURS :], _LOG + 1):
            line, inks = self.log[index], NEWS_INKS if index >= self.lines_read else _OLD_NEWS_INKS
            self._page.text(3, y, line.text, inks[line.good])
        for key, card in self.cards.items():
            self.draw_card(int(key), card, key == held)
        if self.view.drawn is None:
            self._draw_deck(held == "d")

    def _join_edges(self, seat: int) -> None:
        for number in range(2, t.MAX_VEHICLES + 1):
            area = self.area(seat, number)
            for y, corners, joint in ((area.y, "┌┐", "┬"), (area.y + 4, "└┘", "┴")):
                if (cell := self._page[area.x, y]).character in corners:
                    self._page.put(area.x, y, joint, cell.ink)

    def _draw_unit(self, seat: int, number: int, lit: bool) -> None:
        page, area, unit = self._page, self.area(seat, number), self.platoons[seat].get(number)
        ink = p.YELLOW if lit else _FRAME_INKS[seat] if unit else p.DARK_GREY
        page.box(area, ink, frame=p.DOUBLE if lit else p.SINGLE)
        x = area.x + (area.width - 10) // 2
        if unit is None:
            page.paste(
                x,
                area.y + 1,
                art.frame(
                    "grave" if number in (*self._squads_lost[seat], *self.view.squads_lost[seat]) else "wreck"
                ),
            )
            page.centre(area.y + 4, " lost ", p.DARK_GREY, area=area)
            return
        page.paste(x, area.y + 1, art.vehicle(t.NATIONS[seat], unit.kind))
        page.text(area.x + 2, area.y, words.model(seat, unit.kind), p.WHITE)
        if self._fielded[seat] < t.MAX_VEHICLES:  # or it would run into the next one's number
            page.text(x + 10 - len(unit.kind), area.y, unit.kind, NATION_INKS[seat])
        full = t.MEN[unit.kind]
        ink = p.LIGHT_GREEN if unit.men == full else p.YELLOW if unit.men * 2 > full else p.LIGHT_RED
        after = page.text(x + (10 - full) // 2, area.y + 4, "■" * unit.men, ink)
        page.text(after, area.y + 4, "·" * (full - unit.men), p.GREY)

    def draw_effect(self, seat: int, number: int, picture: p.Page) -> None:
        area = self.area(seat, number)
        self._page.paste(area.x + (area.width - 10) // 2, area.y + 1, picture, transparent=True)

    def card_area(self, number: int) -> Rect:
        return Rect(13 * (number - 1) + 2 * (number > t.HAND), _HAND, 13, 4)

    def draw_card(self, number: int, card: t.Card, lit: bool) -> None:
        page, area, usable = self._page, self.card_area(number), self.usable(card)
        page.box(
            area, p.YELLOW if lit else p.GREY if usable else p.DARK_GREY, frame=p.DOUBLE if lit else p.SINGLE
        )
        emblem = art.emblem(card)
        page.paste(area.x + 1, area.y + 1, emblem if usable else _greyed(emblem))
        label = "DEAD" if not usable else "drawn" if number > t.HAND else ""
        if card not in t.SPECIAL_EVENTS:
            page.text(area.x + 1, area.y, str(number), p.YELLOW, p.BLUE)
        page.centre(
            area.y, f" {label} " if label else "", p.LIGHT_GREEN if usable else p.LIGHT_RED, area=area
        )
        page.centre(area.y + 3, card, p.WHITE if usable else p.DARK_GREY, area=area)

    def _draw_deck(self, lit: bool) -> None:
        area = self.card_area(t.HAND + 1)
        self._page.box(area, p.YELLOW if lit else p.DARK_GREY, frame=p.DOUBLE if lit else p.SINGLE)
        if self.view.cards_left:
            for y, row in enumerate(("▓▒░▒▓▓▒░░▒▓", "░▒▓▓▒░░▒▓▒░"), area.y + 1):
                self._page.text(area.x + 1, y, row, p.GREEN, p.BROWN)
        self._page.centre(area.y + 3, "Draw" if lit else "Deck", p.WHITE if lit else p.GREY, area=area)

    def chances(self, card: t.Card, number: int) -> tuple[int, int]:
        """The chances in 100 that a card destroys an enemy unit, and that it only costs it men."""
        return words.chances(self.view.platoons[self._seat], card, self.platoons[1 - self._seat][number])

    def draw_odds(self, card: t.Card, chosen: int) -> None:
        """Draw a card's odds under each target, in place of the log."""
        self._page.fill(Rect(0, _LOG, p.COLUMNS, _OURS - _LOG))
        for number, unit in self.platoons[1 - self._seat].items():
            area, (kills, wounds) = self.area(1 - self._seat, number), self.chances(card, number)
            x, lit = area.x + (area.width - 10) // 2, number == chosen
            rows = (
                ("Kill", kills, p.LIGHT_GREEN),
                ("Hurt", wounds, p.YELLOW),
                ("Miss", 100 - kills - wounds, p.GREY),
            )
            paper = p.BLUE if lit else p.BLACK
            self._page.text(x, _LOG, words.men(unit.men).center(10), p.WHITE, paper)
            for y, (label, chance, ink) in enumerate(rows, _LOG + 1):
                self._page.text(x, y, f" {label}{chance:3}% ", ink, paper)
            self._screen.add_hotspot(Rect(area.x, area.y, area.width, 9), str(number))

    def say_platoons(self) -> None:
        """List both platoons, for a caller without ANSI."""
        self._screen.say()
        self._screen.say(f"--- Round {self.view.round}. Cards in the deck: {self.view.cards_left} ---")
        self._screen.say(f"{self._heading(1 - self._seat):44}{self._heading(self._seat)}")
        columns = [
            [
                f"  {words.unit_name(seat, unit):10}{unit.kind:4}{words.men(unit.men)}"
                for unit in self.platoons[seat].values()
            ]
            for seat in (1 - self._seat, self._seat)
        ]
        for theirs, ours in zip_longest(*columns, fillvalue=""):
            self._screen.say(f"{theirs:44}{ours}".rstrip())

    def say_hand(self) -> None:
        for key, card in self.cards.items():
            notes = " (just drawn)" if int(key) > t.HAND else ""
            if not self.usable(card):
                notes += " (DEAD: no unit can use it)"
            self._screen.say(f"  {key}) {card}{notes}")

    def say_odds(self, card: t.Card) -> None:
        for number, unit in self.platoons[1 - self._seat].items():
            kills, wounds = self.chances(card, number)
            name = f"{words.model(1 - self._seat, unit.kind):7}{unit.kind:4}{words.men(unit.men):8}"
            self._screen.say(f"  {number}) {name}Kill {kills}%, hurt {wounds}%, miss {100 - kills - wounds}%")
