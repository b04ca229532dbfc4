"""With no SOURCE, tries every OCS test card and each game, and writes data/emulator-results.csv."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from port.errors import InputError
from port.files import write_file
from port.formats.png import write_rgb_png
from port.resources import DATA
from port.tools.boot_disk.sources import OCS_MODES, open_source
from scripts.emulator.fs_uae import PROGRAMS, EmulatorError, version
from scripts.emulator.games import GAMES, save_scene
from scripts.emulator.trials import Trial, try_all_modes, try_source


def _trials(sources: list[str], scratch: Path) -> Iterator[Trial]:
    if not sources:
        yield from try_all_modes()
    for source in sources or GAMES:
        yield try_source(
            source, open_source(str(save_scene(source, scratch)) if source in GAMES else source, print)
        )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.emulator", description=__doc__)
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="a game's name, or anything `adf` takes")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the screenshots and our frames")
    options = parser.parse_args()
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        raise EmulatorError(f"this needs {' and '.join(missing)}")
    faults = {}
    with tempfile.TemporaryDirectory() as scratch:
        for subject, ours, shot, result in _trials(options.sources, Path(scratch)):
            faults[subject] = result.faults
            counts = f"{result.differing} differ, {result.not_compared} lacking, {result.stray} stray"
            print(f"{subject:28} {result.compared} compared: {counts}", flush=True)
            if options.keep:
                write_file(options.keep / f"{Path(subject).name}.ours.png", write_rgb_png(ours))
                write_file(options.keep / f"{Path(subject).name}.shot.png", write_rgb_png(shot))
    if not options.sources:
        emulator = version()
        rows = [f"{subject},{emulator},{faults[subject]}\n" for subject in (*OCS_MODES, *GAMES)]
        write_file(
            DATA / "emulator-results.csv", "".join(["subject,emulator,differing_pixels\n", *rows]).encode()
        )
    return any(faults.values())


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (InputError, EmulatorError) as error:
        sys.exit(str(error))
