"""Finds pyglet's controllers and joysticks whenever they are plugged in, and passes on what they do."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any
from weakref import WeakSet

import pyglet

from port.errors import printable
from port.frontend.gamepad.controls import GamepadControls
from port.toolkits.gamepad import BUTTONS

_FIRST_SCAN, _NEXT_SCAN = 0.5, 2.0
"""Seconds. The first scan is slow on Windows, so it comes after the first frame."""
_TRIGGER_DOWN, _TRIGGER_UP = 0.6, 0.3
_LONGEST_NAME = 40


def _load_drivers() -> None:
    try:
        import_module("pyglet.input")
    except AttributeError:  # an XInput that lacks a function, as Wine's does; DirectInput sees those pads too
        pyglet.options.win32_disable_xinput = True
        import_module("pyglet.input")


def _names(devices: list[Any]) -> list[str]:
    return sorted(str(each.device.name) for each in devices)


class GamepadDevices:
    """The open controllers and joysticks. The `on_` methods are their events."""

    def __init__(
        self,
        controls: GamepadControls,
        window: Any,
        as_handler: Callable[[Callable[..., None]], Callable[..., object]],
    ) -> None:
        """`as_handler` wraps whatever calls on the controls, so that the window can keep its clock."""
        self._controls, self._window, self._as_handler = controls, window, as_handler
        self._handlers = {
            name: as_handler(getattr(self, name)) for name in dir(self) if name.startswith("on_")
        }
        self._manager: Any = None
        self._controllers: list[Any] = []
        self._joysticks: list[Any] = []
        """The devices that pyglet has no controller's mapping for, such as a retro joystick."""
        self._refused: WeakSet[Any] = WeakSet()
        self.has_focus = True
        """A device is heard in every window at once, so only the one with the focus heeds it."""
        pyglet.clock.schedule_once(self._scan, _FIRST_SCAN)

    def close(self) -> None:
        pyglet.clock.unschedule(self._scan)
        self._close(self._controllers + self._joysticks)

    def _scan(self, *_: object) -> None:
        """Open what is new and close what has gone. pyglet has no event for joysticks, so this repeats."""
        pyglet.clock.unschedule(self._scan)
        try:
            with warnings.catch_warnings(action="ignore"):  # of devices that it has no mapping for
                self._update()
        except FileNotFoundError:  # a Linux with no input devices at all
            return
        except Exception as error:  # each system's drivers have their own, and play can go on without them
            self._as_handler(self._controls.announce)(f"Gamepads cannot be used: {printable(error)}")
            return
        pyglet.clock.schedule_once(self._scan, _NEXT_SCAN)

    def _update(self) -> None:
        if self._manager is None:
            _load_drivers()
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self._scan, on_disconnect=self._scan)
        controllers = self._manager.get_controllers()
        self._replace(self._controllers, controllers)
        self._controllers, mapped = controllers, _names(controllers)
        found = pyglet.input.get_joysticks()  # new objects each time, so they are told apart by name
        joysticks = [each for each in found if str(each.device.name) not in mapped]
        was_unplugged = any(not (each.device.is_open or each in self._refused) for each in self._joysticks)
        if was_unplugged or _names(joysticks) != _names(self._joysticks):
            self._replace(self._joysticks, joysticks)
            self._joysticks = joysticks
        for spare in set(found) - set(self._joysticks):  # on macOS, each would go on hearing its device
            getattr(getattr(spare.device, "device", None), "value_observers", set()).discard(spare.device)

    def _replace(self, old: list[Any], new: list[Any]) -> None:
        if gone := [each for each in old if each not in new]:
            self._close(gone)
            self._as_handler(self._controls.let_go)()
        for each in new:
            if each not in old:
                self._open(each)

    def _open(self, device: Any) -> None:
        name = printable(device.device.name or "A gamepad")[:_LONGEST_NAME]
        try:
            device.open(self._window)
        except (pyglet.input.DeviceException, OSError) as error:
            self._refused.add(device)
            self._as_handler(self._controls.announce)(f"{name} cannot be opened: {printable(error)}")
            return
        device.push_handlers(**{event: self._handlers[event] for event in self._events_of(device)})
        # On Windows each scan makes a joystick on the same controls, whose handlers would replace these.
        for control in device.device.get_controls():
            control.push_handlers()
        self._as_handler(self._controls.greet)(name)

    def _events_of(self, device: Any) -> set[str]:
        return self._handlers.keys() & set(device.event_types)

    def _close(self, devices: list[Any]) -> None:
        for device in devices:
            device.remove_handlers(**{event: self._handlers[event] for event in self._events_of(device)})
            with suppress(OSError):  # it has been unplugged
                device.close()

    def _tilt(self, stick: str, across: float, up: float) -> None:
        if self.has_focus:
            self._controls.tilt(stick, (across, -up))

    def on_button_press(self, _controller: object, button: str) -> None:
        if self.has_focus:
            self._controls.press(button)

    def on_button_release(self, _controller: object, button: str) -> None:
        self._controls.release(button)

    def on_trigger_motion(self, controller: object, trigger: str, value: float) -> None:
        if value > _TRIGGER_DOWN:
            self.on_button_press(controller, trigger)
        elif value < _TRIGGER_UP:
            self.on_button_release(controller, trigger)

    def on_stick_motion(self, _controller: object, stick: str, vector: Any) -> None:
        self._tilt(stick, vector.x, vector.y)

    def on_dpad_motion(self, _controller: object, vector: Any) -> None:
        self._tilt("dpad", vector.x, vector.y)

    def on_joybutton_press(self, joystick: object, number: int) -> None:
        if number < len(BUTTONS):
            self.on_button_press(joystick, list(BUTTONS)[number])

    def on_joybutton_release(self, joystick: object, number: int) -> None:
        if number < len(BUTTONS):
            self.on_button_release(joystick, list(BUTTONS)[number])

    def on_joyaxis_motion(self, joystick: Any, axis: str, _value: float) -> None:
        if axis in ("x", "y"):
            self._tilt("leftstick", joystick.x, -joystick.y)
        elif axis in ("hat_x", "hat_y"):
            self._tilt("dpad", joystick.hat_x, joystick.hat_y)

    def on_joyhat_motion(self, _joystick: object, across: float, up: float) -> None:
        self._tilt("dpad", across, up)
