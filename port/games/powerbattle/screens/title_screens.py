"""The full screens around the play: the title, the menu of editors and the hand-over."""

from collections.abc import Mapping, Sequence

import numpy as np

from chipset.geometry import Rect
from port.games.powerbattle.rules.hexes import geometry_of
from port.games.powerbattle.rules.tiles import TERRAIN_OF
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.icons import icon_image
from port.games.powerbattle.screens.map_picture import MapPicture
from port.games.powerbattle.screens.model.map_contents import Icon
from port.games.powerbattle.screens.original.workbench_menus import notice_with_gadgets
from port.games.powerbattle.screens.title_picture import title_picture
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Button, distinct_hotkeys
from port.toolkits.intuition.requester import Requester
from port.toolkits.intuition.text import display_typeface
from port.toolkits.program import Flow, KeyDown

_PARADE = 20, 19, 12, 8, 2, 26, 15, 22
_TITLE_SUBJECT = 176
"""The rows that the title's subject and caption need. Buttons that would hide more are made lower."""
_FLAME = np.array([colours.WHITE] * 12 + [colours.SAND] * 8 + [colours.RED] * 12, np.uint8)


def landscape(display: GameDisplay) -> Canvas:
    """A backdrop that shows a coast of the map that a new game would be played on."""
    assets, (_, _, width, height) = display.assets, display.desktop.rect
    tiles, geometry = assets.map.ravel(), geometry_of(*assets.map.shape[::-1])
    picture = MapPicture(assets, geometry, sheets.HEIGHT)
    picture.update(tiles, np.zeros(geometry.count, bool), {})
    rows = np.array(TERRAIN_OF)[tiles]
    varied = max(
        range(0, geometry.count, 37),
        key=lambda hex: len(set(rows[geometry.disc(hex, 9)[0]].tolist()) - set(range(30, 38))),
    )
    x, y = picture.centre(varied)
    return Canvas(picture.window(x - width // 2, y - height // 2, width, height))


def darkness(display: GameDisplay) -> Canvas:
    """A black backdrop, which gives nobody's map away."""
    return Canvas.blank(*display.desktop.rect[2:], colours.BLACK)


def draw_headline(canvas: Canvas, y: int, text: str, scale: int = 2) -> int:
    """Draw large letters in the colours of a flame, at a scale of 1 or 2. Returns the row below them."""
    letters = np.pad(
        display_typeface().mask(text).repeat(scale, axis=0).repeat(scale, axis=1), ((0, 0), (0, 2))
    )
    x = (canvas.rect.width - letters.shape[1]) // 2
    for dx, dy in np.ndindex(3 * scale, 3 * scale):
        canvas.draw(x + dx - scale, y + dy - scale, colours.BLACK, letters)
    canvas.draw(x, y, np.broadcast_to(_FLAME[:: 2 // scale, None], letters.shape), letters)
    return y + len(letters)


def _origin(canvas: Canvas) -> tuple[int, int]:
    return canvas.rect.width // 2, canvas.rect.height // 2 - 92


def show_banner(display: GameDisplay, canvas: Canvas, headline: str, caption: str, owner: int | None) -> None:
    """Show a backdrop with a headline, a row of one player's units or of everyone's, and a caption."""
    desktop, look = display.desktop, display.desktop.look
    middle, top = _origin(canvas)
    draw_headline(canvas, top, headline)
    band = Rect(middle - 150, top + 38, 300, 38)
    canvas.fill(band, colours.NAVY)
    canvas.frame(band, colours.BLACK)
    canvas.bevel(band.inset(1, 1), colours.SHALLOW, colours.DEEP)
    for index, kind in enumerate(_PARADE):
        canvas.draw(
            middle - 91 + 24 * index,
            band.y + 5,
            *icon_image(display.assets, Icon(kind, (index if owner is None else owner,))),
        )
    canvas.text(Rect(band.x + 4, band.y + 21, 292, 12), caption, look.small, colours.WHITE, "centre")
    desktop.show(canvas.pens)


def choose(
    display: GameDisplay, headline: str, caption: str, labels: Sequence[str], owner: int | None = None
) -> Flow[str]:
    """Show a headline on either screen. Returns the label pressed, or nothing if the screen changes."""
    if display.is_original:
        return notice_with_gadgets(display, f"{headline}\n{caption}", labels)
    return choose_button(display, landscape(display), headline, caption, owner, labels)


def choose_button(
    display: GameDisplay,
    canvas: Canvas,
    headline: str,
    caption: str,
    owner: int | None,
    labels: Sequence[str],
) -> Flow[str]:
    """Show a banner with buttons, and return the label that is pressed. Ctrl+Q presses the last.

    Ctrl+T changes to the original screen, and returns nothing.
    """
    show_banner(display, canvas, headline, caption, owner)
    middle, top = _origin(canvas)
    pitch = 28 if len(labels) <= 6 else 24
    area = Rect(middle - 130, top + 92 - 2 * (28 - pitch), 260, max(88, 4 + pitch * -(-len(labels) // 2)))
    hotkeys = distinct_hotkeys(labels)
    buttons = [
        Button(
            Rect(
                4 + 130 * (index % 2) + 65 * (index == len(labels) - 1 and not index % 2),
                4 + pitch * (index // 2),
                122,
                pitch - 4,
            ),
            label,
            hotkey=hotkeys[index],
        )
        for index, label in enumerate(labels)
    ]
    return (yield from pressed_label(display, canvas, area, buttons))


def pressed_label(
    display: GameDisplay, canvas: Canvas, area: Rect, buttons: Sequence[Button], first: int = 0
) -> Flow[str]:
    """Wait for one of some buttons that stand on a picture, and return what `choose_button` would."""
    backdrop = canvas.pens[area.slices]
    with Requester(display.desktop, "", area, buttons, accept=buttons[first], backdrop=backdrop) as box:
        box.shortcuts[KeyDown("q", amiga=True)] = buttons[-1]
        box.shortcuts[KeyDown("t", amiga=True)] = Button(area, "")
        label = (yield from box.pressed()).label
    if not label:
        display.switch_screen()
    return label


def title_menu(display: GameDisplay, caption: str, labels: Mapping[str, str]) -> Flow[str]:
    """Show the title picture over its `labels`, each with its key. Returns what `choose_button` would."""
    desktop, (_, _, width, height) = display.desktop, display.desktop.rect
    canvas = Canvas(title_picture(width, height, display.assets.palette))
    across = 106 if width < 640 else 126
    rows = -(-len(labels) // (width // across))
    down = 28 if height >= 400 else 20 if 20 * rows <= height - _TITLE_SUBJECT else min(52 // rows, 15)
    columns = -(-len(labels) // rows)
    area = Rect(0, height - 15 - rows * down, width, rows * down + 2)
    buttons = []
    for index, label in enumerate(labels):
        row, column = divmod(index, columns)
        left = (width - across * min(columns, len(labels) - row * columns)) // 2
        place = Rect(left + across * column + 1, down * row + 2, across - 2, down - 2)
        buttons.append(Button(place, label, hotkey=labels[label]))
    band = Rect(0, height - 12, width, 12)
    canvas.fill(band, colours.NAVY)
    canvas.text(band, caption, desktop.look.small, colours.SKY, "centre")
    desktop.show(canvas.pens)
    return (yield from pressed_label(display, canvas, area, buttons))
