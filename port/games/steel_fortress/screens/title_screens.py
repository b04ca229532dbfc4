"""The full-screen pictures: the title, victory and defeat."""

from collections.abc import Sequence

from chipset.geometry import Rect
from chipset.rgb12 import from_rgb
from port.games.steel_fortress.rules.events import Conquered
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Button, distinct_hotkeys
from port.toolkits.intuition.requester import Requester
from port.toolkits.program import Flow, KeyDown

_BANNER_PEN = 15
_BUTTONS = Rect(0, 444, 640, 44)


def _picture_screen(
    desktop: Desktop, name: str, caption: str, top: int, labels: Sequence[str], default: str
) -> Flow[str]:
    """Show a picture with a row of buttons, and return the label of one. Esc and Amiga+Q press Quit."""
    canvas = Canvas(art.picture(name).pens.copy())
    area = Rect(0, top, 640, 18)
    canvas.text(area, caption, desktop.look.typeface(caption, area), p.WHITE, "centre", shadow=p.INK)
    desktop.show(canvas.pens)
    pitch = min(628 // len(labels), 124)
    left, hotkeys = 324 - pitch * len(labels) // 2, distinct_hotkeys(labels)
    buttons = [
        Button(Rect(left + pitch * index, 6, pitch - 8, 32), label, hotkey=hotkeys[index])
        for index, label in enumerate(labels)
    ]
    named = dict(zip(labels, buttons, strict=True))
    backdrop = canvas.pens[_BUTTONS.slices]
    with Requester(
        desktop, "", _BUTTONS, buttons, accept=named[default], cancel=named["Quit"], backdrop=backdrop
    ) as box:
        box.shortcuts[KeyDown("q", amiga=True)] = named["Quit"]
        if "Help" in named:
            box.shortcuts[KeyDown("i", amiga=True)] = named["Help"]
        return (yield from box.pressed()).label


def title(desktop: Desktop, can_continue: bool) -> Flow[str]:
    """Show the title, and return the label of the button that is pressed."""
    desktop.screen.set_palette(from_rgb(art.picture("title").palette).tolist())
    labels = ["Load", "BEGIN", "Quit", "Help", "Results"]
    if can_continue:
        labels.insert(2, "Continue")
    return (
        yield from _picture_screen(
            desktop, "title", "After the 1991 game by John M Haubrich Jr", 490, labels, "BEGIN"
        )
    )


def victory(desktop: Desktop, view: View, labels: Sequence[str]) -> Flow[str]:
    """Show the winner's banner, and return the label of the button that is pressed."""
    palette = from_rgb(art.picture("victory").palette).tolist()
    palette[_BANNER_PEN] = p.PALETTE[p.PLAYER_PENS[view.current][0]]
    desktop.screen.set_palette(palette)
    caption = (
        f"{view.players[view.current].name} is the sole ruler of {view.board.name}, in round {view.round}"
    )
    return (yield from _picture_screen(desktop, "victory", caption, 121, labels, "New game"))


def defeat(desktop: Desktop, view: View, fall: Conquered | None, labels: Sequence[str]) -> Flow[str]:
    """Show a fortress in flames, at its `fall` or else at the game's end. Returns a button's label."""
    desktop.screen.set_palette(from_rgb(art.picture("defeat").palette).tolist())
    caption = f"{view.players[view.current].name} is the sole ruler of {view.board.name}"
    if fall:
        caption = f"{view.players[fall.victim].name}'s fortress has fallen to {view.players[fall.seat].name}"
    default = "Watch" if fall else "New game"
    return (
        yield from _picture_screen(
            desktop, "defeat", f"{caption}, in round {view.round}", 121, labels, default
        )
    )
