"""Writes a boot disk, and says in lines for the user how to work it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from port.errors import error_context
from port.outputs import Outputs
from port.tools.boot_disk.mastering import disk_of
from port.tools.boot_disk.sources import OCS_MODES
from port.tools.cards import card_screen
from port.tools.fitting import Fitting
from port.tools.slide_show import open_slides

_BUTTONS = "The left button steps on and the right one back."


def write_card_disk(output: Path, outputs: Outputs, seconds: int = 0) -> list[str]:
    outputs.write(output, disk_of([card_screen(name).machine for name in OCS_MODES], seconds=seconds))
    return [
        f"Wrote {output}: {len(OCS_MODES)} test cards, PAL and then NTSC.",
        f"{_BUTTONS} An OCS Agnus keeps its own standard's timing.",
    ]


def write_slide_disk(
    sources: Sequence[str],
    output: Path,
    outputs: Outputs,
    warn: Callable[[str], None],
    fitting: Fitting | None = None,
    seconds: int = 0,
) -> list[str]:
    slides = open_slides(sources, output, fitting, warn)
    machines = [slide.machine for slide in slides]
    with error_context(sources[0] if len(sources) == 1 else output):
        disk = disk_of(machines, [slide.machine for slide in slides if slide.ham], seconds)
    outputs.protect(file for slide in slides for file in slide.files)
    outputs.write(output, disk)
    standard = "PAL" if any(machine.standard.name == "PAL" for machine in machines) else "NTSC"
    lines = [f"Wrote {output}: boot it in DF0 of an Amiga set to {standard}."]
    if len(slides) > 1:
        timer = f" It steps on by itself after {seconds} s." if seconds else ""
        lines.append(f"It has {len(slides)} slides. {_BUTTONS}{timer}")
    return lines
