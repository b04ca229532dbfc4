"""What the game says. The sentences are ours; the short labels in the menus are the original's."""

from collections.abc import Sequence

from port.engine.results import Standing
from port.games.superdom.rules.board import MOVE_PRICE, Resource
from port.games.superdom.rules.events import IncomeNews
from port.games.superdom.rules.legality import Refusal
from port.toolkits.rockbox.messages import Paragraph

SIDES = "Light", "Dark"
NEWS = {
    IncomeNews.ALL_UP: "A golden year: barns and coffers are both overflowing!",
    IncomeNews.CASH_UP: "The night shifts pay off. Your factories have a bumper year!",
    IncomeNews.FOOD_UP: "Sun and rain in good measure. The granaries are full!",
    IncomeNews.NORMAL: "A quiet year in field and factory",
    IncomeNews.FOOD_DOWN: "Hail flattens the wheat, and the harvest is thin",
    IncomeNews.CASH_DOWN: "Coal runs short, and your factories stand idle for weeks",
    IncomeNews.ALL_DOWN: "A bitter winter stalls farms and factories alike",
}
WON = "White flags fly over the enemy's lines. Victory is yours!"
LOST = "Your generals see no way back, and lay down their arms. You are defeated."
ATTACK_FAILED = "The enemy's line holds. Your attack has failed."
HOW_MANY_TO_BUY = "Recruit how many men?"
HOW_MANY_TO_MOVE = "Send how many men?"
HOW_MUCH_TO_INVEST = "Pay how much into the bank?"
HOW_MUCH_TO_WITHDRAW = "Take how much from the bank?"
LOOK = "Point at a tile to compare powers"
PICK_ENEMY = "Attack a dark tile where you are stronger", "Attack a light tile where you are stronger"
"""For each side."""
PICK_SILO = "Pick the tile that holds your nuke"
PICK_TARGET = "Now pick the tile to destroy"


def counted(number: int, one: str, many: str) -> str:
    """A number with its noun, in the singular or the plural."""
    return f"{number} {one if number == 1 else many}"


def ending(winner: int, you: int | None) -> str:
    """The closing message, for the one person here, or with None for two."""
    if you is None:
        return f"White flags fly over the {SIDES[1 - winner].lower()} side's lines. {SIDES[winner]} has won!"
    return WON if winner == you else LOST


def results(rows: Sequence[Standing]) -> list[str]:
    """A few sentences for each standing."""
    return [
        f"{each.label}: won {each.won}, lost {each.lost}."
        + bool(each.won)
        * f" Streak {each.streak}, at best {each.longest_streak}. Quickest win: year {each.quickest_win}."
        for each in rows
    ]


def where_to_put(thing: Resource) -> str:
    return f"Pick one of your tiles for the {thing}"


def where_from(thing: Resource) -> str:
    return f"Pick the tile with the {thing} to move"


def where_to(thing: Resource) -> str:
    return f"Now pick where the {thing} will go"


def refusal(cause: Refusal, thing: Resource | None) -> str:
    """The message for an order that is refused."""
    match cause:
        case Refusal.NO_MONEY:
            return "Not enough money!"
        case Refusal.INVALID_MOVE:
            return "Invalid move"
        case Refusal.NO_MOVES:
            return f"Your moves are used up. Another costs ${MOVE_PRICE}."
        case Refusal.ENEMY_TILE if thing:
            return f"The {thing} must go on your own land"
        case Refusal.ALREADY_THERE if thing:
            return f"A tile has room for only one {thing}"
        case Refusal.NO_UNIT_THERE if thing:
            return f"That tile has no {thing}"
    return str(cause)


HELP = (
    Paragraph("Super Domination", "title"),
    Paragraph("Aim", "heading"),
    Paragraph("The light tiles are yours. Grow so strong that the dark side gives up."),
    Paragraph(""),
    Paragraph("How to Play", "heading"),
    Paragraph(
        "Each year you buy, move, then attack. Factories earn cash; farms grow the food that men eat. "
        "Your power at a tile comes from your land and forces on and around it, and the greater power "
        "wins an attack. Check map shows both."
    ),
    Paragraph("A Year", "heading", new_page=True),
    Paragraph("Production: buy things, and pick a tile of yours for each. Cash in the bank earns interest."),
    Paragraph(""),
    Paragraph(
        "Movement: men and tanks go one tile, and planes to any of yours. "
        f"An extra move costs ${MOVE_PRICE}. A nuke clears any one tile."
    ),
    Paragraph(""),
    Paragraph("War: pick a dark tile where your power, shown under the board, is the greater."),
    Paragraph("Keys", "heading", new_page=True),
    Paragraph("Arrows and Enter, or a click, choose a row or a tile. Esc goes back."),
    Paragraph(""),
    Paragraph("Any key skips a message. The cursor inverts its tile's shade."),
    Paragraph(""),
    Paragraph("Ctrl+S saves."),
    Paragraph("Ctrl+L, or holding Back, opens a saved game."),
    Paragraph("Ctrl+R shows these pages."),
    Paragraph("Ctrl+T starts a game for two."),
    Paragraph("Ctrl+E shows your results."),
    Paragraph("Ctrl+Q quits."),
    Paragraph("F1 lists all keys."),
)
