"""The help screen: the rules in brief, the cards, and the keys."""

from chipset.geometry import Rect
from port.games.steel_fortress.rules.state import Card
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.requester import Requester, button_row, centred
from port.toolkits.program import Flow

KEYS = (
    ("Ctrl+I", "Instructions: the rules, the cards and these keys"),
    ("Arrows", "Point at a territory"),
    ("Enter or Space", "Choose it, as a click does"),
    ("Esc", "Call off the choice of attacker"),
    ("1, 5, 0, 9", "Set the ARMS BOX to 1, 5, 10 or All"),
    ("Space or a click", "Skip others' moves, or halt an attack"),
    ("Ctrl+U", "Quick set-up: the computer claims and places"),
    ("Ctrl+P", "Play cards"),
    ("Ctrl+H", "Hidden armies, in anyone's turn"),
    ("Ctrl+O", "Standing orders, for when you are not asked"),
    ("Ctrl+K", "Colour the map by owner, or by zone"),
    ("Ctrl+E", "End the turn"),
    ("Ctrl+D", "Dispatches: what has happened"),
    ("Ctrl+S, Ctrl+L", "Save, load"),
    ("Ctrl+R, Ctrl+Q", "Restart, quit"),
    ("A, M, G, C, H", "Battle: attack, mode, General, Commander, hidden"),
)
_RULES = {
    "The aim": "Take every other fortress. Lose your own, and you are out: your conqueror "
    "gets all that you had.",
    "Set-up": "Choose a fortress, claim territories in turn, place your other armies, and pick a secret spot "
    "for hidden armies. The ARMS BOX makes a click worth 1, 5, 10 or all.",
    "A turn": "Play cards, attack as often as you like, then end the turn and place your pay.",
    "Attack": "Click your territory, then one that it touches or has a line to. Up to 3 dice attack "
    "(2 against a fortress) and up to 2 defend. The higher top die kills one army; the defender wins a tie. "
    "Armies move only by winning: all but one march in.",
    "Pay": "8, and 8 for each player that you conquered, 4 for each whole zone, "
    "and 6 for all the Independents.",
    "Hidden": "Hidden armies come out once, at any time, if you own their territory. "
    "They number as many as the last Troops play.",
    "By file": "When the turn passes to a distant friend, press Send, and pass on the file. "
    "Your standing orders defend you until it comes back. Open it with Load.",
}
_CARDS = {
    Card.ADMIRAL: "Any coast may attack any other, for this turn.",
    Card.AGENT: "Destroys 4 armies in another player's fortress.",
    Card.TROOPS: "3 armies each. All that you hold are played at once.",
    Card.FORT_BONUS: "Plays itself: 5 armies in your fortress.",
    Card.GENERAL: "In battle: +1 to the attacker's best die, for one roll.",
    Card.COMMANDER: "In battle: +1 to the defender's best die, for one roll.",
}
_PAGE = Rect(12, 34, 556, 320)


def _draw_rules(canvas: Canvas, look: Look) -> None:
    y = 12
    for heading, text in _RULES.items():
        height = 11 * len(look.small.wrap(text, 448))
        look.label(canvas, Rect(6, y - 3, 80, 18), heading, p.ORANGE, "right")
        look.paragraph(canvas, Rect(98, y, 448, height), text, p.WHITE)
        y += height + 13


def _draw_cards(canvas: Canvas, look: Look) -> None:
    for index, (card, text) in enumerate(_CARDS.items()):
        x, y = 14 + 272 * (index // 3), 16 + 82 * (index % 3)
        art.draw_card(canvas, x, y, card)
        look.label(canvas, Rect(x + 74, y, 184, 18), card, p.ORANGE)
        look.paragraph(canvas, Rect(x + 74, y + 21, 184, 33), text, p.WHITE)
    text = (
        "Each turn your hand is filled to three cards and gets one more. "
        "Admirals, Agents and Troops must be played before you attack."
    )
    look.paragraph(canvas, Rect(14, 270, 528, 33), text, p.STEEL, "centre")


def _draw_keys(canvas: Canvas, look: Look) -> None:
    for row, (key, meaning) in enumerate((*KEYS, ("Right button", "The menus"))):
        canvas.text(Rect(4, 12 + 18 * row, 132, 11), key, look.small, p.ORANGE, "right")
        canvas.text(Rect(144, 12 + 18 * row, 410, 11), meaning, look.small, p.WHITE)


_PAGES = {"Rules": _draw_rules, "Cards": _draw_cards, "Keys": _draw_keys}


def show_help(desktop: Desktop) -> Flow[None]:
    area = centred(desktop, 580, 398)
    buttons = button_row(area, (*_PAGES, "Done"), hotkeys=True)
    page, done = buttons[0], buttons[-1]

    def decorate(canvas: Canvas) -> None:
        desktop.look.well(canvas, _PAGE)
        _PAGES[page.label](canvas.part(_PAGE), desktop.look)

    with Requester(desktop, "HOW TO PLAY", area, buttons, accept=done, cancel=done, decorate=decorate) as box:
        box.focus = page
        while (pressed := (yield from box.pressed())) is not done:
            box.focus = page = pressed
