"""The pyglet window. It draws only when the screen or its own size has changed."""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pyglet

from chipset.amiga import Screen
from chipset.arrays import Bytes
from chipset.fuzeplus import Lcd
from chipset.geometry import Rect, Viewport
from chipset.gl.context import window_context
from chipset.gl.renderer import Renderer
from chipset.gl.scaler import Scaler
from port.host import casing, scaling
from port.host.keyboard import PAD_WITHOUT_NUM_LOCK, key_down, key_name
from port.host.runner import Runner
from port.host.speaker import Speaker
from port.host.x11_drops import accept_short_offers
from port.toolkits import program
from port.toolkits.program import Button, Input, KeyDown

_BUTTONS: dict[int, Button] = {pyglet.window.mouse.LEFT: "left", pyglet.window.mouse.RIGHT: "right"}
_MOST_CATCHING_UP = 0.015
"""Seconds of overdue timers run between two frames. A slow machine slows the game and stays responsive."""


class Window:
    def __init__(self, runner: Runner, shader: bool) -> None:
        self._runner, self._settings, self._scale = runner, runner.settings, runner.settings.scale
        config = pyglet.gl.Config(  # type: ignore[abstract]
            double_buffer=True, major_version=3, minor_version=3, forward_compatible=True
        )
        self._window: Any = pyglet.window.Window(
            *self._size(), runner.title, resizable=True, file_drops=True, config=config
        )
        accept_short_offers(self._window)
        context = window_context()
        self._scaler = Scaler(context)
        self._shaders = Renderer(context) if shader else None
        self._drawn: tuple[tuple[object, ...], Bytes] | None = None
        self._title, self._speaker = runner.title, Speaker()
        self._last_tick = time.monotonic()
        self._repeating: KeyDown | None = None
        self._key_is_fresh = self._key_is_down = False
        self._mouse: tuple[float, float] | None = None
        self._pad = casing.TouchPad()
        self._window.push_handlers(self)

    def run(self) -> None:
        self._wake()
        # With no interval pyglet spins on Apple silicon, so there it gets a slow one.
        pyglet.app.run(0.5 if sys.platform == "darwin" else None)

    @property
    def _cased(self) -> bool:
        return self._runner.casing and isinstance(self._runner.screen, Lcd)

    @property
    def _outline(self) -> Viewport:
        """Of all that is shown."""
        return casing.OUTLINE if self._cased else self._runner.screen.viewport

    @property
    def _look(self) -> str:
        return "exact" if not self._settings.crt else "lcd" if isinstance(self._runner.screen, Lcd) else "crt"

    def _size(self) -> tuple[int, int]:
        desktop = pyglet.display.get_display().get_default_screen()
        return scaling.opening_size(self._outline, desktop.width, desktop.height, self._scale)

    def _place(self) -> Rect:
        width, height = self._window.get_framebuffer_size()
        return scaling.placement(
            self._outline, max(width, 1), max(height, 1), self._settings.aspect == "true"
        )

    def _wake(self, delay: float = 0) -> None:
        pyglet.clock.unschedule(self._tick)
        pyglet.clock.schedule_once(self._tick, delay)

    def _catch_up(self) -> None:
        runner, now = self._runner, time.monotonic()
        elapsed, self._last_tick = now - self._last_tick, now
        target = runner.now + elapsed
        while (due := runner.deadline) is not None and due < target:
            runner.advance(max(due, runner.now))
            if time.monotonic() - now > _MOST_CATCHING_UP:
                return
        runner.advance(target)

    def _tick(self, _elapsed: float) -> None:
        runner = self._runner
        self._catch_up()
        if runner.finished:
            pyglet.app.exit()
            return
        if runner.title != self._title:
            self._title = runner.title
            self._window.set_caption(runner.title)
        if self._mouse and self._drawn and self._drawn[0][0] is not runner.screen:
            self._show_pointer(*self._mouse)
        self._speaker.follow(runner.sound, self._settings.volume / 100)
        if self._scale != self._settings.scale and not self._window.fullscreen:
            self._scale = self._settings.scale
            self._window.set_size(*self._size())
        # The switch makes a new window, which would miss the release of the key that asked for it.
        if self._settings.full_screen != self._window.fullscreen and not self._key_is_down:
            self._window.set_fullscreen(self._settings.full_screen)
            self._forget_keys()
        look, contents = (runner.screen, self._place(), self._pad.held, self._look), runner.screen.contents()
        if self._drawn is None or self._drawn[0] != look or not np.array_equal(self._drawn[1], contents):
            self._drawn = look, contents.copy()
            self._window.set_mouse_visible(isinstance(runner.screen, Lcd))  # an Amiga's pointer is a sprite
            self._window.draw(0)
        if runner.deadline is not None:
            self._wake(max(runner.deadline - runner.now - (time.monotonic() - self._last_tick), 0))

    def _show_pointer(self, x: float, y: float) -> None:
        """Another screen has its own sprite, which has yet to hear where the mouse is."""
        if isinstance(screen := self._runner.screen, Screen):
            screen.place_sprite(self._pixel(x, y))

    def _post(self, event: Input) -> None:
        self._catch_up()
        self._runner.post(event)
        self._wake()

    def _point(self, event: casing.Pointing) -> None:
        if (meant := self._pad.interpret(event) if self._cased else event) is not None:
            self._post(meant)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        from_top = self._window.get_framebuffer_size()[1] - 1 - int(y // 1)
        return scaling.screen_pixel(self._outline, self._place(), x, from_top)

    def on_draw(self) -> None:
        screen, size = self._runner.screen, self._window.get_framebuffer_size()
        if min(size) <= 0:
            return
        raster, place = self._shaders.draw(screen) if self._shaders else screen.frame(), self._place()
        self._scaler.clear(size)
        if self._cased:
            self._scaler.draw(casing.picture(self._pad.held), casing.OUTLINE, place, size)
            place = casing.screen_place(place)
        whole = screen.viewport._replace(x=0, y=0, step=1)
        self._scaler.draw(raster, screen.viewport if self._shaders else whole, place, size, self._look)

    def on_expose(self, *_: object) -> None:
        self._drawn = None
        self._wake()

    on_resize = on_scale = on_show = on_expose

    def on_close(self) -> bool:
        pyglet.app.exit()
        return True

    def _forget_keys(self) -> None:
        """On X11, pyglet drops the next press of any key whose release it has missed."""
        self._repeating, self._key_is_down = None, False
        getattr(self._window, "pressed_keys", set()).clear()

    def on_deactivate(self) -> None:
        self._forget_keys()
        self._pad.held = None
        self._post(program.FocusLost())

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._repeating = key = key_down(symbol, modifiers)
        self._key_is_fresh = self._key_is_down = key is not None
        if key:
            self._post(key)
        elif digit := PAD_WITHOUT_NUM_LOCK.get(symbol):
            for event in (KeyDown(digit), program.Typed(digit), program.KeyUp(digit)):
                self._post(event)
        return True

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        self._key_is_down = False
        self._wake()
        if name := key_name(symbol):
            self._post(program.KeyUp(name))

    def on_text(self, text: str) -> None:
        if self._repeating and self._repeating.amiga and self._key_is_fresh:
            return
        for character in filter(str.isprintable, text):
            name = "space" if character == " " else character.lower()
            repeated = self._repeating is not None and self._repeating.name == name
            if not (self._key_is_fresh or repeated):  # a dead key's result, or a key with no name
                self._post(KeyDown(name))
            self._key_is_fresh = False
            self._post(program.Typed(character))

    def on_text_motion(self, _motion: int) -> None:
        """pyglet repeats this, and not the key press, while an arrow or Backspace is held."""
        if self._repeating and not self._key_is_fresh:
            self._post(self._repeating)
        self._key_is_fresh = False

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        self._mouse = x, y
        self._point(program.MouseMove(*self._pixel(x, y)))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, _modifiers: int) -> None:
        if button in _BUTTONS:
            self._point(program.MouseDown(*self._pixel(x, y), _BUTTONS[button]))

    def on_mouse_release(self, x: float, y: float, button: int, _modifiers: int) -> None:
        if button in _BUTTONS:
            self._point(program.MouseUp(*self._pixel(x, y), _BUTTONS[button]))

    def on_mouse_scroll(self, _x: float, _y: float, _across: float, up: float) -> None:
        if lines := round(-3 * up):
            self._post(program.Wheel(lines))

    def on_file_drop(self, _x: int, _y: int, paths: list[str]) -> None:
        if paths:
            self._post(program.Dropped(Path(paths[0])))

    def announce(self, text: str) -> None:
        self._window.set_caption(f"{self._runner.title} - {text}")
