"""The title piece and the banners."""

import math
from collections.abc import Iterator

from port.games.grunt_fest.screens import art
from port.toolkits.ansi.page import BLACK, Page
from scripts.art.grunt_fest.sheet import Picture, cell, colour, halves, read_pictures

# A ramp gives each row of a letter its whole cell, then the colour of a half cell.
_STEEL = "█WkW ▓WwW ▒Www █wkw ▒Kww ▓KwK"
_FIRE = "█WkW █YkY ▓YrY ▒YrY ▓RrR ░Rrr"
_BANNERS = {
    "victory": ("VICTORY", "█WkW █YkY ▓YyY ▒YyY ░Yyy", "medal", "y"),
    "defeat": ("DEFEAT", "█RkR ▓RrR ▒Rrr █rkr ▒krr", "grave", "r"),
    "tie": ("A  TIE", "█WkW ▓WwW ▒Www █wkw ▒Kww", None, "w"),
    "hall": ("HALL OF FAME", "█WkW █CkC ▓CcC ▒Ccc ▒bcc", None, "b"),
}
_SKY = ["░rk", "▒kr", "░kr", *["█rk"] * 8]
"""From under the logo. It is flat behind the silhouettes, whose half blocks can hold no shade."""
_SUN_X, _SUN_Y, _SUN_RADIUS = 39.5, 10, 10.4
"""In the scene's pixels."""
_GLOW = ("▒Rr", "░Rr")
"""Rings round the sun."""
_SCENE_TOP = 7


def _write(page: Page, x: int, letters: list[Picture | None], ramp: str) -> int:
    """None is a space. Returns the column after the last letter's gap."""
    for letter in letters:
        if letter is None:
            x += 2
            continue
        for y, shade in enumerate(ramp.split()):
            for column, pair in enumerate(zip(*letter.pixels[2 * y : 2 * y + 2], strict=True), x):
                edge = halves(*(BLACK if pixel == "." else colour(shade[3]) for pixel in pair))
                page.put(column, y, *(edge if "." in pair else cell(shade)))
        x += letter.width + 1
    return x


def _beyond_sun(x: int, y: float) -> float:
    return math.hypot(x - _SUN_X, y - _SUN_Y) - _SUN_RADIUS


def _title(pictures: dict[str, Picture]) -> Page:
    page = Page(*art.TITLE)
    for y, shade in enumerate(_SKY, -1):
        for x in range(page.width):
            ring = max(int(_beyond_sun(x, 2 * y + 0.5) / 2), 0)
            page.put(x, _SCENE_TOP + y, *cell(_GLOW[ring] if y >= 0 and ring < len(_GLOW) else shade))
    sun = ["".join("Y" if _beyond_sun(x, y) < 0 else "." for x in range(page.width)) for y in range(18)]
    Picture(sun).draw(page, 0, _SCENE_TOP)
    pictures["scene"].draw(page, 0, _SCENE_TOP)
    x = _write(page, 2, [pictures[f"big-{letter}"] for letter in "GRUNT"], _STEEL)
    _write(page, x + 4, [pictures[f"big-{letter}"] for letter in "FEST"], _FIRE)
    return page


def _banner(pictures: dict[str, Picture], words: str, ramp: str, ornament: str | None, rule: str) -> Page:
    page = Page(*art.BANNER)
    letters = [pictures.get(letter) for letter in words]
    left = (page.width + 1 - sum(2 if letter is None else letter.width + 1 for letter in letters)) // 2
    right = _write(page, left, letters, ramp)
    if ornament:
        pictures[ornament].draw(page, left - 3 - pictures[ornament].width)
        pictures[ornament].draw(page, right + 2)
    page.centre(page.height - 1, "· ∙ ─ ──" + "═" * 62 + "── ─ ∙ ·", colour(rule))
    page.centre(page.height - 1, "═" * 36, colour(rule.upper()))
    page.centre(page.height - 1, " * * * ", colour("W"))
    return page


def paint_titles() -> Iterator[tuple[str, Page]]:
    pictures = read_pictures("title")
    yield "title", _title(pictures)
    for name, design in _BANNERS.items():
        yield f"banner-{name}", _banner(pictures, *design)
