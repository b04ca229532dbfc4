"""Runs a program to its end, in a window or from a script."""

import locale
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from port.errors import InputError, error_context, printable
from port.folders import user_folder
from port.frontend.audio_recorder import AudioRecorder
from port.frontend.quit_request import deferring_signals
from port.frontend.renderers import screen_renderer
from port.frontend.runner import Runner
from port.frontend.script import ScriptPlayer, read_script
from port.streams import OutputClosedError
from port.toolkits.program import Program
from port.toolkits.settings import Settings

if TYPE_CHECKING:
    from port.frontend.window import Window

_NO_OPENGL = "a window needs OpenGL 3.3, which is not here"
_STILL_WORKS = "play --headless --script and every command that opens no window still work"


def _say(text: str) -> None:
    """Print a report. A program plays on if that cannot be done."""
    with suppress(OutputClosedError, InputError):
        print(printable(text), flush=True)


def run_script(program: Program, script: Path, renderer: str | None, audio: Path | None = None) -> None:
    steps = read_script(script)
    render = screen_renderer(renderer)
    with deferring_signals() as quit_request, closing(Runner(program, _say)) as runner, error_context(script):
        runner.recorder = AudioRecorder() if audio else None
        player = ScriptPlayer(runner, render, quit_request.is_requested)
        for step in steps:
            if quit_request.is_requested():
                break
            player.play(step)
        runner.record_until_now()
    if audio and runner.recorder:
        runner.recorder.write(audio)


def user_settings() -> Settings:
    """Read the user's settings, and warn of each fault in them."""
    settings = Settings.read(user_folder("settings.toml"))
    for fault in settings.faults:
        print(f"rasterfront: warning: {printable(fault)}; the usual value is used", file=sys.stderr)
    return settings


@contextmanager
def _needing(what: str) -> Iterator[None]:
    """Report any failure as the lack of something. Each platform has its own errors."""
    try:
        yield
    except Exception as error:
        raise InputError(f"{what} ({str(error) or type(error).__name__}); {_STILL_WORKS}") from error


def _start_pyglet() -> None:
    import pyglet

    if sys.platform == "linux" and not re.search("(?i)utf-?8", locale.setlocale(locale.LC_CTYPE)):
        with suppress(locale.Error):  # in such a locale, pyglet fails on any key outside ASCII
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    # Windows gives OpenGL 3.3 only through a context that already exists, which is the shadow window's job.
    pyglet.options.shadow_window = sys.platform == "win32"
    pyglet.options.debug_gl = False  # or a stray GL error becomes an exception
    with _needing(_NO_OPENGL if pyglet.options.shadow_window else "no display to open a window on"):
        pyglet.display.get_display()
        import pyglet.app  # on macOS this takes over SIGINT and SIGTERM, so it must come before we do


def _open_window(runner: Runner, shader: bool) -> "Window":
    with _needing(_NO_OPENGL):
        from port.frontend.window import Window

        window = Window(runner, shader)

    def report(text: str) -> None:
        _say(text)
        window.announce(printable(text))

    runner.report = report
    return window


def run_window(program: Program, renderer: str | None, casing: bool, settings: Settings) -> None:
    _start_pyglet()
    with deferring_signals() as quit_request, closing(Runner(program, _say, settings=settings)) as runner:
        runner.casing = casing
        window = _open_window(runner, shader=renderer != "software")
        # The program saves first, in case the window's system has already gone.
        with closing(window), closing(runner), quit_request.waking(window.ask_to_close):
            window.run()


def run_program(
    program: Program,
    headless: bool,
    script: Path | None,
    renderer: str | None,
    casing: bool = False,
    settings: Settings | None = None,
    audio: Path | None = None,
) -> None:
    """Run a program in a window, or from a script with the default settings. A signal lets it save first."""
    if headless != (script is not None):
        raise InputError("--headless and --script FILE go together")
    if script is None:
        run_window(program, renderer, casing, settings or user_settings())
    else:
        run_script(program, script, renderer, audio)
