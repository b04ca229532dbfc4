"""Makes the pictures in docs/images by playing: `python -m scripts.gallery`."""

import tempfile
from pathlib import Path

import numpy as np

from chipset.arrays import Rgb
from port.engine.saves import write_save
from port.files import write_file
from port.formats.png import write_rgb_png
from port.games import program_of
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.screens.program import SteelFortressProgram
from port.host.runner import Runner
from port.toolkits.assets import Assets
from port.toolkits.program import Launch
from scripts.environment import ROOT


def _steel_fortress(folder: Path) -> Rgb:
    runner = Runner(program_of("steel-fortress", Launch(folder, Assets())), print)
    title = runner.screen.frame()
    names = "Albion", "Gallia", "Rus", "Anatolia", "Hansa"
    write_save(folder / "game.json", SteelFortress.start(8, ["normal"] * 5, names), {})
    program = SteelFortressProgram(Launch(folder, Assets(), load=folder / "game.json"))
    runner = Runner(program, print)
    assert program.play
    table = program.play.table
    while not (table.game.turn[0] > 3 and table.selected is not None and not table.falling):
        runner.advance(runner.now + 0.1)
    return np.hstack([title, runner.screen.frame()])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_file(
            ROOT / "docs" / "images" / "steel-fortress.png", write_rgb_png(_steel_fortress(Path(scratch)))
        )
