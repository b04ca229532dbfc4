from itertools import combinations
from typing import get_args

import pytest

from port.games.grunt_fest.rules.tables import MEN, NATIONS, Card
from port.games.grunt_fest.screens import art
from port.resources import DATA
from scripts.art.grunt_fest import build

UNITS = [(nation, kind) for nation in NATIONS for kind in MEN]
FRAMES = [("explosion", 0), ("explosion", 1), ("explosion", 2), ("hit", 0), ("miss", 0), ("wreck", 0)]


@pytest.mark.parametrize(
    ("load", "names", "size"),
    [
        (art.title, [()], (80, 17)),
        (art.vehicle, UNITS, (10, 3)),
        (art.vehicle, [(*unit, True) for unit in UNITS], (38, 9)),
        (art.frame, FRAMES, (10, 3)),
        (art.emblem, [(card,) for card in get_args(Card)], (10, 2)),
        (art.banner, [("victory",), ("defeat",), ("tie",), ("hall",)], (80, 6)),
    ],
)
def test_pictures_have_their_size_and_differ_even_without_colour(load, names, size):
    pages = [load(*name) for name in names]
    assert {(page.width, page.height) for page in pages} == {size}
    assert all(str(page).strip() and "?" not in str(page) for page in pages)
    assert all(one.lines() != other.lines() for one, other in combinations(pages, 2))


def test_the_files_are_what_the_sheets_build():
    built = {DATA / name: content for name, content in build()}
    assert built == {path: path.read_bytes() for path in (DATA / "grunt-fest").glob("*.ans")}
