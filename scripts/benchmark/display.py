"""The renderers, a click's way to the finished frame, and the idle window."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from chipset.amiga import Screen
from port.engine.host import MatchHost
from port.engine.saves import write_save
from port.errors import InputError
from port.frontend.renderers import offscreen_renderer
from port.frontend.runner import Runner
from port.games import program_of
from port.games.steel_fortress import opponent
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.screens import game_map
from port.toolkits.assets import Assets
from port.toolkits.launch import Launch
from port.toolkits.program import KeyDown, MouseDown, MouseUp
from scripts.benchmark.measure import median_ms, report, report_time, x_server
from scripts.environment import ROOT


def _mid_game(folder: Path) -> tuple[Path, int, int]:
    """A saved game of six people, and two territories between which the first can attack."""
    game = SteelFortress.start(1, ["normal"] * 6)
    MatchHost(game, opponent.create).run(last_round=1)
    state = game.state
    for player in state.players:
        player.controller = "human"
    source = state.players[0].fortress or 0
    target = next(each for each in EUROPE.neighbours[source] if state.owners[each] != 0)
    state.armies[source] = state.armies[target] = 90
    write_save(folder / "game.json", game, {})
    return folder / "game.json", source, target


def _clicks(folder: Path) -> None:
    save, source, target = _mid_game(folder)
    runner = Runner(program_of("steel-fortress", Launch(folder, Assets(), load=save)), print)
    screen = runner.screen
    assert isinstance(screen, Screen)

    def press(*names: str) -> None:
        for name in names:
            runner.post(KeyDown(name))

    def click(point: tuple[int, int]) -> None:
        runner.post(MouseDown(*point))
        runner.post(MouseUp(*point))

    def change() -> None:
        screen.machine.ram.bytes[screen.bitmap.address] ^= 0xFF
        screen.place_sprite((time.perf_counter_ns() % 600, 200))

    def timed(name: str, action: Callable[[], None], before: Callable[[], None] | None = None) -> None:
        def to_frame() -> None:
            action()
            screen.frame()

        report_time(f"click to frame: {name}", median_ms(to_frame, 60, before), 7)

    def select() -> None:
        press("escape", "escape")
        click(game_map.centre(EUROPE, source))

    press("escape")
    report_time("changed PAL hires-laced frame, numpy", median_ms(screen.frame, 300, change), 2.5)
    timed("choosing a territory", partial(click, game_map.centre(EUROPE, source)), partial(press, "escape"))
    timed("opening the attack requester", partial(click, game_map.centre(EUROPE, target)), select)
    timed("one attack", partial(press, "a"))
    timed("opening the menus", partial(click, (30, 5)), partial(press, "escape"))
    try:
        shader = offscreen_renderer("gl")
        frame = median_ms(lambda: shader(screen.machine.scan()), 60, change)
        report_time("changed frame, shader, with read-back", frame)
    except InputError as error:
        report("changed frame, shader", f"not run: {error}")


def _idle_window(folder: Path) -> None:
    name, seconds = "idle window", 10
    command = [sys.executable, "-m", "port", "play", "steel-fortress", "--load", str(folder / "game.json")]
    with x_server(name) as display:
        if display is None:
            return
        environment = os.environ | {"DISPLAY": display, "RASTERFRONT_HOME": str(folder)}
        with subprocess.Popen(command, cwd=ROOT, env=environment) as game:

            def cpu_seconds() -> float:
                fields = Path(f"/proc/{game.pid}/stat").read_text().rpartition(")")[2].split()
                return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

            time.sleep(5)
            before = cpu_seconds()
            time.sleep(seconds)
            share, alive = (cpu_seconds() - before) / seconds, game.poll() is None
            game.terminate()
    report(name, f"{share:.1%} of a core" if alive else "it did not open", "under 2%", alive and share < 0.02)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _clicks(Path(folder))
        _idle_window(Path(folder))
