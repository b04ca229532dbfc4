"""The block art. Each page is shared, so `copy` it before drawing on it."""

from functools import cache

from port.games.grunt_fest.rules.tables import Card, Kind, Nation
from port.resources import DATA
from port.toolkits.ansi.ans import read_ans
from port.toolkits.ansi.page import Page

TITLE, BANNER, LARGE, SMALL, EMBLEM = (80, 17), (80, 6), (38, 9), (10, 3), (10, 2)
"""The size of each kind of picture, in columns and rows."""
FRAMES = {"explosion": 3, "hit": 1, "miss": 1, "wreck": 1, "grave": 1}
INSIGNIA = 12, 4


def file_name(name: str) -> str:
    """The path of a picture, within data/."""
    return f"grunt-fest/{name.lower().replace(' ', '-')}.ans"


@cache
def _load(name: str, size: tuple[int, int]) -> Page:
    return read_ans((DATA / file_name(name)).read_bytes(), *size)


def title() -> Page:
    return _load("title", TITLE)


def vehicle(nation: Nation, kind: Kind, large: bool = False) -> Page:
    """A unit's picture. The USA's face right, and the RUS's left."""
    return _load(f"{nation}-{kind}-large", LARGE) if large else _load(f"{nation}-{kind}", SMALL)


def frame(name: str, index: int = 0) -> Page:
    """One frame of an animation in `FRAMES`, the size of a small card."""
    return _load(f"{name}-{index}", SMALL)


def insignia(rank: int) -> Page:
    """The shoulder board of a rank, counted from the lowest."""
    return _load(f"rank-{rank}", INSIGNIA)


def emblem(card: Card) -> Page:
    return _load(f"emblem-{card}", EMBLEM)


def banner(name: str) -> Page:
    """The banner that is named `victory`, `defeat`, `tie` or `hall`."""
    return _load(f"banner-{name}", BANNER)
