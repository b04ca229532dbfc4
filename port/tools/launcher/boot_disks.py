"""The launcher's Boot disk: a floppy that shows the test cards or the user's pictures on any Amiga."""

import os
from collections.abc import Callable
from pathlib import Path

from port.errors import printable
from port.outputs import Outputs
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.file_requester import choose_file
from port.toolkits.intuition.forms import show_report
from port.toolkits.intuition.requester import ask, while_showing
from port.toolkits.program import Flow
from port.tools.boot_disk.writing import write_card_disk, write_slide_disk

_TITLE = "BOOT DISK"


def make_boot_disk(desktop: Desktop, pick: Callable[[], Flow[Path | None]], folder: Path) -> Flow[None]:
    """`pick` asks for the pictures. The disk is offered a place in `folder`."""
    text = (
        "This makes an ADF that boots an Amiga or an emulator. Should it show every test card, or your own "
        "picture, drawer of pictures, scene or save state?"
    )
    choice = yield from ask(desktop, _TITLE, text, ("Test cards", "Pictures", "Cancel"))
    source = (yield from pick()) if choice == 1 else None
    if choice != 0 and source is None:
        return
    name = f"{source.stem or 'pictures'}.adf" if source else "test-cards.adf"
    if not (output := (yield from choose_file(desktop, "SAVE THE DISK", "Save", folder, name))):
        return
    output = output if output.suffix else output.with_suffix(".adf")
    question = f"{printable(output.name)} already exists."
    if os.path.lexists(output) and (
        yield from ask(desktop, _TITLE, question, ("Replace", "Cancel"), default=1)
    ):
        return
    warnings: list[str] = []

    def write() -> list[str]:
        if source is None:
            return write_card_disk(output, Outputs(force=True))
        return write_slide_disk([str(source.absolute())], output, Outputs(force=True), warnings.append)

    lines = yield from while_showing(desktop, _TITLE, "Making the disk...", write)
    yield from show_report(desktop, _TITLE, [*lines, "", *warnings])
