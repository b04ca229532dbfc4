"""The requester for a gamepad's bindings."""

from chipset.geometry import Rect
from port.errors import InputError, printable
from port.toolkits.gamepad import BUTTONS, GAMEPAD_ACTIONS
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import FormField, choose, fill_in
from port.toolkits.intuition.gadgets import Slider
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.program import Flow
from port.toolkits.settings import ACTIONS, Settings

_MEANINGS = {
    **GAMEPAD_ACTIONS,
    **dict.fromkeys(("enter", "escape", "space", "tab", "shift+tab", "pageup", "pagedown"), "A key"),
    "ctrl+m": "The menus",
    **dict.fromkeys(ACTIONS, "One of the window's keys"),
}


def _rows(settings: Settings) -> list[tuple[str, str]]:
    return [
        (f"{number:>2}  {button.label}", printable(settings.gamepad.get(name, button.usual_meaning)))
        for number, (name, button) in enumerate(BUTTONS.items(), 1)
    ]


def _rebind(desktop: Desktop, settings: Settings, button: str) -> Flow[None]:
    title, rows = f"BUTTON: {BUTTONS[button].label.upper()}", [*_MEANINGS.items(), ("Another key...", "")]
    if (row := (yield from choose(desktop, title, rows, width=400))) is None:
        return
    if row < len(_MEANINGS):
        settings.bind(button, rows[row][0], "gamepad")
        return
    text = "Such as e, f2 or ctrl+s."
    while answer := (yield from fill_in(desktop, title, text, [FormField("Key")])):
        try:
            settings.bind(button, answer[0].strip(), "gamepad")
            return
        except InputError as error:
            text = printable(error)


def edit_gamepad(desktop: Desktop, settings: Settings) -> Flow[None]:
    """Change the bindings and the pointer's speed. The Settings requester saves them, or takes them back."""
    area, look = centred(desktop, 400, 296), desktop.look
    buttons = ListGadget(Rect(10, TOP, 380, 12 * len(BUTTONS) + 6), _rows(settings), 0)
    speed = Slider(Rect(160, buttons.area.bottom + 38, 230, 24), 1, 10, settings.pointer_speed)
    change, usual, done = button_row(area, ("Change", "Defaults", "Done"))

    def decorate(canvas: Canvas) -> None:
        text = "The stick is the mouse, and the pad the arrows.\nThe numbers are for a joystick's buttons."
        look.paragraph(canvas, Rect(12, buttons.area.bottom + 7, 380, 22), text, look.ink)
        look.label(canvas, speed.area._replace(x=10, width=140), "Pointer speed", align="right")

    gadgets = buttons, change, usual, done, speed
    with Requester(desktop, "GAMEPAD", area, gadgets, accept=done, cancel=done, decorate=decorate) as box:
        box.focus = buttons
        while (gadget := (yield from box.wait())) is not done:
            settings.pointer_speed = speed.value
            if gadget is usual:
                settings.gamepad.clear()
            elif gadget is change or (gadget is buttons and buttons.opened):
                yield from _rebind(desktop, settings, list(BUTTONS)[buttons.selected or 0])
            buttons.rows = _rows(settings)
