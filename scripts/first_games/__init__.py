"""Plays "A first game" of each game's page in the manual, and makes its pictures.

Each walk is a generator that plays the page's ten steps with keys and clicks, and yields each step's number
when the step is done. It chooses where to click from the position, as a reader does, so it plays other
deals too.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from scripts.first_games import crush, grunt_fest, powerbattle, steel_fortress, superdom
from scripts.first_games.reader import Reader


class FirstGame(NamedTuple):
    """A page's ten steps, and the seed of the deal that its pictures show."""

    walk: Callable[[Reader], Iterator[int]]
    seed: int


FIRST_GAMES = {
    "steel-fortress": FirstGame(steel_fortress.walk, 1),
    "powerbattle": FirstGame(powerbattle.walk, 3),
    "crush": FirstGame(crush.walk, 1),
    "superdom": FirstGame(superdom.walk, 1),
    "grunt-fest": FirstGame(grunt_fest.walk, 1),
}
