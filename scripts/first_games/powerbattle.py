"""The first game of docs/powerbattle.md: a quick battle, up to the capture of a city."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from port.games.powerbattle.program import PowerBattleProgram
from port.games.powerbattle.rules.orders import Capture
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.screens.model.human_turn import HumanTurn
from port.games.powerbattle.screens.turn_screen import TurnScreen
from scripts.first_games.reader import Reader, tries

_LEVEL_BUTTON, _CLICKS_TO_EASY = (290, 86), 4
_ASIDE = 290, 120
"""An empty part of the panel, where the pointer hides nothing."""


class _Battle:
    """The reader's commands on the modern screen."""

    def __init__(self, reader: Reader, program: PowerBattleProgram) -> None:
        assert program.match_screens
        assert isinstance(program.match_screens.turn_screen, TurnScreen)
        self._reader, self._display, self._screen = reader, program.display, program.match_screens.turn_screen

    @property
    def turn(self) -> HumanTurn:
        return self._screen.turn

    @property
    def is_asking(self) -> bool:
        return self._display.desktop.layers.any_open

    def units(self, name: str) -> list[Unit]:
        return [unit for unit in self.turn.view.units if self.turn.world.type(unit).name == name]

    def distance(self, one: int, other: int) -> int:
        return self.turn.world.geometry.distance(one, other)

    def point(self, hex: int) -> tuple[int, int]:
        """Put the pointer on a hex, after scrolling to it if need be, and return where the pointer is."""
        area = self._display.layout.map.inset(8, 8)
        for _ in tries(10, "scroll to a hex"):
            x, y = self._screen.viewport.on_screen(hex)
            if area.contains(x, y):
                break
            across, down = "left" if x < area.x else "right", "up" if y < area.y else "down"
            self._reader.press(down if area.x <= x < area.right else across)
            self._reader.wait(0.5)
        self._reader.point(x, y)
        return x, y

    def click(self, hex: int) -> None:
        self._reader.click(*self.point(hex))
        self._reader.wait(3)

    def select(self, unit: Unit) -> None:
        for _ in tries(5, "select a unit"):
            if self.turn.active and self.turn.active.number == unit.number:
                break
            self.click(unit.hex)

    def free_cities(self) -> list[int]:
        world = self.turn.world
        hexes = range(self.turn.view.width * self.turn.view.height)
        return [hex for hex in hexes if world.is_city_site(hex) and not world.at(hex)]

    def end_turn(self) -> None:
        self._reader.press("amiga+e")
        if self.is_asking:
            self._reader.press("enter")
        self._reader.wait(60)

    def close_report(self) -> None:
        if self.is_asking:
            self._reader.press("enter")
            self._reader.wait(2)


def _scout(battle: _Battle) -> None:
    """Fly the Fighter as far as it can go towards the free cities, which lie between the armies."""
    battle.select(battle.units("Fighter")[0])
    turn, cities = battle.turn, battle.free_cities()
    assert turn.plans
    empty = [hex for hex in sorted(turn.plans.reach) if not (turn.world.at(hex) or hex in cities)]
    battle.click(min(empty, key=lambda hex: sum(battle.distance(hex, city) for city in cities)))


def _shots(battle: _Battle) -> list[tuple[Unit, int]]:
    """Each pair of a tank and the hex of an enemy ground unit in sight, with the closest first."""
    world = battle.turn.world
    enemies = [
        unit.hex
        for unit in world.units.values()
        if unit.owner != battle.turn.seat and not (unit.is_city or world.type(unit).flies)
    ]
    pairs = product(battle.units("Panzer") + battle.units("H. Panzer"), enemies)
    return sorted(pairs, key=lambda pair: battle.distance(pair[0].hex, pair[1]))


def _soldiers(battle: _Battle) -> list[Unit]:
    return battle.units("Mech Inf") + battle.units("Infantry")


def _captors(battle: _Battle) -> list[Unit]:
    return [unit for unit in _soldiers(battle) if battle.turn.allows(Capture(unit.number))]


def _march(battle: _Battle) -> None:
    """Send each soldier to the nearest free city that no other is making for."""
    cities = battle.free_cities()
    for soldier in _soldiers(battle):
        if cities and not battle.turn.world.is_city_site(soldier.hex):
            cities.sort(key=partial(battle.distance, soldier.hex))
            battle.select(soldier)
            battle.click(cities.pop(0))


def walk(reader: Reader) -> Iterator[int]:
    program = reader.start("2", PowerBattleProgram)
    reader.press("enter")
    yield 1

    for _ in range(_CLICKS_TO_EASY):
        reader.click(*_LEVEL_BUTTON)
    reader.take_picture("quick-battle")
    reader.press("s", "b")
    reader.wait(6)
    battle = _Battle(reader, program)
    yield 2

    reader.point(*_ASIDE)
    reader.take_picture("army")
    yield 3

    _scout(battle)
    yield 4

    _march(battle)
    yield 5

    city = next(unit for unit in battle.turn.view.units if unit.is_city)
    battle.select(city)
    battle.click(city.hex)
    reader.take_picture("production")
    reader.press("enter")
    reader.wait(1)
    yield 6

    battle.end_turn()
    if battle.is_asking:
        reader.point(*_ASIDE)
        reader.take_picture("report")
    battle.close_report()
    yield 7

    for _ in tries(6, "sight an enemy"):
        if shots := _shots(battle):
            break
        battle.end_turn()
        battle.close_report()
    tank, target = shots[0]
    battle.select(tank)
    battle.point(target)
    reader.take_picture("forecast")
    battle.click(target)
    yield 8

    for _ in tries(6, "reach a free city"):
        if not _captors(battle):
            _march(battle)
        if captors := _captors(battle):
            break
        battle.end_turn()
        battle.close_report()
    battle.select(captors[0])
    reader.press("s")
    reader.wait(2)
    reader.press("enter")
    reader.wait(6)
    reader.point(*_ASIDE)
    reader.take_picture("capture")
    yield 9

    reader.press("amiga+i")
    yield 10
