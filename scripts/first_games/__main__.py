"""Writes docs/images/first-games by playing: `python -m scripts.first_games`."""

import os
import tempfile
from contextlib import closing
from unittest.mock import patch

from port.files import write_file
from port.formats.indexing import indexed
from port.formats.picture import Picture
from port.formats.png import write_png
from scripts.environment import ROOT
from scripts.first_games import FIRST_GAMES
from scripts.first_games.reader import Reader

_FOLDER = ROOT / "docs" / "images" / "first-games"


def main() -> None:
    for name, game in FIRST_GAMES.items():
        # An empty per-user folder keeps imported originals and saved preferences out of the pictures.
        with (
            tempfile.TemporaryDirectory() as home,
            patch.dict(os.environ, RASTERFRONT_HOME=home),
            closing(Reader(game.seed)) as reader,
        ):
            for _ in game.walk(reader):
                pass
        for subject, frame in reader.pictures.items():
            write_file(_FOLDER / f"{name}-{subject}.png", write_png(indexed(Picture.true_colour(frame))))
        print(f"{name}: {len(reader.pictures)} pictures")


if __name__ == "__main__":
    main()
