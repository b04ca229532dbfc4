"""What the picture shows is what the rules say."""

import csv
from collections import Counter

import numpy as np

from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.screens import art, game_map
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens.charts import chart_of
from port.toolkits.keys import ARROWS
from scripts.art.steel_fortress.map_picture import ATTACK_LINES
from scripts.art.steel_fortress.regions import IMPASSABLE
from tests.support.needs import reference

REGIONS, PICTURE = art.picture("regions").pens, art.picture("map").pens


def contacts(*steps):
    """How many pixels of each pair of regions lie one of these steps apart."""
    found = Counter()
    for dx, dy in steps:
        here = REGIONS[: len(REGIONS) - dy, max(-dx, 0) : REGIONS.shape[1] - max(dx, 0)]
        there = REGIONS[dy:, max(dx, 0) : REGIONS.shape[1] - max(-dx, 0)]
        differ = here != there
        found.update(map(frozenset, zip(here[differ].tolist(), there[differ].tolist(), strict=True)))
    return {pair: count for pair, count in found.items() if IMPASSABLE not in pair}


def test_the_board_is_the_references():
    rows = list(csv.DictReader(reference("steel-fortress/territories.csv").read_text().splitlines()))
    assert [(land.name, land.zone) for land in EUROPE.territories] == [
        (row["name"], row["zone"]) for row in rows
    ]
    for number, row in enumerate(rows):
        listed = set(f"{row['land_neighbours']};{row['attack_lines']}".split(";")) - {""}
        assert {EUROPE.territories[each].name for each in EUROPE.neighbours[number]} == listed
    assert len(EUROPE.coast) == 31


def test_what_touches_is_what_is_adjacent():
    borders = {
        frozenset((one + 1, other + 1)) for one in EUROPE.all for other in EUROPE.territories[one].borders
    }
    shores = {frozenset((0, each + 1)) for each in EUROPE.coast}
    touching = contacts((1, 0), (0, 1))
    assert len(borders) == 80
    assert set(touching) == borders | shores
    assert min(touching.values()) >= 10, "a border is too short to see"
    assert set(contacts((3, 0), (0, 3), (2, 2), (-2, 2))) == borders | shores, "two strangers nearly touch"


def test_the_picture_follows_the_regions():
    for number, land in enumerate(EUROPE.territories):
        assert np.mean(PICTURE[number + 1 == REGIONS] == p.zone_pens(EUROPE)[land.zone]) > 0.4
    across = (REGIONS[:, 1:] != REGIONS[:, :-1]) & (REGIONS[:, 1:] > 0) & (REGIONS[:, :-1] > 0)
    assert np.mean(PICTURE[:, 1:][across] == p.INK) > 0.93


def test_the_attack_lines_join_the_right_territories():
    drawn = {frozenset(int(REGIONS[y, x]) - 1 for x, y in ends) for ends in ATTACK_LINES}
    assert drawn == {
        frozenset((one, other)) for one in EUROPE.all for other in EUROPE.territories[one].attack_lines
    }
    assert all(PICTURE[y, x] == p.WHITE for ends in ATTACK_LINES for x, y in ends)


def test_each_badge_stands_on_its_territory_and_clear_of_the_rest():
    badge_positions = chart_of(EUROPE).badges
    for number, (x, y) in enumerate(badge_positions):
        assert REGIONS[y, x] == number + 1
        assert game_map.territory_at(EUROPE, *game_map.centre(EUROPE, number)) == number
        assert all(abs(x - u) >= 36 or abs(y - v) >= 24 for u, v in badge_positions[:number]), (
            EUROPE.territories[number].name
        )


def test_the_cursor_keys_reach_every_territory_from_every_other():
    steps = [{game_map.next_towards(EUROPE, each, direction) for direction in ARROWS} for each in EUROPE.all]
    for start in EUROPE.all:
        reached = {start}
        for _ in EUROPE.all:
            reached = reached.union(*(steps[each] for each in reached))
        assert len(reached) == 44


def test_owners_differ_without_their_colours():
    cells = [art.piece(p.badge_cell(seat)) for seat in range(6)]
    assert len({mask.tobytes() for _, mask in cells}) == 6
    assert (
        len({(pens == p.PLAYER_PENS[seat][1])[3:14, 4:15].tobytes() for seat, (pens, _) in enumerate(cells)})
        == 6
    )
