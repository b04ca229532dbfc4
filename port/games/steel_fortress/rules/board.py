"""A map as the rules know it: territories, numbered from 0, and their zones."""

import csv
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from port.resources import DATA


class Territory(NamedTuple):
    """A territory of a map. `borders` and `attack_lines` hold the numbers of its neighbours."""

    name: str
    zone: str
    coastal: bool
    borders: tuple[int, ...]
    attack_lines: tuple[int, ...]


class Board:
    """One map's territories and zones, with what follows from them."""

    def __init__(
        self,
        name: str,
        territories: Sequence[Territory],
        pay: Mapping[str, int],
        independent: Sequence[str],
        rows: Sequence[Sequence[int]] = (),
    ) -> None:
        self.name, self.territories = name, tuple(territories)
        self.pay = dict(pay)
        """What holding the whole of each zone adds to a player's reinforcements."""
        self.independent = tuple(independent)
        """The zones in which no fortress may stand."""
        self.rows = rows
        """The drawing of a map file: in each cell a territory's number, SEA or IMPASSABLE."""
        self.all = range(len(territories))
        self.numbers = {land.name: number for number, land in enumerate(territories)}
        self.zones = {
            zone: tuple(each for each in self.all if territories[each].zone == zone) for zone in pay
        }
        self.coast = tuple(number for number in self.all if territories[number].coastal)
        self.neighbours = tuple(tuple(sorted({*land.borders, *land.attack_lines})) for land in territories)
        self._by_sea = tuple(
            tuple(sorted({*near, *self.coast} - {number})) if territories[number].coastal else near
            for number, near in enumerate(self.neighbours)
        )

    @property
    def most_players(self) -> int:
        """Each player's fortress needs a zone of its own."""
        return min(len(self.zones) - len(self.independent), 6)

    def name_of(self, territory: int) -> str:
        return self.territories[territory].name

    def within_reach(self, source: int, admiral: bool) -> tuple[int, ...]:
        """The territories that can be attacked from one, with or without an Admiral."""
        return (self._by_sea if admiral else self.neighbours)[source]


def _read_europe() -> Board:
    rows = list(csv.DictReader((DATA / "steel-fortress" / "territories.csv").read_text("utf-8").splitlines()))
    numbers = {row["name"]: number for number, row in enumerate(rows)}

    def numbers_of(names: str) -> tuple[int, ...]:
        return tuple(sorted(numbers[name] for name in names.split(";") if name))

    territories = [
        Territory(
            row["name"],
            row["zone"],
            row["coast"] != "landlocked",
            numbers_of(row["land_neighbours"]),
            numbers_of(row["attack_lines"]),
        )
        for row in rows
    ]
    pay = {land.zone: 4 for land in territories} | {"Independent": 6}
    return Board("Europe", territories, pay, ["Independent"])


SEA, IMPASSABLE = -1, -2
EUROPE = _read_europe()
"""The manual's map."""
