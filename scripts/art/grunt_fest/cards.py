"""The vehicles' cards, the frames of an attack and the play cards' emblems."""

from collections.abc import Iterator
from typing import get_args

from port.games.grunt_fest.careers import RANKS
from port.games.grunt_fest.rules.tables import MEN, NATIONS, Card
from port.games.grunt_fest.screens import art
from port.toolkits.ansi.page import DARK_GREY, Page
from scripts.art.grunt_fest.sheet import cell, read_pictures

_LEFT, _RIGHT = "▌(/<«┌└╒╘╞", "▐)\\>»┐┘╕╛╡"
_TURNED = str.maketrans(_LEFT + _RIGHT, _RIGHT + _LEFT)
_GROUND = {"USA": "yk", "RUS": "gk"}
_TUFTS = " ░░▒░▒▒░▒▒▒░▒▒░░▒▒▒▒░▒▒▒░▒▒░▒▒▒░░▒░░░ "


def _facing(nation: str, page: Page) -> Page:
    """The sheets face right, as the USA does."""
    if nation == "RUS":
        page.rows = [
            [each._replace(character=each.character.translate(_TURNED)) for each in reversed(row)]
            for row in page.rows
        ]
    return page


def _lay_ground(page: Page, nation: str) -> None:
    """Under road wheels, the last row is the track."""
    wheels = [x for x, character in enumerate(page.lines()[-2]) if character == "■"]
    for x, tuft in enumerate(_TUFTS):
        page.put(x, page.height - 1, *cell(tuft + _GROUND[nation]))
    if wheels:
        page.text(wheels[0] - 2, page.height - 1, "▀" * (wheels[-1] - wheels[0] + 5), DARK_GREY)


def paint_cards() -> Iterator[tuple[str, Page]]:
    small, large = read_pictures("cards"), read_pictures("profiles")
    for nation in NATIONS:
        for kind in MEN:
            name = f"{nation}-{kind}"
            profile = large[name].page(*art.LARGE)
            _lay_ground(profile, nation)
            yield name, _facing(nation, small[name].page(*art.SMALL))
            yield f"{name}-large", _facing(nation, profile)
    for name, count in art.FRAMES.items():
        for index in range(count):
            yield f"{name}-{index}", small[f"{name}-{index}"].page(*art.SMALL)
    for rank in range(len(RANKS)):
        yield f"rank-{rank}", small[f"rank-{rank}"].page(*art.INSIGNIA)
    for card in get_args(Card):
        yield f"emblem-{card}", small[card].page(*art.EMBLEM)
