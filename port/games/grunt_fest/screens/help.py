"""Pages to read: the rules, the odds, and the briefing on the vehicles."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial

from chipset.geometry import Rect
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.screens import art, words
from port.games.grunt_fest.screens.battlefield import NATION_INKS
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.toolkits.ansi import page as p
from port.toolkits.program import Flow

_RULES = {
    "Mission": "You lead five vehicles, dealt from your army's deck of 52, and so does the enemy. "
    "Destroy all of their units first.",
    "A turn": "Draw a card. Then play one of your six at an enemy unit, or discard one. A weapon card needs "
    "a unit that carries the weapon; artillery and air support need none.",
    "Events": "A minefield, friendly fire or a reinforcement happens as soon as it is drawn, and uses up the "
    "turn. A platoon can grow to seven.",
    "Losses": "A hit may destroy a unit or cost it men, and with no men it is gone. Half the time a squad "
    "gets out of its wrecked APC and fights on, with Squad cards alone.",
    "The end": "If the 104 cards run out first, the stronger platoon wins. Strength counts each unit and its "
    "men. A tie scores nothing.",
    "Score": "100 for each unit destroyed; 10 for each point of strength left and each card not drawn. "
    "Normal multiplies that by 1.5, hard by 2 and expert by 2.5.",
}
_ROLES: dict[t.Kind, str] = {
    "TNK": "Main battle tank",
    "APC": "Armoured personnel carrier",
    "SCT": "Scout vehicle",
    "AT": "Anti-tank vehicle",
}
_VEHICLES: dict[tuple[int, t.Kind], tuple[str, str, str, str]] = {
    (0, "TNK"): (
        "60 tons",
        "120 mm smoothbore gun; one .50 and two 7.62 mm machine guns",
        "40 shells",
        "Little short of another tank's gun or a missile will stop it. While it lives you hold the best "
        "card in the deck, and the enemy knows that too.",
    ),
    (0, "APC"): (
        "25 tons",
        "25 mm cannon; twin TOW launcher; 7.62 mm machine gun",
        "900 rounds, 7 missiles",
        "Most platoons are built of these. It is quick, it has an answer to every kind of target, and the "
        "squad in the back may outlive it.",
    ),
    (0, "SCT"): (
        "As the M2",
        "25 mm cannon; twin TOW launcher; 7.62 mm machine gun",
        "More than the M2",
        "The cavalry's Bradley fills the squad's seats with ammunition. It shoots as well as the M2, but "
        "four men are soon lost and nobody fights on afterwards.",
    ),
    (0, "AT"): (
        "13 tons",
        "Twin TOW launcher on a raised arm; 7.62 mm machine gun",
        "2 missiles ready, 10 stowed",
        "It waits behind a ridge with only its launcher showing, and its missiles are the likeliest to kill "
        "a tank. The thin hull forgives nothing, so fire early.",
    ),
    (1, "TNK"): (
        "48 tons",
        "125 mm gun that also fires missiles; 12.7 and 7.62 mm machine guns",
        "48 shells",
        "Twelve tons lighter than the Abrams and a smaller mark, it gives nothing away in a duel. Cannon and "
        "rifles are mostly wasted on it.",
    ),
    (1, "APC"): (
        "16 tons",
        "30 mm cannon; Spandrel launcher; 7.62 mm machine gun",
        "500 rounds, 4 missiles",
        "The motor rifle troops ride to battle in this. Its cannon tears up light armour and men on foot, "
        "and the missile on the turret keeps tanks honest.",
    ),
    (1, "SCT"): (
        "As the BMP-2",
        "73 mm smoothbore gun; Spandrel launcher; 7.62 mm machine gun",
        "40 shells",
        "A BMP that goes ahead to find the enemy, with spare ammunition where the riflemen would sit. It "
        "keeps your cannon and missile cards in play.",
    ),
    (1, "AT"): (
        "8 tons",
        "Five Spandrel launchers on the roof",
        "15 missiles",
        "An armoured car with a rack of missiles, and the only vehicle here on wheels. Tanks fear it, but "
        "almost anything that finds it can finish it off.",
    ),
}


def _paragraph(page: p.Page, x: int, y: int, label: str, text: str, indent: int) -> int:
    """Write a label with wrapped text beside it, and return the row after them."""
    page.text(x, y, label, p.YELLOW)
    lines = textwrap.wrap(text, 78 - x - indent)
    for row, line in enumerate(lines, y):
        page.text(x + indent, row, line)
    return y + len(lines)


def _rules_page(screen: TextScreen) -> None:
    y = 2
    for label, text in _RULES.items():
        y = _paragraph(screen.page, 2, y, label, text, 9) + 1


def _odds_page(screen: TextScreen) -> None:
    page = screen.page
    page.text(2, 2, f"{'Card':15}{'Needs':12}" + "".join(f"{kind:>7}   " for kind in t.MEN), p.YELLOW)
    screen.draw_rule(3)
    cards: list[t.Card] = [*t.FIRERS, *t.SUPPORT_CARDS, "Minefield", "Friendly fire"]
    for y, card in enumerate(cards, 4):
        page.text(2, y, card, p.WHITE)
        page.text(17, y, " ".join(t.FIRERS.get(card, "-")), p.CYAN)
        for index, kind in enumerate(t.MEN):
            odds = t.odds(card, kind)
            x = page.text(31 + 10 * index, y, f"{odds.destroys:2}", p.LIGHT_GREEN)
            page.text(x, y, f" +{odds.wounds}" if odds.wounds else "")
    screen.draw_rule(13)
    for y, label, row in ((14, "Men", t.MEN), (15, "Strength", t.STRENGTH)):
        page.text(
            page.text(2, y, f"{label:29}", p.WHITE), y, "".join(f"{row[kind]:2}{'':8}" for kind in t.MEN)
        )
    text = (
        "The first figure is the chance in 100 of destroying the unit outright, and the second of a hit that "
        f"costs it men. An AT vehicle's missile adds {t.TANK_DESTROYER} against a tank. When you aim, Kill "
        "also counts the hits that would take a unit's last men."
    )
    _paragraph(page, 2, 17, "", text, 0)


def _keys_page(screen: TextScreen) -> None:
    """List the keys. A caller has no saves, and a terminal without ANSI has no cursor or animations."""
    keys = [
        ("D or Enter", "Draw a card"),
        ("1 to 7", "Pick a card, then its target. Card 6 is the one drawn."),
        ("Enter or Space", "Take the card, target or menu line that the prompt names"),
        ("X", "Discard a card instead of playing one"),
        ("Z", "Discard a dead card at once: one that no unit can use"),
        ("A", "Have your cards drawn for you, or stop that"),
        ("Esc or Backspace", "Go back a step"),
        ("L, H, V", "The battle log, this help, the vehicle briefing"),
        ("Q", "Give up the battle") if screen.caller else ("S, Q", "Save the battle, leave it"),
    ]
    if screen.console.ansi:
        keys.insert(3, ("Arrows or Tab", "Move the light to another"))
        keys.append(("Any key", "Skip an animation. It also answers the next prompt."))
    y = 2
    for key, meaning in keys:
        y = _paragraph(screen.page, 2, y, key, meaning, 18) + 1


def _vehicle_page(seat: int, kind: t.Kind, screen: TextScreen) -> None:
    page, nation = screen.page, t.NATIONS[seat]
    weight, arms, load, advice = _VEHICLES[seat, kind]
    if screen.console.ansi:
        page.box(Rect(1, 2, 40, 11), p.DARK_GREY)
    screen.draw_art(2, 3, art.vehicle(nation, kind, large=True))
    x = 43 if screen.console.ansi else 2
    page.text(x, 3, t.DESIGNATIONS[nation][kind].upper(), p.WHITE)
    page.text(x, 4, _ROLES[kind], NATION_INKS[seat])
    page.text(x, 5, words.ARMIES[seat], NATION_INKS[seat])
    facts = {
        "Weight": weight,
        "Men": t.MEN[kind],
        "Strength": t.STRENGTH[kind],
        "In the deck": f"{t.VEHICLE_DECK[kind]} of {sum(t.VEHICLE_DECK.values())}",
    }
    for y, (label, fact) in enumerate(facts.items(), 7):
        _paragraph(page, x, y, label, str(fact), 13)
    cards = ", ".join(card for card, kinds in t.FIRERS.items() if kind in kinds)
    y = 14
    for label, text in (("Arms", arms), ("Carries", load), ("Cards", cards)):
        y = _paragraph(page, 2, y, label, text, 9)
    _paragraph(page, 2, y + 1, "Briefing", advice, 9)


def _show_pages(screen: TextScreen, pages: Sequence[tuple[str, Callable[[TextScreen], None]]]) -> Flow[None]:
    index = 0
    while index < len(pages):
        heading, draw = pages[index]
        screen.begin(heading, f"Page {index + 1} of {len(pages)}")
        draw(screen)
        text = f"Press Enter {'for the next page' if index + 1 < len(pages) else 'to finish'}."
        screen.prompt(text, ("n", "Next"), ("p", "Previous"), ("q", "Close"))
        screen.say_page()
        key = yield from screen.any_key()
        if key in ("q", "escape"):
            return
        if key.isdecimal() and 0 < int(key) <= len(pages):
            index = int(key) - 1
        else:
            index = max(index - 1, 0) if key in ("p", "left", "up", "pageup", "backspace") else index + 1


def rules(screen: TextScreen) -> Flow[None]:
    """Show the pages of rules, keys and odds."""
    yield from _show_pages(
        screen, [("The rules", _rules_page), ("The keys", _keys_page), ("The odds", _odds_page)]
    )


def briefing(screen: TextScreen) -> Flow[None]:
    """Show a page on each vehicle."""
    yield from _show_pages(
        screen, [("Vehicle briefing", partial(_vehicle_page, *each)) for each in _VEHICLES]
    )
