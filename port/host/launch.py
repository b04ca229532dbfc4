"""Runs a program to its end, in a window or from a script."""

import sys
from contextlib import closing
from pathlib import Path

from port.errors import InputError, about, printable
from port.folders import user_folder
from port.host.renderers import screen_renderer
from port.host.runner import Runner
from port.host.script import ScriptPlayer, read_script
from port.toolkits.program import Program
from port.toolkits.settings import Settings

_STILL_WORKS = "play --headless --script and every command that opens no window still work"


def _say(text: str) -> None:
    print(printable(text), flush=True)


def run_script(program: Program, script: Path, renderer: str | None) -> None:
    steps = read_script(script)
    render = screen_renderer(renderer)
    with closing(Runner(program, _say)) as runner, about(script):
        player = ScriptPlayer(runner, render)
        for step in steps:
            player.play(step)


def user_settings() -> Settings:
    settings = Settings.read(user_folder("settings.toml"))
    for fault in settings.faults:
        print(f"rasterfront: warning: {printable(fault)}; the usual value is used", file=sys.stderr)
    return settings


def run_window(program: Program, renderer: str | None, casing: bool, settings: Settings) -> None:
    import pyglet

    # Without these, importing pyglet.window needs a display, and a stray GL error becomes an exception.
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    try:
        pyglet.display.get_display()
    except Exception as error:  # each platform has its own, and a missing library is an ImportError
        raise InputError(f"no display to open a window on ({error}); {_STILL_WORKS}") from error
    with closing(Runner(program, _say, settings=settings)) as runner:
        runner.casing = casing
        try:
            from port.host.window import Window

            window = Window(runner, shader=renderer != "software")
        except Exception as error:
            cause = str(error) or type(error).__name__
            raise InputError(
                f"a window needs OpenGL 3.3, which is not here ({cause}); {_STILL_WORKS}"
            ) from error

        def report(text: str) -> None:
            _say(text)
            window.announce(printable(text))

        runner.report = report
        window.run()


def run_program(
    program: Program,
    headless: bool,
    script: Path | None,
    renderer: str | None,
    casing: bool = False,
    settings: Settings | None = None,
) -> None:
    """A script runs the same for everyone, so it goes by no settings."""
    if headless != (script is not None):
        raise InputError("--headless and --script FILE go together")
    if script is None:
        run_window(program, renderer, casing, settings or user_settings())
    else:
        run_script(program, script, renderer)
