"""The pyglet window. It draws only when the screen or its own size has changed."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyglet

from chipset.amiga import Screen
from chipset.arrays import Bytes, Rgb
from chipset.framebuffer import Framebuffer
from chipset.fuzeplus import Lcd
from chipset.geometry import RasterViewport, Rect
from chipset.gl.context import window_context
from chipset.gl.renderer import Renderer
from chipset.gl.scaler import Scaler
from port.frontend import casing, scaling
from port.frontend.banner import banner_area, banner_picture
from port.frontend.gamepad.controls import GamepadControls
from port.frontend.gamepad.devices import GamepadDevices
from port.frontend.icon import icon_pixels
from port.frontend.keyboard import KeyTranslator
from port.frontend.layout import Layout, layout_of
from port.frontend.runner import Runner
from port.frontend.speaker import Speaker
from port.frontend.systems.base import System
from port.toolkits import program
from port.toolkits.clipboard import CLIPBOARD
from port.toolkits.program import Input, MouseButton

_MAX_CATCHING_UP = 0.015
"""The seconds spent on overdue timers between two frames. A slow machine plays slowly, but responds."""
_LINES_A_NOTCH = 3
_ICON, _ICON_DELAY = 128, 0.2
"""The icon's side, and its wait in seconds. pyglet is slow to take one, so the first frame goes before it."""


def _this_system() -> System:
    if sys.platform == "darwin":
        from port.frontend.systems.macos import MacOs as ThisSystem
    elif sys.platform == "win32":
        from port.frontend.systems.windows import Windows as ThisSystem
    else:
        from port.frontend.systems.x11 import X11 as ThisSystem  # noqa: N811
    return ThisSystem()


class Window:
    """Shows a runner's screen, and gives it input and the time. The `on_` methods are pyglet's events."""

    def __init__(self, runner: Runner, shader: bool) -> None:
        self._runner, self._settings, self._scale = runner, runner.settings, runner.settings.scale
        self._system = _this_system()
        config = pyglet.gl.Config(  # type: ignore[abstract]
            double_buffer=True, major_version=3, minor_version=3, forward_compatible=True
        )
        self._window: Any = pyglet.window.Window(
            *self._size(), runner.title, resizable=True, file_drops=True, config=config
        )
        context = window_context()
        self._scaler = Scaler(context)
        self._shaders = Renderer(context) if shader else None
        self._drawn: tuple[tuple[object, ...], Bytes] | None = None
        self._panel: Lcd | None = None
        self._title, self._speaker = runner.title, Speaker(lambda text: runner.report(text))
        self._last_tick = time.monotonic()
        self._keyboard, self._pad = KeyTranslator(self._post), casing.TouchPad()
        self._mouse: tuple[float, float] | None = None
        self._buttons_down: dict[int, MouseButton] = {}
        self._lines_to_scroll = 0.0
        self._is_stopping = False
        self._error: BaseException | None = None
        self._scheduled_tick = self._guarded(self._tick)
        self._gamepad = GamepadControls(runner)
        self._gamepad_devices = GamepadDevices(self._gamepad, self._window, self._on_the_clock)
        self._system.adopt(self._window, self._save_now)
        CLIPBOARD.connect(self._window.get_clipboard_text, self._window.set_clipboard_text)
        events = [name for name in dir(Window) if name.startswith("on_")]
        self._window.push_handlers(**{name: self._guarded(getattr(self, name)) for name in events})

    def run(self) -> None:
        """Run until the program ends or the window is asked to close. A handler's error is raised here."""
        self._wake()
        pyglet.clock.schedule_once(set_icon := self._guarded(self._set_icon), _ICON_DELAY)
        self._system.run_event_loop()
        pyglet.clock.unschedule(self._scheduled_tick)
        pyglet.clock.unschedule(set_icon)
        if self._error:
            raise self._error

    def close(self) -> None:
        self._is_stopping = True
        CLIPBOARD.disconnect()
        self._speaker.close()
        self._gamepad_devices.close()
        self._window.close()

    def ask_to_close(self) -> None:
        """Act as the close button does. Any thread may call this."""
        pyglet.app.platform_event_loop.post_event(self._window, "on_close")

    def announce(self, text: str) -> None:
        self._window.set_caption(f"{self._runner.title} - {text}")

    def _set_icon(self, _elapsed: float) -> None:
        self._window.set_icon(
            pyglet.image.ImageData(_ICON, _ICON, "RGBA", icon_pixels(_ICON)[::-1].tobytes())
        )

    def _guarded(self, handler: Callable[..., None]) -> Callable[..., bool]:
        """Wrap a handler to keep its error for `run`.

        Windows and Cocoa call it by ctypes, which swallows errors.
        """

        def handle(*arguments: object) -> bool:
            try:
                if not self._is_stopping:
                    handler(*arguments)
            except BaseException as error:
                self._error = error
                self._stop()
            return True  # or pyglet's own handlers would follow, which close the window on Escape

        return handle

    def _on_the_clock(self, handler: Callable[..., None]) -> Callable[..., bool]:
        """Wrap a handler that posts to the runner by itself, so that time is kept and the result drawn."""

        def handle(*arguments: object) -> None:
            self._catch_up()
            handler(*arguments)
            self._wake()

        return self._guarded(handle)

    def _stop(self) -> None:
        self._is_stopping = True
        pyglet.app.exit()
        # On M1 Macs, that does nothing while the loop is still starting.
        pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), 0)

    def _save_now(self) -> None:
        """Close the program here and now, since the system will not let `run` return."""
        self._is_stopping = True
        self._runner.close()
        self._stop()

    @property
    def _cased(self) -> bool:
        return self._runner.casing and isinstance(self._runner.screen, Lcd)

    @property
    def _layout(self) -> Layout:
        return layout_of(self._runner.screen, self._cased, self._panel is not None)

    @property
    def _look(self) -> str:
        return "exact" if not self._settings.crt else "lcd" if isinstance(self._runner.screen, Lcd) else "crt"

    def _size(self) -> tuple[int, int]:
        desktop = pyglet.display.get_display().get_default_screen()
        return scaling.opening_size(
            desktop.width, desktop.height, self._system.bars_height(desktop), self._scale
        )

    def _frame_area(self) -> Rect:
        width, height = self._window.get_framebuffer_size()
        desktop_height = round(self._window.screen.height * self._system.pixels_per_unit(self._window))
        return scaling.placement(
            self._layout.outline, max(width, 1), max(height, 1), self._settings.aspect, desktop_height
        )

    def _wake(self, delay: float = 0) -> None:
        pyglet.clock.unschedule(self._scheduled_tick)
        pyglet.clock.schedule_once(self._scheduled_tick, delay)

    def _catch_up(self) -> None:
        now = time.monotonic()
        elapsed, self._last_tick = now - self._last_tick, now
        self._runner.advance(self._runner.now + elapsed, lambda: time.monotonic() - now > _MAX_CATCHING_UP)

    def _tick(self, _elapsed: float) -> None:
        runner = self._runner
        self._keyboard.settle()
        self._catch_up()
        self._gamepad.advance()
        if runner.finished:
            self._stop()
            return
        if runner.title != self._title:
            self._title = runner.title
            self._window.set_caption(runner.title)
        if self._drawn and self._drawn[0][0] is not runner.screen:
            self._show_pointer()
        self._speaker.follow(runner.sound, runner.levels)
        self._follow_settings()
        self._panel = runner.side_panel
        panel = self._panel and self._panel.contents().tobytes()
        strips = [(picture.tobytes(), is_at_top) for picture, is_at_top in self._strips()]
        look, contents = (
            (runner.screen, self._frame_area(), self._pad.held, self._look, panel, strips),
            runner.screen.contents(),
        )
        if self._drawn is None or self._drawn[0] != look or not np.array_equal(self._drawn[1], contents):
            self._drawn = look, contents.copy()
            self._window.set_mouse_visible(not isinstance(runner.screen, Screen))  # its pointer is a sprite
            self._window.draw(0)
        if self._drawn is None:  # the system reported a resize while this was drawing
            self._wake()
        elif deadlines := [each for each in (runner.deadline, self._gamepad.deadline) if each is not None]:
            self._wake(max(min(deadlines) - runner.now - (time.monotonic() - self._last_tick), 0))

    def _strips(self) -> list[tuple[Rgb, bool]]:
        """The banner and the on-screen keyboard, if they are on show, and whether each is at the top."""
        lines, keys = self._runner.banner + self._gamepad.notice, self._gamepad.keyboard_picture
        is_at_top = self._gamepad.keyboard.is_at_top
        strips = [] if keys is None else [(keys, is_at_top)]
        return [*strips, (banner_picture(lines), bool(strips) and not is_at_top)] if lines else strips

    def _follow_settings(self) -> None:
        # On X11 the switch makes a new window, which would miss the release of the key that asked for it.
        if self._settings.full_screen != self._window.fullscreen and not self._keyboard.is_key_down:
            self._system.set_full_screen(self._window, self._settings.full_screen)
            self._forget_keys()
        if self._scale != self._settings.scale and not self._window.fullscreen:
            self._scale = self._settings.scale
            self._system.resize(self._window, *self._size())

    def _show_pointer(self) -> None:
        """Put a new screen's pointer where the last one was. Its own sprite has heard no move yet."""
        if isinstance(screen := self._runner.screen, Screen):
            if self._gamepad.has_pointer:
                screen.place_sprite(self._gamepad.pointer)
            elif self._mouse:
                screen.place_sprite(self._pixel(*self._mouse))

    def _post(self, event: Input) -> None:
        self._catch_up()
        self._runner.post(event)
        self._wake()

    def _point(self, event: casing.Pointing) -> None:
        if (panel := self._layout.panel) and event.x >= panel.x and not isinstance(event, program.MouseUp):
            return
        if (meant := self._pad.interpret(event) if self._cased else event) is not None:
            self._post(meant)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        from_top = self._window.get_framebuffer_size()[1] + self._system.top_row - int(y // 1)
        return scaling.screen_pixel(self._layout.outline, self._frame_area(), x, from_top)

    def _forget_keys(self) -> None:
        """Take every key to be up.

        On X11, pyglet drops the next press of any key whose release it has missed.
        """
        self._keyboard.forget()
        getattr(self._window, "pressed_keys", set()).clear()

    def on_draw(self) -> None:
        screen, size = self._runner.screen, self._window.get_framebuffer_size()
        if min(size) <= 0:
            return
        shaders, area = self._shaders, self._frame_area()
        raster = shaders.draw(screen) if shaders and not isinstance(screen, Framebuffer) else screen.frame()
        self._scaler.clear(size)
        layout = self._layout
        if layout.player:
            self._scaler.draw(
                casing.picture(self._pad.held), casing.OUTLINE, layout.placed(layout.player, area), size
            )
        if layout.panel and self._panel:
            columns = self._panel.viewport._replace(width=layout.panel.width)
            self._scaler.draw(
                self._panel.frame(), columns, layout.placed(layout.panel, area), size, self._look
            )
        whole, area = screen.viewport._replace(x=0, y=0, step=1), layout.placed(layout.screen, area)
        self._scaler.draw(raster, screen.viewport if self._shaders else whole, area, size, self._look)
        for picture, is_at_top in self._strips():
            whole = RasterViewport(0, 0, picture.shape[1], len(picture), 1, 1)
            self._scaler.draw(picture, whole, banner_area(picture, size, is_at_top), size)

    def on_expose(self, *_: object) -> None:
        self._drawn = None
        self._wake()

    on_resize = on_scale = on_show = on_expose

    def on_close(self) -> None:
        self._stop()

    def on_activate(self) -> None:
        self._gamepad_devices.has_focus = True

    def on_deactivate(self) -> None:
        self._gamepad_devices.has_focus = False
        self._keyboard.settle()
        self._forget_keys()
        self._pad.held = None
        self._post(program.FocusLost())
        self._gamepad.let_go()

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        self._keyboard.press(symbol, modifiers)
        self._wake()

    def on_key_release(self, symbol: int | None, _modifiers: int) -> None:
        self._keyboard.release(symbol)
        self._wake()

    def on_text(self, text: str) -> None:
        self._keyboard.text(text)
        self._wake()

    def on_text_motion(self, motion: int) -> None:
        self._keyboard.motion(motion)

    on_text_motion_select = on_text_motion

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        self._mouse = x, y
        self._gamepad.follow_mouse(*self._pixel(x, y))
        self._point(program.MouseMove(*self._pixel(x, y)))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if meant := self._system.mouse_button(button, modifiers):
            self._buttons_down[button] = meant
            self._point(program.MouseDown(*self._pixel(x, y), meant))

    def on_mouse_release(self, x: float, y: float, button: int, _modifiers: int) -> None:
        if meant := self._buttons_down.pop(button, None):
            self._point(program.MouseUp(*self._pixel(x, y), meant))

    def on_mouse_scroll(self, _x: float, _y: float, _across: float, up: float) -> None:
        """Scroll by whole lines. A trackpad sends fractions of a notch, which add up."""
        self._lines_to_scroll -= _LINES_A_NOTCH * up * self._system.scroll_direction
        if lines := round(self._lines_to_scroll):
            self._lines_to_scroll -= lines
            self._post(program.Wheel(lines))

    def on_file_drop(self, _x: int, _y: int, paths: list[str]) -> None:
        if paths:
            self._post(program.Dropped(Path(paths[0])))
