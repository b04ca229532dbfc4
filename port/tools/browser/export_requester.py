"""The requester that asks where exports go, and in which form."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from port.toolkits.program import Dropped, Flow, Input, KeyDown, MouseDown, Typed
from port.tools.browser.export import FORMS
from port.tools.browser.page import REQUESTER_BUTTONS, Question

_LONGEST_TEXT = 1000


@dataclass
class ExportChoices:
    """Where exports go, and in which of `export.FORMS`."""

    folder: Path
    form: str = "usual"


def edited(text: str, event: Input) -> str:
    """A field's text after an input. Delete clears it."""
    match event:
        case Typed(character):
            return (text + character)[:_LONGEST_TEXT]
        case KeyDown("backspace"):
            return text[:-1]
        case KeyDown("delete"):
            return ""
    return text


def ask_how_to_export(
    what: str, usual: ExportChoices, draw: Callable[[Question], None]
) -> Flow[ExportChoices | None]:
    """Let the user change the usual folder and form. Returns None if the export is cancelled."""
    folder, form, is_untouched, shown = str(usual.folder), usual.form, True, None
    has_pressed = False  # the key that opened the requester has yet to type its letter
    while True:
        if shown != (question := Question(f"Export {what}", folder, is_untouched, FORMS[form])):
            draw(shown := question)
        event = yield None
        if isinstance(event, MouseDown):
            buttons = REQUESTER_BUTTONS.items()
            event = next(
                (KeyDown(key) for key, (area, _) in buttons if area.contains(event.x, event.y)), None
            )
        has_pressed |= isinstance(event, KeyDown)
        match event:
            case KeyDown("escape"):
                return None
            case KeyDown("enter") if typed := folder.strip(' "'):
                # Path's own method raises for an unknown user.
                return ExportChoices(Path(os.path.expanduser(typed)), form)  # noqa: PTH111
            case KeyDown("tab"):
                form = [*FORMS][([*FORMS].index(form) + 1) % len(FORMS)]
            case KeyDown("right" | "end"):
                is_untouched = False
            case Dropped(path):
                folder = str(path)
            case Typed() | KeyDown("backspace" | "delete") if has_pressed:
                folder, is_untouched = edited("" if is_untouched else folder, event), False
