"""The requester for the settings. A change shows at once, and Cancel takes it back."""

import copy
from typing import Any

from chipset.geometry import Rect
from port.errors import InputError, printable
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import FormField, fill_in
from port.toolkits.intuition.gadgets import Cycle, Slider
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, ask, button_row, centred
from port.toolkits.program import Flow
from port.toolkits.settings import ASPECTS, Settings
from port.tools.launcher.gamepad_settings import edit_gamepad

_OFF_ON: dict[object, str] = {False: "Off", True: "On"}
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "scale": ("Scale", {0: "Largest that fits", **{scale: f"{scale} x" for scale in range(1, 9)}}),
    "full_screen": ("Full screen", _OFF_ON),
    "aspect": ("Aspect", ASPECTS),
    "crt": ("CRT look", _OFF_ON),
    "animation_speed": ("Animation speed", {speed: f"{speed} x" for speed in (0.5, 1, 1.5, 2, 4, 8)}),
}
_SLIDERS = {
    "volume": "Volume",
    "music_volume": "Music",
    "effects_volume": "Effects",
    "stereo_separation": "Stereo",
}


def _bind(desktop: Desktop, settings: Settings) -> Flow[None]:
    text, fields = (
        "Such as f5 for ctrl+s, or f2 for crt. A bound letter stops typing.",
        [FormField("Key"), FormField("Means")],
    )
    while answer := (yield from fill_in(desktop, "BIND A KEY", text, fields)):
        try:
            settings.bind(*(each.strip() for each in answer))
            return
        except InputError as error:
            text, fields = (
                printable(error),
                [each._replace(text=typed) for each, typed in zip(fields, answer, strict=True)],
            )


def edit(desktop: Desktop, settings: Settings) -> Flow[None]:
    """Show the Settings requester until it is saved or cancelled."""
    settings.refresh()
    area, look, before = centred(desktop, 440, 434), desktop.look, copy.deepcopy(settings)
    slots = [Rect(180, TOP + 4 + 28 * row, 246, 24) for row in range(len(_CHOICES) + len(_SLIDERS) + 1)]
    cycles: dict[Cycle, tuple[str, list[object]]] = {}
    for slot, (name, (_, labels)) in zip(slots, _CHOICES.items(), strict=False):
        value = getattr(settings, name)
        labels = labels | {value: labels.get(value, f"{value} x")}
        cycles[Cycle(slot, list(labels.values()), list(labels).index(value))] = name, list(labels)
    sliders = {
        name: Slider(slot, 0, 100, getattr(settings, name), 5)
        for slot, name in zip(slots[len(_CHOICES) :], _SLIDERS, strict=False)
    }
    keys = ListGadget(slots[-1]._replace(height=104), list(settings.keys.items()))
    save, bind, unbind, gamepad, cancel = buttons = button_row(
        area, ("Save", "Bind key", "Unbind", "Gamepad", "Cancel")
    )

    def decorate(canvas: Canvas) -> None:
        for slot, label in zip(
            slots, [*(each[0] for each in _CHOICES.values()), *_SLIDERS.values(), "Key bindings"], strict=True
        ):
            look.label(canvas, slot._replace(x=10, width=160), label, align="right")

    gadgets = *cycles, *sliders.values(), keys, *buttons
    with Requester(desktop, "SETTINGS", area, gadgets, accept=save, cancel=cancel, decorate=decorate) as box:
        while (gadget := (yield from box.wait())) not in (save, cancel):
            vars(settings).update({name: slider.value for name, slider in sliders.items()})
            if isinstance(gadget, Cycle):
                name, values = cycles[gadget]
                setattr(settings, name, values[gadget.index])
            elif gadget is gamepad:
                yield from edit_gamepad(desktop, settings)
            elif gadget in (bind, unbind):
                if gadget is bind:
                    yield from _bind(desktop, settings)
                elif keys.selected is not None:
                    del settings.keys[keys.rows[keys.selected][0]]
                keys.set(list(settings.keys.items()))
    if gadget is cancel:
        vars(settings).update(vars(before))
        return
    try:
        settings.save()
    except InputError as error:
        yield from ask(desktop, "NOT SAVED", printable(error))
