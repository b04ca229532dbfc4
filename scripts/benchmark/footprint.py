"""Starting up, and memory. Each is measured in a process of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from port import games
from scripts.benchmark.measure import peak_megabytes, report, x_server
from scripts.environment import ROOT

_AT_THE_FIRST_FRAME = """
import os, pyglet
pyglet.options.shadow_window = False
pyglet.options.debug_gl = False
import pyglet.window
flip = pyglet.window.Window.flip
pyglet.window.Window.flip = lambda self: (flip(self), os._exit(0))
"""
_BARE = """
import moderngl, numpy
config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)
window = pyglet.window.Window(1280, 1024, config=config)
moderngl.create_context(require=330).clear()
window.flip()
"""
_LAUNCHER = "from port.cli.main import main; main([])"
_HELP = """
import contextlib, io, sys
from port.cli.main import main
with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
    main(["--help"])
print(*sorted({"numpy", "pyglet"} & sys.modules.keys()))
"""
_EVENTS = 1500
_FLAT = 5
"""Megabytes that the allocator may wander by."""


def _python(code: str, **environment: str) -> str:
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"RASTERFRONT_HOME": home, "OPENBLAS_NUM_THREADS": "1", **environment}
        command = [sys.executable, "-c", code]
        return subprocess.run(
            command, cwd=ROOT, env=settings, check=True, capture_output=True, text=True
        ).stdout


def _start_up(display: str) -> None:
    times: dict[str, list[float]] = {_BARE: [], _LAUNCHER: []}
    for code in [*times] * 9:
        start = time.perf_counter()
        _python(_AT_THE_FIRST_FRAME + code, DISPLAY=display)
        times[code].append(time.perf_counter() - start)
    bare, ours = map(statistics.median, times.values())
    report("a bare pyglet, moderngl and numpy window", f"{bare:.2f} s")
    report(
        "start to the launcher's first frame", f"{ours:.2f} s = {ours / bare:.2f}x", "2x", ours <= 2 * bare
    )


def _resident() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def frames() -> Iterator[float]:
    """Megabytes after 1,000 changed frames in 32 modes, through the shader; then 10,000 and 100 more."""
    import numpy as np

    from chipset.amiga import MODES, Screen
    from port.frontend.renderers import offscreen_shaders

    shaders, names, dot = offscreen_shaders(), list(MODES), np.ones((8, 8), np.uint8)
    for modes, each in ((len(names), 32), (100, 100)):
        for number in range(modes):
            screen = Screen(names[number % len(names)])
            for frame in range(each):
                screen.bitmap.write(frame, frame, dot)
                shaders.draw(screen)
                shaders.context.finish()
        yield _resident()


def play(name: str) -> float:
    """The most megabytes that the real window's process takes, while a monkey plays a game in it."""
    import random

    import pyglet

    from port.frontend.runner import Runner
    from port.frontend.window import Window
    from scripts import monkey
    from scripts.sandbox import sandbox

    with sandbox() as folder:
        chance, sent = random.Random(1), 0
        while sent < _EVENTS:
            runner = Runner(monkey.start(name, folder, sent), lambda _: None)
            window = Window(runner, shader=True)
            while sent < _EVENTS and not runner.finished:
                if sent % 40 == 0:
                    window.on_draw()
                monkey.poke(runner, chance)
                sent += 1
            for each in list(pyglet.app.windows):
                each.close()
    return peak_megabytes()


def run() -> None:
    heavy = _python(_HELP).strip()
    report("--help imports", heavy or "neither", "not numpy or pyglet", not heavy)
    with x_server("start-up and memory") as display:
        if display is None:
            return
        _start_up(display)
        measured = "from scripts.benchmark import footprint as f; print({})"
        before, after = map(float, _python(measured.format("*f.frames()")).split())
        figure = f"{before:.0f} to {after:.0f} MB"
        report("memory over 10,000 frames and 100 mode changes", figure, "flat", after - before < _FLAT)
        for name in games.NAMES:
            peak = float(_python(measured.format(f"f.play({name!r})"), DISPLAY=display))
            report(f"most memory in {name}", f"{peak:.0f} MB", "300 MB", peak < 300)
