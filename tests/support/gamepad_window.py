"""Works the launcher in a real window with made-up devices. Run it as a process of its own."""

import pyglet

pyglet.options.shadow_window = False

from pyglet.input import base  # noqa: E402
from pyglet.input.controller import Relation  # noqa: E402

from port.frontend.gamepad import devices  # noqa: E402
from port.frontend.runner import Runner  # noqa: E402
from port.frontend.window import Window  # noqa: E402
from port.toolkits.settings import Settings  # noqa: E402
from port.tools.launcher.program import Launcher  # noqa: E402


class Device(base.Device):
    def __init__(self, name, refuses=False):
        super().__init__(None, name)
        self.x, self.y = (base.AbsoluteAxis(axis, -100, 100) for axis in "xy")
        self.buttons, self._refuses = [base.Button(str(number)) for number in range(4)], refuses

    def get_controls(self):
        return [self.x, self.y, *self.buttons]

    def open(self, window=None, exclusive=False):
        if self._refuses:
            raise base.DeviceOpenException("Permission denied")
        super().open(window, exclusive)

    def tap(self, number):
        self.buttons[number].value = True
        self.buttons[number].value = False


class Manager(base.ControllerManager):
    def get_controllers(self):
        return list(controllers)


def play(window, launcher):
    """Yields what has to come true before each next step."""
    controls, pad, stick = window._gamepad, Device("Pad"), Device("Stick")
    mapping = {name: Relation("button", number) for number, name in enumerate("abxy")}
    mapping |= {"name": "Pad", "leftx": Relation("axis", 0), "lefty": Relation("axis", 1)}
    yield lambda: window._gamepad_devices._manager
    plugged.append(pad)
    controllers.append(base.Controller(pad, mapping))
    manager.dispatch_event("on_connect", controllers[0])
    assert controls.notice[0].startswith("Pad is ready. A chooses")
    pad.y.value = -100
    yield lambda: controls.pointer[1] < 100
    pad.y.value, pad.x.value = 0, -100
    yield lambda: controls.pointer[0] == 0
    pad.x.value = 0
    window.on_deactivate()
    pad.tap(3)
    assert not controls.keyboard.is_open
    window.on_activate()
    pad.tap(3)
    yield lambda: len(window._drawn[0][-1]) == 1 and controls.keyboard.is_open
    pad.tap(1)
    pad.x.value = 100
    plugged.clear()
    manager.dispatch_event("on_disconnect", controllers.pop())
    assert (pad.is_open, controls.deadline) == (False, None)
    plugged.append(Device("Locked", refuses=True))
    yield lambda: controls.notice == ("Locked cannot be opened: Permission denied",)
    plugged[:] = [stick]
    yield lambda: stick.is_open
    before = len(scans)
    yield lambda: len(scans) > before  # which makes another joystick on the same controls
    stick.y.value = 100
    yield lambda: controls.pointer[1] == 511
    stick.y.value = 0
    controls.follow_mouse(180, 62)
    stick.tap(0)
    assert launcher.title == "Steel Fortress"


def joysticks():
    scans.append(None)
    return [base.Joystick(device) for device in plugged]


def main():
    launcher = Launcher(Settings(), print)
    window = Window(Runner(launcher, print), shader=False)
    steps, waiting = play(window, launcher), [lambda: True]

    def step(_):
        while waiting and waiting[0]():
            waiting[:] = filter(None, [next(steps, None)])
            if not waiting:
                print("finished")
                window.on_close()

    pyglet.clock.schedule_interval(step, 0.02)
    window.run()
    window.close()


if __name__ == "__main__":
    plugged, controllers, scans, manager = [], [], [], Manager()
    pyglet.input.ControllerManager, pyglet.input.get_joysticks = lambda: manager, joysticks
    devices._NEXT_SCAN = 0.1
    main()
