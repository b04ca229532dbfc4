"""A saved game's thumbnail, drawn by its own screens, with nothing that a password or a rival would hide."""

import numpy as np
from PIL import Image, ImageOps

from chipset.arrays import Rgb
from port import games
from port.engine.unfinished import Summary
from port.engine.viewer import choose_viewer
from port.errors import InputError
from port.formats.picture import Picture
from port.tools.launcher.art import in_launcher_pens, own_art
from port.tools.originals import launch_of

SIZE = 128, 100


def _frame(name: str, summary: Summary) -> Rgb | None:
    """The game's screen at its true shape, or None if it cannot or may not be shown."""
    if (game := summary.game) is None:
        return None
    seats, people = range(len(game.controllers)), game.human_seats
    is_secret = summary.has_passwords or (len(people) > 1 and game.has_secrets)
    viewer = choose_viewer(game, [] if is_secret else people or seats)
    if viewer is None and game.watched_from != "bystander":
        return None
    try:
        spectator = games.spectator_of(name, launch_of(name, lambda _: None))
    except InputError:  # the game itself tells of a bad original file or bad preferences, when it is opened
        return None
    spectator.show(game.view(viewer), game.status, "")
    frame = Image.fromarray(spectator.screen.frame())
    return np.asarray(
        frame.resize((round(frame.width * spectator.screen.viewport.pixel_aspect), frame.height))
    )


def thumbnail(name: str, summary: Summary) -> Picture:
    """A picture of SIZE in the launcher's pens. The game's own art stands in for a screen that is secret."""
    if (frame := _frame(name, summary)) is not None:
        image = ImageOps.pad(Image.fromarray(frame), SIZE, Image.Resampling.BOX)
    elif art := own_art(name):
        image = ImageOps.pad(ImageOps.fit(Image.fromarray(art.rgb()), (SIZE[0], art.height)), SIZE)
    else:
        image = Image.new("RGB", SIZE)
    pens, palette = in_launcher_pens(np.asarray(image))
    return Picture(pens, palette, 4)
