"""Before a battle: the title, the choice of side and level, and the toss."""

from collections.abc import Mapping

from chipset.geometry import Rect
from port.engine.contract import Controller
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.screens import art, words
from port.games.grunt_fest.screens.battlefield import NATION_INKS
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.toolkits.ansi import page as p
from port.toolkits.program import Flow

_BACK = ("escape", "Back")
_SIDES = "u", "r"
_LEVELS: dict[str, tuple[Controller, str, str]] = {
    "e": ("easy", "Fresh from the academy: fires anything at anything.", "x 1"),
    "n": ("normal", "A line officer: takes the best shot on offer.", "x 1.5"),
    "h": ("hard", "A veteran: goes for your weapons and saves good cards.", "x 2"),
    "x": ("expert", "A staff officer: counts the cards, and thinks ahead.", "x 2.5"),
}
_COIN_WIDTHS = 1, 0.7, 0.3, 0.1, 0.3, 0.7
_COIN_RADIUS = 7


def title(screen: TextScreen, choices: Mapping[str, str], extra_keys: Mapping[str, str]) -> Flow[str]:
    """Show the title. Returns the key of one of the `choices`, or of the `extra_keys` under the prompt."""

    def draw(cursor: str) -> None:
        screen.begin()
        screen.draw_art(0, 0, art.title())
        screen.page.box(Rect(0, 17, 80, 5), p.GREEN, frame=p.DOUBLE)
        for index, (key, label) in enumerate(choices.items()):
            screen.draw_menu_item(
                Rect(2 + 19 * (index // 3), 18 + index % 3, 19, 1), key, label, key == cursor
            )
        screen.prompt(
            f"Your orders, Lieutenant? Press a letter, or Enter for {choices[cursor]}.", *extra_keys.items()
        )

    draw(next(iter(choices)))
    screen.say()
    screen.say("=== G R U N T   F E S T ===")
    screen.say_page()
    return (yield from screen.choose([*choices], [*extra_keys], draw))


def choose_side(screen: TextScreen, seat: int) -> Flow[int | None]:
    """Return the seat that the player chooses, offering `seat`; None to go back."""

    def draw(cursor: str) -> None:
        screen.begin("Choose your side")
        for side, (key, nation) in enumerate(zip(_SIDES, t.NATIONS, strict=True)):
            area, lit = Rect(40 * side, 2, 40, 19), key == cursor
            screen.page.box(area, p.YELLOW if lit else p.DARK_GREY, frame=p.DOUBLE if lit else p.SINGLE)
            screen.draw_art(area.x + 1, 3, art.vehicle(nation, "TNK", large=True))
            screen.draw_menu_item(Rect(area.x + 7, 13, 26, 1), key, words.ARMIES[side], lit)
            for y, (kind, count) in enumerate(t.VEHICLE_DECK.items(), 15):
                screen.page.text(area.x + 8, y, f"{count:2} x {t.DESIGNATIONS[nation][kind]}")
                screen.page.text(area.x + 28, y, kind, NATION_INKS[side])
            screen.add_hotspot(area, key)
        screen.prompt(
            f"Which army? Press U or R, or Enter for the {words.ARMIES[_SIDES.index(cursor)]}.", _BACK
        )

    draw(_SIDES[seat])
    screen.say_page()
    key = yield from screen.choose(_SIDES, ["escape", "q"], draw, _SIDES[seat])
    return _SIDES.index(key) if key in _SIDES else None


def choose_level(
    screen: TextScreen, seat: int, level: Controller, usable_cards: bool
) -> Flow[tuple[Controller, bool] | None]:
    """Return the enemy's level and the house rule, offering those given; None to go back."""

    def draw(cursor: str) -> None:
        screen.begin("Choose your opponent", words.ARMIES[1 - seat])
        kinds: tuple[t.Kind, ...] = "AT", "SCT", "APC", "TNK"
        for index, (key, (name, manner, times)) in enumerate(_LEVELS.items()):
            area, lit = Rect(3, 1 + 5 * index, 74, 5), key == cursor
            screen.page.box(area, p.YELLOW if lit else p.DARK_GREY, frame=p.DOUBLE if lit else p.SINGLE)
            screen.draw_art(6, area.y + 1, art.vehicle(t.NATIONS[1 - seat], kinds[index]))
            screen.draw_menu_item(Rect(19, area.y + 1, 13, 1), key, name.title(), lit)
            screen.page.text(63, area.y + 1, f"Score {times}", p.LIGHT_GREEN)
            screen.page.text(20, area.y + 3, manner)
            screen.add_hotspot(area, key)
        rule = f"House rule, deal only cards that a platoon can use: {'ON' if usable_cards else 'off'}"
        screen.draw_menu_item(Rect(3, 21, 74, 1), "u", rule, False)
        screen.prompt(f"Who leads the enemy? Press E, N, H or X, or Enter for {_LEVELS[cursor][0]}.", _BACK)

    first = next(key for key, (name, *_) in _LEVELS.items() if name == level)
    while True:
        draw(first)
        screen.say_page()
        if (key := (yield from screen.choose([*_LEVELS], ["escape", "q", "u"], draw, first))) != "u":
            return (_LEVELS[key][0], usable_cards) if key in _LEVELS else None
        usable_cards = not usable_cards


def _draw_coin(page: p.Page, top: int, width: float, face: int) -> None:
    """Draw the coin in half cells, which are square. `width` is how much of its face is turned to us."""

    def ink(x: int, y: int) -> int:
        distance = ((x + 0.5) / width) ** 2 + (y + 0.5) ** 2
        if distance > _COIN_RADIUS**2:
            return p.BLACK
        return p.YELLOW if distance > (_COIN_RADIUS - 1.3) ** 2 else p.BROWN

    for row in range(_COIN_RADIUS):
        for x in range(-_COIN_RADIUS, _COIN_RADIUS):
            upper, lower = (ink(x, 2 * row + half - _COIN_RADIUS) for half in (0, 1))
            character = "█" if upper == lower else "▀" if upper > lower else "▄"
            if upper or lower:
                page.put(40 + x, top + row, character, max(upper, lower), min(upper, lower) % p.BRIGHT)
    if width == 1:
        page.text(37, top + _COIN_RADIUS // 2, " ".join(t.NATIONS[face]), p.WHITE, p.BROWN)


def toss(screen: TextScreen, first: int, seat: int) -> Flow[words.LogLine]:
    """Animate the toss of the coin, and return its result as a line for the log."""
    line = words.LogLine(
        f"{t.NATIONS[first]} wins the toss: {'you move' if first == seat else 'the enemy moves'} first."
    )
    last = 2 * len(_COIN_WIDTHS)
    for step in range(last + 1):
        screen.begin("The toss", f"You lead the {words.ARMIES[seat]}")
        for side, x in enumerate((10, 60)):
            screen.draw_art(x, 12, art.vehicle(t.NATIONS[side], "TNK"))
            name = f"{t.NATIONS[side]}: {'you' if side == seat else 'enemy'}"
            screen.page.centre(16, name, NATION_INKS[side], area=Rect(x, 16, 10, 1))
        face = (first + (step + 3) // len(_COIN_WIDTHS)) % 2
        _draw_coin(screen.page, 10 - step * (last - step) // 5, _COIN_WIDTHS[step % len(_COIN_WIDTHS)], face)
        screen.page.centre(19, line.text if step == last else "", p.WHITE)
        screen.prompt("A coin decides who moves first. Press a key to skip ahead.", ink=p.GREY)
        yield from screen.pause(0.9 if step == last else 0.07)
    return line
