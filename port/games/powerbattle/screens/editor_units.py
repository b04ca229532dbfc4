"""The part of the map editor that places units, cities and flags, and so makes a map a scenario."""

import numpy as np

from port.errors import InputError
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import BUILDABLE, CITY_TERRAIN, LARGEST_CITY
from port.games.powerbattle.rules.terms import MOST_SEATS
from port.games.powerbattle.screens import editor_requesters
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.map_work import MapWork
from port.games.powerbattle.setups import editing
from port.games.powerbattle.setups.scenario import Place, Placement, Scenario, kinds_named, type_name
from port.toolkits.program import Flow

FLAG = 0
KINDS = *BUILDABLE, LARGEST_CITY, FLAG
"""What the brush can place."""
_NEW_CITY = CITY_TERRAIN[1]


class UnitPlacer:
    """The unit brush, and the commands that change the scenario of the map that is being edited."""

    def __init__(self, display: GameDisplay, work: MapWork) -> None:
        self._display, self._work = display, work
        self.is_on = False
        """Whether the mouse places units, and does not paint terrain."""
        self.player, self.kind = 1, LARGEST_CITY

    @property
    def scenario(self) -> Scenario:
        return self._work.edited.scenario or editing.BLANK

    def _change(self, scenario: Scenario) -> None:
        if scenario != self.scenario:
            self._work.edited.scenario = scenario

    def _place_of(self, hex: int) -> Place:
        y, x = divmod(hex, self._work.edited.geometry.width)
        return x, y

    def units(self) -> tuple[Unit, ...]:
        """The placed units and cities, for the map to show."""
        edited = self._work.edited
        units: list[Unit] = []
        for placed in self.scenario.units:
            hex, kind = placed.at[1] * edited.geometry.width + placed.at[0], kinds_named(placed.type)[0]
            if placed.is_city and (tile := int(edited.cells[hex])) in CITY_TERRAIN:
                kind += tile - CITY_TERRAIN[0]
            units.append(Unit(len(units), placed.player - 1, kind, hex, 1))
        return tuple(units)

    def flags(self) -> list[tuple[int, int]]:
        """The hex and the player of each flag."""
        width = self._work.edited.geometry.width
        return [(y * width + x, goal.player) for goal in self.scenario.goals for x, y in goal.places]

    def describe(self, hex: int) -> str:
        """What has been placed in a hex, or nothing."""
        parts = []
        for unit in (stack := editing.units_at(self.scenario, self._place_of(hex))):
            making = f" making {unit.makes}" if unit.makes else ""
            aboard = f" with {', '.join(unit.cargo)}" if unit.cargo else ""
            parts.append(f"{unit.name or unit.type}{making}{aboard}")
        return f"{self.scenario.players[stack[0].player - 1].name}: {'; '.join(parts)}." if stack else ""

    def place(self, hex: int) -> Flow[None]:
        """Put what the brush has in a hex. With the city brush, a city that is there is opened instead."""
        edited, at, tables = self._work.edited, self._place_of(hex), self._display.assets.tables
        others = editing.units_at(self.scenario, at)
        if self.kind == LARGEST_CITY and (city := next((each for each in others if each.is_city), None)):
            self._change((yield from editor_requesters.edit_city(self._display.desktop, self.scenario, city)))
            return
        needs_site = self.kind == LARGEST_CITY and edited.cells[hex] not in CITY_TERRAIN
        tile_map = edited.tile_map.copy()
        if needs_site:
            tile_map.flat[hex] = _NEW_CITY
        try:
            if self.kind == FLAG:
                self._change(editing.with_flag(self.scenario, self.player, at, tile_map))
            else:
                unit = Placement(self.player, type_name(self.kind), at)
                self._change(editing.with_unit(self.scenario, unit, tile_map, tables))
        except InputError as refusal:
            self._work.notice = f"Not placed: {refusal}."
        else:
            if needs_site:
                edited.paint(np.array([hex]), _NEW_CITY)

    def remove(self, hex: int) -> None:
        """Take the last unit from a hex or, with the flag brush, its flags."""
        take = editing.without_flag if self.kind == FLAG else editing.without_unit
        self._change(take(self.scenario, self._place_of(hex)))

    def run(self, words: list[str]) -> Flow[None]:
        """Carry out a command, given without its first word."""
        desktop, scenario = self._display.desktop, self.scenario
        try:
            match words:
                case ["mode"]:
                    self.is_on = not self.is_on
                case ["kind", kind]:
                    self.kind = int(kind)
                case ["step", direction]:
                    self.kind = KINDS[(KINDS.index(self.kind) + int(direction)) % len(KINDS)]
                case ["owner", number]:
                    self.player = int(number)
                case ["next"]:
                    self.player = self.player % MOST_SEATS + 1 if self.is_on else self.player
                    self.is_on = True
                case ["briefing"]:
                    self._change((yield from editor_requesters.edit_briefing(desktop, scenario)))
                case ["terms"]:
                    self._change((yield from editor_requesters.edit_terms(desktop, scenario)))
                case ["player"]:
                    self._change((yield from editor_requesters.edit_player(desktop, scenario, self.player)))
                case ["goal"]:
                    self._change((yield from editor_requesters.edit_goal(desktop, scenario, self.player)))
                case ["clear"]:
                    self._work.edited.scenario = None
                    self._work.notice = "It is a plain map again. u undoes that."
        except InputError as refusal:
            self._work.notice = f"Not changed: {refusal}."
