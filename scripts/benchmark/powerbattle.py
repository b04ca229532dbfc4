"""PowerBattle's speed with every player at the limit of units, and its memory in a long game."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.engine.host import MatchHost
from port.engine.saves import write_save
from port.frontend.runner import Runner
from port.games.powerbattle import opponent
from port.games.powerbattle.program import PowerBattleProgram
from port.games.powerbattle.rules import sight
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.rule_sets import RULE_SETS
from port.games.powerbattle.rules.tables import BUILDABLE
from port.toolkits.assets import Assets
from port.toolkits.launch import Launch
from port.toolkits.program import KeyDown, KeyUp, Typed
from scripts.benchmark.measure import median_ms, peak_megabytes, report, report_time

_UNITS = 240
_LONG_GAME = 300
"""In turns."""


def _crowded(seats: list[Controller], rules: str = "program") -> PowerBattle:
    game, chance = PowerBattle.factory_for({"rules": rules})(1, seats), Chance(1)
    world, state = game.world, game.state
    state.round, state.turns_left = 9, 1
    for seat, player in enumerate(state.players):
        player.turns, player.known.cells[:] = 30, state.tiles.cells
        for city in world.owned(seat):
            city.product = 2 * city.is_city
        for _ in range(_UNITS - len(world.owned(seat))):
            while world.at(hex := chance.below(world.geometry.count)):
                pass
            kinds = [
                kind for kind in BUILDABLE if state.tables.units[kind].movement & world.terrain(hex).allows
            ]
            world.create(seat, chance.choice(kinds), hex)
    for seat in range(len(seats)):
        sight.recompute_sight(world, seat)
    return game


def _computers_turn(level: Controller, players: int, rules: str, most: int) -> None:
    """Everyone's units are strewn over the whole map, so most have a fight at hand. Nothing is cached yet."""
    seats: list[Controller] = [level] * players
    game = _crowded(seats, rules)

    def set_up() -> None:
        nonlocal game
        game = _crowded(seats, rules)

    def turn() -> None:
        host = MatchHost(game, opponent.create)
        while game.deciding_seat == 0:
            host.step()

    name = f"PowerBattle: {level}'s turn, {players} x 240 units, {rules}"
    report_time(name, median_ms(turn, 5, set_up), most)


def _long_game() -> tuple[float, int, int]:
    """The peak of megabytes, the turns played, and the units at the end."""
    game = PowerBattle.generated(1, ["hard"] * 8, 124, 124)
    MatchHost(game, opponent.create).run(_LONG_GAME)
    return peak_megabytes(), min(game.turn[0], _LONG_GAME), len(game.state.units)


def memory() -> None:
    if sys.platform != "linux":
        report("PowerBattle: memory", "not run: needs Linux")
        return
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        peak, turns, units = pool.submit(_long_game).result()
    name = f"PowerBattle: 8 hard on 124 x 124, {turns} turns, {units} units"
    report(name, f"{peak:.0f} MB", "300 MB", peak < 300)


def run() -> None:
    for players, most in (2, 300), (8, 700):
        for rules in RULE_SETS:
            _computers_turn("hard", players, rules, most)
            _computers_turn("expert", players, rules, 1500)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_save(folder / "game.json", _crowded(["human"] * 8), {})
        launch = Launch(
            folder / "saves", Assets(), load=folder / "game.json", mode="pal-hires-laced-overscan"
        )
        program = PowerBattleProgram(launch)
        runner = Runner(program, print)

        def settle(*keys: str) -> None:
            for key in keys:
                runner.post(KeyDown(key))
                runner.post(KeyUp(key))
            runner.advance(runner.now + 0.2)

        def take_the_turn() -> None:
            settle("b")
            runner.advance(runner.now + 600)
            if program.display.desktop.layers.any_open:  # the report
                settle("enter")

        def to_frame(event: KeyDown | Typed) -> None:
            runner.post(event)
            runner.screen.frame()

        def end_the_turn() -> None:
            to_frame(Typed("*"))  # which asks first, as units are idle
            to_frame(Typed("*"))

        settle("enter")
        for key in ("right", "up"):
            report_time(
                f"PowerBattle: scrolling one step {key}",
                median_ms(partial(to_frame, KeyDown(key)), 40, settle),
                7,
            )
        game = program.game
        assert game
        turns = sum(player.turns for player in game.state.players)
        milliseconds = median_ms(end_the_turn, 16, take_the_turn)
        assert sum(player.turns for player in game.state.players) == turns + 16
        report_time("PowerBattle: ending a turn, 8 x 240 units, autosaved", milliseconds, 100)
