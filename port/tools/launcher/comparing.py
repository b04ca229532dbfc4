"""The launcher's Compare: a test card or a frame against an emulator's screenshot of it."""

import time
from collections.abc import Callable
from pathlib import Path

from port.files import unused_name, write_file
from port.folders import user_folder
from port.formats.png import write_rgb_png
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import choose, show_report
from port.toolkits.intuition.requester import ask, while_showing
from port.toolkits.program import Flow
from port.tools.boot_disk.sources import OCS_MODES
from port.tools.cards import card_screen
from port.tools.compare.difference import difference_picture
from port.tools.compare.inputs import SURELY_OURS, ComparedPicture, compare_inputs, open_input
from port.tools.compare.report import as_lines, facts

FilePicker = Callable[[str, str], Flow[Path | None]]
"""Asks for a file, given the requester's title and its button's verb."""


def _choose_frame(desktop: Desktop, pick: FilePicker) -> Flow[ComparedPicture | None]:
    text = (
        "This checks an emulator's screenshot, pixel by pixel. What should it show: one of our test cards, "
        "or the picture, scene or save state in a file?"
    )
    match (yield from ask(desktop, "COMPARE", text, ("Test card", "File", "Cancel"))):
        case 0:
            row = yield from choose(desktop, "WHICH TEST CARD?", [(mode, "") for mode in OCS_MODES])
            if row is not None:
                card = card_screen(OCS_MODES[row]).frame()
                return ComparedPicture(Path(f"the test card of {OCS_MODES[row]}"), card, (), SURELY_OURS)
        case 1 if path := (yield from pick("WHAT IT SHOULD SHOW", "Choose")):
            return open_input(path)
    return None


def compare(desktop: Desktop, pick: FilePicker) -> Flow[Path | None]:
    """Ask for two pictures, and report. Returns the difference picture's file, if the user asks to see it."""
    if not (frame := (yield from _choose_frame(desktop, pick))):
        return None
    if not (path := (yield from pick("THE SCREENSHOT", "Compare"))):
        return None
    ours, shot, result = yield from while_showing(
        desktop, "COMPARE", "Comparing...", lambda: compare_inputs(frame, open_input(path))
    )
    *details, verdict = as_lines(facts(ours, shot, result))
    lines = [verdict, "", *details, *ours.warnings, *shot.warnings]
    labels = ("Show where", "Done") if result.faults else ("Done",)
    if (yield from show_report(desktop, "COMPARE", lines, labels)) == "Done":
        return None
    picture = unused_name(user_folder("screenshots", time.strftime("%Y%m%d-%H%M%S-difference.png")))
    write_file(picture, write_rgb_png(difference_picture(ours.rgb, result)))
    return picture
