"""The game's pictures, and drawing its pieces."""

from collections.abc import Sequence
from functools import cache

from chipset.arrays import Mask, Pens
from chipset.geometry import Rect
from port.formats.ilbm import read_ilbm
from port.formats.picture import Picture
from port.games.steel_fortress.rules.state import Card
from port.games.steel_fortress.screens import pens as p
from port.resources import DATA
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.text import display_typeface

FOLDER = DATA / "steel-fortress"


@cache
def picture(name: str) -> Picture:
    """One of the pictures in data/steel-fortress, by its name without .iff."""
    return read_ilbm((FOLDER / f"{name}.iff").read_bytes())


def map_symbol(name: str) -> Pens:
    """A peak, hill, fir or wave, in which 1 is ink, 2 is light and 3 is shadow."""
    return picture("symbols").pens[p.SYMBOL_CELLS[name].slices]


@cache
def piece(cell: Rect) -> tuple[Pens, Mask]:
    """The pens and the mask of one cell of pieces.iff."""
    pens = picture("pieces").pens[cell.slices]
    return pens, pens != 0


@cache
def badge(seat: int, number: int) -> tuple[Pens, Mask]:
    """A player's badge, with a number written on it."""
    pens, mask = piece(p.badge_cell(seat))
    canvas = Canvas(pens.copy())
    canvas.text(p.BADGE_NUMBER, str(number), display_typeface(), p.PLAYER_PENS[seat][1], "centre")
    return canvas.pens, mask


def draw_card(canvas: Canvas, x: int, y: int, card: Card) -> Rect:
    pens = piece(p.card_cell(list(Card).index(card)))[0]
    area = Rect(x, y, pens.shape[1], pens.shape[0])
    canvas.pens[area.slices] = pens
    canvas.frame(area, p.INK)
    return area


def draw_dice(
    canvas: Canvas, x: int, y: int, dice: tuple[int, ...], attacker: bool, wins: Sequence[bool]
) -> None:
    """Draw one side's dice, with a frame round each that has won its pair."""
    for index, pips in enumerate(dice):
        canvas.draw(x + 23 * index, y, *piece(p.die_cell(pips, attacker)))
    for index in (index for index, has_won in enumerate(wins) if has_won):
        canvas.frame(Rect(x + 23 * index - 1, y - 1, 23, 23), p.ORANGE, 2)
