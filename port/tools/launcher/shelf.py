"""What is on the Workbench, and its pens."""

from typing import NamedTuple

GREY, INK, WHITE, BLUE, SHADE, ORANGE = range(6)
PALETTE = 0xAAA, 0x000, 0xFFF, 0x358, 0x667, 0xF92
"""The other ten pens are each picture's own. The copper loads them between the rows."""
ICON, PICTURE = (56, 48), (216, 66)
"""Width and height."""


class Entry(NamedTuple):
    title: str
    blurb: str
    is_exact: bool = False
    """It matches captures of the original, where the others are reconstructions."""


GAMES = {
    "steel-fortress": Entry("Steel Fortress", "Amiga, 1991. Conquer Europe."),
    "powerbattle": Entry("PowerBattle", "Amiga, 1995. A hex war."),
    "crush": Entry("CRUSH!", "DOS, 1996. A lethal sport."),
    "superdom": Entry("Superdom", "Rockbox 3.14. Dominate.", is_exact=True),
    "grunt-fest": Entry("Grunt Fest", "A BBS door, 1994. Cards."),
}
TOOLS = "Replays", "Viewer", "Test cards", "Import", "Settings", "Quit"
ICONS = (*GAMES, *TOOLS)
"""In the order of the sheet."""
